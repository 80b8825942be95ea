"""Odds, log-odds, and what a step in the score does to a probability."""

import math
from random import Random

from lib.figures.words import number
from lib.model.logistic import logit
from lib.practice.pictures import general
from lib.practice.pictures import scores as show
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.studies import STUDIES, Study, about, chance, signed, through_the_sigmoid


def _odds_from_a_probability(random: Random) -> Problem:
    study, percent = random.choice(STUDIES), random.choice([*range(10, 91, 5), *range(12, 90, 4)])
    p, shown = percent / 100, random.choice([f"{percent}%", number(percent / 100)])
    return Problem(
        question=f"The probability that a {study.case} {study.event} is {shown}. What are the odds of this? "
        "Give two decimals.",
        answer=about(p / (1 - p), unit="to 1"),
        wrong=[
            Wrong("took the probability for the odds", p, "That is still the probability. Divide it by 1 − p."),
            Wrong("inverted the odds", (1 - p) / p, "Those are the odds against it. Put p on top: p / (1 − p)."),
            Wrong("converted the wrong way", p / (1 + p), "Dividing by 1 + p goes the other way. Divide by 1 − p."),
        ],
        hint="First find the probability that it doesn't happen.",
        solution=f"Out of 100 such {study.case}s, we expect it for {percent} and not for {100 - percent}. "
        f"The odds are {percent} ÷ {100 - percent} = {number(p / (1 - p))} to 1.",
        solved=show.odds_bars(percent, 100 - percent, study.classes),
        given={"p": p},
    )


def _probability_from_odds(random: Random) -> Problem:
    study, odds = random.choice(STUDIES), random.choice([random.randint(3, 17) / 20, random.randint(3, 18) / 2])
    p = odds / (1 + odds)
    return Problem(
        question=f"The odds that a {study.case} {study.event} are {number(odds)}. "
        "What is the probability of this? Give two decimals.",
        answer=about(p),
        wrong=[
            Wrong("took the odds for the probability", odds, "Those are still the odds. Divide them by 1 + the odds."),
            Wrong("inverted the odds", 1 - p, "That is the probability that it doesn't happen. Put the odds on top."),
            Wrong(
                "took one over the odds", 1 / odds, "Those are the odds against it. Divide the odds by 1 + the odds."
            ),
            Wrong("took the odds for a score", chance(odds), "The sigmoid is for log-odds. These are plain odds."),
        ],
        hint=f"Read the odds as {number(odds)} for and 1 against. How much is that in all?",
        solution=f"The odds are {number(odds)} for and 1 against, which makes {number(odds + 1)} in all. "
        f"The probability is {number(odds)} ÷ {number(odds + 1)} = {p:.2f}.",
        solved=show.odds_bars(odds, 1, study.classes),
        given={"yes": odds, "no": 1},
    )


def _probability_from_a_bet(random: Random) -> Problem:
    study, (yes, no) = random.choice(STUDIES), random.sample(range(1, 10), 2)
    require(math.gcd(yes, no) == 1 and (yes + no) % 8)  # eighths fall halfway between two decimals
    odds, p = f"{yes} to {no} in favour" if yes > no else f"{no} to {yes} against", yes / (yes + no)
    return Problem(
        question=f"Someone puts the odds that a {study.case} {study.event} at {odds}. "
        "What probability is that? Give two decimals.",
        answer=about(p),
        wrong=[
            Wrong(
                "took the odds for the probability",
                min(yes, no) / max(yes, no),
                f"That divides one side by the other. A probability divides by both together, {yes + no}.",
            ),
            Wrong(
                "inverted the odds",
                1 - p,
                f"That is the probability that it doesn't happen. Put the side in favour, {yes}, on top.",
            ),
        ],
        hint="Add the two sides to get the total. Which side is for it?",
        solution=f"Odds of {odds} mean {yes} for and {no} against. The probability is {yes} ÷ {yes + no} = {p:.2f}.",
        solved=show.odds_bars(yes, no, study.classes),
        given={"yes": yes, "no": no},
    )


def _counted(random: Random) -> tuple[Study, int, int]:
    total = random.choice([40, 60, 80, 120, 160, 200, 300])
    yes = total * random.randint(3, 17) // 20
    return random.choice(STUDIES), yes, total - yes


