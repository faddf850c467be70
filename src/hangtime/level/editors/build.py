"""Making a world from a drawing whose roles are settled."""

import math
from collections import defaultdict
from typing import Any

from hangtime.errors import HangtimeError
from hangtime.level.editors import names
from hangtime.level.editors.canvas import Canvas, Paint, blocks_in
from hangtime.level.editors.drawing import Drawing, Item, Thing, TileLayer, count_of
from hangtime.level.editors.movers import Tracks
from hangtime.level.editors.pieces import SMALLEST_PX, Piece
from hangtime.level.editors.shapes import Shaper
from hangtime.level.places import lifted
from hangtime.level.reading import Question, Reading, Use
from hangtime.level.roles import kind_for
from hangtime.level.tile import Kind, Part, Tile
from hangtime.level.world import MAX_CELLS, Point, World
from hangtime.units import Rect

MAX_SHAPES = 500_000
MAX_SHAPE_AREA_TILES = 2 * MAX_CELLS
COUNTED_ROLES = {"solid", "slope-up", "slope-down"}
STANCE_TILES = 0.75  # the width of ground on which a sunken start is stood
MAX_CHOICES = 20


def build(drawing: Drawing) -> Reading:
    builder = _Builder(drawing)
    reading, world = builder.reading, builder.world
    for layer in drawing.layers:
        builder.add_layer(layer)
    for thing in drawing.things:
        try:
            builder.add_thing(thing)
        except HangtimeError as error:
            raise HangtimeError(f"{drawing.name}, {thing.title}: {error}") from None
    reading.solid_cells += builder.canvas.copy_to(world)
    builder.shaper.doubt_collision_tilesets(drawing)
    world.approximations += builder.shaper.approximations()
    _place_start(drawing, reading)
    reading.uses = _uses(drawing)
    return reading


