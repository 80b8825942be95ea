"""Serving the JavaScript in frontend/, and plotly.js from the installed plotly package."""

import gzip
from functools import cache
from pathlib import Path

import msgspec
import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from lib import live_figure
from lib.live_figure.plotly_core import scatter_only
from lib.ui.internals import serve_from_memory

FRONTEND = Path(live_figure.__file__).with_name("frontend")
STYLE = Path(__file__).with_name("page")
EARLY_STYLES = ("old_browser.css", "arrows.css")  # wanted before Streamlit has started, so the launcher sends them too


@cache
def style(*files: str) -> str:
    return f"<style>{''.join((STYLE / name).read_text(encoding='utf-8') for name in files)}</style>"


@st.cache_resource(show_spinner=False)
def figure_loader() -> str:
    """A JavaScript module that starts the figure's two downloads. They are compressed once, not for each learner."""
    files = {file.name: file.read_text(encoding="utf-8") for file in sorted(FRONTEND.glob("*.js"))}
    files["figure.css"] = (FRONTEND / "figure.css").read_text(encoding="utf-8")
    loader = files.pop("assets.js")
    ours, plotly = (
        serve_from_memory(gzip.compress(content, 6, mtime=0), "application/gzip")
        for content in (msgspec.json.encode(files), scatter_only())
    )
    return f'{loader}const assets = load("{ours}", "{plotly}");'


@st.cache_resource(show_spinner=False)
def component(name: str) -> ComponentRenderer:
    """The figure, its downloads alone ("prefetch"), or the component whose code is page/<name>.js."""
    if name == "figure":
        code = figure_loader() + "export default async given => (await assets.figure).default(given, assets.plotly);"
    elif name == "prefetch":
        code = figure_loader() + "export default () => {};"
    else:
        code = (STYLE / f"{name}.js").read_text(encoding="utf-8")
    return st.components.v2.component(name, js=code, isolate_styles=False)
