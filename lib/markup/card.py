"""A card's words and buttons, by the slot that they take around the figure."""

from collections.abc import Iterable
from html import escape
from typing import Any

from lib.classroom.attempt import LONGEST_SENTENCE, WHY, Attempt
from lib.classroom.plans import Plan, Step
from lib.classroom.record import SHOWN, own_settings, standing
from lib.lesson_kit import answers, course
from lib.lesson_kit.cards import Calculate, Predict, Reach
from lib.lesson_kit.deck import CORE
from lib.lesson_kit.scene import S, controls_of
from lib.lesson_kit.text import Text, split_claim
from lib.markup.elements import act_button, drawing, go_button, link, phrase, prose

KINDS = {Predict: "Predict", Reach: "Your turn", Calculate: "Work it out"}
SIGNS = {"right": "✓", "wrong": "✗", "plain": "›"}


def _note(attempt: Attempt[Any], tone: str, lead: str, *headings: str, now: Any = None, rest: str = "") -> str:
    """A verdict or a hint: a colour, a sign and words."""
    deck, card = attempt.deck, attempt.card
    body = f"**{SIGNS[tone]} {lead}** {rest}" + "\n\n".join(deck.words(card, heading, now) for heading in headings)
    shown = prose(body, deck.text, f"{card.key} / {headings[-1] if headings else 'why'}")
    return f'<div class="bl-note" data-tone="{tone}" tabindex="-1">{shown}</div>'


def _hint(attempt: Attempt[Any]) -> str:
    hints = [heading for heading in attempt.deck.headings(attempt.card) if heading.startswith("hint")]
    shown = hints[: attempt.hints_shown]
    return _note(attempt, "plain", "Hint.", shown[-1]) if shown else ""


def _answer(attempt: Attempt[Any]) -> str:
    """What takes the question's place once it is answered."""
    found = attempt.standing
    if found.outcome == "wrong":
        return _note(attempt, "wrong", "Not quite.", f"if {found.first}", "why")
    if found.outcome == "shown":
        return _note(attempt, "plain", "Here is how.", "why")
    return _note(attempt, "right", "Right.", "why")


def _on_the_number(attempt: Attempt[Any]) -> str:
    if attempt.unreadable:
        return _note(attempt, "plain", "Type just a number,", rest="such as 12 or 0.5.")
    number = answers.read_number(attempt.standing.latest, attempt.deck.unit(attempt.card))
    if number is None or attempt.hinting:
        return _hint(attempt)
    if (slip := answers.judge(attempt.card, number)) != "wrong":
        return _note(attempt, "wrong", "Not quite.", f"if {slip}")
    return _note(
        attempt, "wrong", f"It isn't {attempt.standing.latest.rstrip('.')}.", rest="Try again, or take a hint."
    )


def _on_the_goal(attempt: Attempt[S], scene: S) -> str:
    found = attempt.standing
    if not attempt.card.reached(scene):
        if attempt.moved and not attempt.hinting and (slip := attempt.card.slip(scene)):
            return _note(attempt, "plain", "Not there yet.", f"if {slip}")
        if attempt.hints_shown:
            return _hint(attempt)
        if found.outcome == "solved":
            return _note(attempt, "plain", "You have solved this one.")
        return ""
    if found.outcome == "solved":
        return _note(attempt, "right", "You did it.", "why", now=scene)
    if found.latest == SHOWN:
        return _note(attempt, "plain", "Here is one way.", "why", now=scene)
    return _note(attempt, "plain", "This link is already at the goal.", rest="Press Reset to try it yourself.")


def _answers(attempt: Attempt[Any]) -> str:
    if isinstance(attempt.card.challenge, Predict):
        options = attempt.deck.wording(attempt.card).options
        return "".join(act_button("answer", phrase(words), "bl-option", key) for key, words in options.items())
    return (
        '<form><button type="button" class="bl-button" data-negate aria-label="Change the sign">±</button>'
        '<input name="typed" inputmode="decimal" autocomplete="off" maxlength="30" aria-label="Your answer" '
        f'placeholder="Your answer"><span>{escape(attempt.deck.unit(attempt.card))}</span>'
        '<button class="bl-button bl-main">Check</button></form>'
    )


def _recap(attempt: Attempt[Any]) -> str:
    """The common mistake, and the ways to go deeper."""
    deck, text, pieces = attempt.deck, Text(attempt.deck.slug), []
    if deck.slug in course.COURSE:
        claim, correction = split_claim(course.lesson(deck.slug).text("mistake"))
        pieces.append(
            f'<details class="bl-mistake"><summary><small>A common mistake</small>{phrase(claim)} '
            f"<u>Why is that wrong?</u><u>Close</u></summary>{prose(correction, text, 'mistake')}</details>"
        )
    runs = []
    for name, run in {} if attempt.plan else deck.deeper.items():
        done = standing(attempt.record.entries, deck, run[-1]).outcome != "not started"
        runs.append(link(course.card_link(deck.slug, run[0].key), "✓ " * done + phrase(deck.run_title(name))))
    if runs:
        pieces.append(f'<nav class="bl-deeper" aria-label="Go deeper"><small>Go deeper</small>{"".join(runs)}</nav>')
    return "".join(pieces)


