"""A short lesson in the engines of an iPhone and of Firefox. Each leaves screenshots in its temporary folder."""

import base64
import time

import pytest

from tests.browser import engines
from tests.browser.test_live_class import says, start
from tools import harness

TEXT = "document.querySelector(arguments[0])?.textContent ?? ''"
AT_REST = """document.querySelector('[data-test-script-state=notRunning]')
    && !document.querySelector('.bl-behind, .bl-moving')"""
NOTE_ERRORS = """window.errors = [];
    for (const kind of ['error', 'unhandledrejection'])
        addEventListener(kind, event => errors.push(String(event.message ?? event.reason)))"""


class Window:
    def __init__(self, send, folder):
        self.send, self.folder = send, folder
        send("window/rect", width=450, height=830)

    def value(self, expression, *arguments):
        return self.send("execute/sync", script=f"return {expression}", args=arguments)

    def until(self, expression, *arguments):
        deadline = time.monotonic() + 30
        while not self.value(f"Boolean({expression})", *arguments):
            if time.monotonic() > deadline:
                pytest.fail(f"Never true: {expression} {arguments}. See {self.photograph('failure')}")
            time.sleep(0.1)

    def open(self, url):
        self.send("url", url=url)
        self.value(f"(() => {{ {NOTE_ERRORS} }})()")

    def reads(self, selector, words):
        self.until(f"({TEXT}).includes(arguments[1])", selector, words)

    def drawn(self):
        self.until(f"document.querySelector(arguments[0]) && {AT_REST}", harness.DRAWN)

    def drag(self, selector, *shares, words=""):
        """Presses at the first share of the element's width, and lets go at the last."""
        found = "[...document.querySelectorAll(arguments[0])].find(node => node.textContent.includes(arguments[1]))"
        self.until(found, selector, words)
        # The press goes to a pixel, so the page must have stopped moving.
        self.until("document.fonts.status === 'loaded'")
        box = None
        while box != (box := self.value(f"{found}.getBoundingClientRect().toJSON()", selector, words)):
            time.sleep(0.4)
        middle = int(box["y"] + box["height"] / 2)
        first, *rest = (
            {"type": "pointerMove", "x": int(box["x"] + share * box["width"]), "y": middle, "duration": 50}
            for share in shares
        )
        steps = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        self.send("actions", actions=[{"type": "pointer", "id": "hand", "actions": steps}])

    def press(self, selector, words=""):
        self.drag(selector, 0.5, words=words)

    def photograph(self, name):
        (path := self.folder / f"{name}.png").write_bytes(base64.b64decode(self.send("screenshot")))
        return path


@pytest.fixture(params=[engines.webkit, engines.firefox])
def window(request, tmp_path):
    with request.param(tmp_path) as send:
        yield Window(send, tmp_path)


def test_a_card_a_drag_back_and_a_vote(window, server, visit):
    window.open(f"{server.url}/threshold?learn=raise")
    window.drawn()
    title = window.value(TEXT, "h1")
    assert window.value("getComputedStyle(document.body, '::before').content") == "none"  # not called too old
    window.photograph("question")

    window.press("[data-act=answer]", "More than now")
    window.reads(".bl-note", "Right.")
    window.drawn()
    window.drag(".bl-slider input", 0.75, 0.5, 0.2, 0.01)
    window.until("location.search.includes('threshold=0.01')")
    window.until(f"({TEXT}) === '0'", ".bl-readouts dd")
    window.drawn()
    window.drag(".bl-grip", 0.5, 1, 2, 3)
    window.until("Number(new URLSearchParams(location.search).get('threshold') ?? 0.5) > 0.1")
    assert window.value("getComputedStyle(document.querySelector('.bl-note button')).textDecorationStyle") == "dotted"
    window.photograph("dragged")
    assert window.value("document.querySelector('.bl-onward').getBoundingClientRect().bottom <= innerHeight")

    window.press(".bl-onward > :last-child")
    window.until(f"({TEXT}) !== arguments[1]", "h1", title)
    window.send("back")
    window.reads("h1", title)
    window.reads(".bl-note", "Right.")
    assert window.value("errors") == []

    teacher, code = start(visit)
    window.open(f"{server.url}/join?code={code}")
    window.reads("h1", code)  # the words above the button arrive after it
    window.until(AT_REST)
    window.press("button", "Join")
    says(teacher, "1 learner here")
    teacher.page.keyboard.press("ArrowRight")
    window.press("button.bl-option")
    window.reads(".bl-voted", "Your vote is in")
    says(teacher, "1 of 1 has answered")
    window.photograph("voted")
    assert window.value("errors") == []
