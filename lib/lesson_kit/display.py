"""Link options that change how a scene is shown, not what it is."""

import re
from dataclasses import dataclass

from lib.lesson_kit.controls import Choice, Control
from lib.lesson_kit.scene import Scene


@dataclass(frozen=True, eq=False, kw_only=True)
class Keys(Control[tuple[str, ...]]):
    def read(self, text: str) -> tuple[str, ...]:
        if not re.fullmatch(r"[a-z0-9_,]{0,200}", text):
            raise ValueError("not a list of parameter names")
        return tuple(filter(None, text.split(",")))

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


@dataclass(frozen=True, eq=False, kw_only=True)
class Word(Control[str]):
    longest: int = 40

    def read(self, text: str) -> str:
        return text[: self.longest]


@dataclass(frozen=True)
class Display(Scene):
    learn: str = Word(label="Card", default="").field()
    plan: str = Word(label="Plan", default="", longest=600).field()
    slide: str = Word(label="Slide", default="").field()
    code: str = Word(label="Class code", default="").field()
    address: str = Word(label="Public address", default="", longest=200).field()
    # The slides carry the workshop page's paper settings, so that they are still set after Exit.
    title: str = Word(label="Title", default="", longest=200).field()
    sheet: str = Word(label="Worksheet", default="").field()
    paper: str = Word(label="Paper", default="").field()
    variant: str = Word(label="Variant", default="").field()
    view: str = Choice(label="View", default="lesson", options={"lesson": "Lesson", "projector": "Projector"}).field()
    hide: tuple[str, ...] = Keys(label="Hidden controls", default=()).field()

    @property
    def projector(self) -> bool:
        return self.view == "projector"
