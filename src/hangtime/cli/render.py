"""`hangtime render`"""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from hangtime.cli.level_options import add_level_options, world_from
from hangtime.cli.options import add_force_option, add_profile_options, profile_from
from hangtime.errors import HangtimeError
from hangtime.extras import require
from hangtime.files import refuse_to_replace, write_file
from hangtime.replay import read_inputs


def add_arguments(parser: ArgumentParser) -> None:
    level = parser.add_mutually_exclusive_group()
    level.add_argument("name", nargs="?", metavar="LEVEL", help="a file or a bundled level")
    level.add_argument("--level", metavar="L", help="the same as LEVEL (default: flat)")
    parser.add_argument(
        "--inputs", "--replay", metavar="F.csv", help="a replay (default: one running jump)"
    )
    parser.add_argument(
        "-o", "--output", required=True, metavar="F", help="a .gif, or a .png for a strobe picture"
    )
    parser.add_argument("--race", action="store_true", help="add the presets as ghosts")
    parser.add_argument("--zoom", type=float, metavar="Z", help="picture px to a level px")
    parser.add_argument(
        "--size", type=_size, default="720x360", metavar="WxH", help="a GIF's (default: 720x360)"
    )
    parser.add_argument(
        "--every", type=int, default=6, metavar="N", help="frames between a strobe's bodies"
    )
    add_force_option(parser)
    add_profile_options(parser)
    add_level_options(parser)


def run(args: Namespace) -> int:
    require("studio", "drawing a picture", "PIL")
    from hangtime.picture import film

    suffix = Path(args.output).suffix.lower()
    if suffix not in (".gif", ".png"):
        raise HangtimeError(f"{args.output}: is neither a .gif nor a .png; name it as one")
    refuse_to_replace(args.output, args.force)
    profile, world = profile_from(args), world_from(args, args.name or args.level or "flat")
    inputs = read_inputs(args.inputs) if args.inputs else film.running_jump(profile)
    runs = film.play(profile, world, inputs, with_rivals=args.race)
    if suffix == ".gif":
        content = film.gif(world, runs, profile.fps, size=args.size, zoom=args.zoom)
    else:
        content = film.strobe(world, runs, every=args.every, zoom=args.zoom).png()
    write_file(args.output, content, force=args.force)
    print(f"hangtime: drew {len(runs[0].moments) - 1} frames in {args.output}", file=sys.stderr)
    return 0


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([1-9]\d{1,3})[xX]([1-9]\d{1,3})", text)):
        raise ArgumentTypeError(
            f"give a width and height from 10 to 9999, like 640x360, not {text}"
        )
    return int(match[1]), int(match[2])
