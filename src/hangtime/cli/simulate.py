"""`hangtime simulate`"""

import sys
from argparse import ArgumentParser, Namespace
from itertools import batched, chain

from hangtime.actor import Actor
from hangtime.cli.level_options import add_level_options, world_from
from hangtime.cli.options import add_profile_options, profile_from
from hangtime.replay import TRACE_HEADER, read_inputs, trace

LINES_PER_WRITE = 4096


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--level", default="flat", metavar="L", help="a file or a bundled level")
    parser.add_argument(
        "--inputs",
        required=True,
        metavar="F.csv",
        help="a CSV file with a buttons column, or - for standard input",
    )
    add_profile_options(parser)
    add_level_options(parser)


def run(args: Namespace) -> int:
    actor = Actor(profile_from(args), world_from(args, args.level))
    lines = chain([TRACE_HEADER + "\n"], trace(actor, read_inputs(args.inputs)))
    for block in batched(lines, LINES_PER_WRITE, strict=False):
        sys.stdout.write("".join(block))
    if actor.dead:
        causes = " and ".join(event.kind for event in actor.events if event.is_death)
        print(f"hangtime: stopped on frame {actor.frame}: {causes}", file=sys.stderr)
    return 0
