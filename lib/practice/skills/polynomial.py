"""What a straight line can't separate, and the curves that new features draw."""

import math
from itertools import product
from random import Random

import numpy as np

from lib.datasets.cases import Cases
from lib.figures.view import View
from lib.figures.words import number, weighted_sum
from lib.lesson_kit.problems import Blank
from lib.model.arrays import Floats
from lib.practice.pictures import general
from lib.practice.pictures import scores as show
from lib.practice.pictures.scores import Place, Score, pair
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.studies import signed

SPOTS = list(product(range(-6, 7), repeat=2))
SQUARES = {0: "The square of x₁", 1: "The square of x₂"}
PRODUCT, SUM = "The product of x₁ and x₂", "The sum of x₁ and x₂"
TIMES = ("once", "twice", "three times", "four times")
STRAIGHT, CURVED = "Yes, with a straight boundary", "No, it needs extra features"
ZERO_HINT = "The boundary is where the score is 0. Move the plain number to the other side of the = sign."


def _cases(random: Random, score: Score, *placed: Place) -> Cases:
    """A dozen points, none close to the boundary. Those that are `placed` make sure that no simpler one will do."""
    places = np.array(list(dict.fromkeys([*placed, *random.sample(SPOTS, 30)])), dtype=float)
    around = [score(*(places + step).T) > 0 for step in ((0.8, 0), (-0.8, 0), (0, 0.8), (0, -0.8))]
    clear = np.ptp(np.array(around, dtype=int), axis=0) == 0
    require(clear[: len(placed)].all())
    places = places[clear][:12]
    labels = (score(*places.T) > 0).astype(np.int64)
    require(4 <= labels.sum() <= len(labels) - 4)
    return Cases(places, labels if random.random() < 0.5 else 1 - labels)


def _line(random: Random) -> tuple[Cases, Score]:
    w1, w2, b = signed(random, [1, 2, 3]), signed(random, [1, 2, 3]), random.randint(-3, 3)

    def score(x1: Floats, x2: Floats) -> Floats:
        return w1 * x1 + w2 * x2 + b

    return _cases(random, score), score


def _band(random: Random, axis: int) -> tuple[Cases, Score]:
    """Three points in a row, whose classes alternate, need the square of the feature that changes along it."""
    middle, row = random.randint(-1, 1), random.randint(-5, 5)

    def score(x1: Floats, x2: Floats) -> Floats:
        return ((x1, x2)[axis] - middle) ** 2 - 2.5**2

    along = (middle - random.randint(4, 5), middle, middle + random.randint(4, 5))
    return _cases(random, score, *((row, at) if axis else (at, row) for at in along)), score


def _corners(random: Random) -> tuple[Cases, Score]:
    """A rectangle whose opposite corners match needs the product."""
    across, up = random.randint(-1, 1), random.randint(-1, 1)

    def score(x1: Floats, x2: Floats) -> Floats:
        return (x1 - across) * (x2 - up)

    sides = [(at - random.randint(3, 5), at + random.randint(3, 5)) for at in (across, up)]
    near = [(across + x * random.randint(1, 3), up + y * random.randint(1, 2)) for x, y in product((-1, 1), repeat=2)]
    return _cases(random, score, *product(sides[0], sides[1]), *near), score


def _island(random: Random) -> tuple[Cases, Score]:
    """The middle point lies between two of the other class."""
    across, up = random.choice([(5, 0), (4, 4), (0, 5), (-4, 4), (5, 2), (-2, 5)])

    def score(x1: Floats, x2: Floats) -> Floats:
        return x1**2 + x2**2 - 3.8**2

    inner = random.sample([(2, 1), (-1, 2), (-2, -1), (1, -2), (-2, 1), (2, -1)], 3)
    return _cases(random, score, (0, 0), (across, up), (-across, -up), (-up, across), (up, -across), *inner), score


