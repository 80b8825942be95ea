import numpy as np
from scipy.optimize import brentq
from scipy.special import logit
from scipy.stats.contingency import odds_ratio, relative_risk

from tests.practice.oracles import oracle


@oracle("oddsratio", "relativerisk")
def two_groups(counts=None, asked=(), ratio=0, percent=0):
    if percent:
        return 100 * brentq(lambda p: logit(p) - logit(percent / 100) - np.log(ratio), 1e-6, 1 - 1e-6)
    if ratio:
        return f"odds are {abs(ratio - 1):.0%} {'lower' if ratio < 1 else 'higher'}"
    a, b, c, d = counts
    coefficient, intercept = np.linalg.solve([[1, 1], [0, 1]], logit([a / (a + b), c / (c + d)]))
    found = {
        "odds ratio": odds_ratio([[a, b], [c, d]], kind="sample").statistic,
        "relative risk": relative_risk(a, a + b, c, c + d).relative_risk,
        "intercept": intercept,
        "coefficient": coefficient,
    }
    return [found[name] for name in asked]
