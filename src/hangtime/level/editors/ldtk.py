"""Reading one level of an LDtk project."""

from array import array
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from hangtime.errors import HangtimeError, did_you_mean
from hangtime.level.budget import check_limit
from hangtime.level.editors.cell_data import check_sizes, decode_cells
from hangtime.level.editors.documents import (
    MAX_NAMED,
    MAX_WHOLE,
    Record,
    linked_file,
    read_document,
)
from hangtime.level.editors.drawing import (
    MAX_BRUSHES,
    Brush,
    Chunk,
    Drawing,
    Label,
    Outline,
    Thing,
    TileLayer,
    property_labels,
)
from hangtime.level.reading import Question, quoted
from hangtime.level.world import Point
from hangtime.units import Rect

DEFAULT_GRID_PX = 16


def read_ldtk(project: Record, path: Path, name: str) -> Drawing:
    levels = _levels_of(project)
    level = _choose(levels, name, project)
    files = []
    if "layerInstances" not in level and "externalRelPath" in level:
        files.append(linked_file(level, "externalRelPath", path.parent))
        level = read_document(files[0])
    layers = level.records("layerInstances", "layer", "__identifier")
    grids = [layer for layer in layers if layer.text("__type") == "IntGrid"]
    painted = [layer for layer in layers if layer.text("__type") == "Tiles"]
    check_sizes(level, [_size_of(layer) for layer in grids + painted])
    count = sum(len(layer.values("entityInstances")) for layer in layers)
    check_limit(level.place, count, MAX_NAMED, "entities")

    cell = _cell_of((grids + layers)[0]) if layers else (DEFAULT_GRID_PX, DEFAULT_GRID_PX)
    bounds = Rect(0, 0, level.whole("pxWid", least=1), level.whole("pxHei", least=1))
    drawing = Drawing("LDtk", bounds, cell, files=files)
    definitions = project.record("defs")
    values = {each.whole("uid"): _values_of(each) for each in definitions.records("layers")}
    tags = {each.whole("uid"): _tags_of(each) for each in definitions.records("tilesets")}
    drawing.layers += [
        _int_grid(each, values.get(each.whole("layerDefUid", 0), {})) for each in grids
    ]
    drawing.layers += [
        _tiles(each, tags.get(each.whole("__tilesetDefUid", 0), {})) for each in painted
    ]
    kinds = {each.text("identifier"): each for each in definitions.records("entities")}
    for layer in layers:
        drawing.declared.add(_label_of(layer))
        entities = layer.records("entityInstances", "entity", "__identifier")
        drawing.things += [_entity(entity, layer, kinds) for entity in entities]
    for table in (*values.values(), *tags.values()):
        drawing.declared.update(label for labels in table.values() for label in labels)
    drawing.declared.update(Label("object", kind) for kind in kinds)
    if not name and len(levels) > 1:
        drawing.notes.append(f"this is its first level, {next(iter(levels))}")
        choices = tuple((quoted(f"{path}#{each}"), "") for each in levels)
        drawing.questions.append(Question(f"holds {len(levels)} levels; name one:", choices))
    return drawing


def level_names(path: Path) -> list[str]:
    return list(_levels_of(read_document(path)))


class _Level(NamedTuple):
    name: str
    full_name: str  # World/Name
    record: Record


def _levels_of(project: Record) -> dict[str, _Level]:
    """By name or, where worlds share a name, by full name."""
    levels = [
        _Level(name := level.text("identifier"), f"{world.text('identifier')}/{name}", level)
        for world in (project, *project.records("worlds"))
        for level in world.records("levels", "level", "identifier")
    ]
    uses = Counter(level.name for level in levels)
    return {level.full_name if uses[level.name] > 1 else level.name: level for level in levels}


def _choose(levels: dict[str, _Level], name: str, project: Record) -> Record:
    if not levels:
        raise HangtimeError(f"{project.place}: holds no levels; add one in LDtk")
    if name in levels:
        return levels[name].record
    for known, level in levels.items():
        if name.casefold() in ("", known.casefold(), level.full_name.casefold()):
            return level.record
    raise HangtimeError(
        f"{project.place}: has no level {name}; {did_you_mean(name, levels)} "
        f"Its levels are {', '.join(levels)}"
    )


def _values_of(definition: Record) -> dict[int, list[Label]]:
    """The labels of an IntGrid's values: each one's own, and its group's."""
    groups = {
        group.whole("uid"): [Label("class", group.text("identifier"))]
        for group in definition.records("intGridValuesGroups")
        if "identifier" in group
    }
    values = {}
    for position, entry in enumerate(definition.records("intGridValues"), 1):
        number = entry.whole("value", position)
        own = Label("value", entry.text("identifier"), str(number))
        values[number] = [own, *groups.get(entry.whole("groupUid", 0), [])]
    return values


