"""What a standard error says: z, p and intervals."""

import math
from random import Random

from lib.figures.view import View
from lib.figures.words import fixed, number
from lib.lesson_kit.problems import Blank
from lib.model.inference import Estimate
from lib.practice.pictures import general, models
from lib.practice.pictures.models import REACH
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.cohorts import COHORTS, TWO_DECIMALS, Cohort, about, coefficient

Rows = dict[str, tuple[float, float]]
CLEAR, UNCLEAR = (2.3, 4.4), (0.4, 1.6)  # sizes of z
FIRST_Z = "First find z: the estimate divided by its standard error."


def _rows(random: Random, cohort: Cohort, *sizes: tuple[float, float]) -> Rows:
    """For the group, the stratum and the amount: an estimate and its error, with a z in the given range."""
    signs = {cohort.group.term: cohort.sign, cohort.stratum.term: random.choice([-1, 1])}
    signs[cohort.amount.term] = cohort.amount.sign
    errors, rows = [random.randint(12, 45) / 100, random.randint(12, 45) / 100, random.randint(2, 3) / 100], Rows()
    for (name, sign), error, (low, high) in zip(signs.items(), errors, sizes, strict=False):
        rows[name] = round(sign * random.uniform(low, high) * error, 2), error
        require(low <= abs(rows[name][0]) / error <= high)
    return rows


def _printed(random: Random, cohort: Cohort, rows: Rows, tested: bool = False) -> View:
    intercept = -random.randint(60, 240) / 100, random.randint(30, 60) / 100
    return models.printout(random.choice(list(models.PRINTED)), cohort.outcome, {"": intercept} | rows, tested)


def _z_worked(estimate: float, error: float) -> str:
    return f"z = {fixed(estimate)} ÷ {fixed(error)} = {fixed(estimate / error)}"


def _z(random: Random) -> Problem:
    rows = _rows(random, cohort := random.choice(COHORTS), *random.choices([CLEAR, UNCLEAR], k=3))
    estimate, error = rows[name := random.choice(list(rows)[:2])]
    z = estimate / error
    return Problem(
        question=f"What is the z statistic, or Wald z, for testing whether the coefficient of *{name}* is 0? "
        f"{TWO_DECIMALS}",
        picture=_printed(random, cohort, rows),
        answer=Blank(z, 0.007),
        wrong=[
            Wrong("divided upside down", 1 / z, "That is upside down. The estimate goes on top."),
            Wrong("used the odds ratio", math.exp(estimate) / error, "Use the coefficient itself, not its odds ratio."),
            Wrong("lost the sign", -z, "The size is right, but z has the same sign as the estimate."),
            Wrong("squared z", z**2, "That is z², the Wald chi-square."),
        ],
        hint="z says how many standard errors the estimate lies from 0.",
        solution=f"{_z_worked(estimate, error)}. That is {'more' if abs(z) > REACH else 'less'} than {REACH} from 0, "
        f"so *{name}* is {'' if abs(z) > REACH else 'not '}significant at the 5% level.",
        solved=models.on_the_bell(z),
        given={"rows": {name: rows[name]}, "asked": "z"},
    )


def _p(random: Random) -> Problem:
    cohort, band = random.choice(COHORTS), random.randrange(3)
    ((name, (estimate, error)),) = (rows := _rows(random, cohort, (UNCLEAR, (2.05, 2.48), (2.75, 4.4))[band])).items()
    options = "Above 0.05", "Between 0.01 and 0.05", "Below 0.01"
    sizes = "less than 1.96", "between 1.96 and 2.58", "more than 2.58"
    return Problem(
        question=f"In a logistic model for {cohort.outcome}, *{name}* has a coefficient of {fixed(estimate)}, with a "
        f"standard error of {fixed(error)}. How large is its two-sided p-value? Of a normal distribution, 95% lies "
        "within 1.96 standard deviations, and 99% within 2.58.",
        answer=options[band],
        wrong=[
            Wrong(f"p too {'small' if k > band else 'large'}", options[k], f"For that, z must be {sizes[k]} from 0.")
            for k in range(3)
            if k != band
        ],
        hint=f"{FIRST_Z} The further z is from 0, the smaller p is.",
        solution=f"{_z_worked(estimate, error)}, which is {sizes[band]} from 0. So p is {options[band].lower()}.",
        solved=models.on_the_bell(estimate / error),
        given={"rows": rows, "asked": "p"},
    )


