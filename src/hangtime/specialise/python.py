"""Compiling a folded, inlined step back into Python."""

import ast
from itertools import count
from types import CodeType

from hangtime.kernel.rules import Rules
from hangtime.kernel.terrain import Terrain
from hangtime.specialise.fold import fold
from hangtime.specialise.inline import inline

SMALL_NODES = 160  # larger functions are called: copying them costs more to compile than it saves


def compile_step(rules: Rules, terrain: Terrain) -> CodeType:
    """A module that defines `step(body, buttons, stick)`, given the terrain as `world`."""
    program = inline(fold(rules, terrain), ["step"], SMALL_NODES)
    module = _ForCPython().visit(ast.Module(list(program.values())))
    return compile(ast.fix_missing_locations(module), "<specialised kernel>", "exec")


class _ForCPython(ast.NodeTransformer):
    def __init__(self) -> None:
        self._serial = count()

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.args = ast.arguments(args=[ast.arg(each.arg) for each in node.args.args])
        return self.generic_visit(node)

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
