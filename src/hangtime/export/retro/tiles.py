"""A level as whole tiles and nothing else, which is all that the 8-bit targets sweep against."""

import math
from array import array
from collections.abc import Iterator
from dataclasses import replace

from hangtime.errors import HangtimeError
from hangtime.export.job import Job
from hangtime.kernel.constants import GOAL, HAZARD, LADDER, MOVING, ONE, SLOPE, SOLID
from hangtime.kernel.rules import Rules
from hangtime.kernel.terrain import Shape, Terrain
from hangtime.level.outline import SKIN

MAX_ROWS = 254  # with the border, as many as one byte can index
MAX_CELLS = 1_000_000  # far more than fits in memory; it only keeps a refusal quick
SMALLEST_CUT_PX = 2
VOLUMES = SOLID | HAZARD | GOAL | LADDER  # these fill a box; a bare one-way is only its top edge


def whole_tiles(job: Job) -> Terrain:
    """Boxes become tiles, on a finer grid if that is what it takes. Other shapes are refused."""
    terrain, name = job.terrain, job.world.name
    boxes = list(_boxes(job))
    size = _common_size(boxes, terrain, job.profile.rules, name)
    cuts = terrain.tile // size
    columns, rows = terrain.columns * cuts, terrain.rows * cuts
    if rows > MAX_ROWS or columns * rows > MAX_CELLS:
        mend = ", or move its boxes to the grid, as they are why tiles are so small" * (cuts > 1)
        raise HangtimeError(
            f"{name}: {columns:,} x {rows:,} tiles of {size / ONE:g} px is over the 8-bit limit of "
            f"{MAX_ROWS} rows and {MAX_CELLS:,} tiles; split the level{mend}"
        )
    finer = Terrain(
        left=terrain.left,
        top=terrain.top,
        pit=terrain.pit,
        tile=size,
        tile_shift=0,
        columns=columns,
        rows=rows,
        kinds=terrain.kinds & ~(MOVING | SLOPE),
        tiles=_cut_up(terrain, cuts),
    )
    for box in boxes:
        _paint(finer, box)
    return finer


def bordered_rows(terrain: Terrain) -> list[tuple[int, ...]]:
    """Every row, the border's included, with the border's cell at each end."""
    width = terrain.columns + 2
    return [
        tuple(terrain.tiles[row * width : (row + 1) * width]) for row in range(terrain.rows + 2)
    ]


def _boxes(job: Job) -> Iterator[Shape]:
    """The shapes that the profile does not ignore."""
    world, rules = job.world, job.profile.rules
    for index in sorted({*world.solid_of_shape, *world.grid.cell_of_shape}):
        shape = world.terrain.shapes[index]
        place = _place(world.name, world.terrain, shape)
        if shape.flags & MOVING:
            if rules.moving_platforms:
                raise _refusal(place, "moving platforms", "level.moving_platforms")
        elif shape.flags & SLOPE and rules.slopes:
            raise _refusal(place, "slopes", "level.slopes")
        elif shape.flags & (rules.floors | rules.senses | LADDER):
            yield shape


def _refusal(place: str, what: str, setting: str) -> HangtimeError:
    return HangtimeError(
        f"{place}: the 8-bit targets have no {what}; turn them off with --set {setting}=false"
    )


def _place(name: str, terrain: Terrain, shape: Shape) -> str:
    column = (shape.x + SKIN - terrain.left) // terrain.tile
    row = (shape.y + SKIN - terrain.top) // terrain.tile
    return f"{name}, line {max(row, 0) + 1}, column {max(column, 0) + 1}"


def _common_size(boxes: list[Shape], terrain: Terrain, rules: Rules, name: str) -> int:
    """The largest tile on whose edges all the boxes lie."""
    size = terrain.tile
    for box in boxes:
        left, top = box.x - terrain.left, box.y - terrain.top
        height = box.height if box.flags & VOLUMES else 0
        size = math.gcd(size, left, top, box.width, height)
        place = _place(name, terrain, box)
        if not (
            0 <= left <= terrain.columns * terrain.tile - box.width
            and 0 <= top <= terrain.rows * terrain.tile - max(height, 1)
        ) or size < min(SMALLEST_CUT_PX * ONE, terrain.tile):
            if box.flags & ~SLOPE == HAZARD:
                raise _refusal(place, "hazards that are solid or off the grid", "level.hazards")
            if box.flags & ~SLOPE == GOAL:
                raise _refusal(place, "goals off the grid", "level.goals")
            raise HangtimeError(
                f"{place}: the 8-bit targets have no boxes off the grid; move this one's edges "
                f"inside the level, to multiples of {SMALLEST_CUT_PX} px or more"
            )
        if size <= rules.step_height:
            raise HangtimeError(
                f"{place}: this box makes lips of {size / ONE:g} px, and the 8-bit targets cannot "
                "walk over lips; turn that off with --set body.step_height=0"
            )
    return size


def _cut_up(terrain: Terrain, cuts: int) -> array[int]:
    def widened(row: tuple[int, ...]) -> list[int]:
        return [row[0], *(flags for flags in row[1:-1] for _ in range(cuts)), row[-1]]

    above, *rows, below = bordered_rows(terrain)
    tiles = array("H", widened(above))
    for row in rows:
        tiles.extend(widened(row))
        if cuts > 1:
            tiles.extend(widened(tuple(map(_below_top, row))) * (cuts - 1))
    tiles.extend(widened(below))
    return tiles


def _below_top(flags: int) -> int:
    """What is left of a kind under its top edge."""
    return flags if flags & SOLID else flags & VOLUMES


def _paint(terrain: Terrain, box: Shape) -> None:
    box = replace(box, flags=box.flags & ~SLOPE, height=box.height if box.flags & VOLUMES else 0)
    column, row = (box.x - terrain.left) // terrain.tile, (box.y - terrain.top) // terrain.tile
    for down in range(max(box.height // terrain.tile, 1)):
        first = (row + down + 1) * (terrain.columns + 2) + column + 1
        for index in range(first, first + box.width // terrain.tile):
            terrain.tiles[index] |= _below_top(box.flags) if down else box.flags
