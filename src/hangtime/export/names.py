"""The names of constants: those that games use, and those that folding left in the kernel."""

import ast

from hangtime.buttons import Button
from hangtime.events import EventKind
from hangtime.level.tile import Kind
from hangtime.specialise.simplify import origin_of

DEFAULT_PREFIX = "ht"
BUTTONS = tuple(name for name in Button.__members__ if Button[name])
KINDS = (*(name for name in Kind.__members__ if Kind[name]), "SLOPE", "MOVING")
EVENTS = (*EventKind.__members__, "DIED")


def constant_name(node: ast.expr) -> str | None:
    """A name like `JUMPED`, `RUN_SPEED` or `LEVEL_TILE`, without any prefix.

    None for a bare number, and for one worked out from others: its `origin_of` shows how.
    """
    match origin_of(node):
        case ast.Name(name):
            return name
        case ast.Attribute(ast.Name("rules"), name):
            return name.upper()
        case ast.Attribute(ast.Name("world"), name):
            return f"LEVEL_{name.upper()}"
    return None


def named_constants(tree: ast.AST) -> dict[str, ast.Constant]:
    """Every named constant in a folded tree, and those from which others were worked out."""
    found = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            if name := constant_name(node):
                found[name] = node
            elif origin := origin_of(node):
                found |= named_constants(origin)
    return found
