"""A recursive-descent parser for one expression, in LaTeX or as people type it."""

import re
from collections.abc import Callable

from lecture_lib.derivations.algebra import FUNCTIONS
from lecture_lib.derivations.cursor import Cursor, Reading
from lecture_lib.derivations.errors import TooMuchError, UnreadableError
from lecture_lib.derivations.limits import DEEPEST_NESTING, too_deep
from lecture_lib.derivations.statements import OPTIMISERS
from lecture_lib.derivations.symbols import (
    DOTS,
    INDEX_SIZES,
    INDICES,
    Binder,
    Node,
    Symbol,
    free_indices,
    number,
    variable,
)
from lecture_lib.derivations.tokens import (
    CLOSERS,
    COMPARISONS,
    OPERATORS,
    Tokens,
    closing,
    gap,
    is_letter,
    is_text,
    split,
    take_argument,
)
from lecture_lib.language import _

STYLES = {r"\mathbf", r"\hat", r"\bar", r"\tilde", r"\mathcal", r"\mathbb"}
LABELS = {"*", "+", "-", r"\max", r"\min"}
TRANSPOSES = ([r"\top"], ["T"])
DIFFERENTIALS = ("d", r"\partial")
SERIES = (r"\sum", r"\prod")
NUMBER = re.compile(r"[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?")


def parse(tokens: Tokens, is_function: Callable[[Symbol], bool] = lambda call: True) -> Node:
    """Return the tree of an expression. `is_function` tells the call f(x) from the product."""
    reading = Reading(is_function)
    try:
        return Parser(tokens, reading).whole()
    except RecursionError:
        raise too_deep(reading.last) from None
    except UnreadableError as error:
        error.at = getattr(reading.last, "at", None) if error.at is None else error.at
        raise


