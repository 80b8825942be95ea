import numpy as np
from scipy.stats import bernoulli

from tests.practice.oracles import oracle
from tests.practice.oracles.claims import odd_one_out


@oracle("likelihood")
def likelihood(labels, predicted=None, models=None):
    if models:
        return list(models)[bernoulli.pmf(labels, list(models.values())).prod(axis=1).argmax()]
    return bernoulli.pmf(labels, predicted).prod()


@oracle("whylogloss")
def whylogloss(label=0, p=0, **claims):
    return odd_one_out(**claims) if claims else ((label - p) ** 2, -bernoulli.logpmf(label, p))


@oracle("runaway")
def runaway(xs=(), labels=(), penalised=False, **claims):
    if claims:
        return odd_one_out(**claims)
    zeros, ones = (np.array(xs)[np.equal(labels, label)] for label in (0, 1))
    if not penalised and (zeros.max() < ones.min() or ones.max() < zeros.min()):
        return "rises" if zeros.max() < ones.min() else "falls"
    return "positive" if ones.mean() > zeros.mean() else "negative"  # the sign of the slope at a weight of 0
