import numpy as np
from sklearn.calibration import calibration_curve

from tests.practice.oracles import oracle

# By whether the real share is above what was said, in the two lowest and the two highest bins.
FAULTS = {
    (1, 1, 0, 0): "Overconfident",
    (0, 0, 1, 1): "Underconfident",
    (0, 0, 0, 0): "Too high",
    (1, 1, 1, 1): "Too low",
}


@oracle("reliability")
def reliability(dots=(), said=0, count=0, scores=(), labels=(), start=0):
    if scores:
        real, predicted = calibration_curve(labels, scores, n_bins=5, strategy="uniform", pos_label=1)
        (place,) = np.flatnonzero(abs(100 * predicted - start - 10) < 10)
        return 100 * predicted[place], 100 * real[place]
    across, up = np.transpose(dots)
    return count * np.interp(said / 100, across, up) if count else FAULTS[tuple((up > across)[[0, 1, 3, 4]].tolist())]


@oracle("brier")
def brier(scores=(), labels=(), p=0, total=0, real=0, models=None):
    if models:
        return min(models, key=lambda name: np.linalg.norm(np.subtract(models[name], labels)))
    if scores:
        return np.mean(np.where(labels, np.subtract(1, scores), scores) ** 2)
    share = real / total
    return (p - share) ** 2 + share * (1 - share)  # reliability plus uncertainty
