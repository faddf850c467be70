"""What a Tiled tile id stands for: its names, its collision shapes and how it is flipped."""

import os
from bisect import bisect_right
from pathlib import Path
from typing import Any, NamedTuple

from hangtime.level.editors.documents import Record, linked_file, read_document
from hangtime.level.editors.drawing import Label, Outline, property_labels
from hangtime.level.editors.tiled_objects import class_of, placed, properties_of, shape_of
from hangtime.level.editors.vocabulary import obvious_role
from hangtime.level.world import Point

FLIP_ACROSS = 1 << 31
FLIP_DOWN = 1 << 30
FLIP_DIAGONAL = 1 << 29
ID_MASK = (1 << 28) - 1
OVERSIZE_CELLS = 2  # a picture this large is solid all over; a smaller one just overhangs its cell


class Library:
    """Reads each linked file once, and only when something in it is used."""

    def __init__(self) -> None:
        self.documents: dict[Path, Record] = {}
        self._links: dict[tuple[Path, str], Path] = {}

    def open(self, owner: Record, key: str, folder: Path, kind: str) -> tuple[Record, Path]:
        link = folder, owner.text(key)
        if link not in self._links:
            self._links[link] = Path(os.path.realpath(linked_file(owner, key, folder)))
        path = self._links[link]
        if path not in self.documents:
            self.documents[path] = read_document(path)
        document = self.documents[path]
        if document.text("type", kind) != kind:
            raise owner.damaged(f"its {kind} {path.name} is a {document.text('type')}")
        if key in document or key in document.record("object"):
            raise document.damaged(f"is a {kind} that includes itself or another")
        return document, path


class TileType(NamedTuple):
    """One tile of a tileset. Its outlines are px from the top left of its picture."""

    tileset: Record
    number: int
    size: Point
    outlines: tuple[Outline, ...]
    category: str
    properties: dict[str, Any]
    labels: tuple[Label, ...]

    @property
    def title(self) -> str:
        return f"tile {self.tileset.text('name')}:{self.number}"

    def in_cell(self, gid: int, cell: Point) -> tuple[Outline, ...]:
        """Its shapes from the top left of a cell that holds it, or none if it just fills that."""
        size = cell if self.tileset.text("tilerendersize") == "grid" else self.size
        is_oversize = max(size[0] / cell[0], size[1] / cell[1]) >= OVERSIZE_CELLS
        if not (self.outlines or is_oversize):
            return ()
        size = (size[1], size[0]) if gid & FLIP_DIAGONAL else size
        return self._drawn(gid, size, (0, cell[1] - size[1]))

    def as_object(self, gid: int, size: Point, *, whole: bool = False) -> tuple[Outline, ...]:
        """Its shapes or, if it has none or `whole`, its picture's box, from an object's origin."""
        alignment = self.tileset.text("objectalignment").replace("unspecified", "") or "bottomleft"
        across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
        down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
        tile = self._replace(outlines=()) if whole else self
        return tile._drawn(gid, size, (-across * size[0], -down * size[1]))

    def _drawn(self, gid: int, size: Point, corner: Point) -> tuple[Outline, ...]:
        shift = self.tileset.record("tileoffset")
        left, top = corner[0] + shift.number("x", 0), corner[1] + shift.number("y", 0)

        def move(x: float, y: float) -> Point:
            across, down = x / self.size[0], y / self.size[1]
            if gid & FLIP_DIAGONAL:
                across, down = down, across
            across = 1 - across if gid & FLIP_ACROSS else across
            down = 1 - down if gid & FLIP_DOWN else down
            return left + across * size[0], top + down * size[1]

        return tuple(
            each.mapped(move) for each in self.outlines or [Outline.of_box(0, 0, *self.size)]
        )


class Tilesets:
    """The tilesets of one map or template."""

    def __init__(self, entries: list[Record], folder: Path, library: Library, cell: Point) -> None:
        self._entries = {entry.whole("firstgid", 1): entry for entry in entries}
        self._firsts = sorted(self._entries)
        self._folder = folder
        self._library = library
        self._cell = cell
        self._opened: dict[int, tuple[Record, dict[int, Record]]] = {}
        self._types: dict[int, TileType] = {}

    def __getitem__(self, gid: int) -> TileType:
        gid &= ID_MASK
        if gid not in self._types:
            position = bisect_right(self._firsts, gid)
            first = self._firsts[position - 1] if position else 1
            tileset, tiles = self._open(first)
            tile = tiles.get(gid - first) or Record({}, tileset.place)
            self._types[gid] = self._describe(tileset, tile, gid - first)
        return self._types[gid]

    def declared(self) -> list[Label]:
        """The properties and classes of all tiles in the tilesets that are in use."""
        tiles = [tile for _, tiles in self._opened.values() for tile in tiles.values()]
        classes = [Label("class", class_of(tile)) for tile in tiles if class_of(tile)]
        names = {name for tile in tiles for name in properties_of(tile)}
        return classes + [Label("property", name, "true") for name in names]

    def _open(self, first: int) -> tuple[Record, dict[int, Record]]:
        if first not in self._opened:
            tileset = self._entries.get(first) or Record({}, "")
            # A source that starts with a colon is built into Tiled.
            if "source" in tileset and not tileset.text("source").startswith(":"):
                tileset, _ = self._library.open(tileset, "source", self._folder, "tileset")
            self._opened[first] = tileset, _tiles_by_number(tileset)
        return self._opened[first]

    def _describe(self, tileset: Record, tile: Record, number: int) -> TileType:
        width, height = (
            tile.whole(side, 0, least=0)
            or tile.whole(f"image{side}", 0, least=0)
            or tileset.whole(f"tile{side}", 0, least=0)
            or default
            for side, default in zip(("width", "height"), self._cell, strict=True)
        )
        shapes = tile.record("objectgroup").records("objects")
        outlines = tuple(part for each in shapes for part in placed(shape_of(each), each, (0, 0)))
        properties, category = properties_of(tile), class_of(tile)
        labels = [Label("tileset", tileset.text("name")), Label("tile", "", str(number))]
        labels += property_labels(properties_of(tileset) | properties)
        if category:
            labels.append(Label("class", category))
        of_shapes = [_labels_of(shape) for shape in shapes]
        labels += [label for each in of_shapes for label in each]
        if len({frozenset(map(obvious_role, each)) - {""} for each in of_shapes}) > 1:
            flaw = "a tile whose shapes have different roles, each given them all"
            outlines = tuple(outline._replace(flaw=flaw) for outline in outlines)
        return TileType(
            tileset, number, (width, height), outlines, category, properties, tuple(labels)
        )


def _labels_of(shape: Record) -> list[Label]:
    names = filter(None, (class_of(shape), shape.text("name")))
    return [*property_labels(properties_of(shape)), *(Label("class", name) for name in names)]


def _tiles_by_number(tileset: Record) -> dict[int, Record]:
    tiles = tileset.fields.get("tiles")
    if not isinstance(tiles, dict) and "tileproperties" not in tileset:
        return {tile.whole("id"): tile for tile in tileset.records("tiles", "tile", "id")}
    # JSON before Tiled 1.2 has tables by id, with properties apart.
    shapes, properties = tileset.record("tiles"), tileset.record("tileproperties")
    merged = (
        Record(
            {**shapes.record(key).fields, "id": key, "properties": properties.fields.get(key)},
            tileset.place,
        )
        for key in {*shapes.fields, *properties.fields}
    )
    return {tile.whole("id"): tile for tile in merged}
