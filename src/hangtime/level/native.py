"""Hangtime's own level format: TOML that can hold any world."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hangtime.errors import HangtimeError, did_you_mean
from hangtime.files import read_toml
from hangtime.level.budget import Budget, check_reach
from hangtime.level.grid import Edges
from hangtime.level.reading import Reading, Use, blaming
from hangtime.level.roles import ROLES_FILE, Roles
from hangtime.level.text import USUAL, read_rows, split_rows
from hangtime.level.tile import KIND_NAMES, TILES, Kind, Part, Tile, as_tile
from hangtime.level.world import World
from hangtime.units import Rect

FORMAT_VERSION = 1

# What each key holds, as an example of it. A list of one stands for a list of any length.
_LEVEL = {
    "format": 1,
    "rows": "@.G",
    "tile": 16.0,
    "origin": [0.0, 0.0],
    "sides": "wall",
    "top": "open",
    "bottom": "pit",
    "start": [24.0, 208.0],
    "approximations": ["text"],
    "legend": {},
    "solid": [{}],
    "marker": [{}],
}
_BOX = {"rect": [0.0, 0.0, 48.0, 16.0], "kind": "solid", "rise": 8.0}
_SOLID = _BOX | {
    "path": [[64.0, 0.0]],
    "speed": 1.5,
    "pause": 30,
    "loop": True,
    "phase": 0,
    "name": "lift",
}
_MARKER = {"name": "coin", "rect": _BOX["rect"], "properties": {}}
_TILE = {"kind": "solid", "parts": [{}]}


def read_native(path: Path, name: str, roles: Roles, tile: float) -> Reading:
    table = read_toml(path)
    with blaming(name):
        if type(table.get("format")) is int and table["format"] != FORMAT_VERSION:
            raise HangtimeError(f"this Hangtime reads format {FORMAT_VERSION} only; upgrade it")
        if "rows" not in table:
            cause = "is the roles file" if path.name == ROLES_FILE else "has no rows"
            raise HangtimeError(f"{cause}; a level is TOML with rows = '''...''' at its top")
        _check_keys(table, _LEVEL)
    size = table.get("tile", tile)
    legend, shaped = dict(USUAL), {}
    for character, meaning in table.get("legend", {}).items():
        with blaming(name, f"legend {character!r}"):
            if len(character) != 1:
                raise HangtimeError("must be one character; give each its own line")
            if meaning == "start":
                legend[character] = ("start",)
            else:
                shaped[character] = _tile_from(meaning, size)
                legend[character] = _roles_of(shaped[character])
    layout = {key: table[key].lower() for key in Edges._fields if key in table}
    layout |= {"tile": size, "origin": table.get("origin", (0, 0))}
    rows = split_rows(table["rows"], f"{name}, rows")
    reading = read_rows(rows, roles, legend, shaped, name=name, **layout)
    reading.format = "Hangtime"
    reading.world.approximations += table.get("approximations", [])
    if "start" in table and "start" not in roles:
        with blaming(name, "start"):
            reading.world.start = table["start"]
    _add_solids(reading, table.get("solid", []), keep_goals="goal" not in roles)
    _add_markers(reading.world, table.get("marker", []))
    return reading


def kind_words(kind: Kind) -> tuple[str, ...]:
    return tuple(word for word, flag in KIND_NAMES.items() if flag in kind)


def _add_solids(reading: Reading, tables: list[dict[str, Any]], *, keep_goals: bool) -> None:
    counts: Counter[str] = Counter()
    budget = Budget(reading.world)
    for number, table in enumerate(tables, 1):
        with blaming(reading.world.name, f"solid {number}"):
            _check_keys(table, _SOLID, "rect")
            kind = _kind_from(table.pop("kind", "solid"))
            if kind == Kind.GOAL and not keep_goals:
                continue
            rect = Rect(*table.pop("rect"))
            budget.for_solid(rect, table.get("path", ()))
            reading.world.add_solid(*rect, kind, **table)
        counts.update(kind_words(kind))
        if "path" in table:
            counts["moving"] += 1
    reading.uses += [Use(role, "[[solid]]", objects=count) for role, count in counts.items()]


def _add_markers(world: World, tables: list[dict[str, Any]]) -> None:
    for number, table in enumerate(tables, 1):
        with blaming(world.name, f"marker {number}"):
            _check_keys(table, _MARKER, "name", "rect")
            world.add_marker(table["name"], Rect(*table["rect"]), table.get("properties"))


def _tile_from(meaning: object, size: float) -> Tile:
    if isinstance(meaning, str):
        return TILES.get(meaning) or Tile(_kind_from(meaning))
    if not isinstance(meaning, dict):
        raise HangtimeError('must be a kind of tile, like "solid", or a table of its parts')
    _check_keys(meaning, _TILE)
    parts = []
    for table in meaning.get("parts", []):
        _check_keys(table, _BOX, "rect")
        x, y, width, height = table["rect"]
        rise = table.get("rise", 0)
        parts.append(Part(_kind_from(table.get("kind", "solid")), x, y, width, height, rise))
    tile = Tile(_kind_from(meaning.get("kind", "empty")), tuple(parts))
    check_reach(tile)
    World(1, 1, tile=size)[0, 0] = tile  # so that a bad part is blamed on the legend
    return tile


def _kind_from(text: str) -> Kind:
    """From words like "solid hazard". Ice, springs and conveyors are solid by default."""
    kind = Kind.EMPTY
    for word in text.lower().replace("_", "-").split():
        if word != "empty" and word not in KIND_NAMES:
            raise HangtimeError(f"{word!r} is not a kind; {did_you_mean(word, KIND_NAMES)}")
        kind |= KIND_NAMES.get(word, Kind.EMPTY)
    return kind if Kind.LADDER in kind else as_tile(kind).kind


def _roles_of(tile: Tile) -> tuple[str, ...]:
    kinds = (tile.kind, *(part.kind for part in tile.parts))
    return tuple(dict.fromkeys(word for kind in kinds for word in kind_words(kind))) or ("empty",)


def _check_keys(table: Mapping[str, Any], examples: Mapping[str, Any], *needed: str) -> None:
    for key, value in table.items():
        if key not in examples:
            raise HangtimeError(f"there is no key {key!r}; {did_you_mean(key, examples)}")
        if not _is_like(value, examples[key]):
            raise HangtimeError(
                f"{key} holds the wrong thing; write it like {_sample(key, examples)}"
            )
    for key in needed:
        if key not in table:
            raise HangtimeError(f"has no {key}; add one, like {_sample(key, examples)}")


def _sample(key: str, examples: Mapping[str, Any]) -> str:
    example = examples[key]
    if example in ({}, [{}]):
        return f"[[{key}]]" if example else f"[{key}]"
    return f"{key} = " + repr(example).replace(".0", "").replace("'", '"').lower()


def _is_like(value: object, example: object) -> bool:
    if isinstance(example, list) and isinstance(value, list):
        has_length = len(example) in (1, len(value))
        return has_length and all(_is_like(each, example[0]) for each in value)
    return type(value) is type(example) or (type(value), type(example)) == (int, float)