class Parser(Cursor):
    open_bar = ""
    open_product: Tokens | None = None  # the subscript of the ∏ whose factors are being read

    def sub(self, tokens: Tokens) -> Node:
        # a(b(c(…))) is tried as a call and then as a product, at every depth.
        key = tuple(map(id, tokens))
        if key not in self.reading.trees:
            self.reading.kept.append(tokens)
            self.reading.trees[key] = Parser(tokens, self.reading).whole()
        return self.reading.trees[key]

    def listed(self, tokens: Tokens, separator: str = ",") -> tuple[Node, ...]:
        return tuple(map(self.sub, split(tokens, {separator})[0]))

    def whole(self) -> Node:
        node = self.expression()
        if self.tokens:
            raise self.error(_("Expected an operator or the end of the line here."))
        return node

    # Arithmetic, from the loosest binding to the tightest

    def expression(self) -> Node:
        terms = [self.signed(self.term)]
        while self.peek() in ("+", "-"):
            terms.append(self.signed(self.term))
        return terms[0] if len(terms) == 1 else Node("add", tuple(terms))

    def signed(self, read: Callable[[], Node]) -> Node:
        is_negative = False
        while sign := self.accept("+", "-"):
            is_negative ^= sign == "-"
        return Node("negate", (read(),)) if is_negative else read()

    def term(self) -> Node:
        node = self.product()
        for _length in range(DEEPEST_NESTING):
            if self.starts_another_product(1) or not (sign := self.accept("/", r"\cdot", "*")):
                return node
            if sign != "/":
                node = Node("dot", (node, self.signed(self.product)))
                continue
            node = Node("divide", (node, self.signed(self.denominator)))
            if self.has_factor():
                node = Node("multiply", (node, self.product()))
        raise too_deep(self.peek())

    def has_factor(self) -> bool:
        ends = self.peek() in ("", *OPERATORS) or self.starts_another_product()
        if self.open_bar == "||":
            return not ends and not (self.peek() == "|" and self.touches("|", ahead=1))
        return not ends and self.peek() != self.open_bar

    def starts_another_product(self, ahead: int = 0) -> bool:
        """∏ₙ aₙ ∏ₙ bₙ is two products, where ∏ₙ aₙ ∏ₘ bₘ has one inside the other."""
        if self.open_product is None or self.peek(ahead) != r"\prod":
            return False
        below = Parser(self.tokens[ahead + 1 :], self.reading).scripts()[0]
        return below[:1] == self.open_product[:1]

    def product(self, goes_on: Callable[[], bool] = lambda: True) -> Node:
        factors = [self.factor()]
        while self.has_factor() and goes_on():
            factors.append(self.factor())
        return factors[0] if len(factors) == 1 else Node("multiply", tuple(factors))

    def denominator(self) -> Node:
        """a/2b is a/(2b), but 1/2 b, 1/2(a + b) and 1/2wᵀw have a half in front."""
        is_enclosed = self.peek() in ("(", "[", "{", "|", r"\|")

        def goes_on() -> bool:
            is_plain = is_letter(self.peek()) or self.peek() == r"\sqrt"
            is_apart = gap(self.peek()) or self.reading.last == "!" or r"\top" in self.tokens[:3]
            return is_plain and not is_enclosed and not is_apart

        return self.product(goes_on)

    def factor(self) -> Node:
        self.reading.meter.spend()
        depth = self.reading.depth
        try:
            self.descend()
            node = self.atom()
            while mark := self.accept("^", "_", "!", "'"):
                self.descend()
                if mark == "^":
                    node = self.raised(node)
                elif mark == "_":
                    node = Node("component", (node, self.subscripts(self.argument())))
                else:
                    node = Node("function", ("!", node)) if mark == "!" else Node("prime", (node,))
            return node
        finally:
            self.reading.depth = depth

    def descend(self) -> None:
        self.reading.depth += 1
        if self.reading.depth > DEEPEST_NESTING:
            raise too_deep(self.peek())

    def raised(self, base: Node) -> Node:
        """Read an exponent. With no brackets it is one signed factor, as in e^-x^2."""
        if self.peek() in ("{", "(") and self.peek(closing(self.tokens) + 1) != "^":
            return self.power(base, self.bracketed())
        if self.peek() == "{" or self.tokens[:1] in TRANSPOSES:
            return self.power(base, self.argument())
        if self.peek() == "-" and self.tokens[1:2] in TRANSPOSES:
            return self.power(base, [self.take(), self.take()])
        return Node("power", (base, self.signed(self.exponent)))

    def exponent(self) -> Node:
        is_bare = is_letter(self.peek()) and self.peek(1) not in ("_", "'")
        node = variable(self.take()) if is_bare else self.atom()
        if self.peek() == "^" and take_argument(self.tokens[1:])[0] not in TRANSPOSES:
            self.take()
            self.descend()
            return self.raised(node)
        return node

    def power(self, base: Node, exponent: Tokens) -> Node:
        if exponent in TRANSPOSES:
            return transposed(base)
        if exponent[:1] == ["-"] and exponent[1:] in TRANSPOSES:
            return transposed(inverse(base))
        return Node("power", (base, self.sub(exponent)))

    def atom(self) -> Node:
        token = self.peek()
        if NUMBER.fullmatch(token):
            return number(self.take())
        if token in (*DIFFERENTIALS, "(") and (node := self.typed_derivative()):
            return node
        if is_letter(token) or is_text(token) or token in STYLES:
            return Node("symbol", self.called(self.symbol()))
        if token in BRACKETS:
            return BRACKETS[token](self, self.bracketed())
        if token in COMMANDS:
            return COMMANDS[token](self, self.take())
        if token in CLOSERS:
            raise self.error(_("This bracket was never opened. Expected its partner before it."))
        if re.fullmatch(r"\\[a-zA-Z]+", token) and token not in (*OPERATORS, *COMPARISONS):
            reason = _("The checker cannot read {command}. Expected a symbol or a known function.")
            raise self.error(reason.format(command=token[:30]))
        raise self.error(_("Expected a number, a symbol or a bracket here."))

    # Names

    def symbol(self) -> Symbol:
        name = self.styled_name()
        subscripts: tuple[Node, ...] = ()
        while self.peek() in ("'", "_", "^", r"\example"):
            if self.accept("'"):
                name += "'"
                continue
            mark, (script, rest) = self.peek(), take_argument(self.tokens[1:], whole_number=True)
            is_signed = script == ["-"] and self.peek(1) == "-"  # x^-1
            if len(script) == 1 and (is_text(script[0]) or script[0] in LABELS) and not is_signed:
                if mark == "^" and self.peek(1) == "(":
                    break
                name += mark + script[0]
            elif mark == r"\example":  # x_j^{(i)} is component j of example i.
                subscripts = self.subscripts(script) + subscripts
            elif mark == "_":
                if script[:1] == ["-"]:
                    name, script = name + "_-", script[1:]
                subscripts += self.subscripts(script)
            elif rest[:1] == ["_"] and not subscripts and not is_letter(self.peek(1)):  # x^2_n
                below, after = take_argument(rest[1:], whole_number=True)
                subscripts, rest = self.subscripts(below), ["^", "{", *script, "}", *after]
            else:
                break
            self.tokens = rest
        return Symbol(name, subscripts)

    def styled_name(self) -> str:
        token = self.peek()
        if not (is_letter(token) or is_text(token) or token in STYLES or token in ("0", "1")):
            raise self.error(_("Expected a symbol here."))
        if self.take() not in STYLES:
            return str(token)
        inner = Parser(self.argument(), self.reading)
        words = [token, *inner.styled_name().split(" ")]
        if split(inner.tokens, OPERATORS)[1]:
            raise inner.error(_("Expected a symbol here."))
        self.tokens = inner.tokens + self.tokens  # \hat{y_n} is \hat{y}_n.
        return " ".join(sorted(words, key=lambda word: word != r"\mathbf"))

    def called(self, symbol: Symbol) -> Symbol:
        if self.peek() != "(":
            return symbol
        before = list(self.tokens)
        inside = self.bracketed()
        if inside.count("|") == 1:  # p(y | x)
            inside[inside.index("|")] = r"\mid"
        parts, separators = split(inside, {",", ";", r"\mid"})
        call = symbol._replace(arguments=tuple(map(self.sub, parts)), separators=tuple(separators))
        if set(separators) - {","} or self.reading.is_function(call):
            return call
        self.tokens = before
        return symbol

    def subscripts(self, tokens: Tokens) -> tuple[Node, ...]:
        if tokens and all(is_letter(token) or token.isdigit() for token in tokens):
            return tuple(self.sub([token]) for token in tokens)
        return self.listed(tokens)

    # Brackets

    def group(self, inside: Tokens) -> Node:
        items = self.listed(inside)
        return items[0] if len(items) == 1 else Node("vector", items)

    def square(self, inside: Tokens) -> Node:
        """Read [a + b], [a, b], [a, b; c, d] or [[a, b], [c, d]]."""
        rows = split(inside, {";"})[0]
        if len(rows) == 1:
            rows = split(inside, {","})[0]
            if len(rows) == 1 or any(row[:1] + row[-1:] != ["[", "]"] for row in rows):
                return self.group(inside)
            rows = [row[1:-1] for row in rows]
        return Node("matrix", tuple(Node("row", self.listed(row)) for row in rows))

    def matrix(self, inside: Tokens) -> Node:
        rows = [self.listed(row, "&") for row in split(inside, {"\\\\"})[0] if row]
        return Node("matrix", tuple(DOTS if {*r} == {DOTS} else Node("row", r) for r in rows))

    def pair(self, inside: Tokens) -> tuple[Node, ...]:
        if len(items := self.listed(inside)) != 2:
            raise UnreadableError(_("Expected two things with a comma between them."))
        return items

    def cases(self, inside: Tokens) -> Node:
        branches = []
        for row in filter(None, split(inside, {"\\\\"})[0]):
            value, *rest = split(row, {"&", ","})[0]
            test = [token for part in rest for token in part if not is_text(token)]
            branches.append((self.sub(value), self.condition(test) if test else None))
        return Node("cases", tuple(branches))

    def condition(self, tokens: Tokens) -> Node:
        sides, relations = split(tokens, COMPARISONS - {r"\approx"})
        if not relations:
            raise UnreadableError(_("Expected a condition, such as n < m."), tokens[0])
        return Node("condition", (tuple(relations), tuple(map(self.sub, sides))))

    def bars(self, bar: str) -> Node:
        if bar == "|" and self.touches("|"):  # ||a|| is a norm, but ||a| - |b|| is not.
            before = list(self.tokens)
            try:
                self.take()
                return self.norm(self.between("||", bar))
            except TooMuchError:
                raise
            except UnreadableError:
                self.tokens = before
        inside = self.between(bar, bar)
        return Node("function", ("|", inside)) if bar == "|" else self.norm(inside)

    def between(self, bars: str, opener: str) -> Node:
        outer, self.open_bar = self.open_bar, bars
        try:
            inside = self.expression()
        finally:
            self.open_bar = outer
        if not all(self.accept(opener) for _bar in range(1 + (bars == "||"))):
            raise UnreadableError(_("This bracket is never closed. Expected its partner."), opener)
        return inside

    def norm(self, inside: Node) -> Node:
        below, above = self.scripts()
        node = Node("norm", (inside, *([self.sub(below)] if below not in ([], ["F"]) else [])))
        return self.power(node, above) if above else node

    # Functions

    def function(self, name: str) -> Node:
        if name == r"\log" and self.touches("2", "10") and self.touches("(", ahead=1):
            self.tokens.insert(0, "_")
        below, above = self.scripts()
        if self.peek() in ("(", "[", "{", r"\{"):
            operand = self.group(self.bracketed())
        else:
            operand = self.signed(lambda: self.product(lambda: self.peek() not in NEW_OPERAND))
        node = (
            SHORTHANDS[name](operand) if name in SHORTHANDS else Node("function", (name, operand))
        )
        if (below and name != r"\log") or (above and above[0] == "-"):
            raise UnreadableError(_("Expected the function's argument here."), name)
        if below:
            node = Node("divide", (node, Node("function", (name, self.sub(below)))))
        return self.power(node, above) if above else node

    def root(self, token: str) -> Node:
        order = self.bracketed() if self.peek() == "[" and "{" in self.tokens[:5] else None
        is_group = self.peek() in ("{", "(")
        operand = self.sub(self.argument()) if is_group else self.factor()
        if order is None:
            return Node("function", (token, operand))
        return Node("power", (operand, Node("divide", (number(1), self.sub(order)))))

    def binomial(self, _token: str) -> Node:
        if self.peek() == "(":
            return Node("binomial", self.pair(self.argument()))
        return Node("binomial", (self.sub(self.argument()), self.sub(self.argument())))

    def moment(self, token: str) -> Node:
        below = self.scripts()[0]
        sources = [
            Parser(part, self.reading).symbol().name for part in split(below, {","})[0] if part
        ]
        body = self.group(self.bracketed()) if self.peek() in ("(", "[") else self.product()
        return Node("mean" if token == r"\E" else "variance", (tuple(sources), body))

    # Derivatives

    def fraction(self, _token: str) -> Node:
        top, bottom = self.argument(), self.argument()
        if is_derivative(top, bottom):
            return self.derivative(top, bottom)
        return Node("divide", (self.sub(top), self.sub(bottom)))

    def typed_derivative(self) -> Node | None:
        """Read d/dx f, (d/dx) f, df/dx or ∂²f/∂x∂y, if that is what comes next."""
        is_bracketed = self.peek() == "("
        ahead = Parser(self.tokens, self.reading)
        if is_bracketed:
            if self.peek(1) not in DIFFERENTIALS or self.peek(2) != "/":
                return None
            ahead.tokens = ahead.bracketed()
        parts, signs = split(ahead.tokens, OPERATORS)
        if signs[:1] != ["/"] or not is_derivative(parts[0], parts[1]):
            return None
        top = parts[0]
        after = ahead.tokens[len(top) + 1 :]
        ahead.tokens = list(after)
        for _order in range(2 if top[1:3] == ["^", "2"] or top[1:4] == ["^", "{", "2"] else 1):
            if ahead.accept(top[0]):
                ahead.tokens = ahead.past_variable()
        bottom = after[: len(after) - len(ahead.tokens)]
        if is_bracketed and ahead.tokens:
            return None
        self.tokens = self.tokens[closing(self.tokens) + 1 :] if is_bracketed else ahead.tokens
        return self.derivative(top, bottom)

    def past_variable(self) -> Tokens:
        if self.peek() in ("(", "{"):
            self.bracketed()
        else:
            self.symbol()
        return take_argument(self.tokens[1:])[1] if self.peek() == "^" else self.tokens

    def derivative(self, top: Tokens, bottom: Tokens) -> Node:
        order, rest = take_argument(top[2:]) if top[1:2] == ["^"] else (["1"], top[1:])
        node = self.sub(rest) if rest else self.operand()
        targets = [self.sub(part) for part in split(bottom, {top[0]})[0][1:]]
        if order == ["2"] and len(targets) == 1 and targets[0].kind == "power":
            targets = [targets[0].parts[0]] * 2
        if order != [str(len(targets))]:
            raise UnreadableError(_("Expected a first or second derivative."), top[0])
        for target in reversed(targets):
            node = Node("derivative", (target, node))
        return node

    def gradient(self, token: str) -> Node:
        below, above = self.scripts()
        is_call = not below and self.peek() == "("
        if is_call and split(self.tokens[1 : closing(self.tokens)], {","})[1]:
            return self.called_derivative(token)
        if above not in ([], ["2"]):
            raise UnreadableError(_("Expected a first or second derivative."), token)
        target = self.sub(below) if below else None
        node = Node("derivative", (target, self.operand()))
        return Node("derivative", (target, node)) if above else node

    def called_derivative(self, token: str) -> Node:
        """Read diff(f, x), diff(f, x, y) or diff(f, x, 2)."""
        node, *targets = self.listed(self.bracketed())
        if targets[1:] in ([number(1)], [number(2)]):
            targets = targets[:1] * int(targets[1].parts[0])
        if len(targets) > 2 or targets[-1].kind == "number":
            raise UnreadableError(_("Expected a first or second derivative."), token)
        for target in targets:
            node = Node("derivative", (target, node))
        return node

    def operand(self) -> Node:
        """Read what is differentiated: up to the next + or −, or one bracket, as in d/dx(u) v."""
        is_enclosed = self.peek() == "[" or self.touches("(")
        if is_enclosed and self.peek(closing(self.tokens) + 1) not in (*"^'[(/|", r"\|"):
            return self.factor()
        return self.signed(self.term)

    # Sums, products, optima and limits

    def scripts(self) -> tuple[Tokens, Tokens]:
        found = {}
        while mark := self.accept("_", "^"):
            found[mark] = self.argument(whole_number=True)
        return found.get("_", []), found.get("^", [])

    def binder(self, below: Tokens, above: Tokens) -> Binder:
        ends = split(below, {"..", r"\dots", r"\text{to}"})[0]
        if len(ends) == 2 and not above:  # n = 1..N
            below, above = ([token for token in end if token != ","] for end in ends)
        head, *tail = split(below, {":", r"\mid"})[0]
        sides, relations = split(head, COMPARISONS)
        names = tuple(str(token) for token in sides[0] if token != ",")
        if not names or not all(map(is_letter, names)) or (above and relations != ["="]):
            raise UnreadableError(_("Expected an index, as in sum_n or sum_{n=1}^N."))
        if above:
            return Binder(names, (self.sub(sides[1]), self.sub(above)))
        if relations in (["<"], [r"\le"]) and "".join(sides[1]) in INDEX_SIZES:
            names += tuple(sides[1])
        test = tail[0] if tail else head if relations else None
        return Binder(names, (), self.condition(test) if test else None)

    def series(self, token: str) -> Node:
        below, above = self.scripts()
        if not below and self.peek() in ("(", "{") and self.peek(2) == "=":  # sum(n=1..N)
            below = self.bracketed()
        outer = self.open_product
        self.open_product = below if token == r"\prod" else outer
        body = self.signed(self.term)
        self.open_product = outer
        if not below and len(indices := free_indices(body)) == 1:
            below = indices
        return Node("series", (str(token), self.binder(below, above), body))

    def optimiser(self, token: str) -> Node:
        if token in (r"\min", r"\max") and self.peek() != "_":
            return self.function(token)
        if token in (r"\min", r"\max") and take_argument(self.tokens[1:])[0][:1] in INDEX_TOKENS:
            return self.series(token)
        return Node("optimum", (token, (self.scripts(), self.expression())[1]))

    def limit(self, token: str) -> Node:
        sides = split(self.scripts()[0], {r"\to"})[0]
        if len(sides) != 2 or (target := self.sub(sides[0])).kind != "symbol":
            raise UnreadableError(_("Expected a symbol and a point, as in lim_{t -> 0}."), token)
        return Node("limit", (target, self.sub(sides[1]), self.expression()))


