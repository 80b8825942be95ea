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
    with harness.serve() as running:
        yield running


@pytest.fixture(scope="module")
def launched():
    """The app as run.py and boundary-lab start it."""
    with harness.serve(harness.ROOT / "launcher.py") as running:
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
