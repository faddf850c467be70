"""The kernel's functions in C."""

import ast
from collections.abc import Iterator
from itertools import takewhile

from hangtime.export.braces.declared import Type
from hangtime.export.braces.infer import result_of
from hangtime.export.braces.layout import block_comment, wrapped
from hangtime.export.braces.library import PUBLIC
from hangtime.export.braces.printer import ATOM, UNARY, Printer
from hangtime.specialise.fold import Program

KEYWORDS = (
    "auto case char const default do double enum extern float goto inline int long register "
    "restrict short signed sizeof static struct switch typedef union unsigned void volatile "
    "asm cdecl far fastcall near"
)
IN_HEADER = frozenset(
    (*PUBLIC, "ONE", "FAR", "WIDTH", "HEIGHT", "LEVEL_LEFT", "LEVEL_TOP", "LEVEL_TILE")
)


class CPrinter(Printer):
    INDENT = "    "
    RESERVED = frozenset(KEYWORDS.split())

    def __init__(self, program: Program, prefix: str, *, pit_is_variable: bool) -> None:
        super().__init__(program, pit_is_variable=pit_is_variable)
        self.prefix = prefix

    def type_name(self, of: Type) -> str:
        if of is Type.BOOL:
            return "bool"
        if of.is_record and of is not Type.BODY:
            return f"struct {of.name.lower()}"
        return f"{self.prefix}_{of.name.lower()}"

    def variable(self, of: Type, name: str) -> str:
        constness = "const " if of.is_record and of is not Type.BODY else ""
        return f"{constness}{self.type_name(of)} {'*' * of.is_record}{self.name(name)}"

    def heading(self, function: ast.FunctionDef, docstring: list[str]) -> Iterator[str]:
        result = result_of(function.name)
        parameters = ", ".join(
            self.variable(of, name) for name, of in self.types.parameters.items()
        )
        yield from block_comment(docstring)
        yield from wrapped(
            f"static {'void' if result is None else self.type_name(result)} "
            f"{self.name(function.name)}({parameters or 'void'})"
        )
        yield "{"

    def block(self, statements: list[ast.stmt], depth: int) -> Iterator[str]:
        """Declarations all come first, for compilers of 8-bit machines."""
        scopes = self.scopes
        leading = list(takewhile(scopes.declaring.__contains__, statements))
        rest = statements[len(leading) :]
        declared = [name for node in statements for name in self._declared_by(node)]
        for node in leading:
            yield from self.remarks(node, depth, is_first=node is statements[0])
            yield from self.statement(node, depth, declares=True)
        for name in declared[len(leading) :]:
            yield from self.line(f"{self.declarator(name)};", depth)
        for name in (*self.types.parameters, *declared) if depth == 1 else declared:
            if name not in scopes.reads:
                yield from self.line(f"(void){self.name(name)};", depth)
        for node in rest:
            yield from self.remarks(node, depth, is_first=node is statements[0] and not declared)
            yield from self.statement(node, depth)

    def _declared_by(self, node: ast.stmt) -> list[str]:
        if isinstance(node, ast.Assign) and node in self.scopes.declaring:
            return [ast.unparse(node.targets[0])]
        return self.scopes.ahead_of.get(node, [])

    def declarator(self, name: str) -> str:
        return self.variable(self.types.locals[name], name)

    def comment(self, text: str) -> str:
        return f"/* {text} */"

    def builtin(self, name: str, result: Type) -> str:
        helper = f"{name}_{'position' if result.is_wide else 'fixed'}"
        self.helpers.add(helper)
        return helper

    def attribute(self, owner: ast.expr, name: str) -> str:
        match owner:
            case ast.Name("world"):
                return f"level_{name}"
            case ast.Name():
                return f"{self.text(owner)}->{self.name(name)}"
        return f"{self.text(owner, ATOM)}.{self.name(name)}"

    def constant(self, name: str) -> str:
        if name == "LEVEL_PIT" and self.pit_is_variable:
            return f"{self.prefix}_pit"
        return f"{self.prefix.upper()}_{name}" if name in IN_HEADER else name

    def for_effect(self, value: ast.expr) -> str:
        return (
            self.text(value) if isinstance(value, ast.Call) else f"(void){self.text(value, ATOM)}"
        )

    def converted(self, node: ast.expr, wanted: Type) -> str:
        if wanted.is_record and isinstance(node, ast.Subscript):
            return f"&{self.text(node)}"
        if self.types.of(node).is_wide and Type.BOOL < wanted < Type.INT:
            return f"({self.type_name(wanted)}){self.text(node, UNARY)}"
        return super().converted(node, wanted)
