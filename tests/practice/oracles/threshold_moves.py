import numpy as np
from sklearn.metrics import log_loss, roc_auc_score

from tests.practice.oracles import oracle
from tests.practice.oracles.threshold import four, measured

RANDOM = np.random.default_rng(0)
P = RANDOM.uniform(size=2000)
TRUTH = RANDOM.uniform(size=2000) < P
FIXED = {"log loss": log_loss(TRUTH, P), "area under the ROC curve": roc_auc_score(TRUTH, P)}
COUNTED = ["true positives", "false positives", "false negatives", "true negatives"]
ONE_WAY = {"rises": "can rise", "falls": "can fall", "cannot change": "cannot change"}


def simulated(name, threshold):
    if name.startswith("number of "):
        return four(TRUTH, threshold <= P)[COUNTED.index(name.removeprefix("number of "))]
    return FIXED.get(name) or measured(name.removeprefix("the "), TRUTH, threshold <= P)


@oracle("direction")
def direction(old, new, name="", names=(), scores=None, labels=None):
    if scores:
        return [measured(name, np.array(labels) == 1, np.array(scores) >= at) for at in (old, new)]
    signs = [np.sign(simulated(one, new) - simulated(one, old)) for one in names or [name]]
    ways = [{1: "rises", -1: "falls", 0: "cannot change"}[sign] for sign in signs]
    return f"{ways[0]}, and {names[1]} {ways[1]}" if names else ONE_WAY[ways[0]]
