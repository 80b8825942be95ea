"""The fitted model: its checks, its figure and its coefficients."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lib.figures import numbers
from lib.figures.view import Table, View
from lib.lesson_kit import course
from lib.ui import widgets
from lib.ui.address import Address
from lib.ui.figure import live_figure
from lib.ui.your_data import choices
from lib.ui.your_data.checks import show_checks
from lib.ui.your_data.plain import folded, show_table
from lib.ui.your_data.tab import this_tab
from lib.ui.your_data.take_home import take_home
from lib.your_data import pipeline
from lib.your_data.fitting.study import Study
from lib.your_data.reading.table import DataTable
from lib.your_data.scene import PARTS, YourData
from lib.your_data.showing import coefficients, explanation, views
from lib.your_data.showing.odds import leads_with_odds
from lib.your_data.showing.picture import picture_of

NEEDS_TWO = "This view needs two classes. Under **Compare**, choose one class against the rest or against another."


def report(
    study: Study, table: DataTable, address: Address[YourData], top: DeltaGenerator, details: DeltaGenerator
) -> None:
    scene = address.scene
    with top:
        widgets.part_picker("View", PARTS, address, lambda part: address.change({"part": part}))
        trouble = st.container()
        if study.model.trouble:
            trouble.warning("There is no single best fit without a penalty, so this fit is **penalised**.")
            trouble.text(explanation.trouble_text(study.problem, study.model.trouble))
        with trouble:
            show_checks(study, address)
        take_home(study, table, scene) if scene.part == "code" else _figure()
    with details:
        st.text(explanation.what_was_fitted(study))
        if scene.part != "predict":
            widgets.widget(address, "rows")
        if scene.part == "fit":
            st.subheader("What the model learned", anchor=False)
            show_table(coefficients.in_words(study), "yd-sentences")
            st.caption(f"New to odds ratios, intervals and p? [Learn to read a model]({course.card_link('reading')}).")
            with st.container(horizontal=True, key="your_data-row-references"):
                choices.references(study)
            choices.groups(study)
            folded("Standard errors, z, p and AIC", partial(_statistics, study))


@st.fragment
def _figure() -> None:
    if not (fitted := this_tab().fitted):
        st.rerun()
    address, study = Address("your_data", YourData()), pipeline.study(*fitted)
    scene, parts = address.scene, views.TWO_CLASSES if study.has_two_classes else views.SEVERAL_CLASSES
    part, lead = parts.get(scene.part), st.empty()
    with st.container(horizontal=True, key="your_data-row-case"):
        if scene.part == "fit" and leads_with_odds(study) and not choices.wants_a_slice():
            part = views.ODDS_RATIOS._replace(sliders=parts["fit"].sliders)
        case = choices.new_case(study) if scene.part == "predict" else None
        shown = choices.axes(study) if part in (parts["fit"], parts["predict"]) else ()
    lead.markdown(part.lead if part else NEEDS_TWO)
    if part:
        draw = partial(part.draw, picture_of(study, shown, case))
        private = str(hash((fitted, part.view, shown, None if case is None else case.tobytes())))
        live_figure("your_data-figure", draw, scene, part.sliders, address.drag, private=private)
        folded("The figure's numbers", lambda: _numbers(draw(scene)))


def _numbers(view: View) -> None:
    for panel in view.panels:
        rows = [(name, f"{x:.6g}", f"{y:.6g}") for name, x, y in numbers.rows(panel)]
        show_table(Table(panel.title, ("Mark", f"Across: {panel.x.label}", f"Up: {panel.y.label}"), rows))


def _statistics(study: Study) -> None:
    if study.model.errors is None:
        st.markdown("These numbers hold only for a fit without a penalty.")
    for table in () if study.model.errors is None else coefficients.statistics(study):
        show_table(table, "yd-numbers")
