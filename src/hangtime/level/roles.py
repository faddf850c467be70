"""The roles that parts of a level can have, and how a user gives them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from hangtime.errors import HangtimeError, did_you_mean
from hangtime.files import read_toml
from hangtime.level.tile import TILES, Kind, Tile
from hangtime.level.world import Point

ROLES_FILE = "hangtime.toml"
MAX_ROLES_FILE_BYTES = 1 << 20

ROLES = {
    "solid": "ground, walls and ceilings",
    "one-way": "platforms that can be jumped through from below",
    "hazard": "what kills",
    "ladder": "what can be climbed",
    "start": "where the body starts; also left, right, COLUMN,ROW or X,Ypx",
    "goal": "what ends the level; also left, right, top, bottom, COLUMN,ROW or X,Ypx",
    "slope-up": "45-degree slopes that rise to the right",
    "slope-down": "45-degree slopes that fall to the right",
    "ice": "slippery ground",
    "spring": "ground that throws the body up",
    "conveyor-left": "ground that carries the body left",
    "conveyor-right": "ground that carries the body right",
    "moving": "objects that are moving platforms",
    "ignore": "what has no role, whatever it is called",
}

type Names = str | int | Sequence[str | int] | None


class RoleOptions(TypedDict, total=False):
    """Each names layers, properties, objects, IntGrid values or, in text, characters."""

    solid: Names
    one_way: Names
    hazard: Names
    ladder: Names
    start: Names | Point
    goal: Names | Point
    slope_up: Names
    slope_down: Names
    ice: Names
    spring: Names
    conveyor_left: Names
    conveyor_right: Names
    moving: Names
    ignore: Names


class Given(NamedTuple):
    """The names that a user gave for one role."""

    names: tuple[str, ...]
    file: Path | None = None  # the roles file, which speaks for levels that may lack the names

    def origin(self, role: str) -> str:
        return f"{role} in {self.file}" if self.file else f"--{role}"


type Roles = dict[str, Given]


def given_roles(options: Mapping[str, Any], file: Path | None = None) -> Roles:
    """Check roles as keywords or a roles file give them."""
    roles = {}
    for key, value in options.items():
        role = key.lower().replace("_", "-")
        place = f"{file}: " if file else ""
        if role not in ROLES:
            raise HangtimeError(f"{place}{key} is not a role; {did_you_mean(role, ROLES)}")
        if value is None:
            continue
        names = list(value) if isinstance(value, list | tuple) else [value]
        if role in ("start", "goal") and _is_point(names):
            names = [f"{names[0]},{names[1]}px"]
        if not all(type(name) in (str, int) for name in names):
            raise HangtimeError(f'{place}{key} must be a name or a list of names, like "Ground"')
        roles[role] = Given(tuple(str(name) for name in names if name != ""), file)
    return roles


def _is_point(values: Sequence[object]) -> bool:
    return len(values) == 2 and all(isinstance(value, int | float) for value in values)


def read_roles_file(file: Path, level_name: str) -> tuple[Roles, float | None]:
    """The roles and tile size that a project's file gives to one of its levels.

    Keys at the top hold for every level, and those in a table for the levels that its name matches.
    """
    from fnmatch import fnmatchcase

    table = read_toml(file, MAX_ROLES_FILE_BYTES)
    sections = {key: value for key, value in table.items() if isinstance(value, dict)}
    shared = {key: value for key, value in table.items() if key not in sections}
    if shared.pop("format", 1) != 1:
        raise HangtimeError(f"{file}: this Hangtime reads format 1 only; upgrade it")
    spellings = {level_name.casefold(), level_name.partition("#")[0].casefold()}
    roles: Roles = {}
    tile = None
    for pattern, section in [("*", shared), *sections.items()]:
        size = section.pop("tile", None)
        if type(size) not in (int, float, type(None)):
            raise HangtimeError(f"{file}: tile must be a number of px, like 16")
        if "." not in pattern and "*" not in pattern:
            raise HangtimeError(
                f'{file}: [{pattern}] is not a level\'s file name; write ["cave.tmx"] or ["*.txt"]'
            )
        given = given_roles(section, file)
        if any(fnmatchcase(name, pattern.casefold()) for name in spellings):
            roles |= given
            tile = tile if size is None else size
    return roles, tile


def kind_for(roles: Iterable[str]) -> Kind:
    """What a thing with all these roles is. A one-way or a ladder on solid ground is not solid."""
    kind = Kind.EMPTY
    for role in roles:
        tile = TILES.get(role, Tile())
        kind |= tile.parts[0].kind if tile.parts else tile.kind
    return kind & ~Kind.SOLID if kind & (Kind.ONE_WAY | Kind.LADDER) else kind


def tile_for(roles: Collection[str]) -> Tile:
    kind = kind_for(roles)
    for slope in ("slope-up", "slope-down"):
        if slope in roles:
            return Tile(parts=(TILES[slope].parts[0]._replace(kind=kind),))
    return Tile(kind)


def gives_solid(roles: Iterable[str]) -> bool:
    """Whether any of the roles is solid, be it as ice, a slope or under a one-way tile."""
    return any(Kind.SOLID in kind_for([role]) for role in roles)
