"""Challenge results. They are kept in the learner's browser, so that a reload loses nothing."""

import csv
import io

import orjson
import streamlit as st

from lib.lesson_kit import course
from lib.lesson_kit.challenges import Predict
from lib.ui.components import component

SOLVED = "solved"
MOST_CHARACTERS = 40


def results() -> dict[str, str]:
    """By "lesson/challenge": the option that was chosen first, or SOLVED for a goal that was reached."""
    found: dict[str, str] = st.session_state.setdefault("results", {})
    return found


def forget() -> None:
    results().clear()
    st.session_state["forget-results"] = True


def keep_in_browser() -> None:
    """Call after anything that records a result."""

    def recall() -> None:
        stored = st.session_state["memory"]["stored"]
        results().update({name: str(stored[name])[:MOST_CHARACTERS] for name in known if name in stored})

    known = [f"{slug}/{key}" for slug in course.COURSE for key in course.challenge_keys(slug)]
    data = {"results": results(), "forget": st.session_state.pop("forget-results", False)}
    # As bytes: for any other kind of data, Streamlit would import pandas.
    component("memory")(key="memory", data=orjson.dumps(data), on_stored_change=recall)


def done(slug: str) -> tuple[int, int]:
    keys = course.challenge_keys(slug)
    return sum(f"{slug}/{key}" in results() for key in keys), len(keys)


def as_csv(recorded: dict[str, str]) -> bytes:
    """Only the lessons' own words are written, never the stored text."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(["Lesson", "Challenge", "Result", "Your answer"])
    for slug in course.COURSE:
        lesson = course.lesson(slug)
        for challenge in lesson.challenges:
            text, result = lesson.challenge_text(challenge), recorded.get(f"{slug}/{challenge.key}")
            if result in text.options and isinstance(challenge, Predict):
                verdict = "right" if result == lesson.right_option(challenge) else "wrong"
            else:
                verdict = SOLVED if result == SOLVED else "not done"
            answer = f"Chose: {text.options[result]}" if result in text.options else ""
            writer.writerow([course.title(slug), " ".join(text.question.split()), verdict, answer])
    return sheet.getvalue().encode("utf-8-sig")
