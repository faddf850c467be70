"""Reading a Tiled map."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from hangtime.errors import HangtimeError
from hangtime.level.budget import check_limit
from hangtime.level.editors.cell_data import check_sizes, decode_cells
from hangtime.level.editors.documents import MAX_DEPTH, MAX_NAMED, Record, too_deep
from hangtime.level.editors.drawing import (
    MAX_BRUSHES,
    Brush,
    Chunk,
    Drawing,
    Item,
    Label,
    Thing,
    TileLayer,
    bounds_of,
    corners_of,
    property_labels,
)
from hangtime.level.editors.tiled_objects import (
    class_of,
    origin_of,
    placed,
    properties_of,
    shape_of,
)
from hangtime.level.editors.tiled_tilesets import ID_MASK, Library, Tilesets
from hangtime.level.world import Point
from hangtime.units import Rect

MAX_LAYERS = 10_000
MAX_DETAILS = 2_000_000
OWN_DETAILS = 5  # a place, a size and an id, which everything has


class _Layer(NamedTuple):
    """A layer or a group, with what it takes from the groups round it."""

    record: Record
    labels: tuple[Label, ...]
    offset: Point


def read_tiled(document: Record, path: Path) -> Drawing:
    _check_kind(document)
    cell = document.whole("tilewidth", least=1), document.whole("tileheight", least=1)
    reader = _Reader(document, path.parent, cell)
    layers = [reader.counted(layer) for layer in _layers_of(document)]
    objects = sum(len(layer.record.values("objects")) for layer in layers)
    check_limit(document.place, objects, MAX_NAMED, "objects")
    blocks = {layer: found for layer in layers if (found := _blocks_of(layer.record, document))}
    all_blocks = list(chain.from_iterable(blocks.values()))
    check_sizes(document, [_size_of(block) for block in all_blocks])
    is_endless = document.flag("infinite")
    column, row, columns, rows = _extent(all_blocks if is_endless else [], document)
    check_sizes(document, [(int(columns), int(rows))])
    bounds = Rect(column * cell[0], row * cell[1], columns * cell[0], rows * cell[1])

    drawing = Drawing("Tiled", bounds, cell, is_endless=is_endless)
    drawing.layers = [reader.tile_layer(layer, its) for layer, its in blocks.items()]
    for layer in layers:
        drawing.declared.update(layer.labels)
        records = layer.record.records("objects", "object", "id")
        drawing.things += [reader.counted(reader.thing(record, layer)) for record in records]
    drawing.declared.update(reader.tilesets.declared())
    drawing.files = list(reader.library.documents)
    return drawing


def _check_kind(document: Record) -> None:
    kind = document.text("type", "map")
    if kind != "map" or not ("layers" in document or "tilewidth" in document):
        what = f"is a Tiled {kind}" if kind in ("tileset", "template", "world") else "is not a map"
        raise HangtimeError(f"{document.place}: {what}; open a Tiled map or an LDtk project")
    orientation = document.text("orientation", "orthogonal")
    if orientation != "orthogonal":
        orientation = orientation.replace("staggered", "staggered isometric")
        raise HangtimeError(
            f"{document.place}: this map is {orientation}; Hangtime moves bodies in side view, "
            "so use an orthogonal one"
        )


def _layers_of(document: Record) -> list[_Layer]:
    layers = list(islice(_flatten(_Layer(document, (), (0, 0)), 0), MAX_LAYERS + 1))
    check_limit(document.place, len(layers), MAX_LAYERS, "layers")
    return layers


def _flatten(group: _Layer, depth: int) -> Iterator[_Layer]:
    if depth > MAX_DEPTH:
        raise too_deep(group.record.place)
    for record in group.record.records("layers", "layer"):
        is_group = record.text("type") == "group" or "layers" in record
        properties = properties_of(record)
        if category := record.text("class"):
            properties.setdefault("class", category)
        if record.number("parallaxx", 1) != 1 or record.number("parallaxy", 1) != 1:
            properties["parallax"] = True
        own = Label("group" if is_group else "layer", record.text("name"))
        labels = (own, *property_labels(properties, "layer property"), *group.labels)
        x, y = group.offset
        offset = x + record.number("offsetx", 0), y + record.number("offsety", 0)
        layer = _Layer(record, labels, offset)
        yield layer
        yield from _flatten(layer, depth + 1)


def _blocks_of(layer: Record, document: Record) -> list[Record]:
    """An infinite map's tile layer has chunks. Any other is one block, by default of map size."""
    data = layer.fields.get("data")
    if "chunks" in layer or not (data.strip() if isinstance(data, str) else data):
        return layer.records("chunks")
    size = {side: document.fields.get(side) for side in ("width", "height")}
    return [Record({**size, **layer.fields}, layer.place)]


