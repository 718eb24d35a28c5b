"""The reader's names and values, cut to fit an axis, a key or a cell."""

from collections.abc import Sequence
from unicodedata import east_asian_width

from lecture_lib.language import _

MOST_LISTED = 8


def listed(names: Sequence[object], counts: Sequence[int] | None = None) -> str:
    """Names for a sentence, each with its count if it has one. A long list is cut short."""
    words = [_("“{name}”").format(name=name) for name in names[:MOST_LISTED]]
    if counts is not None:
        pairs = zip(words, counts, strict=False)
        words = [_("{name}: {count:,}").format(name=word, count=count) for word, count in pairs]
    if len(names) <= MOST_LISTED:
        return _(", ").join(words)
    more = _("{names} and {count:,} more")
    return more.format(names=_(", ").join(words), count=len(names) - MOST_LISTED)


def short(name: object, most: int = 40) -> str:
    """A name or a value on one line, cut to the width of `most` Latin letters.

    The middle goes, because the questions of a survey often differ only at their ends.
    """
    text = " ".join(str(name).split())
    if width(text) <= most:
        return text
    start = end = most // 2
    while width(text[:start]) > most // 2:
        start -= 1
    while width(text[-end:]) > (most - 1) // 2:
        end -= 1
    return f"{text[:start]}…{text[-end:]}"


def short_apart(names: Sequence[object], most: int) -> list[str]:
    """Like `short` for each, but names that would look alike lose their common start instead."""
    cut = [short(name, most) for name in names]
    if len(set(cut)) == len(cut):
        return cut
    letters = zip(*map(str, names), strict=False)
    common = next((n for n, each in enumerate(letters) if len(set(each)) > 1), 0)
    return [short("…" + str(name)[common:], most) for name in names]


def width(text: str) -> int:
    """A Chinese character is as wide as two letters."""
    return sum(1 + (east_asian_width(character) in "WF") for character in text)
