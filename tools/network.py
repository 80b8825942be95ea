"""A bad network on loopback: a relay that delays everything and can drop its connections."""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tools.harness import Server, free_port


class Relay:
    def __init__(self, target: Server, round_trip: float) -> None:
        self._target, self._delay, self._writers = target, round_trip / 2, set[asyncio.StreamWriter]()
        self.port, self.down = free_port(), False
        self.answered = 0  # bytes from the target
        self.url = f"http://127.0.0.1:{self.port}"
        self.loop, self.ready, self.finished = asyncio.new_event_loop(), threading.Event(), asyncio.Event()

    def cut(self) -> None:
        """Drops every connection, and refuses new ones until `down` is cleared."""
        self.down = True
        for writer in list(self._writers):
            self.loop.call_soon_threadsafe(writer.close)

    async def run(self) -> None:
        listener = await asyncio.start_server(self._connect, "127.0.0.1", self.port)
        self.ready.set()
        await self.finished.wait()
        listener.close()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            if not self.down:
                answers, onward = await asyncio.open_connection("127.0.0.1", self._target.port)
                self._writers |= {writer, onward}
                await asyncio.gather(self._carry(reader, onward), self._carry(answers, writer, True))
                self._writers -= {writer, onward}
        writer.close()

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, back: bool = False) -> None:
        waiting: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while True:
                due, chunk = await waiting.get()
                await asyncio.sleep(due - time.monotonic())
                if not chunk or writer.is_closing():
                    return writer.close()
                writer.write(chunk)

        delivery = asyncio.create_task(deliver())
        with suppress(OSError):
            while chunk := await reader.read(1 << 20):
                self.answered += len(chunk) * back
                waiting.put_nowait((time.monotonic() + self._delay, chunk))
        waiting.put_nowait((0, b""))
        await delivery


@contextmanager
def relay(target: Server, round_trip: float = 0.2) -> Iterator[Relay]:
    link = Relay(target, round_trip)
    thread = threading.Thread(target=link.loop.run_until_complete, args=(link.run(),), daemon=True)
    thread.start()
    link.ready.wait()
    try:
        yield link
    finally:
        link.cut()
        link.loop.call_soon_threadsafe(link.finished.set)
        thread.join(10)
