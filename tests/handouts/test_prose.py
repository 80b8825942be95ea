"""Formulas, read back from a typeset page."""

import json
import re
from pathlib import Path

import pytest
import typst

from lib.handouts import jobs, prose
from lib.lesson_kit.text import LESSONS
from tests.handouts import reading

PAGE = b"""#import "mathml.typ": mathml
#for node in json(bytes(sys.inputs.formulas)) { page(width: auto, height: auto, math.equation(mathml(node))) }"""


def typeset(*formulas):
    nodes = json.dumps([prose.blocks(f"$${latex}$$")[0] for latex in formulas])
    pdf = typst.compile(PAGE, root=Path(jobs.__file__).parent, sys_inputs={"formulas": nodes}, ignore_system_fonts=True)
    return [reading.squeezed(page) for page in reading.pages(pdf)]


def test_a_formula_reads_as_it_was_written():
    assert typeset(r"-\ln\bigl(1 - p\bigr) \ge w_1 x^{2}", r"\text{a < b #c} \times \sigma") == [
        "−ln(1−p)≥w1x2",
        "a<b#c×σ",
    ]


def test_what_paper_cannot_show_is_refused_and_not_dropped():
    with pytest.raises(typst.TypstError, match="paper can't show"):
        typeset(r"\begin{matrix} 1 & 2 \end{matrix}")


def test_no_formula_of_the_course_loses_a_digit_or_a_bracket():
    tokens = [token for path in LESSONS.glob("*/*.md") for token in prose.PARSER.parse(path.read_text("utf-8"))]
    everything = [*tokens, *(child for token in tokens for child in token.children or [])]
    formulas = [token.content for token in everything if token.type.startswith("math") and "{{" not in token.content]
    assert len(formulas) > 50
    for latex, page in zip(formulas, typeset(*formulas), strict=True):
        assert sorted(re.findall(r"[\d()\[\]]", page)) == sorted(re.findall(r"[\d()\[\]]", latex)), latex
