"""A level in play: a grid of tiles, and solids that lie off it."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Self, TypedDict, Unpack, get_args

from hangtime.errors import HangtimeError
from hangtime.kernel.constants import FAR, MOVING, ONE, SOLID
from hangtime.kernel.terrain import Terrain
from hangtime.level.buckets import Buckets
from hangtime.level.grid import Cell, Edges, Grid
from hangtime.level.outline import make_shapes
from hangtime.level.route import Route, lay_route
from hangtime.level.solid import Place, Solid
from hangtime.level.tile import LEGEND, START, Kind, Tile, TileLike, as_tile
from hangtime.units import Rect, to_fixed

MAX_CELLS = 25_000_000
MAX_SIDE_TILES = 1_000_000
MAX_TILE_PX = 1024
RECT_WORLD_CELLS = 1_000_000  # a world of rectangles coarsens its empty grid to stay under this

type Point = tuple[float, float]


class Marker(NamedTuple):
    """Something that the level's author placed and that has no role in movement, like a coin."""

    name: str
    rect: Rect
    properties: Mapping[str, Any]


class WorldOptions(TypedDict, total=False):
    tile: float
    origin: Point
    sides: Literal["wall", "open", "endless"]
    top: Literal["open", "wall"]
    bottom: Literal["pit", "wall"]
    y_up: bool
    name: str


