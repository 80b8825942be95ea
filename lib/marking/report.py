"""A class's work as a grid, its hardest challenges and its sentences."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from lib.cards.result import WORDS, Outcome, Result
from lib.figures import words
from lib.lesson_kit.deck import Step
from lib.lesson_kit.text import Text
from lib.marking import gradebook
from lib.marking.gradebook import Difficulty, Remark
from lib.marking.work import Work, answers_in_words
from lib.markup.elements import MAIN, Button, phrase, written
from lib.plans.plans import Plan

# Each sign, its tone, what the key says of it, and its outcomes.
SIGNS = (
    ("✓", "good", "right first time, or solved", (Outcome.RIGHT, Outcome.SOLVED)),
    ("↻", "mended", "right in the end", (Outcome.MENDED,)),
    ("✗", "bad", "wrong, or changed to wrong", (Outcome.WRONG, Outcome.SPOILED, Outcome.LATE_WRONG)),
    ("?", "shown", "asked for the answer", (Outcome.SHOWN,)),
    ("L", "shown", "right, but sent after the reveal", (Outcome.LATE,)),
    ("…", "none", "tried, and left", (Outcome.TRYING,)),
    ("·", "none", "not done", (Outcome.UNSEEN, Outcome.SEEN)),
)
SIGN_OF = {outcome: written(h.i(data_tone=tone)[sign]) for sign, tone, _, outcomes in SIGNS for outcome in outcomes}


@lru_cache(maxsize=8192)
def _cell(step: Step, found: Result) -> Markup:
    first, last, settings = answers_in_words(step, found)
    tries = words.count(found.tries, "try", "tries") if found.tries and not step.wording.options else ""
    details = [WORDS[found.outcome], first and f"first {first}", last and f"last {last}", tries, settings]
    return written(h.td(title=" · ".join(filter(None, details)))[SIGN_OF[found.outcome]])


def _grid(plan: Plan, works: Sequence[Work]) -> h.Node:
    steps = plan.challenges
    lessons = [
        h.th(colspan=count, scope="colgroup")[h.span[Text(slug)["name"]]]
        for slug, count in Counter(step.deck.slug for step in steps).items()
    ]
    titles = [h.th(scope="col")[h.span[phrase(step.wording.title)]] for step in steps]
    head = h.thead[
        h.tr[h.td(colspan=2), lessons],
        h.tr[h.th(scope="col")["Learner"], h.th(scope="col")["Finished", h.br, f"of {len(steps)}"], titles],
    ]
    rows = [
        h.tr[
            h.th(scope="row", title=f"{work.when:%Y-%m-%d %H:%M}")[h.bdi[work.name]],
            h.td[work.finished],
            Markup("").join(_cell(step, work.results[step]) for step in steps),
        ]
        for work in works
    ]
    totals = [h.td[sum(bool(work.results[step].at_once) for work in works)] for step in steps]
    foot = h.tfoot[h.tr[h.th(scope="row")["Right first time"], h.td, totals]]
    return (
        h.h2["Who did what"],
        h.p["A wrong guess is how a card teaches, so it counts as finished, just as a right one does."],
        h.p(".bl-signs")[[h.span[SIGN_OF[outcomes[0]], " ", meaning] for *_, meaning, outcomes in SIGNS]],
        h.div(".bl-grid", tabindex="0", role="region", aria_label="Learners by challenge")[
            h.table[head, h.tbody[rows], foot]
        ],
    )


def share(label: str, count: int, total: int, tone: str) -> h.Element:
    return h.div(".bl-share", data_tone=tone, style=f"--share: {count / total:.0%}")[h.span[phrase(label)], h.b[count]]


def _hard(plan: Plan, found: Difficulty) -> h.Element:
    step, (deck, card), wrong = found.step, found.step, list[h.Node]()
    for given, learners in found.commonest:
        wrong.append(share(f"✗ {step.in_words(given)}", learners, found.tried, "bad"))
        if reply := step.reply_to(given):
            wrong.append(h.p[h.em["The card replies: "], phrase(reply)])
    if deck.hints(card) and len(wrong) == len(found.commonest):
        wrong.append(h.p[h.em["A hint to give: "], phrase(deck.hints(card)[0])])
    right = step.in_words(step.solution) if card.is_question else "Solved"
    return h.article[
        h.small[f"{found.missed} of {found.tried} missed it · {Text(deck.slug)['name']}"],
        h.h3[phrase(step.wording.title)],
        h.p[phrase(step.wording.prose)],
        share(f"✓ {right}", found.tried - found.missed, found.tried, "good"),
        wrong,
        h.a(href=f"present?plan={plan.name}&slide={step.slide}", target="_blank")["Go over it on the projector"],
    ]


def _sentences(step: Step, works: Sequence[Work]) -> h.Element:
    items = [
        h.li[SIGN_OF[found.outcome], h.bdi[work.name], h.q(dir="auto")[found.sentence]]
        for work in works
        if (found := work.results[step]).sentence
    ]
    label = h.small[f"{Text(step.deck.slug)['name']} · {words.count(len(items), 'sentence')}"]
    return h.details(".bl-sentences", open=True)[h.summary[label, phrase(step.wording.ask)], h.ul[items]]


def whole(title: str, learners: int, grid: h.Node, hard: Sequence[h.Element], *more: h.Node) -> h.Element:
    download = Button("Download the gradebook", "gradebook", look=MAIN).html()
    return h.div(".bl-report")[
        h.div(".bl-ways")[download, h.p[h.b[words.count(learners, "learner")], " · ", title]],
        grid,
        bool(hard) and (h.h2["Worth going over"], h.div(".bl-hardest")[hard]),
        more,
    ]


def report(plan: Plan, works: Sequence[Work]) -> h.Element:
    hard = [_hard(plan, found) for found in gradebook.hardest(plan, works)]
    sentences = bool(plan.asking) and h.h2["In their own words"], [_sentences(step, works) for step in plan.asking]
    return whole(plan.title, len(works), _grid(plan, works), hard, sentences)


def remarks(found: Sequence[Remark]) -> h.Node:
    items = h.ul[[h.li[h.bdi[remark.file], " ", remark.words] for remark in found]]
    heading = h.strong[f"Check {words.count(len(found), 'file')}"]
    return bool(found) and h.div(".bl-remarks", role="status", tabindex="0")[heading, items]