def is_derivative(top: Tokens, bottom: Tokens) -> bool:
    if not (top and top[0] in DIFFERENTIALS and top[:1] == bottom[:1] and bottom[1:]):
        return False
    # d is also the number of features, as in d²/(d(d + 1)).
    is_count = {*top[1:2], *bottom[1:2]} & {*OPERATORS, "_"} or bottom[1] == "^"
    is_count = is_count or (bottom[1] == "(" and "d" in bottom[2:3])
    return top[0] != "d" or not is_count


def transposed(node: Node) -> Node:
    return Node("transpose", (node,))


def inverse(node: Node) -> Node:
    return Node("power", (node, Node("negate", (number(1),))))


INDEX_TOKENS = [[index] for index in INDICES - {"s", "t"}]
SHORTHANDS: dict[str, Callable[[Node], Node]] = {
    r"\abs": lambda node: Node("function", ("|", node)),
    r"\factorial": lambda node: Node("function", ("!", node)),
    r"\norm": lambda node: Node("norm", node.parts[:2] if node.kind == "vector" else (node,)),
    r"\inv": inverse,
    r"\transpose": transposed,
}
NAMED = [name for name in (*FUNCTIONS, *SHORTHANDS) if name.startswith("\\")]
NEW_OPERAND = {*NAMED, r"\sum"} - {r"\sqrt"}  # log a log b is no log of a log
BRACKETS: dict[str, Callable[[Parser, Tokens], Node]] = {
    **dict.fromkeys("({", Parser.group),
    "[": Parser.square,
    r"\{": Parser.group,
    r"\langle": lambda parser, inside: Node("inner", parser.pair(inside)),
    r"\begin{matrix}": Parser.matrix,
    r"\begin{cases}": Parser.cases,
}
COMMANDS: dict[str, Callable[[Parser, str], Node]] = {
    **dict.fromkeys(NAMED, Parser.function),
    **dict.fromkeys(OPTIMISERS - {r"\lim"}, Parser.optimiser),
    **dict.fromkeys(["|", r"\|"], Parser.bars),
    **dict.fromkeys(SERIES, Parser.series),
    **dict.fromkeys([r"\E", r"\Var"], Parser.moment),
    **dict.fromkeys([r"\nabla", r"\partial", r"\diff"], Parser.gradient),
    r"\lim": Parser.limit,
    r"\frac": Parser.fraction,
    r"\sqrt": Parser.root,
    r"\binom": Parser.binomial,
    r"\dots": lambda parser, token: DOTS,
    r"\dotted": lambda parser, token: Node("inner", parser.pair(parser.argument())),
}
