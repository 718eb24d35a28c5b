"""Reading a lesson's cells: the numbers that they state, and the names that they define."""

import ast
import re
from functools import cache

from lecture_lib.course.lessons import lesson_folder, read


@cache
def sources(lesson):
    (path,) = lesson_folder().glob(f"{lesson}-*.ipynb")
    return {cell.id: cell.source for cell in read(path).cells}


def text_of(lesson, cell_id):
    """The source of a cell; `lesson` is a number such as "03"."""
    return sources(lesson)[cell_id]


def numbers_in(lesson, cell_id):
    text = re.sub(r"(?<=\d)(,|\{,\})(?=\d{3})", "", text_of(lesson, cell_id)).replace("−", "-")
    return [float(number) for number in re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?", text)]


def says(lesson, cell_id, value, decimals):
    """Whether the cell states `value`, rounded to so many decimals."""
    return round(float(value), decimals) in numbers_in(lesson, cell_id)


def assert_states(lesson, cell_id, phrase):
    """The cell has these words, built from computed numbers. Unlike `says`, their place counts."""
    text, phrase = (words.replace("−", "-") for words in (text_of(lesson, cell_id), phrase))
    found = re.search(rf"(?<![\d.-]){re.escape(phrase)}(?!\.?\d)", text)
    assert found, f"lesson {lesson}, cell {cell_id}, should say: {phrase}"


def run(lesson, names, *cells):
    """Run cells among `names`, and return what the last one shows.

    A figure that is made this way has the notebook's own arguments, so they are tested too.
    """
    body = ast.parse("\n".join(text_of(lesson, cell) for cell in cells)).body
    last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.parse("None").body[0].value
    exec(compile(ast.Module(body, []), lesson, "exec"), names)
    return eval(compile(ast.Expression(last), lesson, "eval"), names)


def names_after(lesson, *cells, **names):
    """The names that these cells define, given some to start with."""
    run(lesson, names, *cells)
    return names
