"""Working out the type of each of a function's expressions and locals."""

import ast

from hangtime.export.braces.declared import Type, fields_of, type_named
from hangtime.export.names import BUTTONS, EVENTS, KINDS
from hangtime.kernel import constants
from hangtime.specialise.fold import CONTEXT
from hangtime.specialise.simplify import BUILTINS, origin_of
from hangtime.specialise.source import kernel_functions

MAX_COUNT = (1 << 15) - 1
MAX_FIXED = (1 << 31) - 1


def type_of_constant(name: str) -> Type:
    if name in (*EVENTS, *BUTTONS, *KINDS):
        return Type.FLAGS
    return max(type_holding(getattr(constants, name)), Type.COUNT)


def type_holding(value: int) -> Type:
    if isinstance(value, bool):
        return Type.BOOL
    limits = (1, Type.SIDE), (MAX_COUNT, Type.COUNT), (MAX_FIXED, Type.FIXED)
    return next((fit for limit, fit in limits if abs(value) <= limit), Type.POSITION)


class Types:
    """Takes a kernel function, folded or not. A local is as wide as all that is stored in it."""

    def __init__(self, function: ast.FunctionDef) -> None:
        self.parameters = parameters_of(function)
        self.locals: dict[str, Type] = {}
        stores = [
            (node.targets[0] if isinstance(node, ast.Assign) else node.target, node.value)
            for node in ast.walk(function)
            if isinstance(node, ast.Assign | ast.AugAssign)
        ]
        stores.sort(key=lambda store: store[0].lineno)
        settled = None
        while settled != self.locals:
            settled = self.locals.copy()
            for target, value in stores:
                if isinstance(target, ast.Name) and target.id not in self.parameters:
                    known = self.locals.get(target.id, Type.BOOL)
                    self.locals[target.id] = max(known, self.of(value))

    def of(self, node: ast.expr) -> Type:
        match node:
            case ast.Constant(int(value)) if isinstance(value, bool) or not origin_of(node):
                return type_holding(value)
            case ast.Constant() if origin := origin_of(node):
                return self.of(origin)
            case ast.Name(name) if name.isupper():
                return type_of_constant(name)
            case ast.Name(name):
                return self.parameters.get(name, self.locals.get(name, Type.BOOL))
            case ast.Attribute(ast.Name("rules" | "world" as owner), name):
                return fields_of("terrain" if owner == "world" else owner)[name].type
            case ast.Attribute(record, name):
                return fields_of(self.of(record).name)[name].type
            case ast.Subscript(operand) | ast.UnaryOp(ast.USub(), operand):
                return self.of(operand)
            case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
                return max(self.of(left), self.of(right))
            case ast.Call(ast.Name(name), arguments) if name in BUILTINS:
                return max(map(self.of, arguments))
            case ast.Call(ast.Name(name)) if (result := result_of(name)) is not None:
                return result
        return Type.BOOL


def result_of(function: str) -> Type | None:
    returns = kernel_functions()[function].tree.returns
    return type_named(returns) if isinstance(returns, ast.Name) else None


def parameters_of(function: ast.FunctionDef) -> dict[str, Type]:
    return {
        each.arg: type_named(each.annotation)
        for each in function.args.args
        if each.annotation and each.arg not in CONTEXT
    }
