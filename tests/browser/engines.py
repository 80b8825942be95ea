"""The system's own WebKit and Firefox, which Playwright can't drive. Both take WebDriver's commands."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection

import pytest

from tools.harness import free_port

# Each command's address in WebDriver, and its name in Marionette, the same protocol as Firefox itself speaks it.
MARIONETTE = {
    "url": "Navigate",
    "back": "Back",
    "actions": "PerformActions",
    "execute/sync": "ExecuteScript",
    "window/rect": "SetWindowRect",
    "screenshot": "TakeScreenshot",
}


def _installed(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} isn't installed; see .ci/run.")


def _start(stack, *command, **options):
    process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
    stack.callback(process.terminate)
    return process


def _connect(port):
    for _ in range(600):
        with suppress(OSError):
            return socket.create_connection(("127.0.0.1", port), timeout=90)
        time.sleep(0.1)
    raise TimeoutError("The browser did not start.")


@contextmanager
def webkit(home):
    driver, screen, port = _installed("WebKitWebDriver"), _installed("Xvfb"), free_port()
    with ExitStack() as stack:
        display = _start(stack, screen, "-displayfd", "1", stdout=subprocess.PIPE, text=True).stdout.readline()
        _start(stack, driver, f"--port={port}", env=os.environ | {"DISPLAY": f":{display.strip()}", "HOME": str(home)})
        _connect(port).close()
        connection = HTTPConnection("127.0.0.1", port, timeout=90)
        stack.callback(connection.close)

        def ask(method, path, body=None):
            connection.request(method, path, json.dumps(body) if method == "POST" else None)
            reply = connection.getresponse()
            value = json.load(reply)["value"]
            assert reply.status == 200, value
            return value

        session = "/session/" + ask("POST", "/session", {"capabilities": {}})["sessionId"]
        stack.callback(ask, "DELETE", session)
        yield lambda command, **body: ask("GET" if command == "screenshot" else "POST", f"{session}/{command}", body)


@contextmanager
def firefox(home):
    program, port = _installed("firefox-esr", "firefox"), free_port()
    # With no names to look up, it can't call its maker's services.
    preferences = f'user_pref("marionette.port", {port}); user_pref("network.dns.disabled", true);'
    (home / "user.js").write_text(preferences, encoding="utf-8")
    with ExitStack() as stack:
        _start(stack, program, "--headless", "--marionette", "--profile", home, env=os.environ | {"HOME": str(home)})
        stream = stack.enter_context(stack.enter_context(_connect(port)).makefile("rwb"))

        def read():
            return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

        def ask(name, body):
            message = json.dumps([0, 1, f"WebDriver:{name}", body]).encode()
            stream.write(b"%d:%s" % (len(message), message))
            stream.flush()
            *_, error, result = read()
            assert not error, error
            return result and result.get("value")

        read()  # its greeting
        ask("NewSession", {})
        yield lambda command, **body: ask(MARIONETTE[command], body)
