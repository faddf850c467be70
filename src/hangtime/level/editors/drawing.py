"""What an editor's file holds, in terms that do not depend on the editor."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from hangtime.level.reading import Question, amount
from hangtime.level.world import Point
from hangtime.units import Rect

MAX_BRUSHES = 50_000  # different tiles, counted in each layer

type LabelKind = Literal[
    "layer", "group", "layer property", "property", "object", "class", "value", "tileset", "tile"
]


class Label(NamedTuple):
    """A name by which something can be given a role."""

    kind: LabelKind
    name: str
    value: str = ""  # a property's value, or the number of a tile or an IntGrid value

    def __str__(self) -> str:
        return f"{self.kind} {self.spelling}"

    @property
    def spelling(self) -> str:
        if self.kind in ("property", "layer property") and self.value != "true":
            return f"{self.name}={self.value}"
        return self.name or self.value

    @property
    def is_off(self) -> bool:
        return self.value in ("false", "0", "0.0") and self.kind != "tile"

    @property
    def is_inherited(self) -> bool:
        return self.kind in ("layer", "group", "layer property")


class Outline(NamedTuple):
    points: tuple[Point, ...]
    closed: bool = True
    flaw: str = ""  # how the points differ from what was drawn
    is_turned: bool = False  # by other than a right angle

    @classmethod
    def of_box(cls, x: float, y: float, width: float, height: float) -> "Outline":
        return cls(((x, y), (x + width, y), (x + width, y + height), (x, y + height)))

    def mapped(self, move: Callable[[float, float], Point]) -> "Outline":
        return self._replace(points=tuple(move(x, y) for x, y in self.points))


@dataclass(eq=False, kw_only=True)
class Item:
    """Something that can have roles."""

    labels: tuple[Label, ...]
    """Its layer's name comes first."""
    outlines: tuple[Outline, ...] = ()
    roles: dict[str, str] = field(default_factory=dict)
    """Each with the name that earned it."""

    @property
    def layer(self) -> str:
        return self.labels[0].name

    @property
    def own_labels(self) -> list[Label]:
        return [label for label in self.labels if not label.is_inherited]


@dataclass(eq=False, kw_only=True)
class Brush(Item):
    """All of a layer's cells that hold one tile. Outlines are px from a cell's top left."""

    count: int
    title: str


@dataclass(eq=False, kw_only=True)
class Thing(Item):
    """An object or an entity. One that is only a point has no outlines."""

    name: str
    category: str  # its class in Tiled
    identity: str  # by which other things refer to it
    rect: Rect
    has_picture: bool = False
    is_line_work: bool = False  # a polygon or a polyline
    properties: Mapping[str, Any] = field(default_factory=dict)
    waypoints: tuple[Point, ...] = ()
    """Places for its top-left corner, if its editor can mark such."""

    @property
    def title(self) -> str:
        called = self.name or self.category or self.identity
        return f"object {called} at {self.rect.x:.0f},{self.rect.y:.0f}px".replace("  ", " ")


class Chunk(NamedTuple):
    """A block of cells, row by row. 0 is an empty one."""

    column: int
    row: int
    columns: int
    cells: array[int]

    @property
    def rows(self) -> int:
        return len(self.cells) // self.columns

    def lines(self) -> Iterator[tuple[int, array[int]]]:
        for number, first in enumerate(range(0, len(self.cells), self.columns), self.row):
            yield number, self.cells[first : first + self.columns]


class TileLayer(NamedTuple):
    chunks: list[Chunk]
    brushes: dict[int, Brush]
    cell: Point  # its width and height
    offset: Point


@dataclass
class Drawing:
    editor: str
    bounds: Rect
    cell: Point
    name: str = ""
    is_endless: bool = False
    """Whether the bounds are only those of the tiles so far."""
    layers: list[TileLayer] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)
    declared: set[Label] = field(default_factory=set)
    """Names that exist, though perhaps on nothing in this level."""
    files: list[Path] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def items(self) -> list[Item]:
        return [*(each for layer in self.layers for each in layer.brushes.values()), *self.things]


def property_labels(properties: Mapping[str, Any], kind: LabelKind = "property") -> list[Label]:
    """Those of the properties, and of the members of any that is a class."""
    tables = [properties, *(value for value in properties.values() if isinstance(value, dict))]
    labels = []
    for name, value in (entry for table in tables for entry in table.items()):
        # One that is empty, or a table, is a mere tag.
        text = "true" if value == "" or isinstance(value, dict) else value
        if isinstance(text, str | int | float):
            is_truth = str(text).lower() in ("true", "false")
            labels.append(Label(kind, name, str(text).lower() if is_truth else str(text)))
    return labels


def bounds_of(points: Iterable[Point]) -> Rect:
    xs, ys = zip(*points, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def corners_of(outlines: Iterable[Outline]) -> Iterator[Point]:
    return (point for outline in outlines for point in outline.points)


def cells_and_objects(items: Iterable[Item]) -> tuple[int, int]:
    counts = [item.count if isinstance(item, Brush) else 0 for item in items]
    return sum(counts), counts.count(0)


def amount_of(items: Iterable[Item]) -> str:
    return amount(*cells_and_objects(items))
