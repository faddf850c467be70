"""The kernel's functions as syntax trees."""

import ast
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hangtime import kernel

KERNEL = Path(kernel.__file__).parent


class Function(NamedTuple):
    tree: ast.FunctionDef  # shared, so never change it
    path: Path


def kernel_files() -> list[Path]:
    """Empty in a frozen game that ships without sources."""
    return sorted(KERNEL.glob("[a-z]*.py"))


@cache
def kernel_functions() -> Mapping[str, Function]:
    """By name. The kernel's modules share one namespace."""
    return {
        node.name: Function(node, path)
        for path in kernel_files()
        for node in ast.parse(path.read_bytes(), path).body
        if isinstance(node, ast.FunctionDef)
    }
