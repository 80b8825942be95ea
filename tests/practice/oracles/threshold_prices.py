import numpy as np
from scipy.optimize import brentq

from tests.practice.oracles import oracle

# The worse mistake, judged from what each story is about.
WORSE = {
    "Recall": {"patient", "brake", "bag", "cow"},
    "Precision": {"email", "review", "site", "penguin"},
    "F1": {"scan", "post"},
}


@oracle("measure")
def measure(case="", table=None, least=0, aim="", **_):
    if case:
        return next(name for name, cases in WORSE.items() if case in cases)
    needed = table.header.index("Recall" if aim.startswith("catch") else "Precision")
    return max(
        (row for row in table.rows if int(row[needed][:-1]) >= least), key=lambda row: int(row[3 - needed][:-1])
    )[0]


@oracle("costs")
def costs(miss, alarm, p=None, table=None):
    if table:
        price = {"False positives": alarm, "False negatives": miss}
        totals = [
            sum(price[name] * int(n) for name, n in zip(table.header[1:], row[1:], strict=True)) for row in table.rows
        ]
        return table.rows[np.argmin(totals)][0]
    if p:
        truth = np.arange(100) < round(100 * p)
        return np.where(truth, 0, alarm).mean(), np.where(truth, miss, 0).mean()
    return brentq(lambda p: p * miss - (1 - p) * alarm, 0, 1)