class World:
    """Any number of actors can share one, and it can be changed between their steps.

    Lengths are pixels. y grows downward and a box is placed by its top-left corner; with `y_up`,
    y grows upward and a box is placed by its bottom-left corner. Rows always count from the top.

    >>> world = World.from_rows(["@.G", "###"])
    >>> world[1, 1] = "empty"
    >>> world[0, 1].kind, world[1, 1].kind
    (<Kind.SOLID: 1>, <Kind.EMPTY: 0>)
    """

    def __init__(
        self,
        columns: int,
        rows: int,
        *,
        tile: float = 16,
        origin: Point = (0, 0),
        sides: Literal["wall", "open", "endless"] = "wall",
        top: Literal["open", "wall"] = "open",
        bottom: Literal["pit", "wall"] = "pit",
        y_up: bool = False,
        name: str = "level",
    ) -> None:
        self.name = name
        self.y_up = y_up
        self.edges = Edges(sides, top, bottom)
        _check_layout(name, columns, rows, tile, self.edges)
        self.terrain = _empty_terrain(int(columns), int(rows), to_fixed(tile), origin, self.edges)
        self.buckets = Buckets(self.terrain)
        self.grid = Grid(self.terrain, self.buckets, self.edges)
        self.version = 0
        """Goes up with every change."""
        self.edits = 0
        """Goes up with every change but a further move of a solid."""
        self.places: dict[int, Place] = {}
        """Where each solid that the game has moved is now, by its key."""
        self._legend: Mapping[Any, TileLike] = {}
        self.approximations: list[str] = []
        """What the level's file held that the engine could not represent exactly."""
        self.solid_of_shape: dict[int, Solid] = {}
        self._start: tuple[int, int] | None = None
        self._markers: list[tuple[str, tuple[int, int, int, int], Mapping[str, Any]]] = []

    @classmethod
    def from_rows(
        cls,
        rows: str | Iterable[str],
        legend: Mapping[str, TileLike] | None = None,
        **options: Unpack[WorldOptions],
    ) -> Self:
        """From rows of characters. `legend` adds to the usual one, and may name a `"start"`."""
        lines = rows.rstrip("\r\n").split("\n") if isinstance(rows, str) else rows
        lines = [line.rstrip("\r\n") if isinstance(line, str) else line for line in lines]
        return cls.from_array(lines, {**LEGEND, START: "start", **(legend or {})}, **options)

    @classmethod
    def from_array[Key: Hashable](
        cls,
        array: Iterable[Sequence[Key]],
        legend: Mapping[Key, TileLike] | None = None,
        *,
        default: TileLike | None = None,
        start: Point | None = None,
        **options: Unpack[WorldOptions],
    ) -> Self:
        """From rows of numbers, top row first. Without a legend, every value above 0 is solid.

        With one, `default` stands for the values that it leaves out.
        """
        rows = [row.tolist() if hasattr(row, "tolist") else row for row in array]
        world = cls(max(map(len, rows), default=0), len(rows), **options)
        used: set[Any] = set().union(*rows)
        if legend is None:
            if any(isinstance(key, str) for key in used):
                raise HangtimeError(f"{world.name}: holds text; give a legend, or use from_rows")
            legend = {key: "solid" if key and key > 0 else "empty" for key in used}
        elif default is not None:
            legend = dict.fromkeys(used, default) | dict(legend)
        if unknown := used - legend.keys():
            column, row = next(_cells_holding(rows, unknown))
            raise HangtimeError(
                f"{world.name}, line {row + 1}, column {column + 1}: {rows[row][column]!r} is not "
                f"in the legend ({' '.join(map(str, legend))}); replace it, or give it a role"
            )
        starts = {key for key in used if legend[key] == "start"}
        world.grid.fill(
            rows, {key: Tile() if key in starts else as_tile(legend[key]) for key in used}
        )
        for column, row in _cells_holding(rows, starts):
            if world._start:
                raise HangtimeError(
                    f"{world.name}, line {row + 1}, column {column + 1}: a second start; keep one"
                )
            world.start_in(column, row)
        if start is not None:
            world.start = start
        world._legend = {key: tile for key, tile in legend.items() if tile != "start"}
        return world

    @classmethod
    def from_rects(
        cls,
        rects: Iterable[Sequence[float]],
        *,
        start: Point | None = None,
        **options: Unpack[WorldOptions],
    ) -> Self:
        """From solid `(x, y, width, height)` boxes. Below the lowest of them is the pit.

        The sides are open unless you say otherwise.
        """
        boxes = [_as_rect(rect) for rect in rects]
        if not boxes:
            raise HangtimeError(
                "a world of rectangles needs at least one; or use World(columns, rows)"
            )
        for value in (value for box in boxes for value in box):
            to_fixed(value, "a rectangle's place or size")
        left, low = min(box.x for box in boxes), min(box.y for box in boxes)
        width = max(box.x + box.width for box in boxes) - left
        height = max(box.y + box.height for box in boxes) - low
        coarse = max(16, math.ceil(math.sqrt(abs(width * height) / RECT_WORLD_CELLS)))
        options = {
            "tile": min(coarse, MAX_TILE_PX),
            "sides": "open",
            "origin": (left, low),
        } | options
        if options["sides"] == "wall":
            options["tile"] = _tile_that_divides(width, options["tile"])
        columns, rows = (
            max(math.ceil(round(size / options["tile"], 9)), 1) for size in (width, height)
        )
        world = cls(columns, rows, **options)
        for box in boxes:
            world.add_solid(*box)
        world.start = start
        return world

    def __repr__(self) -> str:
        return f"<World {self.name!r}: {self.columns} x {self.rows} tiles of {self.tile:g} px>"

    @property
    def columns(self) -> int:
        return self.terrain.columns

    @property
    def rows(self) -> int:
        return self.terrain.rows

    @property
    def tile(self) -> float:
        """The side of a tile, in px."""
        size = self.terrain.tile
        return size / ONE if size % ONE else size // ONE

    @property
    def rect(self) -> Rect:
        """The grid's bounds."""
        terrain = self.terrain
        width, height = terrain.columns * terrain.tile, terrain.rows * terrain.tile
        return self.rect_of(terrain.left, terrain.top, width, height)

    @property
    def start(self) -> Point | None:
        """Where the middle of a new actor's feet goes."""
        if self._start is None:
            return None
        return self._start[0] / ONE, self.flip(self._start[1], 0) / ONE

    @start.setter
    def start(self, feet: Point | None) -> None:
        self._start = None if feet is None else self.point_in_kernel(feet)

    def start_in(self, column: int, row: int) -> None:
        """Start centred on the bottom edge of a cell."""
        terrain = self.terrain
        x = terrain.left + column * terrain.tile + terrain.tile // 2
        self._start = x, terrain.top + (row + 1) * terrain.tile

    def __getitem__(self, cell: Cell) -> Tile:
        return self.grid.get(*self._checked(cell))

    def __setitem__(self, cell: Cell, tile: TileLike | Hashable) -> None:
        """Takes a value from the legend that the world was made with, too."""
        self.grid.put(*self._checked(cell), as_tile(self._legend.get(tile, tile)))
        self.note_edit()

    def cell_at(self, x: float, y: float) -> Cell:
        """The column and row that hold a point. They may lie outside the grid."""
        terrain = self.terrain
        top = self.flip(to_fixed(y, "y"), 1)
        return (to_fixed(x, "x") - terrain.left) // terrain.tile, (
            top - terrain.top
        ) // terrain.tile

    def cell_rect(self, column: int, row: int) -> Rect:
        terrain = self.terrain
        size = terrain.tile
        return self.rect_of(terrain.left + column * size, terrain.top + row * size, size, size)

    @property
    def solids(self) -> list[Solid]:
        return list(dict.fromkeys(self.solid_of_shape.values()))

    @property
    def moved_solids(self) -> list[Solid]:
        return [solid for solid in self.solids if solid.key in self.places]

    def add_solid(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        kind: Kind | str = Kind.SOLID,
        *,
        rise: float = 0,
        path: Sequence[Point] = (),
        speed: float = 1,
        pause: int = 0,
        loop: bool = False,
        phase: int = 0,
        name: str = "",
    ) -> Solid:
        """Add a box or, with `rise`, a ramp whose right end is that much higher than its left.

        With a `path` it visits those places at `speed` px a frame, waits `pause` frames at each,
        and returns by the same way or, with `loop`, directly. It starts `phase` frames along.
        """
        tile = as_tile(kind)
        if tile.parts:
            raise HangtimeError(f"a solid cannot be a {kind!r}; make a ramp with rise=")
        if path and rise:
            raise HangtimeError("a ramp cannot follow a path; leave out rise or path")
        box = self.box_in_kernel(Rect(x, y, width, height))
        shapes = make_shapes(int(tile.kind) | (MOVING if path else 0), *box, to_fixed(rise, "rise"))
        route = None
        if path:
            down = -1 if self.y_up else 1
            offsets = tuple((to_x - x, down * (to_y - y)) for to_x, to_y in path)
            route = Route(offsets, speed, pause, loop, phase)
            lay_route(route, shapes, self.terrain, self.buckets)
        solid = Solid(self, [self.buckets.add(shape) for shape in shapes], tile.kind, name, route)
        self.solid_of_shape.update(dict.fromkeys(solid.indices, solid))
        self.note_edit()
        return solid

    def remove_solid(self, solid: Solid) -> None:
        if not solid.indices or self.solid_of_shape.get(solid.indices[0]) is not solid:
            raise HangtimeError(
                f"{solid} is not in {self.name}; remove it once, from its own world"
            )
        for index in solid.indices:
            self.buckets.remove(index)
            del self.solid_of_shape[index]
        solid.indices = []
        self.places.pop(solid.key, None)
        self.note_edit()

    def note_edit(self) -> None:
        self.edits += 1
        self.version += 1

    @property
    def markers(self) -> list[Marker]:
        return [Marker(name, self.rect_of(*box), facts) for name, box, facts in self._markers]

    def add_marker(
        self, name: str, rect: Rect, properties: Mapping[str, Any] | None = None
    ) -> None:
        self._markers.append((name, self.box_in_kernel(rect), dict(properties or {})))

    # Between users' coordinates and the kernel's.

    def flip(self, y: Any, height: int) -> Any:
        """Convert a box's fixed-point y either way. The grid covers the same range of y in both."""
        if not self.y_up:
            return y
        return 2 * self.terrain.top + self.terrain.rows * self.terrain.tile - height - y

    def rect_of(self, x: float, y: float, width: int, height: int) -> Rect:
        return Rect(x / ONE, self.flip(y, height) / ONE, width / ONE, height / ONE)

    def point_in_kernel(self, point: Point) -> tuple[int, int]:
        if len(point) != 2:
            raise HangtimeError(
                f"{self.name}: a place is (x, y), got {point}; for a rect, give its midbottom"
            )
        return to_fixed(point[0], "x"), self.flip(to_fixed(point[1], "y"), 0)

    def box_in_kernel(self, rect: Rect) -> tuple[int, int, int, int]:
        # Edges are rounded, not sizes, so that boxes which meet go on meeting.
        x, y = to_fixed(rect.x, "x"), to_fixed(rect.y, "y")
        width = to_fixed(rect.x + rect.width, "a right edge") - x
        height = to_fixed(rect.y + rect.height, "a top or bottom edge") - y
        return x, self.flip(y, height), width, height

    def _checked(self, cell: Cell) -> Cell:
        column, row = cell
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            raise HangtimeError(
                f"{self.name}: no cell ({column}, {row}); columns run from 0 to {self.columns - 1} "
                f"and rows from 0 to {self.rows - 1}"
            )
        return cell


