"""What a penalty does to the weights."""

from functools import cache
from random import Random

import numpy as np

from lib.figures.words import bracketed, fixed, number
from lib.lesson_kit.problems import Blank
from lib.model.arrays import Floats
from lib.model.fit import fit
from lib.model.logistic import sigmoid
from lib.practice.pictures import general
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.settings import SETTINGS

KNOBS = {"λ": "the regularisation parameter λ", "C": "scikit-learn's C"}
MEANINGS = {"λ": "A larger λ is a stronger penalty.", "C": "C is 1/λ, so a larger C is a weaker penalty."}


@cache
def _weights(sample: int, penalty: float) -> Floats:
    """Of a real fit to made-up cases."""
    random = np.random.default_rng(sample)
    features = random.normal(size=(60, 3))
    labels = random.random(60) < sigmoid(features @ random.permutation([1.8, -1.2, 0.7]))
    return fit(features, labels.astype(int), penalty).weights


def _penalty(knob: str, value: float) -> float:
    return value if knob == "λ" else 1 / value


def _turning_the_knob(random: Random) -> Problem:
    setting, knob = random.choice(SETTINGS), random.choice(list(KNOBS))
    old, new = random.sample([0.01, 0.05, 0.1, 0.5, 1, 5, 10, 50, 100], 2)
    before, after = _penalty(knob, old), _penalty(knob, new)
    require(max(before, after) >= max(1, 10 * min(before, after)))
    moves, fits = ("shrink", "grow"), ("rises", "falls")
    if after < before:
        moves, fits = moves[::-1], fits[::-1]
    options = [f"The weights {move}, and the training loss {loss}" for move in moves for loss in fits]
    freedom = "The weaker the penalty, the more closely the model can fit its training data."
    sizes = {f"{knob} = {value}": float(np.linalg.norm(_weights(0, _penalty(knob, value)))) for value in (old, new)}
    return Problem(
        question=f"A logistic model for {setting.cases} has an L2 penalty. You change {KNOBS[knob]} from {old} to "
        f"{new}, and fit it again. What happens to the size of the weights, and to the log loss on the training data?",
        answer=options[0],
        wrong=[
            Wrong("misjudged the training fit", options[1], f"The weights do {moves[0]}. {freedom}"),
            Wrong(
                "misjudged the weights",
                options[2],
                "The loss is right. But the stronger the penalty, the smaller the weights.",
            ),
            Wrong(f"read {knob} backwards", options[3], f"That happens if {knob} goes from {new} to {old}."),
        ],
        hint=f"First decide whether the penalty gets stronger or weaker. {MEANINGS[knob]}",
        solution=f"{MEANINGS[knob]} At {new}, it is {'stronger' if after > before else 'weaker'} than at {old}. So "
        f"the weights {moves[0]}, and the training loss {fits[0]}. The bars show an example.",
        solved=general.bars("Size of the weights", sizes, f"{knob} = {new}"),
        given={"knob": knob, "old": old, "new": new},
    )


def _which_strength(random: Random) -> Problem:
    knob, sample, numbers = random.choice(list(KNOBS)), random.randrange(30), random.sample("123", 3)
    values = [0.1, 10, 100] if knob == "λ" else [10, 0.1, 0.01]
    fits = {
        name: _weights(sample, _penalty(knob, value)).round(2).tolist()
        for name, value in zip(numbers, values, strict=True)
    }
    asked, sizes = random.choice([0, 2]), ("largest", "middle", "smallest")
    told = [f"Fit {numbers[k]} has the {sizes[k]} weights, so it had {knob} = {values[k]}." for k in range(3)]
    heights = {f"{knob} = {values[k]}": float(np.linalg.norm(fits[numbers[k]])) for k in range(3)}
    return Problem(
        question=f"The same data were fitted three times with an L2 penalty, and with {KNOBS[knob]} set to "
        f"{min(values)}, {values[1]} and {max(values)}. Which fit had **{knob} = {values[asked]}**?",
        picture=general.table("Weights", ["Fit", "w₁", "w₂", "w₃"], [[k, *map(fixed, fits[k])] for k in "123"]),
        answer=f"Fit {numbers[asked]}",
        wrong=[
            Wrong(f"read {knob} backwards", f"Fit {numbers[2 - asked]}", told[2 - asked]),
            Wrong("took the middle fit", f"Fit {numbers[1]}", told[1]),
        ],
        hint="The strongest penalty leaves the weights nearest to 0. Which setting is the strongest?",
        solution=f"{MEANINGS[knob]} A stronger penalty pulls the weights nearer to 0. {told[asked]}",
        solved=general.bars("Size of the weights", heights, list(heights)[asked]),
        given={"knob": knob, "fits": fits, "values": values, "value": values[asked]},
    )


