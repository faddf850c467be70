"""Compiling a folded, inlined step back into Python."""

import ast
from collections.abc import Iterator
from itertools import count
from types import CodeType

from hangtime.kernel.rules import Rules
from hangtime.kernel.terrain import Terrain
from hangtime.specialise.fold import fold, names_in
from hangtime.specialise.inline import Block, inline, substitute_block

SMALL_NODES = 160  # larger functions are called: copying them costs more to compile than it saves


def compile_step(rules: Rules, terrain: Terrain) -> CodeType:
    """A module that defines `step(body, buttons, stick)`, given the terrain as `world`."""
    program = inline(fold(rules, terrain), ["step"], SMALL_NODES)
    module = _ForCPython().visit(ast.Module([_with_fewer_locals(f) for f in program.values()]))
    return compile(ast.fix_missing_locations(module), "<specialised kernel>", "exec")


def _with_fewer_locals(function: ast.FunctionDef) -> ast.FunctionDef:
    """Let locals whose lives do not overlap share a name, as each one adds to a call's cost."""
    parts = [{n.id for n in ast.walk(p) if isinstance(n, ast.Name)} for p in _parts(function.body)]
    last_use = {name: index for index, names in enumerate(parts) for name in names}
    own = set(names_in(function, ast.Store)) - {each.arg for each in function.args.args}
    busy_until: list[int] = []
    renamed: dict[str, ast.expr] = {}
    for index, names in enumerate(parts):
        for name in sorted(names & own - renamed.keys()):
            slot = next((i for i, end in enumerate(busy_until) if end < index), len(busy_until))
            busy_until[slot : slot + 1] = [last_use[name]]
            renamed[name] = ast.Name(f"local_{slot}", ast.Load())
    return ast.FunctionDef(function.name, function.args, substitute_block(function.body, renamed))


def _parts(block: Block) -> Iterator[ast.AST]:
    """Pieces that run in this order, once at most. A loop is one piece."""
    for node in block:
        if isinstance(node, ast.If):
            yield node.test
            yield from _parts(node.body + node.orelse)
        else:
            yield node


class _ForCPython(ast.NodeTransformer):
    def __init__(self) -> None:
        self._serial = count()

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.args = ast.arguments(args=[ast.arg(each.arg) for each in node.args.args])
        return self.generic_visit(node)

    def visit_stmt(self, node: ast.stmt) -> ast.AST:
        self._serial = count()  # no operand outlives its statement
        return self.generic_visit(node)

    visit_Assign = visit_AugAssign = visit_stmt

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """A comparison is several times quicker than a call of `min` or `max`."""
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name("min" | "max" as name), [first, second]):
                (first, a), (second, b) = self._named(first), self._named(second)
                keeps_first = ast.Lt() if name == "min" else ast.Gt()
                return ast.IfExp(ast.Compare(first, [keeps_first], [second]), a, b)
        return node

    def _named(self, node: ast.expr) -> tuple[ast.expr, ast.expr]:
        """An expression that works the value out, and one that then repeats it."""
        if isinstance(node, ast.Name | ast.Constant):
            return node, node
        name = f"operand_{next(self._serial)}"
        return ast.NamedExpr(ast.Name(name, ast.Store()), node), ast.Name(name, ast.Load())
