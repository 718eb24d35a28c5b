"""A line that names something interrupts a chain. A later line may take the chain up again."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from lecture_lib.derivations.steps import tree
from lecture_lib.derivations.tokens import RELATIONS, Tokens, split

NEW_LINE = re.compile(r"(?:\n|\\\\)[\s&$]*\Z")


@dataclass
class Asides:
    """The chains of `text` as they are written. Steps count from 1, wherever chains are cut."""

    written: list[Tokens]
    text: str
    start: Tokens

    def names_something(self, chain: Tokens) -> bool:
        sides, relations = split(chain, RELATIONS)
        is_named = relations[:1] == ["="] and tree(sides[0]).kind == "symbol"
        return relations[:1] == [":="] or (is_named and sides[0] != self.start)

    def numbered(self) -> Iterator[tuple[int, Tokens]]:
        """Yield each chain with the number of its first step."""
        step = 1
        for chain in self.written:
            yield step, chain
            step += len(split(chain, RELATIONS)[1]) or 1

    def places(self) -> list[list[int]]:
        """Return, for each aside, the later steps in it that start a line."""
        return [
            [
                step
                for step, sign in enumerate(split(chain, RELATIONS)[1], first)
                if step > first and NEW_LINE.search(self.text, 0, getattr(sign, "at", 0))
            ]
            for first, chain in self.numbered()
            if self.names_something(chain)
        ]

    def chains(self, cuts: Collection[int]) -> list[Tokens]:
        """Let each step in `cuts` go on from the chain before its aside, or from the start."""
        found: list[Tokens] = []
        reached = self.start
        for first, chain in self.numbered():
            sides, relations = split(chain, RELATIONS)
            is_aside = self.names_something(chain)
            found.append(sides[0])
            for step, (sign, side) in enumerate(zip(relations, sides[1:], strict=True), first):
                if is_aside and step in cuts:
                    found.append(list(reached))
                    is_aside = False
                found[-1] += [sign, *side]
            reached = reached if is_aside else sides[-1]
        return found