def address_of(attempt: Attempt[Any], step: Step, settings: str = "") -> str:
    """Another card on the learner's way. Unless it is given `settings`, it opens as they left it."""
    place = attempt.plan.link(step) if attempt.plan else course.card_link(step.deck.slug, step.card.key)
    return place + (settings or own_settings(attempt.record.entries, *step))


def previous(attempt: Attempt[Any]) -> str:
    if plan := attempt.plan:
        before = attempt.step if attempt.writing else plan.beside(attempt.step, -1)
        return address_of(attempt, before) if before else plan.link()
    deck, name = attempt.deck, attempt.deck.run_of(attempt.card)
    run = deck.runs[name]
    if place := run.index(attempt.card):
        return address_of(attempt, Step(deck, run[place - 1]))
    return "./" if name == CORE else course.card_link(deck.slug, deck.recap.key)


def carried(scene: S, keys: Iterable[str]) -> str:
    """The end of a link that takes these settings along."""
    return "".join(f"&{key}={controls_of(scene)[key].write(getattr(scene, key))}" for key in keys)


def _next_in_course(attempt: Attempt[S], scene: S) -> tuple[str, str]:
    deck, card = attempt.deck, attempt.card
    run = deck.runs[deck.run_of(card)]
    if card is deck.recap:
        following = course.following(deck.slug)
        if following not in course.DECKS:
            return following, "Try your own data"
        return course.card_link(following), f"On to: {course.title(following)}"
    to, label = (deck.recap, "Back to the recap") if card is run[-1] else (run[run.index(card) + 1], "Next")
    return address_of(attempt, Step(deck, to), carried(scene, to.inherits)), label


def _next_in_plan(attempt: Attempt[S], scene: S, plan: Plan) -> tuple[str, str]:
    if attempt.asks and not attempt.writing:
        return plan.link(attempt.step, ending=WHY) + carried(scene, (*attempt.controls, *attempt.card.inherits)), "Next"
    to = plan.beside(attempt.step, 1)
    if to is None:
        return plan.link(), "Finish"
    if to.deck is not attempt.deck:
        return address_of(attempt, to), f"On to: {course.title(to.deck.slug)}"
    return address_of(attempt, to, carried(scene, to.card.inherits)), "Next"


def _forward(attempt: Attempt[S], scene: S) -> str:
    address, label = _next_in_plan(attempt, scene, attempt.plan) if attempt.plan else _next_in_course(attempt, scene)
    done = not attempt.card.challenge or attempt.standing.done
    return go_button(address, *((label, "bl-main") if done else ("Skip", "bl-skip")))


def tools(attempt: Attempt[S], scene: S) -> list[str]:
    card, found = attempt.card, []
    if attempt.standing.answered and card.scene != card.end:
        return [act_button("replay", "Replay")]
    if any(getattr(scene, key) != getattr(attempt.home, key) for key in card.controls):
        found.append(act_button("reset", "Reset"))
    if isinstance(card.challenge, Reach | Calculate) and not (card.reached(scene) or attempt.standing.answered):
        more = attempt.hints_shown < len(attempt.deck.hints(card))
        found.append(act_button("hint", "Hint") if more else act_button("show", "Show me"))
    return found


def heading(kind: str, title: str) -> str:
    return f'<header><small>{kind}</small><h1 tabindex="-1">{phrase(title)}</h1></header>'


def _writing(attempt: Attempt[S], scene: S) -> dict[str, str]:
    """A screen of its own, so that the card needn't grow."""
    deck, card = attempt.deck, attempt.card
    field = (
        f'<textarea rows="3" maxlength="{LONGEST_SENTENCE}" aria-label="Your sentence" '
        'placeholder="One sentence is enough. It is saved as you type."></textarea>'
    )
    return {
        "key": attempt.name + WHY,
        "words": heading("Explain", "In your own words") + prose(deck.ask(card), deck.text, card.key) + field,
        "sentence": attempt.standing.sentence,
        "onward": go_button(previous(attempt), "Back", "bl-previous") + _forward(attempt, scene),
    } | dict.fromkeys(("verdict", "art", "answers"), "")


def slots(attempt: Attempt[S], scene: S) -> dict[str, str]:
    if attempt.writing:
        return _writing(attempt, scene)
    deck, card = attempt.deck, attempt.card
    wording, is_recap = deck.wording(card), card is deck.recap
    kind = KINDS[type(card.challenge)] if card.challenge else ""
    if isinstance(card.challenge, Reach) and attempt.moved and not card.reached(scene):
        kind = "Not yet"  # said here, because a note would move the picture between two drags
    answered = card.is_question and not attempt.waiting
    verdict = ""
    if isinstance(card.challenge, Reach):
        verdict = _on_the_goal(attempt, scene)
    elif isinstance(card.challenge, Calculate) and not answered:
        verdict = _on_the_number(attempt)
    back = go_button(previous(attempt), "Back", "bl-previous")
    return {
        "key": attempt.name,
        "words": heading(kind, wording.title)
        + (_answer(attempt) if answered else prose(wording.prose, deck.text, card.key)),
        "verdict": verdict,
        "art": drawing(deck.slug, card.drawing) if card.drawing and not (answered and card.revealed) else "",
        "answers": _answers(attempt) if attempt.waiting else _recap(attempt) if is_recap else "",
        "onward": "".join([back, *tools(attempt, scene), _forward(attempt, scene)]),
    }
