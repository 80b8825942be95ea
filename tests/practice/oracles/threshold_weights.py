import numpy as np
from sklearn.utils.class_weight import compute_class_weight

from tests.practice.oracles import oracle
from tests.practice.oracles.claims import odd_one_out


@oracle("rebalance")
def rebalance(rare=0, common=0, **claims):
    if claims:
        return odd_one_out(**claims)
    return compute_class_weight("balanced", classes=np.arange(2), y=np.repeat([0, 1], [rare // 10, common // 10]))
