"""Writing a world as a level file that reads back the same."""

from collections.abc import Mapping
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from hangtime.errors import HangtimeError
from hangtime.files import PathLike, write_file
from hangtime.level.grid import Edges
from hangtime.level.load import DEFAULT_TILE_PX, project_roles
from hangtime.level.native import FORMAT_VERSION, kind_words
from hangtime.level.solid import Solid
from hangtime.level.tile import LEGEND, START, TILES, Kind, Part, Tile
from hangtime.level.world import World
from hangtime.units import MAX_COORDINATE_PX

SPARE_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFIJKLMNOPQRSTUVWXYZ0123456789"
IDEOGRAPHS = range(0x4E00, 0xA000)  # a long run of printable characters, for when those run out


def save_level(world: World, path: PathLike, *, force: bool = False) -> None:
    """Save any world as `.toml`, or as `.txt` one that the usual legend describes in full.

    A file always has y pointing down; `y_up` is said when it is loaded.
    """
    suffix = Path(path).suffix.lower()
    if suffix not in (".toml", ".txt"):
        raise HangtimeError(f"{path}: a level is saved as .toml or .txt; use one of those endings")
    y_up, world.y_up = world.y_up, False
    try:
        table = _table_of(world)
    finally:
        world.y_up = y_up
    text = _as_toml(table) if suffix == ".toml" else _as_text(table, Path(path))
    write_file(path, text, force=force)


def _table_of(world: World) -> dict[str, Any]:
    """The keys of the TOML format, leaving out those that have their usual value."""
    rows, legend = _draw(world)
    start = world.start
    if start:
        column, row = world.cell_at(start[0], start[1] - world.tile / 2)
        x, y, size, _ = world.cell_rect(column, row)
        is_inside = 0 <= column < world.columns and 0 <= row < world.rows
        if is_inside and start == (x + size / 2, y + size) and rows[row][column] == ".":
            rows[row][column], start = START, None
    edges = zip(Edges._fields, world.edges, Edges(), strict=True)
    table = {
        "tile": world.tile,
        "origin": any(world.rect[:2]) and world.rect[:2],
        **{edge: value for edge, value, usual in edges if value != usual},
        "start": start,
        "approximations": world.approximations,
        "rows": "".join("".join(row) + "\n" for row in rows),
        "legend": legend,
        "solid": [_solid_table(solid) for solid in world.solids],
        "marker": [_filled(marker._asdict(), "name") for marker in world.markers],
    }
    return _filled(table)


def _draw(world: World) -> tuple[list[list[str]], dict[str, Any]]:
    """Rows of characters, and the meaning of those that are not in the usual legend."""
    characters = {TILES[name]: character for character, name in reversed([*LEGEND.items()])}
    spare = chain(SPARE_CHARACTERS, map(chr, IDEOGRAPHS))
    legend = {}

    def character_for(tile: Tile) -> str:
        if tile not in characters:
            characters[tile] = next(spare, "")
            if not characters[tile]:
                raise HangtimeError(f"{world.name}: has too many kinds of tile to save; split it")
            legend[characters[tile]] = _tile_table(tile)
        return characters[tile]

    @cache
    def character_of_flags(flags: int) -> str:
        return "" if flags & Kind.LADDER else character_for(Tile(Kind(flags)))

    # A cell's flags say all about it unless it has shapes, or is a ladder, whose top is one-way.
    flags, stride = world.terrain.tiles, world.columns + 2  # with a border of one tile
    lines = (flags[row * stride + 1 : (row + 1) * stride - 1] for row in range(1, world.rows + 1))
    rows = [list(map(character_of_flags, line)) for line in lines]
    for column, row in world.grid.cell_of_shape.values():
        rows[row][column] = ""
    for row, line in enumerate(rows):
        if "" in line:
            line[:] = [known or character_for(world[at, row]) for at, known in enumerate(line)]
    return rows, legend


def _words(kind: Kind) -> str:
    return " ".join(kind_words(kind)) or "empty"


def _tile_table(tile: Tile) -> str | dict[str, Any]:
    def part_table(part: Part) -> dict[str, Any]:
        return _filled({"kind": _words(part.kind), "rect": part[1:5], "rise": part.rise})

    if not tile.parts:
        return _words(tile.kind)
    return _filled(
        {"kind": tile.kind and _words(tile.kind), "parts": [*map(part_table, tile.parts)]}
    )


def _solid_table(solid: Solid) -> dict[str, Any]:
    rect = solid.rect_at(-solid.route.phase if solid.route else 0)
    kind = solid.kind != Kind.SOLID and _words(solid.kind)
    table = {"name": solid.name, "rect": rect, "kind": kind, "rise": solid.rise}
    if solid.route:
        table["path"] = [(rect.x + dx, rect.y + dy) for dx, dy in solid.route.offsets]
        table |= {key: getattr(solid.route, key) for key in ("speed", "pause", "loop", "phase")}
    return _filled(table)


def _filled(table: Mapping[str, Any], *kept: str) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value or key in kept}


def _as_text(table: dict[str, Any], path: Path) -> str:
    roles, tile = project_roles(path)
    lost = [key for key in table if key not in ("tile", "rows")]
    if table["tile"] != (tile or DEFAULT_TILE_PX):
        lost.append("tile size")
    if roles:
        lost.append("usual legend, which the roles file beside it changes")
    if lost:
        words = {"solid": "solids", "marker": "markers", "legend": "unusual tiles"}
        listed = ", ".join(words.get(key, key) for key in lost)
        raise HangtimeError(
            f"{path}: plain text cannot hold this level's {listed}; save it as .toml"
        )
    return str(table["rows"])


def _as_toml(table: dict[str, Any]) -> str:
    import tomlkit

    rows = tomlkit.string("\n" + table["rows"], literal=True, multiline=True)
    return tomlkit.dumps({"format": FORMAT_VERSION} | _plain(table) | {"rows": rows})


def _plain(value: Any) -> Any:
    """In TOML's own types, which have no None. A whole number of px loses its point."""
    if isinstance(value, Mapping):
        return {_plain(str(key)): _plain(each) for key, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value if each is not None]
    if isinstance(value, float) and value.is_integer() and abs(value) < MAX_COORDINATE_PX:
        return int(value)
    return value if isinstance(value, int | float) else str(value).encode(errors="replace").decode()
