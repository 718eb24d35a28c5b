"""Writing out what the dots in x_1, …, x_d leave out."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from lecture_lib.derivations.errors import UnreadableError
from lecture_lib.derivations.limits import LONGEST_LIST, too_much_work
from lecture_lib.derivations.symbols import DOTS, Node, number, rebuilt
from lecture_lib.language import _

TERMS_TO_INFINITY = 60


def expanded(items: tuple[Node, ...], count: Callable[[Node], int]) -> tuple[Node, ...]:
    """Return `items` without dots. `count` evaluates a node to a whole number."""
    if DOTS not in items:
        return items
    at = items.index(DOTS)
    before, after = items[:at], items[at + 1 :]
    if len(before) < (1 if after else 2):
        raise UnreadableError(_("Expected more terms before the dots."))
    first, last = (before[-1], after[0]) if after else before[-2:]
    ends = [(count(start), count(end)) for start, end in differences(first, last)]
    if any(abs(end - start) > LONGEST_LIST for start, end in ends):
        raise too_much_work()
    settings: Sequence[Sequence[int]]
    if not after:
        settings = [[a + (b - a) * t for a, b in ends] for t in range(2, TERMS_TO_INFINITY)]
    elif len({b - a for a, b in ends}) == 1:
        settings = list(zip(*(range(a + 1, b + 1) for a, b in ends), strict=True))
    else:  # x_1 x_2, …, x_d x_d runs through the pairs in dictionary order.
        if math.prod(b for _a, b in ends) > LONGEST_LIST:
            raise too_much_work()
        pairs = itertools.product(*(range(1, b + 1) for _a, b in ends))
        settings = [pair for pair in pairs if pair > tuple(a for a, _b in ends)]
    middle = [filled(first, last, iter(setting)) for setting in settings]
    return expanded((*before, *middle, *after[1:]), count)


def is_counter(tree: Any) -> bool:
    return isinstance(tree, Node) and tree.kind == "number"


def differences(first: Any, last: Any) -> Iterator[tuple[Node, Node]]:
    if first == last:
        return
    if is_counter(first):
        yield first, last
    elif isinstance(first, tuple) and isinstance(last, tuple) and len(first) == len(last):
        for pair in zip(first, last, strict=True):
            yield from differences(*pair)
    else:
        raise UnreadableError(
            _("Expected terms on either side of the dots that differ only in numbers.")
        )


def filled(first: Any, last: Any, values: Iterator[int]) -> Any:
    if first == last:
        return first
    if is_counter(first):
        return number(next(values))
    return rebuilt(first, [filled(a, b, values) for a, b in zip(first, last, strict=True)])
