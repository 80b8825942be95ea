"""What must hold for every problem of every skill."""

import pkgutil
import re
from collections import Counter
from importlib import import_module

import numpy as np
import pytest

from lib.lesson_kit import course
from lib.lesson_kit.problems import BETWEEN, read_asked, step_of, step_to_mark
from lib.live_figure.reply import pack
from lib.markup.elements import prose
from lib.practice.catalogue import every_skill
from tests.lessons.scenes import assert_drawable
from tests.lessons.test_cards import count_words
from tests.practice import oracles

for module in pkgutil.iter_modules(oracles.__path__):
    import_module(f"{oracles.__name__}.{module.name}")

SEEDS, DRAWN = 1000, 12
ROUNDINGS = {"whole": 0, "nearest": 0, "one decimal": 1, "two decimals": 2, "three decimals": 3, "four decimals": 4}
each_skill = pytest.mark.parametrize("skill", every_skill().values(), ids=every_skill())


def sensibly_rounded(number, blank):
    """To three significant digits or two decimals, whichever keeps more. A percentage needs one decimal."""
    return f"{number:.3g}" if abs(number) < 1 else f"{number:.{1 if blank.unit == '%' else 2}f}"


@each_skill
def test_each_answer_agrees_with_an_oracle_and_no_wrong_method_passes(skill):
    questions, letters = set(), Counter()
    for seed in map(str, range(SEEDS)):
        form = int(seed) % len(skill.forms)
        problem = skill.problem(form, seed)
        asked, teaching = skill.pose(problem, form, seed, "key")
        step, expected = step_to_mark(read_asked(asked.as_text())), oracles.ORACLES[skill.key](**problem.given)
        if asked.options:
            assert 2 <= len(asked.options) <= 4
            assert [expected in option for option in asked.options] == [
                key == asked.right for key in step.wording.options
            ]
            letters[asked.right] += 1
        else:
            expected = np.atleast_1d(expected).tolist()
            assert [blank.answer for blank in asked.blanks] == pytest.approx(expected, rel=1e-6, abs=1e-9), seed
            for typed in (map(repr, expected), map(sensibly_rounded, expected, asked.blanks)):
                assert step.judge(BETWEEN.join(typed)).right, (seed, expected)
            places = min((n for said, n in ROUNDINGS.items() if said in asked.question), default=None)
            as_told = (repr(round(number, 4 if places is None else places)) for number in expected)
            assert step.judge(BETWEEN.join(as_told)).right, (seed, expected)
            assert places is not None or np.allclose(expected, np.round(expected, 4), rtol=0, atol=1e-9), seed
        assert step.judge(step.solution).right and asked.wrong
        assert [asked.method(step.judge(given)) for given in step.wrong_answers] == [
            one.name for one in sorted(asked.wrong, key=lambda one: one.option)
        ], seed
        said = " ".join([asked.question, *asked.options, teaching.hint, teaching.solution, *teaching.replies])
        assert not re.search(r"\b(nan|inf|None)\b|np\.|\d\.\d{7}|\+ [-−]|[^\w${(]-\d|  ", said), said
        questions.add(repr((asked.question, problem.given)))
    assert len(questions) >= 100 and max(letters.values(), default=0) < 0.6 * letters.total() + 1


@each_skill
def test_a_problem_is_short_enough_for_a_phone_and_can_be_drawn(skill):
    assert re.fullmatch("[a-z]+", skill.key) and len(skill.title) <= 28 and course.step(skill.card)
    assert len(skill.forms) >= 2
    for form in range(len(skill.forms)):
        for seed in map(str, range(DRAWN)):
            asked, teaching = skill.ask(form, seed, "key")
            assert skill.ask(form, seed, "key")[0] == asked
            assert count_words(asked.question) <= 60 and count_words(teaching.solution) <= 55
            assert all(0 < count_words(words) <= 28 for words in (teaching.hint, *teaching.replies))
            assert len(asked.blanks) <= 4 and all(blank.label for blank in asked.blanks[1:])
            assert teaching.solved.caption and (teaching.solved.panels or teaching.solved.table)
            step = step_of(asked, teaching)
            assert prose(f"{asked.question}\n\n{teaching.solution}", step.deck.text, "key")
            for view in (view for view in (teaching.picture, teaching.solved) if view.panels):
                assert_drawable(view)
                assert view.caption and pack(lambda _, view=view: view, step.card.scene, (), "", "")
