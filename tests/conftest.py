import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

import lib.model.arrays  # noqa: F401 - numpy must be loaded for its threads to be limited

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

SLOW = ("tests/browser/", "tests/handouts/", "tests/lessons/test_scripts.py")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker(pytest.mark.slow)
