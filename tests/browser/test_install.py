"""The product as a teacher gets it: installed outside the checkout, or deployed from requirements.txt alone.

These download packages, so they run only when asked for: python run.py test -m install
"""

import os
import shutil
import subprocess
import sys
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.environments import UV, environment
from tools import harness

pytestmark = pytest.mark.install
# Each Python to deploy on: this one, and any others that PYTHONS lists as the PATH does.
PYTHONS = [sys.executable, *filter(None, os.environ.get("PYTHONS", "").split(os.pathsep))]
SYSTEMS = [
    "x86_64-pc-windows-msvc",
    *(f"{processor}-{system}" for processor in ("x86_64", "aarch64") for system in ("apple-darwin", "manylinux_2_28")),
]


def run(*command, **options):
    return subprocess.run(
        [str(part) for part in command], check=True, stdout=subprocess.PIPE, text=True, **options
    ).stdout


@pytest.fixture(autouse=True)
def plain_surroundings(monkeypatch):
    """No help from the checkout, and a locale that isn't UTF-8."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)


def assert_teaches(learner):
    expect(learner.readout("Mistakes")).to_have_text("3", timeout=60_000)
    learner.open("workshop?sheet=short").click("Make the PDFs")
    with learner.page.expect_download(timeout=90_000) as download:
        learner.click("Download worksheet")
    assert download.value.path().read_bytes().startswith(b"%PDF")
    learner.open("your_data").page.locator("input[type=file]").set_input_files(harness.ROOT / "data" / "penguins.csv")
    learner.page.locator(harness.DRAWN).first.wait_for(state="attached", timeout=90_000)
    learner.page.close()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_runs_from_any_folder(source, tmp_path, visit):
    package = f"git+{harness.ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--installer=uv", "--outdir", tmp_path, harness.ROOT)
        (package,) = tmp_path.glob("*.whl")
    scripts = environment(tmp_path / "env", package)

    listing = "from importlib.metadata import files; print(*{file.parts[0] for file in files('boundary-lab')})"
    tops = {
        top for top in run(scripts / "python", "-c", listing, cwd=tmp_path).split() if not top.endswith(".dist-info")
    }
    assert tops == {"boundary_lab", ".."}  # ".." leads to the command itself

    run(scripts / "boundary-lab", "handouts", "--plan=45", "--address=https://example.org", cwd=tmp_path)
    assert (tmp_path / "worksheet-1.pdf").read_bytes().startswith(b"%PDF")
    with harness.serve(command=[str(scripts / "boundary-lab")], folder=tmp_path) as installed:
        assert_teaches(visit("threshold?threshold=0.3", on=installed))
    shutil.rmtree(tmp_path / "env")


def test_every_pin_has_a_wheel_wherever_the_manual_promises_one(monkeypatch):
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", "13.0")
    resolve = [*UV, "pip", "compile", "--only-binary=:all:", "--python", sys.executable]
    for system, minor in product(SYSTEMS, range(11, 16)):
        where = [f"--python-platform={system}", f"--python-version=3.{minor}"]
        run(*resolve, *where, "requirements.txt", "requirements-dev.txt", cwd=harness.ROOT)


@pytest.mark.parametrize("python", PYTHONS)
def test_requirements_alone_are_enough_to_deploy(python, tmp_path, visit):
    run("git", "clone", "--quiet", harness.ROOT, tmp_path / "fork")
    scripts = environment(tmp_path / "env", "-r", tmp_path / "fork" / "requirements.txt", python=python)
    command = [str(scripts / "streamlit"), "run", "app.py", "--server.address=127.0.0.1"]
    with harness.serve(command=command, folder=tmp_path / "fork", prefix="~/+") as deployed:
        assert_teaches(visit("threshold?threshold=0.3", on=deployed))
    shutil.rmtree(tmp_path / "env")
