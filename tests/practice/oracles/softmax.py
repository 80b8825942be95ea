import numpy as np
from scipy.optimize import brentq
from scipy.special import log_softmax, logit, softmax

from tests.practice.oracles import oracle


@oracle("softmax")
def shares(scores=None, asked=slice(None), intercepts=None, weights=None, x=None, after=None, truth=None):
    if after:
        return ["same", "rises", "falls"][int(np.sign(round((softmax(after) - softmax(scores))[asked], 9)))]
    if truth is not None:
        return -log_softmax(scores)[truth]
    return softmax(scores or np.polyval(np.array([weights, intercepts]), x))[asked]


@oracle("twoclasses")
def two_classes(scores=None, rows=None, asked=None, other=None, p=None):
    if scores:
        return logit(softmax(scores)[asked]), softmax(scores)[asked]
    if rows:
        at_0, at_1 = (logit(softmax(np.dot(rows, [1, x]))[asked]) for x in (0, 1))
        return at_0, at_1 - at_0
    return brentq(lambda score: softmax([score, other])[0] - p, -20, 20)
