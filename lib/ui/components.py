"""Serving the JavaScript in the two frontend/ folders, and plotly.js from the installed plotly package."""

import gzip
import re
import threading
from functools import cache
from pathlib import Path

import msgspec
import streamlit as st
from cachetools import cached
from streamlit.components.v2.types import ComponentRenderer

from lib.live_figure.plotly_core import scatter_only
from lib.ui.server.internals import serve_from_memory

LIB = Path(__file__).parents[1]
STYLE = Path(__file__).with_name("style")
EARLY_STYLES = ("old_browser.css", "arrows.css")  # wanted before Streamlit has started, so the launcher sends them too


@cache
def style(*files: str) -> str:
    return f"<style>{''.join((STYLE / name).read_text(encoding='utf-8') for name in files)}</style>"


@cached({}, condition=threading.Condition())
def loader() -> str:
    """JavaScript that can start the two downloads. They are compressed once, not for each learner."""
    files = {file.name: file.read_text(encoding="utf-8") for file in sorted(LIB.glob("*/frontend/*.*s"))}
    code = re.sub(r"(?m)^\s*(//.*\n)?", "", files.pop("assets.js"))
    ours, plotly = (
        serve_from_memory(gzip.compress(content, 6, mtime=0), "application/gzip")
        for content in (msgspec.json.encode(files), scatter_only())
    )
    return f'{code}const modules = ours("{ours}"), plotting = () => plotly("{plotly}");'


@cache
def component(name: str) -> ComponentRenderer:
    """The one whose code is the module <name>.js."""
    render = f'async given => (await (await modules)("{name}.js")).default(given, plotting)'
    code = f"{loader()}{'plotting();' * (name == 'figure')}export default {render};"
    return st.components.v2.component(name, js=code, isolate_styles=False)
