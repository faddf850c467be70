"""`hangtime compare`"""

import json
from argparse import ArgumentParser, Namespace

from hangtime.cli.jump_output import add_tile_option, duration, figures
from hangtime.cli.options import add_force_option, add_set_option
from hangtime.design import Measures, measure_all, plot, save_arcs
from hangtime.design.terminal import brief, table
from hangtime.profile.load import load_profile, parse_assignments, preset_names

HEADER = ("profile", "height", "hop", "rise", "in the air", "run height", "run distance")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "profiles", nargs="*", metavar="P", help="presets or TOML files (default: every preset)"
    )
    parser.add_argument("--profile", action="append", default=[], metavar="P", help="the same as P")
    add_set_option(parser)
    parser.add_argument(
        "--hold",
        type=int,
        action="append",
        default=[],
        metavar="N",
        help="also show the jump let go after N frames; can be repeated",
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each")
    parser.add_argument(
        "-o", "--output", metavar="F.svg|F.png", help="draw the running jumps on a tile grid"
    )
    add_tile_option(parser)
    add_force_option(parser)


def run(args: Namespace) -> int:
    changes = parse_assignments(args.set)
    jumps: dict[str, Measures] = {}
    for name in [*args.profiles, *args.profile] or preset_names():
        profile = load_profile(name, changes)
        jumps[name] = measure_all(profile)
        jumps |= {f"{name}, held {hold}": measure_all(profile, hold) for hold in args.hold}
    if args.output:
        running = {name: each.running for name, each in jumps.items()}
        save_arcs(running, args.output, tile=args.tile, force=args.force)

    if args.json:
        for name, each in jumps.items():
            print(json.dumps({"profile": name, **figures(each.standing, each)}))
        return 0
    print(table([HEADER, *(_row(name, each) for name, each in jumps.items())], left={0}))
    if not args.output:
        print("\n" + plot({name: each.standing for name, each in jumps.items()}, rows=16))
    return 0


def _row(name: str, jumps: Measures) -> tuple[str, ...]:
    standing, tap, running = jumps
    return (
        name,
        f"{brief(standing.height)} px",
        f"{brief(tap.height)} px",
        duration(standing.rise_frames, standing),
        duration(standing.air_frames, standing),
        f"{brief(running.height)} px",
        f"{brief(running.distance)} px",
    )
