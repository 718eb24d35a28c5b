"""Showing an explorer as a cell's output."""

from collections import defaultdict

from IPython import get_ipython
from IPython.display import display

from lecture_lib.explorers.mechanism.explorer import Explorer
from lecture_lib.explorers.mechanism.flipbook import flipbook
from lecture_lib.explorers.mechanism.mime import WIDGET
from lecture_lib.explorers.mechanism.painter import SCREEN_WIDTH, Painter
from lecture_lib.explorers.mechanism.panel import Panel
from lecture_lib.figures.picture import SHARPNESS, image_bundle
from lecture_lib.page import for_page

# For each cell, its live panels and the run of the cell that made each one.
_live: defaultdict[str, list[tuple[str, Panel]]] = defaultdict(list)


def show(explorer: Explorer) -> None:
    still = Painter(explorer, SHARPNESS).paint(explorer.values)
    data, metadata = image_bundle(still.image, SCREEN_WIDTH, still.description)
    if for_page():
        display(data | {"text/html": flipbook(explorer)}, metadata=metadata, raw=True)
        return
    panel = Panel(explorer)
    replace_earlier_runs(panel)
    display({WIDGET: panel.box._repr_mimebundle_()[WIDGET]}, raw=True)
    # The live panel hides this second output, which remains when the notebook is reopened.
    display(data, metadata=metadata, raw=True)


def replace_earlier_runs(panel: Panel) -> None:
    """Close the panels that this cell showed before: ipywidgets would keep them for ever."""
    shell = get_ipython()
    request = shell.kernel.get_parent() if hasattr(shell, "kernel") else {}
    if cell := request.get("metadata", {}).get("cellId"):
        run = request["header"]["msg_id"]
        for earlier_run, earlier in _live.pop(cell, []):
            if earlier_run == run:
                _live[cell].append((run, earlier))
            else:
                earlier.close()
        _live[cell].append((run, panel))
