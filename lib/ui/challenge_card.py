"""The card beside the figure: one challenge at a time."""

from typing import Any, Literal

import streamlit as st

from lib.lesson_kit.challenges import Predict, Reach
from lib.lesson_kit.controls import Points
from lib.lesson_kit.lesson import ChallengeText, Lesson
from lib.lesson_kit.scene import S, controls_of
from lib.ui.address import Address
from lib.ui.progress import SOLVED, results
from lib.ui.widgets import open_part

Standing = Literal["answered", "ready", "elsewhere", "reached", "by button"]


def _here(lesson: Lesson[S], scene: S) -> tuple[list[Predict[S] | Reach[S]], int]:
    """The part's challenges, and the place of the one that is showing."""
    here = [challenge for challenge in lesson.challenges if challenge.start.part == scene.part]
    showing = st.session_state.get(f"{lesson.slug}-challenge")
    return here, next((place for place, challenge in enumerate(here) if challenge.key == showing), 0)


def standing(lesson: Lesson[S], scene: S) -> Standing:
    """All that the card needs to know of the scene."""
    here, place = _here(lesson, scene)
    challenge, scene = here[place], lesson.narrowed(scene)
    result = results().get(f"{lesson.slug}/{challenge.key}")
    if isinstance(challenge, Predict):
        if result in lesson.challenge_text(challenge).options:
            return "answered"
        return "ready" if scene == lesson.narrowed(challenge.start) else "elsewhere"
    if result == SOLVED:
        return "answered"
    if lesson.reached(challenge, scene):
        presets = lesson.part(scene).presets.values()
        return "by button" if any(lesson.narrowed(preset(scene)) == scene for preset in presets) else "reached"
    return "ready" if lesson.set_up_for(challenge, scene) else "elsewhere"


def challenge_card(lesson: Lesson[S], address: Address[S]) -> None:
    here, place = _here(lesson, address.scene)

    def turn_to(other: int) -> None:
        st.session_state[f"{lesson.slug}-challenge"] = here[other].key
        # Browsing the challenges must not wipe out points that the learner drew.
        declared = controls_of(address.scene)
        settings = _settings(lesson, here[other].start)
        address.change({key: value for key, value in settings.items() if not isinstance(declared[key], Points)})

    challenge = here[place]
    name, text = f"{lesson.slug}/{challenge.key}", lesson.challenge_text(challenge)
    kind = "Predict first" if isinstance(challenge, Predict) else "Reach the goal"
    with st.container(border=True, key="challenge"):
        st.markdown(f"**{kind}** · challenge {place + 1} of {len(here)}\n\n{text.question}")
        if isinstance(challenge, Predict):
            _predict(lesson, address, challenge, name, text)
        else:
            _reach(lesson, address, challenge, name, text)
        with st.container(horizontal=True):
            if place > 0:
                st.button("Previous", on_click=turn_to, args=(place - 1,), type="tertiary")
            if place + 1 < len(here):
                look: Any = "primary" if name in results() else "tertiary"
                st.button("Next challenge", on_click=turn_to, args=(place + 1,), type=look)
            elif name in results():
                onward(lesson, address, "after-challenge")


def onward(lesson: Lesson[S], address: Address[S], key: str) -> None:
    """A button to the lesson's next part, if it has one."""
    order = list(lesson.part_titles)
    later = order[order.index(address.scene.part) + 1 :]
    if later and "part" not in address.display.hide:
        part = later[0]
        label = f"Next part: {lesson.part_titles[part]}"
        st.button(label, key=key, on_click=open_part, args=(lesson, address, part), type="primary")


def _settings(lesson: Lesson[S], scene: S) -> dict[str, Any]:
    return {key: getattr(scene, key) for key in lesson.part(scene).controls}


def _predict(lesson: Lesson[S], address: Address[S], challenge: Predict[S], name: str, text: ChallengeText) -> None:
    def answer() -> None:
        if (chosen := st.session_state[name]) is not None:
            results()[name] = chosen
            address.change(_settings(lesson, challenge.solution))

    if (state := standing(lesson, address.scene)) != "answered":
        with st.form(f"{name}-form", border=False):
            st.radio(
                "Your prediction",
                list(text.options),
                None,
                text.options.__getitem__,
                name,
                label_visibility="collapsed",
            )
            submitted = st.form_submit_button("Check my prediction", on_click=answer)
        if submitted:
            st.caption("Choose an answer first.")
        if state == "elsewhere":
            st.button("Show the starting point", on_click=address.change, args=(_settings(lesson, challenge.start),))
        return
    chosen, right = results()[name], lesson.right_option(challenge)
    verdict = "**Right:**" if chosen == right else f"You chose: {text.options[chosen]}\n\n**Not quite. The answer:**"
    st.markdown(f"{verdict} {text.options[right]}\n\n{text.why}")
    if challenge.start != challenge.solution:
        with st.container(horizontal=True):
            for label, scene in (("Show before", challenge.start), ("Show after", challenge.solution)):
                st.button(label, on_click=address.change, args=(_settings(lesson, scene),))


def _reach(lesson: Lesson[S], address: Address[S], challenge: Reach[S], name: str, text: ChallengeText) -> None:
    state = standing(lesson, address.scene)
    if state in ("reached", "answered"):
        results()[name] = SOLVED
        st.markdown(f"**Solved.** {text.why}")
        return
    if state == "by button":
        st.caption("The button did that. Press Reset, and try to get there by hand.")
    elif state == "ready":
        st.caption("Not there yet. It is checked each time you let go.")
    else:
        st.caption("This challenge needs its own starting point.")
        st.button("Set it up", on_click=address.change, args=(_settings(lesson, challenge.start),))
    st.expander("Hint").markdown(text.hint)
