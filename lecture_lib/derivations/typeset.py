"""A tree as LaTeX, to show how a working was understood. None of the student's text is copied."""

import re
from collections.abc import Callable, Iterable

import numpy as np

from lecture_lib.derivations.algebra import Identity, Value
from lecture_lib.derivations.symbols import Binder, Node, Symbol

# A page would take < for the start of a tag, and | for the edge of a table's cell.
SIGNS = {"<": r"\lt", ">": r"\gt"}
OPEN_ENDED = ("series", "derivative", "limit", "optimum")  # These take in all that follows them.
SUMS = ("add", "negate")
CLOSED = ("symbol", "number", "vector", "matrix", "norm", "inner", "binomial")
STYLED = re.compile(
    r"((?:\\(?:mathbf|hat|bar|tilde|mathcal|mathbb) )*)(\\text\{.*?\}|\\?[^\W_]+)(.*)"
)
LABEL = re.compile(r"'+|[_^](?:\\text\{.*?\}|\{.*?\}|\\[a-z]+|.)")


def typeset(node: Node) -> str:
    return RULES[node.kind](*node.parts)


def typeset_relation(relation: str) -> str:
    return SIGNS.get(relation, relation)


def typeset_value(value: Value) -> str:
    if isinstance(value, Identity):
        return f"{value.scale:.5g} I"
    if np.ndim(value) == 0:
        return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", f"{value + 0.0:.7g}")
    if np.ndim(value) == 1:
        return f"({', '.join(map(typeset_value, value))})"
    return environment("bmatrix", (" & ".join(map(typeset_value, row)) for row in value))


def environment(name: str, rows: Iterable[str]) -> str:
    return rf"\begin{{{name}}} " + r" \\ ".join(rows) + rf" \end{{{name}}}"


def bracketed(text: str) -> str:
    is_tall = any(command in text for command in (r"\frac", r"\sum", r"\prod", r"\begin"))
    return rf"\left({text}\right)" if is_tall else f"({text})"


def within(node: Node, loose: Iterable[str]) -> str:
    return bracketed(typeset(node)) if node.kind in loose else typeset(node)


def base(node: Node) -> str:
    return f"{{{typeset(node)}}}" if node.kind in CLOSED else bracketed(typeset(node))


def listed(nodes: Iterable[Node]) -> str:
    return ", ".join(map(typeset, nodes))


def symbol(*parts: Value) -> str:
    name, subscripts, arguments, separators = Symbol(*parts)
    styles, text, labels = STYLED.fullmatch(name).groups()  # type: ignore[union-attr]
    for style in styles.split():
        text = (r"\boldsymbol" if style == r"\mathbf" else style) + f"{{{text}}}"
    is_left_out = labels.endswith("_-") and bool(subscripts)
    scripts = LABEL.findall(labels.removesuffix("_-") if is_left_out else labels)
    scripts += [f"_{{{'-' * is_left_out}{listed(subscripts)}}}"] if subscripts else []
    for at, script in enumerate(scripts):
        text = (f"{{{text}}}" if at else text) + script
    calls = [f"{typeset(n)}{mark} " for n, mark in zip(arguments, (*separators, ""), strict=False)]
    return text + (bracketed("".join(calls).strip()) if arguments else "")


def add(first: Node, *rest: Node) -> str:
    later = [typeset(n) if n.kind == "negate" else "+ " + within(n, SUMS) for n in rest]
    return " ".join([within(first, ["add"]), *later])


def product(*factors: Node, sign: str = r"\,") -> str:
    texts = [within(node, (*SUMS, *OPEN_ENDED)) for node in factors[:-1]]
    text, *rest = [*texts, within(factors[-1], (*SUMS, "dot"))]
    for factor in rest:
        text += rf" \cdot {factor}" if re.match(r"\{*[\d.]", factor) else f" {sign} {factor}"
    return text


def function(name: str, operand: Node) -> str:
    if name == "!":
        return base(operand) + "!"
    if name == "|":
        return rf"\left\lvert {typeset(operand)} \right\rvert"
    if name == r"\sqrt":
        return rf"\sqrt{{{typeset(operand)}}}"
    inside = typeset(operand) if operand.kind == "vector" else bracketed(typeset(operand))
    return rf"\operatorname{{{name[1:]}}}{inside}"


def series(operator: str, binder: Binder, body: Node) -> str:
    below = ", ".join(binder.names)
    if binder.limits:
        limits = f"_{{{below} = {typeset(binder.limits[0])}}}^{{{typeset(binder.limits[1])}}}"
    else:
        limits = f"_{{{below}{f' : {typeset(binder.condition)}' if binder.condition else ''}}}"
    return f"{operator}{limits} {within(body, SUMS)}"


def derivative(target: Node | None, body: Node) -> str:
    if target is None or (target.kind == "symbol" and target.parts.name != target.parts.letter):
        operator = rf"\nabla_{{{typeset(target) if target else ''}}}"
    else:
        operator = rf"\frac{{\partial}}{{\partial {typeset(target)}}}"
    return rf"{operator} \left[{typeset(body)}\right]"


def condition(relations: tuple[str, ...], sides: tuple[Node, ...]) -> str:
    later = [
        f"{typeset_relation(r)} {typeset(n)}" for r, n in zip(relations, sides[1:], strict=True)
    ]
    return " ".join([typeset(sides[0]), *later])


def cases(*branches: tuple[Node, Node | None]) -> str:
    return environment("cases", (f"{typeset(a)} & {typeset(b) if b else ''}" for a, b in branches))


RULES: dict[str, Callable[..., str]] = {
    "symbol": symbol,
    "add": add,
    "multiply": product,
    "function": function,
    "series": series,
    "derivative": derivative,
    "condition": condition,
    "cases": cases,
    "number": lambda digits: re.sub(r"[eE]\+?(.*)", r" \\times 10^{\1}", digits),
    "unreadable": lambda error: "?",
    "dots": lambda: r"\cdots",
    "negate": lambda node: "- " + within(node, SUMS),
    "dot": lambda *factors: product(*factors, sign=r"\cdot"),
    "inner": lambda *pair: rf"\left\langle {listed(pair)} \right\rangle",
    "divide": lambda top, bottom: rf"\frac{{{typeset(top)}}}{{{typeset(bottom)}}}",
    "power": lambda node, exponent: f"{base(node)}^{{{typeset(exponent)}}}",
    "transpose": lambda node: rf"{base(node)}^\top",
    "component": lambda node, subscripts: f"{base(node)}_{{{listed(subscripts)}}}",
    "binomial": lambda top, bottom: rf"\binom{{{typeset(top)}}}{{{typeset(bottom)}}}",
    "norm": lambda node, *order: rf"\left\lVert {typeset(node)} \right\rVert_{{{listed(order)}}}",
    "vector": lambda *items: bracketed(listed(items)),
    "row": lambda *cells: " & ".join(map(typeset, cells)),
    "matrix": lambda *rows: environment("bmatrix", map(typeset, rows)),
    "optimum": lambda operator, body: function(operator, body),
    "limit": lambda t, end, body: rf"\lim_{{{typeset(t)} \to {typeset(end)}}} {within(body, SUMS)}",
    "mean": lambda sources, body: rf"\mathbb{{E}}\left[{typeset(body)}\right]",
    "variance": lambda sources, body: rf"\operatorname{{Var}}\left[{typeset(body)}\right]",
}
