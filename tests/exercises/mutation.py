"""Every function that differs from a given one by one small slip."""

import ast
import inspect
import warnings

import numpy as np

SWAPS = [
    [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.MatMult],
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.BitAnd, ast.BitOr],
]
LOOKALIKES = [
    ["sum", "mean", "median", "min", "max", "prod"],
    ["exp", "exp2", "log", "log2", "log10", "sqrt", "abs", "square", "cos", "sin", "sign"],
    ["maximum", "minimum"],
    ["ones", "zeros", "empty", "eye", "arange"],
]
# What any value might be put through, by a student who assumes too much of the inputs.
SLIPS = [
    "-{}",
    "2 * {}",
    "abs({})",
    "np.sort({}, axis=0)",
    "np.unique({})",
    "np.round({})",
    "np.maximum({}, 0)",
    "np.maximum({}, 1)",
    "np.minimum({}, 1)",
    "np.minimum({}, 3)",
    "np.mean({})",
    "{}[::-1]",
    "{}[0]",
    "{}[-1]",
    "{}[1:]",
    "{}[:-1]",
    "{}[:, :2]",
    "{}.T",
]


def mutants(function):
    """Yield the source of each mutant, and the mutant."""
    tree = ast.parse(inspect.getsource(function))
    definition = tree.body[0]
    seen = {ast.unparse(tree)}
    for statement in definition.body:
        for holder, field, index, node in list(_values_in(statement)):
            for replacement in _replacements(node, function.__code__.co_varnames):
                _put(holder, field, index, replacement)
                source = ast.unparse(tree)
                _put(holder, field, index, node)
                if source not in seen:
                    seen.add(source)
                    yield source, _defined(source, function)


def _defined(source, like):
    names = like.__globals__ | {"np": np}
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):  # such as 2[0]
        exec(source, names)
    return names[like.__name__]


def _values_in(statement):
    for holder in ast.walk(statement):
        for field, value in ast.iter_fields(holder):
            for index, node in enumerate(value) if isinstance(value, list) else [(None, value)]:
                is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
                if isinstance(node, ast.expr) and is_read and not _is_module_or_slice(node):
                    yield holder, field, index, node


def _is_module_or_slice(node):
    parts = node.elts if isinstance(node, ast.Tuple) else [node]
    is_slice = any(isinstance(part, ast.Slice) for part in parts)
    return is_slice or ast.unparse(node) in {"np", "np.linalg", "math"}


def _put(holder, field, index, node):
    if index is None:
        setattr(holder, field, node)
    else:
        getattr(holder, field)[index] = node


def _alternatives(value, groups):
    return [other for group in groups if value in group for other in group]


def _replacements(node, variables):
    for slip in SLIPS:
        yield ast.parse(slip.format(f"({ast.unparse(node)})"), mode="eval").body
    match node:
        case ast.BinOp(left, operator, right):
            yield from (left, right, ast.BinOp(right, operator, left))
            for other in _alternatives(type(operator), SWAPS):
                yield ast.BinOp(left, other(), right)
        case ast.Compare(left, [operator], right):
            for other in _alternatives(type(operator), SWAPS):
                yield ast.Compare(left, [other()], right)
        case ast.UnaryOp(_, inner) | ast.Subscript(inner):
            yield inner
        case ast.Call(args=arguments):
            yield from arguments
        case ast.Attribute(inner, name):
            yield inner
            yield from (ast.Attribute(inner, other) for other in _alternatives(name, LOOKALIKES))
        case ast.Constant(int(value) | float(value)):
            yield from map(ast.Constant, (value - 1, value + 1, value - 0.1, value + 0.1))
        case ast.Name(name) if name in variables:
            yield from map(ast.Name, variables)
            yield from map(ast.Constant, (0, 1, 2))
