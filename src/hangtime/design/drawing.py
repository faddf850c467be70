"""Arcs overlaid on a tile grid, as a picture."""

from collections.abc import Mapping
from pathlib import Path

from hangtime.design.arc import Arc, without_twins
from hangtime.design.layout import DOT_PX, LINE_PX, TEXT_PX, Layout, lay_out
from hangtime.design.quantities import check_tile
from hangtime.errors import HangtimeError
from hangtime.extras import require
from hangtime.files import PathLike, write_file
from hangtime.level.world import World


def save_arcs(
    arcs: Mapping[str, Arc], path: PathLike, *, tile: float = 16, force: bool = False
) -> None:
    """Draw the path of the feet, with a dot a frame. The suffix chooses `.svg` or `.png`."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".svg", ".png"):
        raise HangtimeError(f"{path}: is neither SVG nor PNG; end its name with .svg or .png")
    if not arcs:
        raise HangtimeError(f"{path}: there is no arc to draw; give at least one")
    check_tile(tile)
    layout = lay_out(without_twins(arcs, sideways=True), tile)
    if suffix == ".svg":
        from hangtime.design.svg import svg_of

        write_file(path, svg_of(layout), force=force)
    else:
        write_file(path, _png_of(layout, tile), force=force)


def _png_of(layout: Layout, tile: float) -> bytes:
    require("studio", "a PNG, unlike an SVG,", "PIL")
    from hangtime.picture import Picture, palette

    floor = World.from_rows(["#"], sides="endless", bottom="wall", tile=tile)
    picture = Picture(floor, layout.region, zoom=layout.zoom)
    for line in layout.grid:
        picture.line(line, palette.GROUND, width=1)
    for place, text in layout.labels:
        picture.text(place, text, palette.MUTED, size=TEXT_PX)
    key = [(name, palette.series(index)) for index, name in enumerate(layout.paths)]
    for name, colour in key:
        picture.line(layout.paths[name], colour, LINE_PX)
        picture.dots(layout.paths[name], colour, DOT_PX)
    picture.legend(key, TEXT_PX)
    return picture.png()
