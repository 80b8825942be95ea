import re

import pytest

from lib.browser.log import Log
from lib.cards import card_html
from lib.cards.route import WHY, Alone
from lib.cards.screen import for_learner, for_room
from lib.lesson_kit import course, glossary
from lib.markup.elements import as_string
from lib.plans import plans, presenter, slides
from lib.plans.slides import Show
from tests.teaching.learners import attempt, tap

EVERYTHING = plans.of_lessons(".".join([slug, *course.deck(slug).deeper]) for slug in course.DECKS)


@pytest.mark.parametrize("plan", plans.PLANS.values(), ids=plans.PLANS)
def test_a_ready_plan_leaves_time_for_talk_and_ends_in_a_test_and_practice(plan):
    assert sum(int(length) for _, _, length in plan.timetable()) == plan.minutes == sum(plan.lengths)
    assert all(run.minutes >= 2.5 * sum(bool(step.card.challenge) for step in run.steps) for run in plan.runs)
    assert all(len(run.steps) == len(run.keys) for run in plan.runs if run.keys)
    assert all(plan.beside(step, -1) == step.run[step.run.index(step) - 1] for step in plan.steps if step.card.inherits)
    assert plan.slots[-1].kind == "quiz" and len(plan.exam.questions) == 3 and plan.practice
    assert {slot.slug for slot in plan.slots if slot.kind == "pencil"} <= set(plan.lessons)


def test_a_period_holds_fourteen_cards_and_each_sitting_has_its_own_clock():
    period, school = plans.read("period"), plans.read("school")
    assert len(period.steps) == 14 and all(45 <= length <= 50 for length in period.lengths + school.lengths)
    assert [start for start, _, _ in school.timetable()].count("0:00") == 3
    for number, length in enumerate(school.lengths):
        own = [each for each in slides.of_plan(school) if each.sitting == number]
        assert own[0].begins == 0 and length - 1 < own[-1].ends <= length


@pytest.mark.parametrize(
    ("name", "lessons"),
    [
        ("45", "start,sigmoid,boundary"),
        ("90", "start,linear_failure,sigmoid,boundary,threshold"),
        ("180", "start,linear_failure,sigmoid,boundary,threshold,training,polynomial,softmax,calibration"),
    ],
)
def test_a_plan_that_is_named_by_its_minutes_keeps_its_cards_and_tells_its_real_length(name, lessons):
    plan = plans.read(name)
    assert plan.steps == plans.read(lessons).steps and f" {plan.minutes} minutes" in plan.title


def test_a_cards_bar_and_menu_lead_only_to_cards_that_the_plan_keeps():
    plan = plans.read("period")
    for step in plan.steps:
        here = attempt(Log(), step, route=plan)
        shown = as_string(card_html.bar(here, for_learner(here, step.card.scene)))
        assert set(re.findall(r"learn=(\w+)", shown)) <= {each.card.key for each in plan.steps}


def test_a_slide_that_was_reloaded_at_its_goal_names_no_button_that_it_lacks():
    step = course.step("start/length")
    assert for_room(attempt(Log(), step), step.card.end).verdict is None


def test_a_plan_is_written_in_the_courses_order_and_read_back():
    plan = plans.read("threshold.rare,start,threshold.rates")
    assert plan.name == "start,threshold.rates.rare" and plans.read(plan.name) == plan
    assert [(run.slug, run.run) for run in plan.runs] == [
        ("start", "core"),
        ("threshold", "core"),
        ("threshold", "rates"),
        ("threshold", "rare"),
    ]
    assert plan.public_link("https://lab.example/") == f"https://lab.example/?plan={plan.name}"
    assert plan.public_link("https://a.b", plan.steps[0]) == f"https://a.b/?learn=penguins&plan={plan.name}"
    assert plan.public_link("https://a.b", plan.steps[-1]) == f"https://a.b/threshold?learn=area&plan={plan.name}"
    assert plans.read(EVERYTHING.name) == EVERYTHING and len(EVERYTHING.name) <= 600


@pytest.mark.parametrize("name", ["", ",", "60", "nothing", "threshold.nothing", "threshold.", "90,threshold"])
def test_an_unknown_plan_is_refused(name):
    with pytest.raises(ValueError, match="lesson"):
        plans.read(name)


def test_a_plan_has_only_the_terms_and_mistakes_that_its_cards_teach():
    core, deeper = ({term.names[0] for term in plans.read(name).terms()} for name in ("threshold", "threshold.rates"))
    assert "Accuracy" in core and deeper - core == {"Precision", "Recall", "Specificity", "F1"}
    assert "Feature" not in deeper and [mistake.slug for mistake in plans.read("start,threshold").mistakes()] == [
        "threshold"
    ]
    assert set(EVERYTHING.terms()) == set(glossary.terms())


@pytest.mark.parametrize("plan", [plan for plan in plans.PLANS.values() if plan.lessons], ids=lambda plan: plan.name)
def test_the_quiz_uses_no_term_that_the_plan_skips(plan):
    quiz, skipped = (
        " ".join(f"{claim} {reply}" for _, claim, reply in plan.mistakes()),
        set(glossary.terms()) - set(plan.terms()),
    )
    assert quiz and [term.names[0] for term in skipped if re.search(term.pattern, quiz, re.IGNORECASE)] == []


@pytest.mark.parametrize("slug", course.COURSE)
def test_each_lesson_asks_for_one_sentence(slug):
    assert len(plans.read(slug).asking) == 1


@pytest.mark.parametrize("plan", [plans.PLANS["health"], EVERYTHING], ids=["health", "everything"])
def test_next_walks_exactly_the_plan_and_asks_for_its_sentences(plan):
    log, address, visited = Log(), plan.link(plan.steps[0]), []
    while found := re.match(r"(?:\./|(\w+))\?learn=(\w+)(\.why)?&plan=", address):
        step = course.step(f"{found[1] or course.OPENING}/{found[2]}")
        tap(log, step, "show")
        screen = for_learner(attempt(log, step, route=plan, wants_to_write=bool(found[3])), step.card.end)
        assert (screen.sentence is not None) == bool(found[3]) and not screen.deeper
        visited.append(step.id + (found[3] or ""))
        address = screen.forward.to
    assert address == plan.link()
    assert visited == [step.id + ending for step in plan.steps for ending in ("", WHY)[: 1 + (step in plan.asking)]]


def test_a_sentence_is_asked_for_only_in_a_plan_and_after_the_challenge():
    plan = plans.read("threshold")
    (step,) = plan.asking
    log = Log()
    assert not attempt(log, step, route=plan, wants_to_write=True).writing
    tap(log, step, "show")
    alone = attempt(log, step, wants_to_write=True)
    assert not alone.writing and WHY not in for_learner(alone, step.card.end).forward.to


def test_every_slide_has_a_name_a_time_and_notes_and_holds_back_its_answer():
    for plan in (plans.PLANS["180"], plans.PLANS["analysts"], plans.PLANS["school"], EVERYTHING):
        every = slides.of_plan(plan)
        assert len({each.name for each in every}) == len(every) and max(len(each.name) for each in every) <= 40
        assert [each.step for each in every if each.step and not each.skill] == list(plan.steps)
        assert (times := [(each.sitting, each.begins) for each in every]) == sorted(times)
        for each in every:
            show = Show(plan, each, "https://lab.example")
            assert as_string(presenter.notes(show))
            if each.step and each.step.card.challenge:
                asked = str(card_html.slots(for_room(attempt(Log(), each.step, route=Alone("")), each.step.card.scene)))
                assert "data-tone" not in asked and each.step.deck.words(each.step.card, "why") not in asked
