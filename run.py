"""Set up a virtual environment in .venv, then run the app or the tests in it. Needs only Python.

python run.py [STREAMLIT OPTIONS]     the app, on localhost
python run.py test [PYTEST OPTIONS]   the tests
"""

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def install(name: str) -> None:
    """Does nothing if this very list has been installed before."""
    wanted, installed = ROOT / name, ENVIRONMENT / name
    if installed.exists() and installed.read_bytes() == wanted.read_bytes():
        return
    print(f"Installing {name} into .venv. The first time takes a few minutes.", flush=True)
    if not (ENVIRONMENT / "requirements.txt").exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=sys.platform != "win32")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", wanted]):
        sys.exit(
            f"Could not install {name}; pip's reason is above. If it tried to compile a package, delete .venv and "
            "start again with a 64-bit Python from 3.11 to 3.15. On Windows, take the x64 one, not ARM64."
        )
    installed.write_bytes(wanted.read_bytes())


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is run by whatever Python the user has
        sys.exit("Boundary Lab needs Python 3.11 to 3.15.")
    install("requirements.txt")
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        command = ["pytest", "--numprocesses=2", "--dist=worksteal", *arguments[1:]]
    else:
        command = ["streamlit", "run", "launcher.py", "--server.address=localhost", *arguments]
    try:
        return subprocess.call([PYTHON, "-m", *command], cwd=ROOT)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
