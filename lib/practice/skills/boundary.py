"""A straight boundary: which side a case is on, where the line lies, and which weights draw it."""

import math
from itertools import product
from random import Random
from typing import NamedTuple

from lib.figures.view import View
from lib.figures.words import bracketed, number, weighted_sum
from lib.lesson_kit.problems import Blank
from lib.practice.pictures import general
from lib.practice.pictures import scores as show
from lib.practice.pictures.scores import Place, pair
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.studies import STUDIES, Scored, about, chance, signed, through_the_sigmoid

CLASS = "Class (0 or 1)"
SIGN_DECIDES = "A score above 0 means a probability above 0.5, and so class 1."
ZERO_HINT = "The boundary is where the score is 0."
NOT_A_HALF = "That is where the score is 0.5. On the boundary the probability is 0.5, so the score is 0."
GATES: dict[tuple[int, ...], str] = {
    (0, 0, 0, 1): "Only when both are 1 (AND)",
    (0, 1, 1, 1): "When either or both are 1 (OR)",
    (1, 1, 1, 0): "Unless both are 1 (NAND)",
    (1, 0, 0, 0): "Only when both are 0 (NOR)",
}


class Line(NamedTuple):
    w1: float
    w2: float
    b: float

    @classmethod
    def draw(cls, random: Random) -> "Line":
        """It has small whole weights, and meets the axes at whole numbers of different sizes."""
        across, up = (random.choice([-1, 1, 1]) * size for size in random.sample(range(1, 6), 2))
        scale = signed(random, [1, 2]) / math.gcd(across, up)
        return cls(scale * up, scale * across, -scale * across * up)

    @property
    def crossings(self) -> tuple[Place, Place]:
        return (-self.b / self.w1, 0), (0, -self.b / self.w2)

    @property
    def formula(self) -> str:
        return weighted_sum(zip(self, ("x₁", "x₂", ""), strict=True))

    @property
    def listed(self) -> str:
        return f"w₁ = {number(self.w1)}, w₂ = {number(self.w2)}, b = {number(self.b)}"

    def at(self, place: Place) -> Scored:
        return Scored(self.b, self[:2], place)

    def through(self, *places: Place) -> View:
        caption = (
            f"The boundary passes through {' and '.join(map(pair, places))}. "
            f"The point (0, 0) is on the side of class {int(self.b > 0)}."
        )
        return show.straight(*self, {place: pair(place) for place in places}, caption)

    def scoring(self, *places: Place) -> View:
        scores = {place: number(self.at(place).score) for place in places}
        return show.straight(*self, scores, " ".join(f"{pair(place)} scores {z}." for place, z in scores.items()))


def _score_and_class(random: Random) -> Problem:
    place = (random.randint(1, 5), random.choice([-3, -2, -1, 1, 2, 3, 4]))
    w1, w2 = (signed(random, [0.3, 0.4, 0.5, 0.6, 0.8, 1.2]) for _ in place)
    score = random.choice([0.1, 0.2, 0.3, 0.4, 0.8, 1.5, -0.2, -0.3, -0.4, -0.7, -1.2, -1.6])
    total = Line(w1, w2, 0).at(place).score
    line, label = Line(w1, w2, round(score - total, 1)), int(score > 0)
    require(total and line.b and abs(line.b) < 4 * (abs(w1) + abs(w2)))
    return Problem(
        question=f"A logistic model has the weights w₁ = {number(w1)} and w₂ = {number(w2)}, and an intercept of "
        f"{number(line.b)}. Its threshold is a probability of 0.5. Find the score and the predicted class for "
        f"x₁ = {number(place[0])}, x₂ = {number(place[1])}.",
        answer=(Blank(score, label="Score"), Blank(label, label=CLASS)),
        wrong=[
            Wrong("dropped the intercept", (total, total > 0), f"That leaves out the intercept, {number(line.b)}."),
            Wrong(
                "compared the score with 0.5", (score, 0), "The 0.5 is for the probability. Compare the score with 0."
            )
            if 0 < score < 0.5
            else Wrong(
                "reversed the classes",
                (score, 1 - label),
                "The score is right. Above 0 is class 1, and below 0 is class 0.",
            ),
            Wrong(
                "gave the probability",
                (round(chance(score), 2), label),
                "That is the probability. The score comes before the sigmoid.",
            ),
        ],
        hint="Multiply each value by its weight, and add the intercept. Which score gives a probability of 0.5?",
        solution=f"The score is {line.at(place).working}. That is {('below', 'above')[label]} 0, so the probability is "
        f"{('below', 'above')[label]} 0.5, and the model predicts class {label}.",
        solved=line.scoring(place),
        given={"line": tuple(line), "place": place},
    )


