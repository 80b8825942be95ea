"""A class of learners without browsers: each sends what a browser would, over its own connection."""

import asyncio
import json
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any, NamedTuple
from urllib.parse import urlencode

import requests
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from lib.lesson_kit import course
from lib.lesson_kit.controls import Slider
from lib.lesson_kit.scene import controls_of, write_link
from lib.live_figure.reply import LIVE
from tools.harness import Server
from tools.scenes import random_scene, random_value

PATIENCE = 60
FINISHED = (ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)
PAUSE = (3, 7)  # seconds between a learner's actions


class Wait(NamedTuple):
    start: float
    seconds: float  # a failure waits for ever


class Pupil:
    """Notes how long each action waited."""

    def __init__(self, connection: ClientConnection, waits: list[Wait]) -> None:
        self._connection, self._waits = connection, waits
        self._page = self._query = self._session = self._uploader = ""
        self._components: dict[str, tuple[str, str]] = {}  # by name: its id, and its fragment's
        self._buttons: dict[str, str] = {}
        self.texts: list[str] = []  # the plain text of the last run

    async def open(self, page: str, query: str = "") -> None:
        message = BackMsg()
        message.rerun_script.page_name, self._query = page, query
        await self._run(message)

    async def ask(self, changes: dict[str, Any], slider: str = "") -> None:
        """Lets go with these values, or wants a slider's frames."""
        await self.report("figure", "request", {"serial": time.time_ns() // 1000, "changes": changes, "slider": slider})

    async def report(self, component: str, name: str, value: object) -> None:
        """Sends what that component's JavaScript would."""
        message, (widget, fragment) = BackMsg(), self._components[component]
        message.rerun_script.page_script_hash, message.rerun_script.fragment_id = self._page, fragment
        event = json.dumps([{"event": name, "value": value}])
        message.rerun_script.widget_states.widgets.add(id=_make_trigger_id(widget, "events"), json_trigger_value=event)
        await self._run(message)

    async def click(self, label: str) -> None:
        message = BackMsg()
        message.rerun_script.page_script_hash = self._page
        message.rerun_script.widget_states.widgets.add(id=self._buttons[label], trigger_value=True)
        await self._run(message)

    async def upload(self, server: Server, name: str, content: bytes) -> None:
        message = BackMsg()
        message.file_urls_request.session_id, message.file_urls_request.request_id = self._session, name
        message.file_urls_request.file_names.append(name)
        await self._connection.send(message.SerializeToString())
        while not (reply := await self._next()).HasField("file_urls_response"):
            pass
        (urls,) = reply.file_urls_response.file_urls
        await asyncio.to_thread(_put, server, urls.upload_url, content)
        message.rerun_script.page_script_hash = self._page
        state = message.rerun_script.widget_states.widgets.add(id=self._uploader).file_uploader_state_value
        state.uploaded_file_info.add(name=name, size=len(content), file_id=urls.file_id, file_urls=urls)
        await self._run(message)

    async def _next(self) -> ForwardMsg:
        reply: ForwardMsg = ForwardMsg.FromString(await asyncio.wait_for(self._connection.recv(decode=False), PATIENCE))
        return reply

    async def _run(self, message: BackMsg) -> None:
        self.texts = []
        message.rerun_script.query_string, start, failed = self._query, time.perf_counter(), False
        await self._connection.send(message.SerializeToString())
        while True:
            reply = await self._next()
            element = reply.delta.new_element
            failed |= element.HasField("exception") or reply.HasField("page_not_found")
            if name := element.bidi_component.component_name:
                self._components[name] = element.bidi_component.id, reply.delta.fragment_id
            elif element.HasField("button"):
                self._buttons[element.button.label] = element.button.id
            elif element.HasField("file_uploader"):
                self._uploader = element.file_uploader.id
            elif element.HasField("text"):
                self.texts.append(element.text.body)
            elif reply.HasField("new_session"):
                self._session = reply.new_session.initialize.session_id
            elif reply.HasField("navigation"):
                self._page = reply.navigation.page_script_hash
            elif reply.HasField("page_info_changed"):
                self._query = reply.page_info_changed.query_string
            elif reply.HasField("script_finished") and reply.script_finished in FINISHED:
                return self._waits.append(Wait(start, float("inf") if failed else time.perf_counter() - start))


def _put(server: Server, path: str, content: bytes) -> None:
    """As a browser does it: with the cookie that the server hands out, repeated in a header."""
    with requests.Session() as browser:
        browser.trust_env = False
        cookie = browser.get(f"{server.url}/_stcore/health").cookies["_streamlit_xsrf"] or ""
        browser.put(server.url + path, files={"file": content}, headers={"X-Xsrftoken": cookie}).raise_for_status()


def join(server: Server) -> connect:
    return connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", max_size=None, proxy=None, open_timeout=PATIENCE)


async def arrive(server: Server, page: str, learners: int) -> list[float]:
    """Seconds until each learner has the page, when all ask at once."""
    waits: list[Wait] = []
    everyone = asyncio.Barrier(learners)

    async def one() -> None:
        async with join(server) as connection:
            await everyone.wait()
            await Pupil(connection, waits).open(page)
            await everyone.wait()

    await asyncio.gather(*(one() for _ in range(learners)))
    return [wait.seconds for wait in waits]


async def bring_data(server: Server, learners: int, bring: Callable[[Pupil, int], Awaitable[None]]) -> list[list[str]]:
    """What each learner reads on the Your data page, when all bring their data at once and stay."""
    everyone = asyncio.Barrier(learners)
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(learners))

    async def one(number: int) -> list[str]:
        async with join(server) as connection:
            await (pupil := Pupil(connection, [])).open("your_data")
            await everyone.wait()
            await bring(pupil, number)
            await everyone.wait()
            return pupil.texts

    return await asyncio.gather(*map(one, range(learners)))


async def _study(pupil: Pupil, random: Random, finished: threading.Event) -> None:
    """Opens a scene that nobody has seen, changes one of its controls a few times, and moves on."""
    while True:
        lesson = course.lesson(random.choice(course.COURSE))
        scene = random_scene(lesson, random.choice(list(lesson.parts)), random)
        live = {key: control for key in lesson.controls(scene) if isinstance(control := controls_of(scene)[key], LIVE)}
        await pupil.open(lesson.slug, urlencode(write_link(scene)))
        holding = ""
        for turn in range(4):
            key = random.choice(list(live)) if turn else next(iter(live))
            if key != holding and isinstance(live[key], Slider):
                await pupil.ask({}, slider=key)
            if turn:
                await pupil.ask({key: random_value(live[key], random)})
            holding = key
            await asyncio.sleep(random.uniform(*PAUSE))
            if finished.is_set():
                return


async def study(server: Server, learners: int, seed: int, finished: threading.Event) -> list[Wait]:
    waits: list[Wait] = []

    async def one(random: Random) -> None:
        await asyncio.sleep(random.uniform(0, PAUSE[1]))
        async with join(server) as connection:
            await _study(Pupil(connection, waits), random, finished)

    await asyncio.gather(*(one(Random(f"{seed}-{learner}")) for learner in range(learners)))
    return waits
