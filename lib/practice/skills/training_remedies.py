"""Telling overfitting from underfitting, and what to do about each."""

from collections.abc import Sequence
from random import Random

from lib.practice.pictures import general, models
from lib.practice.pictures.models import Series
from lib.practice.skill import Problem, Skill, Wrong
from lib.practice.stories.settings import SETTINGS

FAULTS = "Underfitting (high bias)", "Overfitting (high variance)"
SIGNS = (
    "An overfitted model would do well on its training data, and much worse on new data.",
    "An underfitted model would do badly even on its training data.",
)
# For underfitting and for overfitting: a remedy, and what it does.
REMEDIES = {
    "C": (("raise C", "weakens the penalty"), ("lower C", "strengthens the penalty")),
    "λ": (("lower λ", "weakens the penalty"), ("raise λ", "strengthens the penalty")),
    "Degree": (("raise the degree", "allows more bends"), ("lower the degree", "allows fewer bends")),
    "features": (("add features", "makes the model more flexible"), ("drop features", "makes the model simpler")),
    "data": (("add features", "makes the model more flexible"), ("get more data", "makes single cases count for less")),
}
# From the simplest model to the most flexible.
STRENGTHS = 0.001, 0.01, 0.1, 1, 10, 100, 1000
STOPS: dict[str, Sequence[float]] = {"Degree": range(1, 8), "C": STRENGTHS, "λ": STRENGTHS[::-1]}
WANTED = ("underfits most", "has the highest bias"), ("overfits most", "has the highest variance"), ("should you use",)
HINT = "Look at the training data first. Does the model do badly even there, or only on new data?"


def _diagnosis(overfits: bool, knob: str) -> tuple[str, list[Wrong], str]:
    """The right option, its rivals, and the end of the solution."""
    (cure, does), (rival, rival_does) = REMEDIES[knob][overfits], REMEDIES[knob][not overfits]
    fault, other = FAULTS[overfits], FAULTS[not overfits]
    misnamed, needs = f"called it {other.split()[0].lower()}", "less" if overfits else "more"
    wrong = [
        Wrong(
            "chose the opposite remedy",
            f"{fault}: {rival}",
            f"The diagnosis is right. But that {rival_does}, and this model needs {needs} freedom.",
        ),
        Wrong(misnamed, f"{other}: {rival}", SIGNS[overfits]),
        Wrong("swapped the two names", f"{other}: {cure}", f"The remedy is right. {SIGNS[overfits]}"),
    ]
    return f"{fault}: {cure}", wrong, f"This is {fault.split()[0].lower()}, so {cure}, which {does}."


def _from_scores(random: Random) -> Problem:
    setting, overfits, goal = random.choice(SETTINGS), random.random() < 0.5, random.randint(5, 10)
    training = random.randint(1, goal - 2) if overfits else goal + random.randint(12, 22)
    held = goal + random.randint(12, 22) if overfits else training + random.randint(1, 2)
    measure = random.choice(["accuracy", "error"])
    goal, training, held = (error if measure == "error" else 100 - error for error in (goal, training, held))
    answer, wrong, cure = _diagnosis(overfits, random.choice(list(REMEDIES)))
    seen = "does well on its training data, but far worse on new" if overfits else "does badly on training and new"
    return Problem(
        question=f"A model for {setting.cases} has a training {measure} of {training}% and a validation {measure} of "
        f"{held}%. Good models reach {goal}% on new data. What is wrong, and what should help?",
        answer=answer,
        wrong=wrong,
        hint=HINT,
        solution=f"With {training}% and {held}%, the model {seen} data. {cure}",
        solved=general.bars(
            f"{measure.capitalize()} (%)",
            {"Training": training, "Validation": held, "Goal": goal},
            "Training",
            "Validation",
        ),
        given={"training": training, "held": held, "goal": goal, "options": [answer, *(one.gives for one in wrong)]},
    )


