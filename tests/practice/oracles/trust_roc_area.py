import numpy as np

from tests.practice.oracles import oracle

CHANGES = {
    "halve": lambda p: p / 2,
    "by 0.8": lambda p: p * 0.8,
    "square every": np.square,
    "square root": np.sqrt,
    "odds": lambda p: p / (1 - p),
    "with 1 − p": lambda p: 1 - p,
}


@oracle("auc")
def auc(scores=None, labels=None, area=0, change="", real=0, others=0, way=""):
    if scores:
        ranked = np.array(labels)[np.argsort(scores)[::-1]]
        return np.trapezoid(np.cumsum([0, *ranked]) / sum(ranked), np.cumsum([0, *(1 - ranked)]) / sum(1 - ranked))
    if way:
        return real * others * (area if way == "higher" else 1 - area)
    positive, negatives = np.array(area), np.arange(0.005, 1, 0.01)  # one case that outranks this share of the others
    if "swap" in change:
        return np.mean(negatives > positive)
    (changed,) = [function for words, function in CHANGES.items() if words in change]
    return np.mean(changed(positive) > changed(negatives))
