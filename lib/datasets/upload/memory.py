"""Keeps the memory that reading needs from adding up across learners."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa

# Arrow's own allocator holds on to several times a table's size after a read.
pa.set_memory_pool(pa.system_memory_pool())

_reading = threading.Lock()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Wait for other reads to finish, and afterwards hand Arrow's scratch memory back to the system."""
    with _reading:
        try:
            yield
        finally:
            pa.default_memory_pool().release_unused()
