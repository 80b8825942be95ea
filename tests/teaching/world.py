"""A live class without browsers or threads: nothing is sent, stored or woken until a test says so."""

from datetime import UTC

import msgspec

from lib.browser.browser import Browser, Post
from lib.browser.log import Event
from lib.live_class import exam, remote, tally
from lib.live_class.keys import ClassKeys, Key
from lib.live_class.participant import Participant
from lib.live_class.room import YES
from lib.live_class.state import TEACHER, LiveClass
from lib.live_class.store import Store
from lib.live_class.teacher import Teacher
from tools.outbox import Outbox


class Server:
    def __init__(self, url, code):
        self.url, self.code = url, code
        self.restart()

    def restart(self):
        self.live = LiveClass(Store(self.url), self.code)

    @property
    def room(self):
        return self.live.room

    @property
    def members(self):
        return tally.members(self.live, self.room)

    def counts(self, step):
        return [option.counts for option in tally.split(self.room, self.members, step)]

    def paper(self, learner):
        return exam.Paper(exam.of(self.room), self.live, learner)

    def works(self):
        return {work.name: work.results for work in tally.works(self.room, self.members, UTC)}


class Device:
    """A tab, and its session on a server. `screen` is what it last showed."""

    def __init__(self, server, logs=None):
        self.server, self.outbox, self.screen, self._live = server, Outbox(logs), None, None

    def lose_session(self):
        self._live = None

    def run(self, post=None):
        """One run of its page. Gives the reply."""
        if self._live is not self.server.live:
            self._live, self.browser, self.side = self.server.live, Browser(), None
        if post:
            self.browser.receive(msgspec.convert(post, Post))
        screen = self.draw(self._live)
        return self.browser.mail(self.side.is_stored if self.side else True), screen

    def show(self, reply):
        mail, screen = reply
        self.outbox.receive(mail)
        if not self.outbox.is_premature:
            self.screen = screen

    def sync(self):
        for _ in range(4):
            self.show(self.run(self.outbox.post()))
            self.server.live.exchange()
        return self


class Phone(Device):
    def __init__(self, server, logs=None):
        super().__init__(server, logs)
        self.problems = set()  # each first question that it was asked

    def draw(self, live):
        me = self.side = self.side or Participant(self.browser, live.code)
        if not me.id and live.room:
            for tap in self.browser.taps("join"):
                me.join(live, live.room, tap)
        me.hear(live)
        if me.belongs_to(live) and live.room and (begun := exam.showing(live.room)):
            paper = exam.Paper(begun, live, me.id)
            self.problems.add(paper.asked(1))
            return {"log": me.log.name, "about": "closed" if begun.closed else "open"}
        if not (me.belongs_to(live) and live.room and (step := live.room.slide.step)):
            return None
        facts = {"log": me.log.name, "about": step.id, "take": live.room.stage(step).take}
        attempt = me.attempt(live.room, step)
        return facts | {"vote": attempt.vote}

    def join(self, name=""):
        self.sync().outbox.add("join", value=name)
        return self.sync()

    def tap(self, kind, value="", **facts):
        return self.outbox.add(kind, value=value, **self.screen, **facts)

    def vote(self, given):
        self.sync().tap("answer", given)
        return self.sync()

    def save(self, number, given):
        return self.outbox.add("answer", value=given, log=self.screen["log"], about=f"problem/{number}")

    @property
    def paper(self):
        return self.server.paper(self.side.id)

    def attempt(self, step):
        return self.side.attempt(self.server.room, step)


class Laptop(Device):
    linked = None  # the key in its private link

    def draw(self, live):
        if key := ClassKeys(self.browser).get(live.code) or self.linked:
            self.side = self.side or Teacher(self.browser, key)
            self.side.hear(live)
        return self.side and live.room and (live.room.revision, remote.buttons(live.room))

    def order(self, kind, value="", about=""):
        return self.outbox.add(kind, value=value, about=about, revision=self.screen[0] if self.screen else 0)

    @property
    def buttons(self):
        back, forward, others = self.screen[1]
        return {button.label: button for button in (back, forward, *others) if button}

    def press(self, label):
        button = self.buttons[label]
        return self.order(button.act, button.value, button.about)

    def tell(self, *order):
        self.sync()
        self.press(*order) if len(order) == 1 and order[0][0].isupper() else self.order(*order)
        return self.sync()


def linked(server, key):
    laptop = Laptop(server)
    laptop.linked = Key(key.secret)
    laptop.sync().linked = None
    return laptop


def start(url, secret="secret", real_names=False, plan="45"):
    """The server, and the teacher's laptop."""
    key = Key(secret)
    server = Server(url, key.code)
    server.live.claim(key.id)
    server.live.add({TEACHER: [Event("plan", value=plan, at=1), Event("names", value=YES * real_names, at=1)]})
    server.live.exchange()
    return server, linked(server, key)
