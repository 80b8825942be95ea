from functools import cache

import numpy as np
from sklearn.datasets import make_classification
from sklearn.metrics import log_loss

from tests.oracle import regression_with
from tests.practice.oracles import oracle

X, Y = make_classification(80, 3, n_informative=3, n_redundant=0, flip_y=0.2, random_state=1)


@cache
def size_and_loss(knob, value):
    model = regression_with(C=value if knob == "C" else 1 / value, solver="newton-cholesky", tol=1e-10).fit(X, Y)
    return np.linalg.norm(model.coef_), log_loss(Y, model.predict_proba(X))


@oracle("penalty")
def penalty(knob="", old=0, new=0, fits=None, values=(), value=0, power=0, weights=(), loss=0, strength=0):
    if weights:
        return loss + strength * np.linalg.norm(weights, power) ** power
    if not fits:
        size, loss = np.subtract(size_and_loss(knob, new), size_and_loss(knob, old))
        return f"{'grow' if size > 0 else 'shrink'}, and the training loss {'rises' if loss > 0 else 'falls'}"
    by_size = sorted(fits, key=lambda name: np.linalg.norm(fits[name]))
    if knob:
        return f"Fit {by_size[sorted(values, key=lambda one: size_and_loss(knob, one)).index(value)]}"
    (name,) = (name for name in by_size[:2] if (0 in fits[name]) == (power == 1))
    return f"Fit {name}"
