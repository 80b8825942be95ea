"""Live classes of simulated learners: on a whole core and on a quarter, and with a database that is far away."""

import asyncio
import re
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil

from lib.lesson_kit import course
from lib.lesson_kit.controls import Slider
from lib.lesson_kit.scene import controls_of
from lib.live_class.classes import Classes
from lib.live_class.keys import Key
from lib.plans import plans
from lib.practice.catalogue import every_skill
from lib.practice.exam import Exam
from tools import harness
from tools.benchmark import classroom
from tools.benchmark.report import Report
from tools.benchmark.visitor import Visitor, visiting
from tools.network import Relay, relay
from tools.outbox import Outbox
from tools.postgres import pooler, postgres
from tools.scenes import random_value
from tools.throttle import throttled

SLIDES = ("start.penguins", "start.tilt", "start.computer", "sigmoid.place")  # the last has a slider
THINKING = (1, 3.5)  # seconds from seeing a card to answering it
SOLVING = (4, 16)  # seconds for a test's question, where people take a minute or two
QUESTIONS = 6
ARRIVALS_A_SECOND = 20
IDLE_SECONDS = 50
FAR_SECONDS = 0.07
MOST_MB = 500


class Case(NamedTuple):
    name: str
    move: float  # the targets, in seconds
    vote: float
    learners: int = 100  # in each class
    classes: int = 1
    copies: int = 1
    share: float = 1  # of a core
    database: str = "sqlite"  # or "near" or "far" PostgreSQL
    slide_seconds: float = 9
    is_test: bool = False


CASES = (
    Case("one core", 0.7, 0.45),
    Case("a quarter of a core", 2.65, 2.2, share=0.25, slide_seconds=15),
    Case("far database", 1, 0.75, database="far"),
    Case("far database, a quarter of a core", 2.95, 2.5, share=0.25, database="far", slide_seconds=15),
    Case("two copies", 1, 0.75, learners=200, copies=2, database="near"),
    Case("far database, a class of 30", 1, 0.75, learners=30, database="far"),
    Case("20 classes", 1, 1, learners=30, classes=20, slide_seconds=60),
    Case("a test", 0.7, 0.45, is_test=True),
)


@dataclass
class Lesson:
    """One class's moments, by slide."""

    key: Key
    turned: dict[str, float] = field(default_factory=dict)
    own_slide: list[float] = field(default_factory=list)
    arrived: dict[str, list[float]] = field(default_factory=dict)
    voted: dict[str, list[float]] = field(default_factory=dict)
    counted: dict[str, list[float]] = field(default_factory=dict)  # when the slide first showed 1, 2, 3...
    waits: dict[str, list[float]] = field(default_factory=dict)  # in a test, by what a learner waited for
    seated: int = 0
    failed: int = 0
    megabytes: tuple[float, float] = (0, 0)  # a minute, down to the teacher's two tabs and up from them


async def _join(phone: Visitor, lesson: Lesson) -> None:
    try:
        await phone.until(lambda: phone.page["key"] == "door")
        await phone.tap("join")
        await phone.until(lambda: phone.page["poll"])
        lesson.seated += 1
    except TimeoutError:
        lesson.failed += 1


async def _learn(server: harness.Server, lesson: Lesson, random: Random, spread: float) -> None:
    seen = {""}

    def shown(phone: Visitor) -> None:
        if phone.card not in seen:
            seen.add(phone.card)
            lesson.arrived.setdefault(phone.card.replace("/", "."), []).append(time.perf_counter())
            changed.set()

    changed = asyncio.Event()
    await asyncio.sleep(random.uniform(0, spread))
    async with visiting(server, "join", f"code={lesson.key.code}", Outbox(), shown) as phone:
        await _join(phone, lesson)
        while await changed.wait() and (step := course.step(phone.card)):
            changed.clear()
            key, pause = next(iter(step.card.controls), ""), random.uniform(*THINKING)
            if not step.card.is_question and isinstance(controls_of(step.card.scene)[key], Slider):
                await phone.post(phone.request(slider=key), with_taps=False)
            while not changed.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), pause)
                    break
                if step.card.is_question:
                    lesson.voted.setdefault(step.slide, []).append(time.perf_counter())
                    await phone.tap("answer", value=random.choice(list(step.wording.options)))
                    break
                values = {key: random_value(controls_of(step.card.scene)[key], random)}
                await phone.tap("move", phone.request(changes=values), values=values)
                pause = random.uniform(*classroom.PAUSE)


