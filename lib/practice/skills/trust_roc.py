"""Reading an ROC curve."""

from random import Random

from lib.lesson_kit.problems import Blank
from lib.practice.pictures import judging
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.searches import (
    ALARM_RATE,
    PRECISION,
    RECALL,
    SEARCHES,
    SPECIFICITY,
    counts_from,
    in_percent,
    wrong_share,
)

CURVES = (  # the areas that it may have, the question that it answers, and how it looks
    (range(91, 98), "Which ranks the {cases} best?", "comes nearest to the top left corner"),
    (range(70, 79), "Which has an AUC of about {area}?", "lies a little way above the diagonal"),
    (range(50, 51), "Which is no better and no worse than guessing?", "follows the diagonal"),
    (range(10, 26), "Which would gain most if its scores were reversed?", "lies below the diagonal"),
)
WISHES = (  # that only the first, the second or the third dot on a curve meets
    ("has the highest threshold", "is best if false alarms are by far the worse mistake"),
    (),
    ("has the lowest threshold", "is best if misses are by far the worse mistake"),
)


def _which_curve(random: Random) -> Problem:
    search, names, place = random.choice(SEARCHES), random.sample("ABCD", 4), random.randrange(4)
    areas = {name: random.choice(curve[0]) / 100 for name, curve in zip(names, CURVES, strict=True)}
    told = {
        name: f"Curve {name} {curve[2]}, and its AUC is {areas[name]}."
        for name, curve in zip(names, CURVES, strict=True)
    }
    right, areas = names[place], dict(sorted(areas.items()))
    return Problem(
        question=search.fill("These are the ROC curves of four models that look for {positive} {cases}. ")
        + CURVES[place][1].format(cases=search.cases, area=areas[right]),
        picture=judging.roc_curves(areas),
        answer=f"Model {right}",
        wrong=[
            Wrong(
                "took the lowest curve as chance" if (place, name) == (2, names[3]) else "misread the curves",
                f"Model {name}",
                told[name],
            )
            for name in names
            if name != right
        ],
        hint="The AUC is the share of the square that lies under a curve. Guessing gives 0.5.",
        solution=f"{told[right]} A perfect ranking has 1, and guessing has 0.5. Below 0.5, a model tends to rank the "
        "wrong way round.",
        solved=judging.roc_curves(areas, right),
        given={"areas": areas, "asked": CURVES[place][1].format(cases=search.cases, area=areas[right])},
    )


def _draw_points(random: Random) -> list[tuple[int, int]]:
    """Three on a curve that bends one way, from the highest threshold to the lowest, in percent."""
    across, up = sorted(random.sample(range(10, 61, 10), 3)), sorted(random.sample(range(40, 91, 10), 3))
    points = list(zip(across, up, strict=True))
    slopes = [(b[1] - a[1]) / (b[0] - a[0]) for a, b in zip([(0, 0), *points], [*points, (100, 100)], strict=True)]
    require(slopes == sorted(set(slopes), reverse=True))
    return points


def _which_point(random: Random) -> Problem:
    search, found, names, place = (
        random.choice(SEARCHES),
        _draw_points(random),
        random.sample("ABC", 3),
        random.randrange(3),
    )
    (alarms, caught), right = found[place], names[place]
    wish = f"gives a sensitivity of at least {caught - 5}% and a specificity of at least {95 - alarms}%"
    wish = random.choice([wish, *WISHES[place]])
    points = {name: (x / 100, y / 100) for name, (x, y) in sorted(zip(names, found, strict=True))}
    told = {
        name: f"{name} has a sensitivity of {y}% and a specificity of {100 - x}%"
        for name, (x, y) in zip(names, found, strict=True)
    }
    return Problem(
        question=f"{search.model} has this ROC curve. Each dot is one threshold. Which dot {wish}?",
        picture=judging.roc_points(points),
        answer=f"Dot {right}",
        wrong=[
            Wrong(
                "chose too high a threshold",
                f"Dot {name}",
                f"{told[name]}. Its threshold is too high, so it misses more.",
            )
            if at < place
            else Wrong(
                "chose too low a threshold",
                f"Dot {name}",
                f"{told[name]}. Its threshold is too low, so it has more false alarms.",
            )
            for at, name in enumerate(names)
            if at != place
        ],
        hint="Sensitivity is the height, and specificity is 100% minus the false-positive rate. A lower threshold "
        "flags more of both classes.",
        solution=f"Dot {right} {wish}. As the threshold falls, we move up and to the right: fewer misses, but more "
        f"false alarms. {told[right]}.",
        solved=judging.roc_points(points, right),
        given={"points": points, "wish": wish},
    )


