"""Keeping the terrain's tile array: its border, ladder tops, and the shapes that tiles bring."""

from array import array
from collections.abc import Hashable, Mapping, Sequence
from typing import Literal, NamedTuple

from hangtime.kernel.constants import HAZARD, LADDER, ONE_WAY, SOLID
from hangtime.kernel.terrain import Terrain
from hangtime.level.buckets import Buckets
from hangtime.level.outline import make_shapes
from hangtime.level.tile import Kind, Part, Tile

type Cell = tuple[int, int]
"""A column and a row, counted from the top left."""


class Edges(NamedTuple):
    """What lies beyond the grid. `endless` repeats the outer columns for ever."""

    sides: Literal["wall", "open", "endless"] = "wall"
    top: Literal["open", "wall"] = "open"
    bottom: Literal["pit", "wall"] = "pit"


def _is_plain(tile: Tile) -> bool:
    """Whether the tile's flags say all there is to say about it."""
    flags = int(tile.kind)
    return not tile.parts and not flags & LADDER and ~flags & (SOLID | HAZARD) != 0


class Grid:
    def __init__(self, terrain: Terrain, buckets: Buckets, edges: Edges) -> None:
        self._terrain = terrain
        self._buckets = buckets
        self._edges = edges
        self._unusual: dict[Cell, Tile] = {}
        self._shapes: dict[Cell, list[int]] = {}
        self.cell_of_shape: dict[int, Cell] = {}

        side = SOLID if edges.sides == "wall" else 0

        def row_of(flags: int) -> array[int]:
            outer = flags | side
            return array("H", [outer]) + array("H", [flags]) * terrain.columns + array("H", [outer])

        self._tiles = row_of(SOLID if edges.top == "wall" else 0)
        self._tiles += row_of(0) * terrain.rows
        self._tiles += row_of(SOLID if edges.bottom == "wall" else 0)
        terrain.tiles = self._tiles

    def get(self, column: int, row: int) -> Tile:
        return self._unusual.get((column, row)) or Tile(Kind(self._tiles[self._index(column, row)]))

    def put(self, column: int, row: int, tile: Tile) -> None:
        cell = column, row
        self._replace_shapes(cell, tile)
        if _is_plain(tile):
            self._unusual.pop(cell, None)
        else:
            self._unusual[cell] = tile
        self._write(column, row, int(tile.kind))
        if below := self._unusual.get((column, row + 1)):
            self._write(column, row + 1, int(below.kind))

    def fill[Key: Hashable](self, rows: Sequence[Sequence[Key]], tiles: Mapping[Key, Tile]) -> None:
        """Set an empty grid from its top left. `tiles` holds just the keys that are used."""
        flags = {key: int(tile.kind) for key, tile in tiles.items()}
        unusual = {key for key, tile in tiles.items() if not _is_plain(tile)}
        for each in flags.values():
            self._terrain.kinds |= each
        for row, keys in enumerate(rows):
            first = self._index(0, row)
            self._tiles[first : first + len(keys)] = array("H", map(flags.__getitem__, keys))
            self._repeat_outer_columns(row)
            if unusual and not unusual.isdisjoint(keys):
                for column, key in enumerate(keys):
                    if key in unusual:
                        self.put(column, row, tiles[key])

    def _index(self, column: int, row: int) -> int:
        return (row + 1) * (self._terrain.columns + 2) + column + 1

    def _write(self, column: int, row: int, flags: int) -> None:
        if flags & LADDER and not self._tiles[self._index(column, row - 1)] & LADDER:
            flags |= ONE_WAY
        self._tiles[self._index(column, row)] = flags
        self._terrain.kinds |= flags
        self._repeat_outer_columns(row)

    def _repeat_outer_columns(self, row: int) -> None:
        if self._edges.sides == "endless":
            first, last = self._index(0, row), self._index(self._terrain.columns - 1, row)
            self._tiles[first - 1] = self._tiles[first]
            self._tiles[last + 1] = self._tiles[last]

    def _replace_shapes(self, cell: Cell, tile: Tile) -> None:
        terrain = self._terrain
        size = terrain.tile
        left, top = terrain.left + cell[0] * size, terrain.top + cell[1] * size
        parts = tile.parts
        if Kind.SOLID | Kind.HAZARD in tile.kind:
            parts += (Part(Kind.SOLID | Kind.HAZARD, 0, 0, 1, 1),)
        shapes = []
        for kind, x, y, width, height, rise in parts:
            # Edges are rounded, not sizes, so that neighbouring parts meet exactly.
            x0, x1 = round(x * size), round((x + width) * size)
            y0, y1 = round(y * size), round((y + height) * size)
            drop = round((y + abs(rise)) * size) - y0
            if abs(rise) <= width:
                drop = min(drop, x1 - x0)  # rounding must not take it past 45 degrees
            signed_drop = drop if rise > 0 else -drop
            shapes += make_shapes(int(kind), left + x0, top + y0, x1 - x0, y1 - y0, signed_drop)
        for index in self._shapes.pop(cell, ()):
            self._buckets.remove(index)
            del self.cell_of_shape[index]
        if shapes:
            self._shapes[cell] = [self._buckets.add(shape) for shape in shapes]
            self.cell_of_shape.update(dict.fromkeys(self._shapes[cell], cell))
