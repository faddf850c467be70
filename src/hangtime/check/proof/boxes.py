"""A level as boxes of places for the body's top-left corner, so that the body is a point."""

from bisect import bisect
from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import accumulate, chain, groupby
from typing import NamedTuple

from hangtime.check.proof.moves import floor_speeds, top_speed
from hangtime.kernel.constants import (
    CONVEYOR_LEFT,
    CONVEYOR_RIGHT,
    FAR,
    GOAL,
    HAZARD,
    LADDER,
    MOVING,
    SOLID,
    SPRING,
)
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain


class Box(NamedTuple):
    """Unlike the kernel's boxes, it includes all four of its edges."""

    left: int
    top: int
    right: int
    bottom: int

    def grown(self, across: int, down: int) -> "Box":
        return Box(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def holds(self, x: int, y: int) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


type Piece = tuple[int, Box, int]
"""The flags of a shape or a block of tiles, where the body overlaps it, and its rise."""


class Role(Enum):
    WALL = auto()
    DEADLY = auto()  # no part of a frame can pass through it
    NO_LANDING = auto()  # a frame cannot end in it
    FLOOR = auto()
    SPRING = auto()
    FOOTHOLD = auto()  # any jump may start from anywhere in it
    CARRIER = auto()  # a floor or a foothold in it may lend its speed
    GOAL = auto()


def overlapping(rules: Rules, left: int, top: int, right: int, bottom: int) -> Box:
    """Where the body overlaps one of the kernel's boxes."""
    return Box(left - rules.width + 1, top - rules.height + 1, right - 1, bottom - 1)


def vertical_extent(rules: Rules, terrain: Terrain, start: Body) -> tuple[int, int]:
    """The lowest place that is above everything, and the lowest in which a body can live."""
    shapes = [shape for shape in terrain.shapes if shape.flags]
    highest = min(terrain.top, start.y, *(shape.min_y for shape in shapes))
    lowest = min(terrain.pit - 1, terrain.top + terrain.rows * terrain.tile)
    # A lift can take a body under the edge of the pit and let it jump back within one frame.
    lifts = (shape.max_y for shape in shapes if shape.flags & MOVING)
    return highest - rules.height, max(lowest, start.y, *lifts)


def lay_out(rules: Rules, terrain: Terrain, start: Body) -> Iterator[tuple[Role, Box]]:
    has_ladders = bool(terrain.kinds & LADDER and rules.climb_speed)
    stride = top_speed(rules, terrain) + rules.speed_step + floor_speeds(rules, terrain)[0]
    wall_reach = rules.wall_reach if rules.wall_jump_speed else 0
    line_up = 2 * rules.width + rules.climb_speed if has_ladders else 0
    sideways = stride + rules.corner_correction + wall_reach + line_up
    dip = (rules.pixel if rules.drop_through else 0) + (rules.climb_speed if has_ladders else 0)
    avoids_hazards = _hazards_are_firm(rules, terrain, has_ladders) and not start.inside & HAZARD
    is_near_uneven_ground = _uneven_ground(rules, terrain, 2 * sideways)

    for flags, box, rise in chain(_shapes(rules, terrain), _tiles(rules, terrain)):
        if flags & (CONVEYOR_LEFT | CONVEYOR_RIGHT) or (flags & MOVING and flags & rules.floors):
            yield Role.CARRIER, box.grown(1, 1)
        if flags & GOAL:
            # Over a ramp or a lip, a long move reports what lies level with its end.
            skips = terrain.has_shapes and stride > rules.width
            yield Role.GOAL, box.grown(stride if skips else 0, 0)
        if flags & LADDER and has_ladders:
            yield Role.FOOTHOLD, box.grown(line_up, rules.climb_speed)
        if flags & MOVING or rise:
            if flags & (rules.floors | SPRING):
                yield Role.FOOTHOLD, box.grown(wall_reach + 1, 1)
            if flags & SOLID and rise and box.bottom - box.top - rise >= rules.height - 1:
                yield Role.WALL, box._replace(top=box.top + rise)
            continue
        if flags & SOLID:
            yield Role.WALL, box
        if flags & rules.floors:
            yield Role.FLOOR, box._replace(top=box.top - 1, bottom=box.top - 1)
        if flags & SPRING:
            yield Role.SPRING, box._replace(top=box.top - 1, bottom=box.top - 1)
        if flags & HAZARD and avoids_hazards and not is_near_uneven_ground(box):
            yield Role.NO_LANDING, box
            # Only where a frame ends counts, so the body can cut a hazard's corners.
            core = box.grown(-sideways, -dip)
            if core.left <= core.right and core.bottom - core.top >= rules.height:
                yield Role.DEADLY, core


def _hazards_are_firm(rules: Rules, terrain: Terrain, has_ladders: bool) -> bool:
    """Whether a frame on even ground is near enough to one move across and one up or down."""
    if not rules.senses & HAZARD:
        return False
    leap = max(
        *rules.jump_speed, rules.wall_jump_speed, rules.dash_diagonal_speed, rules.dash_speed
    )
    leap = max(leap, rules.spring_speed if terrain.kinds & SPRING else 0)
    return not (
        (rules.step_height >= terrain.tile and terrain.has_shapes)
        or (rules.corner_correction and leap > rules.height)
        or (has_ladders and rules.climb_speed > rules.height)
    )


def _uneven_ground(rules: Rules, terrain: Terrain, margin: int) -> Callable[[Box], bool]:
    """Tells whether a box shares its columns with a ramp, a platform or a lip to step over."""
    sides = sorted(
        (box.left - margin, box.right + margin)
        for flags, box, rise in _shapes(rules, terrain)
        if flags & rules.floors and (flags & MOVING or rise or rules.step_height)
    )
    furthest = list(accumulate((right for _, right in sides), max, initial=-FAR))
    return lambda box: furthest[bisect(sides, (box.right, FAR))] >= box.left


def _shapes(rules: Rules, terrain: Terrain) -> Iterator[Piece]:
    for shape in terrain.shapes:
        flags = shape.flags
        if not flags or (flags & MOVING and not rules.moving_platforms):
            continue
        edges = shape.min_x, shape.min_y, shape.max_x, shape.max_y
        if flags & MOVING and not shape.period:  # only the game moves it
            flags &= ~MOVING
            edges = shape.x, shape.y, shape.x + shape.width, shape.y + shape.height
        yield flags, overlapping(rules, *edges), shape.rise if rules.slopes else 0


def _tiles(rules: Rules, terrain: Terrain) -> Iterator[Piece]:
    def edge(origin: int, index: int, count: int) -> int:
        """The border's cells go on for ever."""
        return -FAR if index == 0 else FAR if index > count + 1 else origin + (index - 1) * size

    size, stride = terrain.tile, terrain.columns + 2
    column = 0
    for cells, alike in groupby(terrain.tiles[first::stride] for first in range(stride)):
        left = edge(terrain.left, column, terrain.columns)
        column += sum(1 for _ in alike)
        right = edge(terrain.left, column, terrain.columns)
        row = 0
        for flags, run in groupby(cells):
            # Each tile of a one-way or a spring has a top of its own.
            rows = sum(1 for _ in run)
            is_stack = flags & (rules.floors | SPRING) and not flags & SOLID
            for height in [1] * rows if is_stack else [rows]:
                top = edge(terrain.top, row, terrain.rows)
                row += height
                if flags:
                    bottom = edge(terrain.top, row, terrain.rows)
                    yield flags, overlapping(rules, left, top, right, bottom), 0

    # Hazards come again by rows, since their cores would not meet from one block to the next.
    for row in range(terrain.rows + 2 if terrain.kinds & HAZARD else 0):
        top, bottom = (edge(terrain.top, each, terrain.rows) for each in (row, row + 1))
        column = 0
        for flags, run in groupby(terrain.tiles[row * stride : (row + 1) * stride], HAZARD.__and__):
            left = edge(terrain.left, column, terrain.columns)
            column += len(list(run))
            if flags:
                right = edge(terrain.left, column, terrain.columns)
                yield flags, overlapping(rules, left, top, right, bottom), 0