def _size_of(block: Record) -> tuple[int, int]:
    return block.whole("width", least=1), block.whole("height", least=1)


def _extent(blocks: list[Record], document: Record) -> Rect:
    """In tiles, round the blocks if there are any."""
    corners = []
    for block in blocks:
        x, y, (columns, rows) = block.whole("x", 0), block.whole("y", 0), _size_of(block)
        corners += [(x, y), (x + columns, y + rows)]
    return bounds_of(corners or [(0, 0), _size_of(document)])


class _Reader:
    def __init__(self, document: Record, folder: Path, cell: Point) -> None:
        self.library = Library()
        self.tilesets = Tilesets(document.records("tilesets"), folder, self.library, cell)
        self._folder = folder
        self._cell = cell
        self._template_tilesets: dict[Path, Tilesets] = {}
        self._brush_count = 0
        self._place = document.place
        self._details = 0

    def counted[Part: (_Layer, Brush, Thing)](self, part: Part) -> Part:
        """Templates, tiles and groups lend to many, so a small file can stand for a vast one."""
        self._details += OWN_DETAILS + len(part.labels)
        if isinstance(part, Item):
            self._details += sum(len(outline.points) for outline in part.outlines)
        check_limit(self._place, self._details, MAX_DETAILS, "properties and corners")
        return part

    def tile_layer(self, layer: _Layer, blocks: list[Record]) -> TileLayer:
        chunks = []
        counts: Counter[int] = Counter()
        for block in blocks:
            columns, rows = _size_of(block)
            cells = decode_cells(layer.record, block.fields.get("data"), columns * rows)
            chunks.append(Chunk(block.whole("x", 0), block.whole("y", 0), columns, cells))
            counts.update(filter(None, cells))
        self._brush_count += len(counts)
        check_limit(self._place, self._brush_count, MAX_BRUSHES, "different tiles")
        brushes = {
            gid: self.counted(self._brush(gid, count, layer))
            for gid, count in counts.items()
            if gid & ID_MASK
        }
        return TileLayer(chunks, brushes, self._cell, layer.offset)

    def _brush(self, gid: int, count: int, layer: _Layer) -> Brush:
        tile = self.tilesets[gid]
        return Brush(
            labels=layer.labels + tile.labels,
            outlines=tile.in_cell(gid, self._cell),
            count=count,
            title=tile.title,
        )

    def thing(self, instance: Record, layer: _Layer) -> Thing:
        record, tilesets = self._with_template(instance)
        name, category, properties = record.text("name"), class_of(record), properties_of(record)
        labels = list(layer.labels)
        if gid := record.whole("gid", 0, least=0):
            tile = tilesets[gid]
            size = (
                record.number("width", 0) or tile.size[0],
                record.number("height", 0) or tile.size[1],
            )
            outlines = placed(tile.as_object(gid, size), record, layer.offset)
            box = placed(tile.as_object(gid, size, whole=True), record, layer.offset)
            labels += [each for each in tile.labels if each.name not in properties]
            category, properties = category or tile.category, tile.properties | properties
        else:
            box = outlines = placed(shape_of(record), record, layer.offset)
        labels += [Label("object", each) for each in (name, category) if each]
        return Thing(
            labels=tuple(dict.fromkeys(labels + property_labels(properties))),
            outlines=outlines,
            name=name,
            category=category,
            identity=str(record.whole("id", 0) or ""),
            rect=bounds_of(list(corners_of(box)) or [origin_of(record, layer.offset)]),
            has_picture=bool(gid),
            is_line_work=not gid and bool(record.values("polygon") or record.values("polyline")),
            properties=properties,
        )

    def _with_template(self, instance: Record) -> tuple[Record, Tilesets]:
        """The object with its template's fields filled in, and the tilesets that its gid is of."""
        if "template" not in instance:
            return instance, self.tilesets
        template, path = self.library.open(instance, "template", self._folder, "template")
        base = template.record("object")
        properties = properties_of(base) | properties_of(instance)
        record = Record(
            {**base.fields, **instance.fields, "properties": properties}, instance.place
        )
        if path not in self._template_tilesets:
            entries = [template.record("tileset")]
            self._template_tilesets[path] = Tilesets(entries, path.parent, self.library, self._cell)
        return record, self.tilesets if "gid" in instance else self._template_tilesets[path]
