"""From several scores to probabilities, and why two classes need only the sigmoid."""

import math
from collections.abc import Sequence
from random import Random

from lib.figures.view import View
from lib.figures.words import bracketed, number, weighted_sum
from lib.lesson_kit.problems import NO_PICTURE, Blank
from lib.model.logistic import logit
from lib.model.softmax import softmax
from lib.practice.pictures import general
from lib.practice.pictures import scores as show
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.studies import about, chance, signed, through_the_sigmoid

CLASSES = {
    "penguin": ("Adelie", "Chinstrap", "Gentoo"),
    "photo": ("Cat", "Dog", "Rabbit"),
    "message": ("Work", "Family", "Spam"),
    "news story": ("Sport", "Music", "Science"),
    "journey": ("Bus", "Bike", "Car"),
    "leaf": ("Oak", "Beech", "Maple"),
}
SCORES = [step / 2 for step in range(-2, 7)]
RAW = "That shares out the scores themselves. Raise e to each score first."
ALONE = "That puts a score through the sigmoid on its own. Softmax weighs it against the other scores."


def _exponentials(scores: Sequence[float]) -> str:
    powers = [round(math.exp(score), 3) for score in scores]
    listed = ", ".join(f"$e^{{{score:g}}}$ = {number(power, 3)}" for score, power in zip(scores, powers, strict=True))
    return f"{listed}. These add up to {number(sum(powers), 3)}."


def _one_share(
    question: str,
    names: Sequence[str],
    scores: Sequence[float],
    asked: int,
    *,
    given: dict[str, object],
    hint: str = "Raise e to the power of each score, and add up the three results.",
    first_step: str = "",
    wrong: Sequence[Wrong] = (),
    picture: View = NO_PICTURE,
) -> Problem:
    p, power = float(softmax(scores)[asked]), math.exp(scores[asked])
    require(sum(scores) and 0.06 < p < 0.94 and max(scores) >= 1)
    return Problem(
        question=f"{question} What is the probability of **{names[asked]}**? Give two decimals.",
        picture=picture,
        answer=about(p),
        wrong=[
            Wrong("shared the raw scores", scores[asked] / sum(scores), RAW),
            Wrong("used a sigmoid for each class", chance(scores[asked]), ALONE),
            Wrong(
                "did not divide by the total", power, "That is e to the score. Divide it by the total for all three."
            ),
            Wrong("left the class out of the total", p / (1 - p), f"The total must include {names[asked]} itself."),
            *wrong,
        ],
        hint=hint,
        solution=f"{first_step}{_exponentials(scores)} {names[asked]}'s share of that total is {p:.2f}.",
        solved=show.softmax_bars(names, scores),
        given=given | {"asked": asked},
    )


def _listed(names: Sequence[str], scores: Sequence[float]) -> str:
    *first, last = (f"{number(score)} for {name}" for name, score in zip(names, scores, strict=True))
    return f"{', '.join(first)} and {last}"


def _share(random: Random) -> Problem:
    (case, names), scores = random.choice(list(CLASSES.items())), random.sample(SCORES, 3)
    question = f"A softmax model gives one {case} the scores (logits) {_listed(names, scores)}."
    return _one_share(question, names, scores, random.randrange(3), given={"scores": scores})


def _share_from_weights(random: Random) -> Problem:
    names, x, asked = random.choice(list(CLASSES.values())), random.choice([2, 3, 4]), random.randrange(3)
    weights, scores = random.sample([-1, -0.5, 0, 0.5, 1, 1.5], 3), random.sample(SCORES, 3)
    intercepts = [score - weight * x for score, weight in zip(scores, weights, strict=True)]
    bare = float(softmax([weight * x for weight in weights])[asked])
    return _one_share(
        f"The table shows a multinomial (softmax) model with one feature, x. One case has x = {x}.",
        names,
        scores,
        asked,
        given={"intercepts": intercepts, "weights": weights, "x": x},
        hint="First find each class's score: its intercept, plus its coefficient times x.",
        first_step=f"At x = {x}, the scores are {_listed(names, scores)}. Then ",
        wrong=[Wrong("dropped the intercepts", bare, "That leaves out the intercepts. Each class adds its own.")],
        picture=general.table(
            "The model", ["Class", "Intercept", "Coefficient"], zip(names, intercepts, weights, strict=True)
        ),
    )


