"""`hangtime export`"""

import sys
from argparse import ArgumentParser, Namespace

from hangtime.cli.level_options import add_level_options, world_from
from hangtime.cli.options import add_force_option, add_profile_options, profile_from
from hangtime.export import TARGETS, export
from hangtime.export.options import parse_numbers


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--target", required=True, choices=TARGETS, help="what to write")
    parser.add_argument(
        "--level", default="flat", metavar="L", help="a file or a bundled level (default: flat)"
    )
    parser.add_argument("-o", "--output", required=True, metavar="DIR", help="the folder to fill")
    add_force_option(parser)
    add_profile_options(parser)
    add_level_options(parser)

    game = parser.add_argument_group("fitting an existing game")
    game.add_argument("--prefix", metavar="WORD", help="begin every public name with this")
    game.add_argument(
        "--pad",
        action="append",
        metavar="BUTTON=MASK,...",
        help="the game's own bits, like left=0x02,right=0x01,jump=0x80; others are never down",
    )
    game.add_argument(
        "--own-tiles",
        nargs="?",
        const=True,
        default=False,
        metavar="KIND,...",
        help="ask the game what is in a cell; naming kinds, like one-way,hazard, drops the rest",
    )
    game.add_argument(
        "--offsets",
        action="append",
        default=[],
        metavar="FIELD=N,...",
        help="z80: where a body's fields lie from IX",
    )


def run(args: Namespace) -> int:
    exported = export(
        profile_from(args),
        world_from(args, args.level),
        args.target,
        args.output,
        prefix=args.prefix,
        pad=parse_numbers(args.pad) if args.pad else None,
        own_tiles=args.own_tiles,
        offsets=parse_numbers(args.offsets),
        force=args.force,
    )
    for path in exported.files:
        print(path)
    print(f"hangtime: {exported.advice}", file=sys.stderr)
    return 0
