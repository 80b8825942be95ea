"""New virtual environments. uv links their files from one cache, so each package is unpacked only once."""

import subprocess
import sys
from pathlib import Path

UV = [sys.executable, "-m", "uv", "--quiet"]


def environment(folder: Path, *packages: str | Path, python: str = sys.executable) -> Path:
    """Gives the folder of its programs."""
    subprocess.run([*UV, "venv", "--python", python, folder], check=True)
    subprocess.run([*UV, "pip", "install", "--python", folder, *packages], check=True)
    return folder / ("Scripts" if sys.platform == "win32" else "bin")
