"""Refusing a level that would take minutes or gigabytes to load."""

from collections.abc import Sequence

from hangtime.errors import HangtimeError
from hangtime.level.tile import Kind, Tile
from hangtime.level.world import MAX_CELLS, Point, World
from hangtime.units import Rect

MAX_SHAPES = 500_000
MAX_PART_CELLS = 1024


def check_limit(place: str, count: int, limit: int, what: str) -> None:
    if count > limit:
        raise HangtimeError(f"{place}: is over the limit of {limit:,} {what}; split it up")


def check_reach(tile: Tile) -> None:
    if not all(abs(value) <= MAX_PART_CELLS for part in tile.parts for value in part[1:]):
        raise HangtimeError(
            f"a part reaches over {MAX_PART_CELLS:,} cells from its own; bring it nearer"
        )


class Budget:
    """Counts what is about to be added to a world."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._shapes = 0
        self._area_tiles = 0.0

    def for_tiles(self, tile: Tile, count: int) -> None:
        is_special = Kind.LADDER in tile.kind or Kind.SOLID | Kind.HAZARD in tile.kind
        area = sum(self._clipped(part.width, part.height) for part in tile.parts)
        self._spend((len(tile.parts) + is_special) * count, area * count)

    def for_solid(self, rect: Rect, path: Sequence[Point] = ()) -> None:
        xs, ys = zip(rect[:2], *path, strict=True)
        width, height = max(xs) - min(xs) + rect.width, max(ys) - min(ys) + rect.height
        self._spend(1, self._clipped(width / self._world.tile, height / self._world.tile))

    def _clipped(self, columns: float, rows: float) -> float:
        return min(abs(columns) + 1, self._world.columns) * min(abs(rows) + 1, self._world.rows)

    def _spend(self, shapes: int, area_tiles: float) -> None:
        self._shapes += shapes
        self._area_tiles += area_tiles
        if self._shapes > MAX_SHAPES or self._area_tiles > MAX_CELLS:
            raise HangtimeError(
                f"{self._world.name}: its slopes, ladders and other shapes are over the limit of "
                f"{MAX_SHAPES:,}, or of {MAX_CELLS:,} tiles in area; split the level"
            )
