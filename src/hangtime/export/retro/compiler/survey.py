"""What lowering must know of a function before it meets it, and how it quotes one."""

import ast
from collections import Counter
from collections.abc import Iterable

from hangtime.specialise.fold import Program, calls_in
from hangtime.specialise.simplify import origin_of

TILE_LOOK_UP = "tile_at"  # the one function that each target writes for itself
SMALL_NODES = 110  # a function up to this size is copied into each of its callers


class Survey:
    def __init__(self, program: Program, entries: Iterable[str], shared: Iterable[str]) -> None:
        """`shared` names any entries that other functions call too."""
        self._sizes: dict[str, int] = {TILE_LOOK_UP: 0} | dict.fromkeys(shared, SMALL_NODES + 1)
        self._writes: dict[str, set[str]] = {}
        for name, function in program.items():
            self._writes[name] = self.fields_written(function)
            self._sizes.setdefault(name, sum(map(self._size, function.body)))
        self._copies = Counter(entries)
        for name, function in reversed(program.items()):
            for callee in calls_in(function):
                self._copies[callee] += self._copies[name] if self.is_small(name) else 1

    def is_small(self, name: str) -> bool:
        return self._sizes[name] <= SMALL_NODES

    def is_shared(self, name: str) -> bool:
        """Whether it is compiled once for several callers."""
        return not self.is_small(name) and self._copies[name] > 1

    def is_used_once(self, name: str) -> bool:
        return self._copies[name] == 1

    def fields_written(self, node: ast.AST) -> set[str]:
        """By it and by all that it calls."""
        own = {
            each.attr
            for each in ast.walk(node)
            if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Store)
        }
        return own.union(*(self._writes[name] for name in calls_in(node)))

    def fields_written_by(self, name: str) -> set[str]:
        return self._writes[name]

    def _size(self, node: ast.AST) -> int:
        copied = sum(self._sizes[name] for name in calls_in(node) if self.is_small(name))
        return copied + len(list(ast.walk(node)))


def quote(statement: ast.stmt) -> str:
    """Its first line, with constants spelt as the kernel spells them."""
    match statement:
        case ast.If(test):
            return f"if {ast.unparse(_spelt(test))}:"
        case ast.While(test):
            return f"while {ast.unparse(_spelt(test))}:"
    return ast.unparse(ast.copy_location(_spelt(statement), statement))


def _spelt(node: ast.AST) -> ast.AST:
    if isinstance(node, ast.Constant):
        origin = origin_of(node)
        return _spelt(origin) if origin else node
    parts = {
        name: [_spelt(each) for each in part] if isinstance(part, list) else _spelt(part)
        for name, part in ast.iter_fields(node)
        if isinstance(part, list | ast.AST)
    }
    return type(node)(**dict(ast.iter_fields(node)) | parts)