def _can_a_line(random: Random) -> Problem:
    is_straight = random.random() < 0.5
    cases, score = _line(random) if is_straight else random.choice([_corners, _island])(random)
    return Problem(
        question="A logistic model has only the features x₁ and x₂. Can it get all of these points right?",
        picture=show.scattered(cases),
        answer=STRAIGHT if is_straight else CURVED,
        wrong=[
            Wrong(
                "missed the line",
                CURVED,
                "A boundary can slope at any angle, and one straight line does fit between these classes.",
            )
            if is_straight
            else Wrong(
                "saw a line that isn't there",
                STRAIGHT,
                "Try to draw it. Every straight line leaves some point on the wrong side.",
            ),
            Wrong(
                "thinks that the sigmoid bends it",
                "Yes, the sigmoid curves the boundary",
                "The sigmoid bends the probabilities. The boundary is where the score is 0, and that is straight.",
            ),
            Wrong(
                "thinks that more training will",
                "Yes, long training curves the boundary",
                "Training only changes the weights. They turn and slide the line, but never bend it.",
            ),
        ],
        hint="What shape is the boundary w₁x₁ + w₂x₂ + b = 0? Try to draw one between the classes.",
        solution="With only x₁ and x₂, the boundary is always a straight line. "
        + (
            "Here that is enough, as this line shows."
            if is_straight
            else "No line separates these points. The boundary shown needs squares or a product as extra features."
        ),
        solved=show.scattered(cases, score),
        given={"points": cases.features.tolist(), "labels": cases.labels.tolist()},
    )


def _which_feature(random: Random) -> Problem:
    axis = random.randint(0, 2)
    cases, score = _band(random, axis) if axis in SQUARES else _corners(random)
    right = SQUARES.get(axis, PRODUCT)
    if axis in SQUARES:
        name = ("x₁", "x₂")[axis]
        why = (
            f"One class has middling values of {name}, and the other has both low and high ones. "
            f"{right} can tell the middle from both ends."
        )
        replies = {
            SQUARES[1 - axis]: f"That square is for the other axis. These classes change along {name}.",
            PRODUCT: "A product suits classes in opposite corners. Here one class lies in a band.",
        }
    else:
        why = (
            "Opposite corners share a class, so the effect of x₁ depends on x₂. "
            "Their product, called an interaction, lets the score do that."
        )
        replies = dict.fromkeys(
            SQUARES.values(), "A square tells the middle from both ends. Here, opposite corners share a class."
        )
    return Problem(
        question="A logistic model has the features x₁ and x₂. "
        "Which one extra feature lets it get all of these points right?",
        picture=show.scattered(cases),
        answer=right,
        wrong=[
            Wrong(
                "added a linear feature",
                SUM,
                "The score can already add x₁ and x₂, so the boundary would stay straight.",
            ),
            *(Wrong("chose a feature of the wrong shape", feature, reply) for feature, reply in replies.items()),
        ],
        hint="Look at where each class lies. Is one in a band, or do they take opposite corners?",
        solution=why,
        solved=show.scattered(cases, score),
        given={"points": cases.features.tolist(), "labels": cases.labels.tolist(), "extra": True},
    )


