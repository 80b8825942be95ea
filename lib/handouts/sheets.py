"""The content of each sheet, as data for the template.

Whatever only the teacher may see is under a key named "teacher". The worksheet is the same data without those.
"""

import io
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import segno

from lib.classroom.plans import Slot
from lib.figures.view import Panel, Table
from lib.handouts import prose, selection
from lib.handouts.order import Order
from lib.handouts.prose import Node
from lib.lesson_kit import course
from lib.lesson_kit.challenges import Predict, Reach
from lib.lesson_kit.lesson import Lesson
from lib.lesson_kit.links import link
from lib.lesson_kit.scene import S, controls_of
from lib.lesson_kit.text import Text, split_claim

Draw = Callable[[Panel, int, int], object]  # gives the figure's SVG, or something that stands for it

# The pixels inside the axes, by the number of panels.
PANEL_SIZES = {1: (440, 260), 2: (290, 240), 3: (175, 190), 4: (290, 150)}
PENCIL_SIZE = (290, 230)


def _pairs(values: Mapping[str, str]) -> str:
    return "; ".join(f"{label}: {value}" for label, value in values.items())


def _settings(scene: S, keys: Sequence[str]) -> str:
    declared = controls_of(scene)
    return _pairs({declared[key].label: declared[key].describe(getattr(scene, key)) for key in keys})


def _scene_link(lesson: Lesson[S], scene: S, address: str) -> Node:
    url = link(address, lesson.slug, lesson.narrowed(scene))
    code = io.BytesIO()
    segno.make(url, error="m", micro=False).save(code, kind="svg", light="white", omitsize=True)
    return {"url": url, "code": code.getvalue().decode()}


def _figure(panel: Panel, size: tuple[int, int], draw: Draw) -> Node:
    return {"title": panel.title, "svg": draw(panel, *size)}


def _aid(aid: Panel | Table | None, draw: Draw) -> Node | None:
    if isinstance(aid, Panel):
        return _figure(aid, PENCIL_SIZE, draw)
    return None if aid is None else aid._asdict()


def _formulas(lesson: Lesson[S]) -> list[Node]:
    return [block for block in prose.blocks(lesson.text("mathematics")) if block["kind"] == "math_block"]


def _challenge(lesson: Lesson[S], challenge: Predict[S] | Reach[S], address: str) -> Node:
    text = lesson.challenge_text(challenge)
    answer: Node = {"why": prose.blocks(text.why), "readouts": _pairs(lesson.view(challenge.solution).readouts)}
    if isinstance(challenge, Predict):
        answer["right"] = list(text.options).index(lesson.right_option(challenge))
    else:
        moved = [key for key in lesson.controls(challenge.solution) if key in challenge.free]
        answer |= {"settings": _settings(challenge.solution, moved), "hint": prose.phrase(text.hint)}
    own_scene = lesson.narrowed(challenge.start) != selection.pictured(lesson)
    return {
        "question": prose.blocks(text.question),
        "options": [prose.phrase(option) for option in text.options.values()],
        "link": _scene_link(lesson, challenge.start, address) if own_scene else None,
        "teacher": answer,
    }


def _pencil(lesson: Lesson[S], variant: int, draw: Draw) -> Node:
    facts, blank, worked = selection.pencil(lesson, variant)
    return {
        "question": prose.blocks(lesson.text("pencil", facts)),
        "aid": _aid(blank, draw),
        "teacher": {"answer": prose.blocks(lesson.text("pencil answer", facts)), "aid": _aid(worked or blank, draw)},
    }


def _lesson_sheet(slot: Slot, order: Order, draw: Draw) -> Node:
    lesson = course.lesson(slot.slug)
    scene = selection.pictured(lesson)
    view, whole = lesson.view(scene), slot.kind == "cards"
    sheet: Node = {
        "kind": "lesson",
        "title": slot.name,
        **{section: prose.blocks(lesson.text(section)) for section in ("objective", "question", "idea")},
        "figures": [_figure(panel, PANEL_SIZES[len(view.panels)], draw) for panel in view.panels],
        "link": _scene_link(lesson, scene, order.address),
        "guide": prose.blocks(lesson.guide(scene)),
        "rest": [title for part, title in lesson.part_titles.items() if part != scene.part],
        "teacher": {
            "readouts": _pairs(view.readouts),
            "caption": view.caption,
            "minutes": slot.minutes,
            "stages": [],
            **{section: prose.blocks(lesson.text(section)) for section in ("show", "misconceptions", "mistake")},
        },
    }
    if whole:
        sheet["mathematics"] = prose.blocks(lesson.text("mathematics"))
        sheet["challenges"] = [_challenge(lesson, each, order.address) for each in selection.challenges(lesson)]
        sheet["pencil"] = _pencil(lesson, order.variant, draw)
    return sheet


def _quiz(slot: Slot, order: Order) -> Node:
    """A lesson's common mistake is a quoted claim and then its correction: a question and its answer."""
    mistakes = [course.lesson(slug).text("mistake") for slug in order.plan.lessons]
    claims = [
        {"claim": prose.phrase(claim), "teacher": prose.blocks(correction)}
        for claim, correction in map(split_claim, mistakes)
        if claim
    ]
    return {"kind": "quiz", "title": slot.name, "claims": claims, "teacher": {"minutes": slot.minutes}}


def _reference(order: Order) -> Node:
    lessons = [course.lesson(slug) for slug in order.plan.lessons]
    terms = [
        item["children"]
        for lesson in lessons
        for block in prose.blocks(lesson.text("terms"))
        if block["kind"] == "bullet_list"
        for item in block["children"]
    ]
    return {
        "formulas": [{"title": lesson.text("title"), "blocks": _formulas(lesson)} for lesson in lessons],
        "terms": sorted(terms, key=lambda term: prose.plain(term).casefold()),
    }


def answer_key(order: Order, draw: Draw) -> Node:
    return {
        "title": order.heading,
        "paper": order.paper,
        "variant": order.variant,
        "sheets": [
            _quiz(slot, order) if slot.kind == "quiz" else _lesson_sheet(slot, order, draw)
            for slot in order.plan.slots
            if (slot.kind == "cards" and slot.slug in order.plan.lessons) or slot.kind == "quiz"
        ],
        "reference": _reference(order),
        "credits": Text(course.OPENING)["credits"],
        "teacher": {"timetable": order.plan.timetable(), "minutes": order.plan.minutes},
    }


def for_learners(content: Any) -> Any:
    """The same content without anything that is for the teacher."""
    if isinstance(content, dict):
        return {name: for_learners(value) for name, value in content.items() if name != "teacher"}
    return [for_learners(item) for item in content] if isinstance(content, list) else content
