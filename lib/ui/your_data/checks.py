"""The checks on a fit, each with the press that acts on it, and the question about far rows."""

import streamlit as st

from lib.lesson_kit import course
from lib.ui.address import Address
from lib.ui.your_data import reading
from lib.ui.your_data.choices import FILLS
from lib.ui.your_data.tab import this_tab
from lib.your_data.fitting.far_rows import FarRows
from lib.your_data.fitting.study import Study
from lib.your_data.reading.table import DataTable
from lib.your_data.scene import YourData
from lib.your_data.showing.checks import Check, checks


def _act(check: Check, features: tuple[str, ...], address: Address[YourData]) -> None:
    match check.action:
        case "set":
            address.change({check.subject: check.value})
        case "remove":
            this_tab().choices["Features"] = [name for name in features if name != check.subject]
        case "fill":
            this_tab().choices[FILLS] = True
        case "group":
            reading.treat_as_groups(check.subject, features)


def show_checks(study: Study, address: Address[YourData]) -> None:
    """Outside the figure's own runs, so that it doesn't move the slider between two drags."""
    if not (found := checks(study, address.scene.threshold)):
        return
    with st.container(key="your_data-checks", gap="xsmall"):
        st.markdown("**Before you trust this fit**")
        for check in found:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.text(check.sentence, width="stretch")
                key = f"your_data-check-{check.action}-{check.subject}"  # a second tap must not act on the next
                st.button(check.button, key, on_click=_act, args=(check, study.problem.request.features, address))
                st.link_button("Why?", course.card_link(*check.card.split("/")), type="tertiary")


def ask_about(far: FarRows, table: DataTable) -> None:
    def answered(answer: str) -> None:
        if answer == "yes":
            reading.answer(("far", far.feature), answer)
        else:
            reading.leave_out([*table.not_cases.tolist(), *far.row_numbers.tolist()])

    them = "them" if len(far.row_numbers) > 1 else "it"
    answers = {"no": f"No, leave {them} out", "yes": f"Yes, keep {them}"}
    reading.question_box(f"far {far.feature} {far.row_numbers[0]}", far.question, answers, answered)