def _as_rect(rect: Sequence[float]) -> Rect:
    try:
        return Rect(*rect)
    except TypeError:
        raise HangtimeError(
            f"a rectangle is (x, y, width, height), got {rect!r:.60}; for a sprite, give its rect"
        ) from None


def _tile_that_divides(width: float, wanted: float) -> float:
    """A side near the one wanted, a whole one if possible, so that a wall stands at the edge."""
    sides = [side for side in range(math.ceil(wanted / 2), int(2 * wanted)) if not width % side]
    return min(sides, key=lambda side: abs(side - wanted), default=0) or max(
        width / max(math.ceil(width / wanted), 1), 1
    )


def _cells_holding[Key](rows: Sequence[Sequence[Key]], keys: set[Key]) -> Iterator[Cell]:
    for row, values in enumerate(rows):
        if keys and not keys.isdisjoint(values):
            yield from ((column, row) for column, value in enumerate(values) if value in keys)


def _check_layout(name: str, columns: int, rows: int, tile: float, edges: Edges) -> None:
    if columns < 1 or rows < 1:
        raise HangtimeError(f"{name}: is empty; a level needs at least one tile")
    if isinstance(tile, Sequence) or not 1 <= tile <= MAX_TILE_PX:
        raise HangtimeError(f"{name}: tiles must be square, from 1 to {MAX_TILE_PX} px, got {tile}")
    if columns * rows > MAX_CELLS or max(columns, rows) > MAX_SIDE_TILES:
        raise HangtimeError(
            f"{name}: {columns:,} x {rows:,} tiles is over the limit of {MAX_CELLS:,} in all and "
            f"{MAX_SIDE_TILES:,} a side; split the level"
        )
    for edge, value in edges._asdict().items():
        choices = get_args(Edges.__annotations__[edge])
        if value not in choices:
            raise HangtimeError(f"{name}: {edge} must be {' or '.join(choices)}, got {value!r}")


def _empty_terrain(columns: int, rows: int, tile: int, origin: Point, edges: Edges) -> Terrain:
    left, top = to_fixed(origin[0], "the origin's x"), to_fixed(origin[1], "the origin's y")
    return Terrain(
        left=left,
        top=top,
        pit=top + rows * tile if edges.bottom == "pit" else FAR,
        tile=tile,
        tile_shift=tile.bit_length() - 1 if tile.bit_count() == 1 else 0,
        columns=columns,
        rows=rows,
        kinds=SOLID,
    )
