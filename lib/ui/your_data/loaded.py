"""The page once it has data. Importing this loads pandas and SciPy."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lib.datasets.upload import UploadError
from lib.model.split import TooFewCasesError
from lib.own_data.document import Document
from lib.own_data.limits import Refusal
from lib.own_data.names import short
from lib.own_data.scene import YourData
from lib.own_data.workspace import Workspace
from lib.ui.address import Address
from lib.ui.your_data import choices, reading
from lib.ui.your_data.report import report

REFUSALS = (UploadError, Refusal, TooFewCasesError)


def show_loaded(mine: Workspace, address: Address[YourData], side: DeltaGenerator, stage: DeltaGenerator) -> None:
    if arrival := mine.arrival:
        try:
            opened = Document(*arrival)
            if mine.arrival is arrival:  # a newer file may have come while this one was opened
                mine.document, mine.arrival = opened, None
        except UploadError as refusal:
            mine.release(str(refusal))
        del arrival
    if (document := mine.document) is None:
        st.rerun()
    # Each has a fixed place, so that an open menu below is not rebuilt when the result changes.
    progress, result, understood, corrections = (stage.container() for _ in range(4))
    table, hold = None, partial(mine.hold, mine.token)
    with side:
        st.text(f"Using {short(document.name)}")
        sheet = reading.choose_sheet(document)
    try:
        with progress, st.spinner("Reading the table…"):
            table = document.read(sheet, reading.corrections(sheet), hold)
        with side:
            request = choices.choose_request(table, document.likely_outcome, address)
        with progress, st.spinner("Fitting…"):
            study = document.fit(table, request, hold)
        with side:
            picture = document.draw(study, choices.choose_axes(study.problem))
        with result:
            report(table, picture, address)
    except REFUSALS as refusal:
        if document.grid is None and len(document.sheets) < 2:  # no choice could mend it
            mine.release(str(refusal))
            st.rerun()
        result.warning("There is nothing to show with these choices.")
        result.text(str(refusal))
        if isinstance(refusal, UploadError) and document.grid:
            result.markdown("The header row and the decimal mark are under **Correct how it was read**, below.")
    if table:
        with understood:
            reading.preview(document, table)
    with corrections:
        reading.correct(document, table, sheet)
