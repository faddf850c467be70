"""Starts and goals that are given as an edge, a cell or a position."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from hangtime.errors import HangtimeError
from hangtime.kernel.constants import HAZARD, MOVING, ONE, ONE_WAY, SOLID
from hangtime.kernel.terrain import Shape
from hangtime.level.grid import Cell
from hangtime.level.tile import Kind, Tile
from hangtime.level.world import Point, World

HEAD_ROOM_TILES = 2
FLOORS = SOLID | ONE_WAY

_NUMBER = r"\s*([-+]?\d{1,12}(?:\.\d*)?(?:e-\d+)?)\s*"
_EDGE = r"(?:the[ _-])?(left|right|top|bottom)(?:[ _-]edge)?"
_CELL = r"\s*(-?\d{1,12})\s*,\s*(-?\d{1,12})\s*"
_PIXELS = rf"{_NUMBER}(?:px)?,{_NUMBER}px"


class Spot(NamedTuple):
    """One of an edge, a cell and a point."""

    text: str
    edge: str = ""
    cell: Cell | None = None
    point: Point | None = None


class _Span(NamedTuple):
    """Something that a column passes through, in px."""

    top: float
    bottom: float
    flags: int


def parse_spot(text: str) -> Spot | None:
    """The place that a name stands for, if it is a place at all.

    >>> parse_spot("The right edge").edge, parse_spot("2,12").cell, parse_spot("40,207.5px").point
    ('right', (2, 12), (40.0, 207.5))
    """
    lower = text.lower().strip()
    if match := re.fullmatch(_EDGE, lower):
        return Spot(text, edge=match[1])
    if match := re.fullmatch(_CELL, lower):
        return Spot(text, cell=(int(match[1]), int(match[2])))
    if match := re.fullmatch(_PIXELS, lower):
        return Spot(text, point=(float(match[1]), float(match[2])))
    return None


def place_start(world: World, spot: Spot) -> None:
    if spot.cell:
        _ = world[spot.cell]  # refuses a cell that is outside the level
        world.start_in(*spot.cell)
    elif spot.point:
        world.start = spot.point
    else:
        _start_at_edge(world, spot.edge)


def place_goal(world: World, spot: Spot) -> int:
    """Add the goal to what the cells hold, and return how many it covers."""
    if spot.point:
        cells = [world.cell_at(*spot.point)]
    else:
        cells = [spot.cell] if spot.cell else _edge_cells(world, spot.edge)
    count = 0
    for cell in cells:
        kind, parts = world[cell]
        if Kind.SOLID not in kind:
            world[cell] = Tile(kind | Kind.GOAL, parts)
            count += 1
    if not count:
        raise HangtimeError(
            f"{world.name}: --goal {spot.text} is solid all through, so nothing can reach it; "
            "choose an open place"
        )
    return count


def lifted(world: World, feet: Point, width: float, limit: float) -> Point:
    """Feet that are sunk no more than `limit` px into a floor, put on top of it. y is down."""
    x, y = feet
    left, right = x - width / 2, x + width / 2
    spans = [_span_of(shape, left, right) for shape in _shapes_between(world, left, right)]
    spans += [
        span for column in _columns_under(world, left, right) for span in _tiles_in(world, column)
    ]
    tops = (top for top, _, flags in spans if flags & FLOORS and y - limit <= top < y)
    return x, min(tops, default=y)


def _edge_cells(world: World, edge: str) -> list[Cell]:
    if edge in ("left", "right"):
        return [(0 if edge == "left" else world.columns - 1, row) for row in range(world.rows)]
    return [(column, 0 if edge == "top" else world.rows - 1) for column in range(world.columns)]


def _start_at_edge(world: World, edge: str) -> None:
    """Stand on the lowest floor of the outermost column that has one, or on the outermost floor."""
    y_up, world.y_up = world.y_up, False
    columns = range(world.columns)[:: -1 if edge == "right" else 1]
    shapes: dict[int, list[Shape]] = defaultdict(list)
    for shape in _shapes_between(world, -math.inf, math.inf):
        for column in _columns_under(world, shape.x / ONE, (shape.x + shape.width) / ONE):
            shapes[column].append(shape)
    floors: Iterator[Point] = (
        floor for column in columns for floor in _floors_in(world, column, shapes[column])
    )
    if edge in ("top", "bottom"):
        floors = iter(sorted(floors, key=itemgetter(1), reverse=edge == "bottom"))
    feet = next(floors, None)
    if feet is None:
        raise HangtimeError(
            f"{world.name}: --start {edge} found no floor with {HEAD_ROOM_TILES} tiles of room "
            "above it; give a cell, like --start 2,12"
        )
    world.start = feet
    world.y_up = y_up


def _floors_in(world: World, column: int, shapes: list[Shape]) -> Iterator[Point]:
    """Safe places to stand in a column, lowest first."""
    left, ceiling, size, _ = world.cell_rect(column, 0)
    spans = [*_tiles_in(world, column), *(_span_of(shape, left, left + size) for shape in shapes)]
    filled_to = ceiling if world.edges.top == "wall" else -math.inf
    floors = []
    for top, bottom, flags in sorted(spans):
        is_safe = flags & FLOORS and not flags & HAZARD
        is_roof = top < ceiling + size / 2  # the top of a room's wall or ceiling is outside it
        if is_safe and not is_roof and top - filled_to >= HEAD_ROOM_TILES * size:
            floors.append((left + size / 2, top))
        if flags & (SOLID | HAZARD):
            filled_to = max(filled_to, bottom)
    return reversed(floors)


def _columns_under(world: World, left: float, right: float) -> range:
    first, end = ((x - world.terrain.left / ONE) / world.tile for x in (left, right))
    return range(max(math.floor(first), 0), min(math.ceil(end), world.columns))


def _tiles_in(world: World, column: int) -> Iterator[_Span]:
    stride = world.columns + 2  # the terrain has a border of one tile
    top, size = world.terrain.top / ONE, world.tile
    for flags, run in groupby(world.terrain.tiles[stride + column + 1 : -stride : stride]):
        bottom = top + len([*run]) * size
        yield _Span(top, bottom, flags)
        top = bottom


def _shapes_between(world: World, left: float, right: float) -> Iterator[Shape]:
    for shape in world.terrain.shapes:
        if (
            not shape.flags & MOVING
            and shape.x < right * ONE
            and shape.x + shape.width > left * ONE
        ):
            yield shape


def _span_of(shape: Shape, left: float, right: float) -> _Span:
    """From its highest point between two values of x."""
    x, y = shape.x / ONE, shape.y / ONE
    short_of_peak = x + shape.width / ONE - right if shape.uphill > 0 else left - x
    top = y + max(short_of_peak, 0) * shape.rise / shape.width
    return _Span(top, y + shape.height / ONE, shape.flags)
