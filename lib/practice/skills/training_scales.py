"""What a feature's units do to its coefficient."""

from random import Random

from lib.figures.words import number
from lib.lesson_kit.problems import Blank
from lib.practice.pictures import general
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.settings import SETTINGS

# A feature, a small unit, a large one, and how many of the one make the other.
UNITS = (
    ("bill length", "millimetres", "centimetres", 10),
    ("height", "centimetres", "metres", 100),
    ("age", "years", "decades", 10),
    ("a loan's term", "months", "years", 12),
    ("revision time", "minutes", "hours", 60),
    ("time in hospital", "days", "weeks", 7),
)
# Features, each with standard deviations that it may well have.
SPREADS = (
    {"Age (years)": (10, 12, 15), "Blood sugar (mmol/L)": (1.5, 2, 2.5), "Height (m)": (0.08, 0.1)},
    {"Bill (mm)": (4, 5, 6), "Flipper (cm)": (1.2, 1.5), "Mass (kg)": (0.4, 0.5, 0.8)},
    {"Term (months)": (12, 20, 24), "Interest (%)": (2, 3, 4), "Debt ÷ income": (0.1, 0.2)},
)


def _units(random: Random) -> tuple[str, str, str, float, str]:
    """A feature, its old and its new unit, what that multiplies its values by, and the same in words."""
    name, small, large, factor = random.choice(UNITS)
    if random.randrange(2):
        return name, large, small, factor, f"In {small}, the values are {factor} times as large"
    return name, small, large, 1 / factor, f"In {large}, the values are divided by {factor}"


def _new_units(random: Random) -> Problem:
    name, old, new, times, told = _units(random)
    factor, intercept = round(max(times, 1 / times)), -random.randint(3, 16) / 2
    per_small_unit = random.choice([0.02, 0.03, 0.04, 0.05, 0.06, 0.08])
    before = round(per_small_unit * max(times, 1), 2)
    after = before / times
    return Problem(
        question=f"With {name} in {old}, a logistic model has a coefficient of {number(before)} and an intercept of "
        f"{number(intercept)}. There is no penalty. You convert the feature to {new}, and fit again. What do you get?",
        answer=(Blank(after, after / 200, label="Coefficient"), Blank(intercept, 0.005, label="Intercept")),
        wrong=[
            Wrong("rescaled the wrong way", (before * times, intercept), "The coefficient must undo the change."),
            Wrong("changed nothing", (before, intercept), "With new values, that coefficient would give new scores."),
            Wrong("rescaled the intercept", (after, intercept / times), "The intercept multiplies no feature."),
        ],
        hint="The predictions stay the same. So coefficient × value must stay the same for every case.",
        solution=f"{told}. To keep every score the same, the coefficient becomes {number(before)} "
        f"{'÷' if times > 1 else '×'} {factor} = {number(after)}. The intercept stays at {number(intercept)}.",
        solved=general.bars("Coefficient", {f"In {old}": before, f"In {new}": after}, f"In {new}"),
        given={"coefficient": before, "intercept": intercept, "old": old, "new": new},
    )


def _units_under_a_penalty(random: Random) -> Problem:
    name, old, new, times, told = _units(random)
    strength, standardised = random.choice([0.01, 0.05, 0.1, 0.5, 1]), random.random() < 0.3
    options = {"more": "It counts for more", "less": "It counts for less", "same": "It counts just as before"}
    right = "same" if standardised else "more" if times > 1 else "less"
    needs = f"a {'smaller' if times > 1 else 'larger'} coefficient, which the penalty holds back"
    why = "Standardising undoes that" if standardised else f"So the feature needs {needs}"
    why += ", so the model sees the same numbers." if standardised else f" {'less' if times > 1 else 'more'}."
    replies = dict.fromkeys(options, "A penalty falls on the coefficient, and large values need only a small one.")
    replies["same"] = "That would be true with no penalty, or with standardised features."
    if standardised:
        replies = dict.fromkeys(options, "Units matter to a penalty only if the features are not standardised.")
    seen = {f"In {old}": 1, f"In {new}": 1 if standardised else 1 / times}
    return Problem(
        question=f"A logistic model has an L2 penalty, with C = {strength}. It is fitted to "
        f"{'standardised' if standardised else 'raw, unscaled'} features. In the data file, you convert {name} from "
        f"{old} to {new}, and run everything again. How much does that feature now count in the predictions?",
        answer=options[right],
        wrong=[
            Wrong("ignored the penalty" if key == "same" else "misjudged the units' effect", option, replies[key])
            for key, option in options.items()
            if key != right
        ],
        hint="What happens to the numbers that the model sees? What coefficient would keep the scores the same?",
        solution=f"{told}. {why} {options[right]}.",
        solved=general.bars("Relative coefficient needed", seen, f"In {new}", places=3),
        given={"old": old, "new": new, "strength": strength, "standardised": standardised},
    )


