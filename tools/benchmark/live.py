"""A live class: a teacher and learners without browsers, who ask for news as often as browsers do."""

import asyncio
import json
import statistics
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from random import Random
from secrets import token_urlsafe
from tempfile import TemporaryDirectory

import psutil
from lib.classroom.live import keys
from lib.classroom.live.room import Room
from lib.classroom.live.seat import OWN
from lib.classroom.live.store import Store
from lib.classroom.record import Record
from lib.ui.live_class.connection import LEARNERS_BEAT_MS, TEACHERS_BEAT_MS
from playwright.sync_api import Browser

from lib.lesson_kit.cards import Predict
from lib.lesson_kit.scene import controls_of
from lib.plans.plans import Step
from tools import harness
from tools.benchmark import classroom, soak
from tools.benchmark.classroom import Pupil
from tools.benchmark.report import Report
from tools.benchmark.tab import Tab
from tools.postgres import postgres
from tools.scenes import random_value

SLIDES = ("start.penguins", "start.tilt", "start.computer", "sigmoid.place")  # the last has a slider
SLIDE_SECONDS = 9
THINKING = (1, 3.5)  # seconds from seeing a card to answering it
MOST_MB = 500


@dataclass
class Log:
    """Moments, by slide."""

    turned: dict[str, float] = field(default_factory=dict)
    arrived: dict[str, list[float]] = field(default_factory=dict)
    voted: dict[str, list[float]] = field(default_factory=dict)
    counted: dict[str, list[float]] = field(default_factory=dict)  # when the slide first showed 1, 2, 3...
    seated: int = 0
    on_the_last: threading.Event = field(default_factory=threading.Event)
    over: threading.Event = field(default_factory=threading.Event)


async def _open(pupil: Pupil, page: str, code: str, stored: dict[str, str]) -> None:
    await pupil.open(page, f"code={code}")
    await pupil.report("memory", "stored", {"stored": stored, "applied": 0, "asked": 1, "serial": 1})


async def _beat(pupil: Pupil, *orders: tuple[str, str]) -> None:
    serial = time.time_ns() // 1000
    await pupil.report("pulse", "beat", {"serial": serial, "orders": [[serial, *order] for order in orders]})


def _showing(pupil: Pupil) -> dict[str, str]:
    card: dict[str, str] = json.loads(pupil.figure_header or "{}").get("card", {"key": ""})
    return card


async def _act(pupil: Pupil, step: Step, random: Random, log: Log) -> None:
    if isinstance(step.card.challenge, Predict):
        log.voted.setdefault(step.slide, []).append(time.perf_counter())
        await pupil.ask({}, acts=[("answer", random.choice(list(step.deck.wording(step.card).options)))])
    else:
        key = step.card.controls[0]
        await pupil.ask({key: random_value(controls_of(step.card.scene)[key], random)})


async def _learn(server: harness.Server, room: Room, random: Random, log: Log, spread: float) -> None:
    await asyncio.sleep(random.uniform(0, spread))
    async with classroom.join(server) as connection:
        pupil, at, due = Pupil(connection, []), "", float("inf")
        await _open(pupil, "join", room.code, {f"{OWN}token": token_urlsafe(), f"{OWN}class": room.id})
        log.seated += 1
        while not log.over.is_set():
            start = time.perf_counter()
            await _beat(pupil)
            if (slide := _showing(pupil)["key"].replace("/", ".")) != at:
                at, due = slide, time.perf_counter() + random.uniform(*THINKING)
                log.arrived.setdefault(slide, []).append(time.perf_counter())
                if slide == SLIDES[-1] and (step := room.slides[at].step):
                    await pupil.ask({}, slider=step.card.controls[0])
            elif start > due and (step := room.slides[at].step):
                due = float("inf") if step.card.is_question else start + random.uniform(*classroom.PAUSE)
                await _act(pupil, step, random, log)
            await asyncio.sleep(start + LEARNERS_BEAT_MS / 1000 - time.perf_counter())


