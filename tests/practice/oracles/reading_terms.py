import numpy as np
from statsmodels.stats.contingency_tables import StratifiedTable, Table2x2

from tests.practice.oracles import oracle
from tests.practice.oracles.reading_coefficients import odds


@oracle("adjusted")
def adjusted(strata=None, ratios=None, intervals=None, coefficients=(), model=0, per_unit=0):
    if strata:
        tables = np.reshape(strata, (2, 2, 2))
        return Table2x2(tables.sum(axis=0)).oddsratio, StratifiedTable(list(tables)).oddsratio_pooled
    if model:
        return odds(coefficients[model - 1])
    if per_unit:  # a predictor that is left out lends its effect to the group that has more of it
        return "higher" if (coefficients[0] > coefficients[1]) == (per_unit > 0) else "lower"
    crude, kept = (np.sign(np.log(ends)).mean() for ends in intervals.values())
    assert crude
    if abs(ratios["Adjusted"] / ratios["Crude"] - 1) < 0.1:  # the epidemiologists' rule of thumb
        return "hardly"
    return {0: "accounts for most", -crude: "wrong way"}[kept]


@oracle("interaction")
def interaction(coefficients=None, ratios=None, changes=(), by_stratum=None):
    if by_stratum:
        design = [[1, x, z, x * z] for z in (0, 1) for x in (0, 1)]
        return np.linalg.solve(design, np.log([0.3, 0.3 * by_stratum[0], 0.7, 0.7 * by_stratum[1]]))[3]
    weights = coefficients or np.log(ratios)
    found = [[odds(np.dot(weights, [x, z, x * z]) - 1) for x, z in change] for change in changes]
    return [after / before for before, after in found]
