"""Just enough of WebDriver to drive Firefox and WebKit, each through a port on this machine."""

import http.client
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

PATIENCE = 60  # Seconds for a browser to start or to answer, on a busy machine.
KEYS = {"Tab": "\ue004", "Escape": "\ue00c", "End": "\ue010", "Home": "\ue011"}
KEYS |= {"ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015"}
FIREFOX_SETTINGS = {
    "marionette.port": 0,  # Any free port, whose number it writes into the profile.
    # No name resolves, so neither the page nor the browser can reach any network.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
# Each command that is used: its name in Firefox's Marionette, and its path over HTTP.
PATHS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
}


@contextmanager
def firefox(profile):
    lines = [f'user_pref("{name}", {json.dumps(to)});' for name, to in FIREFOX_SETTINGS.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile]
    with _running(command, profile):
        port = _once_ready(lambda: int((profile / "MarionetteActivePort").read_text()))
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as connection:
            stream = connection.makefile("rwb")

            def receive():
                length = b"".join(iter(lambda: stream.read(1).strip(b":"), b""))
                return json.loads(stream.read(int(length)))

            def call(command, **parameters):
                message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
                stream.write(b"%d:%s" % (len(message), message))
                stream.flush()
                _, _, error, result = receive()
                assert not error, error
                return result.get("value")

            with stream:
                receive()  # Its greeting.
                call("NewSession")
                yield Window(call)


@contextmanager
def webkit(profile):
    """WebKitGTK's MiniBrowser. It has no headless mode, so it gets a virtual screen."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def post(path, body):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        connection.request("POST", path, json.dumps(body))
        with connection.getresponse() as reply:
            value = json.load(reply)["value"]
        connection.close()
        assert reply.status == 200, value
        return value

    screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with _running(screen, profile) as xvfb:
        display = ":" + xvfb.stdout.readline().decode().strip()
        driver = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
        with _running(driver, profile, DISPLAY=display, WEBKIT_DISABLE_COMPOSITING_MODE="1"):
            session = _once_ready(lambda: post("/session", {"capabilities": {}}))["sessionId"]
            yield Window(lambda name, **body: post(f"/session/{session}/{PATHS[name]}", body))


@contextmanager
def _running(command, home, **variables):
    """A program with a home of its own. It ends with all that it has started."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), **variables}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment, start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _once_ready(attempt):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(FileNotFoundError, ValueError, ConnectionRefusedError):
            return attempt()
        time.sleep(0.05)
    return attempt()


class Window:
    """Does what a `Tab` of Chromium does with a mouse and a keyboard."""

    def __init__(self, call):
        self.call = call
        call("SetWindowRect", width=1200, height=900)

    def open(self, path):
        self.point(0, 0)  # Or the mouse of the last test would be pointing at this page.
        self.call("Navigate", url=path.as_uri())

    def run(self, script):
        """The value of a JavaScript expression, or of its promise."""
        return self.call("ExecuteScript", script=f"return {script}", args=[])

    def point(self, x, y):
        self._act("pointer", [{"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}])

    def click(self, x, y):
        self.point(x, y)
        self._act("pointer", [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")])

    def press(self, *keys):
        strokes = [(kind, KEYS[key]) for key in keys for kind in ("keyDown", "keyUp")]
        self._act("key", [{"type": kind, "value": value} for kind, value in strokes])

    def _act(self, device, actions):
        self.call("PerformActions", actions=[{"type": device, "id": device, "actions": actions}])