def _odds_from_counts(random: Random) -> Problem:
    study, yes, no = _counted(random)
    odds, p = yes / no, yes / (yes + no)
    return Problem(
        question=f"Of {yes + no} {study.case}s, {yes} are in the class “{study.classes[0]}”. Find the probability "
        "and the odds of that class, to two decimals.",
        answer=(about(p, "Probability"), about(odds, "Odds", unit="to 1")),
        wrong=[
            Wrong("took the probability for the odds", (p, p), f"The odds divide by the other {no}, not by all."),
            Wrong("inverted the odds", (p, 1 / odds), f"Those are the odds against. Put the {yes} on top."),
            Wrong(
                "swapped odds and probability",
                (odds, p),
                "They are swapped. It is the probability that divides by all.",
            ),
        ],
        hint=f"First count the {study.case}s that are not in this class.",
        solution=f"The probability divides by all: {yes} ÷ {yes + no} = {p:.2f}. "
        f"The odds divide by the others: {yes} ÷ {no} = {number(odds)}.",
        solved=show.odds_bars(yes, no, study.classes),
        given={"yes": yes, "total": yes + no},
    )


def _log_odds(question: str, yes: float, no: float, first_step: str = "") -> Problem:
    odds, p = yes / no, yes / (yes + no)
    score = math.log(odds)
    return Problem(
        question=f"{question} Give two decimals.",
        answer=about(score, within=0.03),
        wrong=[
            Wrong("stopped at the odds", odds, "Those are the odds. Now take their natural logarithm, ln."),
            Wrong("used base 10", math.log10(odds), "That is the logarithm to base 10. Use the ln key instead."),
            Wrong(
                "took the log of the probability", math.log(p), "That is ln of the probability. Find the odds first."
            ),
            Wrong("inverted the odds", -score, f"Those are the other class's log-odds. Put {number(yes)} on top."),
        ],
        hint=f"{first_step}First find the odds: how often it happens, divided by how often it doesn't.",
        solution=f"{first_step}The odds are {number(yes)} ÷ {number(no)}, so the log-odds are "
        f"ln({number(yes)} ÷ {number(no)}) = {number(score)}.",
        solved=show.on_the_sigmoid(score, across="Score, or log-odds"),
        given={"p": p},
    )


def _log_odds_from_a_probability(random: Random) -> Problem:
    study, p = random.choice(STUDIES), random.randint(15, 92) / 100
    name = random.choice(["are the log-odds", "is the logit, or log-odds", "is its score, the log-odds"])
    return _log_odds(
        f"A logistic model gives a probability of {p} that a {study.case} {study.event}. What {name}?", p, 1 - p
    )


def _log_odds_from_counts(random: Random) -> Problem:
    study, yes, no = _counted(random)
    return _log_odds(
        f"Of {yes + no} {study.case}s, {yes} are in the class “{study.classes[0]}”. We fit a logistic model for that "
        "class, with an intercept and no features. What is the intercept?",
        yes,
        no,
        "The intercept is the class's log-odds. ",
    )


def _from_log_odds(random: Random) -> Problem:
    study, score = random.choice(STUDIES), signed(random, range(2, 21)) / 10
    odds, p, tens = math.exp(score), chance(score), 10**score
    return Problem(
        question=f"The log-odds that a {study.case} {study.event} are {number(score)}. Find the odds and the "
        "probability, to two decimals.",
        answer=(about(odds, "Odds", 0.02, "to 1"), about(p, "Probability")),
        wrong=[
            Wrong(
                "wrong sign in the exponent",
                (1 / odds, 1 - p),
                "Those are for the other class. Keep the sign of the log-odds.",
            ),
            Wrong(
                "inverted the odds",
                (odds, 1 - p),
                "The odds are right. For the probability, put them on top: odds / (1 + odds).",
            ),
            Wrong("used base 10", (tens, tens / (1 + tens)), "Log-odds use the natural logarithm, so raise e, not 10."),
            Wrong("swapped odds and probability", (p, odds), "They are swapped. The odds are e to the log-odds."),
        ],
        hint="To undo the logarithm, raise e to the power of the log-odds.",
        solution=f"The odds are $e^{{{score:g}}}$ = {odds:.3f}. "
        f"The probability is {odds:.3f} ÷ {1 + odds:.3f} = {p:.2f}.",
        solved=show.on_the_sigmoid(score, across="Score, or log-odds"),
        given={"score": score},
    )