def _place_the_point(random: Random) -> Problem:
    search, real, others = random.choice(SEARCHES), random.randrange(20, 101, 20), random.randrange(120, 301, 20)
    counts = counts_from(real, others, random.randrange(55, 96, 5), random.randrange(60, 96, 5))
    across, up, picture = ALARM_RATE.of(counts), RECALL.of(counts), judging.confusion_table(random, search, counts)
    return Problem(
        question=f"{search.model} looks for {search.positive} {search.cases}. One threshold gives this table. "
        "Where is that threshold's point on the ROC curve? Give percentages.",
        picture=picture,
        answer=(in_percent(across, "Across"), in_percent(up, "Up")),
        wrong=[
            wrong_share(
                "swapped the axes",
                (up, across),
                "The false-positive rate goes across, and the true-positive rate goes up.",
            ),
            wrong_share(
                "plotted the specificity",
                (SPECIFICITY.of(counts), up),
                "You went across by the specificity. The false-positive rate is 100% minus that.",
            ),
            wrong_share(
                "plotted precision and recall",
                (up, PRECISION.of(counts)),
                "That point is on the precision-recall curve. The ROC curve doesn't use precision.",
            ),
        ],
        hint="An ROC curve has the false-positive rate across, and the true-positive rate, or recall, up.",
        solution=f"Across is the false-positive rate, {ALARM_RATE.working(counts)}. Up is the true-positive rate, "
        f"{RECALL.working(counts)}.",
        solved=judging.roc_points({"This threshold": (across, up)}, "This threshold", joined=False),
        given={"table": picture.table, "positive": search.positive},
    )


def _count_from_the_point(random: Random) -> Problem:
    search, found, name = random.choice(SEARCHES), _draw_points(random), random.choice("ABC")
    points = {one: (x / 100, y / 100) for one, (x, y) in zip("ABC", found, strict=True)}
    (across, up), real, others = found["ABC".index(name)], random.randrange(20, 91, 10), random.randrange(200, 901, 100)
    _, alarms, misses, caught = counts_from(real, others, up, 100 - across)
    return Problem(
        question=f"{search.model} has this ROC curve, on {real} {search.positive} {search.cases} and {others} "
        f"{search.negative} ones. How many mistakes of each kind does it make at dot {name}?",
        picture=judging.roc_points(points),
        answer=(Blank(alarms, label="False positives"), Blank(misses, label="False negatives")),
        wrong=[
            Wrong(
                "counted the true positives",
                (alarms, caught),
                f"{caught} are caught. The false negatives are the rest of the {real}.",
            ),
            Wrong(
                "swapped the two errors",
                (misses, alarms),
                search.fill("False positives are {negative} {cases} that are predicted {positive}."),
            ),
            Wrong(
                "took a share of all cases",
                ((real + others) * across / 100, misses),
                f"The false-positive rate is a share of the {others} {search.negative} {search.cases} only.",
            ),
        ],
        hint=search.fill(
            "Across is the share of the {negative} {cases} that are flagged. Up is the share of the {positive} ones."
        ),
        solution=f"Dot {name} is {across}% across, and {across}% of {others} is {alarms} false positives. It is {up}% "
        f"up, so it catches {caught} of the {real}, which leaves {misses} false negatives.",
        solved=judging.roc_points(points, name),
        given={"point": points[name], "real": real, "others": others},
    )


SKILLS = (
    Skill(
        "roc", "Read an ROC curve", "trust/roc", (_which_curve, _place_the_point, _which_point, _count_from_the_point)
    ),
)