def _every_share(random: Random) -> Problem:
    (case, names), steps = random.choice(list(CLASSES.items())), random.sample([0, *random.sample(range(2, 14), 2)], 3)
    scores = [fifths / 5 for fifths in steps]
    shift, shares = random.choice([10, 20, 50, 100]), softmax(scores).tolist()
    shown = [score + shift for score in scores]
    return Problem(
        question=f"A softmax model gives one {case} the scores {_listed(names, shown)}. Find the three probabilities, "
        "to two decimals. There is a way to keep the numbers small.",
        answer=tuple(about(share, name) for name, share in zip(names, shares, strict=True)),
        wrong=[
            Wrong("shared the raw scores", tuple(score / sum(shown) for score in shown), RAW),
            Wrong(
                "gave the winner everything",
                tuple(float(score == max(scores)) for score in scores),
                "The highest score wins the prediction, but every class keeps some probability.",
            ),
        ],
        hint=f"Only the differences between scores matter, so you can take {shift} from each one first.",
        solution=f"Taking {shift} from every score changes no probability. Then {_exponentials(scores)} "
        f"The shares of that total are {shares[0]:.2f}, {shares[1]:.2f} and {shares[2]:.2f}.",
        solved=show.softmax_bars(names, shown),
        given={"scores": shown},
    )


def _two(random: Random) -> tuple[str, Sequence[str]]:
    case, names = random.choice(list(CLASSES.items()))
    return case, names[:2]


def _as_a_sigmoid(random: Random) -> Problem:
    (case, names), scores = _two(random), [step / 5 for step in random.sample(range(-8, 16), 2)]
    asked = random.randrange(2)
    own, other, name = scores[asked], scores[1 - asked], names[asked]
    lead = round(own - other, 1)
    require(0.4 <= abs(lead) <= 3)
    return Problem(
        question=f"A softmax model with two classes gives one {case} the scores {_listed(names, scores)}. The "
        f"probability of **{name}** is also the sigmoid of one number, z. "
        "Find z, and that probability to two decimals.",
        answer=(Blank(lead, 0.03, label="z"), about(chance(lead), "Probability")),
        wrong=[
            Wrong(
                "subtracted backwards",
                (-lead, chance(-lead)),
                f"Those are for {names[1 - asked]}. Start from {name}'s score, and subtract the other.",
            ),
            Wrong(
                "ignored the other score",
                (own, chance(own)),
                f"That would be right if {names[1 - asked]} scored 0. Use the difference.",
            ),
            Wrong(
                "added the scores",
                (own + other, chance(own + other)),
                "The classes compete, so subtract one score from the other.",
            ),
        ],
        hint="Taking the same number from both scores changes nothing. Make the other class's score 0.",
        solution=f"Only the difference matters: z = {number(own)} − {bracketed(other)} = {number(lead)}. "
        f"The probability of {name} is {through_the_sigmoid(lead)}.",
        solved=show.on_the_sigmoid(lead, f"Probability of {name}", "Difference between the scores"),
        given={"scores": scores, "asked": asked},
    )


def _as_a_logistic_model(random: Random) -> Problem:
    (_, names), asked = _two(random), random.randrange(2)
    rows = [(signed(random, range(1, 9)) / 2, signed(random, range(1, 13)) / 5) for _ in names]
    (b, w), (other_b, other_w), name = rows[asked], rows[1 - asked], names[asked]
    intercept, weight = b - other_b, round(w - other_w, 1)
    require(intercept and abs(weight) >= 0.6 and abs(intercept / weight) < 5)
    score = weighted_sum([(intercept, ""), (weight, "x")])
    return Problem(
        question="The table shows a softmax model with two classes. An ordinary logistic model for the probability of "
        f"**{name}** makes the same predictions. What are its intercept and coefficient?",
        picture=general.table(
            "The model",
            ["Class", "Intercept", "Coefficient"],
            [(one, *row) for one, row in zip(names, rows, strict=True)],
        ),
        answer=(Blank(intercept, label="Intercept"), Blank(weight, label="Coefficient")),
        wrong=[
            Wrong(
                "subtracted backwards",
                (-intercept, -weight),
                f"That model is for {names[1 - asked]}. Start from {name}'s row, and subtract the other.",
            ),
            Wrong(
                "ignored the other score",
                (b, w),
                f"That would be right if {names[1 - asked]}'s row were all 0. Use the differences.",
            ),
            Wrong(
                "added the scores",
                (b + other_b, w + other_w),
                "The classes compete, so subtract one row from the other.",
            ),
        ],
        hint="With two classes, softmax is the sigmoid of the difference between the two scores.",
        solution=f"The log-odds of {name} are its score minus the other. So the intercept is {number(b)} − "
        f"{bracketed(other_b)} = {number(intercept)}, "
        f"and the coefficient is {number(w)} − {bracketed(other_w)} = {number(weight)}.",
        solved=show.on_a_curve(
            show.one_feature(weight, intercept), show.X, {}, f"The sigmoid of {score}.", f"Probability of {name}"
        ),
        given={"rows": rows, "asked": asked},
    )