def _two_gains(random: Random) -> Problem:
    study, step = random.choice(STUDIES), random.choice([0.5, 0.8, 1, 1.2, 1.5])
    starts = [random.choice([-1, -0.5, 0]), random.choice([-3.5, -3, 1.5, 2, 2.5])]
    random.shuffle(starts)
    before, after = [chance(start) for start in starts], [chance(start + step) for start in starts]
    first, second = gains = [end - start for start, end in zip(before, after, strict=True)]
    require(all(round(round(b, 3) - round(a, 3), 2) == round(b - a, 2) for a, b in zip(before, after, strict=True)))
    unequal = "Only one of those is right. The sigmoid is steeper in the middle, so work out each gain."
    return Problem(
        question=f"In a logistic model, {study.case} A has a score (log-odds) of {number(starts[0])}, and "
        f"{study.case} B has {number(starts[1])}. Both scores rise by {step}. How much does each probability rise? "
        "Give two decimals.",
        answer=(about(first, "A gains", 0.012), about(second, "B gains", 0.012)),
        wrong=[
            *(Wrong("assumed equal gains", (gain, gain), unequal) for gain in gains),
            Wrong(
                "added the weight to the probability",
                (step, step),
                "That is what the scores gain. Put each through the sigmoid.",
            ),
            Wrong(
                "gave the new probabilities", tuple(after), "Those are the new probabilities. Subtract the old ones."
            ),
        ],
        hint=f"Put A's score through the sigmoid, before and after adding {step}. Then subtract.",
        solution=" ".join(
            f"{name} goes from σ({number(start)}) = {a:.3f} to σ({number(start + step)}) = {b:.3f}, "
            f"and gains {b - a:.2f}."
            for name, start, a, b in zip("AB", starts, before, after, strict=True)
        ),
        solved=show.steps_on_the_sigmoid(starts, step),
        given={"scores": starts, "step": step},
    )


def _after_a_change(random: Random) -> Problem:
    study, p = random.choice(STUDIES), random.choice([0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.9])
    flag, step, start = study.flag, study.flag.weight(random), float(logit(p))
    after, end = chance(start + step), round(start, 2) + step
    require(round(after, 2) == round(chance(end), 2))
    return Problem(
        question=f"A logistic model gives one {study.case} a probability of {p}. This {study.case} {flag.said[0]}. "
        f"The coefficient of “{flag.name}” is {number(step)}. Another {study.case} {flag.said[1]}, but is otherwise "
        "the same. What is the second probability? Give two decimals.",
        answer=about(after),
        wrong=[
            Wrong(
                "added the weight to the probability",
                p + step,
                "A coefficient is added to the score, not to the probability.",
            ),
            Wrong(
                "multiplied the probability",
                p * math.exp(step),
                f"The factor $e^{{{step:g}}}$ multiplies the odds, not the probability.",
            ),
            Wrong(
                "took the probability for the score",
                chance(p + step),
                f"The {p} is a probability. Turn it into a score before you add.",
            ),
            Wrong(
                "ignored the starting point",
                chance(step),
                f"That would be right from a start of 0.5, but we start at {p}.",
            ),
        ],
        hint="First turn the probability into a score, with ln(p / (1 − p)).",
        solution=f"The first score is ln({p} / {number(1 - p)}) = {number(start)}. Adding {number(step)} makes it "
        f"{number(end)}, so the probability is {through_the_sigmoid(end)}.",
        solved=show.steps_on_the_sigmoid([start], step),
        given={"p": p, "step": step},
    )


