"""`hangtime arc`"""

import json
from argparse import ArgumentParser, Namespace

from hangtime.cli.jump_output import figures, plain, summary
from hangtime.cli.options import add_profile_options, profile_from
from hangtime.design import Arc, measure, measure_all, plot
from hangtime.design.terminal import brief, signed_bytes, table
from hangtime.units import exact_decimal, to_fixed


def add_arguments(parser: ArgumentParser) -> None:
    add_profile_options(parser)
    parser.add_argument(
        "--hold", type=int, metavar="N", help="let go of jump after N frames (default: never)"
    )
    pace = parser.add_mutually_exclusive_group()
    pace.add_argument("--running", action="store_true", help="take off at top speed")
    pace.add_argument("--walking", action="store_true", help="the same without the run button")
    parser.add_argument(
        "--table", "--frames", action="store_true", help="list each frame, with speeds as bytes too"
    )
    parser.add_argument("--json", action="store_true", help="print exact figures as JSON")


def run(args: Namespace) -> int:
    profile = profile_from(args)
    jumps = measure_all(profile, args.hold)
    arc = measure(profile, args.hold, args.running or args.walking, sprint=not args.walking)
    if args.json:
        frames = {"frames": _frame_records(arc)} if args.table else {}
        print(json.dumps({"profile": profile.name, **figures(arc, jumps), **frames}))
        return 0
    pace = "running" if args.running else "walking" if args.walking else "standing"
    hold = "held" if args.hold is None else f"let go after frame {args.hold}"
    far = f", {brief(arc.distance)} px far" if arc.distance else ""
    print(f"{profile.name}: a {pace} jump, {hold}{far}\n")
    print(summary(arc, jumps), plot({profile.name: arc}), sep="\n\n")
    if args.table:
        print("\n" + _frame_table(arc))
    return 0


def _frame_records(arc: Arc) -> list[dict[str, float | str]]:
    return [
        {name: plain(value) for name, value in point._asdict().items()}
        | {"vx_bytes": signed_bytes(point.vx), "vy_bytes": signed_bytes(point.vy)}
        for point in arc.points
    ]


def _frame_table(arc: Arc) -> str:
    def exact(number: float) -> str:
        return exact_decimal(to_fixed(number, limit=float("inf")))

    rows = [["frame", "height", "vy", "byte", "x", "vx", "byte"]]
    rows += [
        [str(frame), exact(-y), exact(vy), signed_bytes(vy), exact(x), exact(vx), signed_bytes(vx)]
        for frame, x, y, vx, vy in arc.points
    ]
    return table([row if arc.distance else row[:4] for row in rows], left={3, 6})
