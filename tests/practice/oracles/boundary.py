from itertools import product

import numpy as np
from scipy.special import expit

from tests.practice.oracles import oracle
from tests.practice.oracles.sigmoid import probability, unknown, written


def predicts(line, place):
    return int(probability(line[2], line[:2], place) >= 0.5)


@oracle("classify")
def classify(line=None, place=None, places=None, label=None, threshold=None, **case):
    if threshold:
        return probability(**case), int(probability(**case) >= threshold)
    if place:
        return np.dot(line, [*place, 1]), predicts(line, place)
    if places:
        ((x1, x2),) = (place for place in places if predicts(line, place) == label)
        return f"({written(x1)}, {written(x2)})"
    gates = {"(AND)": all, "(OR)": any, "(NAND)": lambda x: not all(x), "(NOR)": lambda x: not any(x)}
    corners = list(product((0, 1), repeat=2))
    return next(name for name, gate in gates.items() if all(gate(x) == predicts(line, x) for x in corners))


@oracle("findline")
def find_line(line, find, x1=None):
    def on_it(*place):
        return unknown(line[2], line[:2], place)

    if find == "crossings":
        return on_it(None, 0), on_it(0, None)
    if find == "slope":
        return on_it(1, None) - on_it(0, None), on_it(0, None)
    if find == "x2":
        return on_it(x1, None)
    ones = np.array([place for place in product(range(-7, 8), repeat=2) if expit(np.dot(line, [*place, 1])) >= 0.5])
    (rule,) = (
        f"{name} {sign} {written(end)}"
        for name, column in zip(("x₁", "x₂"), ones.T, strict=True)
        for sign, end in (("≥", column.min()), ("≤", column.max()))
        if abs(end) < 7
    )
    return rule


@oracle("matchline")
def match_line(points, origin=None, options=None, b=None, weights=None):
    if weights:
        return unknown(None, weights, points[0])
    if b:
        return np.linalg.solve(points, [-b, -b])
    ((w1, w2, b),) = (
        line
        for line in options
        if predicts(line, (0, 0)) == origin and all(probability(line[2], line[:2], point) == 0.5 for point in points)
    )
    return f"w₁ = {written(w1)}, w₂ = {written(w2)}, b = {written(b)}"