def _largest_gain(random: Random) -> Problem:
    study, step = random.choice(STUDIES), random.choice([0.3, 0.4, 0.5, 0.6])
    best, others = random.randint(35, 55) / 100, [random.choice([3, 4, 5, 15, 18]), random.choice([3, 15, 78, 80, 95])]
    starts = sorted([best, *(random.choice([other, 100 - other]) / 100 for other in others)])
    scores = logit(starts).tolist()
    require(min(scores[1] - scores[0], scores[2] - scores[1]) > 1.2)
    gains = {p: chance(score + step) - p for p, score in zip(starts, scores, strict=True)}
    return Problem(
        question=f"A logistic model gives three {study.case}s the probabilities {starts[0]:.2f}, {starts[1]:.2f} and "
        f"{starts[2]:.2f}. A change adds {step} to each one's log-odds. Which probability rises by the most "
        "percentage points?",
        answer=f"The one that starts at {best:.2f}",
        wrong=[
            Wrong(
                "assumed equal gains",
                "All three rise by the same",
                "The scores rise equally, but the sigmoid is not a straight line.",
            ),
            *(
                Wrong(
                    "chose a flat end of the curve",
                    f"The one that starts at {p:.2f}",
                    f"The sigmoid flattens towards {round(p)}, so that one gains only {gain:.2f}.",
                )
                for p, gain in gains.items()
                if p != best
            ),
        ],
        hint="Picture the sigmoid. Where is it steepest?",
        solution=f"The sigmoid is steepest around a probability of 0.5. So the one at {best:.2f} gains the most: "
        f"it rises to {best + gains[best]:.2f}.",
        solved=show.steps_on_the_sigmoid(scores, step),
        given={"starts": starts, "step": step},
    )


def _slope_at_a_score(random: Random) -> Problem:
    score = signed(random, range(4, 26)) / 10
    p = chance(score)
    slope = p * (1 - p)
    return Problem(
        question=f"Where the sigmoid's value is p, its slope, or derivative, is p(1 − p). What is its slope at a score "
        f"of {number(score)}? Give three decimals.",
        answer=about(slope, within=0.004),
        wrong=[
            Wrong("stopped at the probability", p, "That is p, the curve's height. Multiply it by 1 − p."),
            Wrong("score for probability", score * (1 - score), "Put the score through the sigmoid first, to get p."),
        ],
        hint="First put the score through the sigmoid, to find p.",
        solution=f"Here p = {p:.3f}, so the slope is {p:.3f} × {1 - p:.3f} ≈ {slope:.3f}. The steepest that the "
        "sigmoid ever gets is 0.25, where p is 0.5.",
        solved=show.on_the_sigmoid(score),
        given={"at": score},
    )


def _steepest_change(random: Random) -> Problem:
    study = random.choice(STUDIES)
    measure = study.rising
    weight = random.randint(4, 16) / 100 if measure.usual.step > 1 else random.randint(10, 40) / 50
    return Problem(
        question=f"A model for whether a {study.case} {study.event} has a coefficient of {weight} per {measure.per}. "
        "The probability p climbs at the coefficient × p(1 − p). What is its steepest climb per unit? Give three "
        "decimals.",
        answer=about(weight / 4, within=0.001),
        wrong=[
            Wrong("gave the coefficient", weight, "That is how fast the log-odds climb. Multiply it by p(1 − p)."),
            Wrong("halved the coefficient", weight / 2, "At p = 0.5, p(1 − p) is 0.25, and not 0.5."),
            Wrong("left out the coefficient", 0.25, "That is the sigmoid's own slope. Multiply it by the coefficient."),
        ],
        hint="The curve is steepest where p is 0.5.",
        solution=f"p(1 − p) is largest at p = 0.5, where it is 0.25. So the steepest climb is a quarter of the "
        f"coefficient: {weight} / 4 = {number(weight / 4, 4)} per {measure.per}.",
        solved=general.bars(
            "Climb per unit", {f"p = {p}": weight * p * (1 - p) for p in (0.1, 0.5, 0.9)}, "p = 0.5", places=4
        ),
        given={"weight": weight},
    )


SKILLS = (
    Skill(
        "gain",
        "Gains in probability",
        "sigmoid/flat",
        (_two_gains, _largest_gain, _after_a_change, _slope_at_a_score, _steepest_change),
    ),
    Skill(
        "odds",
        "Odds and probability",
        "sigmoid/odds",
        (_probability_from_odds, _odds_from_a_probability, _probability_from_a_bet, _odds_from_counts),
    ),
    Skill(
        "logodds",
        "Log-odds, both ways",
        "sigmoid/logit",
        (_log_odds_from_a_probability, _from_log_odds, _log_odds_from_counts),
    ),
)