class _Builder:
    def __init__(self, drawing: Drawing) -> None:
        self.reading = _empty_reading(drawing)
        self.world = self.reading.world
        self.canvas = Canvas(self.world.rows)
        self.shaper = Shaper(self.world.tile)
        self._bounds = self.world.rect
        self._tracks = Tracks(drawing, self.world.tile)
        movers = (thing for thing in drawing.things if "moving" in thing.roles)
        self._ways = {self._tracks.track_of(thing) for thing in movers}
        self._shapes = 0
        self._area_tiles = 0.0

    def add_layer(self, layer: TileLayer) -> None:
        paints = {
            key: Paint(
                self.shaper.tile_of(brush, layer.cell), not COUNTED_ROLES.isdisjoint(brush.roles)
            )
            for key, brush in layer.brushes.items()
            if kind_for(brush.roles)
        }
        for key, brush in layer.brushes.items():
            if "moving" in brush.roles:
                self.shaper.blame(brush, "a moving platform with no path, left where it is")
                paints.setdefault(key, Paint(Tile(Kind.SOLID)))
        if not paints:
            return
        self._spend(
            sum(len(paint.tile.parts) * layer.brushes[key].count for key, paint in paints.items())
        )
        if shift := self._shift_onto_grid(layer):
            self.canvas.paint(layer.chunks, paints, shift)
        else:
            self._add_off_grid(layer, paints)

    def add_thing(self, thing: Thing) -> None:
        kind = kind_for(thing.roles)
        is_way = thing in self._ways and (thing.is_line_work or not thing.outlines)
        if is_way:
            thing.roles.clear()
        elif "moving" in thing.roles and thing.outlines:
            self._add_mover(thing, kind or Kind.SOLID)
        elif kind:
            name = thing.name or thing.category
            for piece in self.shaper.pieces_of(thing, kind):
                # A tile is cheaper, but a game may want to find a named solid.
                if (name and kind != Kind.GOAL) or not self._paint_box(piece, kind):
                    self._add_piece(piece, kind, name=name)
        elif "start" not in thing.roles:
            _add_marker(self.world, thing)

    def _add_mover(self, thing: Thing, kind: Kind) -> None:
        for piece in self.shaper.pieces_of(thing, kind):
            motion = self._tracks.motion_of(thing, Rect(*piece[:4]))
            self.shaper.blame(thing, *motion.flaws)
            route = {
                key: getattr(motion, key) for key in ("path", "speed", "pause", "loop", "phase")
            }
            self._add_piece(Piece(*motion.rect), kind, name=thing.name or thing.category, **route)

    def _shift_onto_grid(self, layer: TileLayer) -> tuple[int, int] | None:
        """The columns and rows to add to a layer's own, if its cells are all cells of the world."""
        world, size = self.world, self.world.tile
        across, down = (
            (layer.offset[0] - self._bounds.x) / size,
            (layer.offset[1] - self._bounds.y) / size,
        )
        is_inside = all(
            0 <= chunk.column + across <= world.columns - chunk.columns
            and 0 <= chunk.row + down <= world.rows - len(chunk.cells) // chunk.columns
            for chunk in layer.chunks
        )
        fits = layer.cell == (size, size) and not (across % 1 or down % 1) and is_inside
        return (int(across), int(down)) if fits else None

    def _add_off_grid(self, layer: TileLayer, paints: dict[int, Paint]) -> None:
        """As solids, in as few as its runs of like cells allow."""
        (width, height), (left, top) = layer.cell, layer.offset
        counted = (key for key, paint in paints.items() if paint.is_counted)
        self.reading.solid_cells += sum(layer.brushes[key].count for key in counted)
        tiles = {key: paint.tile for key, paint in paints.items()}
        for chunk in layer.chunks:
            for tile, columns, rows in blocks_in(chunk, tiles):
                if tile.kind and Kind.ONE_WAY not in tile.kind:
                    parts = [Part(tile.kind, columns[0], rows[0], len(columns), len(rows))]
                elif tile.kind:
                    parts = [Part(tile.kind, columns[0], row, len(columns), 1) for row in rows]
                else:
                    cells = ((column, row) for column in columns for row in rows)
                    parts = [p._replace(x=p.x + c, y=p.y + r) for c, r in cells for p in tile.parts]
                for part in parts:
                    x, y = left + part.x * width, top + part.y * height
                    piece = Piece(
                        x, y, part.width * width, part.height * height, part.rise * height
                    )
                    if not self._paint_box(piece, part.kind):
                        self._add_piece(piece, part.kind)

    def _paint_box(self, piece: Piece, kind: Kind) -> bool:
        """Make tiles of a box, if it lies exactly on the grid."""
        world, bounds = self.world, self._bounds
        in_px = piece.x - bounds.x, piece.y - bounds.y, piece.width, piece.height
        if piece.rise or any(value % world.tile for value in in_px):
            return False
        column, row, columns, rows = (int(value // world.tile) for value in in_px)
        is_inside = 0 <= column <= world.columns - columns and 0 <= row <= world.rows - rows
        if not is_inside or (Kind.ONE_WAY in kind and rows > 1):  # each row would be a floor
            return False
        self._spend(0, columns * rows)
        self.canvas.fill(range(column, column + columns), range(row, row + rows), Tile(kind))
        return True

    def _add_piece(self, piece: Piece, kind: Kind, **options: Any) -> None:
        x, y, width, height, rise = piece
        xs, ys = zip((x, y), *options.get("path", ()), strict=True)
        across = min((max(xs) - min(xs) + width) / self.world.tile, self.world.columns)
        down = min((max(ys) - min(ys) + height) / self.world.tile, self.world.rows)
        self._spend(1, (across + 1) * (down + 1))
        if min(width, height) >= SMALLEST_PX:
            self.world.add_solid(x, y, width, height, kind, rise=rise, **options)

    def _spend(self, shapes: int, area_tiles: float = 0) -> None:
        self._shapes += shapes
        self._area_tiles += area_tiles
        if self._shapes > MAX_SHAPES or self._area_tiles > MAX_SHAPE_AREA_TILES:
            raise HangtimeError(
                f"{self.world.name}: its shapes are over the limit of {MAX_SHAPES:,}, or of "
                f"{MAX_SHAPE_AREA_TILES:,} tiles in area; split the level"
            )


def _empty_reading(drawing: Drawing) -> Reading:
    """With a grid whose tiles are as high as those of the first solid layer."""
    solid = (
        each for each in drawing.layers if any("solid" in b.roles for b in each.brushes.values())
    )
    width, height = next((layer.cell for layer in solid), drawing.cell)
    bounds = _bounds(drawing)
    columns, rows = math.ceil(bounds.width / height), math.ceil(bounds.height / height)
    world = World(columns, rows, tile=height, origin=(bounds.x, bounds.y), name=drawing.name)
    reading = Reading(world, drawing.editor)
    reading.size = math.ceil(bounds.width / width), rows
    reading.files, reading.questions, reading.notes = (
        drawing.files,
        drawing.questions,
        drawing.notes,
    )
    if width != height:
        reading.notes.append(
            f"its tiles are {width} x {height} px; they keep their shape, on a grid of {height} px"
        )
    if spare := world.rect.width - bounds.width:
        world.add_solid(bounds.x + bounds.width, bounds.y, spare, world.rect.height, name="edge")
    return reading


def _bounds(drawing: Drawing) -> Rect:
    """An infinite map reaches as far as its tiles, and as far as the objects that are stood on."""
    x, y, width, height = drawing.bounds
    right, bottom = x + width, y + height
    across, down = drawing.cell
    for thing in drawing.things if drawing.is_endless else ():
        if "start" in thing.roles or kind_for(thing.roles) & (
            Kind.SOLID | Kind.ONE_WAY | Kind.GOAL
        ):
            rect = thing.rect
            x, y = min(x, rect.x // across * across), min(y, rect.y // down * down)
            right = max(right, math.ceil((rect.x + rect.width) / across) * across)
            bottom = max(bottom, math.ceil((rect.y + rect.height) / down) * down)
    return Rect(x, y, right - x, bottom - y)


def _add_marker(world: World, thing: Thing) -> None:
    name = thing.name or thing.category or (not names.scenery_rank(thing) and thing.layer)
    if name:
        facts = {"layer": thing.layer} | ({"class": thing.category} if thing.category else {})
        world.add_marker(name, thing.rect, facts | dict(thing.properties))


def _place_start(drawing: Drawing, reading: Reading) -> None:
    world = reading.world
    starts: dict[Point, str] = {}
    for thing in drawing.things:
        if "start" in thing.roles and len(starts) < MAX_CHOICES:
            x, y, width, height = thing.rect
            sunk = max(world.tile / 2, height / 4)
            feet = lifted(world, (x + width / 2, y + height), STANCE_TILES * world.tile, sunk)
            starts[feet] = thing.title
    for layer in drawing.layers:
        (width, height), (left, top) = layer.cell, layer.offset
        titles = {
            key: brush.title for key, brush in layer.brushes.items() if "start" in brush.roles
        }
        for chunk in layer.chunks if titles else ():
            for title, columns, rows in blocks_in(chunk, titles):
                if len(starts) < MAX_CHOICES:
                    starts[
                        left + (columns.start + columns.stop) / 2 * width, top + rows.stop * height
                    ] = title
    if len(starts) > 1:
        choices = tuple((f"--start={x:.10g},{y:.10g}px", title) for (x, y), title in starts.items())
        reading.questions.append(Question("it is unclear where the start is; choose one:", choices))
    elif starts:
        [world.start] = starts


def _uses(drawing: Drawing) -> list[Use]:
    groups: dict[tuple[str, str], list[Item]] = defaultdict(list)
    for item in drawing.items:
        own = (label for label in item.labels if label.kind in ("object", "value"))
        for use in item.roles.items() or [("", str(next(own, item.labels[0])))]:
            groups[use].append(item)
    return [Use(*use, *count_of(items)) for use, items in groups.items()]
