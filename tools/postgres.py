"""A real PostgreSQL server of its own, on loopback, for the tests and the benchmark."""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.harness import free_port

USER = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # the servers refuse to run as root
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")


def find_postgres() -> Path | None:
    """The folder of its programs. Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).parent if found else None


class Postgres:
    def __init__(self, folder: str) -> None:
        self._folder, self.port = folder, free_port()
        self.url = f"postgresql://lab@127.0.0.1:{self.port}/postgres"
        if USER:
            shutil.chown(folder, USER)
        self._run("initdb", "--username=lab", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")

    def _run(self, program: str, *options: str) -> None:
        if not (programs := find_postgres()):
            raise RuntimeError("PostgreSQL is not installed.")
        command = [str(programs / program), "-D", self._folder, *options]
        subprocess.run(command, user=USER, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)

    def start(self) -> None:
        self._run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {self.port} -k {self._folder}")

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


@contextmanager
def pooler(server: Postgres, connections: int = 10) -> Iterator[str]:
    """The address of a PgBouncer in front of it, which pools transactions as hosted databases do."""
    if not PGBOUNCER:
        raise RuntimeError("PgBouncer is not installed.")
    port = free_port()
    settings = {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": "", "auth_type": "any"}
    settings |= {"pool_mode": "transaction", "default_pool_size": connections}
    lines = ["[databases]", f"postgres = host=127.0.0.1 port={server.port} user=lab", "[pgbouncer]"]
    with TemporaryDirectory(prefix="boundary-lab-") as folder:
        (file := Path(folder, "pgbouncer.ini")).write_text(
            "\n".join([*lines, *(f"{key} = {value}" for key, value in settings.items())]), encoding="utf-8"
        )
        Path(folder).chmod(0o755)
        with subprocess.Popen([PGBOUNCER, "--quiet", file], user=USER) as process:
            try:
                while process.poll() is None:
                    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                        break
                    time.sleep(0.02)
                yield f"postgresql://lab@127.0.0.1:{port}/postgres"
            finally:
                process.kill()
