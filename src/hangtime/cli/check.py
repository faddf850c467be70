"""`hangtime check`"""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from glob import glob
from pathlib import Path

from hangtime.check import Report, Verdict, check, check_many
from hangtime.check.checker import (
    DEFAULT_MEMORY_MB,
    DEFAULT_TIMEOUT_S,
    Options,
    markers_named,
    starting_body,
)
from hangtime.check.clock import COMPILING
from hangtime.cli.level_options import add_level_options, world_from
from hangtime.cli.options import add_force_option, add_profile_options, profile_from
from hangtime.errors import HangtimeError
from hangtime.extras import require
from hangtime.files import refuse_to_replace
from hangtime.level.load import levels_in
from hangtime.level.world import World
from hangtime.profile.profile import Profile

EXIT_STATUS = {Verdict.IMPOSSIBLE: 1, Verdict.UNKNOWN: 3, Verdict.FINISHABLE: 0}  # worst first
TARGET_WORDS = {
    Verdict.FINISHABLE: "reached",
    Verdict.IMPOSSIBLE: "out of reach",
    Verdict.UNKNOWN: "unknown",
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("levels", nargs="+", metavar="LEVEL", help="files, LDtk projects or bundled levels")
    add("--json", action="store_true", help="print a line of JSON for each level")
    add("--replay", metavar="F.csv", help="save the inputs that finish the level")
    add("--picture", metavar="F.png", help="draw the route, and where the body can go")
    add("--jumps", action="store_true", help="list each jump's window, tightest first")
    add("--slack", type=int, default=0, metavar="N", help="demand windows of N frames or more")
    add(
        "--targets",
        action="append",
        default=[],
        metavar="NAME",
        help="also try for the markers of this name, or * for all; can be repeated",
    )
    add(
        "--timeout",
        type=float,
        default=DEFAULT_TIMEOUT_S,
        metavar="S",
        help=f"seconds for each level (default: {DEFAULT_TIMEOUT_S})",
    )
    add("--memory", type=float, metavar="MB", help=f"in all (default: {DEFAULT_MEMORY_MB})")
    add("--jobs", type=int, metavar="N", help="levels to check at once (default: one a core)")
    add_force_option(parser)
    add_profile_options(parser)
    add_level_options(parser)


def run(args: Namespace) -> int:
    files = [file for pattern in args.levels for file in _matching(pattern)]
    args.levels = [level for file in files for level in levels_in(file)]
    _check_options(args)
    profile = profile_from(args)
    worlds = [world_from(args, level) for level in args.levels]
    for world in worlds:
        # So that a bad level is refused before any long work.
        starting_body(world, profile)
        markers_named(world, args.targets)
    status = _StatusLine()
    verdicts: Counter[Verdict] = Counter()
    name_width = max(len(world.name) for world in worlds)
    try:
        for world, report in zip(worlds, _reports(args, worlds, profile, status), strict=True):
            status.clear()
            verdicts[report.verdict] += 1
            print(*_lines(report, name_width, as_json=args.json), sep="\n", flush=True)
            _save(args, world, profile, report)
            if len(worlds) > 1:
                status.show(f"checked {verdicts.total()} of {len(worlds)}")
    finally:
        status.clear()
    if len(worlds) > 1:
        totals = ", ".join(f"{verdicts[each]} {each}" for each in Verdict if verdicts[each])
        print(f"{len(worlds)} levels: {totals}", file=sys.stderr if args.json else sys.stdout)
    return next(status for verdict, status in EXIT_STATUS.items() if verdicts[verdict])


def _matching(pattern: str) -> list[str]:
    """The shells of Windows leave wildcards to the program."""
    return [pattern] if Path(pattern).exists() else sorted(glob(pattern)) or [pattern]


def _check_options(args: Namespace) -> None:
    if args.jobs is not None and args.jobs < 1:
        raise HangtimeError(f"--jobs must be 1 or more, got {args.jobs}")
    for path in (each for each in (args.replay, args.picture) if each):
        if len(args.levels) > 1:
            raise HangtimeError(f"{path}: can hold only one level; check that level by itself")
        if not Path(path).parent.is_dir():
            raise HangtimeError(f"{path}: cannot be written, as its folder does not exist")
        refuse_to_replace(path, args.force)
    if args.picture:
        require("check", "--picture", "PIL")


def _reports(
    args: Namespace, worlds: Sequence[World], profile: Profile, status: "_StatusLine"
) -> Iterator[Report]:
    options = Options(
        timeout=args.timeout,
        memory_mb=DEFAULT_MEMORY_MB if args.memory is None else args.memory,
        slack=args.slack,
        jumps=args.jumps,
        area=bool(args.picture),
        targets=args.targets,
        progress=status.show if len(worlds) == 1 else _on_compiling,
    )
    if len(worlds) == 1:
        yield check(worlds[0], profile, **options)
        return
    from hangtime.check.pool import share_out, worker_pool

    workers, options["memory_mb"] = share_out(len(worlds), args.jobs, args.memory)
    with worker_pool(workers) as pool:
        yield from check_many(worlds, profile, executor=pool, **options)


def _lines(report: Report, name_width: int, *, as_json: bool) -> Iterator[str]:
    if as_json:
        import json

        yield json.dumps(report.summary())
        return
    yield f"{report.level:{name_width}}  {report.verdict:10}  {report.explanation}"
    if report.jumps:
        yield "  window  frame  early  late  at"
    for frame, x, y, early, late in report.jumps:
        yield f"  {early + 1 + late:6}  {frame:5}  {early:5}  {late:4}  {x:.0f}, {y:.0f}"
    for name, rect, verdict in report.targets:
        yield f"  {name} at {rect.x:g}, {rect.y:g}: {TARGET_WORDS[verdict]}"


def _save(args: Namespace, world: World, profile: Profile, report: Report) -> None:
    if args.replay and report.inputs:
        from hangtime.replay import write_inputs

        write_inputs(args.replay, report.inputs, force=args.force)
    elif args.replay:
        print(f"hangtime: {args.replay}: not written, as there is no route", file=sys.stderr)
    if args.picture:
        from hangtime.check.draw import draw_report

        draw_report(world, profile, report).save(args.picture, force=args.force)


def _on_compiling(activity: str) -> None:
    """A worker has no status line, and speaks only of the long wait."""
    if activity == COMPILING:
        print(f"hangtime: {activity}", file=sys.stderr, flush=True)


class _StatusLine:
    """Rewrites one line of a terminal. A log is told only of the long wait."""

    def __init__(self) -> None:
        self._length = 0

    def show(self, activity: str) -> None:
        if activity == COMPILING:
            self.clear()
            _on_compiling(activity)
        elif sys.stderr.isatty():
            print(f"\r{activity:{self._length}}", end="", file=sys.stderr, flush=True)
            self._length = len(activity)

    def clear(self) -> None:
        if self._length:
            print(f"\r{'':{self._length}}\r", end="", file=sys.stderr, flush=True)
            self._length = 0
