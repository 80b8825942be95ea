"""A browser tab that notes when the hand acts and when the drawing changes."""

import statistics
import time
from collections.abc import Callable
from functools import partial

import psutil
from playwright.sync_api import Browser, Locator

from tools.harness import DRAWN, Server

STOPWATCH = """
window.watch = {acted: [], drawn: [], inputs: 0};
const acted = event => { watch.acted.push(event.timeStamp); wake(); };
for (const kind of ['keydown', 'pointerup']) addEventListener(kind, acted, true);
addEventListener('change', event => event.target.type === 'file' && acted(event), true);
addEventListener('input', () => watch.inputs++, true);
let shown = '', changed = false, looking = 0, awakeUntil = 0;
new MutationObserver(changes => {
  changed ||= changes.some(change => change.target.closest?.('.js-plotly-plot'));
  if (changed) wake();
  if (changes.some(change => change.target.matches?.('.bl-words, .bl-verdict'))) watch.worded = performance.now();
}).observe(document, {subtree: true, childList: true, attributeFilter: ['d', 'transform']});
function wake() {  // an idle tab that watched every frame would take CPU from the server
  awakeUntil = performance.now() + 3000;
  looking ||= requestAnimationFrame(look);
}
function look(now) {
  looking = now < awakeUntil && requestAnimationFrame(look);
  if (!changed) return;
  changed = false;
  const paths = document.querySelectorAll('.cartesianlayer path');
  const picture = Array.from(paths, path => path.getAttribute('d') + path.getAttribute('transform')).join();
  if (picture !== shown) watch.drawn.push(performance.now());
  shown = picture;
}
"""
KEY_PRESSES = 8


class Tab:
    def __init__(self, browser: Browser, server: Server, size: tuple[int, int] = (1366, 900)) -> None:
        self.server, self._process, self._received = server, psutil.Process(server.pid), 0
        self.page = browser.new_page(viewport={"width": size[0], "height": size[1]})
        self.page.add_init_script(STOPWATCH)
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._count))

    def _count(self, frame: bytes | str) -> None:
        self._received += len(frame)

    def open(self, url: str) -> float:
        """Seconds to the first figure."""
        start = time.perf_counter()
        self.page.goto(url)
        self.page.locator(DRAWN).first.wait_for(state="attached", timeout=60_000)
        return time.perf_counter() - start

    def rest(self, milliseconds: int = 70) -> None:
        """Until the server has used no CPU for that long, so that whatever follows an action is counted."""
        used = -1.0
        while used != (used := self.spent()[0]):
            self.page.wait_for_timeout(milliseconds)

    def spent(self) -> tuple[float, float]:
        """The server's CPU in milliseconds and what it has sent in kilobytes, so far."""
        times = self._process.cpu_times()
        return 1000 * (times.user + times.system), self._received / 1000

    def response(self, act: Callable[[], object], pause: int = 400, drawing: int = 0) -> float | None:
        """Milliseconds from the hand's last act to the first (0) or last (-1) new drawing; None if none came."""
        self.page.evaluate("watch.acted.length = watch.drawn.length = 0")
        act()
        self.page.wait_for_timeout(pause)
        self.rest()
        acted, drawn = self.page.evaluate("[watch.acted, watch.drawn]")
        if not (acted and drawn):
            return None
        return float(drawn[drawing] - max((moment for moment in acted if moment <= drawn[0]), default=acted[0]))

    def key_steps(self, slider: Locator, pause: int = 150) -> dict[str, float]:
        """Counted from before the slider is focused, so that fetching its frames is included."""
        before = self.spent()
        slider.focus()
        self.rest()
        key = "ArrowLeft" if slider.evaluate("s => s.value - s.min > s.max - s.value") else "ArrowRight"
        waits = []
        for _ in range(KEY_PRESSES):
            if slider.evaluate("s => s.value === s.min || s.value === s.max"):
                key = "ArrowRight" if slider.evaluate("s => s.value === s.min") else "ArrowLeft"
            waits.append(self.response(partial(self.page.keyboard.press, key), pause))
        cpu, sent = (now - then for now, then in zip(self.spent(), before, strict=True))
        drawn = [wait for wait in waits if wait is not None]
        timed = {"step_ms": statistics.median(drawn)} if drawn else {}
        return timed | {"cpu_ms": cpu / KEY_PRESSES, "kb": sent / KEY_PRESSES}

    def drag(self, places: list[tuple[float, float]]) -> tuple[int, int, float]:
        """Presses at the first place and passes the rest. Gives new drawings, values passed and seconds."""
        self.page.mouse.move(*places[0])
        self.page.mouse.down()
        self.page.evaluate("new Promise(requestAnimationFrame).then(() => watch.drawn.length = watch.inputs = 0)")
        start = time.perf_counter()
        for place in places[1:]:
            self.page.mouse.move(*place)
        seconds = time.perf_counter() - start
        drawn, passed = self.page.evaluate(
            "new Promise(requestAnimationFrame).then(() => [watch.drawn.length, watch.inputs])"
        )
        self.page.mouse.up()
        self.rest(150)
        return drawn, passed, seconds
