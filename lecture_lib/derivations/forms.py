"""Whether two expressions are written alike, and whether one is in an asked-for form."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from lecture_lib.derivations.symbols import Node, name_of, rewritten, variable, walk
from lecture_lib.derivations.tokens import tokenise

WORDIEST = 3  # times the length of the model answer
OPERATORS = {"derivative": r"\nabla", "norm": r"\|", "mean": r"\E", "variance": r"\Var"}


@dataclass(frozen=True)
class Form:
    """What the last line must look like. `asks` says so to the student, in Markdown.

    The lists hold symbols and operators as a student types them: "w", "grad", "prod", "exp".
    """

    asks: str
    without: Sequence[str] = ()
    uses: Sequence[str] = ()
    outside_sums: Sequence[str] = ()

    def admits(self, trees: tuple[Node, ...], model: Node) -> bool:
        """`trees` are a last line and the student's own definitions that it rests on."""
        sums = tuple(node for node in walk(trees) if node.kind == "series")
        return (
            not spelt(self.without) & ingredients(trees)
            and spelt(self.uses) <= ingredients(trees)
            and not spelt(self.outside_sums) & ingredients(sums)
            and len(list(walk(trees[0]))) <= WORDIEST * (len(list(walk(model))) + 1)
        )


def spelt(names: Sequence[str]) -> set[str]:
    return {" ".join(token for token in tokenise(name) if token not in "{}") for name in names}


def ingredients(trees: tuple[Node, ...]) -> set[str]:
    found = set()
    for node in walk(trees):
        if node.kind in ("function", "series"):
            found.add(node.parts[0])
        elif node.kind == "symbol":
            found.add(r"\exp" if node.parts.letter == "e" else node.parts.letter)
        else:
            found.add(OPERATORS.get(node.kind, node.kind))
    return found


def outline(node: Node) -> str:
    """Return a text that is the same for expressions that differ only in order and spelling.

    It forgets the order of factors and their transposes, so it compares only equal expressions.
    """
    if node.kind == "add":
        terms = sorted(text for term in flat_terms(node) if (text := outline(term)) != "0")
        return terms[0] if len(terms) == 1 else f"({' + '.join(terms)})"
    coefficient, factors = factorised(node)
    shown = [str(coefficient)] * (coefficient != 1 or not factors) + sorted(factors)
    return " ".join(shown) if coefficient else "0"


def has_scaled_factors(tree: Node) -> bool:
    """Return whether there is a product like (2u)ᵀ(2v), which `outline` multiplies out."""
    products = (node for node in walk(tree) if node.kind in ("multiply", "dot", "inner"))
    return any(
        sum(abs(number) != 1 and bool(names) for number, names in map(factorised, node.parts)) > 1
        for node in products
    )


def flat_terms(node: Node) -> list[Node]:
    return [t for part in node.parts for t in flat_terms(part)] if node.kind == "add" else [node]


def factorised(node: Node) -> tuple[Fraction, list[str]]:
    kind, parts = node
    if kind == "number" and len(parts[0]) < 20 and "e" not in parts[0].lower():
        return Fraction(parts[0]), []
    if kind in ("negate", "transpose"):
        coefficient, factors = factorised(parts[0])
        return coefficient * (-1 if kind == "negate" else 1), factors
    if kind in ("multiply", "dot", "inner", "divide"):
        coefficient, factors = Fraction(1), []
        for at, (number, names) in enumerate(map(factorised, parts)):
            is_below = kind == "divide" and at == 1 and number != 0
            coefficient *= 1 / number if is_below else number
            factors += [f"/{name}" if is_below else name for name in names]
        return coefficient, factors
    if kind == "series":
        body = parts[2]
        for name in parts[1].names:  # The name of an index does not matter.
            index = variable(f"#{sum(len(n.parts[1].names) for n in walk(body) if n.kind == kind)}")
            body = rewritten(body, lambda n, old=name, new=index: new if name_of(n) == old else n)  # type: ignore[misc]
        coefficient, factors = (
            factorised(body) if parts[0] == r"\sum" else (Fraction(1), [outline(body)])
        )
        return coefficient, [f"{parts[0]}[{' '.join(sorted(factors))}]"]
    if kind == "power" and name_of(parts[0]) == "e":
        return factorised(Node("function", (r"\exp", parts[1])))
    if kind == "power" and outline(parts[1]) == "1":
        return factorised(parts[0])
    return Fraction(1), [outline(node) if kind == "add" else f"{kind}{outlines(parts)}"]


def outlines(tree: object) -> str:
    if isinstance(tree, Node):
        return outline(tree)
    return f"[{', '.join(map(outlines, tree))}]" if isinstance(tree, tuple) else str(tree)