def _odd_point_out(random: Random) -> Problem:
    line, label = Line.draw(random), random.randint(0, 1)
    places = random.sample(list(product(range(-4, 5, 2), range(-3, 6, 2))), 12)
    # Far from the line, a point would stand out without any sum.
    near = [place for place in places if 0 < abs(line.at(place).score) <= 3 * math.hypot(*line[:2])]
    wanted, others = ([place for place in near if (line.at(place).score > 0) == side] for side in (label, 1 - label))
    require(wanted and len(others) >= 3)
    right, rivals = wanted[0], others[:3]
    return Problem(
        question=f"A logistic model's score is **{line.formula}**, and its threshold is a probability of 0.5. "
        f"Which of these points (x₁, x₂) does it predict as **class {label}**?",
        answer=pair(right),
        wrong=[
            Wrong(
                "dropped the intercept" if (line.at(place).score > line.b) == label else "took the wrong side",
                pair(place),
                f"That point scores {line.at(place).working}, so it is class {1 - label}.",
            )
            for place in rivals
        ],
        hint=f"Work out each point's score. {SIGN_DECIDES}",
        solution=f"Class {label} needs a score {('below', 'above')[label]} 0. "
        f"Only {pair(right)} has one: {line.at(right).working}.",
        solved=line.scoring(right, *rivals),
        given={"line": tuple(line), "places": [right, *rivals], "label": label},
    )


def _class_at_a_threshold(random: Random) -> Problem:
    study, threshold = random.choice(STUDIES), random.choice([0.2, 0.25, 0.3, 0.7, 0.75, 0.8])
    case = Scored.of(random, measure := study.measure(random))
    score, p = case.score, chance(case.score)
    require(0.03 < abs(p - threshold) < 0.25)
    label, total = int(p > threshold), chance(score - case.intercept)
    return Problem(
        question=f"The log-odds that a {study.case} {study.event} are\n\n"
        f"**{show.written_out(case.intercept, case.weights, [measure.name])}**\n\n"
        f"We predict class 1 if the probability is at least {threshold}. "
        f"One {study.case} {measure.said.format(case.values[0])}. "
        "Find the probability, to two decimals, and the class.",
        answer=(about(p, "Probability"), Blank(label, label=CLASS)),
        wrong=[
            Wrong(
                "kept the threshold at 0.5" if (p > 0.5) != label else "reversed the classes",
                (p, 1 - label),
                f"The probability is right. It is class 1 if it reaches the threshold, which is {threshold} here.",
            ),
            Wrong(
                "compared the score with the threshold",
                (score, score >= threshold),
                "That is the score. Put it through the sigmoid before you compare.",
            ),
            Wrong(
                "dropped the intercept",
                (total, total >= threshold),
                f"That leaves out the intercept, {number(case.intercept)}.",
            ),
        ],
        hint="Find the score, and put it through the sigmoid. Then compare that with the threshold.",
        solution=f"The score is {case.working}, and the probability is {through_the_sigmoid(score)}. "
        f"That is {('below', 'above')[label]} {threshold}, so we predict class {label}.",
        solved=show.on_the_sigmoid(score, threshold=threshold),
        given=case._asdict() | {"threshold": threshold},
    )


