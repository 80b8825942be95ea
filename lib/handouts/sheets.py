"""The content of the handouts, as data for the template.

Whatever only the teacher may see is under a key named "teacher". The worksheet is the same data without those.
"""

from typing import Any

from lib.handouts import prose, selection, tasks
from lib.handouts.order import Order, heading
from lib.handouts.prose import Node
from lib.handouts.tasks import Draw
from lib.lesson_kit import course
from lib.lesson_kit.deck import CORE
from lib.lesson_kit.text import Text
from lib.plans.plans import Plan
from lib.plans.slots import Slot


def _section(run: Slot, name: str) -> list[Node]:
    """From a lesson's text.md, which speaks of its core."""
    if run.run != CORE or name not in Text(run.slug).sections:
        return []
    text = course.lesson(run.slug).text(name) if run.slug in course.COURSE else Text(run.slug)[name]
    return prose.blocks(text)


def _run(run: Slot, order: Order, draw: Draw) -> Node:
    printed = selection.cards(run, order.short)
    work = [tasks.of_card(step, order, draw) for step in printed]
    if run.is_whole_core and run.slug in selection.pencil_lessons(order.plan, order.short):
        work.append(tasks.of_pencil(run.slug, order, draw))
    others = [step for step in run.steps if step.card.challenge and step not in printed]
    return {
        "title": run.name,
        "idea": _section(run, "idea"),
        "tasks": work,
        "teacher": {
            "minutes": run.minutes,
            "others": [(prose.phrase(step.wording.title), prose.phrase(tasks.in_brief(step))) for step in others],
            **{name: _section(run, name) for name in ("objective", "show", "misconceptions")},
        },
    }


def _quiz(plan: Plan) -> list[Node]:
    """A lesson's common mistake is a quoted claim and then its correction: a question and its answer."""
    mistakes = plan.mistakes() if any(slot.kind == "quiz" for slot in plan.slots) else []
    return [
        {"lesson": Text(each.slug)["name"], "claim": prose.phrase(each.claim), "teacher": prose.blocks(each.correction)}
        for each in mistakes
    ]


def answer_key(order: Order, draw: Draw) -> Node:
    plan = order.plan
    terms = sorted(plan.terms(), key=lambda term: term.names[0].casefold())
    return {
        "title": heading(order.title),
        "paper": order.paper,
        "variant": order.variant,
        "short": order.short,
        "link": plan.public_link(order.address),
        "runs": [_run(run, order, draw) for run in plan.runs],
        "quiz": _quiz(plan),
        "formulas": [(prose.phrase(name), prose.phrase(formula)) for name, formula in selection.formulas(plan)],
        "terms": [(term.names[0], prose.phrase(term.meaning)) for term in terms],
        "credits": Text(course.OPENING)["credits"],
        "teacher": {"timetable": plan.timetable(), "minutes": plan.minutes},
    }


def for_learners(content: Any) -> Any:
    """The same content without anything that is for the teacher."""
    if isinstance(content, dict):
        return {name: for_learners(value) for name, value in content.items() if name != "teacher"}
    return [for_learners(item) for item in content] if isinstance(content, list) else content
