"""`hangtime retime`"""

from argparse import ArgumentParser, Namespace

from hangtime.cli.jump_output import add_output_options, check_output, deliver
from hangtime.cli.options import add_profile_options, profile_from
from hangtime.design import retime


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--fps", type=float, required=True, metavar="HZ", help="the new frame rate")
    add_profile_options(parser)
    add_output_options(parser)


def run(args: Namespace) -> int:
    check_output(args)
    return deliver(retime(profile_from(args), args.fps), args)
