"""The words in a code cell that are meant for people: labels, docstrings and comments."""

import ast
import io
import re
import tokenize
from collections.abc import Callable, Iterator

Span = tuple[int, int]
WORD = re.compile(r"[A-Za-z]{3}")


def spans(source: str) -> list[Span]:
    """Where those words are. A cell that is not plain Python has none."""
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return []
    lines = io.StringIO(source).readlines()

    def offset(line: int, column: int) -> int:
        return sum(map(len, lines[: line - 1])) + column

    def in_characters(line: int, column: int) -> int:  # ast counts bytes
        return offset(line, len(lines[line - 1].encode()[:column].decode()))

    found = [
        (
            in_characters(node.lineno, node.col_offset),
            in_characters(node.end_lineno or 0, node.end_col_offset or 0),
        )
        for node in labels(tree)
    ]
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        start, end = offset(*token.start), offset(*token.end)
        is_remark = token.type == tokenize.COMMENT and WORD.search(token.string)
        if is_remark and not any(first <= start < last for first, last in found):
            found.append((start, end))
    return sorted(found)


def labels(node: ast.AST, printed: bool = False) -> Iterator[ast.expr]:
    """Strings with a word in them that are printed as they stand, or that hold a space."""
    if isinstance(node, ast.Constant | ast.JoinedStr):
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        constants = (part.value for part in parts if isinstance(part, ast.Constant))
        text = "".join(value for value in constants if isinstance(value, str))
        if WORD.search(text) and (printed or " " in text):
            yield node
        return
    is_print = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"
    for child in ast.iter_child_nodes(node):
        yield from labels(child, is_print or (printed and isinstance(node, ast.IfExp)))


def words_in(source: str) -> list[str]:
    return [source[start:end] for start, end in spans(source)]


def reworded(source: str, translate: Callable[[str], str]) -> str:
    for start, end in reversed(spans(source)):
        source = source[:start] + translate(source[start:end]) + source[end:]
    return source


def without_words(piece: str) -> list[str] | None:
    """What a translation of one of those pieces must keep: its kind, and the values it shows."""
    if piece.startswith("#"):
        return None if "\n" in piece else ["#"]
    try:
        node = ast.parse(f"({piece})", mode="eval").body
    except SyntaxError:
        return None
    if isinstance(node, ast.JoinedStr):
        return sorted(ast.dump(part) for part in node.values if not isinstance(part, ast.Constant))
    return [] if isinstance(node, ast.Constant) else None
