"""Markdown as HTML, with its maths read as Jupyter reads it."""

import copy
import html
import re
from typing import Any

import pygments
from bs4 import Tag
from IPython.core.latex_symbols import latex_symbols
from markdown_it import MarkdownIt
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from lecture_lib.course.formulas import PIECE

MARK = "@@formula{}@@"
NUMBERED = MARK.format(r"(\d+)")
# A formula in a paragraph of its own, or with its punctuation; or somewhere that maths cannot go.
PLACE = re.compile(
    rf"<p>{NUMBERED}</p>|{NUMBERED}([.,;:?!)。，、；：？！）]*)|(<code>.*?</code>|<[^>]*>)",
    re.DOTALL,
)
TEX_STYLE = re.compile(
    r"\\(?:[][(),;!]|(?:math\w+|boldsymbol|text|operatorname|left|right|[bB]igg?)\b)"
)
# IPython's table of TeX names has letters alone.
SIGNS = {
    "^\\top": "ᵀ",
    **{f"^{digit}": raised for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{f"_{digit}": lowered for digit, lowered in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    "\\le": "≤",
    "\\ge": "≥",
    "\\ne": "≠",
    "\\to": "→",
    "\\infty": "∞",
    "\\times": "×",
    "\\cdot": "·",
    "\\pm": "±",
    "\\sum": "Σ",
    "\\sqrt": "√",
    "\\mid": "|",
    "\\lVert": "‖",
    "\\rVert": "‖",
}


def code(source: str, language: str = "ipython3") -> str:
    lexer = get_lexer_by_name("ipython3" if language in ("python", "ipython3") else "text")
    marked = pygments.highlight(source, lexer, HtmlFormatter(nowrap=True)).rstrip("\n")
    return f'<div class="highlight"><pre>{marked}</pre></div>'


def _fence(renderer: Any, tokens: Any, i: int, *unused: Any) -> str:
    return code(tokens[i].content, tokens[i].info.strip())


_parser = MarkdownIt().enable(["table", "strikethrough"])
_parser.add_render_rule("fence", _fence)


def _formula(piece: re.Match[str], stop: str) -> str:
    if piece["dollar"]:
        return f"${stop}"
    if piece["inline"]:
        # A browser would break the line between a formula and its full stop.
        return rf'<span class="math inline">\({html.escape(piece["inline"])}\){stop}</span>'
    tex = (piece["display"] or piece["environment"]).strip()
    steps = " steps" if tex.startswith(r"\begin{align") else ""
    return rf'<span class="math display{steps}">\[{html.escape(tex)}\]</span>{stop}'


def markdown(source: str) -> str:
    """Maths is lifted out first, so that a | or a + in it starts no table cell or list."""
    formulas: list[re.Match[str]] = []

    def lift(piece: re.Match[str]) -> str:
        if piece["code"]:
            return piece["code"]
        formulas.append(piece)
        return MARK.format(len(formulas) - 1)

    def restore(place: re.Match[str]) -> str:
        alone, number, stop, literal = place.groups()
        if literal:
            return re.sub(NUMBERED, lambda mark: html.escape(formulas[int(mark[1])][0]), literal)
        piece = formulas[int(alone or number)]
        formula = _formula(piece, stop or "")
        return f"<p>{formula}</p>" if alone and (piece["inline"] or piece["dollar"]) else formula

    return PLACE.sub(restore, _parser.render(PIECE.sub(lift, source)))


def plain_maths(tex: str) -> str:
    r"""A short formula where nothing can be typeset, as in a tab's title: \tau^2 is τ²."""

    def symbol(found: re.Match[str]) -> str:
        piece = found[0]
        return SIGNS.get(piece) or latex_symbols.get(piece, piece.strip("\\{}"))

    bare = TEX_STYLE.sub("", tex)
    return re.sub(r"\^\\top|\\[a-zA-Z]+|[\^_]\w|[{}]", symbol, bare)


def plain_text(part: Tag) -> str:
    """The words of a piece of a page on one line, with its maths as `plain_maths` writes it."""
    part = copy.copy(part)
    for formula in part.select("span.math"):
        formula.string = plain_maths(formula.get_text())
    for block in part.select("th, td, li, p, summary, pre, br"):
        block.append(" ")
    return " ".join(part.get_text().split())
