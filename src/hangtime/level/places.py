"""Starts and goals that are given as an edge, a cell or a position."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hangtime.errors import HangtimeError
from hangtime.kernel.constants import MOVING, ONE
from hangtime.level.grid import Cell
from hangtime.level.tile import Kind
from hangtime.level.world import Point, World

HEAD_ROOM_TILES = 2
FLOORS = Kind.SOLID | Kind.ONE_WAY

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
        world[spot.cell]  # refuses a cell that is outside the level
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
    cells = [cell for cell in cells if Kind.SOLID not in world[cell].kind]
    if not cells:
        raise HangtimeError(
            f"{world.name}: --goal {spot.text} is solid all through, so nothing can reach it; "
            "choose an open place"
        )
    for cell in cells:
        world[cell] = world[cell]._replace(kind=world[cell].kind | Kind.GOAL)
    return len(cells)


def lifted(world: World, feet: Point, width: float, limit: float) -> Point:
    """Feet that are sunk no more than `limit` px into a floor, put on top of it. y is down."""
    x, y = feet
    spans = _spans_between(world, x - width / 2, x + width / 2)
    tops = [
        top for top, end, flags in spans if flags & FLOORS and y - limit <= top < y < end + limit
    ]
    return x, min(tops, default=y)


def _edge_cells(world: World, edge: str) -> list[Cell]:
    if edge in ("left", "right"):
        return [(0 if edge == "left" else world.columns - 1, row) for row in range(world.rows)]
    return [(column, 0 if edge == "top" else world.rows - 1) for column in range(world.columns)]


def _start_at_edge(world: World, edge: str) -> None:
    """Stand on the lowest floor of the outermost column that has one, or on the outermost floor."""
    y_up, world.y_up = world.y_up, False
    columns = range(world.columns)[:: -1 if edge == "right" else 1]
    floors = (floor for column in columns for floor in _floors_in(world, column))
    if edge in ("left", "right"):
        feet = next(floors, None)
    else:
        feet = min(floors, key=lambda at: at[1] if edge == "top" else -at[1], default=None)
    if feet is None:
        raise HangtimeError(
            f"{world.name}: --start {edge} found no floor with {HEAD_ROOM_TILES} tiles of room "
            "above it; give a cell, like --start 2,12"
        )
    world.start = feet
    world.y_up = y_up


def _floors_in(world: World, column: int) -> Iterator[Point]:
    """Safe places to stand in a column, lowest first."""
    cell = world.cell_rect(column, 0)
    spans = sorted(_spans_between(world, cell.x, cell.x + cell.width))
    filled_to = cell.y if world.edges.top == "wall" else -float("inf")
    floors = []
    for top, bottom, flags in spans:
        if flags & FLOORS and not flags & Kind.HAZARD:
            if top - filled_to >= HEAD_ROOM_TILES * world.tile:
                floors.append((cell.x + cell.width / 2, top))
        if flags & (Kind.SOLID | Kind.HAZARD):
            filled_to = max(filled_to, bottom)
    return reversed(floors)


def _spans_between(world: World, left: float, right: float) -> Iterator[_Span]:
    """Every still tile and shape between two values of x, from its highest point there."""
    bounds, size = world.rect, world.tile
    first, last = (left - bounds.x) // size, -((bounds.x - right) // size)
    for column in range(max(int(first), 0), min(int(last), world.columns)):
        for row in range(world.rows):
            if kind := world[column, row].kind:
                yield _Span(bounds.y + row * size, bounds.y + (row + 1) * size, kind)
    for shape in world.terrain.shapes:
        x, y, width = shape.x / ONE, shape.y / ONE, shape.width / ONE
        if shape.flags and not shape.flags & MOVING and x < right and x + width > left:
            short_of_peak = x + width - right if shape.uphill > 0 else left - x
            top = y + max(short_of_peak, 0) * shape.gradient / ONE
            yield _Span(top, y + shape.height / ONE, shape.flags)
