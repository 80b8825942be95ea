"""The fitted model: its figure, its coefficients and its downloads."""

from functools import partial

import streamlit as st

from lib.datasets.upload import Table
from lib.figures.view import View
from lib.own_data import explanation, results, views
from lib.own_data.picture import Picture
from lib.own_data.scene import PARTS, YourData
from lib.own_data.script import your_data_script
from lib.own_data.study import Study
from lib.ui import widgets
from lib.ui.address import Address
from lib.ui.code import show_code
from lib.ui.download import download_button
from lib.ui.extras import numbers_tables
from lib.ui.live import live_figure
from lib.ui.your_data.tab import workspace

NEEDS_TWO = "This view needs two classes. Under **Compare**, choose one class against the rest or against another."


def report(table: Table, picture: Picture, address: Address[YourData]) -> None:
    study, scene = picture.study, address.scene
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        widgets.part_picker("View", PARTS, address, lambda part: address.change({"part": part}))
        with st.container(width="content"):
            widgets.widget(address, "rows")
    st.text(f"{explanation.rows_used(study.problem)} {explanation.kind_of_fit(study)}")
    with st.container():
        if study.model.trouble:
            st.warning("There is no single best fit without a penalty, so this fit is **penalised**.")
            st.text(explanation.trouble_text(study.problem, study.model.trouble))
        with st.spinner("Cross-validating…"):
            study.predictions(scene.cross_validated)
    if scene.part == "code":
        _downloads(study, scene)
        return
    part = views.part_of(picture, scene)
    st.markdown(part.lead if part else NEEDS_TWO)
    if part:
        _figure()
    if scene.part == "fit":
        _coefficients(study)
    for name in study.problem.frame.columns:
        if notes := table.columns[name].notes:
            st.text(f"{name}: {' '.join(notes)}")


@st.fragment
def _figure() -> None:
    """Takes no arguments, which Streamlit would keep after the table is released."""
    mine, address = workspace(), Address("your_data", YourData())
    document, scene = mine.document, address.scene
    picture = document.picture if document else None
    part = views.part_of(picture, scene) if picture else None
    if not (document and picture and part):
        st.rerun()
    predictions = picture.study.predictions(scene.cross_validated)

    def draw(moved: YourData) -> View:
        return part.draw(views.Shown(picture, predictions, moved))

    private = f"{mine.token} {document.revision}"
    live_figure("your_data-figure", draw, scene, part.sliders, address.change, private=private)
    folder = st.expander("The figure's numbers", key="your_data-numbers", on_change=address.change)
    if folder.open:
        with folder:
            numbers_tables(draw(scene))


def _coefficients(study: Study) -> None:
    table = results.coefficient_table(study)
    digits = st.column_config.NumberColumn(format="%.7g")
    formats = dict.fromkeys(table.select_dtypes("number").columns, digits)
    st.dataframe(table, hide_index=True, column_config=formats, placeholder="", alt="Coefficients")
    if references := explanation.references(study.problem):
        st.text(references)
    meaning = "One more unit of a feature adds its coefficient to the score, and multiplies the odds by its odds ratio."
    if len(study.problem.terms[-1].factors) > 1:
        meaning = "A feature is now in several terms, which change together. So don't read one odds ratio alone."
    if study.model.errors is not None:
        meaning += " The last two columns are the odds ratio's 95% interval. If it includes 1, there may be no effect."
    st.caption(meaning)


def _downloads(study: Study, scene: YourData) -> None:
    predictions = study.predictions(scene.cross_validated)
    threshold = f" The threshold is {scene.threshold:g}." if study.has_two_classes else ""
    st.text(f"{explanation.source_of_counts(study, predictions)}{threshold}")
    files = {
        "predictions": partial(results.predictions_csv, study, predictions, scene.threshold),
        "coefficients": partial(results.coefficients_csv, study),
    }
    with st.container(horizontal=True):
        for name, write in files.items():
            download_button(f"Download the {name}", write, f"{name}.csv", "text/csv")
    show_code(your_data_script(study, scene), "your_data")
