"""Recovering the kernel's comments, which its syntax tree does not hold."""

import ast
import io
import tokenize
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hangtime.specialise.source import kernel_functions


class _Remark(NamedTuple):
    """Comment lines, or "" for a blank line, and the kernel's lines that they speak of."""

    lines: list[str]
    about: range


@cache
def comments_in(path: Path) -> dict[int, str]:
    """A file's comments by line number."""
    tokens = tokenize.tokenize(io.BytesIO(path.read_bytes()).readline)
    return {
        token.start[0]: token.string.removeprefix("#").strip()
        for token in tokens
        if token.type == tokenize.COMMENT
    }


@cache
def summary_of(path: Path) -> list[str]:
    """The lines of a file's docstring."""
    return (ast.get_docstring(ast.parse(path.read_bytes())) or "").splitlines()


class Commentary:
    """One kernel function's comments. Those about code that was folded away are never given."""

    def __init__(self, name: str) -> None:
        tree, path = kernel_functions()[name]
        self.docstring = (ast.get_docstring(tree) or "").splitlines()
        self._comments = comments_in(path)
        self._remarks: list[_Remark] = []
        self._read_block(tree.body)

    def before(self, statement: ast.stmt) -> list[str]:
        """The lines that go above a folded statement, each only once. "" is a blank line."""
        due = [remark for remark in self._remarks if statement.lineno in remark.about]
        self._remarks = [remark for remark in self._remarks if remark not in due]
        return [line for remark in due for line in remark.lines]

    def _read_block(self, block: list[ast.stmt]) -> None:
        for index, statement in enumerate(block):
            top = self._top_of(statement)
            # A comment after a blank line heads a paragraph; any other is about one statement.
            last = index
            opens_paragraph = index > 0 and self._is_apart(block[index - 1], statement)
            while opens_paragraph and last + 1 < len(block):
                if self._is_apart(block[last], block[last + 1]):
                    break
                last += 1
            inner = [getattr(statement, part, []) for part in ("body", "orelse")]
            end = self._top_of(inner[0][0]) if inner[0] else _end_of(statement)
            lines = [self._comments[line] for line in range(top, end) if line in self._comments]
            about = range(statement.lineno, _end_of(block[last]))
            self._remarks.append(_Remark([""] * opens_paragraph + lines, about))
            for each in inner:
                self._read_block(each)

    def _top_of(self, statement: ast.stmt) -> int:
        """Its first line, counting the comments above it."""
        line = statement.lineno
        while line - 1 in self._comments:
            line -= 1
        return line

    def _is_apart(self, first: ast.stmt, second: ast.stmt) -> bool:
        return self._top_of(second) > _end_of(first)


def _end_of(statement: ast.stmt) -> int:
    """The line after its last."""
    return (statement.end_lineno or statement.lineno) + 1
