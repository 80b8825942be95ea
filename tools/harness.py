"""A real server and a real browser, for the browser tests, the benchmark and the README's picture."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
APP = ROOT / "app.py"
LAUNCHER = ROOT / "launcher.py"
BROWSERS = (
    "chromium-headless-shell",  # the same engine with no window, for less than half the work
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
DRAWN = ".js-plotly-plot .scatterlayer path"


class Server(NamedTuple):
    url: str
    port: int
    pid: int


def find_chromium() -> str | None:
    """The browser named by the CHROMIUM environment variable, or else a Chromium or Chrome that is installed."""
    return next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *BROWSERS))), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    # Other hosts are shut out here, because intercepting requests would turn the browser's cache off.
    loopback_only = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-gpu", *loopback_only])


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def serve(
    app: Path = APP,
    port: int = 0,
    prefix: str = "",
    command: Sequence[str] = (),
    folder: Path | None = None,
    database: str = "",
) -> Iterator[Server]:
    """A freshly started server on loopback. `command` replaces `streamlit run APP`.

    Its live classes go to `database`, or else to a temporary file, and never among the user's own.
    """
    port = port or free_port()
    options = [f"--server.port={port}", f"--server.baseUrlPath={prefix}", "--server.headless=true"]
    start = command or [sys.executable, "-m", "streamlit", "run", str(app), "--server.address=127.0.0.1"]
    quiet = "--browser.gatherUsageStats=false"
    scratch = TemporaryDirectory(prefix="boundary-lab-")
    settings = os.environ | {"BOUNDARY_LAB_DATABASE_URL": database or f"sqlite:///{scratch.name}/classes.sqlite"}
    process = subprocess.Popen(
        [*start, *options, quiet], cwd=folder or app.parent, stdout=subprocess.DEVNULL, env=settings
    )
    url = f"http://127.0.0.1:{port}/{prefix}".rstrip("/")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(600):
            if process.poll() is not None:
                break
            with suppress(OSError):
                direct.open(f"{url}/_stcore/health").close()
                break
            time.sleep(0.1)
        if process.poll() is not None:
            raise RuntimeError(f"{app.name} did not start")
        yield Server(url, port, process.pid)
    finally:
        process.terminate()
        process.wait()
        scratch.cleanup()
