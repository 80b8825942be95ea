import os

import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

import lib.model.arrays  # noqa: F401 - numpy must be loaded for its threads to be limited
from tests.environments import environment

threadpool_limits(1)
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

COLAB = ("scikit-learn==1.6.1", "numpy==2.0.2", "pandas==2.2.2", "matplotlib==3.10.0", "statsmodels==0.14.5")
SLOW = ("tests/browser/", "tests/handouts/", "tests/lessons/test_scripts.py")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True, scope="session")
def _no_real_classes(tmp_path_factory):
    os.environ["BOUNDARY_LAB_DATABASE_URL"] = f"sqlite:///{tmp_path_factory.mktemp('classes')}/classes.sqlite"


@pytest.fixture(scope="session")
def colab(tmp_path_factory):
    """A Python with Colab's packages, which are older than ours."""
    return environment(tmp_path_factory.mktemp("colab"), *COLAB) / "python"


@pytest.fixture(scope="session")
def _postgres_server():
    from tools import postgres

    if postgres.find_postgres() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed.")
    with postgres.postgres() as server:
        yield server


@pytest.fixture
def postgres(_postgres_server):
    """With none of an earlier test's tables."""
    from tests.teaching.test_store import wipe

    wipe(_postgres_server.url)
    return _postgres_server
