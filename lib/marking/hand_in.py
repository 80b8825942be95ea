"""The files that a learner saves. People keep these, so every version stays readable: see docs/hand-in.md.

Their table is for people. The app reads the log, which is packed into the last rows.
"""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import count, takewhile
from urllib.parse import quote

from lib.browser import typed
from lib.browser.log import Event, Log, as_text, from_text
from lib.cards import version_1
from lib.cards.events import LONGEST_NUMBER, LONGEST_SENTENCE
from lib.cards.learner import ids
from lib.cards.result import WORDS, result
from lib.lesson_kit import course
from lib.lesson_kit.deck import Step
from lib.lesson_kit.text import Text, plain, split_options
from lib.marking import rows as table
from lib.marking.rows import DAMAGED, MARK, NOT_ONE
from lib.marking.work import DESCRIBED, Practised, Work, answers_in_words, quoted, work_of
from lib.plans import plans
from lib.plans.plans import Plan
from lib.practice import mastery
from lib.practice.homework import PREFIX, Homework

VERSIONS = ("version 1", "version 2")
COLUMNS = ("Card", "Title", "Result", "First answer", "Last answer", "Tries", "Settings reached", "Why")
WHEN = "%Y-%m-%d at %H:%M:%S (UTC%z)"
MOST_LOG_BYTES = 2_000_000
FIRST_RESULTS = ("right", "solved", "right in the end", "wrong", "not solved", "answer shown", "not done")

Rows = Mapping[str, list[str]]


def _log_rows(events: Iterable[Event]) -> list[list[str]]:
    pieces = textwrap.wrap(as_text(list(events)), 2000, break_on_hyphens=False)
    return [[], *([f"Log {number}", quoted(piece)] for number, piece in enumerate(pieces, 1))]


def _cards(log: Log, plan: Plan) -> tuple[list[list[str]], list[Event]]:
    rows, cards = [[*COLUMNS]], {step.id for step in plan.steps}
    for step in plan.challenges:
        found = result(step, log.about(step.id))
        first, last, settings = answers_in_words(step, found)
        given = [first, last, str(found.tries), settings, quoted(found.sentence)]
        rows.append([step.id, plain(step.wording.title), WORDS[found.outcome], *given])
    return rows, [event for event in log if event.about in cards]


def _skills(log: Log, homework: Homework) -> tuple[list[list[str]], list[Event]]:
    rows, standings = [["Skill", "Title", "Result", "Problems", "Right"]], mastery.standings(mastery.tries(log))
    for skill in homework.skills:
        found = standings.get(skill.key, mastery.Standing())
        rows.append([skill.key, skill.title, mastery.WORDS[found.level], str(found.tried), str(found.right)])
    return rows, mastery.events_of(log, {skill.key for skill in homework.skills})


def write(log: Log, plan: Plan | Homework, when: datetime) -> tuple[str, bytes]:
    """A hand-in's name and content."""
    name, (done, events) = log.get("name").value, _cards(log, plan) if isinstance(plan, Plan) else _skills(log, plan)
    rows = [[MARK, VERSIONS[-1]], ["Name", quoted(name)], ["Date", when.strftime(WHEN)], ["Plan", plan.name], [], *done]
    rows += _log_rows([*events, *(event for event in log if event.kind in ("name", "learner"))])
    stem = "-".join(re.findall(r"[^\s<>:\"/\\|?*.,;'=+@-]+", name)) or "learner"
    return f"{stem}-boundary-lab-{when:%Y-%m-%d}.csv", table.as_csv(rows)


def _challenges(log: Log, slug: str) -> Iterator[tuple[str, str, str]]:
    deck, text = course.deck(slug), Text(slug, "cards.md")
    for step in (Step(deck, card) for card in deck.cards.values() if card.challenge):
        found, options = result(step, log.about(step.id)), step.wording.options
        # Behind a word, so that no spreadsheet takes it for a formula.
        answer = f"Chose: {options[found.first]}" if found.first in options else found.first and f"Typed: {found.first}"
        yield step.wording.prose, WORDS[found.outcome], answer
    # Challenges that an earlier release set. `retired KEY` keeps the question, and `right` under it the answer.
    for section in (name for name in text.sections if re.fullmatch(r"retired \w+", name)):
        question, options = split_options(text[section])
        for event in [event for event in log.about(f"{slug}/{section.split()[1]}") if event.value in options][:1]:
            yield (
                question,
                "right" if event.value == text[f"{section} / right"] else "wrong",
                f"Chose: {options[event.value]}",
            )


