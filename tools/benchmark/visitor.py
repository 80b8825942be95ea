"""A tab of a live class without a browser: it does what lib/browser/frontend/page.js would, and counts its bytes."""

import asyncio
import json
import random
import time
import zlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection

from tools.benchmark import classroom
from tools.harness import Server
from tools.outbox import Json, Outbox

RETRY_SECONDS = 2.5


class Visitor:
    def __init__(self, connection: ClientConnection, outbox: Outbox, shown: Callable[["Visitor"], None]) -> None:
        self._connection, self.outbox, self._shown = connection, outbox, shown
        self.page: Json = {"key": "", "card": None, "poll": 0, "context": {}, "stored": {}}
        self.place = ""
        self.sent = self.received = self._digest = 0
        self._message, self._widget = BackMsg(), ""
        self._posted, self._awaited = time.monotonic(), 0

    @property
    def card(self) -> str:
        return str((self.page["card"] or {}).get("key", ""))

    async def _send(self, message: BackMsg) -> None:
        self.sent += len(content := message.SerializeToString())
        await self._connection.send(content)

    async def open(self, page: str, query: str) -> None:
        self._message.rerun_script.page_name, self._message.rerun_script.query_string = page, query
        await self._send(self._message)

    async def post(self, figure: Json | None = None, with_taps: bool = True) -> None:
        post = self.outbox.post() if with_taps else None
        self._posted, self._awaited = time.monotonic(), post["serial"] if post else self._awaited
        message, value = BackMsg(), {"post": post, "figure": figure, "have": self._digest}
        message.CopyFrom(self._message)
        event = json.dumps([{"event": "message", "value": value}])
        message.rerun_script.widget_states.widgets.add(id=self._widget, json_trigger_value=event)
        await self._send(message)

    def request(self, **facts: Any) -> Json:
        return {"serial": time.time_ns() // 1000, "place": self.place, **facts}

    async def tap(self, kind: str, figure: Json | None = None, **facts: Any) -> None:
        log = self.page["context"].get("log", "") if kind in self.page["stored"] else ""
        self.outbox.add(kind, **self.page["context"] | {"log": log} | facts)
        await self.post(figure)

    async def listen(self) -> None:
        rerun = self._message.rerun_script
        while True:
            content = await self._connection.recv(decode=False)
            self.received += len(content)
            reply = ForwardMsg.FromString(content)
            if (component := reply.delta.new_element.bidi_component).component_name == "page":
                self._widget, rerun.fragment_id = _make_trigger_id(component.id, "events"), reply.delta.fragment_id
                await self._hear(component.bytes)
            elif reply.HasField("navigation"):
                rerun.page_script_hash, rerun.page_name = reply.navigation.page_script_hash, ""
            elif reply.HasField("page_info_changed"):
                rerun.query_string = reply.page_info_changed.query_string

    async def _hear(self, data: bytes) -> None:
        header = json.loads(data.partition(b"\n")[0])
        if mail := header.get("mail"):
            self.outbox.receive(mail)
            self._awaited = 0 if mail["serial"] >= self._awaited else self._awaited
        if len(header["sizes"]) == 4 and not self.outbox.is_premature:
            self.page, self._digest = json.loads(zlib.decompress(data[-header["sizes"][3] :])), header["digest"]
            self.place = header.get("place", "")
            self._shown(self)
        if mail and not self._awaited and not self.outbox.taps and self.outbox.has_news:
            await self.post()

    async def keep_in_touch(self) -> None:
        jitter = random.uniform(0.9, 1.1)
        while True:
            await asyncio.sleep(0.5)
            wait = (
                4 * RETRY_SECONDS
                if self._awaited
                else RETRY_SECONDS
                if self.outbox.taps
                else self.page["poll"] * jitter
            )
            if wait and time.monotonic() - self._posted > wait:
                await self.post()

    async def until(self, holds: Callable[[], object]) -> None:
        async with asyncio.timeout(classroom.PATIENCE):
            while not holds():
                await asyncio.sleep(0.05)


@asynccontextmanager
async def visiting(
    server: Server, page: str, query: str, outbox: Outbox, shown: Callable[[Visitor], None] = lambda _: None
) -> AsyncIterator[Visitor]:
    async with classroom.join(server) as connection, asyncio.TaskGroup() as group:
        visitor = Visitor(connection, outbox, shown)
        tasks = [group.create_task(visitor.listen()), group.create_task(visitor.keep_in_touch())]
        await visitor.open(page, query)
        yield visitor
        for task in tasks:
            task.cancel()
