"""The installed Firefox, headless and with name lookups off, driven over WebDriver BiDi.

Playwright drives only its own build of Firefox, which Debian does not have.
"""

import base64
import itertools
import json
import shutil
import subprocess
import time
from contextlib import closing, contextmanager

from websocket import create_connection

KEYS = {"ArrowLeft": "\ue012", "ArrowRight": "\ue014", "Home": "\ue011", "End": "\ue010"}


def find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


class Tab:
    """The few things that the tests ask of a page."""

    def __init__(self, socket):
        self.socket, self.ids = socket, itertools.count()
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]
        size = {"width": 1280, "height": 900}
        self.send("browsingContext.setViewport", context=self.context, viewport=size)

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        """The JSON-like value of a JavaScript expression, which may use `await`."""
        reply = self.send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify((await ({expression})) ?? null))()",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def wait_for_function(self, condition):
        deadline = time.monotonic() + 90
        while not self.evaluate(f"Boolean({condition})"):
            assert time.monotonic() < deadline, f"never true in Firefox: {condition}"
            time.sleep(0.05)

    def press(self, key):
        self._act("key", [{"type": t, "value": KEYS.get(key, key)} for t in ("keyDown", "keyUp")])

    def drag(self, *places):
        start, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in places)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", [start, down, *rest, up])

    def screenshot(self, clip=None):
        """PNG bytes of the window, or of a box with x, y, width and height in it."""
        box = {"clip": {"type": "box", **clip}} if clip else {}
        shot = self.send("browsingContext.captureScreenshot", context=self.context, **box)
        return base64.b64decode(shot["data"])

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])


@contextmanager
def firefox(profile):
    """A tab of a new Firefox, which keeps its files in the empty folder `profile`."""
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')
    options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([find_firefox(), *options], **quiet)
    try:
        about, deadline = profile / "WebDriverBiDiServer.json", time.monotonic() + 120
        while not (about.exists() and about.stat().st_size):
            assert process.poll() is None, "Firefox stopped"
            assert time.monotonic() < deadline, "Firefox did not start"
            time.sleep(0.1)
        url = f"ws://127.0.0.1:{json.loads(about.read_text())['ws_port']}/session"
        with closing(create_connection(url, timeout=120, suppress_origin=True)) as socket:
            yield Tab(socket)
    finally:
        process.terminate()
        process.wait()
