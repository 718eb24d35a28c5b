"""The picker's upload button."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from lecture_lib.language import _

# Jupyter's server drops the connection, without a word, at a message over 10 × 2²⁰ bytes.
UPLOAD_BYTES = 10_000_000


class Upload(anywidget.AnyWidget):
    """Unlike ipywidgets' FileUpload, it looks at a file's size before sending it."""

    _esm = (files("lecture_lib.project") / "upload.js").read_text("utf-8")
    label = traitlets.Unicode().tag(sync=True)
    waiting = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int(UPLOAD_BYTES).tag(sync=True)

    def __init__(
        self, receive: Callable[[str, bytes], None], refuse: Callable[[str], None]
    ) -> None:
        label = _("Upload a table of up to {limit} MB (for a larger one, give its path):")
        super().__init__(
            label=label.format(limit=UPLOAD_BYTES // 10**6),
            waiting=_(
                "Waiting for Python to read the file. If nothing happens, run this cell again."
            ),
        )
        self._receive, self._refuse = receive, refuse
        self.on_msg(self._on_file)

    def _on_file(self, widget: "Upload", file: dict[str, Any], buffers: list[Any]) -> None:
        if buffers:
            self._receive(file["name"], bytes(buffers[0]))
        elif file["size"] > UPLOAD_BYTES:
            message = _(
                "{name} is over {limit} MB, the most that this upload carries, so it was not sent. "
                "Drag it into JupyterLab's file list, and give its path instead."
            )
            self._refuse(message.format(name=file["name"], limit=UPLOAD_BYTES // 10**6))
        else:
            message = _("The browser could not read {name}. Close it in other programs and retry.")
            self._refuse(message.format(name=file["name"]))
        self.send("read")
