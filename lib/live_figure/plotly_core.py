"""The part of plotly.js that the figure uses, cut from the copy in the installed plotly package."""

import re
from importlib.resources import files

# The bundle's last module adds every further kind of trace to the core, which already holds the scatter trace.
ENTRY = re.compile(rb"var (\w+)=(?P<core>[\w$]+)\(\);\1\.register\(\[[^\]]*\]\);\w+\.exports=\1\}\);return [\w$]+\(\);")


def scatter_only() -> bytes:
    """A quarter of the download, and far less to start. The licence notices at both ends stay.

    Each module of the bundle follows those that it needs, so all that the core needs ends with the core.
    The version is pinned, and every browser test draws with the result.
    """
    bundle = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    entry = ENTRY.search(bundle, len(bundle) - 10_000)
    assert entry, "plotly.min.js has another layout than in the pinned version"
    core = entry["core"]
    end = bundle.index(b"});var ", bundle.index(b"var " + core + b"=")) + len(b"});")
    return bundle[:end] + b"return " + core + b"();" + bundle[entry.end() :]
