"""Choosing a measure or a threshold by what mistakes cost."""

from random import Random

from lib.figures import words
from lib.lesson_kit.problems import Blank
from lib.model.metrics import Confusion, cost_rule
from lib.practice.pictures import general, judging
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.searches import (
    RARE,
    Search,
)

AIMS = (  # what is looked for, the measure that matters most, and why
    (
        Search("A clinic", "patient", "ill", "healthy"),
        "Recall",
        "An illness that is missed can kill, and a second test is cheap.",
    ),
    (
        Search("A factory", "brake", "faulty", "sound"),
        "Recall",
        "A bad brake can cause a crash, and checking one again takes a minute.",
    ),
    (
        Search("An airport", "bag", "dangerous", "harmless"),
        "Recall",
        "No weapon may get through, and opening a bag costs little.",
    ),
    (
        Search("A farm", "cow", "infected", "healthy"),
        "Recall",
        "One overlooked cow can infect the herd, and a vet's check is cheap.",
    ),
    (
        Search("A mail service", "email", "spam", "genuine"),
        "Precision",
        "Whatever it flags is deleted unread, and a little spam does no harm.",
    ),
    (
        Search("A shop", "review", "fake", "genuine"),
        "Precision",
        "Each flag bans a customer, so a flag must be right. Missing some is fine.",
    ),
    (
        Search("A mine", "site", "rich", "barren"),
        "Precision",
        "Each flagged site is drilled at great cost. It needn't find them all.",
    ),
    (
        Search("A zoo", "penguin", "Chinstrap", "Adelie"),
        "Precision",
        "It wants just a few birds, but each must be the right species.",
    ),
    (
        Search("A library", "scan", "blurred", "sharp"),
        "F1",
        "It wants to find most of them, and also wants most flags to be right.",
    ),
    (Search("A forum", "post", "abusive", "polite"), "F1", "It needs both few misses and flags that can be trusted."),
)
MEASURES = {  # what each rewards, and what it overlooks
    "Recall": ("counts how many of the {positive} {cases} are found", "takes no notice of false alarms"),
    "Precision": (
        "counts how many of the flagged {cases} really are {positive}",
        "takes no notice of how many are missed",
    ),
    "F1": ("is high only if precision and recall both are", "weighs both mistakes alike, but here one is far worse"),
    "Accuracy": ("", "would be high even if nothing were ever flagged"),
}
PRICED = (RARE[2], RARE[3], RARE[4], Search("A shop's model", "order", "fake", "genuine"))  # mistakes cost only money


def _measure_for_aim(random: Random) -> Problem:
    (search, right, why), share = random.choice(AIMS), random.randint(2, 9)
    threshold, which = {"Recall": (0.2, "low"), "Precision": (0.8, "high"), "F1": (0.5, "middling")}[right]
    return Problem(
        question=f"{search.model} wants a model to flag {search.positive} {search.cases}, which are {share}% of all. "
        f"{why} Which measure matters most?",
        answer=right,
        wrong=[
            Wrong(f"picked {name}", name, f"{name} {flaw}.") for name, (_, flaw) in MEASURES.items() if name != right
        ],
        hint="Which would hurt more here: a miss, or a false alarm? Or do both matter?",
        solution=f"{why} So {right if right == 'F1' else right.lower()} matters most, because it "
        f"{search.fill(MEASURES[right][0])}. A {which} threshold favours it, as in this small example.",
        solved=judging.strip(search, judging.EXAMPLE, threshold),
        given={"why": why, "case": search.case, "share": share},
    )


def _model_for_aim(random: Random) -> Problem:
    search, (needed, wanted) = random.choice(RARE), random.sample(["recall", "precision"], 2)
    lows, highs = sorted(random.sample(range(50, 96, 5), 4)), sorted(random.sample(range(35, 96, 5), 4), reverse=True)
    names, place = [f"Model {name}" for name in random.sample("ABCD", 4)], random.choice([1, 2])
    least, rates = lows[place] - random.choice([1, 2, 3]), dict(zip(names, zip(lows, highs, strict=True), strict=True))
    aims = {
        "recall": f"catch at least {least}% of the {search.positive} {search.cases}. After that, the more of our flags "
        "that are right, the better",
        "precision": f"be right about at least {least}% of the {search.cases} that we flag as {search.positive}. After "
        "that, the more we catch, the better",
    }
    rows = [(name, *(f"{n}%" for n in rates[name][:: 1 if needed == "precision" else -1])) for name in sorted(names)]
    picture = general.table("On the validation set", ["", "Precision", "Recall"], rows)
    return Problem(
        question=f"We must {aims[needed]}. Which model should we use?",
        picture=picture,
        answer=names[place],
        wrong=[
            Wrong("broke the requirement", name, f"{name}'s {needed} is {low}%, and we need at least {least}%.")
            if low < least
            else Wrong(
                "overshot the requirement",
                name,
                f"{name}'s {needed} is enough, but so is that of a model with better {wanted}.",
            )
            for name, (low, _) in rates.items()
            if name != names[place]
        ],
        hint="Decide which column the requirement is about, and cross out the models that fail it.",
        solution=f"The requirement is a {needed} of at least {least}%. Of the models that meet it, {names[place]} has "
        f"the best {wanted}, at {highs[place]}%.",
        solved=general.bars(
            f"{wanted.capitalize()} of those that qualify",
            {name: rates[name][1] / 100 for name in sorted(names[place:])},
            names[place],
            unit="%",
        ),
        given={"table": picture.table, "least": least, "aim": aims[needed]},
    )


