"""One browser tab, used as a learner would use it."""

import copy
import json
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from tools.harness import DRAWN

expect.set_options(timeout=20_000)

PHONE = {"size": (390, 700), "has_touch": True, "is_mobile": True}
RESULTS = "boundary-lab-results"
THUMB = 56  # pixels across a slider's thumb

# Each trace's shapes and words. Plotly keeps an emptied path where a fresh figure has none.
PICTURE = """() => [...document.querySelectorAll('.js-plotly-plot .scatterlayer .trace')].map(trace =>
    [...trace.querySelectorAll('path, text')]
        .map(mark => ['d', 'transform', 'x', 'y'].map(name => mark.getAttribute(name)).join('') + mark.textContent)
        .filter(drawn => drawn && drawn !== 'M0,0Z'))
    .concat([...document.querySelectorAll('.bl-readouts, .bl-caption, .bl-table, .bl-slider')]
        .map(node => node.textContent))"""


class Learner:
    def __init__(self, browser, origin, size=(1366, 768), **options):
        self.origin, self.problems = origin, []
        self.page = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options).new_page()
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._heard)
        self.page.context.on("request", self._asked)
        self.page.context.add_init_script(path=Path(__file__).with_name("settled.js"))

    def _heard(self, message):
        # Streamlit looks for its server under the page's own path first, and keeps asking while it is down.
        probing = any(
            path in message.location.get("url", "") + message.text for path in ("_stcore/health", "_stcore/host-config")
        )
        if message.type == "error" and not probing:
            self.problems.append(message.text)

    def _asked(self, request):
        address = urlsplit(request.url)
        if address.scheme not in ("blob", "data") and address.hostname != "127.0.0.1":
            self.problems.append(f"request to {request.url}")

    def forgive(self, *expected):
        """For a test that cuts the connection on purpose, which the browser reports."""
        self.problems[:] = [problem for problem in self.problems if not any(words in problem for words in expected)]

    def open(self, path):
        self.page.goto(path if path.startswith("http") else f"{self.origin}/{path}")
        return self

    def another_tab(self, path):
        other = copy.copy(self)
        other.page = self.page.context.new_page()
        return other.open(path)

    def at(self, title):
        """Waits for the card of that title."""
        expect(self.page.get_by_role("heading", level=1)).to_have_text(title)
        return self

    @property
    def note(self):
        return self.page.locator(".bl-note")

    @property
    def stored(self):
        return json.loads(self.page.evaluate("name => localStorage.getItem(name)", RESULTS))

    def given(self, kind):
        return [event.get("value", "") for event in self.stored.values() if event["kind"] == kind]

    def swipe(self, x, y, across, down):
        touch = self.page.context.new_cdp_session(self.page)
        for step in range(10):
            kind = {0: "touchStart", 9: "touchEnd"}.get(step, "touchMove")
            points = [{"x": x + across * step / 8, "y": y + down * step / 8}] * (step < 9)
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return self.settled()

    def pull(self, handle, across, down):
        """Drags with a finger, by this many pixels."""
        self.drawn().settled()
        box = handle.bounding_box()
        return self.swipe(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, across, down)

    def drawn(self):
        self.page.locator(DRAWN).first.wait_for(state="attached")
        return self

    def settled(self, watch=0):
        """Waits until every request is answered and drawn. To show that nothing follows, `watch` for so many ms."""
        self.page.wait_for_function("watch => window.hasSettled(watch)", arg=watch)
        return self

    def connected(self, wanted=True):
        """Waits until the page has found the server, or has noticed that it is gone."""
        found = self.page.locator("[data-test-connection-state=CONNECTED]")
        expect(found).to_have_count(int(wanted), timeout=60_000)
        return self

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def picture(self):
        return self.drawn().settled().page.evaluate(PICTURE)

    def slider(self, name):
        return self.page.get_by_role("slider", name=name).first

    def readout(self, label):
        return self.page.locator(".bl-readouts div").filter(has=self.page.get_by_text(label, exact=True)).locator("dd")

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()
        return self

    def choose(self, label, option):
        menu = self.page.get_by_role("combobox", name=label)
        # Left to scroll by itself, click() presses before the scroll event arrives, and that event closes the menu.
        self.settled()
        menu.evaluate("menu => menu.scrollIntoView({block: 'center'})")
        self.settled()
        menu.click()
        self.page.get_by_role("option", name=option, exact=True).click()
        return self.settled()

    def take(self, name):
        """Presses the mouse on a slider's thumb. Gives a function that drags it to a share of the track."""
        slider = self.slider(name)
        box, at = slider.bounding_box(), slider.evaluate("s => (s.value - s.min) / (s.max - s.min)")

        def drag(share, steps=5):
            self.page.mouse.move(
                box["x"] + THUMB / 2 + share * (box["width"] - THUMB), box["y"] + box["height"] / 2, steps=steps
            )

        drag(at, 1)
        self.page.mouse.down()
        return drag
