"""The code of the released lessons and manual still runs, since students keep their copies.

The text files hold the code cells of commit 9f434f6. Never edit one to pass this test. Only
the example in docs/derivations.md is left out: it was part of the tests, and imported them.
"""

import ast
import itertools
import re
from pathlib import Path

import pytest

RELEASED = sorted(Path(__file__).parent.glob("*/*.txt"))


def cells(path):
    """Each cell's statements, numbered by their lines in the file."""
    source = path.read_text("utf-8")
    ends = [source.count("\n", 0, mark.start()) for mark in re.finditer(r"^# %% |\Z", source, re.M)]
    body = ast.parse(source).body
    for start, end in itertools.pairwise(ends):
        yield [statement for statement in body if start < statement.lineno <= end]


def show(value):
    """Draw a cell's result as Jupyter would, but let an error through."""
    for method in ("_ipython_display_", "_repr_mimebundle_", "_repr_markdown_", "__repr__"):
        if hasattr(value, method):
            getattr(value, method)()
            return


def test_the_whole_release_is_here():
    folders = [path.parent.name for path in RELEASED]
    assert (folders.count("lessons"), folders.count("manual")) == (10, 10)


@pytest.mark.slow
@pytest.mark.parametrize("path", RELEASED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_released_code_runs(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for body in cells(path):
        result = body.pop().value if isinstance(body[-1], ast.Expr) else None
        exec(compile(ast.Module(body, []), path, "exec"), names)
        if result:
            show(eval(compile(ast.Expression(result), path, "eval"), names))
    assert any(not name.startswith("_") for name in names)
