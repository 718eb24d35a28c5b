"""A page's words where nothing can be typeset: in titles, footers and search results."""

import copy
import re

from bs4 import Tag
from IPython.core.latex_symbols import latex_symbols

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
