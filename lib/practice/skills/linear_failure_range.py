"""Why a straight line won't do for a yes/no outcome."""

from random import Random

from lib.figures.words import number
from lib.lesson_kit.problems import Blank
from lib.practice.pictures import scores as show
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.claims import Claims
from lib.practice.stories.settings import SETTINGS
from lib.practice.stories.studies import STUDIES, Measure

VERDICTS = (
    "It is below 0, so it can't be a probability",
    "It is between 0 and 1, though others may not be",
    "It is above 1, so it can't be a probability",
)
LINE = Claims(
    {
        "The line can predict more than 1": "A sloping line keeps rising, and nothing stops it at 1.",
        "The line can predict less than 0": "A sloping line keeps falling, and nothing stops it at 0.",
        "An easy, far-off case can shift the line's 0.5 point": "Squared error punishes a prediction far past its "
        "label, so that case tilts the line.",
        "Each extra unit moves the prediction just as far": "A line has one slope everywhere, so it can't level off "
        "near 0 or 1.",
    },
    {
        "Labels of 0 and 1 keep the line between 0 and 1": "The labels are bounded, but a sloping line is not.",
        "Least squares can't be run on labels of 0 and 1": "It runs and gives a line. The trouble lies in what that "
        "line predicts.",
        "More data would bend the line into an S": "More data can move the line, but it stays straight.",
        "A case on the right side of 0.5 costs the line nothing": "Any gap from the label is squared and counted, even "
        "when the class is right.",
    },
    "Picture a sloping line through labels of 0 and 1, and follow it far out to each side.",
)


def _line(random: Random) -> tuple[str, Measure, float, float]:
    """The story, the feature, the intercept and the slope."""
    study = random.choice(STUDIES)
    measure = study.measure(random)
    slope = measure.sign * random.choice([0.04, 0.05] if measure.usual.step > 1 else [0.2, 0.25])
    intercept = round(-slope * random.choice(measure.usual) + (slope < 0), 2)
    require(intercept)
    story = (
        f"A label is 1 if a {study.case} {study.event}, and 0 if not. Linear regression predicts "
        f"{show.written_out(intercept, [slope], [measure.name])}."
    )
    return story, measure, intercept, slope


def _one_prediction(random: Random) -> Problem:
    (story, measure, b, w), place = _line(random), random.randrange(3)
    x = random.choice(measure.usual)
    predicted = round(b + w * x, 2)
    require(predicted not in (0, 1) and (predicted > 0) + (predicted > 1) == place)
    working = f"The line gives {show.written_out(b, [w], [x])} = {number(predicted)}."
    return Problem(
        question=f"{story} What is true of its prediction for one that {measure.said.format(x)}?",
        answer=VERDICTS[place],
        wrong=[
            *(
                Wrong("misjudged the prediction", one, "Work the prediction out, with its signs.")
                for one in VERDICTS
                if one != VERDICTS[place]
            ),
            Wrong(
                "trusted the line to stay in range",
                "It is a probability, like all of this line's outputs",
                "A sloping line passes both 0 and 1 somewhere, whatever its labels were.",
            ),
        ],
        hint="Work out the prediction. A probability must lie between 0 and 1.",
        solution=f"{working} {VERDICTS[place]}. Logistic regression keeps every prediction in range, with the sigmoid.",
        solved=show.on_a_line(b, w, measure.label, [x]),
        given={"b": b, "w": w, "x": x},
    )


def _where_it_leaves(random: Random) -> Problem:
    story, measure, b, w = _line(random)
    zero, one = -b / w, (1 - b) / w
    require(all(measure.usual[0] <= round(end) <= measure.usual[-1] for end in (zero, one)))
    return Problem(
        question=f"{story} This can be a probability only over a short stretch. At how many {measure.counted} does it "
        "predict 0, and at how many 1?",
        answer=(Blank(zero, 0.05, label="Predicts 0"), Blank(one, 0.05, label="Predicts 1")),
        wrong=[
            Wrong("put in 0 and 1", (b, b + w), "Those are the predictions at 0 and 1. Find the inputs instead."),
            Wrong(
                "lost a sign", (b / w, (1 + b) / w), "The intercept changes its sign when it crosses the equals sign."
            ),
        ],
        hint="Set the prediction to 0, and solve for the feature. Then do the same for 1.",
        solution=f"{show.written_out(b, [w], [zero])} = 0, and {show.written_out(b, [w], [one])} = 1. Outside that "
        "stretch, the line predicts less than 0 or more than 1.",
        solved=show.on_a_line(b, w, measure.label, [zero, one]),
        given={"b": b, "w": w},
    )


def _claims_about_a_line(random: Random) -> Problem:
    setting = random.choice(SETTINGS)
    story = (
        f"We code {setting.positive} as 1 and {setting.negative} as 0, and try ordinary linear regression on "
        f"{random.choice(setting.features).name}."
    )
    return LINE.problem(random, story, show.what_it_predicts(2))


SKILLS = (
    Skill(
        "whycurve",
        "Why not a straight line?",
        "linear_failure/break",
        (_one_prediction, _claims_about_a_line, _where_it_leaves),
    ),
)
