import numpy as np
from scipy.stats import hmean

from tests.practice.oracles import oracle
from tests.practice.oracles.threshold import cases_in, four


@oracle("cells")
def cells(table=None, positive="", name="", share=0, total=0, real=0, **rates):
    if table:
        truth, said = cases_in(table, positive)
        box = np.subtract(four(*cases_in(table, positive, 1)), four(truth, said))
        tp, fp, fn, tn = np.add(four(truth, said), np.arange(200)[:, None] * box).T
        part, rest = {"precision": (tp, fp), "specificity": (tn, fp)}.get(name, (tp, fn))
        return np.flatnonzero(100 * part == share * (part + rest)).item()
    if "precision" in rates:
        caught = real * rates["recall"] / 100
        return next(fp for fp in range(1000) if 100 * caught == rates["precision"] * (caught + fp))
    ill, well = np.arange(real) < real * rates["sensitivity"] / 100, np.arange(total - real)
    return four(np.arange(total) < real, np.append(ill, well >= len(well) * rates["specificity"] / 100))


@oracle("fscore")
def fscore(precision=0, recall=0, table=None, positive="", models=None):
    if models:
        return list(models)[hmean(list(models.values()), axis=1).argmax()]
    if table:
        tp, fp, fn, _ = four(*cases_in(table, positive))
        return 200 * tp / (2 * tp + fp + fn)
    return hmean([precision, recall])
