from fractions import Fraction

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit
from scipy.stats import logistic

from tests.practice.oracles import oracle


def written(number):
    return f"{round(number, 6) + 0:g}".replace("-", "−")


@oracle("probability")
def probability(intercept, weights, values):
    return expit(intercept + np.dot(weights, values))


@oracle("midpoint")
def unknown(intercept, weights, values, p=0.5):
    """Searches for the one number that is None."""

    def miss(guess):
        first, *rest = (guess if number is None else number for number in (intercept, *values))
        return probability(first, weights, rest) - p

    return brentq(miss, -200, 200)


@oracle("matchcurve")
def match_curve(curves=(), model=None, points=None):
    if points:
        x, p = np.transpose(points)
        return np.polyfit(x, logit(p).round(1), 1)
    if model:
        fits = [np.allclose(expit(model[0] + model[1] * np.array(x)), p) for x, p in curves]
        assert sum(fits) == 1
        return f"Curve {'JKLM'[fits.index(True)]}"
    ((x, p),) = curves
    slope, intercept = np.polyfit(x[1:-1], logit(p[1:-1]), 1)
    return f"Intercept {written(intercept)}, coefficient {written(slope)}"


@oracle("gain")
def gain(step=0, scores=None, p=None, starts=None, at=None, weight=None):
    if not step:
        return logistic.pdf(0, scale=1 / weight) if weight else logistic.pdf(at)

    def moved(p):
        return np.multiply(p, np.exp(step)) / (1 + np.multiply(p, np.expm1(step)))

    if scores:
        return moved(expit(scores)) - expit(scores)
    return moved(p) if p else f"{max(starts, key=lambda p: moved(p) - p):.2f}"


@oracle("odds")
def odds(p=None, yes=None, no=None, total=None):
    if total:
        return float(Fraction(yes, total)), odds(p=yes / total)
    return np.exp(logit(p)) if p else expit(np.log(yes / no))


@oracle("logodds")
def log_odds(p=None, score=None):
    return logit(p) if p else (expit(score) / expit(-score), expit(score))
