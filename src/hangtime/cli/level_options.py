"""Options of the commands that read a level."""

from argparse import ArgumentParser, Namespace

from hangtime.level.load import load_level
from hangtime.level.world import World


def add_level_options(parser: ArgumentParser) -> None:
    parser.add_argument("--tile", type=int, default=16, metavar="N", help="a text tile's px")


def world_from(args: Namespace, level: str) -> World:
    return load_level(level, tile=args.tile)
