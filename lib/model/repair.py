"""Repairing a model's probabilities with scikit-learn's calibrators."""

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression

from lib.model.arrays import Floats, Integers


def repaired(method: str, scores: Floats, labels: Integers, new_scores: Floats) -> Floats:
    """Fit a repair on one split, and give its probabilities for another."""
    unchanged = LogisticRegression()  # stands in for the fitted model: its score is its one feature
    unchanged.coef_, unchanged.intercept_, unchanged.classes_ = np.ones((1, 1)), np.zeros(1), np.arange(2)
    calibrated = CalibratedClassifierCV(FrozenEstimator(unchanged), method=method, cv=2).fit(scores[:, None], labels)
    probability: Floats = calibrated.predict_proba(new_scores[:, None])[:, 1]
    return probability
