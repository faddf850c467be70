"""Sweeps against the tile grid. Each looks only at the columns or rows that the body enters."""

from hangtime.kernel.constants import GOAL, HAZARD, SOLID, Fixed, Flags, Position
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain


def whole_tiles(world: Terrain, length: Position) -> int:
    return length >> world.tile_shift if world.tile_shift else length // world.tile


def column_of(world: Terrain, x: Position) -> int:
    return whole_tiles(world, x - world.left)


def row_of(world: Terrain, y: Position) -> int:
    return whole_tiles(world, y - world.top)


def tile_at(world: Terrain, column: int, row: int) -> Flags:
    """What is in a cell. Beyond the grid lies its border: a wall, more floor, or nothing."""
    if column < 0:
        column = -1
    elif column > world.columns:
        column = world.columns
    if row < 0:
        row = -1
    elif row > world.rows:
        row = world.rows
    return world.tiles[row * (world.columns + 2) + column + (world.columns + 3)]


def tiles_in_row(world: Terrain, row: int, left: Position, right: Position) -> Flags:
    column = column_of(world, left)
    last = column_of(world, right - 1)
    flags = tile_at(world, column, row)
    while column < last:
        column += 1
        flags |= tile_at(world, column, row)
    return flags


def tiles_in_column(world: Terrain, column: int, top: Position, bottom: Position) -> Flags:
    row = row_of(world, top)
    last = row_of(world, bottom - 1)
    flags = tile_at(world, column, row)
    while row < last:
        row += 1
        flags |= tile_at(world, column, row)
    return flags


def tiles_in(
    world: Terrain, left: Position, top: Position, right: Position, bottom: Position
) -> Flags:
    row = row_of(world, top)
    last = row_of(world, bottom - 1)
    flags = 0
    while row <= last:
        flags |= tiles_in_row(world, row, left, right)
        row += 1
    return flags


def tile_gap_across(body: Body, rules: Rules, world: Terrain, distance: Fixed) -> Fixed:
    nose = body.x + (rules.width - 1) if distance > 0 else body.x
    column = column_of(world, nose)
    last = column_of(world, nose + distance)
    while column != last:
        column += 1 if distance > 0 else -1
        flags = tiles_in_column(world, column, body.y, body.y + rules.height)
        if flags & SOLID:
            face = column * world.tile + world.left
            distance = face - nose - 1 if distance > 0 else face - nose + world.tile
            break
        body.inside |= flags & (HAZARD | GOAL)
    return distance


def tile_gap_above(body: Body, rules: Rules, world: Terrain, distance: Fixed) -> Fixed:
    row = row_of(world, body.y)
    last = row_of(world, body.y - distance)
    while row > last:
        flags = tiles_in_row(world, row - 1, body.x, body.x + rules.width)
        if flags & SOLID:
            distance = body.y - (row * world.tile + world.top)
            break
        body.inside |= flags & (HAZARD | GOAL)
        row -= 1
    return distance


def tile_gap_below(
    body: Body, rules: Rules, world: Terrain, distance: Fixed, floors: Flags
) -> Fixed:
    feet = body.y + rules.height
    row = row_of(world, feet - 1)
    last = row_of(world, feet + distance)
    body.found = 0
    while row < last:
        row += 1
        flags = tiles_in_row(world, row, body.x, body.x + rules.width)
        body.inside |= flags & (HAZARD | GOAL)
        if flags & floors:
            body.found = flags
            distance = row * world.tile + world.top - feet
            break
    return distance
