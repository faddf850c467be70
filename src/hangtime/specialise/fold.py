"""Folding a profile's and a level's constants into the kernel, and dropping what they turn off."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType

from hangtime.kernel import constants
from hangtime.kernel.rules import Rules
from hangtime.kernel.terrain import NUMBER_FIELDS, Terrain
from hangtime.level.tile import Kind
from hangtime.specialise import simplify
from hangtime.specialise.simplify import BUILTINS, known, value_of
from hangtime.specialise.source import kernel_functions

CONTEXT = ("rules", "world")
TILE_FLAGS = frozenset((*(kind.name for kind in Kind), "SLOPE", "MOVING"))

type Program = dict[str, ast.FunctionDef]
"""Functions by name, each after those that it calls."""


def fold(
    rules: Rules,
    terrain: Terrain,
    entries: Iterable[str] = ("step",),
    assume: Mapping[str, int] = MappingProxyType({}),
) -> Program:
    """The entry functions and all that they can still reach.

    `rules` and `world` are no longer passed: their numbers have become constants, and the arrays
    are read from a global `world`. A flag that the level never holds counts as 0. `assume` fixes
    parameters by name, as `{"stick": 0}` does. Statements keep the kernel's line numbers.
    """
    folder = _Folder(rules, terrain, assume)
    program: Program = {}

    def include(name: str) -> None:
        if name not in program:
            function = folder.function(name)
            for callee in calls_in(function):
                include(callee)
            program[name] = function

    for entry in entries:
        include(entry)
    return program


def calls_in(node: ast.AST) -> Iterator[str]:
    """The name at each call of a kernel function."""
    for each in ast.walk(node):
        match each:
            case ast.Call(ast.Name(name)) if name not in BUILTINS:
                yield name


def names_in(node: ast.AST, context: type[ast.expr_context]) -> Counter[str]:
    """How often each local is read (`ast.Load`) or written (`ast.Store`)."""
    return Counter(
        each.id
        for each in ast.walk(node)
        if isinstance(each, ast.Name) and type(each.ctx) is context
    )


class _Folder:
    def __init__(self, rules: Rules, terrain: Terrain, assume: Mapping[str, int]) -> None:
        self.rules = rules
        self.terrain = terrain
        self.assume = assume
        self._functions: Program = {}
        self._purity: dict[str, bool] = {}

    def function(self, name: str) -> ast.FunctionDef:
        if name not in self._functions:
            self._functions[name] = _FunctionFolder(self, kernel_functions()[name].tree).folded()
        return self._functions[name]

    def is_passed(self, parameter: ast.arg) -> bool:
        return parameter.arg not in CONTEXT and parameter.arg not in self.assume

    def is_pure(self, node: ast.AST) -> bool:
        """Whether running it leaves the body as it was."""
        for each in ast.walk(node):
            match each:
                case ast.Attribute(ctx=ast.Store()):
                    return False
                case ast.Call(ast.Name(name)) if name not in BUILTINS:
                    if name not in self._purity:
                        self._purity[name] = self.is_pure(self.function(name))
                    if not self._purity[name]:
                        return False
        return True


class _FunctionFolder:
    def __init__(self, folder: _Folder, tree: ast.FunctionDef) -> None:
        self._folder = folder
        self._tree = tree
        self._writes = names_in(tree, ast.Store) + Counter(each.arg for each in tree.args.args)
        self._known: dict[str, ast.expr] = {name: known(v) for name, v in folder.assume.items()}

    def folded(self) -> ast.FunctionDef:
        tree = self._tree
        passed = ast.arguments(
            args=[each for each in tree.args.args if self._folder.is_passed(each)]
        )
        function = ast.FunctionDef(tree.name, passed, self._block(tree.body), returns=tree.returns)
        while unread := set(names_in(function, ast.Store)) - set(names_in(function, ast.Load)):
            function.body = self._without_writes(function.body, unread)
        return ast.copy_location(function, tree)

    def _block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        block: list[ast.stmt] = []
        for statement in statements:
            block += self._statement(statement)
            if block and isinstance(block[-1], ast.Return | ast.Break):
                break
        return block

    def _statement(self, node: ast.stmt) -> list[ast.stmt]:
        new: ast.stmt
        match node:
            case ast.If(test, body, orelse):
                test = self._expression(test)
                if isinstance(test, ast.Constant):
                    return self._block(body if test.value else orelse)
                return self._branch(node, test, self._block(body), self._block(orelse))
            case ast.While(test, body):
                test = self._expression(test)
                if isinstance(test, ast.Constant) and not test.value:
                    return []
                new = ast.While(test, self._block(body), [])
            case ast.Assign([target], value):
                value = self._expression(value)
                is_named_once = isinstance(target, ast.Name) and self._writes[target.id] == 1
                if is_named_once and isinstance(value, ast.Constant):
                    self._known[ast.unparse(target)] = value
                    return []
                new = ast.Assign([target], value)
            case ast.AugAssign(target, op, value):
                value = self._expression(value)
                if value_of(value) == 0 and isinstance(op, ast.Add | ast.Sub | ast.BitOr):
                    return []
                new = ast.AugAssign(target, op, value)
            case ast.Return(ast.expr() as value):
                new = ast.Return(self._expression(value))
            case ast.Expr(value):
                return self._for_effect(node, self._expression(value))  # drops a docstring too
            case _:
                return [node]
        return [ast.copy_location(new, node)]

    def _for_effect(self, place: ast.stmt, value: ast.expr) -> list[ast.stmt]:
        return [] if self._folder.is_pure(value) else [ast.copy_location(ast.Expr(value), place)]

    def _branch(
        self, place: ast.stmt, test: ast.expr, body: list[ast.stmt], orelse: list[ast.stmt]
    ) -> list[ast.stmt]:
        if not body and not orelse:
            return self._for_effect(place, test)
        if not body:
            test, body, orelse = ast.UnaryOp(ast.Not(), test), orelse, []
        return [ast.copy_location(ast.If(test, body, orelse), place)]

    def _without_writes(self, block: list[ast.stmt], names: set[str]) -> list[ast.stmt]:
        kept: list[ast.stmt] = []
        for node in block:
            match node:
                case ast.Assign([ast.Name(name)], value) | ast.AugAssign(
                    ast.Name(name), value=value
                ) if name in names:
                    kept += self._for_effect(node, value)
                case ast.If(test, body, orelse):
                    arms = self._without_writes(body, names), self._without_writes(orelse, names)
                    kept += self._branch(node, test, *arms)
                case ast.While():
                    node.body = self._without_writes(node.body, names)
                    kept.append(node)
                case _:
                    kept.append(node)
        return kept

    def _expression(self, node: ast.expr) -> ast.expr:
        folder = self._folder
        match node:
            case ast.Name(name) if name.isupper():
                value = getattr(constants, name)
                return known(value & folder.terrain.kinds if name in TILE_FLAGS else value, node)
            case ast.Name(name):
                return self._known.get(name, node)
            case ast.Attribute(ast.Name("rules"), name):
                return known(getattr(folder.rules, name), node)
            case ast.Attribute(ast.Name("world"), name) if name in NUMBER_FIELDS:
                return known(getattr(folder.terrain, name), node)
            case ast.Call(ast.Name(name), arguments) if name not in BUILTINS:
                return self._call(name, arguments)
        return simplify.rebuild(node, self._expression, folder.is_pure)

    def _call(self, name: str, arguments: list[ast.expr]) -> ast.expr:
        folder = self._folder
        parameters = kernel_functions()[name].tree.args.args
        passed = [
            self._expression(argument)
            for parameter, argument in zip(parameters, arguments, strict=True)
            if folder.is_passed(parameter)
        ]
        match folder.function(name).body:
            case [ast.Return(ast.Constant() as result)] if all(map(folder.is_pure, passed)):
                return result
        return ast.Call(ast.Name(name, ast.Load()), passed, [])
