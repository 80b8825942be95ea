"""An attempt to its screen: plain data, with its words in Markdown. A phone and a projector only draw it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lib.cards.attempt import Attempt, carried
from lib.cards.events import newest
from lib.cards.result import Outcome, result
from lib.cards.route import WHY, Turn
from lib.lesson_kit import course
from lib.lesson_kit.deck import Step
from lib.lesson_kit.text import literal
from lib.markup.elements import MAIN, Button


class Note(NamedTuple):
    """A verdict or a hint."""

    tone: str  # right, wrong or plain
    lead: str
    words: str = ""


class Option(NamedTuple):
    words: str
    key: str = ""  # without one, it can't be pressed
    tone: str = ""
    counts: tuple[int, ...] = ()  # how many chose it, in each vote


class Screen(NamedTuple):
    step: Step
    label: str  # the small line beside the title
    title: str
    question: str = ""
    explanation: Note | None = None  # takes the question's place once it is answered
    asked: str = ""  # the question and the learner's answer, which they can then open again
    verdict: Note | None = None
    drawing: str = ""
    options: tuple[Option, ...] = ()
    asks_number: bool = False
    saved: str | None = None  # on a test, the answer so far, which can still be changed
    receipt: Note | None = None  # takes the options' place once a vote is given
    sentence: str | None = None  # so far, on a screen that asks for one
    swatches: tuple[str, ...] = ()  # the key to a whole room's picture: what its marks are called, and their labels
    deeper: tuple[Button, ...] = ()
    tools: tuple[Button, ...] = ()
    back: Button | None = None
    forward: Button | None = None


def _explanation(attempt: Attempt, scene: Any) -> Note:
    step, found = attempt.step, attempt.result
    why, verdict = step.deck.words(step.card, "why", scene), step.judge(found.last)
    if verdict and verdict.right and found.finished:
        return Note("right", "Right.", why)
    if found.outcome == Outcome.SHOWN:
        return Note("plain", "Here is how.", why)
    if verdict and verdict.slip:
        return Note("wrong", "Not quite.", f"{step.reply_to(found.last, scene)}\n\n{why}")
    if verdict and step.card.challenge:
        return Note("wrong", step.card.challenge.denial(step.card, step.wording, found.last), why)
    return Note("plain", f"The answer: {step.in_words(step.solution).rstrip('.')}.", why)


def _asked(attempt: Attempt) -> str:
    step, found = attempt.step, attempt.result
    options = "\n".join(f"- {words}" for words in step.wording.options.values())
    given = {"Your first answer": found.first, "Your last answer": found.last}
    if found.first == found.last:
        given = {"Your answer": found.last}
    answers = (f"**{label}:** {step.in_words(answer)}" for label, answer in given.items() if answer)
    return "\n\n".join([step.wording.prose, options, *answers])


def _hint(attempt: Attempt, scene: Any = None) -> Note | None:
    shown = attempt.step.deck.hints(attempt.step.card, scene)[: attempt.hints_shown]
    return Note("plain", "Hint.", shown[-1]) if shown else None


def unreadable(meanings: Sequence[str]) -> Note:
    if not meanings:
        return Note("plain", "Type just a number,", "such as 12 or 0.5, or a calculation, such as 3/(2 + 5).")
    either = " or ".join(map(literal, meanings))
    return Note("plain", f"Do you mean {either}?", "People read that in both ways. Type the one that you mean.")


def _on_the_number(attempt: Attempt) -> Note | None:
    doing, last = newest(attempt.since_opened, "unreadable", "hint", "answer"), attempt.result.last
    if doing.kind == "unreadable":
        return unreadable(doing.value.split())
    if attempt.vote:
        return None
    if doing.kind == "hint" or not last:
        return _hint(attempt)
    if reply := attempt.step.reply_to(last):
        return Note("wrong", "Not quite.", reply)
    return Note("wrong", f"It isn't {literal(last.rstrip('.'))}.", "Try again, or take a hint.")


def _on_the_goal(attempt: Attempt, scene: Any) -> Note | None:
    (deck, card), found = attempt.step, attempt.result
    solved = found.finished and found.outcome != Outcome.SHOWN
    if card.reached(scene):
        if not found.finished:
            return Note("plain", "This link is already at the goal.", "Press Reset to try it yourself.")
        tone, lead = ("right", "You did it.") if solved else ("plain", "Here is one way.")
        return Note(tone, lead, deck.words(card, "why", scene))
    moved = newest(attempt.since_opened, "move", "hint", "reset").kind == "move"
    if moved and (reply := attempt.step.reply_to(card.settings(scene), scene)):
        return Note("plain", "Not there yet.", reply)
    return _hint(attempt, scene) or (Note("plain", "You have solved this one.") if solved else None)


def _tools(attempt: Attempt, scene: Any) -> tuple[Button, ...]:
    (deck, card), tools = attempt.step, []
    if attempt.answered and card.scene != card.end:
        return (Button("Replay", "replay"),)
    if any(getattr(scene, key) != getattr(attempt.home, key) for key in card.controls):
        tools.append(Button("Reset", "reset"))
    if card.challenge and not (card.challenge.one_try or attempt.answered or attempt.vote or card.reached(scene)):
        more = attempt.hints_shown < len(deck.hints(card))
        tools.append(Button("Hint", "hint", str(attempt.hints_shown + 1)) if more else Button("Show me", "show"))
    return tuple(tools)


def _practice(attempt: Attempt) -> tuple[Button, ...]:
    deck, card = attempt.step
    is_offered = card is deck.recap and deck.slug in course.COURSE and not attempt.route.is_plan
    return (Button("Practise", to=f"practice?lesson={deck.slug}"),) * is_offered


def _deeper(attempt: Attempt) -> tuple[Button, ...]:
    deck, runs = attempt.step.deck, []
    for name in deck.deeper if attempt.step.card is deck.recap and not attempt.route.is_plan else ():
        done = all(result(step, attempt.events_of(step)).settles(step) for step in deck.steps(name))
        runs.append(Button("✓ " * done + deck.run_title(name), to=course.card_link(deck.slug, deck.runs[name][0].key)))
    return tuple(runs)


def _turns(attempt: Attempt, scene: Any) -> tuple[Button, Button]:
    step, route = attempt.step, attempt.route
    back = Button("Back", to=attempt.address(Turn(step) if attempt.writing else route.back(step)))
    if attempt.asks and not attempt.writing:
        kept = carried(scene, (*attempt.controls, *step.card.inherits))
        return back, Button("Next", to=route.link(step, WHY) + kept, look=MAIN)
    turn = route.forward(step)
    label, look = (turn.label, MAIN) if attempt.done or not step.card.challenge else ("Skip", "bl-button bl-skip")
    return back, Button(label, to=attempt.address(turn, scene), look=look)


def for_learner(attempt: Attempt, scene: Any) -> Screen:
    step, (back, forward) = attempt.step, _turns(attempt, scene)
    card, wording = step.card, step.wording
    if attempt.writing:  # a screen of its own, so that the card needn't grow
        sentence = attempt.result.sentence
        return Screen(step, "Explain", "In your own words", wording.ask, sentence=sentence, back=back, forward=forward)
    screen = Screen(
        step,
        card.challenge.invitation if card.challenge else "",
        wording.title,
        wording.prose,
        drawing="" if attempt.answered and card.revealed else card.drawing,
        deeper=_deeper(attempt),
        tools=_practice(attempt) or _tools(attempt, scene),
        back=back,
        forward=forward,
    )
    if attempt.answered:
        return screen._replace(question="", explanation=_explanation(attempt, scene), asked=_asked(attempt))
    if wording.options:
        return screen._replace(options=tuple(Option(words, key) for key, words in wording.options.items()))
    if attempt.waiting:
        return screen._replace(asks_number=True, verdict=_on_the_number(attempt))
    if not card.challenge:
        return screen
    # Said in the label, because a note would move the picture between two drags.
    missed = newest(attempt.since_opened, "move", "reset", "show").kind == "move" and not card.reached(scene)
    return screen._replace(label="Not yet" if missed else screen.label, verdict=_on_the_goal(attempt, scene))


def for_room(attempt: Attempt, scene: Any) -> Screen:
    """On a projector, the options stay beside the answer, and nobody is told off."""
    step, screen = attempt.step, for_learner(attempt, scene)._replace(deeper=())
    if not attempt.answered:
        is_met = attempt.done and step.card.reached(scene)
        return screen if screen.asks_number or is_met else screen._replace(verdict=None)
    tones = {attempt.result.first: "wrong", step.solution: "right"}
    options = tuple(Option(words, tone=tones.get(key, "")) for key, words in step.wording.options.items())
    why = step.deck.words(step.card, "why", scene)
    return screen._replace(label="The answer", question=why, explanation=None, asked="", options=options)
