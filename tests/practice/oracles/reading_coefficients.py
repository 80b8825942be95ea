import numpy as np
from scipy.special import expit

from tests.practice.oracles import oracle


def odds(score):
    return expit(score) / expit(-score)


@oracle("oddsfactor")
def oddsfactor(w=0, steps=0, as_percentage=False, one=0, low=0, high=0):
    ratio = np.prod([one for _ in range(low, high)]) if one else odds(w * (3 + steps) - 1) / odds(w * 3 - 1)
    return 100 * abs(ratio - 1) if as_percentage else ratio


@oracle("printout")
def printout(table, asked, levels=(), values=(0,)):
    """Reads the table as it is printed."""
    (_, intercept), (_, slope), *others = ((row[0], float(row[1].replace("−", "-"))) for row in table.rows)
    if asked == "equation":
        return f"log-odds = {round(intercept + others[0][1] * values[0], 2):g} ".replace(" -", " −")
    scores = [intercept + slope * values[0] + sum(w for name, w in others if level in name) for level in levels]
    if asked == "probability":
        return expit(scores[0])
    if asked == "odds ratio":
        return odds(scores[0]) / odds(scores[1])
    return levels[np.argmax(expit(scores)) if asked == "highest" else np.argmin(expit(scores))]
