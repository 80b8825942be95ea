"""A class's work as a grid, its hardest challenges and its sentences. All that learners wrote is escaped here."""

from collections.abc import Sequence
from html import escape

from lib.classroom import marking
from lib.classroom.hand_in import plain, quoted
from lib.classroom.marking import Difficulty, Remark, Slip
from lib.classroom.plans import Plan, Step
from lib.classroom.work import SUCCESSES, Answer, Result, Work
from lib.figures import words
from lib.lesson_kit.cards import Calculate, Predict
from lib.lesson_kit.text import Text
from lib.markup.elements import phrase

SIGNS: dict[Result, tuple[str, str]] = {
    "right": ("✓", "good"),
    "solved": ("✓", "good"),
    "right in the end": ("↻", "late"),
    "wrong": ("✗", "bad"),
    "not solved": ("✗", "bad"),
    "answer shown": ("?", "shown"),
    "not done": ("·", "none"),
}
LEGEND: dict[Result, str] = {
    "right": "right first time, or solved",
    "right in the end": "right in the end",
    "wrong": "wrong, or not solved",
    "answer shown": "asked for the answer",
    "not done": "not done",
}


def _sign(result: Result) -> str:
    sign, tone = SIGNS[result]
    return f'<i data-tone="{tone}">{sign}</i>'


def _title(step: Step) -> str:
    return phrase(step.deck.wording(step.card).title)


def _cell(answer: Answer, options: dict[str, str]) -> str:
    first = quoted(plain(options[answer.first]) if answer.first in options else answer.first)
    tries = words.count(answer.tries, "try", "tries") if answer.tries and not options else ""
    details = [answer.result, first and f"first {first}", answer.last and f"last {quoted(answer.last)}", tries]
    return f'<td title="{escape(" · ".join(filter(None, [*details, answer.settings])))}">{_sign(answer.result)}</td>'


def grid(plan: Plan, works: Sequence[Work]) -> str:
    steps = plan.challenges
    options = [step.deck.wording(step.card).options for step in steps]
    slugs = [step.deck.slug for step in steps]
    lessons = "".join(
        f'<th colspan="{slugs.count(slug)}" scope="colgroup"><span>{escape(Text(slug)["name"])}</span></th>'
        for slug in dict.fromkeys(slugs)
    )
    titles = "".join(f'<th scope="col"><span>{_title(step)}</span></th>' for step in steps)
    rows = "".join(
        f'<tr><th scope="row" title="{work.when:%Y-%m-%d %H:%M}"><bdi>{escape(work.name)}</bdi></th>'
        f"<td>{work.count(SUCCESSES)}</td>{''.join(map(_cell, map(work.at, steps), options))}</tr>"
        for work in works
    )
    totals = "".join(f"<td>{sum(work.at(step).result in SUCCESSES for work in works)}</td>" for step in steps)
    legend = "".join(f"<span>{_sign(result)} {meaning}</span>" for result, meaning in LEGEND.items())
    return (
        f'<h2>Who got what</h2><p class="bl-signs">{legend}</p>'
        '<div class="bl-grid" tabindex="0" role="region" aria-label="Learners by challenge"><table>'
        f'<thead><tr><td colspan="2"></td>{lessons}</tr><tr><th scope="col">Learner</th>'
        f'<th scope="col">✓ of {len(steps)}</th>{titles}</tr></thead><tbody>{rows}</tbody>'
        f'<tfoot><tr><th scope="row">✓ of {len(works)}</th><td></td>{totals}</tr></tfoot></table></div>'
    )


def _share(label: str, count: int, total: int, tone: str) -> str:
    return f'<div class="bl-share" data-tone="{tone}" style="--share: {count / total:.0%}">{label}<b>{count}</b></div>'


def _slip(slip: Slip, tried: int) -> str:
    said = escape(slip.words) if slip.typed else phrase(slip.words)
    reply = f"<p><em>The card replies:</em> {phrase(slip.reply)}</p>" if slip.reply else ""
    return _share(f"<span>✗ {said}</span>", slip.learners, tried, "bad") + reply


def _hard(plan: Plan, found: Difficulty) -> str:
    deck, card = step = found.step
    wording, right, help_given = deck.wording(card), "Solved", ""
    if isinstance(card.challenge, Predict):
        right = phrase(wording.options[card.right_option])
    elif isinstance(card.challenge, Calculate):
        right = f"{words.number(card.right_number)}{escape(deck.unit(card))}"
    if not any(slip.reply for slip in found.slips) and deck.hints(card):
        help_given = f"<p><em>A hint to give:</em> {phrase(deck.hints(card)[0])}</p>"
    slide = escape(f"present?plan={plan.name}&slide={step.slide}")
    return (
        f"<article><small>{found.missed} of {found.tried} missed it · {escape(Text(deck.slug)['name'])}</small>"
        f"<h3>{_title(step)}</h3><p>{phrase(wording.prose)}</p>"
        f"{_share(f'<span>✓ {right}</span>', found.tried - found.missed, found.tried, 'good')}"
        f"{''.join(_slip(slip, found.tried) for slip in found.slips)}{help_given}"
        f'<a href="{slide}" target="_blank">Go over it on the projector</a></article>'
    )


def hardest(plan: Plan, works: Sequence[Work]) -> str:
    cards = "".join(_hard(plan, found) for found in marking.hardest(plan, works))
    return f'<h2>Worth going over</h2><div class="bl-hardest">{cards}</div>' if cards else ""


def _sentences_on(step: Step, works: Sequence[Work]) -> str:
    written = [(work.name, work.at(step)) for work in works if work.at(step).sentence]
    items = "".join(
        f'<li>{_sign(answer.result)}<bdi>{escape(name)}</bdi><q dir="auto">{escape(answer.sentence)}</q></li>'
        for name, answer in written
    )
    return (
        f'<details class="bl-sentences" open><summary><small>{escape(Text(step.deck.slug)["name"])} · '
        f"{words.count(len(written), 'sentence')}</small>{phrase(step.deck.ask(step.card))}</summary>"
        f"<ul>{items}</ul></details>"
    )


def sentences(plan: Plan, works: Sequence[Work]) -> str:
    return "<h2>In their own words</h2>" * bool(plan.asking) + "".join(
        _sentences_on(step, works) for step in plan.asking
    )


def report(plan: Plan, works: Sequence[Work]) -> str:
    return f'<div class="bl-report">{grid(plan, works)}{hardest(plan, works)}{sentences(plan, works)}</div>'


def remarks(found: Sequence[Remark]) -> str:
    items = "".join(f"<li><bdi>{escape(remark.file)}</bdi> {escape(remark.words)}</li>" for remark in found)
    heading = f"<strong>Check {words.count(len(found), 'file')}</strong>"
    return f'<div class="bl-remarks" role="status" tabindex="0">{heading}<ul>{items}</ul></div>' if found else ""
