"""What the server holds. Learners who load the same bytes share one copy, and share what is worked out from it.

Nothing here can be reached without the file's own bytes. No table library is imported, so the empty page is quick.
"""

import hashlib
import pickle
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from cachetools import LRUCache, cached

from lib.your_data import limits
from lib.your_data.kinds import refuse_other_kinds
from lib.your_data.limits import Interruption, Refusal

T = TypeVar("T")
FULL = "The server is holding too many other files just now. Use a smaller file, or try again in a few minutes."


@dataclass(frozen=True, eq=False)
class File:
    """Lives for as long as some browser tab holds it."""

    digest: str
    content: bytes = field(repr=False)


def _weigh(result: object) -> int:
    arrays: list[pickle.PickleBuffer] = []  # handed over by reference, so nothing large is copied
    rest = pickle.dumps(result, 5, buffer_callback=arrays.append)
    return len(rest) + sum(memoryview(array).nbytes for array in arrays)


_turn = threading.Condition()
_files: WeakValueDictionary[str, File] = WeakValueDictionary()
_results: LRUCache[Any, object] = LRUCache(limits.RESULTS_BYTES, _weigh)


def admit(content: bytes, always: bool = False) -> File:
    """A newcomer is refused when the server is full: nobody loses the table that they are working on."""
    if len(content) > limits.FILE_BYTES:
        raise Refusal(f"The data is larger than {limits.FILE_BYTES // limits.MEGABYTE} MB. Keep fewer rows or columns.")
    refuse_other_kinds(content)
    file = File(hashlib.sha256(content).hexdigest(), content)
    room = limits.LARGE_FILES_BYTES if len(content) > limits.SMALL_BYTES else limits.ALL_FILES_BYTES
    with _turn:
        held = sum(len(other.content) for other in _files.values())
        if not always and file.digest not in _files and held + len(content) > room:
            raise Refusal(FULL)
        return _files.setdefault(file.digest, file)


@cached(_results, key=lambda file, key, _: (file.digest, key), condition=_turn)
def _result(file: File, key: Hashable, work: Callable[[], object]) -> object:
    try:
        return work()
    except Interruption:
        raise  # so that it is not kept
    except Refusal as refusal:
        return Refusal(*refusal.args)  # without its traceback, which would keep the file alive


def once(file: File, key: Hashable, work: Callable[[], T]) -> T:
    """The result of `work`, or its refusal. Whoever asks meanwhile waits for it. If it was dropped, it is redone."""
    result = _result(file, key, work)
    if isinstance(result, Refusal):
        raise Refusal(*result.args)
    return cast(T, result)


def sweep() -> None:
    """Drop the results of files that nobody holds any more."""
    with _turn:
        for key in [key for key in _results if key[0] not in _files]:
            del _results[key]
