"""What a translation must keep exactly: maths, numbers, code, links, placeholders and structure."""

import re
from collections import Counter
from collections.abc import Iterator

from markdown_it import MarkdownIt

from lecture_lib.course.formulas import PIECE

WORDS_IN_MATHS = re.compile(r"\\text\{(?:[^{}]|\{[^{}]*\})*\}")
REASON = re.compile(r"&&.*")
PLACEHOLDER = re.compile(r"\{\w*(?:[:!][^{}]*)?\}")
MARKUP = re.compile(r"<(h\d|strong|tr|li|details)\b")
# Decimals and percentages. Whole numbers may become words, and millions become 萬.
RESULT = re.compile(r"\d+\.\d++(?!\s*(?:[萬億兆]|[a-z]+illion))|\d+%")
HAN = re.compile("[\u4e00-\u9fff]")


def symbols(maths: str) -> str:
    """`maths` without its words. In a step's reason, the words may also move round the symbols."""
    maths = REASON.sub(lambda reason: WORDS_IN_MATHS.sub("", reason[0]), maths)
    return re.sub(r"\s", "", WORDS_IN_MATHS.sub(r"\\text{}", maths))


def invariants(text: str) -> dict[str, Counter[str]]:
    """The parts of `text` that no language changes, by kind. Their order may change."""
    pieces = list(PIECE.finditer(text))
    prose = PIECE.sub("x", text)
    page = MarkdownIt().enable("table").render(prose)
    return {
        "code": Counter(piece[0] for piece in pieces if piece["code"]),
        "maths": Counter(symbols(piece[0]) for piece in pieces if not piece["code"]),
        "numbers": Counter(RESULT.findall(prose)),
        "links": Counter(re.findall(r'(?:href|src)="([^"]*)"', page)),
        "placeholders": Counter(PLACEHOLDER.findall(prose)),
        "headings, bold, rows or items": Counter(MARKUP.findall(page)),
        # Emphasis beside full-width punctuation often fails, and leaves its stars showing.
        "stars that do not render": Counter(re.findall(r"\*", page)),
    }


def differences(english: str, translation: str) -> Iterator[str]:
    kept = invariants(translation)
    for kind, parts in invariants(english).items():
        if parts != kept[kind]:
            lost, gained = list(parts - kept[kind]), list(kept[kind] - parts)
            yield f"{kind} differ from the English: lost {lost}, gained {gained}"
    # Big5 is the Traditional character set, so what it cannot encode is Simplified or Japanese.
    if foreign := sorted({c for c in HAN.findall(translation) if not c.encode("cp950", "ignore")}):
        yield f"not Traditional Chinese: {''.join(foreign)}"