def _lowest_degree(random: Random) -> Problem:
    values, degree = sorted(random.sample(range(1, 13), 7)), random.randint(1, 4)
    changes, first = sorted(random.sample(range(1, 7), degree)), random.randint(0, 1)
    labels = [(first + sum(place >= change for change in changes)) % 2 for place in range(7)]
    cuts = [(values[change - 1] + values[change]) / 2 for change in changes]
    straight = Wrong(
        "thinks that a line will do",
        1,
        "Degree 1 has one boundary, however long we train. These classes change more than once.",
    )
    return Problem(
        question="A logistic model can use x, x², x³ and so on, up to some degree. What is the lowest degree that can "
        "get all seven cases right? Degree 1 means x alone.",
        picture=general.table("The cases", ["x", *map(str, values)], [["Class", *labels]]),
        answer=Blank(degree),
        wrong=[
            Wrong("counted the groups", degree + 1, "That is the number of groups. Count the boundaries between them."),
            Wrong(
                "gave each case a weight",
                6,
                "That would do, but neighbours of the same class need no boundary between them.",
            ),
            *[straight] * (degree > 1),
        ],
        hint="A score of degree 1 can pass through 0 once, and one of degree 2 twice. How often must this one?",
        solution=f"From left to right, the class changes {TIMES[degree - 1]}. The score must pass through 0 at "
        f"each change, and each pass takes one degree. So the lowest degree is {degree}.",
        solved=show.cut_up(values, labels, cuts),
        given={"points": [[value] for value in values], "labels": labels},
    )


def _squares(w1: float, w2: float, b: float) -> str:
    return weighted_sum([(b, ""), (w1, "x₁²"), (w2, "x₂²")])


def _circle(radius: float, inside: int) -> View:
    edge = (0, radius)
    caption = f"A circle around (0, 0) passes through {pair(edge)}. Class {inside} is inside it."
    return show.oval((0, 0), (radius, radius), inside, {edge: pair(edge)}, caption)


def _radius(random: Random) -> Problem:
    weight, radius = signed(random, [0.5, 2, 3, 4, 5, 10]), random.randint(2, 6)
    b, inside = -weight * radius**2, int(weight < 0)
    wrong = [
        Wrong("forgot the square root", (radius**2, inside), "That is the radius squared. Take its square root."),
        Wrong(
            "ignored the weight",
            (math.sqrt(abs(b)), inside),
            f"Divide by {number(abs(weight))} before you take the square root.",
        ),
        Wrong(
            "took the wrong side",
            (radius, 1 - inside),
            f"The radius is right. For the class, try the centre, which scores {number(b)}.",
        ),
    ]
    return Problem(
        question=f"A logistic model's score is **{_squares(weight, weight, b)}**, so its boundary is a circle. What is "
        "the radius, and which class does it predict inside?",
        answer=(Blank(radius, 0.05, label="Radius"), Blank(inside, label="Class (0 or 1)")),
        wrong=wrong,
        hint=ZERO_HINT,
        solution=f"The score is 0 where x₁² + x₂² = {number(abs(b))} ÷ {number(abs(weight))} = {radius**2}, so the "
        f"radius is √{radius**2} = {radius}. The centre, (0, 0), scores {number(b)}, so the inside is class {inside}.",
        solved=_circle(radius, inside),
        given={"weights": (weight, weight), "b": b, "find": "radius"},
    )


def _which_circle(random: Random) -> Problem:
    weight, radius = signed(random, [1, 2, 3, 4, 5]), random.randint(3, 5)
    b, inside = -weight * radius**2, int(weight < 0)
    method, squared, size = random.choice(
        [("forgot to square the radius", radius, f"√{radius}"), ("used the diameter", 4 * radius**2, f"{2 * radius}")]
    )
    picture, missed = _circle(radius, inside), f"That circle's radius is {size}."
    options = [(sign * weight, sign * bias) for bias in (b, -weight * squared) for sign in (1, -1)]
    right, flipped, resized, both = (f"w = {number(w)} and b = {number(bias)}" for w, bias in options)
    return Problem(
        question="The score of this logistic model is w(x₁² + x₂²) + b. Which numbers give this boundary, with each "
        "class on the side shown?",
        picture=picture,
        answer=right,
        wrong=[
            Wrong(
                "wrong sign",
                flipped,
                f"That is the same circle with the classes swapped. Its centre scores {number(-b)}.",
            ),
            Wrong(method, resized, f"{missed} On this one, x₁² + x₂² is {radius**2}."),
            Wrong("wrong sign and radius", both, f"{missed} It also has class {1 - inside} inside."),
        ],
        hint="The marked point must score 0. The centre scores b, so see which class it is in.",
        solution=f"The centre is class {inside}, so b is {('negative', 'positive')[inside]}. On the circle, x₁² + x₂² "
        f"= {radius**2} and the score is 0. Both fit {right}.",
        solved=picture,
        given={"options": options, "edge": (0, radius), "inside": inside, "find": "option"},
    )


