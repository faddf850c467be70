"""Choosing where to declare each local, which Python never says."""

import ast
from collections import Counter
from collections.abc import Iterable
from functools import cache

from hangtime.specialise.fold import names_in


class Scopes:
    """Each local is declared in the innermost block that holds all its uses."""

    def __init__(self, function: ast.FunctionDef, local_names: Iterable[str]) -> None:
        self.writes = names_in(function, ast.Store)
        self.reads = names_in(function, ast.Load)
        self.declaring: set[ast.stmt] = set()
        """Assignments that can declare their target."""
        self.ahead_of: dict[ast.stmt, list[str]] = {}
        """Locals to declare, with no value, before a statement that assigns them in a branch."""
        self._uses = cache(lambda node: names_in(node, ast.Load) + names_in(node, ast.Store))
        for name in local_names:
            self._place(name, function.body)

    def _place(self, name: str, block: list[ast.stmt], loop: ast.stmt | None = None) -> None:
        first, *others = (statement for statement in block if name in self._uses(statement))
        if _assigns(first, name):
            self.declaring.add(first)
        elif not others and (inner := self._only_block_using(name, first)):
            self._place(name, inner, loop or (first if isinstance(first, ast.While) else None))
        else:
            # Outside any loop, as one turn may read what an earlier one assigned.
            self.ahead_of.setdefault(loop or first, []).append(name)

    def _only_block_using(self, name: str, statement: ast.stmt) -> list[ast.stmt] | None:
        if not isinstance(statement, ast.If | ast.While):
            return None
        for block in (statement.body, statement.orelse):
            if sum(map(self._uses, block), Counter())[name] == self._uses(statement)[name]:
                return block
        return None


def _assigns(statement: ast.stmt, name: str) -> bool:
    return isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == name
