"""Imports point one way."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[2] / "src" / "hangtime"

# A part may import only from itself and from earlier lines.
LAYERS = [
    "kernel errors",
    "units files extras buttons clock",
    "table level profile",
    "specialise spawn events pose",
    "compiled actor",
    "batch prop replay",
    "picture",
    "design",
    "check export",
    "studio",
    "cli",
    "__init__ __main__",
]
RANK = {part: rank for rank, line in enumerate(LAYERS) for part in line.split()}
RANK["__version__"] = -1


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.ImportFrom("hangtime", names):
                yield from (each.name for each in names)
            case ast.ImportFrom(str(module)) if module.startswith("hangtime."):
                yield module.split(".")[1]
            case ast.ImportFrom(level=level):
                assert not level, f"{path}: write the import in full"


@pytest.mark.parametrize("part", [each for each in RANK if each != "__version__"])
def test_a_part_imports_only_from_below(part):
    files = [*(PACKAGE / part).rglob("*.py"), *PACKAGE.glob(f"{part}.py")]
    assert files
    upward = {
        (file.name, other)
        for file in files
        for other in imported_parts(file)
        if other != part and RANK.get(other, len(LAYERS)) >= RANK[part]
    }
    assert upward == set()


def test_every_part_has_a_layer():
    parts = {path.stem for path in PACKAGE.glob("*.py")}
    parts |= {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    assert parts <= RANK.keys()
