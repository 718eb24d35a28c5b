"""Commands, imports, notebooks and tables, as a user waits for them."""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd

from benchmarks.report import Row, best_time, print_ratios, print_table
from lecture_lib import read_table
from lecture_lib.course import lessons, running

USUAL_IMPORTS = "import matplotlib.pyplot, ipywidgets, sklearn.svm"


def python(*arguments: object) -> None:
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)


def once(work: Callable[[], object]) -> str:
    began = time.perf_counter()
    work()
    return f"{time.perf_counter() - began:.2f}"


def first_cells() -> Iterator[Row]:
    usual, _ = best_time(partial(python, "-c", USUAL_IMPORTS))
    for path in lessons.lesson_paths():
        cell = next(cell for cell in lessons.read(path).cells if cell.cell_type == "code")
        seconds, _ = best_time(partial(python, "-c", cell.source))
        yield Row(
            f"First cell of {path.stem}", "pyplot, ipywidgets, sklearn.svm", seconds, usual, 1
        )


def waits(scratch: Path) -> Iterator[tuple[str, str]]:
    lecture, course = partial(python, "-m", "lecture_lib"), scratch / "course"
    yield "`lecture --help`", once(partial(lecture, "--help"))
    yield "`lecture copy`", once(partial(lecture, "copy", course))
    yield (
        "`lecture copy --lang zh-TW`",
        once(partial(lecture, "copy", scratch / "zh", "--lang=zh-TW")),
    )
    for path in lessons.lesson_paths():
        yield f"Run {path.stem}", once(partial(running.run, lessons.read(path), path))

    build = partial(lecture, "build", scratch / "site", "--source", course)
    yield "`lecture build`", once(partial(build, "--fresh"))
    edited = lessons.lesson_paths(course)[3]
    notebook = lessons.read(edited)
    notebook.cells.append(nbformat.v4.new_code_cell("1 + 1"))
    edited.write_bytes(lessons.as_bytes(notebook))
    yield "The same after editing lesson 3", once(build)
    yield "Then with `--pdf`", once(partial(build, "--pdf"))
    shutil.rmtree(scratch / "site")

    for rows in (100_000, 1_000_000):
        table = scratch / "table.csv"
        values = np.random.default_rng(0).normal(size=(rows, 6)).round(4)
        pd.DataFrame(values, columns=list("abcdef")).to_csv(table, index=False)
        yield f"`read_table`, {rows:,} rows of 6 numbers", once(partial(read_table, table))


def report() -> None:
    print_ratios(first_cells())
    with tempfile.TemporaryDirectory() as scratch:
        print_table(["Work", "Seconds"], waits(Path(scratch)))
