"""The downloads. Each is made when it is asked for, from what the tab holds then."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from lib.ui.download import download_button
from lib.ui.your_data.plain import folded, one_of
from lib.ui.your_data.tab import this_tab
from lib.your_data import pipeline
from lib.your_data.fitting.study import Study
from lib.your_data.reading.table import DataTable
from lib.your_data.scene import YourData
from lib.your_data.showing import explanation, notebook, script
from lib.your_data.showing.downloads import coefficients_csv, predictions_csv
from lib.your_data.showing.notebook_reading import date_columns

PASTED_FILE = "table.txt"
NOTEBOOK_TYPE = "application/x-ipynb+json"
NOTEBOOK = (
    "The notebook reads your own file, locks a test set away, fills the gaps, compares the model with the baseline, "
    "picks the threshold by cross-validation, and tests once. Then it scores any new file. It runs in Jupyter or Colab."
)


def take_home(study: Study, table: DataTable, scene: YourData) -> None:
    tab = this_tab()

    def fit() -> Study:
        return pipeline.study(*tab.fitted)

    def with_original(write: Callable[..., bytes], *arguments: object) -> Callable[[], bytes]:
        return lambda: pipeline.download_with_original(tab.fitted[0], tab.fitted[1], partial(write, fit(), *arguments))

    st.subheader("Do the real job", anchor=False)
    st.markdown(NOTEBOOK)
    if study.problem.rarest < notebook.FEWEST_CASES:
        st.info(f"To lock a test set away, it needs at least {notebook.FEWEST_CASES} rows of each class.")
    elif tab.loaded:
        name = PASTED_FILE if tab.loaded.origin == "paste" else tab.loaded.name
        make = with_original(notebook.notebook, scene, name, _test_set(study, table))
        with st.container(horizontal=True):
            download_button("Download the notebook", make, "your_data.ipynb", NOTEBOOK_TYPE, type="primary")
            if tab.loaded.origin != "upload":
                download_button("Download the table that it reads", lambda: tab.fitted[0].content, name, "text/plain")
    st.subheader("Keep this fit", anchor=False)
    threshold = f" The threshold is {scene.threshold:g}." if study.has_two_classes else ""
    st.text(f"{explanation.source_of_counts(study)}{threshold} The predictions come with your own columns.")
    with st.container(horizontal=True):
        predictions = with_original(predictions_csv, scene)
        download_button("Download the predictions", predictions, "predictions.csv", "text/csv")
        download_button("Download the coefficients", lambda: coefficients_csv(fit()), "coefficients.csv", "text/csv")
        download_button("Download the script", lambda: _script(fit(), scene), "your_data.py", "text/x-python")
    st.caption("The script repeats this fit, and has your data inside. It needs `pip install pandas scikit-learn`.")
    folded("Read the script", lambda: st.code(script.script_of(study, scene).preview(), language="python"))


def _script(study: Study, scene: YourData) -> bytes:
    return pipeline.download(partial(script.source, study, scene), len(study.cases) * (len(study.problem.features) + 2))


def _test_set(study: Study, table: DataTable) -> str:
    dated = [name for name in date_columns(table) if name != study.problem.request.outcome.column]
    latest = {name: f"The latest fifth by {table.columns[name].short}" for name in dated}
    with st.container(horizontal=True, key="your_data-row-test"):
        return one_of("Test set", {"": "A random fifth of the rows"} | latest) if dated else ""
