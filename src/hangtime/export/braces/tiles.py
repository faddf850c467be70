"""Spelling out a grid of millions of cells without a Python loop over them."""

import sys
from array import array
from collections.abc import Iterator, Mapping

from hangtime.kernel.terrain import Terrain


def tile_rows(terrain: Terrain, cells: Mapping[int, str], most_cells: int) -> Iterator[str]:
    """Each row, border included, with its flags spelt as in `cells`. A long row comes in parts."""
    # Flags are far below the surrogates, so each is one character.
    text = array("H", terrain.tiles).tobytes().decode(f"utf-16-{sys.byteorder[0]}e")
    width = terrain.columns + 2
    for row in range(0, len(text), width):
        for first in range(row, row + width, most_cells):
            yield text[first : min(first + most_cells, row + width)].translate(cells)