async def _take_test(server: harness.Server, lesson: Lesson, random: Random, spread: float) -> None:
    changed = asyncio.Event()

    async def sees(words: str) -> float:
        while words not in str(phone.page):
            changed.clear()
            await changed.wait()
        return time.perf_counter()

    async def press(pause: tuple[float, float], kind: str, value: str, wait: str, words: str) -> None:
        await asyncio.sleep(random.uniform(*pause))
        start = time.perf_counter()
        await phone.tap(kind, value=value)
        taken = await sees(words) - start
        lesson.waits.setdefault(wait, []).append(taken)

    await asyncio.sleep(random.uniform(0, spread))
    async with visiting(server, "join", f"code={lesson.key.code}", Outbox(), lambda _: changed.set()) as phone:
        await _join(phone, lesson)
        lesson.arrived.setdefault("slide", []).append(await sees("Your test"))
        for number in range(1, QUESTIONS + 1):
            await press(THINKING, "question", str(number), "question", f"Question {number} of")
            fields = phone.page["card"]["answers"].count("<input")
            await press(SOLVING, "answer", ";".join([str(random.randrange(9))] * fields) or "a", "save", "Saved")
        lesson.voted.setdefault("test", []).append(time.perf_counter())
        lesson.arrived.setdefault("closed", []).append(await sees("The test is closed"))
        await press(THINKING, "finish", "", "marks", "You got")
        await press(THINKING, "question", "1", "solution", f"1 of {QUESTIONS}")
        await asyncio.Event().wait()


async def _set_test(projector: Visitor, lesson: Lesson, case: Case) -> None:
    lesson.turned["slide"] = time.perf_counter()
    await projector.tap("slide", value="test", about="")
    await asyncio.sleep(QUESTIONS * (THINKING[1] + sum(SOLVING) / 2))
    with suppress(TimeoutError):
        await projector.until(lambda: len(lesson.voted.get("test", ())) == lesson.seated)
    lesson.turned["closed"] = time.perf_counter()
    await projector.tap("closed", value="yes", about="")
    await asyncio.sleep(case.slide_seconds + THINKING[1])


async def _lead(server: harness.Server, lesson: Lesson, case: Case, begin: asyncio.Event, delay: float) -> None:
    def shown(projector: Visitor) -> None:
        slide = projector.card.replace("/", ".")
        if slide in lesson.turned and slide not in lesson.counted:
            lesson.own_slide.append(time.perf_counter() - lesson.turned[slide])
        count = re.search(r"(\d+) of \d+ ha", (projector.page["card"] or {}).get("words", ""))
        counted = lesson.counted.setdefault(slide, [])
        counted += [time.perf_counter()] * (int(count[1]) - len(counted) if count else 0)

    async with AsyncExitStack() as stack:
        desk = await stack.enter_async_context(visiting(server, "teach", f"key={lesson.key.secret}", Outbox()))
        await desk.until(lambda: desk.page["key"] == "private view")
        storage = Outbox({name: dict(entries) for name, entries in desk.outbox.logs.items()})
        projector = await stack.enter_async_context(
            visiting(server, "present", f"code={lesson.key.code}", storage, shown)
        )
        await begin.wait()
        await asyncio.sleep(delay)
        if case.is_test:
            await _set_test(projector, lesson, case)
            return
        start, slides = time.perf_counter(), SLIDES if case.classes == 1 else SLIDES[:2]
        for tab in (desk, projector):
            tab.sent = tab.received = 0
        for slide in slides:
            lesson.turned[slide] = time.perf_counter()
            await projector.tap("slide", value=slide, about="")
            await asyncio.sleep(case.slide_seconds / 2)
            if (step := course.step(slide.replace(".", "/"))) and not step.card.is_question:
                await projector.tap("shown", value="1")  # everyone's line, which keeps following them
            await asyncio.sleep(case.slide_seconds / 2)
        scale = 60 / (time.perf_counter() - start) / 1e6
        lesson.megabytes = scale * (desk.received + projector.received), scale * (desk.sent + projector.sent)


