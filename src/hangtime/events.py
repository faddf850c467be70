"""What happened in a frame, as data."""

from enum import StrEnum
from typing import NamedTuple

from hangtime.kernel import constants as bits
from hangtime.kernel.constants import ONE
from hangtime.kernel.nearby import near_shapes
from hangtime.kernel.paths import top_of
from hangtime.kernel.rules import Rules
from hangtime.kernel.shapes import in_play, spans, surface
from hangtime.kernel.state import Body
from hangtime.kernel.tiles import column_of, row_of, tile_at
from hangtime.level.grid import Cell
from hangtime.level.solid import Solid
from hangtime.level.world import World


class EventKind(StrEnum):
    """In the order in which a frame reports them. Each equals its lower-case name."""

    DASHED = "dashed"
    JUMPED = "jumped"
    AIR_JUMPED = "air_jumped"
    WALL_JUMPED = "wall_jumped"
    DROPPED = "dropped"
    HIT_WALL = "hit_wall"
    BUMPED = "bumped"
    LANDED = "landed"
    SPRANG = "sprang"
    HURT = "hurt"
    CRUSHED = "crushed"
    FELL = "fell"
    FINISHED = "finished"


class Event(NamedTuple):
    kind: EventKind
    frame: int
    speed: float = 0.0  # px a frame lost in a collision
    tile: Cell | None = None  # the cell that was touched; of several, the nearest to the middle
    solid: Solid | None = None  # or the solid
    side: int = 0  # of a wall: -1 for left, 1 for right

    @property
    def is_death(self) -> bool:
        return self.kind in (EventKind.HURT, EventKind.CRUSHED, EventKind.FELL)


_BITS = tuple((getattr(bits, kind.name), kind) for kind in EventKind)
_KIND_OF_BIT = dict(_BITS)
_OVERLAPS = {bits.HURT: bits.HAZARD, bits.FINISHED: bits.GOAL, bits.CRUSHED: bits.SOLID}


def events_of(body: Body, rules: Rules, world: World) -> tuple[Event, ...]:
    """Spell out the bits that the kernel left in `body.events`."""
    if body.events in _KIND_OF_BIT:
        return (_event(body.events, body, rules, world),)
    return tuple([_event(bit, body, rules, world) for bit, _ in _BITS if body.events & bit])


def _event(bit: int, body: Body, rules: Rules, world: World) -> Event:
    x, y, width, height = body.x, body.y, rules.width, rules.height
    speed, flags = 0, bits.SOLID
    if bit == bits.LANDED:
        y, height, speed, flags = y + height, 1, body.impact_y, rules.floors
    elif bit == bits.HIT_WALL:
        x, y, width, speed = x + width if body.wall > 0 else x - 1, body.wall_y, 1, body.impact_x
    elif bit == bits.BUMPED:
        y, height, speed = y - 1, 1, body.impact_y
    elif bit == bits.SPRANG:
        y, height, flags = y + height, 1, bits.SPRING
    elif bit in _OVERLAPS:
        flags = _OVERLAPS[bit]
    else:
        return Event(_KIND_OF_BIT[bit], body.frame)
    tile, solid = _touched(body, rules, world, flags, x, y, width, height)
    side = body.wall if bit == bits.HIT_WALL else 0
    return Event(_KIND_OF_BIT[bit], body.frame, abs(speed) / ONE, tile, solid, side)


def _touched(
    body: Body, rules: Rules, world: World, flags: int, x: int, y: int, width: int, height: int
) -> tuple[Cell | None, Solid | None]:
    """What has one of the flags and overlaps the box. The world's edges are neither."""
    terrain = world.terrain
    if near_shapes(body, terrain):
        link = body.first_link
        while link != body.end_link:
            index, link = terrain.link_shape[link], terrain.link_next[link]
            shape = terrain.shapes[index]
            if (
                shape.flags & flags
                and in_play(body, rules, shape)
                and spans(body, terrain, shape, x, x + width)
                and y < top_of(terrain, shape, body.frame) + shape.height
                and y + height > surface(body, rules, terrain, shape, x, x + width)
            ):
                return world.grid.cell_of_shape.get(index), world.solid_of_shape.get(index)

    column = (x + width // 2 - terrain.left) // terrain.tile
    row = (y + height // 2 - terrain.top) // terrain.tile
    if not tile_at(terrain, column, row) & flags:
        cells = [
            (abs(each_column - column) + abs(each_row - row), each_column, each_row)
            for each_row in range(row_of(terrain, y), row_of(terrain, y + height - 1) + 1)
            for each_column in range(column_of(terrain, x), column_of(terrain, x + width - 1) + 1)
            if tile_at(terrain, each_column, each_row) & flags
        ]
        if not cells:
            return None, None
        _, column, row = min(cells)
    in_grid = 0 <= column < terrain.columns and 0 <= row < terrain.rows
    return (column, row) if in_grid else None, None
