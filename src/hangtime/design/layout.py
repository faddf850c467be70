"""What a picture of arcs shows, whatever its format."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from hangtime.design.arc import Arc
from hangtime.level.world import Point
from hangtime.units import Rect

SIZE_PX = 760, 400  # of the image's grid, at most
MIN_WIDTH_PX = 320  # leaves room for the key
MIN_ROWS = 4  # keeps a small jump's tiles from filling the picture
MARGIN_PX = 44  # for the labels
LABEL_SPACING_PX = 44
MIN_GRID_PX = 6
TEXT_PX = 13
LINE_PX = 1.5
DOT_PX = 2.5


class Layout(NamedTuple):
    """Places are in the level's px from the take-off, with y down."""

    region: Rect
    zoom: float
    grid: list[tuple[Point, Point]]
    labels: list[tuple[Point, str]]
    paths: dict[str, list[Point]]


def lay_out(arcs: Mapping[str, Arc], tile: float) -> Layout:
    paths = {name: [(point.x, point.y) for point in arc.points] for name, arc in arcs.items()}
    width = (max(x for path in paths.values() for x, _ in path) // tile + 1) * tile
    height = (max(arc.height for arc in arcs.values()) // tile + 1) * tile
    zoom = min(SIZE_PX[0] / width, SIZE_PX[1] / max(height, MIN_ROWS * tile))
    if zoom * tile > 1:
        zoom = math.floor(zoom * tile) / tile  # grid lines fall on whole pixels
    width = max(width, math.ceil(MIN_WIDTH_PX / zoom / tile) * tile)
    margin = MARGIN_PX / zoom

    def marks(length: float, least_px: float) -> list[float]:
        spacing = math.ceil(least_px / zoom / tile) * tile
        return [index * spacing for index in range(int(length / spacing) + 1)]

    grid: list[tuple[Point, Point]] = [((x, -height), (x, 0)) for x in marks(width, MIN_GRID_PX)]
    grid += [((0, -y), (width, -y)) for y in marks(height, MIN_GRID_PX)[1:]]
    labels = [((x, margin / 2), f"{x:g}" if x else "0 px") for x in marks(width, LABEL_SPACING_PX)]
    labels += [((-margin / 2, -y), f"{y:g}") for y in marks(height, LABEL_SPACING_PX)[1:]]
    region = Rect(-margin, -height - margin / 2, width + margin * 1.5, height + margin * 1.25)
    return Layout(region, zoom, grid, labels, paths)
