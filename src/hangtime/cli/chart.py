"""`hangtime chart`"""

import json
from argparse import ArgumentParser, Namespace

from hangtime.cli.jump_output import add_tile_option
from hangtime.cli.options import add_profile_options, profile_from
from hangtime.design import Crossing, Ledge, jump_chart
from hangtime.design.terminal import table

HEADER = ("ledge", "", "standing", "", "running", "")


def add_arguments(parser: ArgumentParser) -> None:
    add_profile_options(parser)
    add_tile_option(parser)
    parser.add_argument(
        "--depth", type=int, default=4, metavar="N", help="tiles to go below the start (default: 4)"
    )
    parser.add_argument("--json", action="store_true", help="print it as JSON")


def run(args: Namespace) -> int:
    profile = profile_from(args)
    ledges = jump_chart(profile, tile=args.tile, depth=args.depth)
    if args.json:
        records = [_record(ledge) for ledge in ledges]
        print(json.dumps({"profile": profile.name, "tile": args.tile, "ledges": records}))
        return 0
    print(f"{profile.name}: the widest gap that one jump crosses, with {args.tile} px tiles\n")
    print(table([HEADER, *(_row(ledge, args.tile) for ledge in ledges)], left={1, 3, 5}))
    print("\nEach takes off as late as it can. Dashes, wall jumps and air jumps are not counted.")
    return 0


def _record(ledge: Ledge) -> dict[str, float | None]:
    height, standing, running = ledge
    return {
        "height": height,
        "standing": standing.gap if standing else None,
        "running": running.gap if running else None,
    }


def _row(ledge: Ledge, tile: int) -> tuple[str, ...]:
    def cells(crossing: Crossing | None) -> tuple[str, str]:
        return (_tiles(crossing.gap // tile), f"({crossing.gap} px)") if crossing else ("-", "")

    side = "up" if ledge.height > 0 else "down"
    level = (_tiles(round(abs(ledge.height) / tile)), side) if ledge.height else ("level", "")
    return (*level, *cells(ledge.standing), *cells(ledge.running))


def _tiles(count: int) -> str:
    return f"{count} tile{' ' if count == 1 else 's'}"