def write_results(log: Log) -> tuple[str, bytes]:
    """The whole course's."""
    rows = [[course.title(slug), *map(plain, row)] for slug in course.DECKS for row in _challenges(log, slug)]
    return "boundary-lab-results.csv", table.as_csv(
        [["Lesson", "Challenge", "Result", "Your answer"], *rows, *_log_rows(log)]
    )


def _unquoted(cell: str, longest: int) -> str:
    return typed.one_line(cell).removeprefix("“").removesuffix("”")[:longest]


def _first_version(rows: Rows) -> list[Event]:
    """It had only the table, which says what that release's record said."""
    entries: dict[str, str] = {}
    if tuple(rows[COLUMNS[0]][: len(COLUMNS) - 1]) != COLUMNS[1:]:
        raise ValueError(DAMAGED)
    for card, (_, outcome, first, last, tries, settings, sentence, *_) in rows.items():
        if "/" not in card:
            continue
        if outcome not in FIRST_RESULTS or not tries.isdecimal():
            raise ValueError(DAMAGED)
        option, described = (
            re.search(r"\[(\w+)\]$", first),
            settings and DESCRIBED + quote(typed.one_line(settings)[:400]),
        )
        held = {
            "": "solved" if outcome == "solved" else option[1] if option else _unquoted(first, LONGEST_NUMBER),
            "/latest": "shown" if outcome == "answer shown" else described or _unquoted(last, LONGEST_NUMBER),
            "/tries": tries.lstrip("0"),
            "/why": _unquoted(sentence, 2 * LONGEST_SENTENCE),
        }
        entries |= {card + ending: value for ending, value in held.items() if value}
    if not any("/" in card for card in rows):
        raise ValueError(DAMAGED)
    return [*version_1.events(entries), Event("name", value=_unquoted(rows["Name"][0], typed.LONGEST_NAME))]


def _log(rows: Rows) -> Log:
    version = rows[MARK][0] if MARK in rows else VERSIONS[-1]
    if version not in VERSIONS:
        raise ValueError("It comes from a newer version of Boundary Lab. Update this app to read it.")
    pieces = [rows[name][0] for name in takewhile(rows.__contains__, (f"Log {n}" for n in count(1)))]
    try:
        return Log(
            _first_version(rows)
            if version == VERSIONS[0]
            else from_text("".join(pieces), list[Event], MOST_LOG_BYTES)[:10_000]
        )
    except (KeyError, ValueError):
        raise ValueError(DAMAGED) from None


def _name(cell: str, log: Log) -> str:
    """A teacher may correct it in the table. But an old encoding garbles it there, and the log's is then the truth."""
    shown, logged = _unquoted(cell, typed.LONGEST_NAME), log.get("name").value
    is_intact = cell.startswith("“") and not {"?", "\ufffd"} & set(cell)
    is_same = re.findall("[A-Za-z0-9]", cell) == re.findall("[A-Za-z0-9]", logged)
    return typed.name(logged if is_same and not is_intact else shown)


def read_log(content: bytes) -> Log:
    """From a hand-in or a file of results. Raises ValueError if it is neither."""
    return _log(table.read(content))


def read(content: bytes) -> Work | Practised:
    """Raises ValueError, in a teacher's words, if it can't be read."""
    if MARK not in (rows := table.read(content)):
        raise ValueError(NOT_ONE)
    log = _log(rows)
    try:
        name, when = _name(rows["Name"][0], log), datetime.strptime(rows["Date"][0], WHEN)
        plan_name = rows["Plan"][0]
    except (KeyError, ValueError):
        raise ValueError(DAMAGED) from None
    if plan_name.startswith(PREFIX):
        return Practised(name or "No name", when, Homework.of(plan_name.split(".")[1:]), log, ids(log))
    return work_of(name or "No name", when, plans.read(plan_name), lambda step: log.about(step.id), ids(log))
