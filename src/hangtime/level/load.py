"""Opening a level by path or bundled name."""

import os
from pathlib import Path
from typing import Unpack

from hangtime.errors import HangtimeError, did_you_mean
from hangtime.files import PathLike, read_text, with_suffixes
from hangtime.level.native import read_native
from hangtime.level.places import Spot, parse_spot, place_goal, place_start
from hangtime.level.reading import Reading, Use
from hangtime.level.roles import ROLES_FILE, RoleOptions, Roles, given_roles, read_roles_file
from hangtime.level.text import read_rows, split_rows
from hangtime.level.world import World

BUNDLED = Path(__file__).with_name("bundled")
DEFAULT_TILE_PX = 16
EDITOR_SUFFIXES = (".tmx", ".tmj", ".xml", ".json", ".ldtk")
# These are no levels, but the same readers know what to say of them.
EDITOR_PART_SUFFIXES = (".tsx", ".tsj", ".tx", ".tj", ".world", ".ldtkl")


def bundled_levels() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.toml"))


def load_level(
    level: PathLike, *, tile: float | None = None, y_up: bool = False, **roles: Unpack[RoleOptions]
) -> World:
    """Open a bundled level, or a text, TOML, Tiled or LDtk (`world.ldtk#Name`) file.

    `tile` is the side of a text level's tiles, 16 px unless the roles file says otherwise. Roles
    such as `solid="Ground"` name what the level's own names leave unclear. `start` and `goal` also
    take an edge such as `"right"`, a cell as `"2,12"`, or `(x, y)` in px.

    >>> load_level("flat", start=(100, 208)).start
    (100.0, 208.0)
    """
    return read_level(level, tile=tile, y_up=y_up, **roles).settled()


def read_level(
    level: PathLike,
    *,
    tile: float | None = None,
    y_up: bool = False,
    **options: Unpack[RoleOptions],
) -> Reading:
    """As `load_level`, but with an account of what was read, and even if roles are unclear."""
    name = os.fspath(level)
    path, part = _locate(level)
    is_native = path.suffix.lower() == ".toml"  # it states its own roles
    shared, shared_tile = ({}, None) if is_native else project_roles(path, part)
    roles = shared | given_roles(options)
    size = next(each for each in (tile, shared_tile, DEFAULT_TILE_PX) if each is not None)
    starts, goals = _take_spots(roles, "start"), _take_spots(roles, "goal")

    reading = _read(path, part, name, roles, size)
    if tile is not None and tile != reading.world.tile:
        reading.notes.append(
            f"it has its own tile size, {reading.world.tile:g} px, so --tile is not used"
        )
    reading.files.insert(0, path)
    if not is_native:
        reading.files.append(path.parent / ROLES_FILE)
    reading.world.y_up = y_up
    if not reading.questions:
        for spot in starts[-1:]:
            place_start(reading.world, spot)
            reading.uses.append(Use("start", spot.text))
        reading.uses += [Use("goal", spot.text, place_goal(reading.world, spot)) for spot in goals]
    return reading


def levels_in(file: PathLike) -> list[str]:
    """The name of each level in an LDtk project of several. Anything else is its own level."""
    name = os.fspath(file)
    if not name.lower().endswith(".ldtk"):
        return [name]
    from hangtime.level.editors.ldtk import level_names

    parts = level_names(Path(name))
    return [f"{name}#{part}" for part in parts] if len(parts) > 1 else [name]


def project_roles(path: Path, part: str = "") -> tuple[Roles, float | None]:
    """The roles and tile size that the file beside a level gives it, if there is one."""
    file = path.parent / ROLES_FILE
    if not os.path.isfile(file):
        return {}, None
    return read_roles_file(file, f"{path.name}#{part}" if part else path.name)


def _locate(level: PathLike) -> tuple[Path, str]:
    """The file, and the name of the level within it."""
    name = os.fspath(level)
    if isinstance(level, str) and name.lower() in bundled_levels():
        return BUNDLED / f"{name.lower()}.toml", ""
    project, _, part = name.rpartition("#")
    if project.lower().endswith((".ldtk", ".json")):
        return Path(project), part
    if not Path(name).suffix and not os.path.exists(name):
        bundled = bundled_levels()
        mend = did_you_mean(name, with_suffixes(Path(name)) or bundled)
        raise HangtimeError(
            f"{name}: is neither a bundled level nor a file; {mend} "
            f"The bundled levels are {', '.join(bundled)}"
        )
    return Path(name), ""


def _take_spots(roles: Roles, role: str) -> list[Spot]:
    """Remove the places from a role's names. It stays given, so that nothing is guessed for it."""
    if role not in roles:
        return []
    spots = {name: parse_spot(name) for name in roles[role].names}
    roles[role] = roles[role]._replace(names=tuple(name for name in spots if not spots[name]))
    return [spot for spot in spots.values() if spot]


def _read(path: Path, part: str, name: str, roles: Roles, tile: float) -> Reading:
    suffix = path.suffix.lower()
    if suffix == ".toml":
        return read_native(path, name, roles, tile)
    if suffix in EDITOR_SUFFIXES + EDITOR_PART_SUFFIXES:
        from hangtime.level.editors import read_editor_level

        return read_editor_level(path, part, name, roles)
    if suffix == ".csv":
        raise HangtimeError(
            f"{name}: a CSV file has no tile size or names; open the map that it was exported "
            "from, or pass its numbers to World.from_array"
        )
    return read_rows(split_rows(read_text(path), name), roles, tile=tile, name=name)
