"""Each lesson's pencil exercise: one draw of numbers, as a worksheet prints it and as two problems to be marked.

Printed variants keep their numbers: unless it is `wide`, an exercise must draw the same things in the same order.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import ClassVar, NamedTuple

import numpy as np

from lib.datasets.bundled import SPECIES
from lib.datasets.cases import Cases
from lib.figures import marks, plane, words
from lib.figures.decisions import Decisions
from lib.figures.view import Axis, Panel, Table, View
from lib.figures.words import fixed, number
from lib.lesson_kit.cards import EXACT
from lib.lesson_kit.problems import Blank
from lib.model.calibration import reliability
from lib.model.descent import descend
from lib.model.logistic import Model, sigmoid
from lib.model.softmax import softmax
from lib.practice.skill import Problem, Skill, Wrong, require

ROUNDING = 0.006  # room for two decimals


class Sheet(NamedTuple):
    """An exercise on a worksheet. Its words are Markdown."""

    question: str
    blank: Panel | Table  # for the learner to draw on or fill in
    solution: str
    worked: Panel | Table


class Exercise(ABC):
    key: ClassVar[str]
    title: ClassVar[str]
    card: ClassVar[str]

    @abstractmethod
    def __init__(self, random: Random, wide: bool) -> None:
        """Practice needs a wider choice of numbers than the worksheets were released with."""

    @abstractmethod
    def sheet(self) -> Sheet: ...

    @abstractmethod
    def first(self) -> Problem: ...

    @abstractmethod
    def second(self) -> Problem: ...

    @classmethod
    def skill(cls) -> Skill:
        forms = (lambda random: cls(random, True).first(), lambda random: cls(random, True).second())
        return Skill(cls.key, cls.title, cls.card, forms)


def _blanks(within: float, answers: dict[str, float]) -> tuple[Blank, ...]:
    return tuple(Blank(answer, within, label=label) for label, answer in answers.items())


def _emptied(table: Table, kept: int) -> Table:
    return table._replace(rows=[(*row[:kept], *[""] * (len(row) - kept)) for row in table.rows])


def _columns(table: Table, *kept: int) -> View:
    header, *rows = ([row[column] for column in kept] for row in (table.header, *table.rows))
    return _view(Table(table.title, header, rows))


def _view(shown: Panel | Table, caption: str = "") -> View:
    if isinstance(shown, Panel):
        return View([shown], caption=caption)
    return View([], caption=f"{shown.title}, in a table.", table=shown)


def _squared_paper(low: int, high: int, step: int = 1) -> Panel:
    ticks = tuple((tick, number(tick)) for tick in range(low, high + 1, step))
    return Panel("The boundary", Axis("x₁", low, high, ticks), Axis("x₂", low, high, ticks), [], same_scale=True)


def _point(at: Sequence[int]) -> str:
    return f"({number(at[0])}, {number(at[1])})"


def _listed(values: Sequence[float], places: int = 2) -> str:
    *others, last = (number(value, places) for value in values)
    return f"{', '.join(others)} and {last}"


class SquaredErrors(Exercise):
    key, title, card = "pencilline", "A line's errors, in full", "linear_failure/gap"

    def __init__(self, random: Random, wide: bool) -> None:
        slope, self.cut = random.choice([0.04, 0.05, 0.1]), random.choice([15, 20, 25])
        self.sizes = [self.cut - random.choice([2, 3, 4]), self.cut + random.choice([1, 2, 3])]
        self.sizes.append(random.choice(range(45, 71, 5) if wide else [50, 60, 70]))
        labels, line = (0, 1, 1), Model(np.array([slope]), round(0.5 - slope * self.cut, 9))
        self.predicted = line.score(np.array(self.sizes, dtype=float)[:, None])
        self.gaps = abs(self.predicted - labels)
        rows = [
            (str(size), str(label), number(value), ("benign", "malignant")[int(value >= 0.5)], number(gap**2, 4))
            for size, label, value, gap in zip(self.sizes, labels, self.predicted, self.gaps, strict=True)
        ]
        self.table = Table("Three tumours", ("Size (mm)", "Label", "Prediction", "Class", "Squared error"), rows)
        self.line = words.weighted_sum([(slope, " × size"), (line.bias, "")])
        self.given = {"slope": slope, "bias": line.bias, "sizes": self.sizes, "labels": labels}

    def sheet(self) -> Sheet:
        return Sheet(
            f"A line predicts {self.line}. A tumour is predicted to be malignant when the prediction is at least 0.5. "
            "Fill in the table. Which tumour has the largest squared error, and is its predicted class wrong?",
            _emptied(self.table, 2),
            f"The {self.sizes[-1]} mm tumour has the largest squared error, although its predicted class is right. Its "
            f"prediction of {number(self.predicted[-1])} is far above its label of 1, and can't be a probability.",
            self.table,
        )

    def first(self) -> Problem:
        errors = {f"{size} mm": gap**2 for size, gap in zip(self.sizes, self.gaps, strict=True)}
        return Problem(
            question=f"A line predicts {self.line}. What is its squared error for each of these tumours?",
            picture=_columns(self.table, 0, 1),
            answer=_blanks(ROUNDING, errors),
            wrong=[
                Wrong("didn't square", tuple(self.gaps), "Those are the gaps. Multiply each one by itself."),
                Wrong("squared the prediction", tuple(self.predicted**2), "Subtract the label before you square."),
            ],
            hint="First put each size into the line, to get its prediction.",
            solution=f"The predictions are {_listed(self.predicted.tolist())}. They miss their labels by "
            f"{_listed(self.gaps.tolist())}. Squaring those gives {_listed(list(errors.values()), 4)}.",
            solved=_columns(self.table, 0, 1, 2, 4),
            given=self.given | {"asked": "each"},
        )

    def second(self) -> Problem:
        total = float((self.gaps**2).sum())
        return Problem(
            question=f"A line predicts {self.line}. At what size does it predict exactly 0.5? What is its mean squared "
            "error for these three tumours?",
            picture=_columns(self.table, 0, 1),
            answer=(Blank(self.cut, EXACT, "mm", "Size"), Blank(total / 3, 2 * ROUNDING, label="Mean squared error")),
            wrong=[
                Wrong("gave the sum", (self.cut, total), "That is the sum of the squared errors. Divide it by 3."),
                Wrong("didn't square", (self.cut, self.gaps.mean()), "Square each gap before you take the mean."),
            ],
            hint=f"Solve {self.line} = 0.5. Then find each tumour's prediction, and its gap from the label.",
            solution=f"{self.line} is 0.5 at {self.cut} mm. The squared errors add up to {number(total, 4)}, "
            f"so their mean is {number(total / 3, 3)}.",
            solved=_columns(self.table, 0, 1, 2, 4),
            given=self.given | {"asked": "mean"},
        )


class ScoreToProbability(Exercise):
    key, title, card = "pencilsigmoid", "A probability, in full", "sigmoid/formula"

    def __init__(self, random: Random, wide: bool) -> None:
        self.w = random.choice([0.4, 0.5, 0.8, 1.5, 2] if wide else [0.5, 1, 2])
        self.midpoint = random.choice(range(3, 13) if wide else [2, 3, 4, 6])
        self.b = round(-self.w * self.midpoint, 9)
        self.x = [self.midpoint - random.choice([1, 2]), self.midpoint, self.midpoint + random.choice([1, 2, 3])]
        self.scores = [round(self.w * x + self.b, 9) for x in self.x]
        self.asked = random.choice([0, 2]) if wide else 0
        rows = [
            (number(x), number(score), fixed(math.exp(score), 3), fixed(float(sigmoid(score))))
            for x, score in zip(self.x, self.scores, strict=True)
        ]
        self.table = Table("Three inputs", ("x", "Score", "Odds", "Probability"), rows)
        self.model = f"A model has $w$ = {number(self.w)} and $b$ = {number(self.b)}."

    def sheet(self) -> Sheet:
        powers = [sign * size for size in sorted({abs(score) for score in self.scores} - {0}) for sign in (-1, 1)]
        known = "; ".join(f"$e^{{{power:g}}}$ = {math.exp(power):.3f}" for power in powers)
        return Sheet(
            rf"{self.model} The odds are $e^{{\text{{score}}}}$, and the probability is odds / (1 + odds). Fill in the "
            f"table, and find the $x$ whose probability is 0.5. You may use: {known}.",
            _emptied(self.table, 1),
            f"Each score is {number(self.w)} × $x$ + ({number(self.b)}). The odds are $e$ to that power, and the "
            f"probability is odds / (1 + odds). The midpoint is at $x$ = {self.midpoint}, where the score is 0.",
            self.table,
        )

    def first(self) -> Problem:
        x, score = self.x[self.asked], self.scores[self.asked]
        require(abs(score) <= 3)
        odds, p = math.exp(score), float(sigmoid(score))
        return Problem(
            question=f"{self.model} For $x$ = {x}, work out the score, the odds and the probability of class 1.",
            answer=(
                Blank(score, label="Score"),
                Blank(odds, max(ROUNDING, odds / 200), label="Odds"),
                Blank(p, ROUNDING, label="Probability"),
            ),
            wrong=[
                Wrong("wrong sign in the exponent", (score, 1 / odds, 1 - p), "Those are for class 0. Keep the sign."),
                Wrong("inverted the odds", (score, 1 / odds, p), "The odds are $e$ to the score itself, sign and all."),
            ],
            hint="The score is $wx + b$, and the odds are $e$ to that power.",
            solution=f"The score is {number(self.w)} × {x} − {number(-self.b)} = {number(score)}. The odds are "
            f"$e^{{{score:g}}}$ = {odds:.3f}, and the probability is {odds:.3f} / {1 + odds:.3f} = {p:.2f}.",
            solved=_view(self.table),
            given={"w": self.w, "b": self.b, "x": x},
        )

    def second(self) -> Problem:
        (left, _, right), (low, _, high) = self.x, self.scores
        return Problem(
            question=f"A logistic model scores $wx + b$. At $x$ = {left} its score is {number(low)}, and at $x$ = "
            f"{right} its score is {number(high)}. Find $w$, $b$, and the $x$ whose probability is 0.5.",
            answer=_blanks(ROUNDING, {"w": self.w, "b": self.b, "x": self.midpoint}),
            wrong=[
                Wrong(
                    "set the score to 0.5",
                    (self.w, self.b, (0.5 - self.b) / self.w),
                    "There the score is 0.5. The probability is 0.5 where the score is 0.",
                ),
                Wrong(
                    "lost the bias's sign", (self.w, -self.b, self.midpoint), "Check $b$: it is the score minus $wx$."
                ),
            ],
            hint="The weight is how much the score rises when $x$ rises by 1.",
            solution=f"The score rises by {number(high - low)} in {right - left} steps, so $w$ = {number(self.w)}. "
            f"Then $b$ = {number(high)} − {number(self.w)} × {right} = {number(self.b)}. The probability is 0.5 where "
            f"the score is 0, at $x$ = {self.midpoint}.",
            solved=_view(self.table),
            given={"x": [left, right], "scores": [low, high]},
        )


class StraightBoundary(Exercise):
    key, title, card = "pencilboundary", "A boundary, in full", "boundary/trace"

    def __init__(self, random: Random, wide: bool) -> None:
        across, up = self.across, self.up = random.sample(range(1 if wide else 2, 6), 2)  # where it meets each axis
        grid = [(x1, x2) for x1 in range(1, 5) for x2 in range(1, 5)]
        self.at = random.choice([at for at in grid if 0 < abs(up * at[0] + across * at[1] - across * up) <= 3])
        scale = random.choice([0.5, 1, 2, 3, 4]) if wide else 1
        self.w1, self.w2, self.b = scale * up, scale * across, -scale * across * up
        model = Model(np.array([self.w1, self.w2], dtype=float), self.b)
        self.score = float(model.score(np.array(self.at, dtype=float)))
        self.paper = _squared_paper(0, 6)
        self.line = plane.straight_boundary(model, self.paper.x, self.paper.y)
        self.worked = self.paper._replace(marks=[self.line, marks.dots(*self.at, "The point")])
        self.model = f"A model has $w_1$ = {number(self.w1)}, $w_2$ = {number(self.w2)} and $b$ = {number(self.b)}."
        self.crossings = f"The boundary meets the x₁ axis at {across}, and the x₂ axis at {up}."
        self.sum = (
            f"The point's score is {number(self.w1)} × {self.at[0]} + {number(self.w2)} × {self.at[1]} + "
            f"({number(self.b)}) = {number(self.score)}"
        )
        self.zeros = f"With $x_2 = 0$ the score is 0 at $x_1$ = {across}. With $x_1 = 0$ it is 0 at $x_2$ = {up}."

    def sheet(self) -> Sheet:
        return Sheet(
            f"{self.model} Find where its boundary meets each axis, and draw it. Then work out the score of the point "
            f"{_point(self.at)}. Which class does the model predict?",
            self.paper,
            f"{self.zeros} {self.sum}, so $p$ = {float(sigmoid(self.score)):.3f} and the model predicts class "
            f"{int(self.score >= 0)}.",
            self.worked,
        )

    def first(self) -> Problem:
        return Problem(
            question=f"{self.model} Its boundary meets the axes at ($x_1$, 0) and (0, $x_2$). Find $x_1$ and $x_2$. "
            f"What does the point {_point(self.at)} score?",
            answer=_blanks(EXACT, {"x₁": self.across, "x₂": self.up, "Score": self.score}),
            wrong=[
                Wrong(
                    "swapped the axes", (self.up, self.across, self.score), "On the $x_1$ axis, it is $x_2$ that is 0."
                ),
                Wrong("dropped the bias", (self.across, self.up, self.score - self.b), "The score includes $b$ too."),
            ],
            hint="On the boundary the score is 0. Set $x_2$ to 0, and solve for $x_1$.",
            solution=f"{self.zeros} {self.sum}.",
            solved=_view(self.worked, self.crossings),
            given={"weights": [self.w1, self.w2], "b": self.b, "at": self.at},
        )

    def second(self) -> Problem:
        swapped = self.w2 * self.at[0] + self.w1 * self.at[1] + self.b
        return Problem(
            question=f"This is the boundary of a model whose score is $w_1 x_1 + w_2 x_2$ − {number(-self.b)}. Find "
            f"its two weights. What does the point {_point(self.at)} score?",
            picture=_view(self.paper._replace(marks=[self.line]), self.crossings),
            answer=_blanks(EXACT, {"w₁": self.w1, "w₂": self.w2, "Score": self.score}),
            wrong=[
                Wrong(
                    "swapped the axes", (self.w2, self.w1, swapped), "Where the line meets the $x_1$ axis gives $w_1$."
                ),
                Wrong("dropped the bias", (self.w1, self.w2, self.score - self.b), "The score includes the bias too."),
            ],
            hint="Read off where the line meets the $x_1$ axis. There $x_2$ is 0, and so is the score.",
            solution=f"The score is 0 at ({self.across}, 0), so $w_1$ = {number(-self.b)} / {self.across} = "
            f"{number(self.w1)}. It is 0 at (0, {self.up}), so $w_2$ = {number(-self.b)} / {self.up} = "
            f"{number(self.w2)}. {self.sum}.",
            solved=_view(self.worked, self.crossings),
            given={"crossings": [self.across, self.up], "b": self.b, "at": self.at},
        )


class CountedBirds(Exercise):
    key, title, card = "pencilthreshold", "A threshold, in full", "threshold/accuracy"

    def __init__(self, random: Random, wide: bool) -> None:
        probability = np.array(sorted(random.sample(range(5, 100, 5), 8))) / 100
        sure = 1 if wide else 2  # the birds at each end that the model has in the right order
        labels = np.array([*[0] * sure, *random.sample([0, 1] * (4 - sure), 8 - 2 * sure), *[1] * sure])
        self.threshold = float(probability[random.choice([3, 4, 5])])  # a tie, to practise the rule
        self.birds = Decisions(Cases(probability[:, None], labels, class_names=SPECIES[:2]), probability)
        self.adelies, self.chinstraps = (probability[labels == label].tolist() for label in (0, 1))
        self.listed = [", ".join(map(fixed, species)) for species in (self.adelies, self.chinstraps)]

    def sheet(self) -> Sheet:
        worked, counts = self.birds.confusion_table(self.threshold), self.birds.forecasts.confusion(self.threshold)
        return Sheet(
            f"Four Adelies got these probabilities of being a Chinstrap: {self.listed[0]}. Four Chinstraps got "
            f"{self.listed[1]}. The threshold is {self.threshold:.2f}, and a tie counts as Chinstrap. Count the birds "
            "into the table, and work out the accuracy.",
            _emptied(worked, 1),
            f"False alarms: {counts.false_alarms}. Misses: {counts.misses}. So {counts.mistakes} of the 8 predictions "
            f"are wrong, and the accuracy is {counts.accuracy:.1%}. The bird at exactly {self.threshold:.2f} is "
            "predicted as Chinstrap.",
            worked,
        )

    def _outcome(self, threshold: float) -> tuple[int, int, float]:
        counts = self.birds.forecasts.confusion(threshold)
        return counts.false_alarms, counts.misses, 100 * (8 - counts.mistakes) / 8

    def _picture(self) -> View:
        rows = [(fixed(one), fixed(other)) for one, other in zip(self.adelies, self.chinstraps, strict=True)]
        return _view(Table("Probability of being a Chinstrap", ("Four Adelies", "Four Chinstraps"), rows))

    def first(self) -> Problem:
        alarms, misses, accuracy = self._outcome(self.threshold)
        return Problem(
            question=f"We predict Chinstrap when the probability is at least {self.threshold:.2f}. For these eight "
            "birds, count the false alarms (false positives) and the misses (false negatives). What is the accuracy?",
            picture=self._picture(),
            answer=(
                *_blanks(EXACT, {"False alarms": alarms, "Misses": misses}),
                Blank(accuracy, 0.06, "%", "Accuracy"),
            ),
            wrong=[
                Wrong(
                    "swapped the two errors", (misses, alarms, accuracy), "A false alarm is an Adelie, not a Chinstrap."
                ),
                Wrong(
                    "mishandled the tie",
                    self._outcome(self.threshold + 0.01),
                    "“At least” includes the threshold itself.",
                ),
            ],
            hint="Count the Adelies that reach the threshold. Those are the false alarms.",
            solution=f"The bird at exactly {self.threshold:.2f} is predicted as Chinstrap. That makes "
            f"{words.count(alarms, 'false alarm')} and {words.count(misses, 'miss', 'misses')}, so the accuracy is "
            f"{8 - alarms - misses} out of 8, or {accuracy:g}%.",
            solved=_view(self.birds.confusion_table(self.threshold)),
            given={"adelies": self.adelies, "chinstraps": self.chinstraps, "threshold": self.threshold},
        )

    def second(self) -> Problem:
        def answers(threshold: float) -> tuple[float, float, float]:
            return threshold, *self._outcome(threshold)[::2]

        lowest, alarms, accuracy = answers(self.chinstraps[0])
        return Problem(
            question="We predict Chinstrap when the probability is at least the threshold. What is the highest "
            "threshold that misses none of these Chinstraps? How many false alarms does it give, and what accuracy?",
            picture=self._picture(),
            answer=(
                *_blanks(EXACT, {"Threshold": lowest, "False alarms": alarms}),
                Blank(accuracy, 0.06, "%", "Accuracy"),
            ),
            wrong=[
                Wrong(
                    "took the highest Chinstrap",
                    answers(self.chinstraps[-1]),
                    "That threshold misses the other three Chinstraps. The lowest one has to reach it.",
                ),
                Wrong("gave the error rate", (lowest, alarms, 100 - accuracy), "Accuracy is the share that are right."),
            ],
            hint="Find the Chinstrap that would be missed first as the threshold rises.",
            solution=f"The lowest Chinstrap has {lowest:.2f}, so any higher threshold misses it. That threshold gives "
            f"{words.count(int(alarms), 'false alarm')}, so {8 - alarms} of the 8 birds are right: {accuracy:g}%.",
            solved=_view(self.birds.confusion_table(lowest)),
            given={"adelies": self.adelies, "chinstraps": self.chinstraps},
        )


class FirstStep(Exercise):
    key, title, card = "penciltraining", "A training step, in full", "training/formula"
    start = "A model with one feature starts at $w = 0$ and $b = 0$, so every case has $p = 0.5$."
    hint = "For each case, multiply its error $p - y$ by its $x$. The gradient is the mean of those."

    def __init__(self, random: Random, wide: bool) -> None:
        reach = 6 if wide else 4
        sides = (range(1 - reach, 1), range(1, reach + 1))
        x = np.array([at for side in sides for at in sorted(random.sample(side, 2))], dtype=float)
        labels, self.rate = np.array([0, 0, 1, 1]), random.choice([0.4, 0.8, 1.2, 1.6, 2] if wide else [0.4, 0.8, 2])
        error = Model(np.zeros(1), 0).probability(x[:, None]) - labels
        self.gradient = float((error * x).mean())
        self.w = float(descend(x[:, None], labels, np.zeros(2), self.rate, 1)[1, 0])
        rows = [
            (number(at), str(label), number(off), number(off * at))
            for at, label, off in zip(x, labels, error, strict=True)
        ]
        self.table = Table("Four cases", ("x", "Label y", "Error, p − y", "Error × x"), rows)
        self.given = {"x": x.tolist(), "labels": labels.tolist()}

    def sheet(self) -> Sheet:
        return Sheet(
            f"{self.start} Fill in the table, and take the mean of the last column. One step subtracts {self.rate} "
            "times that mean from $w$. What is $w$ afterwards?",
            _emptied(self.table, 2),
            f"The mean, which is the gradient, is {fixed(self.gradient, 3)}. So $w$ becomes 0 − {self.rate} × "
            f"({fixed(self.gradient, 3)}) = {self.w:.3f}. It is positive, because the larger inputs are class 1.",
            self.table,
        )

    def first(self) -> Problem:
        gradient, w = self.gradient, self.w
        return Problem(
            question=f"{self.start} Find the gradient of the mean log loss for $w$. What is $w$ after one step of "
            f"gradient descent, with a learning rate of {self.rate}?",
            picture=_columns(self.table, 0, 1),
            answer=(Blank(gradient, ROUNDING, label="Gradient"), Blank(w, 0.02, label="New w")),
            wrong=[
                Wrong("gave the sum", (4 * gradient, 4 * w), "That is the sum over the cases. Divide it by 4."),
                Wrong("stepped uphill", (gradient, -w), "A step goes against the gradient, so subtract."),
                Wrong("used y − p", (-gradient, -w), "The error is $p - y$, so a case of class 1 has a negative one."),
            ],
            hint=self.hint,
            solution=self.sheet().solution,
            solved=_view(self.table),
            given=self.given | {"rate": self.rate},
        )

    def second(self) -> Problem:
        gradient, w = self.gradient, round(self.w, 2)
        return Problem(
            question=f"{self.start} One step of gradient descent takes $w$ to {number(w)}. What was the gradient of "
            "the mean log loss for $w$, and what was the learning rate?",
            picture=_columns(self.table, 0, 1),
            answer=(Blank(gradient, ROUNDING, label="Gradient"), Blank(self.rate, 0.025, label="Learning rate")),
            wrong=[
                Wrong("gave the sum", (4 * gradient, self.rate / 4), "That is the sum over the cases. Divide it by 4."),
                Wrong("used y − p", (-gradient, self.rate), "The step went against the gradient, and $w$ rose."),
            ],
            hint=self.hint,
            solution=f"The gradient is the mean of the last column, {fixed(gradient, 3)}. A step subtracts the "
            f"learning rate times that, so the rate was {number(w)} / {fixed(-gradient, 3)} = {self.rate}.",
            solved=_view(self.table),
            given=self.given | {"w": w},
        )


class Circle(Exercise):
    key, title, card = "pencilcircle", "A circle, in full", "polynomial/circle"

    def __init__(self, random: Random, wide: bool) -> None:
        reach = 7 if wide else 4
        self.radius = radius = random.choice(range(2, reach + 1))
        along = [at for at in range(-reach, reach + 1) if at]
        scores = {(x1, x2): x1**2 + x2**2 - radius**2 for x1 in along for x2 in along}
        inside, outside = (
            random.choice([at for at, score in scores.items() if 0 < sign * score < 2 * reach]) for sign in (-1, 1)
        )
        self.points = random.sample([inside, outside], 2)
        self.scores = [scores[at] for at in self.points]
        self.named = [_point(at) for at in self.points]
        self.paper, around = _squared_paper(-reach - 1, reach + 1, 2 if wide else 1), np.linspace(0, 2 * np.pi, 90)
        across, up = np.transpose([inside, outside])
        circle = marks.line(radius * np.cos(around), radius * np.sin(around), "Boundary")
        self.worked = self.paper._replace(marks=[circle, marks.dots(across, up, "The points")])
        self.model = f"A model's score is $x_1^2 + x_2^2$ − {radius**2}."

    def sheet(self) -> Sheet:
        each = (
            f"The point {point} scores {number(score)} and is predicted as class {int(score >= 0)}."
            for point, score in zip(self.named, self.scores, strict=True)
        )
        return Sheet(
            f"{self.model} Draw its boundary. Then work out the scores of the points {' and '.join(self.named)}, and "
            "give each its class.",
            self.paper,
            f"The boundary is the circle of radius {self.radius} around (0, 0). {' '.join(each)}",
            self.worked,
        )

    def _problem(self, question: str, label: str, answer: int, wrong: Wrong, **given: object) -> Problem:
        signed = [x1 * abs(x1) + x2 * abs(x2) - self.radius**2 for x1, x2 in self.points]
        sums = (
            f"{x1**2} + {x2**2} − {self.radius**2} = {number(score)}"
            for (x1, x2), score in zip(self.points, self.scores, strict=True)
        )
        scores = {f"Score of {point}": score for point, score in zip(self.named, self.scores, strict=True)}
        return Problem(
            question=f"{question} What do the points {' and '.join(self.named)} score?",
            answer=_blanks(EXACT, {label: answer, **scores}),
            wrong=[wrong, Wrong("kept a minus when squaring", (answer, *signed), "A square is never negative.")],
            hint="The score is 0 on the boundary, and $x_1^2 + x_2^2$ is a point's squared distance from (0, 0).",
            solution=f"On a circle of radius {self.radius}, $x_1^2 + x_2^2$ is {self.radius**2}, and a bias of "
            f"−{self.radius**2} makes the score 0 there. The points score {' and '.join(sums)}.",
            solved=_view(self.worked, f"One point is inside the circle of radius {self.radius}, and one is outside."),
            given=given | {"points": self.points},
        )

    def first(self) -> Problem:
        wrong = Wrong("took no root", (self.radius**2, *self.scores), "That is the square of the radius.")
        question = f"{self.model} Its boundary is a circle. What is the radius?"
        return self._problem(question, "Radius", self.radius, wrong, b=-(self.radius**2))

    def second(self) -> Problem:
        radius = self.radius
        unsquared = (-radius, *(score + radius**2 - radius for score in self.scores))
        wrong = Wrong("didn't square the radius", unsquared, "On the circle, $x_1^2 + x_2^2$ is the radius squared.")
        question = f"A model's score is $x_1^2 + x_2^2 + b$, and its boundary is a circle of radius {radius}. Find $b$."
        return self._problem(question, "b", -(radius**2), wrong, radius=radius)


class ThreeSpecies(Exercise):
    key, title, card = "pencilsoftmax", "Softmax, in full", "softmax/share"

    def __init__(self, random: Random, wide: bool) -> None:
        self.scores = np.array(random.sample([half / 2 for half in range(-2, 7)] if wide else [-1.0, 0, 1, 2, 3], 3))
        self.added, self.probability = random.choice([2, 5, 10]), softmax(self.scores)
        self.sizes = np.exp(self.scores).round(2)
        self.total = round(float(self.sizes.sum()), 2)
        rows = [
            (name, number(score), fixed(size), fixed(p))
            for name, score, size, p in zip(SPECIES, self.scores, self.sizes, self.probability, strict=True)
        ]
        self.table = Table("One bird", ("Species", "Score", "e to the score", "Probability"), rows)

    def sheet(self) -> Sheet:
        return Sheet(
            "Add up the exponentials, and work out each probability to two decimals. Which species do we predict? "
            f"What are the probabilities if {self.added} is added to every score?",
            _emptied(self.table, 3),
            f"The total is {self.total:.2f}, and we predict {SPECIES[self.scores.argmax()]}. Adding {self.added} to "
            "every score multiplies each exponential and the total by the same number, so the probabilities don't "
            "change.",
            self.table,
        )

    def first(self) -> Problem:
        require(self.scores.sum())
        return Problem(
            question="A softmax model gave one bird these scores. What probability does it give each species?",
            picture=_columns(self.table, 0, 1),
            answer=_blanks(0.008, dict(zip(SPECIES, self.probability, strict=True))),
            wrong=[
                Wrong("shared the raw scores", tuple(self.scores / self.scores.sum()), "First take $e$ to each score."),
                Wrong(
                    "a sigmoid of each score", tuple(sigmoid(self.scores)), "Those are sigmoids. Softmax adds up to 1."
                ),
            ],
            hint="Take $e$ to the power of each score, and add up the three results.",
            solution=f"The exponentials are {_listed(self.sizes.tolist())}, which add up to {self.total:.2f}. Dividing "
            f"each by that total gives {_listed(self.probability.tolist())}.",
            solved=_view(self.table),
            given={"scores": self.scores.tolist()},
        )

    def second(self) -> Problem:
        *known, size = self.sizes.tolist()
        score, p = math.log(size), size / self.total
        return Problem(
            question=f"A softmax model scores one bird. Its three exponentials add up to {self.total:.2f}. Adelie's is "
            f"{known[0]:.2f}, and Chinstrap's is {known[1]:.2f}. Find Gentoo's exponential, score and probability.",
            answer=(
                Blank(size, ROUNDING, label="e to the score"),
                Blank(score, 0.02, label="Score"),
                Blank(p, ROUNDING, label="Probability"),
            ),
            wrong=[
                Wrong(
                    "used base 10", (size, math.log10(size), p), "To undo $e$ to a power, use ln, not log to base 10."
                ),
                Wrong(
                    "left it out of the total", (size, score, size / sum(known)), "Divide by the total of all three."
                ),
            ],
            hint="Gentoo's exponential is what is left of the total.",
            solution=f"Gentoo's exponential is {self.total:.2f} − {sum(known):.2f} = {size:.2f}. Its score is "
            f"ln {size:.2f} = {number(score, 1)}, and its probability is {size:.2f} / {self.total:.2f} = {p:.2f}.",
            solved=_view(self.table),
            given={"total": self.total, "known": known},
        )


class ThreeBins(Exercise):
    key, title, card = "pencilcalibration", "Calibration error, in full", "calibration/diagonal"

    def __init__(self, random: Random, wide: bool) -> None:
        self.counts = np.array(random.sample([10, 20, 30, 40, 50] if wide else [20, 30, 50], 3))
        self.forecasts, pull = np.array([0.1, 0.5, 0.9]), random.choice([0.1, 0.2, 0.3])
        shifts = [pull, random.choice([-0.1, 0, 0.1]), -random.choice([0.1, 0.2, 0.3])] if wide else [pull, 0, -pull]
        self.shifts = np.array(shifts)
        positives = (self.counts * (self.forecasts + self.shifts)).round().astype(int)
        bins = list(zip(self.forecasts, self.counts, positives, strict=True))
        labels = np.concatenate([np.arange(count) < some for _, count, some in bins]).astype(np.int64)
        self.error, self.total = reliability(np.repeat(self.forecasts, self.counts), labels, 3).error, len(labels)
        rows = [
            (f"{p:.0%}", str(count), str(some), f"{some / count:.0%}", f"{abs(some / count - p):.0%}")
            for p, count, some in bins
        ]
        self.table = Table("Three bins", ("Probability", "Cases", "Were class 1", "Share", "Gap"), rows)
        self.given = {name: each.tolist() for name, each in {"counts": self.counts, "positives": positives}.items()}

    def sheet(self) -> Sheet:
        return Sheet(
            "A model gave only three different probabilities. For each bin, work out the share that were class 1, and "
            "its gap from the probability. Then find the calibration error. Is the model overconfident or "
            "underconfident?",
            _emptied(self.table, 3),
            f"Multiply each gap by its number of cases, add the results, and divide by {self.total}. The calibration "
            f"error is {self.error:.1%}. The model is overconfident, because at both ends the real share is nearer to "
            "50% than the model said.",
            self.table,
        )

    def _problem(self, question: str, unit: str, answers: Sequence[float], shown: int, found: str) -> Problem:
        gaps = abs(self.shifts)
        terms = " + ".join(f"{count} × {gap:.0%}" for count, gap in zip(self.counts, gaps, strict=True))
        each = [Blank(one, EXACT, unit, f"The {row[0]} bin") for one, row in zip(answers, self.table.rows, strict=True)]
        cancelled = 100 * abs(self.shifts @ self.counts) / self.total
        require(cancelled > 1)  # or, typed as a percentage, it could be read as a share
        return Problem(
            question=f"A model gave only three different probabilities of class 1. {question} What is the calibration "
            "error, averaged over all the cases?",
            picture=_columns(self.table, 0, 1, shown),
            answer=(*each, Blank(100 * self.error, 0.11, "%", "Calibration error")),
            wrong=[
                Wrong(
                    "ignored the bins' sizes", (*answers, 100 * gaps.mean()), "A bin with more cases counts for more."
                ),
                Wrong("let the gaps cancel", (*answers, cancelled), "Gaps above and below both count as positive."),
            ],
            hint="A bin's gap lies between its probability and the share of its cases that were class 1.",
            solution=f"{found} Each gap counts once for each case in its bin, so the calibration error is ({terms}) / "
            f"{self.total} = {self.error:.1%}.",
            solved=_view(self.table),
            given=self.given | {"forecasts": self.forecasts.tolist(), "unit": unit},
        )

    def first(self) -> Problem:
        shares = (100 * (self.forecasts + self.shifts)).round().tolist()
        return self._problem(
            "In each bin, what share of the cases were class 1?", "%", shares, 2, "The table has the shares."
        )

    def second(self) -> Problem:
        question = (
            "The table has the share that really were. How many cases of class 1 did the model expect in each bin?"
        )
        expected = (self.forecasts * self.counts).round().tolist()
        return self._problem(question, "", expected, 3, f"The probabilities times the cases are {_listed(expected)}.")


EXERCISES: dict[str, type[Exercise]] = {kind.card.partition("/")[0]: kind for kind in Exercise.__subclasses__()}
SKILLS = tuple(kind.skill() for kind in EXERCISES.values())
