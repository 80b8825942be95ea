import numpy as np

from tests.practice.oracles import oracle
from tests.practice.oracles.threshold import cases_in, measured


@oracle("baseline")
def baseline(table=None, positive="", balanced=False, total=0, real=0, accuracy=0, says_yes=False):
    if table:
        truth, said = cases_in(table, positive)
        if balanced:
            return 100 * np.mean([np.mean(said[truth == label] == label) for label in (False, True)])
        return measured("accuracy", truth, said), 100 * np.bincount(truth).max() / len(truth)
    truth = np.arange(total) < real
    if accuracy:
        return {1: "better", 0: "equally", -1: "worse"}[np.sign(accuracy * total - 100 * np.bincount(truth).max())]
    return [measured(name, truth, np.full(total, says_yes)) for name in ("accuracy", "recall")]
