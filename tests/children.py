"""The test run's own worker processes, and jobs that go wrong in them."""

import threading
import time
from contextlib import suppress

import psutil


def workers():
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if child.cmdline()[-1:] == ["lib.workload"]:
                found.append(child)
    return found


def have_ended(processes):
    """A killed process takes a moment to go, and an orphan may then stay as a zombie."""

    def has_ended(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    return any(all(map(has_ended, processes)) or time.sleep(0.1) for _ in range(300))


def be_killed(*_):
    psutil.Process().kill()


def be_stopped(*_):
    psutil.Process().suspend()


def grow(*_):
    ballast = b"x" * 200_000_000
    threading.Event().wait()
    return ballast
