"""Running a notebook from a fresh kernel, and keeping only the outputs worth storing."""

import asyncio
import copy
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbclient.output_widget import OutputWidget
from nbformat import NotebookNode, from_dict

from lecture_lib import page
from lecture_lib.course.lessons import LessonError, as_bytes, read, write_whole
from lecture_lib.course.workers import GLANCE_SECONDS, abandoned
from lecture_lib.explorers.mechanism.mime import WIDGET
from lecture_lib.language import notebook_language

CELL_SECONDS = 600
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


class QuietOutput(OutputWidget):
    def sync_state(self) -> None:
        """Send nothing back, or nbclient can miss the cell's reply and wait out its timeout."""


async def execute(client: NotebookClient, kernels: AsyncKernelManager, **options: Any) -> None:
    """Run the cells, and kill the kernel as soon as the work is abandoned."""
    cells = asyncio.ensure_future(client.async_execute(cleanup_kc=True, **options))
    while not cells.done():
        await asyncio.wait([cells], timeout=GLANCE_SECONDS)
        if abandoned() and kernels.has_kernel and kernels.provisioner:
            client.shutdown_kernel = "immediate"
            with suppress(ProcessLookupError):
                await kernels.provisioner.kill()
            cells.cancel()
            await asyncio.wait([cells])
    cells.result()


def run(notebook: NotebookNode, path: Path, *, for_page: bool = False) -> NotebookNode:
    """A copy of `notebook` with fresh outputs, run in the folder of `path`.

    With `for_page`, explorers and exercises give outputs that need no kernel.
    """
    notebook = copy.deepcopy(notebook)
    environment = os.environ | {
        "LECTURE_LANGUAGE": notebook_language(notebook),
        page.VARIABLE: "1" if for_page else "",
        "OPENBLAS_NUM_THREADS": "1",  # notebooks run side by side, one to a core
    }
    # With no folders to search, the only kernel is this Python's own.
    kernels = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    if kernels.has_trait("transport_encryption"):  # else each kernel warns that it has none
        kernels.set_trait("transport_encryption", "auto")
    started: list[int] = []
    client = NotebookClient(
        notebook,
        km=kernels,
        timeout=CELL_SECONDS,
        record_timing=False,
        coalesce_streams=True,
        on_cell_start=lambda cell, cell_index: started.append(cell_index),
    )
    client.widget_registry["@jupyter-widgets/output"]["OutputModel"] = QuietOutput
    try:
        # zmq cannot use the loop that Windows would choose.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            # A cell's errors come as outputs. The kernel's own are only noise as it shuts down.
            process = {"cwd": str(path.parent), "env": environment, "stderr": subprocess.DEVNULL}
            runner.run(execute(client, kernels, **process))
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        where = f"cell {started[-1] + 1} (id {notebook.cells[started[-1]].get('id')})"
        raise LessonError(f"{path.name}, {where}: {COLOUR_CODE.sub('', str(error))}") from error
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = list(without_widgets(cell.outputs, client.widget_state))
    return notebook


def without_widgets(outputs: list[Any], widgets: dict[str, Any]) -> Iterator[NotebookNode]:
    """A stored widget only says "model not found", so keep what it holds, as `interact`'s plot."""

    def held(name: str) -> Iterator[NotebookNode]:
        state = widgets.get(name.removeprefix("IPY_MODEL_"), {})
        yield from without_widgets(state.get("outputs", []), widgets)
        for child in state.get("children", []):
            yield from held(child)

    for output in outputs:
        view = output.get("data", {}).get(WIDGET)
        yield from held(view["model_id"]) if view else [from_dict(output)]


def words(cell: NotebookNode) -> list[str | None]:
    """The text of each of a cell's outputs. A picture's text is its description."""
    return [out.get("text") or out.get("data", {}).get("text/plain") for out in cell.outputs]


def refresh(path: Path) -> bool:
    """Store fresh outputs in a notebook. Tell whether they differ from the old ones."""
    before = read(path)
    after = run(before, path)
    for old, new in zip(before.cells, after.cells, strict=True):
        # Measured times differ on every run, which is no reason to rewrite the file.
        if "timed" in old.metadata.get("tags", []) and words(old) == words(new):
            for kept, output in zip(old.outputs, new.outputs, strict=True):
                output.update({key: kept[key] for key in kept.keys() & {"data", "metadata"}})
    if after == before:
        return False
    if read(path) != before:
        raise LessonError(f"{path.name} was saved while it ran, so it is left as saved. Try again.")
    write_whole(path, as_bytes(after))
    return True
