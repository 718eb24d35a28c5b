"""A displayed formula in pieces that a phone can wrap, which MathJax cannot do by itself."""

import html
import re
from collections.abc import Iterator

ALIGNED = re.compile(r"\\begin\{(align(?:ed|\*)?)\}(.*)\\end\{\1\}", re.DOTALL)
TOKEN = re.compile(
    r"\\(?:begin|end)\{[^}]*\}|\\[a-zA-Z]+|\\\\(?:\[[^]]*\])?|\\.|:=|&&|.", re.DOTALL
)
OPENING = re.compile(r"[{(\[]|\\\{|\\begin\{.*|\\(left|lVert|lvert|langle)")
CLOSING = re.compile(r"[})\]]|\\\}|\\end\{.*|\\(right|rVert|rvert|rangle)")
BREAK = re.compile(r"[=<>+-]|:=|\\(le|ge|leq|geq|approx|iff|Rightarrow|quad|qquad)")


def cut(tex: str, before: re.Pattern[str]) -> list[str]:
    """`tex` in parts, each starting at a token that is `before` and lies in no bracket."""
    parts, depth, last = [""], 0, ""
    for token in TOKEN.findall(tex):
        # A sign straight after another, or after ^, belongs to what follows it.
        is_sign = token in "+-" and (last in ("^", "_") or BREAK.fullmatch(last))
        if depth == 0 and before.fullmatch(token) and not is_sign:
            parts.append("")
        parts[-1] += token
        if last not in (r"\left", r"\right"):
            depth += bool(OPENING.fullmatch(token)) - bool(CLOSING.fullmatch(token))
        last = last if token.isspace() else token
    return parts


def inline(tex: str) -> str:
    return rf"\({html.escape(tex)}\)"


def reason(tex: str) -> Iterator[str]:
    """Its words become the page's own, which wrap."""
    for part in cut(tex, re.compile(r"\\text")):
        words = re.match(r"\\text\{([^{}$\\]*)\}", part)
        if words:
            yield html.escape(words[1])
        if (rest := part[words.end() if words else 0 :]).strip():
            yield inline(rest)


def row(tex: str) -> str:
    formula, *reasons = (part.lstrip("&") for part in cut(tex, re.compile("&&")))
    formula = " ".join(part.lstrip("&") for part in cut(formula, re.compile("&")))
    pieces = (piece for piece in cut(formula, BREAK) if piece.strip())
    # After {} a sign is spaced as an operator, which the row's own first sign may not be.
    shown = (rf"\displaystyle {'{}' * bool(i)}{piece}" for i, piece in enumerate(pieces))
    why = "".join(f'<span class="reason">{"".join(reason(each))}</span>' for each in reasons)
    return f'<span class="row">{"<wbr>".join(map(inline, shown))}{why}</span>'


def wrapping(tex: str) -> str:
    """HTML for the display `tex`: each row on lines of its own, with its reason below."""
    aligned = ALIGNED.fullmatch(tex.strip())
    rows = cut(aligned[2] if aligned else tex, re.compile(r"\\\\.*"))
    return "".join(row(re.sub(r"^\\\\(\[[^]]*\])?", "", each)) for each in rows)
