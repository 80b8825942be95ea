import re

import pytest

from lib.handouts import prose
from lib.lesson_kit import course


def landmarks(formula):
    """Its digits and square brackets, other than the brackets that Typst puts around words."""
    return re.findall(r"[\d\[\]]", re.sub(r"#text\[(.*?)\]", r"\1", formula))


def test_a_sized_bracket_is_kept():
    assert prose.plain(prose.phrase(r"$\ln\bigl(y\bigr) \Big[x\Big]$")).replace(" ", "") == "ln(y)[x]"


@pytest.mark.parametrize("slug", course.COURSE)
def test_no_formula_loses_a_digit_or_a_square_bracket(slug):
    tokens = prose.PARSER.parse("\n\n".join(course.lesson(slug).sections.values()))
    everything = [*tokens, *(child for token in tokens for child in token.children or [])]
    formulas = [token.content for token in everything if token.type.startswith("math") and "{{" not in token.content]
    assert formulas
    for latex in formulas:
        assert landmarks(prose.plain(prose.blocks(f"$$\n{latex.strip()}\n$$"))) == landmarks(latex), latex
