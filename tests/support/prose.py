"""Reading a lesson's cells: the numbers that they state, and the names that they define."""

import ast
import re
from functools import cache

import numpy as np

from lecture_lib.course.lessons import lesson_folder, read

# "One", "first" and "second" are left out: a sentence seldom means a result by them.
CARDINALS = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
CARDINALS += " sixteen seventeen eighteen nineteen twenty"
TENS = "thirty forty fifty sixty seventy eighty ninety"
ORDINALS = "third fourth fifth sixth seventh eighth ninth tenth"
NUMBER_WORDS = {
    **{word: value for value, word in enumerate(CARDINALS.split(), 2)},
    **{word: 10 * value for value, word in enumerate(TENS.split(), 3)},
    **{word: value for value, word in enumerate(ORDINALS.split(), 3)},
    **{"twice": 2, "half": 0.5, "quarter": 0.25, "fortieth": 40},
}
WORD = re.compile(r"(\$\$.*?\$\$|\$.*?\$|`.*?`)|\b[A-Za-z]{3,}\b", re.DOTALL)
LABEL = re.compile(
    r"(?im)#[0-9a-f]{6}|\b(?:lessons?|exercise) [\d.]*\d|\]\(.*?\)|<summary>.*?</summary>|^\d\. "
)
NUMBER = re.compile(
    rf"""
    \^\d | _\{{.*?\}} | \\t?frac\{{1\}}\{{2\}}    # powers, indices and halves are not results
    | (?<![\w.])( -?\d+(?:(?:,|\{{,\}})\d{{3}}\b)*(?:\.\d+)? | (?:{"|".join(NUMBER_WORDS)})\b )
    """,
    re.VERBOSE,
)


class Spelled(float):
    """A number that the text may give as a word, such as "four", "fourth" or "twice"."""


def without_words(markdown):
    """Keep the numbers, maths and code, so that no test can depend on a sentence's wording."""

    def kept(match):
        return match[0] if match[1] or match[0].lower() in NUMBER_WORDS else "…"

    return WORD.sub(kept, LABEL.sub(" ", markdown))


@cache
def sources(lesson):
    (path,) = lesson_folder().glob(f"{lesson}-*.ipynb")
    return {
        cell.id: without_words(cell.source) if cell.cell_type == "markdown" else cell.source
        for cell in read(path).cells
    }


def text_of(lesson, cell_id):
    """A cell's code, or its Markdown without the words. `lesson` is a number such as "03"."""
    return sources(lesson)[cell_id]


def numbers(text):
    """The numbers of a text in order, whether in figures or in words."""
    found = filter(None, NUMBER.findall(text.replace("−", "-").lower()))
    return [
        Spelled(NUMBER_WORDS[word]) if word in NUMBER_WORDS else float(re.sub("[{,}]", "", word))
        for word in found
    ]


def numbers_in(lesson, cell_id):
    return numbers(text_of(lesson, cell_id))


def fits(stated, wanted):
    """A word is passed over unless one is expected, so "the two curves" is free to go."""
    return stated == wanted and (isinstance(wanted, Spelled) or not isinstance(stated, Spelled))


def readings(wanted, stated):
    """In how many ways `wanted` can be picked out of `stated`, from left to right."""
    ways = [1] + [0] * len(wanted)
    for number in stated:
        for count in range(len(wanted), 0, -1):
            if fits(number, wanted[count - 1]):
                ways[count] += ways[count - 1]
    return ways[-1]


def assert_states(lesson, cell_id, *values):
    """The cell states these numbers in this order, among any words and any other numbers.

    Round each as the text does: `f"{slope:.2f}"`, `round(price, -3)` or `f"{share:.0%}"`.
    An array stands for its entries, and `Spelled(4)` for a number that is written as a word.
    Give all of a cell's results in one call, so that two cannot change places. They must
    fit the cell in just one way, so that a chance twin cannot stand in for a wrong number.
    """
    parts = [as_numbers(value) for value in values]
    assert parts and all(parts), f"each of {values} should hold a number"
    wanted = [number for part in parts for number in part]
    stated = numbers_in(lesson, cell_id)
    ways = readings(wanted, stated)
    problem = f"lesson {lesson}, cell {cell_id}, has {listed(stated)}. It should state"
    assert ways > 0, f"{problem} {listed(wanted)}, in that order."
    assert ways == 1, f"{problem} {listed(wanted)} in one way only: give the twin or a neighbour."


def as_numbers(value):
    if isinstance(value, Spelled):
        return [value]
    return numbers(value) if isinstance(value, str) else np.ravel(value).round(10).tolist()


def listed(values):
    return "; ".join(f"{value:.12g}" for value in values)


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
