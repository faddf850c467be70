"""What a search heads for, and the guide that leads there."""

import math
from array import array
from collections.abc import Iterator
from typing import NamedTuple

from hangtime.check.guide import (
    FOOTING,
    TARGET,
    UNREACHED,
    Guide,
    cell_of,
    column_at,
    row_at,
    survey,
)
from hangtime.check.machine import Machine
from hangtime.kernel.constants import FAR, GOAL, HAZARD, LADDER, MOVING, SLOPE, SOLID, UNLIMITED
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain

WAITING_CELLS = 6  # from a platform's path, within which its phase tells states apart
MAX_PERIOD = 1 << 30  # frames
UNBOUNDED_HALVES = 1 << 24

type Edges = tuple[int, int, int, int]
"""Left, top, right and bottom, as in the kernel."""


class Goal(NamedTuple):
    """The level's own goals, or else a box to touch."""

    box: Edges | None = None


NOWHERE = Goal((FAR, FAR, FAR, FAR))


def can_fly_for_ever(rules: Rules) -> bool:
    return rules.air_jumps == UNLIMITED or (rules.dash_speed > 0 and rules.dashes == UNLIMITED)


def make_guide(
    machine: Machine, rules: Rules, terrain: Terrain, start: Body, goal: Goal
) -> tuple[Guide, int]:
    """The guide, and the longest distance in it."""
    count = len(terrain.tiles)
    scratch = machine.zeros(count + terrain.columns), machine.zeros(count)
    # Where hazards or walls cut the start off, a guide through them still shows the nearest place.
    for walls in (SOLID | rules.senses & HAZARD, SOLID, 0):
        guide = Guide(
            machine.integers(array("H", terrain.tiles)),
            machine.zeros(count),
            machine.zeros(count if terrain.legs else 0),
            terrain.columns + 2,
            terrain.rows + 2,
            terrain.left - terrain.tile,
            terrain.top - terrain.tile,
            terrain.tile,
            rules.width,
            rules.height,
        )
        _paint(guide, rules, terrain, goal)
        jump = _jump_halves(rules, terrain)
        climbs_walls = rules.wall_jump_speed > 0
        goals = 0 if goal.box else GOAL
        longest = machine.call(
            survey, guide, walls, rules.floors, goals, jump, climbs_walls, *scratch
        )
        if goal is NOWHERE or guide.distances[cell_of(guide, start)] != UNREACHED:
            break
    return guide, longest


def _jump_halves(rules: Rules, terrain: Terrain) -> int:
    """Roughly how high the body can get from a floor, in half tiles."""
    if can_fly_for_ever(rules):
        return UNBOUNDED_HALVES
    jump = max(
        speed * speed // (2 * max(gravity, 1)) + speed * rules.hold_frames
        for speed, gravity in zip(rules.jump_speed, rules.rise_gravity, strict=True)
    )
    rise = jump * (1 + rules.air_jumps) + rules.dash_speed * rules.dash_frames * rules.dashes
    return min(2 * (rise // terrain.tile) + 3, UNBOUNDED_HALVES)


def _cells_in(guide: Guide, left: int, top: int, right: int, bottom: int) -> Iterator[int]:
    for row in range(row_at(guide, top), row_at(guide, bottom - 1) + 1):
        first = row * guide.columns
        yield from range(first + column_at(guide, left), first + column_at(guide, right - 1) + 1)


def _paint(guide: Guide, rules: Rules, terrain: Terrain, goal: Goal) -> None:
    """Add what lies off the tile grid."""

    def flag(flags: int, *edges: int) -> None:
        for cell in _cells_in(guide, *edges):
            guide.cells[cell] |= flags

    if goal.box and goal is not NOWHERE:
        flag(TARGET, *goal.box)
    tile = terrain.tile
    for shape in terrain.shapes:
        left, top, right, bottom = shape.min_x, shape.min_y, shape.max_x, shape.max_y
        if shape.flags & (GOAL | LADDER):
            flag(shape.flags & (GOAL | LADDER), left, top, right, bottom)
        if shape.flags & rules.floors:
            flag(FOOTING, left, top - 1, right, bottom - shape.height + shape.rise)
        if shape.flags & (SOLID | HAZARD) and not shape.flags & (MOVING | SLOPE):
            # Only the cells whose middles it covers, so that an opening is seldom lost.
            inner = left + tile // 2, top + tile // 2, right - tile // 2 + 1, bottom - tile // 2 + 1
            flag(shape.flags & (SOLID | HAZARD), *inner)
        if shape.period:
            near = WAITING_CELLS * tile
            for cell in _cells_in(guide, left - near, top - near, right + near, bottom + near):
                period = math.lcm(int(guide.periods[cell]) or 1, shape.period)
                guide.periods[cell] = min(period, MAX_PERIOD)
