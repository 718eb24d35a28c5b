"""A box to type a working in, with the marked working under it."""

from collections.abc import Callable

import ipywidgets
from IPython.display import DisplayHandle

from lecture_lib.exercises.box.drafts import FIELD, Draft
from lecture_lib.exercises.feedback import Feedback, fenced, folded
from lecture_lib.explorers.mechanism.stand_in import cell_request, display_live
from lecture_lib.language import _

FEWEST_ROWS = 4


def show_box(check: Callable[[str], Feedback], task: str) -> None:
    """Show the box. `task` tells this exercise's draft from the others."""
    draft, copy, page = Draft(task), DisplayHandle(), _page()
    field = ipywidgets.Textarea(
        draft.record["text"],
        description=_("Your working"),
        placeholder=_("One step to a line, each starting with ="),
        layout={"width": "98%"},
        style={"description_width": "initial"},
    )
    preview = ipywidgets.Output(layout={"overflow": "auto"})

    def refresh() -> None:
        text = field.value
        field.rows = max(FEWEST_ROWS, text.count("\n") + 2)
        is_blank = text.strip() in ("", "...")
        data = {"text/markdown": check(text)._repr_markdown_()}
        shown = {"output_type": "display_data", "data": data, "metadata": {}}
        preview.outputs = () if is_blank else (shown,)

    def keep(show: Callable[..., object]) -> None:
        title, text = _("Your saved working (run this cell to edit it)"), draft.record["text"]
        data = {"text/markdown": text and folded(title, fenced(text))}
        show(data, metadata={FIELD: draft.record}, raw=True)

    def typed(_change: object) -> None:
        draft.save(field.value)
        keep(copy.update)
        refresh()
        # A reloaded page no longer knows which output is the copy, so it would save an old text.
        if draft.notebook.is_file() and _page() != page:
            field.disabled = True
            advice = _("The page was reloaded. Run this cell again to go on. Your text is kept.")
            data = {"text/markdown": f"**{advice}**"}
            preview.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)

    refresh()
    field.observe(typed, "value")
    stored = {"text/plain": _("Run this cell to get a box for your working.")}
    display_live(ipywidgets.VBox([field, preview]), stored)
    keep(copy.display)


def _page() -> str | None:
    """Return the id of the browser page that the kernel is answering."""
    return cell_request().get("header", {}).get("session")
