import numpy as np
from sklearn.model_selection import KFold, ParameterGrid

from tests.practice.oracles import oracle


@oracle("folds")
def folds(k, total=0, held=0, strengths=0, degrees=0):
    if strengths:
        return len(ParameterGrid({"C": range(strengths), "degree": range(degrees)})) * KFold(k).get_n_splits() + 1
    cases = np.arange(total - held)
    if held:
        return [len(part) for part in next(KFold(k).split(cases))]
    return [sum(0 not in held_out for held_out in np.array_split(cases, count)) for count in (k, total)]


@oracle("validate")
def validate(table=None, total=0, mistakes=(), measure=""):
    if not table:
        error = np.mean(np.divide(mistakes, total / len(mistakes)))
        return 100 * (1 - error if measure == "accuracy" else error)
    cells = np.array([[float(cell.rstrip("%")) for cell in row[1:]] for row in table.rows])
    scores = cells.mean(axis=1) if table.header[0] == "Fold" else cells[:, table.header.index("Cross-validation") - 1]
    (best,) = np.flatnonzero(scores == (scores.min() if "error" in table.title.lower() else scores.max()))
    return table.rows[best][0]
