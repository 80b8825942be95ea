import numpy as np
from scipy.special import expit

from tests.practice.oracles import oracle


@oracle("probability")
def probability(intercept, weights, values):
    return expit(intercept + np.dot(weights, values))
