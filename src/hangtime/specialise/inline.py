"""Replacing calls in a folded program with the bodies of the functions called."""

import ast
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import count

from hangtime.specialise import simplify
from hangtime.specialise.fold import Program, calls_in, names_in

type Block = list[ast.stmt]


def inline(program: Program, entries: Iterable[str], small_nodes: int) -> Program:
    """Inline each function that has one caller or at most `small_nodes` nodes, where a call allows.

    A call of more than an expression stays a call unless it is the first thing that its statement
    does. The trees that come back may share nodes.
    """
    callers = Counter(name for function in program.values() for name in calls_in(function))
    inliner = _Inliner()
    done: Program = {}
    for name, function in program.items():
        done[name] = ast.FunctionDef(
            name, function.args, inliner.block(function.body) or [ast.Pass()]
        )
        if callers[name] == 1 or sum(1 for _ in ast.walk(done[name])) <= small_nodes:
            inliner.candidates[name] = done[name]

    needed = set(entries)
    for name in reversed(done):
        if name in needed:
            needed.update(calls_in(done[name]))
    return {name: function for name, function in done.items() if name in needed}


class _Inliner:
    def __init__(self) -> None:
        self.candidates: Program = {}
        self._serial = count(1)

    def block(self, statements: Block) -> Block:
        block: Block = []
        for node in statements:
            match node:
                case ast.If(test, body, orelse):
                    test = self._expression(test, block)
                    block.append(ast.If(test, self.block(body) or [ast.Pass()], self.block(orelse)))
                case ast.While(test, body):
                    block.append(ast.While(self._expression(test, None), self.block(body), []))
                case ast.Expr(ast.Call(ast.Name(name), arguments)) if name in self.candidates:
                    self._expand(name, arguments, None, block)
                case ast.Expr(value):
                    block.append(ast.Expr(self._expression(value, block)))
                case ast.Assign([ast.Name(result)], ast.Call(ast.Name(name), arguments)) if (
                    name in self.candidates
                ):
                    self._expand(name, arguments, result, block)
                case ast.Assign(targets, value):
                    block.append(ast.Assign(targets, self._expression(value, block)))
                case ast.AugAssign(target, op, value):
                    # A field is read before the value is worked out, and a call might change it.
                    before = block if isinstance(target, ast.Name) else None
                    block.append(ast.AugAssign(target, op, self._expression(value, before)))
                case ast.Return(ast.expr() as value):
                    block.append(ast.Return(self._expression(value, block)))
                case _:
                    block.append(node)
        return block

    def _expression(self, node: ast.expr, before: Block | None) -> ast.expr:
        """`before` takes statements that must run first. Only the leftmost operand may use it."""
        match node:
            case ast.Call(ast.Name(name), arguments) if name in self.candidates:
                if (value := self._as_expression(name, arguments)) is not None:
                    return value
                if before is not None:
                    result = f"result_{next(self._serial)}"
                    self._expand(name, arguments, result, before)
                    return ast.Name(result, ast.Load())
        places = iter([before])
        if isinstance(node, ast.Call):
            arguments = [self._expression(each, next(places, None)) for each in node.args]
            return ast.Call(node.func, arguments, [])
        return simplify.rebuild(node, lambda each: self._expression(each, next(places, None)))

    def _as_expression(self, name: str, arguments: list[ast.expr]) -> ast.expr | None:
        function = self.candidates[name]
        match function.body:
            case [ast.Return(ast.expr() as value)]:
                reads = names_in(value, ast.Load)
                names = {
                    parameter.arg: self._expression(argument, None)
                    for parameter, argument in zip(function.args.args, arguments, strict=True)
                }
                if all(_is_simple(each) or reads[name] <= 1 for name, each in names.items()) and (
                    not any(True for each in names.values() for _ in calls_in(each))
                ):
                    return _substitute(value, names)
        return None

    def _expand(self, name: str, arguments: list[ast.expr], result: str | None, out: Block) -> None:
        if result and (value := self._as_expression(name, arguments)) is not None:
            out.append(_assign(result, value))
            return
        function, serial = self.candidates[name], next(self._serial)
        written = names_in(function, ast.Store)
        names: dict[str, ast.expr] = {each: _local(f"{each}_{serial}") for each in written}
        for parameter, argument in zip(function.args.args, arguments, strict=True):
            value = self._expression(argument, out)
            if _is_simple(value) and parameter.arg not in written:
                names[parameter.arg] = value
            else:
                names[parameter.arg] = _local(f"{parameter.arg}_{serial}")
                out.append(_assign(f"{parameter.arg}_{serial}", value))
        out += _without_returns(substitute_block(function.body, names), result)


def _local(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _assign(name: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([ast.Name(name, ast.Store())], value)


def _is_simple(node: ast.expr) -> bool:
    return isinstance(node, ast.Name | ast.Constant)


def _substitute(node: ast.expr, names: Mapping[str, ast.expr]) -> ast.expr:
    if not isinstance(node, ast.Name):
        return simplify.rebuild(node, lambda each: _substitute(each, names))
    new = names.get(node.id, node)
    return ast.Name(new.id, node.ctx) if isinstance(new, ast.Name) else new


def substitute_block(statements: Block, names: Mapping[str, ast.expr]) -> Block:
    block: Block = []
    for node in statements:
        match node:
            case ast.If(test, body, orelse):
                test = _substitute(test, names)
                if isinstance(test, ast.Constant):
                    block += substitute_block(body if test.value else orelse, names)
                else:
                    body = substitute_block(body, names) or [ast.Pass()]
                    block.append(ast.If(test, body, substitute_block(orelse, names)))
            case ast.While(test, body):
                block.append(ast.While(_substitute(test, names), substitute_block(body, names), []))
            case ast.Assign([target], value):
                block.append(ast.Assign([_substitute(target, names)], _substitute(value, names)))
            case ast.AugAssign(target, op, value):
                new_target = _substitute(target, names)
                assert isinstance(new_target, ast.Name | ast.Attribute)
                block.append(ast.AugAssign(new_target, op, _substitute(value, names)))
            case ast.Expr(value):
                block.append(ast.Expr(_substitute(value, names)))
            case ast.Return(ast.expr() as value):
                block.append(ast.Return(_substitute(value, names)))
            case _:
                block.append(node)
    return block


def _returns(block: Block) -> bool:
    """The kernel never returns from inside a loop."""
    return any(
        isinstance(node, ast.Return)
        or (isinstance(node, ast.If) and _returns(node.body + node.orelse))
        for node in block
    )


def _without_returns(statements: Block, result: str | None) -> Block:
    """The same logic with one way out: what follows an early return moves into the other arm."""
    for index, node in enumerate(statements):
        head, rest = statements[:index], statements[index + 1 :]
        if isinstance(node, ast.Return):
            if node.value is None:
                return head
            return [*head, _assign(result, node.value) if result else ast.Expr(node.value)]
        if isinstance(node, ast.If) and _returns([node]):
            body, orelse = (
                _without_returns(arm + rest, result) for arm in (node.body, node.orelse)
            )
            return [*head, ast.If(node.test, body or [ast.Pass()], orelse)]
    return statements
