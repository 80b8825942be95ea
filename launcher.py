"""The app with a quicker first visit: streamlit run launcher.py. run.py and boundary-lab start this."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from lib.ui.server.first_visit import FirstVisit
from lib.ui.server.internals import open_browser
from lib.ui.server.process import tune

ROOT = Path(__file__).resolve().parent
PAGES = ["", *(page.stem for page in (ROOT / "pages").glob("*.py"))]


@asynccontextmanager
async def started(_: st.App) -> AsyncIterator[None]:
    tune()
    open_browser()
    yield


app = st.App(ROOT / "app.py", lifespan=started, middleware=[Middleware(FirstVisit, pages=PAGES)])