def _gate(random: Random) -> Problem:
    sign, w1, w2 = random.choice([-1, 1]), random.randint(4, 12), random.randint(4, 12)
    cut = random.choice([random.randrange(1, min(w1, w2)), random.randrange(max(w1, w2) + 1, w1 + w2)])
    line, corners = Line(sign * w1, sign * w2, -sign * cut), [(0, 0), (0, 1), (1, 0), (1, 1)]
    scores = [line.at(corner).score for corner in corners]
    truth, wrong = tuple(int(score > 0) for score in scores), []
    for table, name in GATES.items():
        if differ := [place for place in range(4) if table[place] != truth[place]]:
            at = differ[0]
            reply = f"Try {pair(corners[at])}. It scores {number(scores[at])}, so it is class {truth[at]}."
            wrong.append(Wrong("reversed the classes" if len(differ) == 4 else "misjudged the intercept", name, reply))
    rows = [(*corner, score, label) for corner, score, label in zip(corners, scores, truth, strict=True)]
    return Problem(
        question=f"The features x₁ and x₂ are each 0 or 1. A logistic model's score is **{line.formula}**, and its "
        "threshold is a probability of 0.5. When does it predict class 1?",
        answer=GATES[truth],
        wrong=wrong,
        hint="There are only four cases: (0, 0), (0, 1), (1, 0) and (1, 1). Score each one.",
        solution=f"The table scores all four cases with {line.formula}. {SIGN_DECIDES}",
        solved=general.table("The four cases", ["x₁", "x₂", "Score", "Class"], rows, "Each case's score and class."),
        given={"line": tuple(line)},
    )


def _crossings(random: Random) -> Problem:
    w1, w2, b = line = Line.draw(random)
    across, up = -b / w1, -b / w2
    return Problem(
        question=f"A logistic model has w₁ = {number(w1)}, w₂ = {number(w2)} and an intercept of {number(b)}. "
        "Where does its decision boundary, at a probability of 0.5, cross each axis?",
        answer=(Blank(across, 0.01, label="On the x₁ axis"), Blank(up, 0.01, label="On the x₂ axis")),
        wrong=[
            Wrong(
                "swapped the axes", (up, across), "They are swapped. On the x₁ axis x₂ is 0, so only w₁ matters there."
            ),
            Wrong(
                "lost a minus sign",
                (-across, -up),
                "Check the signs. The intercept changes its sign when it crosses the = sign.",
            ),
            Wrong("set the score to 0.5", ((0.5 - b) / w1, (0.5 - b) / w2), NOT_A_HALF),
        ],
        hint=f"{ZERO_HINT} On the x₁ axis, x₂ is 0 too.",
        solution=f"On the boundary, {line.formula} = 0. With x₂ = 0, that gives x₁ = {number(-b)} ÷ {bracketed(w1)} = "
        f"{number(across)}. With x₁ = 0, it gives x₂ = {number(-b)} ÷ {bracketed(w2)} = {number(up)}.",
        solved=line.through(*line.crossings),
        given={"line": tuple(line), "find": "crossings"},
    )


def _slope(random: Random) -> Problem:
    w1, w2, b = line = Line.draw(random)
    require(abs(w2) not in (1, 3, 6))
    slope, up = -w1 / w2, -b / w2
    return Problem(
        question=f"A logistic model's score is **{line.formula}**. Write its decision boundary, at a probability of "
        "0.5, as x₂ = mx₁ + c.",
        answer=(Blank(slope, 0.01, label="m"), Blank(up, 0.01, label="c")),
        wrong=[
            Wrong("swapped the axes", (-w2 / w1, -b / w1), "That solves for x₁. We want x₂ alone on the left."),
            Wrong(
                "lost a minus sign",
                (-slope, up),
                "Check the slope's sign. The x₁ term changes its sign when it crosses the = sign.",
            ),
            Wrong("lost both minus signs", (-slope, -up), "Both terms change their signs when they cross the = sign."),
            Wrong("did not divide", (-w1, -b), f"One step is left: divide both by the weight of x₂, {number(w2)}."),
            Wrong("set the score to 0.5", (slope, (0.5 - b) / w2), NOT_A_HALF),
        ],
        hint=f"{ZERO_HINT} Move everything but the x₂ term to the other side.",
        solution=f"Setting the score to 0 gives {Line(0, w2, 0).formula} = {Line(-w1, 0, -b).formula}. "
        f"Dividing by {number(w2)} gives x₂ = {Line(slope, 0, up).formula}.",
        solved=line.through(*line.crossings),
        given={"line": tuple(line), "find": "slope"},
    )


