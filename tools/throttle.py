"""Hold a process to a share of a core, as a small host does: python -m tools.throttle PID SHARE"""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

PERIOD = 0.1  # as Linux's own limit has it: a process may use its share of each period at full speed


def _hold(process: psutil.Process, share: float) -> None:
    allowance, looked, used = share * PERIOD, time.monotonic(), sum(process.cpu_times()[:2])
    while True:
        time.sleep(0.005)
        now, now_used = time.monotonic(), sum(process.cpu_times()[:2])
        allowance = min(share * PERIOD, allowance + share * (now - looked) - (now_used - used))
        looked, used = now, now_used
        if allowance < 0:
            process.suspend()
            time.sleep(-allowance / share)
            process.resume()


@contextmanager
def throttled(pid: int, share: float) -> Iterator[None]:
    with subprocess.Popen([sys.executable, __file__, str(pid), str(share)]) as holder:
        try:
            yield
        finally:
            holder.kill()
            holder.wait()
            psutil.Process(pid).resume()


if __name__ == "__main__":
    with suppress(psutil.NoSuchProcess):
        _hold(psutil.Process(int(sys.argv[1])), float(sys.argv[2]))
