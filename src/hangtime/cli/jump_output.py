"""What the commands that measure and make jumps have in common."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from hangtime.cli.options import add_force_option
from hangtime.design import Arc, Measures, measure_all
from hangtime.design.terminal import brief, table
from hangtime.errors import HangtimeError
from hangtime.files import refuse_to_replace
from hangtime.profile.profile import Profile


def add_tile_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--tile", type=int, default=16, metavar="N", help="the side of a tile in px (default: 16)"
    )


def add_output_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", metavar="F.toml", help="save the profile here instead of printing it"
    )
    add_force_option(parser)


def check_output(args: Namespace) -> None:
    if args.output:
        refuse_to_replace(args.output, args.force)


def deliver(profile: Profile, args: Namespace, remarks: Iterable[str] = ()) -> int:
    """Save or print a new profile, and say how it jumps."""
    if args.output:
        profile.save(args.output, force=args.force)
    else:
        print(profile.to_toml(), end="")
    try:
        jumps = measure_all(profile.replace({"jump.air_jumps": 0}))
        lines = [*remarks, summary(jumps.standing, jumps)]
    except HangtimeError as error:
        lines = [*remarks, str(error)]
    print("\n".join(lines), file=sys.stdout if args.output else sys.stderr)
    return 0


def summary(arc: Arc, jumps: Measures) -> str:
    rows = [
        ("height", f"{brief(arc.height)} px"),
        ("rise", duration(arc.rise_frames, arc)),
        ("fall", duration(arc.fall_frames, arc)),
        ("in the air", duration(arc.air_frames, arc)),
        ("smallest hop", f"{brief(jumps.tap.height)} px"),
        (
            "from a run",
            f"{brief(jumps.running.distance)} px far, {brief(jumps.running.height)} px high",
        ),
    ]
    return table(rows, left={0, 1})


def duration(frames: int, arc: Arc) -> str:
    return f"{frames} frame{'' if frames == 1 else 's'} ({frames / arc.fps:.2f} s)"


def plain(number: float) -> float:
    """For JSON: 45, not 45.0."""
    return int(number) if number == int(number) else number


def figures(arc: Arc, jumps: Measures) -> dict[str, float]:
    values = {
        "height": arc.height,
        "rise_frames": arc.rise_frames,
        "fall_frames": arc.fall_frames,
        "air_frames": arc.air_frames,
        "distance": arc.distance,
        "fps": arc.fps,
        "rise_seconds": arc.rise_frames / arc.fps,
        "air_seconds": arc.air_frames / arc.fps,
        "min_height": jumps.tap.height,
        "running_height": jumps.running.height,
        "running_distance": jumps.running.distance,
        "running_air_frames": jumps.running.air_frames,
    }
    return {name: plain(value) for name, value in values.items()}