def _half_plane(random: Random) -> Problem:
    weight, at, axis = signed(random, [1, 2, 3, 4]), signed(random, range(1, 6)), random.randint(0, 1)
    line = Line(weight * (1 - axis), weight * axis, -weight * at)
    name, other = ("x₁", "x₂")[axis], ("x₂", "x₁")[axis]
    side, reverse = "≥≤" if weight > 0 else "≤≥"
    unused = f"The weight of {other} is 0, so {other} can't change the prediction."
    return Problem(
        question=f"A classifier's probability is σ(θ₀ + θ₁x₁ + θ₂x₂), with θ₀ = {number(line.b)}, "
        f"θ₁ = {number(line.w1)} and θ₂ = {number(line.w2)}. With a threshold of 0.5, where does it predict class 1?",
        answer=f"Where {name} {side} {number(at)}",
        wrong=[
            Wrong(
                "took the wrong side",
                f"Where {name} {reverse} {number(at)}",
                f"The line is right, but try {name} = {number(at - math.copysign(1, weight))}. "
                f"It scores {number(-abs(weight))}, which is class 0.",
            ),
            Wrong("swapped the axes", f"Where {other} {side} {number(at)}", unused),
            Wrong("swapped the axes and the sides", f"Where {other} {reverse} {number(at)}", unused),
        ],
        hint="Write out the score with these numbers. Class 1 is where it is 0 or more.",
        solution=f"The score is {line.formula}, which is 0 at {name} = {number(at)}. It grows as {name} "
        f"{'rises' if weight > 0 else 'falls'}, so class 1 is where {name} {side} {number(at)}.",
        solved=line.through((0, at) if axis else (at, 0)),
        given={"line": tuple(line), "find": "side"},
    )


def _line_through_a_point(random: Random) -> tuple[Line, Place]:
    w1, w2 = signed(random, [1, 2, 3, 4, 5]), signed(random, [2, 4, 5])
    across, up = signed(random, range(1, 5)), signed(random, range(1, 5))
    line = Line(w1, w2, -w1 * across - w2 * up)
    require(0 < abs(line.b) <= 4 * max(abs(w1), abs(w2)))
    return line, (across, up)


def _point_on_the_line(random: Random) -> Problem:
    line, (across, up) = _line_through_a_point(random)
    w1, w2, b = line
    known = Scored(b, [w1], [across])
    return Problem(
        question=f"A logistic model's score is **{line.formula}**. One case has x₁ = {number(across)}, and lies "
        "exactly on the decision boundary, where the probability is 0.5. What is its x₂?",
        answer=Blank(up, 0.01),
        wrong=[
            Wrong("set the score to 0.5", up + 0.5 / w2, NOT_A_HALF),
            Wrong("lost a minus sign", -up, f"Check the sign. The x₂ term has to cancel {number(known.score)}."),
            Wrong("dropped the intercept", -w1 * across / w2, f"That leaves out the intercept, {number(b)}."),
            Wrong("swapped the axes", -(b + w2 * across) / w1, f"That puts {number(across)} in for x₂, but it is x₁."),
        ],
        hint=f"{ZERO_HINT} Put in the value of x₁, and solve for x₂.",
        solution=f"On the boundary the score is 0. The known part is {known.working}. "
        f"So {Line(0, w2, 0).formula} = {number(-known.score)}, and x₂ = {number(up)}.",
        solved=line.through((across, up)),
        given={"line": tuple(line), "find": "x2", "x1": across},
    )