def _per_spread(random: Random) -> Problem:
    spreads = {name: random.choice(usual) for name, usual in random.choice(SPREADS).items()}
    weights = {name: float(f"{random.uniform(-1.5, 1.5) / spread:.1g}") for name, spread in spreads.items()}
    moves = {name: round(weights[name] * spread, 3) for name, spread in spreads.items()}
    least, second, right = sorted(moves, key=lambda name: abs(moves[name]))
    largest = max(weights, key=lambda name: abs(weights[name]))
    require(abs(moves[right]) > 1.25 * abs(moves[second]) and min(map(abs, weights.values())) >= 0.01)
    require(largest != right or random.random() < 0.4)
    worked = {name: f"{number(weights[name])} × {spreads[name]} = {number(moves[name], 3)}" for name in moves}
    return Problem(
        question="This logistic model was fitted to unscaled features. For which feature does a rise of one standard "
        "deviation (SD) move the log-odds furthest, up or down?",
        picture=general.table(
            "The model", ["Feature", "Coefficient", "SD"], [[k, number(weights[k]), spreads[k]] for k in moves]
        ),
        answer=right,
        wrong=[
            Wrong(
                "compared raw coefficients" if name == largest else "misjudged coefficient × SD",
                name,
                f"{'Its coefficient is the largest, but one' if name == largest else 'One'} SD of it gives only "
                f"{worked[name]}.",
            )
            for name in (least, second)
        ],
        hint="A coefficient is the change for one unit. Multiply it by the number of units in one SD.",
        solution=f"Coefficients in different units can't be compared, so multiply each by its SD. {right} moves the "
        f"log-odds furthest: {worked[right]}.",
        solved=general.bars("Change for one SD", {k.split(" (")[0]: v for k, v in moves.items()}, right.split(" (")[0]),
        given={"weights": weights, "spreads": spreads},
    )


def _standardise_a_test_case(random: Random) -> Problem:
    setting = random.choice(SETTINGS)
    feature = random.choice(setting.features)
    value, (mean, test_mean) = random.choice(feature.usual), random.sample(feature.usual[1:-1], 2)
    width = feature.usual[-1] - feature.usual[0]
    spread, test_spread = random.sample(
        sorted([0.8, 1.5, 2, 2.5, 4, 5, 8, 10], key=lambda s: abs(s - width / 4))[:3], 2
    )
    z = (value - mean) / spread
    require(0 < abs(z) <= 3 and abs(mean - test_mean) <= spread < mean)
    way, one_away = ("above", mean + spread) if z > 0 else ("below", mean - spread)
    rows = [["Training set", mean, spread], ["Test set", test_mean, test_spread]]
    return Problem(
        question=f"A model was trained on standardised features. One {setting.case} in the test set has "
        f"{feature.having.format(value)}. What standardised value should the model get? Give two decimals.",
        picture=general.table(feature.label, ["", "Mean", "Standard deviation"], rows),
        answer=Blank(z, 0.006),
        wrong=[
            Wrong(
                "used the test set's mean and SD",
                (value - test_mean) / test_spread,
                "That uses the test set's numbers, but the weights were learned on the training set's scale.",
            ),
            Wrong("didn't divide", value - mean, "That is the distance from the mean. Now divide by the SD."),
            Wrong("subtracted backwards", -z, "The sign is reversed. Subtract the mean from the value."),
        ],
        hint="Subtract a mean, and divide by a standard deviation. Which set's scale did the model learn?",
        solution=f"Every case is scaled with the training set's numbers: ({value} − {mean}) ÷ {spread} = {number(z)}.",
        solved=general.bars(
            feature.label, {"Training mean": mean, f"1 SD {way}": one_away, "This case": value}, "This case"
        ),
        given={"value": value, "mean": mean, "spread": spread},
    )


SKILLS = (
    Skill(
        "rescaling",
        "Rescaling a feature",
        "training/standardise",
        (_new_units, _units_under_a_penalty, _standardise_a_test_case, _per_spread),
    ),
)
