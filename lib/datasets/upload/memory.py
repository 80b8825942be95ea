"""Keeps the memory that reading and fitting need from adding up across learners."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa

from lib import workload

# Arrow's own allocator holds on to several times a table's size after a read.
pa.set_memory_pool(pa.system_memory_pool())

_light = threading.Lock()


@contextmanager
def one_at_a_time(light: bool = False) -> Iterator[None]:
    """Wait for other work on tables to finish, and afterwards hand scratch memory back to the system.

    Light work has a queue of its own, so that a small table never waits for a large one.
    """
    with _light if light else workload.large_job():
        try:
            yield
        finally:
            pa.default_memory_pool().release_unused()
