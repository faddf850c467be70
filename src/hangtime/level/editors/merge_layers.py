"""Laying several layers over one another, to make the one grid that a world has."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain, groupby
from typing import NamedTuple

from hangtime.level.editors.drawing import Chunk
from hangtime.level.tile import Kind, Tile
from hangtime.level.world import World

# Nothing can be inside a solid, so what another layer puts there has no effect.
HIDDEN_BY_SOLID = Kind.ONE_WAY | Kind.HAZARD | Kind.GOAL | Kind.LADDER


class Paint(NamedTuple):
    tile: Tile = Tile()
    is_counted: bool = False  # among the level's solid cells


class Canvas:
    """Rows of small numbers, each standing for one paint or one mix of paints."""

    def __init__(self, rows: int) -> None:
        self._rows: list[list[int]] = [[] for _ in range(rows)]  # empty until painted
        self._paints = [Paint()]
        self._codes = {Paint(): 0}
        self._mix = cache(self._mixed)

    def paint(
        self, chunks: list[Chunk], paints: Mapping[int, Paint], shift: tuple[int, int]
    ) -> None:
        """Lay on the cells that `paints` has, moved by `shift`. They must all fall inside."""
        codes = defaultdict(int, {key: self._code_of(paint) for key, paint in paints.items()})
        across, down = shift
        for chunk in chunks:
            for row, cells in chunk.lines():
                if any(cells):
                    self._lay(chunk.column + across, row + down, [codes[key] for key in cells])

    def fill(self, columns: range, rows: range, tile: Tile) -> None:
        for row in rows:
            self._lay(columns.start, row, [self._code_of(Paint(tile))] * len(columns))

    def copy_to(self, world: World) -> int:
        """Fill a world's grid, and return the count of solid cells."""
        used = set().union(*self._rows)
        world.grid.fill(self._rows, {code: self._paints[code].tile for code in used})
        counted = [paint.is_counted for paint in self._paints]
        return sum(sum(map(counted.__getitem__, row)) for row in self._rows)

    def _lay(self, column: int, row: int, codes: list[int]) -> None:
        line = self._rows[row]
        line += [0] * (column + len(codes) - len(line))
        under = line[column : column + len(codes)]
        if any(under):
            codes = list(map(self._mix, under, codes))
        line[column : column + len(codes)] = codes

    def _code_of(self, paint: Paint) -> int:
        if paint not in self._codes:
            self._codes[paint] = len(self._paints)
            self._paints.append(paint)
        return self._codes[paint]

    def _mixed(self, *codes: int) -> int:
        paints = [self._paints[code] for code in codes]
        tiles = [paint.tile for paint in paints]
        is_filled = any(Kind.SOLID in tile.kind for tile in tiles)
        kind = Kind.EMPTY
        for tile in tiles:
            is_hidden = is_filled and Kind.SOLID not in tile.kind
            kind |= tile.kind & ~HIDDEN_BY_SOLID if is_hidden else tile.kind
        parts = tuple(dict.fromkeys(part for tile in tiles for part in tile.parts))
        return self._code_of(Paint(Tile(kind, parts), any(paint.is_counted for paint in paints)))


def blocks_in[Value](
    chunk: Chunk, values: Mapping[int, Value]
) -> Iterator[tuple[Value, range, range]]:
    """Rectangles of cells that have the same value, as their columns and rows."""
    began: dict[tuple[Value, range], int] = {}
    for row, cells in chain(chunk.lines(), [(chunk.row + chunk.rows, array("I"))]):
        going_on, column = {}, chunk.column
        for value, run in groupby(cells, values.get):
            columns = range(column, column := column + len([*run]))
            if value is not None:
                going_on[value, columns] = began.pop((value, columns), row)
        yield from (
            (value, columns, range(first, row)) for (value, columns), first in began.items()
        )
        began = going_on