async def _hold(servers: Sequence[harness.Server], lessons: list[Lesson], case: Case, seed: int) -> float:
    """Gives the server's CPU seconds for each idle learner and second, if this case measures that."""
    begin, everyone, idle = asyncio.Event(), case.learners * case.classes, 0.0
    spread = everyone / ARRIVALS_A_SECOND / case.share
    learn = _take_test if case.is_test else _learn
    phones = [
        asyncio.create_task(learn(servers[number % len(servers)], lesson, Random(f"{seed}-{place}-{number}"), spread))
        for place, lesson in enumerate(lessons)
        for number in range(case.learners)
    ]
    delays = (case.slide_seconds * place / case.classes for place in range(case.classes))
    teachers = asyncio.gather(*(_lead(servers[0], lesson, case, begin, next(delays)) for lesson in lessons))
    while sum(lesson.seated + lesson.failed for lesson in lessons) + sum(phone.done() for phone in phones) < everyone:
        await asyncio.sleep(0.2)
    await asyncio.sleep(2)
    if case is CASES[0]:
        before = sum(psutil.Process(servers[0].pid).cpu_times()[:2])
        await asyncio.sleep(IDLE_SECONDS)
        idle = (sum(psutil.Process(servers[0].pid).cpu_times()[:2]) - before) / IDLE_SECONDS / everyone
    begin.set()
    await teachers
    for phone in phones:
        phone.cancel()
    return idle


@contextmanager
def _database(kind: str) -> Iterator[tuple[str, Relay | None]]:
    with ExitStack() as stack:
        if kind == "sqlite":
            yield f"sqlite:///{stack.enter_context(TemporaryDirectory())}/classes.sqlite", None
            return
        pooled = urlsplit(stack.enter_context(pooler(stack.enter_context(postgres()))))
        line = stack.enter_context(relay(harness.Server("", pooled.port or 0, 0), FAR_SECONDS * (kind == "far")))
        yield pooled.geturl().replace(str(pooled.port), str(line.port)), line


def _p95(waits: list[float], expected: int) -> float:
    """What never came waits for ever."""
    return sorted(waits + [float("inf")] * (expected - len(waits)))[int(0.95 * (expected - 1))]


def _one_case(report: Report, case: Case, seed: int) -> None:
    with ExitStack() as stack:
        database, line = stack.enter_context(_database(case.database))
        classes = Classes(database)
        plan = plans.of_test(Exam(tuple(every_skill()), QUESTIONS)).name if case.is_test else "45"
        lessons = [Lesson(Key(classes.start(plan, False, (str(number),) * 2))) for number in range(case.classes)]
        classes.close()
        servers = [stack.enter_context(harness.serve(database=database)) for _ in range(case.copies)]
        if case.share < 1:
            stack.enter_context(throttled(servers[0].pid, case.share))
        start, read = time.perf_counter(), line.answered if line else 0
        idle = asyncio.run(_hold(servers, lessons, case, seed))
        read_in_90_minutes = (line.answered - read) * 5400 / (time.perf_counter() - start) if line else 0
        memory = psutil.Process(servers[0].pid).memory_info().rss / 1e6
    moves = [
        moment - at for each in lessons for slide, at in each.turned.items() for moment in each.arrived.get(slide, ())
    ]
    pairs = [(moments, each.counted.get(slide, [])) for each in lessons for slide, moments in each.voted.items()]
    votes = [counted - voted for both in pairs for voted, counted in zip(*both, strict=False)]
    own = [wait for each in lessons for wait in each.own_slide]
    figures = [
        report.at_least("joined", sum(each.seated for each in lessons), case.learners * case.classes),
        report.at_most("move_p95_s", _p95(moves, case.learners * sum(len(each.turned) for each in lessons)), case.move),
    ]
    if case.is_test:
        for wait, times in {"question": QUESTIONS, "save": QUESTIONS, "marks": 1, "solution": 1}.items():
            taken = _p95(lessons[0].waits.get(wait, []), times * case.learners)
            figures.append(report.at_most(f"{wait}_p95_s", taken, case.vote if wait == "save" else case.move))
    else:
        figures += [
            report.at_most("vote_p95_s", _p95(votes, sum(len(voted) for voted, _ in pairs)), case.vote),
            f"own_slide_s={statistics.median(own):.2f} worst={max(own):.2f}",
        ]
    figures.append(report.at_most("mb", memory, MOST_MB))
    if idle:
        figures.append(report.at_most("idle_cpu_ms", 1000 * idle, 0.4))
        figures += [
            report.at_most(f"teacher_mb_{way}", size, 1)
            for way, size in zip(("down", "up"), lessons[0].megabytes, strict=True)
        ]
    if line and case.learners == 30:
        figures.append(report.at_most("mb_read_in_90_minutes", read_in_90_minutes / 1e6, 20))
    report.line(f"live, {case.name}", *figures)


def measure(report: Report, names: Sequence[str], seed: int) -> None:
    for case in CASES:
        if case.name in names:
            _one_case(report, case, seed)
