"""The kernel's functions in JavaScript."""

import ast
from collections.abc import Iterator

from hangtime.export.braces.declared import Type
from hangtime.export.braces.layout import block_comment, wrapped
from hangtime.export.braces.printer import ATOM, Printer

KEYWORDS = (
    "arguments case catch const debugger default delete do enum eval export extends function "
    "implements instanceof interface let new null package private protected public static super "
    "switch this throw typeof var void"
)


class JsPrinter(Printer):
    """Numbers are doubles, which hold whole numbers of 53 bits. Only flags meet `&` and `|`."""

    INDENT = "  "
    RESERVED = frozenset(KEYWORDS.split())

    def heading(self, function: ast.FunctionDef, docstring: list[str]) -> Iterator[str]:
        parameters = ", ".join(map(self.name, self.types.parameters))
        yield from block_comment(docstring, "/**")
        yield from wrapped(f"function {self.name(function.name)}({parameters}) {{")

    def block(self, statements: list[ast.stmt], depth: int) -> Iterator[str]:
        for node in statements:
            yield from self.remarks(node, depth, is_first=node is statements[0])
            for name in self.scopes.ahead_of.get(node, ()):
                yield from self.line(f"let {self.name(name)};", depth)
            yield from self.statement(node, depth, declares=node in self.scopes.declaring)

    def declarator(self, name: str) -> str:
        return f"{'const' if self.scopes.writes[name] == 1 else 'let'} {self.name(name)}"

    def comment(self, text: str) -> str:
        return f"// {text}"

    def builtin(self, name: str, result: Type) -> str:
        return f"Math.{name}"

    def attribute(self, owner: ast.expr, name: str) -> str:
        return f"{self.text(owner, ATOM)}.{name}"

    def operator(self, op: ast.AST) -> str:
        return super().operator(op) + "=" * isinstance(op, ast.Eq | ast.NotEq)

    def constant(self, name: str) -> str:
        return "pit" if name == "LEVEL_PIT" and self.pit_is_variable else name
