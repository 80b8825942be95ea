"""Serving the JavaScript in frontend/, and plotly.js from the installed plotly package."""

import gzip
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.components.v2.types import ComponentRenderer

from lib import live_figure
from lib.live_figure.plotly_core import scatter_only

FRONTEND = Path(live_figure.__file__).with_name("frontend")
STYLE = Path(__file__).with_name("page")
PLOTLY = f"plotly-core-{version('plotly')}.js.gz"


@st.cache_resource(show_spinner=False)
def _plotly_folder() -> TemporaryDirectory[str]:
    """Compressed once. Left to the server, it would be compressed again for every learner who arrives."""
    folder = TemporaryDirectory(prefix="boundary-lab-")
    Path(folder.name, PLOTLY).write_bytes(gzip.compress(scatter_only(), 4))
    return folder


@st.cache_resource(show_spinner=False)
def component(name: str) -> ComponentRenderer:
    """The component whose code is <name>.js. Addresses are relative, so any URL prefix works."""
    if (small := STYLE / f"{name}.js").exists():  # sent with the page, so that nothing waits for it
        return st.components.v2.component(name, js=small.read_text(encoding="utf-8"), isolate_styles=False)
    ours = declare_component("frontend", path=FRONTEND).name
    plotly = declare_component("plotly", path=_plotly_folder().name).name
    loader = f"""
        const address = path => new URL("component/" + path, location.href).href;
        const assets = import(address("{ours}/assets.js")).then(({{load}}) => load(address("{plotly}/{PLOTLY}")));
        export default async component =>
            (await import(address("{ours}/{name}.js"))).default(component, await assets);
    """
    return st.components.v2.component(name, js=loader, isolate_styles=False)
