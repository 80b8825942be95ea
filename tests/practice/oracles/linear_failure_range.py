import numpy as np

from tests.practice.oracles import oracle
from tests.practice.oracles.claims import odd_one_out


@oracle("whycurve")
def whycurve(b=0, w=0, x=None, **claims):
    if claims:
        return odd_one_out(**claims)
    if x is None:
        return [np.roots([w, b - height])[0] for height in (0, 1)]
    return ["below", "between", "above"][np.digitize(np.polyval([w, b], x), [0, 1])]