def _which_weights(random: Random) -> Problem:
    w1, w2, b = line = Line.draw(random)
    (first, _), origin = line.crossings, int(b > 0)
    missed = "The point {} is on the line, so it must score 0. These weights give it {}."
    rivals = {"swapped the axes": Line(w2, w1, b), "swapped the axes and the sides": Line(-w2, -w1, -b)}
    return Problem(
        question="The score of this logistic model is w₁x₁ + w₂x₂ + b. Which numbers give this boundary, with each "
        "class on the side shown?",
        picture=line.through(*line.crossings),
        answer=line.listed,
        wrong=[
            Wrong(
                "wrong sign",
                Line(-w1, -w2, -b).listed,
                f"That is the same line with the classes swapped. It gives (0, 0) a score of {number(-b)}.",
            ),
            *(
                Wrong(name, one.listed, missed.format(pair(first), number(one.at(first).score)))
                for name, one in rivals.items()
            ),
        ],
        hint="A point on the line must score 0. The point (0, 0) scores b, so see which side it is on.",
        solution=f"With {line.formula}, both marked points score 0. The point (0, 0) scores {number(b)}, "
        f"which puts it in class {origin}, as in the picture.",
        solved=line.scoring(*line.crossings, (0, 0)),
        given={"points": line.crossings, "origin": origin, "options": [tuple(line), (-w1, -w2, -b), *rivals.values()]},
    )


def _weights_from_crossings(random: Random) -> Problem:
    w1, w2, b = line = Line.draw(random)
    (across, _), (_, up) = line.crossings
    return Problem(
        question=f"This is the boundary of a logistic model whose score is **w₁x₁ + w₂x₂ {'+' if b > 0 else '−'} "
        f"{number(abs(b))}**. Find its two weights.",
        picture=line.through(*line.crossings),
        answer=(Blank(w1, 0.01, label="w₁"), Blank(w2, 0.01, label="w₂")),
        wrong=[
            Wrong(
                "swapped the axes",
                (w2, w1),
                f"They are swapped. At {pair((across, 0))}, x₂ is 0, so that point gives w₁.",
            ),
            Wrong("wrong sign", (-w1, -w2), f"With those, the marked points score {number(2 * b)}. They must score 0."),
            Wrong(
                "took the crossings for the weights",
                (across, up),
                "Those are the crossings. Find the weights that make each score 0.",
            )
            if (across, up) not in [(w2, w1), (-w1, -w2)]
            else Wrong(
                "divided upside down", (1 / w1, 1 / w2), f"That is upside down. Divide {number(-b)} by each crossing."
            ),
        ],
        hint="Each marked point is on the boundary, so it scores 0. Put in one at a time.",
        solution=f"Both points score 0, so each weight's term must come to {number(-b)}. "
        f"That gives w₁ = {number(-b)} ÷ {bracketed(across)} = {number(w1)}, "
        f"and w₂ = {number(-b)} ÷ {bracketed(up)} = {number(w2)}.",
        solved=line.through(*line.crossings),
        given={"points": line.crossings, "b": b},
    )


def _bias_from_a_point(random: Random) -> Problem:
    line, place = _line_through_a_point(random)
    w1, w2, b = line
    known = line._replace(b=0)
    picture = line.through(place)
    return Problem(
        question=f"This is the boundary of a logistic model whose score is **{known.formula} + b**. "
        "What is its bias, b?",
        picture=picture,
        answer=Blank(b, 0.01),
        wrong=[
            Wrong("wrong sign", -b, "That is what the two features add. The bias has to cancel it."),
            Wrong("set the score to 0.5", b + 0.5, "That makes the point score 0.5. On the boundary, the score is 0."),
            Wrong(
                "swapped the axes", -known.at(place[::-1]).score, "That swaps the point's two numbers. The first is x₁."
            ),
            Wrong(
                "read off the line's height",
                -b / w2,
                "That is where the line crosses the x₂ axis. The bias belongs to the score.",
            ),
        ],
        hint="The marked point is on the boundary, so it scores 0.",
        solution=f"The marked point must score 0. Its features add {known.at(place).working}, so b = {number(b)}.",
        solved=picture,
        given={"points": [place], "weights": (w1, w2)},
    )


SKILLS = (
    Skill(
        "classify",
        "Predict the class",
        "boundary/score",
        (_score_and_class, _odd_point_out, _class_at_a_threshold, _gate),
    ),
    Skill("findline", "Find the boundary", "boundary/rearrange", (_crossings, _half_plane, _slope, _point_on_the_line)),
    Skill(
        "matchline",
        "Match the line",
        "boundary/trace",
        (_which_weights, _weights_from_crossings, _bias_from_a_point),
    ),
)
