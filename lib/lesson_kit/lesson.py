"""A lesson: parts that turn a scene into a view, with challenges, text and a pencil exercise."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from random import Random
from typing import Any, Generic, NamedTuple

from lib.figures.view import Facts, Panel, Table, View
from lib.lesson_kit.challenges import Predict, Reach
from lib.lesson_kit.controls import Choice, Control, Points, Whole
from lib.lesson_kit.scene import S, controls_of
from lib.lesson_kit.text import fill, read_sections, split_options

LESSONS = Path(__file__).resolve().parents[1] / "lessons"


def parts(**titles: str) -> str:
    """Declare a scene's `part` field: each part's word in the link, and its title. The first is the core."""
    return Choice(label="Part", default=next(iter(titles)), options=titles).field()


@dataclass(frozen=True, eq=False)
class Part(Generic[S]):
    """One idea. Its view sees only the `controls` listed here; the rest are at their defaults."""

    draw: Callable[[S], View]
    controls: tuple[str, ...]
    presets: Mapping[str, Callable[[S], S]] = field(default_factory=dict)
    slow_imports: tuple[str, ...] = ()  # modules that `draw` may need, to be loaded while the learner reads


class Pencil(NamedTuple):
    """An exercise that needs no computer. `facts` fill the text's "pencil" and "pencil answer" sections."""

    facts: Facts
    blank: Panel | Table | None = None  # for the learner to draw on or fill in
    worked: Panel | Table | None = None  # the same, with the answer


class ChallengeText(NamedTuple):
    question: str
    options: dict[str, str]  # empty for a Reach
    hint: str  # empty for a Predict
    why: str


@dataclass(frozen=True, eq=False)
class Lesson(Generic[S]):
    slug: str  # the URL path, and the name of the text file
    default: S
    parts: Mapping[str, Part[S]]
    challenges: tuple[Predict[S] | Reach[S], ...]
    pencil: Callable[[Random], Pencil]
    examples: Mapping[str, S] = field(default_factory=dict)  # scenes that the text quotes, as {{name.fact}}

    @property
    def part_titles(self) -> Mapping[str, str]:
        control = controls_of(self.default)["part"]
        assert isinstance(control, Choice)
        return control.options

    @cached_property
    def _declared(self) -> dict[str, Control[Any]]:
        return controls_of(self.default)

    def part(self, scene: S) -> Part[S]:
        return self.parts[scene.part]

    def controls(self, scene: S) -> tuple[str, ...]:
        """The keys of the controls that apply to this scene."""
        return tuple(key for key in self.part(scene).controls if self._declared[key].when(scene))

    def narrowed(self, scene: S) -> S:
        """The scene without the settings that its part doesn't use."""
        return type(scene)(**{key: getattr(scene, key) for key in ("part", *self.controls(scene))})

    def opening(self, part: str, scene: S) -> S:
        """Where a part starts: at its first challenge, so that its words match its picture. Drawn points are kept."""
        start = next(challenge.start for challenge in self.challenges if challenge.start.part == part)
        drawn = {key: getattr(scene, key) for key, control in controls_of(scene).items() if isinstance(control, Points)}
        return replace(self.default if part == self.default.part else start, **drawn)

    def view(self, scene: S) -> View:
        return self.part(scene).draw(self.narrowed(scene))

    def facts(self, scene: S) -> Facts:
        return _facts(self, self.narrowed(scene))

    @cached_property
    def sections(self) -> dict[str, str]:
        """The text file as it is written, placeholders and all."""
        return read_sections(LESSONS / self.slug / "text.md")

    def text(self, section: str, facts: Facts | None = None, **scenes: S) -> str:
        """A section with its numbers filled in: {{example.fact}} from a named scene, {{fact}} from `facts`."""

        def look_up(name: str) -> Any:
            example, _, fact = name.rpartition(".")
            return self.facts({**self.examples, **scenes}[example])[fact] if example else (facts or {})[fact]

        return fill(self.sections[section], look_up)

    def quotes_other_settings(self, scene: S) -> bool:
        """Whether the part's explanation quotes numbers from other data than the figure now shows."""
        declared, opening = controls_of(scene), self.opening(scene.part, scene)
        chosen = [key for key in self.controls(scene) if isinstance(declared[key], Choice | Whole)]
        changed = any(getattr(scene, key) != getattr(opening, key) for key in chosen)
        return changed and "{{" in self.sections[f"explanation {scene.part}"]

    def challenge_text(self, challenge: Predict[S] | Reach[S]) -> ChallengeText:
        """Its sections may quote {{start.fact}} and {{solution.fact}}."""

        def section(kind: str) -> str:
            return self.text(f"{kind} {challenge.key}", start=challenge.start, solution=challenge.solution)

        hint = section("hint") if isinstance(challenge, Reach) else ""
        return ChallengeText(*split_options(section("challenge")), hint, section("why"))

    def right_option(self, challenge: Predict[S]) -> str:
        return challenge.answer(self.facts(challenge.start), self.facts(challenge.solution))

    def set_up_for(self, challenge: Reach[S], scene: S) -> bool:
        """Whether the scene is the challenge's own, apart from the controls that the learner is to move."""
        held = replace(scene, **{key: getattr(challenge.start, key) for key in challenge.free})
        return self.narrowed(held) == self.narrowed(challenge.start)

    def reached(self, challenge: Reach[S], scene: S) -> bool:
        return self.set_up_for(challenge, scene) and bool((facts := self.facts(scene)) and challenge.goal(facts))


@lru_cache(maxsize=1024)
def _facts(lesson: Lesson[S], scene: S) -> Facts:
    return lesson.view(scene).facts
