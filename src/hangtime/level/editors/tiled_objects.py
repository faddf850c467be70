"""The properties and shapes of Tiled's objects, which maps, tilesets and templates all hold."""

import math
from typing import Any

from hangtime.level.budget import check_limit
from hangtime.level.editors.documents import MAX_DEPTH, Record, as_number, too_deep
from hangtime.level.editors.drawing import Outline
from hangtime.level.world import Point

MAX_POINTS = 2000
OCTAGON_CUT = 1 - math.sqrt(0.5)  # of a side, to leave the octagon that fits round a circle
DECIMALS = 6  # kept after a rotation, so that quarter turns stay square


def class_of(record: Record) -> str:
    """Tiled 1.9 alone calls an object's or a tile's type its class."""
    return record.text("class") or record.text("type")


def properties_of(record: Record, depth: int = 0) -> dict[str, Any]:
    if isinstance(table := record.fields.get("properties"), dict):  # JSON before Tiled 1.2
        return dict(table)
    if depth > MAX_DEPTH:
        raise too_deep(record.place)
    return {each.text("name"): _value_of(each, depth) for each in record.records("properties")}


def _value_of(entry: Record, depth: int) -> Any:
    kind, value = entry.text("type"), entry.fields.get("value")
    if not isinstance(value, str):
        return value
    if kind == "class":
        return properties_of(entry, depth + 1)
    if kind == "bool":
        return entry.flag("value")
    if kind in ("int", "object", "float") and (number := as_number(value, 2**53)) is not None:
        return number if kind == "float" else int(number)
    return entry.text("value")


def shape_of(record: Record) -> tuple[Outline, ...]:
    """An object's outline before it is `placed`. A point has none."""
    for key in ("polygon", "polyline"):
        if points := record.records(key):
            check_limit(record.place, len(points), MAX_POINTS, "points")
            path = tuple((point.number("x"), point.number("y")) for point in points)
            return (Outline(path, closed=key == "polygon"),)
    width, height = record.number("width", 0), record.number("height", 0)
    if "text" in record or not (width or height):
        return ()
    if not (width and height):
        return (Outline(((0, 0), (width, height)), closed=False),)
    if record.flag("ellipse"):
        return (_octagon(width, height),)
    flaw = "a capsule, taken as the box round it" if record.flag("capsule") else ""
    return (Outline.of_box(0, 0, width, height)._replace(flaw=flaw),)


def placed(outlines: tuple[Outline, ...], record: Record, offset: Point) -> tuple[Outline, ...]:
    """Outlines turned clockwise about an object's origin, and moved to its place."""
    left, top = origin_of(record, offset)
    degrees = record.number("rotation", 0)
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def move(x: float, y: float) -> Point:
        return round(left + x * cos - y * sin, DECIMALS), round(top + x * sin + y * cos, DECIMALS)

    return tuple(outline.mapped(move)._replace(is_turned=degrees % 90 != 0) for outline in outlines)


def origin_of(record: Record, offset: Point) -> Point:
    return record.number("x", 0) + offset[0], record.number("y", 0) + offset[1]


def _octagon(width: float, height: float) -> Outline:
    near, far = OCTAGON_CUT, 1 - OCTAGON_CUT
    unit = (near, 0), (far, 0), (1, near), (1, far), (far, 1), (near, 1), (0, far), (0, near)
    points = tuple((x * width, y * height) for x, y in unit)
    return Outline(points, flaw="an ellipse, taken as the octagon round it")
