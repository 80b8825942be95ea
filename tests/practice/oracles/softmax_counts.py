from itertools import combinations

import numpy as np

from tests.practice.oracles import oracle


@oracle("counting")
def counting(classes=0, features=0, has_reference=False, levels=()):
    if levels:
        dummies = [level for count in levels for level in range(1, count)]
        return len(dummies), len(["intercept", *range(features), *dummies])
    if features:
        return np.ones((classes, 1 + features))[int(has_reference) :].size
    return classes, len(list(combinations(range(classes), 2)))
