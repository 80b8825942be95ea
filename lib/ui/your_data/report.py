"""The fitted model: its figure, its coefficients and its downloads."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lib.figures import numbers
from lib.figures.view import Table, View
from lib.ui import widgets
from lib.ui.address import Address
from lib.ui.download import download_button
from lib.ui.figure import live_figure
from lib.ui.your_data import choices
from lib.ui.your_data.plain import folded, show_table
from lib.ui.your_data.tab import this_tab
from lib.your_data import pipeline
from lib.your_data.fitting.study import Study
from lib.your_data.scene import PARTS, YourData
from lib.your_data.showing import coefficients, downloads, explanation, script, views
from lib.your_data.showing.picture import picture_of

NEEDS_TWO = "This view needs two classes. Under **Compare**, choose one class against the rest or against another."


def report(study: Study, address: Address[YourData], top: DeltaGenerator, details: DeltaGenerator) -> None:
    scene = address.scene
    with top:
        widgets.part_picker("View", PARTS, address, lambda part: address.change({"part": part}))
        trouble = st.container()
        if study.model.trouble:
            trouble.warning("There is no single best fit without a penalty, so this fit is **penalised**.")
            trouble.text(explanation.trouble_text(study.problem, study.model.trouble))
        _downloads(study, scene) if scene.part == "code" else _figure()
    with details:
        st.text(explanation.what_was_fitted(study))
        if scene.part != "predict":
            widgets.widget(address, "rows")
        if scene.part == "fit":
            st.subheader("What the model learned", anchor=False)
            show_table(coefficients.in_words(study), "yd-sentences")
            with st.container(horizontal=True, key="your_data-row-references"):
                choices.references(study)
            folded("Standard errors, z, p and AIC", partial(_statistics, study))


@st.fragment
def _figure() -> None:
    if not (fitted := this_tab().fitted):
        st.rerun()
    address, study = Address("your_data", YourData()), pipeline.study(*fitted)
    scene, parts = address.scene, views.TWO_CLASSES if study.has_two_classes else views.SEVERAL_CLASSES
    st.markdown(parts[scene.part].lead if scene.part in parts else NEEDS_TWO)
    if part := parts.get(scene.part):
        with st.container(horizontal=True, key="your_data-row-case"):
            case = choices.new_case(study) if scene.part == "predict" else None
            shown = choices.axes(study) if scene.part in ("fit", "predict") else ()
        draw = partial(part.draw, picture_of(study, shown, case))
        private = str(hash((fitted, shown, None if case is None else case.tobytes())))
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
        show_table(table)


def _downloads(study: Study, scene: YourData) -> None:
    def offer(label: str, write: Callable[[Study, YourData], bytes], name: str, mime: str) -> None:
        download_button(label, lambda: pipeline.download(pipeline.study(*tab.fitted), write, scene), name, mime)

    tab, threshold = this_tab(), f" The threshold is {scene.threshold:g}." if study.has_two_classes else ""
    st.text(f"{explanation.source_of_counts(study)}{threshold}")
    with st.container(horizontal=True):
        offer("Download the predictions", downloads.predictions_csv, "predictions.csv", "text/csv")
        offer("Download the coefficients", downloads.coefficients_csv, "coefficients.csv", "text/csv")
        offer("Download the script", script.source, "your_data.py", "text/x-python")
        offer("Download as a notebook", script.notebook, "your_data.ipynb", "application/x-ipynb+json")
    st.caption("This script stands alone and has your data inside. It needs `pip install pandas scikit-learn`.")
    st.code(script.script_of(study, scene).preview(), language="python")
