import numpy as np
from scipy.special import ndtr, ndtri

from tests.practice.oracles import oracle

ENDS = ndtri([0.025, 0.975]).round(2)


@oracle("significance")
def significance(rows, asked):
    ps = {name: 2 * ndtr(-abs(estimate) / error) for name, (estimate, error) in rows.items()}
    if asked.endswith("significant"):
        (name,) = (name for name, p in ps.items() if (p < 0.05) == (asked == "significant"))
        return name
    ((estimate, _),), (p,) = rows.values(), ps.values()
    if asked == "z":
        return -np.sign(estimate) * ndtri(p / 2)
    if asked == "p":
        return "Below" if p < 0.01 else "Between" if p < 0.05 else "Above"
    return "no clear" if p > 0.05 else "higher" if estimate > 0 else "lower"


@oracle("interval")
def interval(estimate=0, error=0, as_ratio=False, intervals=None, side=0, ends=()):
    if intervals:
        (name,) = (name for name, both in intervals.items() if np.sign(np.log(both)).mean() == side)
        return name
    if ends:
        return np.polyfit(ENDS, ends, 1)[::-1]
    return np.exp(estimate) * np.exp(error) ** ENDS if as_ratio else estimate + error * ENDS
