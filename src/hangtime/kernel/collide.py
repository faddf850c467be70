"""How far the body can go, and what a box overlaps: tiles and shapes together.

Every move is made by one of the three sweeps, so a body never enters or passes through a solid.
They also note in `body.inside` any hazard or goal on the way, for `touch` to confirm.
"""

from hangtime.kernel.constants import Fixed, Flags, Position
from hangtime.kernel.nearby import near_shapes
from hangtime.kernel.rules import Rules
from hangtime.kernel.shapes import shape_gap_above, shape_gap_across, shape_gap_below, shapes_in
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain
from hangtime.kernel.tiles import tile_gap_above, tile_gap_across, tile_gap_below, tiles_in


def gap_across(body: Body, rules: Rules, world: Terrain, distance: Fixed) -> Fixed:
    """As much of a signed sideways distance as is free."""
    gap = tile_gap_across(body, rules, world, distance)
    if near_shapes(body, world):
        gap = shape_gap_across(body, rules, world, gap)
    return gap


def gap_above(body: Body, rules: Rules, world: Terrain, distance: Fixed) -> Fixed:
    """As much of an upward distance as is free."""
    gap = tile_gap_above(body, rules, world, distance)
    if near_shapes(body, world):
        gap = shape_gap_above(body, rules, world, gap)
    return gap


def gap_below(body: Body, rules: Rules, world: Terrain, distance: Fixed, floors: Flags) -> Fixed:
    """As much of a downward distance as is free. Sets `body.found` if a floor is then touched."""
    gap = tile_gap_below(body, rules, world, distance, floors)
    if near_shapes(body, world):
        gap = shape_gap_below(body, rules, world, gap, floors)
    return gap


def flags_in(
    body: Body,
    rules: Rules,
    world: Terrain,
    left: Position,
    top: Position,
    right: Position,
    bottom: Position,
) -> Flags:
    """Everything that overlaps a box within the body's reach."""
    flags = tiles_in(world, left, top, right, bottom)
    if near_shapes(body, world):
        flags |= shapes_in(body, rules, world, left, top, right, bottom)
    return flags
