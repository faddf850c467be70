"""How the demos show a level: in squares of 8 px, each drawn as the tile under its middle."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from hangtime.export.retro.compiler.ranges import Range
from hangtime.export.retro.fit import Fit
from hangtime.export.retro.limits import has_walls
from hangtime.kernel.constants import ONE
from hangtime.level.tile import Kind

SQUARE_PX = 8
SCREEN_WIDTH_PX = 256

# Eight lines each, in which a digit is one of three inks. The first kind that a tile has is shown.
GLYPHS: Mapping[Kind, str] = {
    Kind.CONVEYOR_RIGHT: "33333333 ..3..... ...3.... ....3... ...3.... ..3..... 11111111 ........",
    Kind.CONVEYOR_LEFT: "33333333 .....3.. ....3... ...3.... ....3... .....3.. 11111111 ........",
    Kind.SPRING: "22222222 .3....3. ..3333.. .3....3. ..3333.. .3....3. 11111111 ........",
    Kind.ICE: "33333333 333.3333 33.33333 3.333333 333333.3 33333.33 33333333 ........",
    Kind.SOLID: "1111111. 1111111. 1111111. ........ 111.1111 111.1111 111.1111 ........",
    Kind.HAZARD: "...2.... ...2.... ..222... ..222... .22222.. .22222.. 2222222. 2222222.",
    Kind.GOAL: "3333.... 3333.... 3333.... 3333.... ....3333 ....3333 ....3333 ....3333",
    Kind.LADDER: ".3....3. .333333. .3....3. .3....3. .3....3. .333333. .3....3. .3....3.",
    Kind.ONE_WAY: "33333333 11111111 .1...1.. ........ ........ ........ ........ ........",
    Kind.EMPTY: "........ ........ ........ ........ ........ ........ ........ ........",
}


def shown_kind(flags: int) -> Kind:
    return next(kind for kind in GLYPHS if flags & kind or not kind)


def bit_plane(lines: list[str], inks: str) -> list[int]:
    """A byte for each line, with a bit set for each pixel in one of those inks.

    >>> bit_plane(["1.23...."], "13")
    [144]
    """
    return [sum(0x80 >> x for x, ink in enumerate(line) if ink in inks) for line in lines]


class Picture(NamedTuple):
    """Pixels here count from the picture's corner, which is on the grid of squares."""

    left: int
    top: int
    """That corner, in the level's pixels."""
    view_x: Range
    view_y: Range
    """Where the screen's corner may be."""
    columns: list[int]
    """The column of tiles under each square. Beyond these is the border."""
    rows: list[tuple[int, bool]]
    """The row of tiles under each row of squares, and whether this is the top of it."""


def picture_of(fit: Fit, height: int) -> Picture:
    """For a screen of that height. Where a level fits, the screen shows its own coordinates.

    A taller level can be followed half a screen past its top.
    """
    terrain = fit.terrain
    left, level_top = terrain.left // ONE, terrain.top // ONE
    right = -(-(terrain.left + terrain.columns * terrain.tile) // ONE)
    bottom = -(-(terrain.top + terrain.rows * terrain.tile) // ONE)
    view_x = _views(left, right, SCREEN_WIDTH_PX)
    if not has_walls(terrain):
        view_x = Range(fit.limits.fence_x.low // ONE, fit.limits.fence_x.high // ONE)
    view_y = _views(level_top, bottom, height)
    if not view_y.is_single:
        view_y = Range(view_y.low - height // 2, view_y.high)
    top = level_top - _squares(level_top - view_y.low + 1) * SQUARE_PX

    def under(offset: int, squares: range, last: int) -> list[int]:
        middles = (offset + square * SQUARE_PX + SQUARE_PX // 2 for square in squares)
        return [max(-1, min(middle * ONE // terrain.tile, last)) for middle in middles]

    down = range(-1, _squares(view_y.high + height - top) + 1)
    rows = under(top - level_top, down, terrain.rows)
    return Picture(
        left,
        top,
        Range(view_x.low - left, view_x.high - left),
        Range(view_y.low - top, view_y.high - top),
        under(0, range(_squares(right - left)), terrain.columns),
        [(row, row != above) for above, row in pairwise(rows)],
    )


def _squares(pixels: int) -> int:
    return -(-pixels // SQUARE_PX)


def _views(start: int, end: int, screen: int) -> Range:
    if start > -SQUARE_PX and end <= screen:
        return Range(0, 0)
    return Range(min(start, end - screen), end - screen)
