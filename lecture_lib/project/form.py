"""The picker's widgets: an upload button, and lists of columns and classes."""

from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
import traitlets

from lecture_lib.language import _
from lecture_lib.project.examples import MOST_CLASSES, classes_in, has_classes
from lecture_lib.project.names import width
from lecture_lib.project.table import is_date, is_number

# Jupyter's server drops the connection, without a word, at a message over 10 × 2²⁰ bytes.
UPLOAD_BYTES = 10_000_000


class Upload(anywidget.AnyWidget):
    """Unlike ipywidgets' FileUpload, it looks at a file's size before sending it."""

    _esm = (files("lecture_lib.project") / "upload.js").read_text("utf-8")
    label = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int(UPLOAD_BYTES).tag(sync=True)


class Form:
    """Keeps the widgets and a picker in step."""

    def __init__(self, picker: Any) -> None:
        self.picker = picker
        self._following = False
        label = _("Upload a table of up to {limit} MB (for a larger one, give its path):")
        self.upload = Upload(label=label.format(limit=UPLOAD_BYTES // 10**6))
        self.upload.on_msg(self._on_upload)
        self.target = ipywidgets.Dropdown(description=_("Target"))
        self.features = ipywidgets.SelectMultiple(description=_("Features"))
        self.classes = ipywidgets.SelectMultiple(description=_("Two classes"))
        lists = [self.target, self.features, self.classes]
        for widget in lists:
            widget.observe(self._on_pick, "value")
        hint = ipywidgets.Label(_("Hold Ctrl, or ⌘ on a Mac, to pick more than one."))
        row = ipywidgets.Box(lists, layout={"flex_flow": "row wrap"})
        self.box = ipywidgets.VBox([self.upload, row, hint])
        self.follow()

    def follow(self) -> None:
        picker, table = self.picker, self.picker.table
        targets, features, classes = [], [], []
        if table:
            targets = [name for name, column in table.frame.items() if not is_date(column)]
            features = [name for name in table.measurements() if name != picker.target]
        if table and picker.target in targets:
            column = table.column(picker.target)
            if not is_number(column) or (column.nunique() <= MOST_CLASSES and has_classes(column)):
                classes = classes_in(column)
                classes += [label for label in picker.classes or () if label not in classes]
        self._following = True
        try:
            self.target.options, self.features.options = targets, features
            self.classes.options = [(str(label), label) for label in classes]
            self.target.value = picker.target if picker.target in targets else None
            self.features.value = [name for name in picker.features if name in features]
            self.classes.value = [label for label in picker.classes or () if label in classes]
            longest = max(map(width, targets + features), default=0)
            for widget in (self.target, self.features):
                widget.layout.min_width = f"min({longest + 18}ch, 98%)"
            self.classes.layout.display = None if len(classes) > 2 else "none"
        finally:
            self._following = False

    def _on_pick(self, change: Any) -> None:
        if self._following:
            return
        target = self.target.value
        classes = () if change.owner is self.target else self.classes.value
        features = [name for name in self.features.value if name != target]
        self.picker.pick(target, features, classes or None)

    def _on_upload(self, widget: Upload, file: dict[str, Any], buffers: list[Any]) -> None:
        if buffers:
            self.picker.receive(file["name"], bytes(buffers[0]))
        elif file["size"] > UPLOAD_BYTES:
            message = _(
                "{name} is over {limit} MB, the most that this upload carries, so it was not sent. "
                "Drag it into JupyterLab's file list, and give its path instead."
            )
            self.picker.refuse(message.format(name=file["name"], limit=UPLOAD_BYTES // 10**6))
        else:
            message = _("The browser could not read {name}. Close it in other programs and retry.")
            self.picker.refuse(message.format(name=file["name"]))
