"""What the kernel declares: its types, its records' fields and its constants, with comments."""

import ast
from enum import IntEnum
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from hangtime.export.comments import comments_in
from hangtime.specialise.source import KERNEL, kernel_files


class Type(IntEnum):
    """Each number holds those before it. Named as in `kernel/constants.py`."""

    BOOL = 0
    SIDE = 1
    COUNT = 2
    FLAGS = 3
    INDEX = 4
    FIXED = 5
    INT = 6  # a column, a row or a frame; as wide as a position
    POSITION = 7
    BODY = 8
    SHAPE = 9
    LEG = 10

    @property
    def is_wide(self) -> bool:
        return self in (Type.INT, Type.POSITION)

    @property
    def is_record(self) -> bool:
        return self > Type.POSITION


class Field(NamedTuple):
    type: Type  # of an array, that of its items
    default: Any
    comment: str
    opens_group: bool


def type_named(annotation: ast.expr) -> Type:
    """`Fixed`, `tuple[Fixed, ...]` and `list[Fixed]` all give `Type.FIXED`."""
    match annotation:
        case ast.Subscript(slice=ast.Tuple([item, _])) | ast.Subscript(slice=item):
            return type_named(item)
    return Type[ast.unparse(annotation).upper()]


def fields_of(record: str) -> dict[str, Field]:
    """Those of `body`, `rules`, `terrain`, `shape` or `leg`, in order."""
    return _records()[record.lower()]


@cache
def _records() -> dict[str, dict[str, Field]]:
    records = {}
    for path in kernel_files():
        source = path.read_bytes()
        for node in ast.parse(source).body if b"\nclass " in source else ():
            if isinstance(node, ast.ClassDef):
                records[node.name.lower()] = _fields(node, comments_in(path))
    return records


def _fields(record: ast.ClassDef, comments: dict[int, str]) -> dict[str, Field]:
    lines = [node for node in record.body if isinstance(node, ast.AnnAssign)]
    return {
        ast.unparse(line.target): Field(
            type_named(line.annotation),
            line.value.value if isinstance(line.value, ast.Constant) else None,
            comments.get(line.lineno, ""),
            opens_group=line.lineno > previous.lineno + 1,
        )
        for previous, line in pairwise([lines[0], *lines])
    }


@cache
def constant_groups() -> dict[str, dict[str, str]]:
    """The kernel's constants and their comments, under the comment that heads each group."""
    path = KERNEL / "constants.py"
    comments = comments_in(path)
    groups: dict[str, dict[str, str]] = {}
    heading, previous = "", 0
    for node in ast.parse(path.read_bytes()).body:
        if isinstance(node, ast.Assign):
            if node.lineno > previous + 1:
                heading = comments.get(node.lineno - 1, "")
            name = ast.unparse(node.targets[0])
            groups.setdefault(heading, {})[name] = comments.get(node.lineno, "")
            previous = node.lineno
    return groups
