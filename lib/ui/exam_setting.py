"""Set a test: choose its skills, and then print it, give it by class code or set the skills as homework."""

from collections.abc import Callable

import streamlit as st

from lib.figures import words
from lib.handouts.order import MOST_VERSIONS, USUAL_LENGTH, ExamOrder
from lib.lesson_kit.text import Text
from lib.plans.plans import LONGEST_TEST, Plan, of_test
from lib.practice.catalogue import every_skill
from lib.practice.exam import Exam
from lib.ui.printing import Settings, offer

USUAL_VERSIONS = 30


def _exam(plan: Plan) -> Exam:
    """The skills begin as those that the plan teaches."""
    skills = every_skill()
    chosen = st.multiselect(
        "Skills",
        list(skills),
        plan.exam.skills,
        format_func=lambda key: f"{Text(skills[key].lesson)['name']}: {skills[key].title}",
        placeholder="Choose the skills to test",
        key=f"test-skills-{plan.name}",
        persist_state="session",
    )
    length = st.number_input(
        "Questions", 1, LONGEST_TEST, USUAL_LENGTH, key="test-length", width=140, persist_state="session"
    )
    return Exam(tuple(key for key in skills if key in chosen), length)


def _on_paper(exam: Exam, settings: Settings) -> None:
    st.subheader("On paper", anchor=False)
    versions = st.number_input(
        "Versions",
        1,
        MOST_VERSIONS,
        USUAL_VERSIONS,
        help="Each has its own numbers, on one sheet. The title and the paper are those under Print it.",
        key="test-versions",
        width=140,
        persist_state="session",
    )
    try:
        order = ExamOrder(exam, settings.title, settings.paper, versions=versions)
    except ValueError as problem:
        st.info(str(problem))
        return
    offer(order, "handouts-test", "Print the test", ("Download the test", "Download its key"))


def show_exam_setting(plan: Plan, address: str, settings: Settings, start_class: Callable[[str, str], object]) -> None:
    """`start_class` shows the button that starts a live class, given its label and a plan's name."""
    with (folder := st.expander("Set a test", key="test-folder", on_change="rerun")):
        if not folder.open:
            return
        st.markdown("Everyone gets the same kinds of question, each with their own numbers.")
        exam = _exam(plan)
        if not exam.skills:
            st.info("Choose at least one skill.")
            return
        if exam.length < len(exam.skills):
            asked = " · ".join(skill.title for skill, _ in exam.questions)
            st.caption(f"There is room for {exam.length} of your {words.count(len(exam.skills), 'skill')}: {asked}")
        _on_paper(exam, settings)
        st.subheader("On their phones", anchor=False)
        start_class("Give it by class code", of_test(exam).name)
        st.subheader("Set these as homework", anchor=False)
        st.markdown("Send this link. It lets learners practise these skills, with fresh numbers each time.")
        st.code(f"{address.rstrip('/')}/practice?skills={','.join(exam.skills)}", language=None, wrap_lines=True)
