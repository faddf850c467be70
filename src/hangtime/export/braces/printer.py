"""Printing a folded kernel function. `c` and `js` fill in what differs between them."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import ClassVar

from hangtime.export.braces.declared import Type
from hangtime.export.braces.infer import Types, parameters_of, result_of
from hangtime.export.braces.layout import LINE_CHARS, block_comment, wrapped
from hangtime.export.braces.program import by_file
from hangtime.export.braces.scopes import Scopes
from hangtime.export.comments import Commentary, summary_of
from hangtime.export.names import constant_name
from hangtime.kernel.constants import FRACTION_BITS
from hangtime.specialise.fold import Program
from hangtime.specialise.simplify import BUILTINS, origin_of
from hangtime.specialise.source import kernel_functions

OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.And: "&&",
    ast.Or: "||",
}
# These differ from Python's for negative or large numbers, so each target has a function for them.
EXACT_OPERATORS: dict[type[ast.AST], str] = {
    ast.FloorDiv: "floor_divide",
    ast.Mod: "floor_modulo",
    ast.LShift: "shift_up",
    ast.RShift: "shift_down",
}
# How tightly an expression holds together.
CHOICE, LOGIC, BITS, COMPARISON, SUM, PRODUCT, UNARY, ATOM = range(8)

type Text = tuple[str, int]
"""Source, and how tightly it holds together."""


class Printer(ABC):
    INDENT: ClassVar[str]
    RESERVED: ClassVar[frozenset[str]]

    def __init__(self, program: Program, *, pit_is_variable: bool) -> None:
        self.program = program
        self.pit_is_variable = pit_is_variable
        self.helpers: set[str] = set()
        """The functions for arithmetic that the printed code calls."""

    def functions(self) -> str:
        """A section for each of the kernel's files. Each function follows those that it calls."""
        parts: list[Iterable[str]] = []
        for path, functions in by_file(self.program).items():
            title = f"---- {path.stem} ".ljust(LINE_CHARS - len(" * "), "-")
            parts += [block_comment([title, *summary_of(path)]), *map(self._function, functions)]
        return "\n\n".join("\n".join(lines) for lines in parts)

    @abstractmethod
    def heading(self, function: ast.FunctionDef, docstring: list[str]) -> Iterator[str]:
        """Down to the opening brace."""

    @abstractmethod
    def block(self, statements: list[ast.stmt], depth: int) -> Iterator[str]:
        """The statements, with the declarations of their locals."""

    @abstractmethod
    def declarator(self, name: str) -> str:
        """A local, with what declares it."""

    @abstractmethod
    def comment(self, text: str) -> str: ...

    @abstractmethod
    def builtin(self, name: str, result: Type) -> str:
        """What `abs`, `min` or `max` is called."""

    @abstractmethod
    def attribute(self, owner: ast.expr, name: str) -> str: ...

    @abstractmethod
    def constant(self, name: str) -> str: ...

    def operator(self, op: ast.AST) -> str:
        return OPERATORS[type(op)]

    def name(self, name: str) -> str:
        return f"{name}_" if name in self.RESERVED else name

    def _function(self, function: ast.FunctionDef) -> Iterator[str]:
        self.types = Types(function)
        self.scopes = Scopes(function, self.types.locals)
        self._commentary = Commentary(function.name)
        self._result = result_of(function.name)
        yield from self.heading(function, self._commentary.docstring)
        yield from self.block(function.body, 1)
        yield "}"

    # Statements.

    def line(self, text: str, depth: int) -> list[str]:
        return wrapped(self.INDENT * depth + text)

    def remarks(self, statement: ast.stmt, depth: int, *, is_first: bool) -> Iterator[str]:
        for text in self._commentary.before(statement):
            if text or not is_first:
                yield text and self.INDENT * depth + self.comment(text)
            is_first = not text

    def statement(self, node: ast.stmt, depth: int, *, declares: bool = False) -> Iterator[str]:
        match node:
            case ast.If():
                yield from self._branches(node, depth, "if")
            case ast.While(test, body):
                yield from self.line(f"while ({self.text(test)}) {{", depth)
                yield from self.block(body, depth + 1)
                yield from self.line("}", depth)
            case _:
                yield from self.line(f"{self._simple(node, declares)};", depth)

    def _branches(self, node: ast.If, depth: int, opening: str) -> Iterator[str]:
        yield from self.line(f"{opening} ({self.text(node.test)}) {{", depth)
        yield from self.block(node.body, depth + 1)
        match node.orelse:
            case [ast.If() as other] if other not in self.scopes.ahead_of:
                yield from self._branches(other, depth, "} else if")
                return
            case [_, *_]:
                yield from self.line("} else {", depth)
                yield from self.block(node.orelse, depth + 1)
        yield from self.line("}", depth)

    def _simple(self, node: ast.stmt, declares: bool) -> str:
        match node:
            case ast.Assign([target], value):
                place = self.declarator(ast.unparse(target)) if declares else self.text(target)
                return f"{place} = {self.converted(value, self.types.of(target))}"
            case ast.AugAssign(target, op, value) if type(op) in OPERATORS:
                change = self.converted(value, self.types.of(target))
                return f"{self.text(target)} {self.operator(op)}= {change}"
            case ast.AugAssign(target, op, value):
                return self._simple(ast.Assign([target], ast.BinOp(target, op, value)), False)
            case ast.Return(ast.expr() as value) if self._result is not None:
                return f"return {self.converted(value, self._result)}"
            case ast.Expr(value):
                return self.for_effect(value)
        return ast.unparse(node)  # return or break

    def for_effect(self, value: ast.expr) -> str:
        return self.text(value)

    # Expressions.

    def converted(self, node: ast.expr, wanted: Type) -> str:
        """An expression that is stored, passed or returned. A truth becomes true or false."""
        return self.text(self._as_truth(node) if wanted is Type.BOOL else node)

    def _as_truth(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.BoolOp):
            return ast.BoolOp(node.op, [self._as_truth(each) for each in node.values])
        if self.types.of(node) is Type.BOOL:
            return node
        return ast.Compare(node, [ast.NotEq()], [ast.Constant(0)])

    def text(self, node: ast.expr, at_least: int = CHOICE) -> str:
        text, tightness = self._expression(node)
        return text if tightness >= at_least else f"({text})"

    def _expression(self, node: ast.expr) -> Text:
        match node:
            case ast.Constant():
                return self._constant(node)
            case ast.Name(name):
                return self.name(name), ATOM
            case ast.Attribute(owner, name):
                return self.attribute(owner, name), ATOM
            case ast.Subscript(table, index):
                return f"{self.text(table)}[{self.text(index)}]", ATOM
            case ast.UnaryOp(op, operand):
                return f"{'!' if isinstance(op, ast.Not) else '-'}{self.text(operand, ATOM)}", UNARY
            case ast.BinOp():
                return self._arithmetic(node)
            case ast.Compare():
                return self._comparison(node)
            case ast.BoolOp(op, operands):
                # A chained comparison is itself joined by &&, and needs no brackets among others.
                clauses = [
                    self.text(each)
                    if isinstance(op, ast.And) and isinstance(each, ast.Compare)
                    else self.text(each, COMPARISON)
                    for each in operands
                ]
                return f" {self.operator(op)} ".join(clauses), LOGIC
            case ast.IfExp(test, body, orelse):
                arms = f"{self.text(body, LOGIC)} : {self.text(orelse)}"
                return f"{self.text(test, COMPARISON)} ? {arms}", CHOICE
            case ast.Call(ast.Name(name), arguments):
                return self._call(name, arguments, self.types.of(node)), ATOM
        raise NotImplementedError(f"{ast.unparse(node)} is outside the kernel's subset")

    def _constant(self, node: ast.Constant) -> Text:
        if isinstance(node.value, bool):
            return str(node.value).lower(), ATOM
        if name := constant_name(node):
            return self.constant(name), ATOM
        if origin := origin_of(node):
            return self._expression(origin)
        return str(node.value), UNARY if str(node.value).startswith("-") else ATOM

    def _arithmetic(self, node: ast.BinOp) -> Text:
        match node:
            case ast.BinOp(ast.BinOp(a, ast.Mult(), b), ast.RShift(), ast.Constant(bits)) if (
                bits == FRACTION_BITS
            ):
                # The whole product may not fit, though the result does.
                return self._helper("share_of", a, b)
            case ast.BinOp(left, op, right) if type(op) in EXACT_OPERATORS:
                return self._helper(EXACT_OPERATORS[type(op)], left, right)
            case ast.BinOp(left, ast.BitAnd() | ast.BitOr() as op, right):
                tightness, sides = BITS, (self.text(left, UNARY), self.text(right, UNARY))
            case ast.BinOp(left, op, right):
                tightness = PRODUCT if isinstance(op, ast.Mult) else SUM
                sides = self.text(left, tightness), self.text(right, tightness + 1)
        return f" {self.operator(op)} ".join(sides), tightness

    def _helper(self, name: str, *arguments: ast.expr) -> Text:
        self.helpers.add(name)
        return f"{name}({', '.join(map(self.text, arguments))})", ATOM

    def _comparison(self, node: ast.Compare) -> Text:
        sides = pairwise(self.text(each, SUM) for each in (node.left, *node.comparators))
        links = [f"{a} {self.operator(op)} {b}" for (a, b), op in zip(sides, node.ops, strict=True)]
        return " && ".join(links), COMPARISON if len(links) == 1 else LOGIC

    def _call(self, name: str, arguments: list[ast.expr], result: Type) -> str:
        if name in BUILTINS:
            return f"{self.builtin(name, result)}({', '.join(map(self.text, arguments))})"
        callee = self.program.get(name) or kernel_functions()[name].tree
        passed = map(self.converted, arguments, parameters_of(callee).values())
        return f"{self.name(name)}({', '.join(passed)})"
