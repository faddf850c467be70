"""Cutting outlines into the boxes and ramps that the engine has."""

import math
from collections.abc import Iterable, Iterator
from itertools import batched, pairwise
from typing import NamedTuple

from hangtime.kernel.constants import ONE
from hangtime.level.editors.drawing import Outline
from hangtime.level.world import Point
from hangtime.units import Rect

LINE_PX = 1 / 16  # the thickness of a line; bodies are swept, so any will stop them
SLIP_PX = 0.5  # a hand-drawn edge this near to level, or to 45 degrees, is taken as meant
SMALLEST_PX = 1 / 256
STEPS_A_TILE = 4
MAX_STEPS = 64

STEEP = "a slope steeper than 45 degrees, taken as steps"
TURNED = "a rotated shape, taken as steps"
CEILING = "a sloping underside, taken as steps"


class Piece(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    rise: float = 0

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)


class _Edge(NamedTuple):
    left: Point
    right: Point

    def y_at(self, x: float) -> float:
        (x0, y0), (x1, y1) = self
        return y1 if x == x1 else y0 + (y1 - y0) * (x - x0) / (x1 - x0)


class _Slab(NamedTuple):
    """The area between two edges, over a range of x."""

    left: float
    right: float
    top: _Edge
    bottom: _Edge


def cut(outlines: Iterable[Outline], tile: float, *, tops_only: bool) -> tuple[list[Piece], str]:
    """Pieces that cover the outlines, and what about them is not exact, if anything.

    With `tops_only`, as for a one-way platform, undersides do not matter.
    """
    pieces: list[Piece] = []
    flaw = ""
    for outline in outlines:
        flaw = flaw or outline.flaw
        for polygon in _polygons(outline):
            for slab in _slabs(polygon):
                slab_pieces, slab_flaw = _fill(slab, tile / STEPS_A_TILE, tops_only)
                pieces += slab_pieces
                flaw = flaw or (TURNED if slab_flaw and outline.is_turned else slab_flaw)
    return [piece for piece in pieces if min(piece.width, piece.height) >= SMALLEST_PX], flaw


def rounded(pixels: float) -> float:
    """To a length that the engine holds exactly, so that a ramp of 45 degrees stays within it."""
    return round(pixels * ONE) / ONE


def _polygons(outline: Outline) -> Iterator[list[Point]]:
    points = [(rounded(x), rounded(y)) for x, y in outline.points]
    if len(set(points)) > 2 and (outline.closed or points[0] == points[-1]):
        yield points
        return
    for (x0, y0), (x1, y1) in pairwise(points):
        across, down = (LINE_PX, 0.0) if abs(x1 - x0) < LINE_PX else (0.0, LINE_PX)
        x1 = x0 if across else x1
        yield [(x0, y0), (x1, y1), (x1 + across, y1 + down), (x0 + across, y0 + down)]


def _slabs(polygon: list[Point]) -> Iterator[_Slab]:
    """Sweep from left to right. A slab lasts for as long as the same two edges bound it."""
    sides = pairwise([*polygon, polygon[0]])
    waiting = sorted(
        (_Edge(*sorted(side)) for side in sides if side[0][0] != side[1][0]), reverse=True
    )
    xs = sorted({x for x, _ in polygon})
    crossing: list[_Edge] = []
    began: dict[tuple[_Edge, ...], float] = {}
    for left, right in pairwise([*xs, xs[-1]]):
        crossing = [edge for edge in crossing if edge.right[0] > left]
        while waiting and waiting[-1].left[0] <= left:
            crossing.append(waiting.pop())
        crossing.sort(key=lambda edge: edge.y_at((left + right) / 2))
        going_on = {pair: began.pop(pair, left) for pair in batched(crossing, 2, strict=True)}
        yield from (_Slab(start, left, *pair) for pair, start in began.items())
        began = going_on


def _fill(slab: _Slab, step: float, tops_only: bool) -> tuple[list[Piece], str]:
    left, right, top, bottom = slab
    climb, sag = (abs(edge.y_at(right) - edge.y_at(left)) for edge in (top, bottom))
    steepness = climb if climb > right - left + SLIP_PX else 0
    overhang = sag if sag > SLIP_PX and not tops_only else 0
    flaw = "" if right - left <= SLIP_PX else STEEP if steepness else CEILING if overhang else ""
    count = max(1, min(math.ceil(max(steepness, overhang) / step), int(right - left), MAX_STEPS))
    cuts = [rounded(left + (right - left) * number / count) for number in range(count)] + [right]
    return [_piece(slab, x0, x1, level=steepness > 0) for x0, x1 in pairwise(cuts)], flaw


def _piece(slab: _Slab, left: float, right: float, *, level: bool) -> Piece:
    tops = rounded(slab.top.y_at(left)), rounded(slab.top.y_at(right))
    y, width = min(tops), right - left
    height = rounded(max(slab.bottom.y_at(left), slab.bottom.y_at(right))) - y
    rise = 0 if level else min(max(tops) - y, width, height)
    return Piece(left, y, width, height, math.copysign(rise, tops[0] - tops[1]) if rise else 0)
