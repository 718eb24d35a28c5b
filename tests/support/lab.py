"""A real JupyterLab on the loopback address, and a notebook open in it."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat

from lecture_lib.course.lab import SETTINGS
from tests.support.drawn import spot

QUIET_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "extensionmanager-extension/plugin": {"enabled": False},
}
PANEL = "jupyterapp.shell.currentWidget"
IDLE = f"window.jupyterapp && {PANEL}?.sessionContext?.session?.kernel?.status == 'idle'"


@dataclass
class Lab:
    folder: Path
    url: str
    token: str

    def new(self, page, *sources):
        """Write a notebook with these code cells, and open it."""
        return self.open(page, self.write(*sources))

    def write(self, *sources):
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        name = f"{secrets.token_hex(4)}.ipynb"
        nbformat.write(notebook, self.folder / name)
        return name

    def open_alone(self, page, name):
        """Open a notebook in Notebook 7, which the same server offers."""
        page.goto(f"{self.url}notebooks/{name}?token={self.token}")
        notebook = Notebook(page, self.folder / name)
        notebook.wait_until_idle()
        return notebook

    def open(self, page, name):
        workspace = secrets.token_hex(4)
        page.goto(f"{self.url}lab/workspaces/{workspace}/tree/{name}?token={self.token}")
        notebook = Notebook(page, self.folder / name)
        notebook.wait_until_idle()
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        page.evaluate("jupyterapp.shell.collapseLeft()")
        return notebook


@dataclass
class Notebook:
    page: object
    path: Path

    def wait_until_idle(self):
        self.page.wait_for_function(IDLE, timeout=90_000)

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run(self, index):
        self.page.evaluate(f"{PANEL}.content.activeCellIndex = {index}")
        self.command("notebook:run-cell")

    def python(self, expression):
        """The value of a JSON-like Python expression in the notebook's kernel."""
        reply = self.page.evaluate(
            f"""async value => (await {PANEL}.sessionContext.session.kernel.requestExecute(
                {{code: "", silent: true, user_expressions: {{value}}}}).done).content""",
            f"__import__('json').dumps({expression}).encode().hex()",
        )["user_expressions"]["value"]
        assert reply["status"] == "ok", reply
        return json.loads(bytes.fromhex(reply["data"]["text/plain"].strip("'")))

    def until(self, condition):
        """Wait for the kernel, which hears of a move later than the browser shows it."""
        deadline = time.monotonic() + 60
        while not self.python(f"bool({condition})"):
            assert time.monotonic() < deadline, f"never true in the kernel: {condition}"
            self.page.wait_for_timeout(100)

    def picture_box(self):
        return self.page.locator(".lecture-picture").first.bounding_box()

    def pixel(self, explorer, x, y):
        """Where on the page the explorer draws the data point (x, y)."""
        box, (across, up) = self.picture_box(), spot(explorer, x, y)
        return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]

    def close(self):
        self.page.evaluate(f"{PANEL}.sessionContext.shutdown()")


@contextmanager
def jupyterlab(folder, command=("-m", "jupyterlab"), python=sys.executable, **environment):
    """Serve `folder`, with settings of its own so that the user's do not count."""
    state = folder.parent / f"{folder.name}-state"
    for plugin, values in QUIET_SETTINGS.items():
        path = (
            state / f"JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    environment.setdefault("JUPYTER_CONFIG_PATH", str(SETTINGS))
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    options = ["--no-browser", "--allow-root", "--port=0", "--LabApp.expose_app_in_browser=True"]
    options += ["--JupyterNotebookApp.expose_app_in_browser=True"]
    with (state / "log").open("w") as log:
        server = subprocess.Popen(
            [python, *command, *options],
            cwd=folder,
            env=os.environ | {name: str(state / name) for name in homes} | environment,
            stdout=log,
            stderr=log,
        )
    try:
        deadline = time.monotonic() + 300
        while "Use Control-C" not in (state / "log").read_text("utf-8"):
            assert server.poll() is None, (state / "log").read_text("utf-8")
            assert time.monotonic() < deadline, "JupyterLab did not start"
            time.sleep(0.1)
        while not (found := list((state / "JUPYTER_RUNTIME_DIR").glob("jpserver-*-open.html"))):
            time.sleep(0.1)
        about = json.loads(Path(str(found[0]).replace("-open.html", ".json")).read_text("utf-8"))
        yield Lab(folder, about["url"], about["token"])
    finally:
        server.terminate()
        server.wait()
