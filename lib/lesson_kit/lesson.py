"""A lesson to explore: parts that turn a scene into a view, with their text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from typing import Any, Generic

from lib.figures.view import Facts, View
from lib.lesson_kit.controls import Choice, Control, Points, Whole
from lib.lesson_kit.scene import S, controls_of
from lib.lesson_kit.text import Text, without_term_marks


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
    opens_with: Mapping[str, Any] = field(default_factory=dict)  # settings that differ from the defaults


@dataclass(frozen=True, eq=False, kw_only=True)
class Lesson(Generic[S]):
    slug: str  # the URL path, and the name of the text file
    default: S
    parts: Mapping[str, Part[S]]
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

    def opening(self, part: str) -> S:
        return replace(self.default, part=part, **self.parts[part].opens_with)

    def chosen(self, scene: S) -> dict[str, Any]:
        """What the learner picked or drew, as opposed to dragged."""
        opening = self.opening(scene.part)
        return {
            key: value
            for key, control in self._declared.items()
            if isinstance(control, Choice | Whole | Points) and (value := getattr(scene, key)) != getattr(opening, key)
        }

    def entering(self, part: str, scene: S) -> S:
        """Another part opens with its own sliders, and keeps the learner's choices and drawing."""
        return replace(self.opening(part), **self.chosen(scene))

    def view(self, scene: S) -> View:
        return self.part(scene).draw(self.narrowed(scene))

    def facts(self, scene: S) -> Facts:
        return _facts(self, self.narrowed(scene))

    @property
    def sections(self) -> dict[str, str]:
        """The text file as it is written, placeholders and all."""
        return Text(self.slug).sections

    def text(self, section: str, **scenes: S) -> str:
        """A section with its numbers filled in: {{example.fact}} is a fact of a named scene."""
        sources = {name: partial(self.facts, scene) for name, scene in {**self.examples, **scenes}.items()}
        return without_term_marks(Text(self.slug).filled(section, sources))

    def guide(self, scene: S) -> str:
        """The line above a part's figure. Its {{now.fact}} follows the learner's choices."""
        return self.text(f"part {scene.part}", now=scene if self.facts(scene) else self.opening(scene.part))

    def quotes_other_settings(self, scene: S) -> bool:
        """Whether the part's explanation is about other data than the figure now shows."""
        used = self.chosen(scene).keys() & self.controls(scene)
        return any(not isinstance(self._declared[key], Points) for key in used)

    def set_aside(self, scene: S) -> list[str]:
        """The labels of the learner's choices that this part has no use for."""
        unused = self.chosen(scene).keys() - self.part(scene).controls
        return [control.label for key, control in self._declared.items() if key in unused and control.folded]


@lru_cache(maxsize=1024)
def _facts(lesson: Lesson[S], scene: S) -> Facts:
    return lesson.view(scene).facts
