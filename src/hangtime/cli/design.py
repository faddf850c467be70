"""`hangtime design`"""

from argparse import ArgumentParser, Namespace

from hangtime.cli.jump_output import add_output_options, add_tile_option, check_output, deliver
from hangtime.cli.options import add_profile_options, profile_from
from hangtime.design import design
from hangtime.errors import HangtimeError

TARGETS = ("height", "rise_frames", "min_height", "fall_frames", "distance")


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "A length is px, or tiles like 3t or 3tiles. Seconds are like 0.4 or 1/3."
    parser.add_argument("--height", metavar="H", help="of the held jump from standing")
    _add_time(parser, "rise", "from the press to the peak")
    parser.add_argument("--min-height", metavar="H", help="of a one-frame tap")
    _add_time(parser, "fall", "from the peak to the landing")
    parser.add_argument("--distance", metavar="D", help="of the held jump from top speed")
    add_tile_option(parser)
    add_profile_options(parser)
    add_output_options(parser)


def _add_time(parser: ArgumentParser, name: str, help: str) -> None:
    def seconds(text: str) -> str:
        return text if text[-1:].isalpha() else f"{text}s"

    either = parser.add_mutually_exclusive_group()
    either.add_argument(f"--{name}-frames", metavar="N", help=help)
    either.add_argument(
        f"--{name}-time", dest=f"{name}_frames", type=seconds, metavar="S", help="or in seconds"
    )


def run(args: Namespace) -> int:
    targets = {name: getattr(args, name) for name in TARGETS}
    if all(value is None for value in targets.values()):
        raise HangtimeError("design needs something to aim for, like --height 48 --rise-frames 20")
    check_output(args)
    base = profile_from(args)
    profile = design(base, **targets, tile=args.tile)
    changed = [key for key, value in profile.own.items() if value != base[key]]
    return deliver(profile, args, [f"changed: {', '.join(changed) or 'nothing'}", ""])
