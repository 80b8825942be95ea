"""Refresh the pinned requirements from pyproject.toml: pip install uv, then python tools/pin.py [--upgrade]"""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COMPILE = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--universal", "--python-version=3.11"]
PLAIN = ["--no-annotate", "--custom-compile-command=python tools/pin.py --upgrade"]

if __name__ == "__main__":
    for sources in (
        ["pyproject.toml", "--output-file=requirements.txt"],
        ["--group=dev", "--constraint=requirements.txt", "--output-file=requirements-dev.txt"],
    ):
        subprocess.run([*COMPILE, *PLAIN, *sources, *sys.argv[1:]], cwd=ROOT, check=True)