def _odd_one_out(random: Random) -> Problem:
    cohort, place, is_clear = random.choice(COHORTS), random.randrange(3), random.random() < 0.5
    rows = _rows(random, cohort, *(CLEAR if (k == place) == is_clear else UNCLEAR for k in range(3)))
    right, by_size = list(rows)[place], sorted(rows, key=lambda name: abs(rows[name][0]))
    tempting, zs = by_size[-1 if is_clear else 0], {name: estimate / error for name, (estimate, error) in rows.items()}
    require(right != tempting or random.random() < 0.4)
    verdicts = f"less than {REACH} from 0, so it is not significant", f"more than {REACH} from 0, so it is significant"
    told = {
        name: f"For *{name}*, {_z_worked(*rows[name])}. That is {verdicts[abs(zs[name]) > REACH]}." for name in rows
    }
    return Problem(
        question=f"Which predictor is **{'' if is_clear else 'not '}significant** at the 5% level?",
        picture=_printed(random, cohort, rows),
        answer=right,
        wrong=[
            Wrong("judged by the estimate's size" if name == tempting else "misjudged z", name, told[name])
            for name in rows
            if name != right
        ],
        hint=f"{FIRST_Z} Significant means more than {REACH} from 0, on either side.",
        solution=told[right],
        solved=general.bars("z", zs, right),
        given={"rows": rows, "asked": "significant" if is_clear else "not significant"},
    )


def _conclusion(random: Random) -> Problem:
    cohort, is_clear = random.choice(COHORTS), random.random() < 0.6
    rows = _rows(random, cohort, random.choice([CLEAR, UNCLEAR]), (2.1, 3.2) if is_clear else UNCLEAR)
    (estimate, error), split = rows[cohort.stratum.term], cohort.stratum
    p, right = Estimate(estimate, error).p, ("higher" if estimate > 0 else "lower") if is_clear else "unclear"
    options = {way: f"There is evidence of {way} odds" for way in ("higher", "lower")}
    options |= {"unclear": "There is no clear evidence either way", "same": "The odds are shown to be the same"}
    wrong = {
        "higher": ("misread the sign", "Higher odds would need a positive estimate."),
        "lower": ("misread the sign", "Lower odds would need a negative estimate."),
        "unclear": ("read p backwards", "It is a small p that counts as evidence."),
        "same": ("took p as proof of no effect", "No p-value can show that a coefficient is exactly 0."),
    }
    if not is_clear:
        wrong |= dict.fromkeys(("higher", "lower"), ("ignored p", "Chance alone often gives an estimate of this size."))
    found = f"below 0.05, and the estimate, {fixed(estimate)}, is {'above' if estimate > 0 else 'below'} 0"
    return Problem(
        question=f"Here {split.coding}. At the 5% level, what can you say about the odds for {split.yes}?",
        picture=_printed(random, cohort, rows, tested=True),
        answer=options[right],
        wrong=[Wrong(wrong[key][0], option, wrong[key][1]) for key, option in options.items() if key != right],
        hint="First compare the row's p-value with 0.05. If it is smaller, look at the estimate's sign.",
        solution=f"If the true coefficient were 0, the chance of a z at least this far from 0 would be p = {p:.3f}. "
        f"That is {found if is_clear else 'above 0.05'}. {options[right]}.",
        solved=models.on_the_bell(estimate / error),
        given={"rows": {split.term: (estimate, error)}, "asked": "conclusion"},
    )


def _estimate(random: Random) -> tuple[Cohort, float, float, float, float]:
    """With its standard error, and the ends of its interval."""
    cohort = random.choice(COHORTS)
    estimate, error = coefficient(random, cohort.sign), random.randint(12, 45) / 100
    return cohort, estimate, error, estimate - REACH * error, estimate + REACH * error


def _verdict(low: float, high: float, nothing: int) -> str:
    if low < 0 < high:
        return f"It includes {nothing}, so there may be no effect."
    return f"It excludes {nothing}, so the effect is significant."


def _for_the_coefficient(random: Random) -> Problem:
    cohort, estimate, error, low, high = _estimate(random)
    require(min(abs(low), abs(high)) > 0.03)
    name = cohort.group.term
    return Problem(
        question=f"Find a 95% confidence interval for the **coefficient** of *{name}*. Use {REACH} standard errors, "
        "and give two decimals.",
        picture=_printed(random, cohort, {name: (estimate, error)}, tested=True),
        answer=(Blank(low, 0.011, label="From"), Blank(high, 0.011, label="To")),
        wrong=[
            Wrong(
                "used one standard error",
                (estimate - error, estimate + error),
                "That goes only one standard error each way.",
            ),
            Wrong("gave the odds ratio's", (math.exp(low), math.exp(high)), "That is the odds ratio's interval."),
            Wrong("reversed the ends", (high, low), "Those are the ends, but the lower one comes first."),
        ],
        hint=f"First find the margin: {REACH} times the standard error.",
        solution=f"The margin is {REACH} × {fixed(error)} = {REACH * error:.3f}, and {fixed(estimate)} ± "
        f"{REACH * error:.3f} runs from {fixed(low)} to {fixed(high)}. {_verdict(low, high, 0)}",
        solved=models.forest("Coefficient", {name: [low, high]}, name, ratios=False),
        given={"estimate": estimate, "error": error},
    )


