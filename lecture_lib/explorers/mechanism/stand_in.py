"""Showing widgets so that a reopened notebook, where they are gone, says what to do."""

import html
from typing import Any

from IPython import get_ipython
from IPython.display import display

from lecture_lib.explorers.mechanism.mime import WIDGET
from lecture_lib.language import _

# The first rule holds in any front end. The others tidy JupyterLab and Notebook: no gap is left
# under a live widget, and no "model not found" where one was.
STYLE = """
body:has(.{live}) .{name},
body:has(.{live}) .jp-OutputArea-child:has(.{name}),
.jp-OutputArea-child:has(+ * .{name}):not(:has(.{live})) {{ display: none !important; }}
"""


def cell_request() -> dict[str, Any]:
    """The message that asked the kernel to run this cell."""
    shell = get_ipython()
    return shell.kernel.get_parent() if hasattr(shell, "kernel") else {}


def display_live(box: Any, still: dict | None = None, metadata: dict | None = None) -> None:
    """Display a box of widgets, and then an output that is seen only while the box is not.

    `still` and `metadata` are those of a picture of the box, if there is one.
    """
    name, live = f"lecture-still-{box.model_id}", f"lecture-live-{box.model_id}"
    display({WIDGET: box.add_class(live)._repr_mimebundle_()[WIDGET]}, raw=True)
    data = dict(still or {})
    # Only a person's front end can answer `input()`. A tool's run stores the picture alone.
    if cell_request().get("content", {}).get("allow_stdin"):
        advice = html.escape(_("To use the controls, run this cell and those above it."))
        data["text/html"] = (
            f'<div class="lecture-still {name}"><style>{STYLE.format(name=name, live=live)}</style>'
            f"{_image(still, metadata) if still and metadata else ''}<p>{advice}</p></div>"
        )
    if data:
        display(data, metadata=metadata, raw=True)


def _image(still: dict, metadata: dict) -> str:
    about = metadata["image/png"]
    return (
        f'<img src="data:image/png;base64,{still["image/png"]}" width="{about["width"]}"'
        f' alt="{html.escape(about["alt"])}">'
    )
