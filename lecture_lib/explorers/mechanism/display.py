"""Showing an explorer as a cell's output."""

import html
from collections import defaultdict
from typing import Any

from IPython import get_ipython
from IPython.display import display

from lecture_lib.explorers.mechanism.flipbook import flipbook
from lecture_lib.explorers.mechanism.mime import WIDGET
from lecture_lib.explorers.mechanism.painter import SCREEN_WIDTH, Painter
from lecture_lib.explorers.mechanism.panel import Panel
from lecture_lib.explorers.mechanism.scene import Scene
from lecture_lib.figures.picture import image_bundle
from lecture_lib.language import _
from lecture_lib.page import for_page

# In a reopened notebook, JupyterLab would put "model not found" in the widget's place.
HIDE_LOST_WIDGET = (
    ".jp-OutputArea-child:has(+ * .lecture-still):not(:has(.lecture-explorer)) { display: none; }"
)

# For each cell, its live panels and the run of the cell that made each one.
_live: defaultdict[str, list[tuple[str, Panel]]] = defaultdict(list)


def show(explorer: Scene) -> None:
    if for_page():
        data, metadata = still(painter := Painter(explorer))
        display(data | flipbook(painter), metadata=metadata, raw=True)
        return
    panel, request = Panel(explorer), cell_request()
    replace_earlier_runs(panel, request)
    data, metadata = still(panel.painter)
    if request.get("content", {}).get("allow_stdin"):  # a person ran the cell, and not a tool
        data["text/html"] = stand_in(data, panel.still_class)
    display({WIDGET: panel.box._repr_mimebundle_()[WIDGET]}, raw=True)
    display(data, metadata=metadata, raw=True)


def still(painter: Painter) -> tuple[dict, dict]:
    values = painter.explorer.values
    frame = painter.paint(values)
    svg = painter.svg(frame) if for_page() else None
    return image_bundle(painter.image(values), SCREEN_WIDTH, frame.description, svg)


def stand_in(still: dict[str, str], name: str) -> str:
    """What a reopened notebook shows. The live panel hides it by `name`, in any front end."""
    advice = _("This is a still picture. To use the explorer, run this cell and those above it.")
    return (
        f'<div class="lecture-still {name}"><style>{HIDE_LOST_WIDGET}</style>'
        f'<img src="data:image/png;base64,{still["image/png"]}" width="{SCREEN_WIDTH}"'
        f' alt="{html.escape(still["text/plain"])}"><p>{html.escape(advice)}</p></div>'
    )


def cell_request() -> dict[str, Any]:
    """The message that asked the kernel to run this cell."""
    shell = get_ipython()
    return shell.kernel.get_parent() if hasattr(shell, "kernel") else {}


def replace_earlier_runs(panel: Panel, request: dict[str, Any]) -> None:
    """Close the panels that this cell showed before: ipywidgets would keep them for ever."""
    if cell := request.get("metadata", {}).get("cellId"):
        run = request["header"]["msg_id"]
        for earlier_run, earlier in _live.pop(cell, []):
            if earlier_run == run:
                _live[cell].append((run, earlier))
            else:
                earlier.close()
        _live[cell].append((run, panel))