def _from_a_validation_curve(random: Random) -> Problem:
    knob, overfits, best = random.choice(list(STOPS)), random.random() < 0.5, random.randint(2, 4)
    floor, fall, rise = random.randint(9, 15), random.randint(14, 20), random.randint(9, 14)
    simpler = [round(floor + fall * (k / best) ** 1.5) for k in range(best, -1, -1)]
    beyond = [k / (6 - best) for k in range(1, 7 - best)]
    held = simpler + [round(floor + rise * share**1.3) for share in beyond]
    training = [error - 2 for error in simpler] + [round(floor - 2 - (floor - 6) * share**0.7) for share in beyond]
    stops, at = list(STOPS[knob]), random.randint(best + 2, 6) if overfits else random.randint(0, best - 2)
    if stops[0] > stops[-1]:
        stops, held, training, at, best = stops[::-1], held[::-1], training[::-1], 6 - at, 6 - best
    apart = 1 if knob == "λ" else 5
    series = [
        Series("Validation", held, apart, "top right" if knob == "λ" else "top left"),
        Series("Training", training, apart, "bottom right" if knob == "λ" else "bottom left"),
    ]
    answer, wrong, cure = _diagnosis(overfits, knob)
    name = "degree" if knob == "Degree" else knob
    return Problem(
        question=f"Your model has {name} = {stops[at]}, at the dots. What is wrong, and what should help?",
        picture=(picture := models.curves(knob, stops, "Error (%)", series, at)),
        answer=answer,
        wrong=wrong,
        hint=HINT,
        solution=f"The training error is {training[at]}% and the validation error is {held[at]}%, against "
        f"{held[best]}% at {name} = {stops[best]}. {cure}",
        solved=picture,
        given={"training": training, "held": held, "stops": stops, "value": stops[at]},
    )


def _from_learning_curves(random: Random) -> Problem:
    overfits, goal, first = random.random() < 0.5, random.randint(7, 15), random.choice([50, 100, 200, 500])
    level, gap = (goal - 2, random.randint(26, 32)) if overfits else (goal + random.randint(10, 16), 14)
    left = [(0.85 if overfits else 0.4) ** k for k in range(6)]
    training = [round(level - (level - 3) * share / 2, 1) for share in left]
    held = [round(level + 0.5 + gap * share, 1) for share in left]
    series = [Series("Validation", held, 3, "top right"), Series("Training", training, 3, "bottom right")]
    answer, wrong, cure = _diagnosis(overfits, "data")
    seen = "A wide gap remains, and it is still closing" if overfits else "The curves have met, so more data won't help"
    return Problem(
        question=f"You need an error of {goal}% on new data. What is wrong, and what should help?",
        picture=(picture := models.curves("Training cases", range(first, 7 * first, first), "Error (%)", series)),
        answer=answer,
        wrong=wrong,
        hint="Look at the right-hand end. Is the training error good enough? Is there still a gap?",
        solution=f"The errors end near {training[-1]:.0f}% and {held[-1]:.0f}%. {seen}. {cure}",
        solved=picture,
        given={
            "training": training[-1],
            "held": held[-1],
            "goal": goal,
            "options": [answer, *(w.gives for w in wrong)],
        },
    )


def _among_models(random: Random) -> Problem:
    setting, letters, asked = random.choice(SETTINGS), random.sample("ABC", 3), random.randrange(3)
    low, good = random.randint(62, 72), random.randint(85, 91)
    found = (low + random.randint(0, 2), low), (random.randint(97, 100), good - random.randint(7, 14)), (good + 2, good)
    scores = dict(zip(letters, found, strict=True))
    kinds = (
        "It does badly even on its training data, so it underfits",
        "It does far better on its training data than on new data, so it overfits",
        "It does best on new data, so it is the one to use",
    )
    told = [
        f"Model {k} scores {scores[k][0]}% and {scores[k][1]}%. {kind}." for k, kind in zip(letters, kinds, strict=True)
    ]
    wanted = random.choice(WANTED[asked])
    methods = "took the underfitted model", "took the overfitted model", "took the well-fitted model"
    measures = "Training accuracy (%)", "Training minus validation", "Validation accuracy (%)"
    heights = {f"Model {k}": (fit, fit - new, new)[asked] for k, (fit, new) in sorted(scores.items())}
    rows = [[f"Model {k}", *(f"{score}%" for score in scores[k])] for k in "ABC"]
    return Problem(
        question=f"Three models were trained on the same {setting.cases}. Which one **{wanted}**?",
        picture=general.table("Accuracy", ["", "Training", "Validation"], rows),
        answer=f"Model {letters[asked]}",
        wrong=[Wrong(methods[k], f"Model {letters[k]}", told[k]) for k in range(3) if k != asked],
        hint="For each model, look at its training accuracy, and at the gap down to its validation accuracy.",
        solution=told[asked],
        solved=general.bars(measures[asked], heights, f"Model {letters[asked]}"),
        given={"scores": scores, "wanted": wanted},
    )


SKILLS = (
    Skill(
        "remedy",
        "Overfit or underfit?",
        "polynomial/enough",
        (_from_scores, _from_a_validation_curve, _among_models, _from_learning_curves),
    ),
)
