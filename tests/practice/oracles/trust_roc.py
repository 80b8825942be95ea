import re

import numpy as np

from tests.practice.oracles import oracle
from tests.practice.oracles.threshold import cases_in, measured


def suits(wish, alarms, caught):
    """The higher, the better a dot suits the wish."""
    if least := [int(number) / 100 for number in re.findall(r"(\d+)%", wish)]:
        return caught >= least[0] and 1 - alarms >= least[1]
    if "threshold" in wish:
        return (alarms + caught) * (1 if "lowest" in wish else -1)
    return -np.dot([alarms, 1 - caught], [100, 1] if "false alarms" in wish else [1, 100])


def only_best(scores):
    (best,) = [name for name in scores if scores[name] == max(scores.values())]
    return best


@oracle("roc")
def roc(areas=None, asked="", points=None, wish="", table=None, positive="", point=None, real=0, others=0):
    if areas:
        aims = {"best": 1, "guessing": 0.5, "reversed": 0}
        aim = next((aims[word] for word in aims if word in asked), None)
        aim = float(re.search(r"0\.\d+", asked)[0]) if aim is None else aim
        return "Model " + only_best({name: -abs(area - aim) for name, area in areas.items()})
    if points:
        return "Dot " + only_best({name: suits(wish, *place) for name, place in points.items()})
    if table:
        return [measured(name, *cases_in(table, positive)) for name in ("false-positive rate", "true-positive rate")]
    return others * point[0], real * (1 - point[1])
