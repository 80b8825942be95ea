"""What a teacher waits for: the next slide, an answer, and the grid of a class's homework."""

import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from lib.browser.browser import Tap
from lib.browser.log import Log, now
from lib.cards import learner
from lib.lesson_kit.deck import Step
from lib.marking import hand_in
from lib.marking.gradebook import MOST_FILES
from lib.plans import plans, slides
from lib.plans.plans import Plan
from tools.benchmark import cards
from tools.benchmark.report import Report
from tools.benchmark.tab import Tab
from tools.cards import rest


def _taps(step: Step, random: Random) -> Iterator[Tap]:
    def tap(kind: str, value: str = "", **facts: Any) -> Tap:
        return Tap(random.randbytes(12).hex(), now(), kind, step.id, value, **facts)

    if step.card.is_question:
        yield tap("answer", random.choice([step.solution, *step.wrong_answers]))
    elif random.random() < 0.8:
        yield tap("move", values={key: getattr(step.card.end, key) for key in step.card.controls})
    if step.wording.ask:
        yield tap("write", f"Sentence {random.randrange(1000)} stands for a learner's own.")


def hand_ins(plan: Plan, count: int, folder: Path, random: Random) -> list[Path]:
    files = [folder / f"{number}.csv" for number in range(1, count + 1)]
    for file in files:
        (log := Log()).note("name", value=f"Learner {file.stem}")
        log.note("learner", file.stem)
        for step in plan.steps:
            log.note("open", step.id)
            learner.record(log, _taps(step, random) if step.card.challenge else ())
        file.write_bytes(hand_in.write(log, plan, datetime.now(UTC))[1])
    return files


def _grid(tab: Tab, files: list[Path]) -> float:
    """Seconds from choosing the files to a row for each."""
    tab.page.goto(f"{tab.server.url}/marking")
    tab.page.locator("input[type=file]").set_input_files(files)
    waited = (
        "rows => document.querySelectorAll('.bl-grid tbody tr').length === rows && performance.now() - watch.acted[0]"
    )
    return float(tab.page.wait_for_function(waited, arg=len(files), timeout=120_000).json_value()) / 1000


def _slides(tab: Tab, report: Report, plan: Plan) -> None:
    """With a clicker's one key. Only the slides that show a card are timed."""
    page, waits = tab.page, {"next slide": dict[str, float](), "a slide's answer": dict[str, float]()}
    press = partial(tab.response, partial(page.keyboard.press, "PageDown"))
    page.goto(f"{tab.server.url}/present?plan={plan.name}")
    page.locator("[data-slide]").wait_for()
    for slide in slides.of_plan(plan)[1:]:
        press()
        if step := slide.step:
            rest(page, *step)
            waits["next slide"][step.id] = page.evaluate(cards.WAIT, True)
            if step.card.challenge:
                press()
                waits["a slide's answer"][step.id] = page.evaluate(cards.WAIT, False)
                rest(page, *step)
    cards.report_waits(report, waits)


def measure(tab: Tab, report: Report, seed: int) -> None:
    _slides(tab, report, plans.read("45"))
    for name, count, target in (("45", 30, 1), ("180", MOST_FILES, 4)):
        with tempfile.TemporaryDirectory() as folder:
            files = hand_ins(plans.read(name), count, Path(folder), Random(seed))
            report.line(f"grid of {count} files, {name} minutes", report.at_most("s", _grid(tab, files), target))
