"""scikit-learn's fit, which the tests hold ours to."""

from sklearn.linear_model import LogisticRegression


def regression_with(C: float, **options: object) -> LogisticRegression:
    """scikit-learn 1.10 replaced C with alpha, and Python 3.11 stays on 1.9."""
    strength = {"alpha": 1 / C} if hasattr(LogisticRegression(), "alpha") else {"C": C}
    return LogisticRegression(**strength, **options)
