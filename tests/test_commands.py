import os
import subprocess
import sys
import time

import pytest
from streamlit.web import cli

import command
from tools import harness


@pytest.mark.parametrize(("arguments", "address"), [([], "localhost"), (["--room"], "0.0.0.0")])
def test_the_app_is_open_to_the_room_only_when_asked(monkeypatch, arguments, address):
    started = []
    monkeypatch.setattr(cli, "main", lambda options, prog_name: started.extend(options))
    monkeypatch.setattr(sys, "argv", ["boundary-lab", *arguments, "--server.port=9000"])
    monkeypatch.setattr(sys, "path", [*sys.path])
    assert command.main() == 0
    assert [option for option in started if "address" in option] == [f"--server.address={address}"]
    assert started[1].endswith("launcher.py") and started[-1] == "--server.port=9000"


@pytest.mark.skipif(sys.platform != "linux", reason="the browser is replaced by a script named xdg-open")
def test_a_room_prints_its_address_and_opens_the_browser(tmp_path):
    opener, port = tmp_path / "xdg-open", harness.free_port()
    opener.write_text(f'#!/bin/sh\necho "$1" > "{tmp_path}/opened"\n')
    opener.chmod(0o755)
    surroundings = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "BROWSER": str(opener)}
    options = [f"--server.port={port}", "--server.baseUrlPath=lab", "--room"]
    on_wifi = "from streamlit import net_util; net_util.get_internal_ip = lambda: '192.0.2.7'"
    start = [sys.executable, "-u", "-c", f"{on_wifi}; import command; command.main()", *options]
    opened, address = tmp_path / "opened", f"http://localhost:{port}/lab"
    with subprocess.Popen(start, cwd=harness.ROOT, env=surroundings, stdout=subprocess.PIPE, text=True) as server:
        deadline = time.monotonic() + 60
        while not (opened.exists() and opened.read_text()) and time.monotonic() < deadline:
            time.sleep(0.1)
        server.terminate()
        assert f"http://192.0.2.7:{port}/lab" in server.stdout.read()
    assert opened.read_text().strip() == address
