import numpy as np
from scipy.special import expit
from scipy.stats import bernoulli

from tests.practice.oracles import oracle


@oracle("logloss")
def logloss(labels, asked, predicted=None, w=0, b=0, x=0):
    each = -bernoulli.logpmf(labels, predicted or expit(w * x + b))
    if asked in ("largest", "smallest"):
        return " " + "ABCD"[each.argmax() if asked == "largest" else each.argmin()]
    return each.mean() if asked == "mean" else each


def slope_of(height, at):
    """By a complex step, which has no rounding error."""
    return height(at + 1e-20j).imag / 1e-20


@oracle("gradient")
def gradient(rate, w=0, b=0, xs=(), labels=(), with_bias=False, slope=0, penalty=0, runs=None, rates=()):
    if runs:  # the longer the first step, the more it changes the loss, unless it overshoots
        by_rate = sorted(runs, key=lambda name: (max(np.diff(runs[name])) > 0, runs[name][0] - runs[name][1]))
        assert [max(np.diff(runs[name])) > 0 for name in by_rate] == [False, False, True]
        return f"Run {by_rate[sorted(rates).index(rate)]}"
    if penalty:
        return w - rate * slope_of(lambda w: slope * w + penalty / 2 * w**2, w)

    def loss(w, b):
        p = 1 / (1 + np.exp(-(w * np.array(xs) + b)))
        return -np.log(np.where(labels, p, 1 - p)).mean()

    new = w - rate * slope_of(lambda w: loss(w, b), w), b - rate * slope_of(lambda b: loss(w, b), b)
    return new if with_bias else new[0]
