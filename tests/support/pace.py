"""How long a lesson takes a student, estimated from what is in it. Nobody has been timed.

python -m tests.support.pace   # the minutes of each lesson, and of its sections
"""

import re
from itertools import groupby

from lecture_lib.course.formulas import PIECE
from lecture_lib.course.lessons import lesson_paths, read

DEEPER = "Going deeper"  # how the heading of a section that is off the core path begins
MINUTES = {
    "word": 1 / 130,
    "displayed row": 0.6,
    "line of code": 0.15,
    "figure": 0.5,
    "explorer": 4,
    "answer": 4,
    "function": 7,
    "derivation": 8,
}


def minutes(cell):
    source = cell.source
    if cell.metadata.get("slideshow", {}).get("slide_type") == "notes":
        return 0
    if cell.cell_type == "markdown":
        rows = sum(1 + p["display"].count(r"\\") for p in PIECE.finditer(source) if p["display"])
        words = len(re.findall(r"\w+", PIECE.sub("x", source)))
        return rows * MINUTES["displayed row"] + words * MINUTES["word"]
    if ".box()" in source or re.search(r'\.check\(\s*r"""', source):
        return MINUTES["derivation"]
    if ".check(" in source:
        return MINUTES["function" if "def " in source else "answer"]
    shown = any("image/png" in output.get("data", {}) for output in cell.outputs)
    picture = MINUTES["explorer" if re.search(r"explorers?\b[.(]", source) else "figure"]
    return shown * picture + len(list(filter(None, source.splitlines()))) * MINUTES["line of code"]


def placed(notebook):
    """For each cell: its section's heading, whether that is on the core path, and its minutes."""
    title, deeper_level = "", None
    for cell in notebook.cells:
        found = re.findall(r"(?m)^(#+) (.*)", cell.source) if cell.cell_type == "markdown" else []
        for marks, title in found:
            if deeper_level and len(marks) <= deeper_level:
                deeper_level = None
            if title.startswith(DEEPER):
                deeper_level = deeper_level or len(marks)
        yield title, not deeper_level, minutes(cell)


def core_and_whole(notebook):
    cells = list(placed(notebook))
    return sum(time for _, core, time in cells if core), sum(time for *_, time in cells)


if __name__ == "__main__":
    for path in lesson_paths():
        print(path.stem, "core {:.0f}, whole {:.0f}".format(*core_and_whole(read(path))))
        for (title, core), cells in groupby(placed(read(path)), lambda cell: cell[:2]):
            print(f"  {sum(cell[2] for cell in cells):4.0f} {' ' if core else '+'} {title}")