def _which_kind(random: Random) -> Problem:
    ranges = (150, 240), (80, 130), (20, 35), (10, 18)
    free = np.array([random.choice([-1, 1]) * random.randint(*ends) / 100 for ends in random.sample(ranges, 4)])
    ridge = free * [random.uniform(0.6, 0.75) for _ in free]
    lasso = np.sign(free) * np.maximum(0, abs(free) - [random.uniform(0.4, 0.55) for _ in free])
    numbers, asked = random.sample("123", 3), random.randrange(2)
    fits = {name: weights.round(2).tolist() for name, weights in zip(numbers, (lasso, ridge, free), strict=True)}
    kinds = (
        "has two weights of exactly 0. That is the mark of L1, which drops weak features",
        "has shrunk every weight, but none to exactly 0. That is the mark of L2",
        "has the largest weights, so it had no penalty",
    )
    told = [f"Fit {name} {kind}." for name, kind in zip(numbers, kinds, strict=True)]
    names, right = ["w₁", "w₂", "w₃", "w₄"], numbers[asked]
    return Problem(
        question="The same data were fitted with no penalty, with an L1 penalty and with an L2 penalty. Which fit "
        f"had the **{('L1 (lasso)', 'L2 (ridge)')[asked]}** penalty?",
        picture=general.table("Weights", ["Fit", *names], [[k, *map(fixed, fits[k])] for k in "123"]),
        answer=f"Fit {right}",
        wrong=[
            Wrong("swapped L1 and L2", f"Fit {numbers[1 - asked]}", told[1 - asked]),
            Wrong("took the fit with no penalty", f"Fit {numbers[2]}", told[2]),
        ],
        hint="Both penalties shrink the weights. Only L1 pushes weak ones all the way to 0.",
        solution=told[asked],
        solved=general.bars(f"Weights of fit {right}", dict(zip(names, fits[right], strict=True)), *names),
        given={"fits": fits, "power": asked + 1},
    )


def _cost(random: Random) -> Problem:
    weights = [sign * size for sign, size in zip((1, -1, 1), random.sample([0.5, 1, 1.5, 2, 3], 3), strict=True)]
    intercept, loss = random.choice([-3, -2, -1, 1, 2]), random.randint(25, 60) / 100
    strength, power = random.choice([0.02, 0.04, 0.06, 0.1]), random.choice([1, 2])
    total, other = (float(np.sum(np.abs(weights) ** one)) for one in (power, 3 - power))
    adds, cost = ("absolute values", "squares"), loss + strength * total
    terms = " + ".join(f"{bracketed(weight)}²" if power == 2 else number(abs(weight)) for weight in weights)
    return Problem(
        question=f"A model has the weights {weights[0]}, {number(weights[1])} and {weights[2]}, an intercept of "
        f"{number(intercept)} and a log loss of {loss}. Its cost is the log loss + λ × the **L{power}** penalty"
        f"{', with no factor of ½' * (power == 2)}. What is the cost if λ = {strength}? Give two decimals.",
        answer=Blank(cost, 0.0051),
        wrong=[
            Wrong(
                "swapped L1 and L2",
                loss + strength * other,
                f"That adds the {adds[2 - power]}, as L{3 - power} does. L{power} adds the {adds[power - 1]}.",
            ),
            Wrong(
                "penalised the intercept",
                cost + strength * abs(intercept) ** power,
                "By custom, only the weights are penalised. Leave the intercept out.",
            ),
            Wrong(
                "kept the minus sign",
                cost - 2 * strength * abs(weights[1]) ** power,
                "A negative weight adds to the penalty, just as a positive one does.",
            ),
            Wrong("stopped at the penalty", cost - loss, "That is what the penalty adds. The log loss counts too."),
        ],
        hint=f"L{power} adds up the {adds[power - 1]} of the weights. The intercept is not penalised.",
        solution=f"L{power} adds the weights' {adds[power - 1]}: {terms} = {number(total)}. The cost is {loss} + "
        f"{strength} × {number(total)} = {number(cost, 3)}.",
        solved=general.bars("Cost", {"Log loss": loss, "λ × penalty": cost - loss, "Total": cost}, "Total", places=3),
        given={"weights": weights, "loss": loss, "strength": strength, "power": power},
    )


SKILLS = (
    Skill("penalty", "Penalties: λ and C", "training/tame", (_turning_the_knob, _cost, _which_strength, _which_kind)),
)
