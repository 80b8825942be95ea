import numpy as np

from tests.practice.oracles import oracle

CURES = {
    "Overfitting": ("lower C", "raise λ", "lower the degree", "drop features", "get more data"),
    "Underfitting": ("raise C", "lower λ", "raise the degree", "add features"),
}


@oracle("remedy")
def remedy(training=0, held=0, goal=0, options=(), stops=(), value=0, scores=None, wanted=""):
    if scores:
        merits = {name: (-fit, fit - new, new) for name, (fit, new) in scores.items()}
        place = 0 if "under" in wanted or "bias" in wanted else 2 if "use" in wanted else 1
        return f"Model {max(merits, key=lambda name: merits[name][place])}"
    if stops:
        at, best = stops.index(value), np.argmin(held)
        fault = "variance" if training[at] < training[best] else "bias"
        return f"{fault}): {'raise' if stops[best] > value else 'lower'}"
    fault = "Overfitting" if abs(held - training) > abs(training - goal) else "Underfitting"
    (right,) = (option for option in options if option.startswith(fault) and option.endswith(CURES[fault]))
    return right
