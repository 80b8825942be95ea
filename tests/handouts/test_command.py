import subprocess
import sys

import pytest

from lib.handouts.command import main
from tests.handouts import reading
from tools.harness import ROOT


def test_it_runs_from_any_folder_with_lib_only_on_the_path(tmp_path):
    options = [
        "--lessons",
        "threshold",
        "--short",
        "--variant",
        "7",
        "--title",
        "Año 2",
        "--address",
        "https://lab.example/workshop",
    ]
    script = f"import sys; sys.path.insert(0, {str(ROOT)!r}); import runpy; runpy.run_module('lib.handouts')"
    done = subprocess.run([sys.executable, "-I", "-c", script, *options], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["short-answer-key-7.pdf", "short-worksheet-7.pdf"]
    worksheet = (tmp_path / "short-worksheet-7.pdf").read_bytes()
    assert "Año2Worksheet(short),variant7" in reading.words(worksheet)
    assert "https://lab.example/threshold?learn=raise&plan=threshold" in reading.qr_codes(worksheet)


def test_a_test_needs_no_address_and_is_named_by_its_variant(tmp_path, capsys):
    assert main(["--test", "--skills", "probability", "--length=2", "--variant=7", f"--output={tmp_path}"]) == 0
    assert capsys.readouterr().err == ""
    assert sorted(path.name for path in tmp_path.iterdir()) == ["test-7.pdf", "test-key-7.pdf"]
    (page,) = reading.pages((tmp_path / "test-7.pdf").read_bytes())
    assert "Test, version 7" in page and page.count("Answer") == 2 and "What is the probability" in page


def test_a_local_address_gets_advice(tmp_path, capsys):
    assert main(["--lessons", "start", "--output", str(tmp_path / "new")]) == 0
    assert "phones can't open it" in capsys.readouterr().err
    assert sorted(path.name for path in (tmp_path / "new").iterdir()) == ["answer-key-1.pdf", "worksheet-1.pdf"]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--variant", "0"], "variant must be"),
        (["--address", "lab.example"], "address in full"),
        (["--title", "x" * 81], "Keep the title"),
        (["--lessons", "trees"], "doesn't have"),
        (["--plan", "45", "--lessons", "boundary"], "not allowed"),
        (["--length", "5"], "Add --test"),
        (["--test", "--short"], "give a --length"),
        (["--test", "--length", "11"], "two pages hold from 1 to 10"),
        (["--test", "--length", "0"], "two pages hold from 1 to 10"),
        (["--test", "--skills", "juggling"], "The skills are: "),
        (["--test", "--lessons", "start"], "at least one skill"),
        (["--test", "--versions", "41"], "1 to 40 versions"),
        (["--test", "--variant", "90", "--versions", "20"], "variant must be"),
    ],
)
def test_a_bad_option_is_explained(options, complaint, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(options)
    assert complaint in capsys.readouterr().err


def test_a_folder_that_cannot_be_made_is_explained(tmp_path, capsys):
    (taken := tmp_path / "taken").touch()
    assert main(["--output", str(taken), "--address", "https://lab.example"]) == 1
    assert "taken" in capsys.readouterr().err
