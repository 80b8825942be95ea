"""A real PostgreSQL server of its own, on loopback, for the tests and the benchmark."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.harness import free_port


def find_postgres() -> Path | None:
    """The folder of its programs. Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).parent if found else None


class Postgres:
    def __init__(self, folder: str) -> None:
        self._folder, self._port = folder, free_port()
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self.url = f"postgresql://lab@127.0.0.1:{self._port}/postgres"
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "--username=lab", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")

    def _run(self, program: str, *options: str) -> None:
        if not (programs := find_postgres()):
            raise RuntimeError("PostgreSQL is not installed.")
        command = [str(programs / program), "-D", self._folder, *options]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)

    def start(self) -> None:
        self._run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {self._port} -k {self._folder}")

    def stop(self) -> None:
        if Path(self._folder, "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--mode=fast")


@contextmanager
def postgres() -> Iterator[Postgres]:
    with TemporaryDirectory(prefix="boundary-lab-") as folder:
        server = Postgres(folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()
