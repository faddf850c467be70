"""Options of the commands that read a level."""

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from hangtime.level.load import read_level
from hangtime.level.reading import Reading
from hangtime.level.roles import ROLES, ROLES_FILE
from hangtime.level.world import World

MAX_WARNINGS = 10


def add_level_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(
        "roles in the level",
        "Each names a layer, property, object or IntGrid value or, in a text level, characters, "
        f"and can be repeated. A {ROLES_FILE} beside the level can hold them.",
    )
    group.add_argument(
        "--tile", type=int, metavar="N", help="the side of a text level's tiles (default: 16 px)"
    )
    for role, meaning in ROLES.items():
        group.add_argument(f"--{role}", action="append", metavar="NAME", help=meaning)


def reading_from(args: Namespace, level: str) -> Reading:
    """The level as it was read, even if its roles are unclear. Prints nothing."""
    keys = (role.replace("-", "_") for role in ROLES)
    roles: dict[str, Any] = {key: getattr(args, key) for key in keys}
    return read_level(level, tile=args.tile, **roles)


def world_from(args: Namespace, level: str) -> World:
    """The level's world. Says on stderr what was assumed or approximated."""
    reading = reading_from(args, level)
    world = reading.settled()
    warnings = reading.notes + world.approximations
    if len(warnings) > MAX_WARNINGS:
        rest = len(warnings) - MAX_WARNINGS
        warnings[MAX_WARNINGS:] = [f"and {rest} more, which `hangtime level` lists"]
    for warning in warnings:
        print(f"hangtime: {world.name}: {warning}", file=sys.stderr)
    return world
