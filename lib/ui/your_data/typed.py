"""A field for a number, which is read like a cell. Streamlit's own would take 7,5 for 75."""

import pyarrow as pa
import streamlit as st

from lib.ui.your_data.plain import bound
from lib.ui.your_data.tab import this_tab
from lib.your_data import limits
from lib.your_data.names import quote, written
from lib.your_data.reading.numerals import Numerals


def typed_number(label: str, key: str, default: float) -> float:
    """The field then shows the number that was understood. What is no number changes nothing, and the page says so."""
    choices = this_tab().choices

    def typed(text: str) -> None:
        numerals = Numerals(pa.array([text.strip()]))
        point, comma = (float(numerals.values(mark)[0]) for mark in ".,")
        if not abs(point) <= limits.VALUE or "/" in text:
            choices[f"{key} refused"] = f"{quote(text)} is not a number that can be used here."
        elif point != comma and "," in text:
            choices[f"{key} refused"] = f"Is {quote(text)} {written(comma)} or {written(point)}? Type one of those."
        else:
            choices[key], choices[f"{key} refused"] = point, ""

    value = float(choices.get(key, default))
    with st.container(gap=None):
        st.text_input(label, max_chars=40, autocomplete="off", **bound(key, written(value), typed))
        if refusal := choices.get(f"{key} refused"):
            st.text(refusal)
    return value
