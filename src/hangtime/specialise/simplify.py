"""Working out the parts of an expression that are already known."""

import ast
import operator
from collections.abc import Callable
from typing import Any

ARITHMETIC: dict[type[ast.operator], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
}
COMPARISONS: dict[type[ast.cmpop], Callable[[int, int], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
BUILTINS: dict[str, Callable[..., int]] = {"abs": abs, "min": min, "max": max}

type IsPure = Callable[[ast.expr], bool]


def known(value: Any, origin: ast.expr | None = None) -> ast.Constant:
    """A constant that remembers how it was spelt, so that an export can keep its name."""
    node = ast.Constant(value)
    node.origin = origin  # type: ignore[attr-defined]
    return node


def origin_of(node: ast.expr) -> ast.expr | None:
    """A kernel constant's name, a `rules` or `world` field, or an operation on other constants."""
    origin: ast.expr | None = getattr(node, "origin", None)
    return origin


def value_of(node: ast.expr) -> Any:
    """None unless it is a constant."""
    return node.value if isinstance(node, ast.Constant) else None


def arithmetic(left: ast.expr, op: ast.operator, right: ast.expr, is_pure: IsPure) -> ast.expr:
    a, b = value_of(left), value_of(right)
    node = ast.BinOp(left, op, right)
    if a is not None and b is not None:
        return known(ARITHMETIC[type(op)](a, b), node)
    if isinstance(op, ast.BitAnd | ast.Mult) and 0 in (a, b) and is_pure(node):
        return known(0)
    if b == 0 and isinstance(op, ast.Add | ast.Sub | ast.BitOr | ast.LShift | ast.RShift):
        return left
    if a == 0 and isinstance(op, ast.Add | ast.BitOr):
        return right
    match node:
        case ast.BinOp(
            ast.BinOp(rest, ast.Add() | ast.Sub() as inner, ast.Constant() as first),
            ast.Add() | ast.Sub(),
            ast.Constant(),
        ):
            # (rest - a) + b is rest - (a - b), and likewise for the other signs.
            between = ast.Add() if type(inner) is type(op) else ast.Sub()
            return arithmetic(rest, inner, arithmetic(first, between, right, is_pure), is_pure)
    return node


def unary(op: ast.unaryop, operand: ast.expr) -> ast.expr:
    node = ast.UnaryOp(op, operand)
    if (value := value_of(operand)) is None:
        return node
    return known(not value) if isinstance(op, ast.Not) else known(-value, node)


def comparison(operands: list[ast.expr], ops: list[ast.cmpop]) -> ast.expr:
    values = [value_of(operand) for operand in operands]
    if None in values:
        return ast.Compare(operands[0], ops, operands[1:])
    return known(all(COMPARISONS[type(op)](*values[i : i + 2]) for i, op in enumerate(ops)))


def builtin(name: str, arguments: list[ast.expr]) -> ast.expr:
    node = ast.Call(ast.Name(name, ast.Load()), arguments, [])
    values = [value_of(argument) for argument in arguments]
    return node if None in values else known(BUILTINS[name](*values), node)


def logic(
    op: ast.boolop, operands: list[ast.expr], fold: Callable[[ast.expr], ast.expr], is_pure: IsPure
) -> ast.expr:
    """`and` or `or`, for their truth alone. Operands after a deciding one are never looked at."""
    deciding = isinstance(op, ast.Or)
    kept: list[ast.expr] = []
    for operand in map(fold, operands):
        if not isinstance(operand, ast.Constant):
            kept.append(operand)
        elif bool(operand.value) == deciding:
            if all(map(is_pure, kept)):
                return known(deciding)
            kept.append(known(deciding))
            break
    if not kept:
        return known(not deciding)
    return kept[0] if len(kept) == 1 else ast.BoolOp(op, kept)


def has_no_calls(node: ast.expr) -> bool:
    return not any(isinstance(each, ast.Call) for each in ast.walk(node))


def rebuild(
    node: ast.expr, change: Callable[[ast.expr], ast.expr], is_pure: IsPure = has_no_calls
) -> ast.expr:
    """A simplified copy whose operands went through `change`, in the order in which they run."""
    match node:
        case ast.Attribute(value, name, context):
            return ast.Attribute(change(value), name, context)
        case ast.BinOp(left, op, right):
            return arithmetic(change(left), op, change(right), is_pure)
        case ast.Compare(left, ops, others):
            return comparison([change(each) for each in (left, *others)], ops)
        case ast.Call(ast.Name(name) as function, arguments):
            changed = [change(each) for each in arguments]
            return builtin(name, changed) if name in BUILTINS else ast.Call(function, changed, [])
        case ast.Subscript(table, index):
            return look_up(change(table), change(index))
        case ast.UnaryOp(op, operand):
            return unary(op, change(operand))
        case ast.BoolOp(op, operands):
            return logic(op, operands, change, is_pure)
        case ast.IfExp(test, body, orelse):
            test = change(test)
            if isinstance(test, ast.Constant):
                return change(body if test.value else orelse)
            return ast.IfExp(test, change(body), change(orelse))
    return node


def look_up(table: ast.expr, index: ast.expr) -> ast.expr:
    node = ast.Subscript(table, index, ast.Load())
    if (values := value_of(table)) is not None:
        if len(set(values)) == 1:
            return known(values[0], origin_of(table))
        if isinstance(index, ast.Constant):
            return known(values[value_of(index)], node)
    return node