def _tags_of(tileset: Record) -> dict[int, list[Label]]:
    tags: dict[int, list[Label]] = {}
    for tag in tileset.records("enumTags"):
        numbers = tag.values("tileIds")
        for number in decode_cells(tag, numbers, len(numbers)):
            tags.setdefault(number, []).append(Label("class", tag.text("enumValueId")))
    return tags


def _int_grid(layer: Record, values: dict[int, list[Label]]) -> TileLayer:
    columns, rows = _size_of(layer)
    numbers = layer.values("intGridCsv")
    if "intGridCsv" not in layer and "intGrid" in layer:  # before LDtk 0.8, counting from 0
        filled = {cell.whole("coordId"): cell.whole("v") + 1 for cell in layer.records("intGrid")}
        numbers = [filled.get(index, 0) for index in range(columns * rows)]
    cells = decode_cells(layer, numbers, columns * rows)
    counts = Counter(filter(None, cells))
    labels = {number: values.get(number, [Label("value", "", str(number))]) for number in counts}
    return _layer_of(layer, cells, counts, labels)


def _tiles(layer: Record, tags: dict[int, list[Label]]) -> TileLayer:
    """Cells hold a tile's id plus one. Of tiles in a stack, a tagged one is kept."""
    (columns, rows), (size, _) = _size_of(layer), _cell_of(layer)
    cells = array("I", [0]) * (columns * rows)
    for tile in layer.records("gridTiles"):
        x, y = tile.pair("px")
        column, row, number = int(x // size), int(y // size), tile.whole("t", least=0)
        if (
            0 <= column < columns
            and 0 <= row < rows
            and cells[row * columns + column] - 1 not in tags
        ):
            cells[row * columns + column] = (number + 1) % MAX_WHOLE
    counts = Counter(filter(None, cells))
    labels = {key: [Label("tile", "", str(key - 1)), *tags.get(key - 1, [])] for key in counts}
    return _layer_of(layer, cells, counts, labels)


def _layer_of(
    layer: Record, cells: array[int], counts: Counter[int], labels: dict[int, list[Label]]
) -> TileLayer:
    check_limit(layer.place, len(counts), MAX_BRUSHES, "different values")
    own = _label_of(layer)
    brushes = {
        key: Brush(labels=(own, *labels[key]), count=count, title=str(labels[key][0]))
        for key, count in sorted(counts.items())
    }
    chunk = Chunk(0, 0, _size_of(layer)[0], cells)
    return TileLayer([chunk], brushes, _cell_of(layer), _offset_of(layer))


def _entity(entity: Record, layer: Record, kinds: dict[str, Record]) -> Thing:
    name = entity.text("__identifier")
    kind = kinds.get(name, entity)  # before LDtk 0.8, only this has the size and the pivot
    x, y = entity.pair("px")
    across, down = entity.pair("__pivot", (kind.number("pivotX", 0), kind.number("pivotY", 0)))
    (size, _), (left, top) = _cell_of(layer), _offset_of(layer)
    width, height = (
        entity.whole(side, kind.whole(side, size), least=1) for side in ("width", "height")
    )
    left, top = left - across * width, top - down * height
    fields = entity.records("fieldInstances", "field", "__identifier")
    properties: dict[str, Any] = {f.text("__identifier"): f.fields.get("__value") for f in fields}
    tags = [Label("class", tag) for tag in entity.values("__tags") if isinstance(tag, str)]
    return Thing(
        labels=(_label_of(layer), Label("object", name), *tags, *property_labels(properties)),
        outlines=(Outline.of_box(left + x, top + y, width, height),),
        name=name,
        category="",
        identity=entity.text("iid"),
        rect=Rect(left + x, top + y, width, height),
        has_picture=True,
        properties=properties,
        waypoints=tuple(
            (left + (cell.whole("cx") + across) * size, top + (cell.whole("cy") + down) * size)
            for cell in _points_in(fields)
        ),
    )


def _points_in(fields: list[Record]) -> Iterator[Record]:
    for field in fields:
        if field.text("__type") == "Array<Point>":
            points = [point for point in field.values("__value") if point is not None]
            yield from Record({"points": points}, field.place).records("points")
        elif field.text("__type") == "Point" and "__value" in field:
            yield field.record("__value")


def _label_of(layer: Record) -> Label:
    return Label("layer", layer.text("__identifier"))


def _size_of(layer: Record) -> tuple[int, int]:
    return layer.whole("__cWid", least=1), layer.whole("__cHei", least=1)


def _cell_of(layer: Record) -> tuple[int, int]:
    size = layer.whole("__gridSize", least=1)
    return size, size


def _offset_of(layer: Record) -> Point:
    return layer.number("__pxTotalOffsetX", 0), layer.number("__pxTotalOffsetY", 0)