def _missing_score(random: Random) -> Problem:
    (case, names), other = _two(random), signed(random, range(1, 7)) / 2
    name, rival = random.sample(names, 2)
    p = random.choice([0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9])
    lead = float(logit(p))
    return Problem(
        question=f"A softmax model has two classes. For one {case}, {rival} scores {number(other)}, and {name} gets a "
        f"probability of {p}. What is {name}'s score? Give two decimals.",
        answer=about(other + lead, within=0.025),
        wrong=[
            Wrong(
                "subtracted backwards",
                other - lead,
                f"That would give {rival} the probability of {p}. Add the log-odds instead.",
            ),
            Wrong(
                "ignored the other score",
                lead,
                f"That is the difference between the scores. Add {rival}'s score to it.",
            ),
            Wrong(
                "shared the raw scores",
                other * p / (1 - p),
                "That makes one score a multiple of the other. With softmax, only their difference matters.",
            ),
        ],
        hint="With two classes, the difference between the scores is the log-odds, ln(p / (1 − p)).",
        solution=f"{name}'s score minus {rival}'s is ln({p} / {number(1 - p)}) = {number(lead)}. "
        f"So {name} scores {weighted_sum([(other, ''), (lead, '')])} = {number(other + lead)}.",
        solved=show.softmax_bars(names, [other + lead * (one == name) for one in names]),
        given={"other": other, "p": p},
    )


def _after_a_change(random: Random) -> Problem:
    (case, names), scores = random.choice(list(CLASSES.items())), random.sample(SCORES, 3)
    asked, step, everyone = random.randrange(3), signed(random, [1, 2, 3]), random.random() < 0.45
    moved = range(3) if everyone else [random.randrange(3)]
    after = [score + step * (place in moved) for place, score in enumerate(scores)]
    old, new = (float(softmax(row)[asked]) for row in (scores, after))
    require(all(0.02 < p < 0.98 for p in (old, new)) and (everyone or abs(new - old) > 0.03))
    whose = "every score" if everyone else f"{names[moved[0]]}'s score alone"
    right = "It stays the same" if everyone else "It rises" if new > old else "It falls"
    reply = "A probability follows its class's lead over the others, and not the size of its score."
    reason = (
        "No difference between the scores changes, and only the differences matter."
        if everyone
        else f"{names[asked]} {'gains' if new > old else 'loses'} ground, and the probabilities must add up to 1."
    )
    return Problem(
        question=f"A softmax model gives one {case} the scores {_listed(names, scores)}. We "
        f"{f'add {step} to' if step > 0 else f'take {-step} from'} {whose}. What happens to the probability of "
        f"**{names[asked]}**?",
        answer=right,
        wrong=[
            Wrong("expected a shift to matter" if everyone else "misjudged the differences", one, reply)
            for one in ("It rises", "It falls", "It stays the same")
            if one != right
        ],
        hint="Look at the differences between the scores, before and after.",
        solution=f"{reason} The probability was {old:.2f}, and it is now {new:.2f}.",
        solved=show.softmax_bars(names, after),
        given={"scores": scores, "after": after, "asked": asked},
    )


def _cross_entropy(random: Random) -> Problem:
    (case, names), scores = random.choice(list(CLASSES.items())), random.sample(SCORES, 3)
    truth, shares = random.randrange(3), softmax(scores).tolist()
    p = shares[truth]
    require(0.12 < p < 0.85)
    return Problem(
        question=f"A softmax model gives one {case} the scores {_listed(names, scores)}. Its true class is "
        f"**{names[truth]}**. What is the cross-entropy, or log loss? Use natural logarithms, and give two decimals.",
        answer=about(-math.log(p), within=0.006 + 0.005 / p),
        wrong=[
            Wrong("stopped at the probability", p, "That is the true class's probability. Now take −ln of it."),
            Wrong("base 10", -math.log10(p), "Cross-entropy uses the natural logarithm, ln, not base 10."),
            Wrong("added every class", -math.log(math.prod(shares)), "Only the true class's probability counts."),
        ],
        hint="Find the probability of the true class by softmax. The loss is −ln of that.",
        solution=f"{_exponentials(scores)} {names[truth]}'s share is {p:.3f}, so the loss is −ln {p:.3f} ≈ "
        f"{-math.log(p):.2f}.",
        solved=show.softmax_bars(names, scores),
        given={"scores": scores, "truth": truth},
    )


SKILLS = (
    Skill(
        "softmax",
        "Softmax from scores",
        "softmax/share",
        (_share, _share_from_weights, _every_share, _after_a_change, _cross_entropy),
    ),
    Skill(
        "twoclasses", "Two classes as a sigmoid", "softmax/nine", (_as_a_sigmoid, _as_a_logistic_model, _missing_score)
    ),
)