def _centre(random: Random) -> Problem:
    across, up, radius = signed(random, [1, 2, 3]), signed(random, [1, 2]), random.choice([3, 4])
    centre: Place = (across, up)
    terms = " + ".join(f"({weighted_sum([(1, name), (-at, '')])})²" for name, at in (("x₁", across), ("x₂", up)))
    return Problem(
        question=f"A logistic model's score can be written as\n\n**{terms} − {radius**2}**\n\n"
        "Its boundary is a circle. Find the centre and the radius.",
        answer=(Blank(across, label="Centre's x₁"), Blank(up, label="Centre's x₂"), Blank(radius, label="Radius")),
        wrong=[
            Wrong("wrong sign", (-across, -up, radius), "Check the signs. At the centre, each bracket comes to 0."),
            Wrong(
                "forgot the square root",
                (across, up, radius**2),
                f"The centre is right, but {radius**2} is the radius squared.",
            ),
            Wrong(
                "wrong sign and radius",
                (-across, -up, radius**2),
                f"At the centre, each bracket comes to 0. Also, {radius**2} is the radius squared.",
            ),
        ],
        hint="The two squares add up to the squared distance from the centre. Where are they both 0?",
        solution=f"Both brackets are 0 at {pair(centre)}, which is the centre. The score is 0 where the squared "
        f"distance from there is {radius**2}, so the radius is {radius}.",
        solved=show.oval(
            centre, (radius, radius), 0, {centre: pair(centre)}, f"A circle of radius {radius} around {pair(centre)}."
        ),
        given={"shifts": (-across, -up), "b": -(radius**2), "find": "centre"},
    )


def _ellipse(random: Random) -> Problem:
    across, up = random.sample([2, 3, 4, 5], 2)
    scale = signed(random, [1, 2]) / math.gcd(across, up) ** 2
    w1, w2, b = scale * up**2, scale * across**2, -scale * (across * up) ** 2
    ends: dict[Place, str] = {(across, 0): str(across), (0, up): str(up)}
    return Problem(
        question=f"A logistic model's score is **{_squares(w1, w2, b)}**, so its boundary is an ellipse around (0, 0). "
        "How far from (0, 0) does it cross each axis?",
        answer=(Blank(across, 0.05, label="On the x₁ axis"), Blank(up, 0.05, label="On the x₂ axis")),
        wrong=[
            Wrong("forgot the square root", (across**2, up**2), "Those are x₁² and x₂². Take their square roots."),
            Wrong(
                "swapped the axes",
                (up, across),
                "They are swapped. On the x₁ axis x₂ is 0, so only the weight of x₁² matters.",
            ),
        ],
        hint="The boundary is where the score is 0. On the x₁ axis, x₂ is 0 too.",
        solution=f"Set the score to 0. With x₂ = 0, x₁² = {number(abs(b))} ÷ {number(abs(w1))} = {across**2}, so the "
        f"distance is {across}. With x₁ = 0, x₂² = {number(abs(b))} ÷ {number(abs(w2))} = {up**2}, so it is {up}.",
        solved=show.oval((0, 0), (across, up), int(b > 0), ends, f"The ellipse reaches {across} across and {up} up."),
        given={"weights": (w1, w2), "b": b, "find": "crossings"},
    )


SKILLS = (
    Skill("separable", "Will a line do?", "polynomial/island", (_can_a_line, _which_feature, _lowest_degree)),
    Skill("circle", "Circles and ellipses", "polynomial/grow", (_radius, _which_circle, _ellipse, _centre)),
)
