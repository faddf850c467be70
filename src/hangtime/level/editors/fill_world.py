"""Putting layers and objects into a world: as tiles where they fit its grid, else as solids."""

from collections.abc import Iterator
from itertools import product

from hangtime.level.budget import Budget, check_reach
from hangtime.level.editors import vocabulary
from hangtime.level.editors.drawing import Brush, Drawing, Thing, TileLayer
from hangtime.level.editors.item_shapes import Shaper
from hangtime.level.editors.merge_layers import Canvas, Paint, blocks_in
from hangtime.level.editors.moving_platforms import Tracks
from hangtime.level.editors.polygons import Piece, rounded
from hangtime.level.reading import blaming
from hangtime.level.roles import kind_for
from hangtime.level.tile import Kind, Part, Tile
from hangtime.level.world import World

COUNTED_ROLES = {"solid", "slope-up", "slope-down"}


class WorldFiller:
    def __init__(self, drawing: Drawing, world: World) -> None:
        self._drawing = drawing
        self._world = world
        self._bounds = world.rect
        self._budget = Budget(world)
        self._canvas = Canvas(world.rows)
        self._shaper = Shaper(world.tile)
        self._tracks = Tracks(drawing, world.tile)
        self._solid_cells_off_grid = 0

    def fill(self) -> int:
        """Put all of the drawing into the world, and return the count of solid cells."""
        for layer in self._drawing.layers:
            self._add_layer(layer)
        for thing in self._drawing.things:
            with blaming(self._world.name, thing.title):
                self._add_thing(thing)
        self._shaper.note_plain_collision_tilesets(self._drawing)
        self._world.approximations += self._shaper.approximations()
        return self._canvas.copy_to(self._world) + self._solid_cells_off_grid

    def _add_layer(self, layer: TileLayer) -> None:
        paints = {key: self._paint_of(brush, layer) for key, brush in layer.brushes.items()}
        paints = {key: paint for key, paint in paints.items() if paint != Paint()}
        if not paints:
            return
        if shift := self._shift_onto_grid(layer):
            self._canvas.paint(layer.chunks, paints, shift)
        else:
            self._add_off_grid(layer, paints)

    def _add_thing(self, thing: Thing) -> None:
        kind, name = kind_for(thing.roles), thing.name or thing.category
        if self._tracks.is_track(thing):
            thing.roles.clear()
        elif "moving" in thing.roles and not (thing.outlines or kind):
            self._shaper.note_flaws(thing, "a moving platform with no size, left out")
        elif "moving" in thing.roles:
            self._add_mover(thing, kind or Kind.SOLID, name)
        elif kind:
            for piece in self._shaper.pieces_of(thing, kind):
                # Tiles are cheaper, but a game may want to find a named solid.
                self._add_piece(piece, kind, name, prefers_tiles=kind == Kind.GOAL or not name)
        elif "start" not in thing.roles and (
            name or vocabulary.scenery_rank(thing) == vocabulary.IN_PLAY
        ):
            facts = {"layer": thing.layer} | ({"class": thing.category} if thing.category else {})
            self._world.add_marker(name or thing.layer, thing.rect, {**facts, **thing.properties})

    def _paint_of(self, brush: Brush, layer: TileLayer) -> Paint:
        tile = self._shaper.tile_of(brush, layer.cell)
        with blaming(self._world.name, brush.title):
            check_reach(tile)
            self._budget.for_tiles(tile, brush.count)
        return Paint(tile, not COUNTED_ROLES.isdisjoint(brush.roles))

    def _add_mover(self, thing: Thing, kind: Kind, name: str) -> None:
        for piece in self._shaper.pieces_of(thing, kind):
            rect, path, speed, pause, loop, phase, flaws = self._tracks.motion_of(thing, piece.rect)
            self._shaper.note_flaws(thing, *flaws)
            self._budget.for_solid(rect, path)
            self._world.add_solid(
                *rect, kind, path=path, speed=speed, pause=pause, loop=loop, phase=phase, name=name
            )

    def _shift_onto_grid(self, layer: TileLayer) -> tuple[int, int] | None:
        """The columns and rows to add to a layer's own, if its cells are all cells of the world."""
        size = self._world.tile
        across, spare_x = divmod(layer.offset[0] - self._bounds.x, size)
        down, spare_y = divmod(layer.offset[1] - self._bounds.y, size)
        fits = all(
            self._holds(chunk.column + across, chunk.row + down, chunk.columns, chunk.rows)
            for chunk in layer.chunks
        )
        is_aligned = layer.cell == (size, size) and not (spare_x or spare_y)
        return (int(across), int(down)) if fits and is_aligned else None

    def _holds(self, column: float, row: float, columns: int, rows: int) -> bool:
        return 0 <= column <= self._world.columns - columns and 0 <= row <= self._world.rows - rows

    def _add_off_grid(self, layer: TileLayer, paints: dict[int, Paint]) -> None:
        counted = (key for key, paint in paints.items() if paint.is_counted)
        self._solid_cells_off_grid += sum(layer.brushes[key].count for key in counted)
        (width, height), (left, top) = layer.cell, map(rounded, layer.offset)
        tiles = {key: paint.tile for key, paint in paints.items()}
        for block in (block for chunk in layer.chunks for block in blocks_in(chunk, tiles)):
            for kind, x, y, across, down, rise in _parts_of(*block):
                in_px = x * width, y * height, across * width, down * height, rise * height
                piece = Piece(*map(rounded, in_px))
                self._add_piece(piece._replace(x=left + piece.x, y=top + piece.y), kind)

    def _add_piece(
        self, piece: Piece, kind: Kind, name: str = "", *, prefers_tiles: bool = True
    ) -> None:
        self._budget.for_solid(piece.rect)
        size = self._world.tile
        in_px = piece.x - self._bounds.x, piece.y - self._bounds.y, piece.width, piece.height
        column, row, columns, rows = (int(value // size) for value in in_px)
        is_aligned = not (piece.rise or any(value % size for value in in_px))
        has_one_top = rows == 1 or Kind.ONE_WAY not in kind  # each row of tiles would be a floor
        if prefers_tiles and is_aligned and has_one_top and self._holds(column, row, columns, rows):
            self._canvas.fill(range(column, column + columns), range(row, row + rows), Tile(kind))
        else:
            self._world.add_solid(*piece.rect, kind, rise=piece.rise, name=name)


def _parts_of(tile: Tile, columns: range, rows: range) -> Iterator[Part]:
    """A block of like tiles in as few parts as will do, measured in cells."""
    if Kind.ONE_WAY in tile.kind:
        yield from (Part(tile.kind, columns.start, row, len(columns), 1) for row in rows)
    elif tile.kind:
        yield Part(tile.kind, columns.start, rows.start, len(columns), len(rows))
    for part, column, row in product(tile.parts, columns, rows):
        yield part._replace(x=part.x + column, y=part.y + row)