def _prices(random: Random) -> tuple[Search, int, int, str]:
    search, unit = random.choice(PRICED), random.choice([10, 20, 30, 50])
    alarm, miss = (
        unit * part
        for part in random.choice([(1, 3), (1, 4), (1, 9), (1, 19), (2, 3), (3, 7), (1, 7), (3, 1), (4, 1), (3, 2)])
    )
    story = (
        f"{search.model} flags {search.positive} {search.cases}. A miss costs €{miss}, a false alarm costs €{alarm}, "
        "and a right decision costs nothing."
    )
    return search, miss, alarm, story


def _threshold_for_costs(random: Random) -> Problem:
    _, miss, alarm, story = _prices(random)
    rule = cost_rule(miss, alarm)
    return Problem(
        question=f"{story} The model's probabilities can be trusted. Which threshold is cheapest in the long run?",
        answer=Blank(rule, 0.0051),
        wrong=[
            Wrong(
                "inverted the cost rule",
                1 - rule,
                "You put the miss's cost on top. The more a miss costs, the lower the threshold should be.",
            ),
            Wrong(
                "divided one cost by the other",
                alarm / miss,
                "Divide the false alarm's cost by both costs added together.",
            ),
            Wrong("kept 0.5", 0.5, "A threshold of 0.5 is cheapest only when both mistakes cost the same."),
        ],
        hint="The cost rule divides a false alarm's cost by both costs added together.",
        solution=f"The threshold is {alarm} / ({alarm} + {miss}) = {rule:g}. At that probability, flagging and not "
        "flagging cost the same on average. Above it, flagging is cheaper.",
        solved=judging.cost_lines(miss, alarm),
        given={"miss": miss, "alarm": alarm},
    )


def _cost_of_one_case(random: Random) -> Problem:
    (search, miss, alarm, story), p = _prices(random), random.choice([0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.6])
    flag, leave, q = round((1 - p) * alarm, 2), round(p * miss, 2), round(1 - p, 2)
    require(flag != leave)
    return Problem(
        question=f"{story} One {search.case} is {search.positive} with probability {p}. What is the expected cost of "
        "each decision, in euros?",
        answer=(Blank(flag, label="Flag it"), Blank(leave, label="Leave it")),
        wrong=[
            Wrong("swapped the decisions", (leave, flag), "Flagging risks a false alarm, and leaving it risks a miss."),
            Wrong(
                "used p for both",
                (p * alarm, leave),
                f"A flag is wrong only if the {search.case} is {search.negative}, which has probability {q}.",
            ),
            Wrong(
                "swapped the probabilities",
                (p * alarm, q * miss),
                f"A miss needs the {search.case} to be {search.positive}, and that has probability {p}.",
            ),
        ],
        hint="For each decision, multiply the probability that it is a mistake by what that mistake costs.",
        solution=f"A flag is wrong with probability {q}, so it costs {q} × {alarm} = {words.number(flag)} on average. "
        f"Leaving it costs {p} × {miss} = {words.number(leave)}. So we should {'flag' if flag < leave else 'leave'} "
        "it.",
        solved=general.bars(
            "Expected cost", {"Flag it": flag, "Leave it": leave}, "Flag it" if flag < leave else "Leave it", unit="€"
        ),
        given={"miss": miss, "alarm": alarm, "p": p},
    )


def _cheapest_row(random: Random) -> Problem:
    _, miss, alarm, story = _prices(random)
    thresholds = sorted(random.sample(range(1, 10), 3))
    errors = zip(
        sorted(random.sample(range(2, 61, 2), 3), reverse=True), sorted(random.sample(range(1, 31), 3)), strict=True
    )
    counts = {f"{tenths / 10}": Confusion(0, *pair, 0) for tenths, pair in zip(thresholds, errors, strict=True)}
    costs = {at: one.misses * miss + one.false_alarms * alarm for at, one in counts.items()}
    best, second, _ = sorted(costs, key=lambda at: costs[at])
    fewest = min(counts, key=lambda at: counts[at].mistakes)
    # Otherwise the end with fewest of the dearer mistake would nearly always win.
    require(costs[best] < costs[second] and counts[fewest].mistakes < counts[best].mistakes)
    require(best == sorted(costs)[1] or random.random() < 0.2)
    rows = [(at, one.false_alarms, one.misses) for at, one in counts.items()]
    picture = general.table("On the validation set", ["Threshold", "False positives", "False negatives"], rows)
    return Problem(
        question=f"{story} Which of these thresholds costs least?",
        picture=picture,
        answer=f"A threshold of {best}",
        wrong=[
            Wrong(
                "counted mistakes, not costs" if at == fewest else "chose a dearer threshold",
                f"A threshold of {at}",
                f"A threshold of {at} {'makes the fewest mistakes, but ' * (at == fewest)}costs {one.false_alarms} × "
                f"{alarm} + {one.misses} × {miss} = €{costs[at]:,}.",
            )
            for at, one in counts.items()
            if at != best
        ],
        hint="A false positive is a false alarm, and a false negative is a miss. Add up each row's costs.",
        solution=f"At {best}, the false alarms and misses cost {counts[best].false_alarms} × {alarm} + "
        f"{counts[best].misses} × {miss} = €{costs[best]:,}, which is the least.",
        solved=general.bars("Total cost at each threshold", costs, best, unit="€"),
        given={"miss": miss, "alarm": alarm, "table": picture.table},
    )


SKILLS = (
    Skill("measure", "Choose what to measure", "threshold/balance", (_measure_for_aim, _model_for_aim)),
    Skill(
        "costs", "The cheapest threshold", "threshold/prices", (_threshold_for_costs, _cheapest_row, _cost_of_one_case)
    ),
)
