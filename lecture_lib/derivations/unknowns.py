"""What must be given a value before a working can be tested: symbols, indices and counts."""

from collections.abc import Sequence

from lecture_lib.derivations.kinds import MATRICES, Kinds, key
from lecture_lib.derivations.scope import Entry, containers
from lecture_lib.derivations.symbols import (
    BOLD,
    DOTS,
    Node,
    Symbol,
    free_symbols,
    name_of,
    symbols_in,
    variable,
    walk,
)

CONSTANTS = {"e", r"\pi", r"\infty", "I", BOLD + "0"}
USUALLY_WHOLE = {*"nmkNMQ"}
ANY_INDEX = variable("k")  # a subscript that stands for examples and components alike
LARGEST_SIZE = 6


class Unknowns:
    def __init__(self, trees: tuple, definitions: Sequence[Entry], kinds: Kinds) -> None:
        self.kinds = kinds
        self.nodes = list(walk(trees))
        self.defined = [entry.pattern for entry in definitions]
        self.binders = [node.parts[1] for node in self.nodes if node.kind == "series"]
        free = list(dict.fromkeys(free_symbols(trees)))
        self.plain = {s.name for s in free if not s.subscripts and not s.arguments}
        self.bound = {name for binder in self.binders for name in binder.names}
        self.below = {index.name for s in free for index in symbols_in(s.subscripts)}
        self.below |= {
            s.name for n in self.nodes if n.kind == "component" for s in symbols_in(n.parts[1])
        }
        self.counts = self.written_counts()
        indices = sorted(self.bound | (self.below - self.counts))
        self.count_of = {index: self.count_for(index) for index in indices}
        self.counts |= set(self.count_of.values())
        self.wholes = self.whole_numbers()
        self.holders = {symbol: self.holder(symbol) for symbol in free if self.is_open(symbol)}
        self.sized, self.least_size = self.tied_to_arrays()

    def written_counts(self) -> set[str]:
        """Return the N of ∑ₙ₌₁ᴺ, of x_N and of x₁ + ⋯ + x_N."""
        limits = {s.name for binder in self.binders for s in symbols_in(binder.limits[1:])}
        dotted = {*"nmkNMd"} if DOTS in self.nodes else self.below & {*"NMd"}
        return (limits | dotted) & self.plain - CONSTANTS

    def count_for(self, index: str) -> str:
        """Return what an index runs up to, where no limit is written."""
        limits = [(b.names, name_of(b.limits[1])) for b in self.binders if b.limits]
        limits = [(names, count) for names, count in limits if count in self.counts]
        usual = "N" if index in ("n", "m") else "dNnm"
        unused = (self.plain - self.below - self.bound) | self.counts
        return next(
            iter(
                [count for names, count in limits if index in names]
                + [count for count in usual if count in unused and self.is_countable(count)]
                + [count for _names, count in limits]
                + [f"count of {usual[0]}"]
            )
        )

    def is_countable(self, name: str) -> bool:
        return self.kinds.of_letter(name) in ("number", "positive", "whole")

    def whole_numbers(self) -> set[str]:
        """Return the k of k!, and the n of xⁿ."""
        found = set()
        for kind, parts in self.nodes:
            if kind == "binomial" or (kind == "function" and parts[0] == "!"):
                found |= {symbol.name for symbol in symbols_in(parts)}
            elif kind == "power" and name_of(parts[0]) != "e":
                found |= {s.name for s in symbols_in(parts[1])} & USUALLY_WHOLE - {
                    *self.kinds.declared
                }
        return found | {s.name for binder in self.binders for s in symbols_in(binder.limits)}

    def is_open(self, symbol: Symbol) -> bool:
        """Return whether neither a definition nor a convention gives `symbol` its value."""
        if not symbol.subscripts and not symbol.arguments:
            if symbol.name in CONSTANTS and symbol.letter not in self.kinds.declared:
                return False
            if symbol.name in self.counts or symbol.name in self.below:
                return False
        return not any(covers(pattern, symbol) for pattern in self.defined)

    def holder(self, symbol: Symbol) -> Symbol:
        """Return the array that `symbol` is part of, or the family that it belongs to."""
        kinds, found = self.kinds, symbol
        is_own = kinds.own(symbol) and len(symbol.subscripts) == 1 and kinds.of(symbol) != "vector"
        is_zeroth = symbol.subscripts == (Node("number", ("0",)),)
        if is_zeroth or is_own:
            is_exact = is_zeroth or key(symbol) in kinds.declared
            return symbol if is_exact and key(symbol)[-1] != "_" else as_family(symbol)
        for outer in containers(symbol):
            if outer.subscripts:
                is_vector = outer.letter in kinds.families or kinds.own(outer) == "vector"
                is_array = outer.name.startswith(BOLD) and (
                    is_vector or kinds.of_letter(outer.letter) == "vector"
                )
            elif outer.name.startswith(BOLD):
                is_array = kinds.of_letter(outer.letter) == "vector" or outer.name in self.plain
            else:
                is_whole_entry = len(symbol.subscripts) == 2 or outer.letter != symbol.letter
                is_array = is_whole_entry and kinds.of_letter(outer.letter) in MATRICES
            found = outer if is_array else found
        is_exact = key(found) in kinds.declared and key(found)[-1] != "_"
        return found if is_exact else as_family(found)

    def tied_to_arrays(self) -> tuple[set[str], int]:
        """Return the counts that are the size of an array, and the least size that will do."""
        places = [
            node
            for symbol, holder in self.holders.items()
            for node in symbol.subscripts[len(holder.subscripts) :]
        ]
        places += [n for node in self.nodes if node.kind == "component" for n in node.parts[1]]
        defined = {pattern.letter for pattern in self.defined if not pattern.subscripts}
        places += [
            n
            for kind, s in self.nodes
            if kind == "symbol" and s.letter in defined
            for n in s.subscripts
        ]
        names = {symbol.name for symbol in symbols_in(tuple(places))}
        sized = {self.count_of.get(name, name) for name in names}
        for binder in self.binders:
            if names & {*binder.names}:
                sized |= {symbol.name for symbol in symbols_in(binder.limits[1:])}
        if any(
            pattern.subscripts and BOLD + pattern.letter in self.plain for pattern in self.defined
        ):
            sized |= self.counts
        literals = [digit for n in places if n.kind == "number" for digit in n.parts[0]]
        return sized, min(max([2, *map(int, filter(str.isdigit, literals))]), LARGEST_SIZE)


def covers(pattern: Symbol, symbol: Symbol) -> bool:
    """Return whether a definition of `pattern` says what `symbol` is."""
    if pattern.letter != symbol.letter:
        return False
    if pattern.subscripts and key(pattern)[-1] != "_":
        return key(pattern) == key(symbol)
    return bool(pattern.subscripts or symbol.subscripts) or pattern.name == symbol.name


def as_family(symbol: Symbol) -> Symbol:
    return symbol._replace(
        subscripts=(ANY_INDEX,) * len(symbol.subscripts),
        arguments=(ANY_INDEX,) * len(symbol.arguments),
    )
