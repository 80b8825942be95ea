import sys

import pytest
from streamlit.web import cli

import command


@pytest.mark.parametrize(("arguments", "address"), [([], "localhost"), (["--room"], "0.0.0.0")])
def test_the_app_is_open_to_the_room_only_when_asked(monkeypatch, arguments, address):
    started = []
    monkeypatch.setattr(cli, "main", lambda options, prog_name: started.extend(options))
    monkeypatch.setattr(sys, "argv", ["boundary-lab", *arguments, "--server.port=9000"])
    monkeypatch.setattr(sys, "path", [*sys.path])
    assert command.main() == 0
    assert [option for option in started if "address" in option] == [f"--server.address={address}"]
    assert started[1].endswith("app.py") and started[-1] == "--server.port=9000"
