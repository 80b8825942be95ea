"""The page once it has data: the table, any question about it, and the fit."""

from contextlib import suppress
from functools import partial

import streamlit as st

from lib.ui.address import Address
from lib.ui.your_data import checks, choices, reading, source
from lib.ui.your_data.plain import folded
from lib.ui.your_data.report import report
from lib.ui.your_data.tab import DataTab
from lib.your_data import pipeline
from lib.your_data.limits import Interruption, Refusal
from lib.your_data.names import quote, short
from lib.your_data.reading.questions import Reading
from lib.your_data.scene import YourData


def open_arrival(tab: DataTab) -> None:
    """A refused file leaves the loaded one in place."""
    if (arrival := tab.arrival) and not tab.notice:
        notice = ""
        try:
            pipeline.table(arrival.file, Reading())
        except Interruption as interruption:
            if tab.arrival is arrival:
                tab.arrival, tab.notice = None, f"{quote(arrival.name)} was not loaded. {interruption} Load it again."
        except Refusal as refusal:
            notice = f"{quote(arrival.name)} was not loaded. {refusal}" if tab.loaded else ""
        if tab.arrival is arrival:  # a newer file may have come meanwhile
            tab.notice = notice
            if not notice:
                tab.adopt()


def show(tab: DataTab, address: Address[YourData]) -> None:
    if tab.loaded is None:
        st.rerun()
    (name, file, _), corrections, table = tab.loaded, tab.reading, None
    source.other_data(f"Using {short(name)}", address.scene)
    # Each has a fixed place, so that an open menu is not rebuilt when the result changes.
    notice, guessed = st.container(), st.container(horizontal=True, key="your_data-row")
    stage = st.container(key="your_data-stage")
    top, menus = stage.container(key="your_data-top"), stage.container(horizontal=True, key="your_data-row-choices")
    progress, result, details, understood = top.container(), top.container(), stage.container(), stage.container()
    if tab.notice:
        notice.warning("Your table is still here, because the new one could not be used.")
        notice.text(tab.notice)
        if tab.arrival:
            notice.button("Switch to it, and correct how it is read", on_click=tab.adopt)
    try:
        with progress, st.spinner("Reading your table…"):
            table = pipeline.table(file, corrections)
        with menus:
            request = choices.choose(table, address.scene)
        if question := table.question(request.outcome.column, request.features):
            with result:
                reading.ask(question)
        else:
            with progress, st.spinner("Fitting…"):
                study = pipeline.study(file, corrections, request)
            if study.far_rows:
                with result:
                    checks.ask_about(study.far_rows, table)
            else:
                tab.fitted = file, corrections, request
                report(study, table, address, result, details)
    except Interruption as interruption:
        result.warning(str(interruption))
        result.button("Try again")
    except Refusal as refusal:
        result.warning("There is no fit with these choices." if table else "This could not be read as a table.")
        result.text(str(refusal))
    with guessed, suppress(Refusal):
        reading.sheet_menu(file, table)
        if table and reading.has_code_page(file, table):
            reading.encoding_menu(file, table)
    with understood:
        if table:
            folded("Degree and penalty", partial(choices.degree_and_penalty, address))
            reading.preview(table)
        folded("Correct how it was read", partial(reading.correct, file, table), expanded=table is None)
