"""A folded step with its numbers taken out again, so that one compilation serves many profiles.

What remains is the shape of the code: which mechanics are on, and what the level holds.
"""

import ast
from typing import NamedTuple

from hangtime.kernel.rules import Rules
from hangtime.kernel.terrain import Terrain
from hangtime.specialise.fold import fold
from hangtime.specialise.inline import inline
from hangtime.specialise.simplify import BUILTINS, origin_of

SMALL_NODES = 30  # Numba has a cost for each function, and inlines the larger ones itself
# By a constant these are single instructions, or none.
KEEP_CONSTANT = ast.BitAnd | ast.BitOr | ast.LShift | ast.RShift | ast.Mod | ast.FloorDiv


class Template(NamedTuple):
    source: str  # defines `step(body, buttons, stick, numbers, world)` and what it calls
    numbers: tuple[int, ...]


def step_template(rules: Rules, terrain: Terrain) -> Template:
    program = inline(fold(rules, terrain), ["step"], SMALL_NODES)
    lifter = _Lifter()
    # The trees share nodes and the lifter changes what it visits, so it gets a copy.
    functions = [lifter.visit(_copy(function)) for function in program.values()]
    source = ast.unparse(ast.fix_missing_locations(ast.Module(functions)))
    return Template(source, tuple(lifter.numbers))


def _copy(node: ast.AST) -> ast.AST:
    if isinstance(node, ast.Constant):
        return node

    def copied(value: object) -> object:
        if isinstance(value, list):
            return [copied(each) for each in value]
        return _copy(value) if isinstance(value, ast.AST) else value

    return type(node)(**{name: copied(value) for name, value in ast.iter_fields(node)})


def _is_from_input(node: ast.expr) -> bool:
    """Whether a constant was worked out from a field of the rules or the terrain."""
    origin = origin_of(node)
    return origin is not None and any(
        isinstance(each, ast.Attribute) or (isinstance(each, ast.Constant) and _is_from_input(each))
        for each in ast.walk(origin)
    )


def _name(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


class _Lifter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.numbers: list[int] = []

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        names = [*(each.arg for each in node.args.args), "numbers", "world"]
        node.args = ast.arguments(args=[ast.arg(name) for name in names])
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if ast.unparse(node.func) not in BUILTINS:
            node.args += [_name("numbers"), _name("world")]
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        if isinstance(node.op, KEEP_CONSTANT) and isinstance(node.right, ast.Constant):
            return ast.BinOp(self.visit(node.left), node.op, node.right)
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        match node.value:
            case ast.Constant(tuple(table)):
                return self._lifted(table, self.visit(node.slice))
        return self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        if type(node.value) is int and _is_from_input(node):
            return self._lifted((node.value,), None)
        return node

    def _lifted(self, values: tuple[int, ...], offset: ast.expr | None) -> ast.expr:
        index: ast.expr = ast.Constant(len(self.numbers))
        self.numbers += values
        if offset:
            index = ast.BinOp(index, ast.Add(), offset)
        return ast.Subscript(_name("numbers"), index, ast.Load())