def _for_the_odds_ratio(random: Random) -> Problem:
    cohort, estimate, error, low, high = _estimate(random)
    require(min(abs(low), abs(high)) > 0.03)
    name, ratio, ends = cohort.group.term, math.exp(estimate), (math.exp(low), math.exp(high))
    return Problem(
        question=f"In a logistic model for {cohort.outcome}, *{name}* has a coefficient of {fixed(estimate)}, with a "
        f"standard error of {fixed(error)}. Find a 95% confidence interval for its **odds ratio**. Use {REACH} "
        "standard errors, and give two decimals.",
        answer=(about(ends[0], "From"), about(ends[1], "To")),
        wrong=[
            Wrong(
                "added the margin after exponentiating",
                (ratio - REACH * error, ratio + REACH * error),
                "The standard error belongs to the coefficient. Find its two ends first, and then raise e to each.",
            ),
            Wrong("stopped at the coefficient's", (low, high), "That is the coefficient's. Now raise e to each end."),
            Wrong(
                "used one standard error",
                (ratio / math.exp(error), ratio * math.exp(error)),
                "That goes only one standard error each way.",
            ),
        ],
        hint="First find the interval for the coefficient. Then turn each end into an odds ratio.",
        solution=f"{fixed(estimate)} ± {REACH} × {fixed(error)} runs from {fixed(low, 3)} to {fixed(high, 3)}. Raise e "
        f"to each: the interval is {ends[0]:.2f} to {ends[1]:.2f}. {_verdict(low, high, 1)}",
        solved=models.forest("Odds ratio", {name: ends}, name),
        given={"estimate": estimate, "error": error, "as_ratio": True},
    )


def _reading_intervals(random: Random) -> Problem:
    cohort, asked = random.choice(COHORTS), random.randrange(3)
    first, second = random.sample(cohort.levels, 2)
    names = [cohort.group.term, cohort.stratum.term, f"{cohort.factor}: {first} vs {second}"]
    sides = [cohort.sign, *random.sample([-cohort.sign, 0], 2)]
    rows, ends = [], dict[str, list[float]]()
    for name, side in zip(names, sides, strict=True):
        error = random.uniform(0.15, 0.3) if side else random.uniform(0.35, 0.55)
        estimate = error * (side * random.uniform(*CLEAR) or random.choice([-1, 1]) * random.uniform(0.8, 1.6))
        ends[name] = [round(math.exp(estimate + way * REACH * error), 2) for way in (-1, 1)]
        rows.append([name, fixed(math.exp(estimate)), " to ".join(map(fixed, ends[name]))])
    lies = {1: "lies wholly above 1, so the odds are higher", -1: "lies wholly below 1, so the odds are lower"}
    lies[0] = "includes 1, which means no effect, so it is not significant"
    told = [f"The interval {row[2]} {lies[side]}." for row, side in zip(rows, sides, strict=True)]
    wanted = {1: "shows significantly **higher** odds", -1: "shows significantly **lower** odds"}.get(sides[asked])
    methods = {True: "didn't compare the interval with 1", False: "misread the direction"}
    return Problem(
        question=f"At the 5% level, which row {wanted or 'is **not** significant'}?",
        picture=general.table(f"Logistic regression for {cohort.outcome}", ["", "Odds ratio", "95% CI"], rows),
        answer=names[asked],
        wrong=[Wrong(methods[0 in (sides[k], sides[asked])], names[k], told[k]) for k in range(3) if k != asked],
        hint="Which odds ratio would mean no effect? See where each interval lies beside that number.",
        solution=f"For *{names[asked]}*, the interval {rows[asked][2]} {lies[sides[asked]]}.",
        solved=models.forest(
            "Odds ratio", {k.partition(":")[0]: v for k, v in ends.items()}, names[asked].partition(":")[0]
        ),
        given={"intervals": ends, "side": sides[asked]},
    )


def _back_to_the_error(random: Random) -> Problem:
    cohort, _, _, *exact = _estimate(random)
    low, high = (round(end, 2) for end in exact)
    name, middle, width = cohort.group.term, (low + high) / 2, high - low
    return Problem(
        question=f"In a logistic model for {cohort.outcome}, the 95% confidence interval for the coefficient of "
        f"*{name}* is {fixed(low)} to {fixed(high)}. What were the estimate and its standard error? {TWO_DECIMALS}",
        answer=(Blank(middle, 0.007, label="Estimate"), Blank(width / 2 / REACH, 0.011, label="Standard error")),
        wrong=[
            Wrong(
                "stopped at the margin", (middle, width / 2), f"One side is {REACH} standard errors, so divide by that."
            ),
            Wrong("gave the whole width", (middle, width), "That is the whole width, which is 3.92 standard errors."),
        ],
        hint=f"The estimate is in the middle. Each end lies {REACH} standard errors from it.",
        solution=f"The estimate is the middle, {number(middle, 3)}. Each end is {number(width / 2, 3)} away, so the "
        f"standard error is {number(width / 2, 3)} ÷ {REACH} = {width / 2 / REACH:.2f}.",
        solved=models.forest("Coefficient", {name: [low, high]}, name, ratios=False),
        given={"ends": [low, high]},
    )


SKILLS = (
    Skill("significance", "z and the p-value", "reading/table", (_z, _conclusion, _p, _odd_one_out)),
    Skill(
        "interval",
        "Confidence intervals",
        "reading/interval",
        (_for_the_coefficient, _for_the_odds_ratio, _reading_intervals, _back_to_the_error),
    ),
)
