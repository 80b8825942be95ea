"""A worksheet's pencil exercises. Teachers hold printed keys, so a released variant never changes."""

import json
from pathlib import Path

import numpy as np
import pytest

from lib.handouts import tasks
from lib.handouts.order import Order
from lib.plans import plans

RELEASED = json.loads(Path(__file__).with_name("released_pencil.json").read_text(encoding="utf-8"))


def said(nodes):
    return "".join(node.get("text") or said(node.get("children", [])) for node in nodes).replace("\xa0", " ")


def outline(panel, *_):
    """The axes, and the box around each mark."""
    boxes = [np.round([min(mark.x), max(mark.x), min(mark.y), max(mark.y)], 2) + 0.0 for mark in panel.marks]
    named = [f"{mark.style.name} {box.tolist()}" for mark, box in zip(panel.marks, boxes, strict=True)]
    return "; ".join([f"{panel.x.ends} by {panel.y.ends}", *named])


def shown(picture):
    rows = [picture["table"]["header"], *picture["table"]["rows"]] if picture["table"] else []
    return " / ".join([*(panel["svg"] for panel in picture["panels"]), *map(" | ".join, rows)])


def as_printed(slug, variant):
    task = tasks.of_pencil(slug, Order(plans.read(slug), "https://lab.example", variant=variant), outline)
    solved = task["teacher"]
    return [said(task["question"]), shown(task["picture"]), said(solved["why"]), shown(solved["picture"])]


@pytest.mark.parametrize("slug", RELEASED)
def test_a_released_variant_keeps_its_numbers(slug):
    assert {variant: as_printed(slug, int(variant)) for variant in RELEASED[slug]} == RELEASED[slug]


@pytest.mark.parametrize("slug", RELEASED)
def test_any_four_variants_in_a_row_differ(slug):
    asked = [tuple(as_printed(slug, variant)[:2]) for variant in range(1, 13)]
    assert all(len(set(asked[start : start + 4])) == 4 for start in range(9))
