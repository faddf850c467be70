"""What a cell of the grid can hold."""

from collections.abc import Mapping
from enum import IntFlag
from types import MappingProxyType
from typing import NamedTuple

from hangtime.errors import HangtimeError, did_you_mean
from hangtime.kernel import constants


class Kind(IntFlag):
    """What a tile or a solid does. The last four are `SOLID` too, unless `ONE_WAY`."""

    EMPTY = 0
    SOLID = constants.SOLID
    ONE_WAY = constants.ONE_WAY
    HAZARD = constants.HAZARD
    GOAL = constants.GOAL
    LADDER = constants.LADDER
    ICE = constants.ICE
    SPRING = constants.SPRING
    CONVEYOR_LEFT = constants.CONVEYOR_LEFT
    CONVEYOR_RIGHT = constants.CONVEYOR_RIGHT


KIND_NAMES = {str(kind.name).lower().replace("_", "-"): kind for kind in Kind}
SURFACES = Kind.ICE | Kind.SPRING | Kind.CONVEYOR_LEFT | Kind.CONVEYOR_RIGHT


class Part(NamedTuple):
    """A box or a ramp within a cell, in fractions of the cell from its top-left corner."""

    kind: Kind
    x: float
    y: float
    width: float
    height: float
    rise: float = 0  # how much higher the top's right end is than its left; may be negative


class Tile(NamedTuple):
    """A kind that fills the whole cell, and any parts that do not."""

    kind: Kind = Kind.EMPTY
    parts: tuple[Part, ...] = ()

    @classmethod
    def slope(cls, left: float, right: float, kind: Kind = Kind.SOLID) -> "Tile":
        """Ground whose height runs from `left` to `right`, each from 0 to 1."""
        height = max(left, right)
        return cls(parts=(Part(kind, 0, 1 - height, 1, height, right - left),))


type TileLike = Tile | Kind | str
"""A tile, a kind, a name from `TILES` or a character from `LEGEND`."""

TILES: Mapping[str, Tile] = MappingProxyType(
    {
        "empty": Tile(),
        "solid": Tile(Kind.SOLID),
        "one-way": Tile(Kind.ONE_WAY),
        "hazard": Tile(Kind.HAZARD),
        "goal": Tile(Kind.GOAL),
        "ladder": Tile(Kind.LADDER),
        "slope-up": Tile.slope(0, 1),
        "slope-down": Tile.slope(1, 0),
        "ice": Tile(Kind.SOLID | Kind.ICE),
        "spring": Tile(Kind.SOLID | Kind.SPRING),
        "conveyor-left": Tile(Kind.SOLID | Kind.CONVEYOR_LEFT),
        "conveyor-right": Tile(Kind.SOLID | Kind.CONVEYOR_RIGHT),
    }
)

START = "@"
LEGEND: Mapping[str, str] = MappingProxyType(
    {
        ".": "empty",
        " ": "empty",
        "#": "solid",
        "=": "one-way",
        "^": "hazard",
        "G": "goal",
        "H": "ladder",
        "/": "slope-up",
        "\\": "slope-down",
        "~": "ice",
        "*": "spring",
        "<": "conveyor-left",
        ">": "conveyor-right",
    }
)


def as_tile(value: object) -> Tile:
    if isinstance(value, Tile):
        return value
    if isinstance(value, Kind):
        is_bare_surface = value & SURFACES and not value & (Kind.SOLID | Kind.ONE_WAY)
        return Tile(value | Kind.SOLID if is_bare_surface else value)
    if not isinstance(value, str):
        raise HangtimeError(f"{value!r} is not a kind of tile; use one of {', '.join(TILES)}")
    name = LEGEND.get(value, value)
    if name not in TILES:
        raise HangtimeError(
            f"{value!r} is not a kind of tile; {did_you_mean(value, TILES)} "
            f"The kinds are {', '.join(TILES)}"
        )
    return TILES[name]