async def _lead(server: harness.Server, key: keys.Key, learners: int, log: Log) -> None:
    keys.keep(kept := Record(), key)
    async with classroom.join(server) as connection:
        await _open(pupil := Pupil(connection, []), "present", key.room.code, kept.entries)

        async def watch(slide: str, until: Callable[[], bool]) -> None:
            while not until():
                await asyncio.sleep(TEACHERS_BEAT_MS / 1000)
                await _beat(pupil)
                count = _showing(pupil).get("words", "").partition("<small>")[2].partition(" of ")[0]
                counted = log.counted.setdefault(slide, [])
                counted += [time.perf_counter()] * (int(count) - len(counted) if count.isdecimal() else 0)

        await watch("", lambda: log.seated == learners)
        for slide in SLIDES:
            log.turned[slide] = time.perf_counter()
            await _beat(pupil, ("go", slide))
            await watch(slide, lambda: time.perf_counter() > max(log.turned.values()) + SLIDE_SECONDS)
        log.on_the_last.set()
        await watch(SLIDES[-1], log.over.is_set)


async def _run(servers: Sequence[harness.Server], key: keys.Key, learners: int, seed: int, log: Log) -> None:
    everyone = (
        _learn(servers[number % len(servers)], key.room, Random(f"{seed}-{number}"), log, learners / 20)
        for number in range(learners)
    )
    try:
        await asyncio.gather(_lead(servers[0], key, learners, log), *everyone)
    finally:
        log.on_the_last.set()


def _p95(waits: list[float], expected: int) -> float:
    """What never came waits for ever."""
    return sorted(waits + [float("inf")] * (expected - len(waits)))[int(0.95 * (expected - 1))]


def _slider_in_class(browser: Browser, server: harness.Server, code: str) -> float:
    """One real learner joins late. The server is never at rest, so only the time to the drawing is taken."""
    tab = Tab(browser, server)
    tab.page.goto(f"{server.url}/join?code={code}")
    tab.page.get_by_role("button", name="Join").click()
    tab.page.locator(harness.DRAWN).first.wait_for(state="attached")
    tab.page.get_by_role("slider").first.focus()
    tab.page.wait_for_timeout(1500)
    waits = []
    for _ in range(8):
        tab.page.evaluate("watch.acted.length = watch.drawn.length = 0")
        tab.page.keyboard.press("ArrowLeft")
        waits.append(tab.page.wait_for_function("watch.drawn.length && watch.drawn[0] - watch.acted[0]").json_value())
        tab.page.wait_for_timeout(300)
    tab.page.close()
    return float(statistics.median(waits))


def _one_class(browser: Browser, report: Report, database: str, copies: int, learners: int, seed: int) -> None:
    secret, room = Store(database).start("45")
    log, memory, target = Log(), list[tuple[float, float]](), 1 + copies
    with ExitStack() as stack:
        servers = [stack.enter_context(harness.serve(database=database)) for _ in range(copies)]
        pool = stack.enter_context(ThreadPoolExecutor())
        stack.callback(log.over.set)
        pool.submit(soak.watch_memory, psutil.Process(servers[0].pid), memory, log.over)
        running = pool.submit(asyncio.run, _run(servers, keys.Key(secret, room, time.time()), learners, seed, log))
        log.on_the_last.wait()
        step_ms = _slider_in_class(browser, servers[0], room.code) if not running.done() else float("inf")
        log.over.set()
        running.result()
    moves = [moment - log.turned[slide] for slide in SLIDES for moment in log.arrived.get(slide, ())]
    votes = [
        counted - voted
        for slide, moments in log.voted.items()
        for voted, counted in zip(moments, log.counted[slide], strict=False)
    ]
    report.line(
        f"live {learners} on {copies}",
        report.at_most("move_p95_s", _p95(moves, learners * len(SLIDES)), target),
        report.at_most("vote_p95_s", _p95(votes, learners * len(log.voted)), target),
        report.ratio("step_ms", step_ms, 0.1),
        report.at_most("mb", max(size for _, size in memory), MOST_MB),
    )


def measure(browser: Browser, report: Report, learners: int, seed: int) -> None:
    """One server with SQLite, and then twice the class on two copies with PostgreSQL."""
    with TemporaryDirectory() as folder:
        _one_class(browser, report, f"sqlite:///{folder}/classes.sqlite", 1, learners, seed)
    with postgres() as database:
        _one_class(browser, report, database.url, 2, 2 * learners, seed)
