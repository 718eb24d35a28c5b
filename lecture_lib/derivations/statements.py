"""Cutting a cell's displays into statements, such as the chain a = b = c."""

import re

from lecture_lib.derivations.tokens import (
    OPERATORS,
    RELATIONS,
    Tokens,
    depths,
    is_text,
    split,
    take_argument,
    tokenise,
)

DISPLAY = re.compile(r"\$\$(.*?)\$\$", re.S)
OPTIMISERS = {r"\min", r"\max", r"\argmin", r"\argmax", r"\lim"}
LONE_SYMBOL = re.compile(r"\(?(\\mathbf\{?)?([a-zA-Z]|\\[a-z]+)\}?'?\)?")
LONE_INDEX = re.compile(r"\(?[nmijk]\)?")


def statements(markdown: str) -> list[Tokens]:
    """Return the tokens of each statement in the displays of `markdown`."""
    found: list[Tokens] = []
    for display in DISPLAY.findall(markdown):
        tokens = tokenise(unquoted(display))
        rows = [pieces(without_reason(row)) for row in split(tokens, {"\\\\"})[0]]
        if not any(rows):
            found.append(tokens)
        join_rows(found, rows)
    return found


def join_rows(found: list[Tokens], rows: list[list[Tokens]]) -> None:
    """Add each piece of `rows` to the last statement in `found`, or start another with it."""
    for row_number, row in enumerate(rows):
        for position, piece in enumerate(row):
            if (
                found
                and found[-1]
                and continues(found[-1], piece, row_number > 0 and position == 0)
            ):
                found[-1] += piece
            else:
                found.append(piece)


def unquoted(display: str) -> str:
    """Remove the marks of a Markdown block quotation from a display of several lines."""
    is_quoted = all(line.lstrip().startswith(">") for line in display.split("\n")[1:])
    return re.sub(r"\n\s*>", " ", display) if is_quoted else display


def without_reason(row: Tokens) -> Tokens:
    parts, marks = split(row, {"&", "&&"})
    # A row's first & only aligns it. Any other starts a column.
    first, *columns = [parts[0] + parts[1], *parts[2:]] if marks[:1] == ["&"] else parts
    for column in columns:
        words = [token for token in column if token not in (r"\quad", "(")]
        if words and is_text(words[0]):
            break
        first = [*first, r"\quad", *column]
    return first


def is_word(row: Tokens, position: int) -> bool:
    """Return whether a token is prose, as opposed to maths or the name of a quantity."""
    token = row[position]
    before, after = row[max(position - 1, 0) : position], row[position + 1 : position + 2]
    if not is_text(token) or {*before, *after} & (RELATIONS | {"_", "^"}) or {*before} & OPERATORS:
        return False
    return not ({*after} & (OPERATORS | {"("}) and " " not in token)


def pieces(row: Tokens) -> list[Tokens]:
    """Split a row at commas, wide spaces and words, but not at a word that names a quantity."""
    marked = []
    for position, (token, depth) in enumerate(depths(row)):
        marked.append(r"\quad" if depth == 0 and is_word(row, position) else token)
    parts = [part for part in split(marked, {",", ";", r"\quad", r"\forall"})[0] if part]
    is_worded = any(token == r"\forall" or is_text(token) for token in row)
    quantified = LONE_SYMBOL if is_worded else LONE_INDEX  # The n of "for all n" claims nothing.
    return [
        part
        for at, part in enumerate(parts)
        if not quantified.fullmatch("".join(part))
        or (at == 0 and marked[0] not in (r"\quad", r"\forall"))
        or (at > 0 and parts[at - 1][-1] in RELATIONS)
    ]


def continues(previous: Tokens, piece: Tokens, starts_row: bool) -> bool:
    if piece[0] in RELATIONS or previous[-1] in RELATIONS | OPERATORS or awaits_objective(previous):
        return True
    states_relation = bool(split(piece, RELATIONS)[1])
    return starts_row and piece[0] in OPERATORS and not (piece[0] == "-" and states_relation)


def awaits_objective(tokens: Tokens) -> bool:
    r"""Return whether `tokens` end in something like \min_{w}."""
    starts = [position for position, token in enumerate(tokens) if token in OPTIMISERS]
    rest = tokens[starts[-1] + 1 :] if starts else None
    return rest == [] or bool(rest and rest[0] == "_" and not take_argument(rest[1:])[1])
