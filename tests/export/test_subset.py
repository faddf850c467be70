"""The kernel keeps to what every target can translate."""

import ast
from collections import Counter

import pytest
from export.subset import faults

from hangtime.export.names import constant_name
from hangtime.kernel import constants
from hangtime.kernel.rules import Rules
from hangtime.kernel.terrain import NUMBER_FIELDS
from hangtime.specialise.simplify import known
from hangtime.specialise.source import kernel_files, kernel_functions

HEADING = "def towards(body: Body, side: Side, rules: Rules, world: Terrain) -> Fixed:\n"


def test_the_kernel_is_in_the_subset():
    found = [fault for each in kernel_functions().values() for fault in faults(*each)]
    assert not found, "\n".join(found)


def test_kernel_functions_and_constants_have_names_of_their_own():
    names = [
        node.name
        for path in kernel_files()
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.FunctionDef)
    ]
    origins = [name for name in vars(constants) if name.isupper()]
    origins += [f"rules.{name}" for name in Rules._fields]
    origins += [f"world.{name}" for name in NUMBER_FIELDS]
    names += [constant_name(known(0, ast.parse(each, mode="eval").body)) for each in origins]
    assert [name for name, count in Counter(names).items() if count > 1] == []


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("body.vx = body.vx / 2", "`body.vx / 2` is not"),
        ("body.vx = 0.5", "`0.5` is not"),
        ("body.vx = round(body.vx)", "`round(body.vx)` is not"),
        ("body.vx = body.speed", "`body.speed` is not"),
        ("body.vx = GRAVITY", "`GRAVITY` is not"),
        ("body.vx ^= 1", "operator"),
        ("body.vx = max(body.vx, 0, side)", "take two"),
        ("body.vx, body.vy = 0, 0", "only a local"),
        ("world.tiles[0] = 1", "only a local"),
        ("for i in range(3): body.vx += i", "`for i in range(3):`"),
        ("while side: continue", "`continue`"),
        ("while side: return 1", "return inside a loop"),
        ("launch(body, rules, speed=1)", "is not in the subset"),
        ("body.vx = towards(side, 1)", "call itself"),
        ("body.x &= -ONE", "32 bits"),
        ("body.vx = body.vx * rules.run_speed", "overflow"),
        ("body.vx = body.vx or rules.run_speed", "give a truth"),
        ("body.vx += body.climbing", "no number"),
        ("body.climbing = body.climbing == 1", "tells a truth"),
        ("body.x += slide_across(body, rules, world, 1)", "writes body.x"),
    ],
)
def test_a_construct_outside_the_subset_is_named_with_its_line(line, why):
    (function,) = ast.parse(f"{HEADING}    body.vy = 0\n    {line}\n    return 0").body
    first = faults(function, "run.py")[0]
    assert first.startswith("run.py:3: ")
    assert why in first


@pytest.mark.parametrize(
    "heading", ["f(side: Side = 1) -> None", "f(side) -> None", "f() -> float"]
)
def test_a_heading_outside_the_subset_is_named(heading):
    (function,) = ast.parse(f"def {heading}: return").body
    assert faults(function, "run.py")[0].startswith("run.py:1: ")
