import os

import pytest

from tests.browser.learner import Learner
from tools import harness


@pytest.fixture(scope="session")
def browser():
    if harness.find_chromium() is None:
        reason = "No Chromium or Chrome was found, so the browser tests can't run. Install one, or set CHROMIUM."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with harness.chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser):
    """The app as run.py and boundary-lab start it."""
    with harness.serve(harness.LAUNCHER) as running:
        yield running


@pytest.fixture(scope="session")
def bare(browser):
    """The app as Community Cloud starts it: streamlit run app.py."""
    with harness.serve(harness.APP) as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a path as a new learner. Afterwards, no learner may have met a console error or another host."""
    learners = []

    def open_path(path, on=None, **options):
        learners.append(Learner(browser, (on or server).url, **options))
        return learners[-1].open(path)

    yield open_path
    for learner in learners:
        learner.page.context.close()
    assert [problem for learner in learners for problem in learner.problems] == []
