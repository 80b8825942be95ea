from statsmodels.tools import eval_measures

from tests.practice.oracles import oracle


@oracle("aic")
def aic(full=0, without=None, likelihood=0, numeric=0, levels=0, fits=None):
    if fits:
        return min(fits, key=lambda name: eval_measures.aic(-fits[name][1] / 2, None, fits[name][0]))
    if without:
        return f"Drop {min(without, key=without.get)}" if min(without.values()) < full else "Keep"
    return eval_measures.aic(likelihood, None, len(["intercept", *range(numeric), *range(1, levels)]))
