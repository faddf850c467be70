"""The level as JavaScript data."""

from collections.abc import Iterator
from itertools import chain, count
from operator import attrgetter
from string import ascii_letters

from hangtime.export.braces.layout import number_rows, wrapped
from hangtime.export.braces.library import Library
from hangtime.export.braces.tiles import tile_rows
from hangtime.export.names import KINDS
from hangtime.kernel import constants
from hangtime.kernel.terrain import Terrain
from hangtime.level.tile import LEGEND, TILES

FIRST_SPARE_LETTER = ord("\N{LATIN CAPITAL LETTER A WITH MACRON}")


def legend_of(terrain: Terrain) -> dict[int, str]:
    """A character for each cell's flags: the one from text levels, where there is one."""
    usual = {
        int(TILES[name].kind): character
        for character, name in reversed(dict(LEGEND).items())
        if not TILES[name].parts
    }
    letters = chain(ascii_letters, map(chr, count(FIRST_SPARE_LETTER)))
    spare = (letter for letter in letters if letter not in LEGEND)
    return {flags: usual.get(flags) or next(spare) for flags in sorted(set(terrain.tiles))}


def legend_entries(legend: dict[int, str], namespace: str = "") -> str:
    def names(flags: int) -> str:
        return " | ".join(namespace + name for name in KINDS if flags & getattr(constants, name))

    return "\n".join(f'  "{letter}": {names(flags) or 0},' for flags, letter in legend.items())


def picture(terrain: Terrain, legend: dict[int, str]) -> str:
    return "\n".join(f'  "{row}",' for row in tile_rows(terrain, legend, terrain.columns + 2))


def world_entries(library: Library) -> Iterator[str]:
    """The shapes and their index."""
    for name, _, fields in library.record_arrays():
        yield f"  {name}: [ // the columns are named below"
        for row in map(attrgetter(*fields), getattr(library.terrain, name)):
            yield f"    {list(row)},".lower()  # as JavaScript spells True and False
        names = ", ".join(fields)
        yield from wrapped(f"  ].map(([{names}]) => ({{ {names} }})),", hang=2)
    for name, numbers in library.number_arrays().items():
        yield f"  {name}: new Int32Array([\n{number_rows(numbers, '    ')}\n  ]),"
