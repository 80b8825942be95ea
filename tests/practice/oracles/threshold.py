"""These read a table as it is shown, and count its cases one at a time."""

import numpy as np

from tests.practice.oracles import oracle

# By whether we divide by predictions, whether those cases are positive, and whether the ones counted are.
NAMED = {
    (True, True, True): "Precision",
    (True, False, False): "Negative predictive value",
    (False, True, True): "Sensitivity",
    (False, False, False): "Specificity",
    (False, False, True): "False-positive rate",
}


def cases_in(table, positive, hidden=0):
    truth, said = [], []
    for heading, *cells in table.rows:
        for column, cell in zip(table.header[1:], cells, strict=True):
            real, predicted = (heading, column) if heading.startswith("Really") else (column, heading)
            count = hidden if cell == "?" else int(cell)
            truth += [real.split()[-1] == positive] * count
            said += [predicted.split()[-1] == positive] * count
    return np.array(truth), np.array(said)


def measured(name, truth, said):
    return 100 * np.mean(
        {
            "precision": truth[said],
            "positive predictive value": truth[said],
            "negative predictive value": ~truth[~said],
            "recall": said[truth],
            "sensitivity": said[truth],
            "true-positive rate": said[truth],
            "specificity": ~said[~truth],
            "false-positive rate": said[~truth],
            "false-negative rate": ~said[truth],
            "accuracy": truth == said,
        }[name]
    )


def four(truth, said):
    return [np.sum(truth & said), np.sum(~truth & said), np.sum(truth & ~said), np.sum(~truth & ~said)]


@oracle("boxes")
def boxes(scores=None, labels=None, threshold=None, total=0, real=0, flagged=0, right=0):
    if scores:
        return four(np.array(labels) == 1, np.array(scores) >= threshold)
    case = np.arange(total)
    return four(case < real, (case >= real - right) & (case < real - right + flagged))


@oracle("rates")
def rates(name="", table=None, positive="", real=0, others=0, flagged=0, false=0, finding="", classes=()):
    if classes:
        return np.mean([measured(name, *cases_in(table, one)) for one in classes])
    if finding:
        among, that = finding.split(", ")
        return NAMED["predicted" in among, positive in among.split(), positive in that.rstrip(".").split()]
    if table:
        return measured(name, *cases_in(table, positive))
    case = np.arange(real + others)
    return measured(name, case < real, (case < real + false) & (case >= real + false - flagged))
