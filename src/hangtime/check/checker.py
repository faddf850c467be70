"""Checking one level: search, proof, and the report on both."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict, get_args

from hangtime.check.clock import Clock, Progress
from hangtime.check.judge import judge
from hangtime.check.machine import Engine
from hangtime.check.report import Report
from hangtime.check.venue import Venue
from hangtime.errors import HangtimeError, did_you_mean
from hangtime.files import PathLike
from hangtime.kernel.constants import GOAL
from hangtime.kernel.state import Body
from hangtime.level.world import Marker, World
from hangtime.profile.load import load_profile
from hangtime.profile.profile import Profile
from hangtime.spawn import as_world, spawn

DEFAULT_TIMEOUT_S = 30
DEFAULT_MEMORY_MB = 900
MIN_MEMORY_MB = 220
MAX_SLACK_FRAMES = 60
EVERY_MARKER = "*"


class Options(TypedDict, total=False):
    """The keywords of `check` that say how to check."""

    timeout: float
    memory_mb: float
    slack: int
    jumps: bool
    area: bool
    targets: Sequence[str]
    engine: Engine
    progress: Progress | None


def check(
    level: World | PathLike,
    profile: Profile | PathLike = "modern",
    *,
    timeout: float = DEFAULT_TIMEOUT_S,
    memory_mb: float = DEFAULT_MEMORY_MB,
    slack: int = 0,
    jumps: bool = False,
    area: bool = False,
    targets: Sequence[str] = (),
    engine: Engine = "auto",
    progress: Progress | None = None,
) -> Report:
    """Find out whether a level can be finished.

    `slack` demands a route on which every jump works on at least that many frames. `jumps` times
    the route's jumps, `area` maps where the body can go, and `targets` names markers to try for.
    `progress` is told what is going on, and can raise to stop the check.

    >>> check(World.from_rows(["@..G", "#.##"]), "smb").verdict
    <Verdict.FINISHABLE: 'finishable'>
    """
    _validate(timeout, memory_mb, slack, engine)
    world = as_world(level)
    profile = load_profile(profile)
    start = starting_body(world, profile)
    clock = Clock(timeout, progress)
    venue = Venue(profile.rules, world.terrain, start, clock, engine, int(memory_mb * (1 << 20)))
    markers = markers_named(world, targets)
    report = judge(world, venue, slack, times_jumps=jumps)
    if area or markers:
        from hangtime.check.explore import explore

        report = explore(world, venue, report, area, markers)
    return replace(report, states=venue.states, seconds=clock.elapsed_s)


def starting_body(world: World, profile: Profile) -> Body:
    """Also refuses a level that cannot be checked."""
    start = spawn(profile.rules, world)
    if not world.terrain.kinds & GOAL:
        raise HangtimeError(
            f"{world.name}: has no goal; mark one (G in a text level, an object called Goal in an "
            "editor), or name it with --goal, as in --goal right"
        )
    if not profile.rules.senses & GOAL:
        raise HangtimeError(
            f"{profile.name}: ignores goals; set level.goals = true to check with it"
        )
    return start


def markers_named(world: World, names: Sequence[str]) -> list[Marker]:
    wanted = {name.casefold() for name in ([names] if isinstance(names, str) else names)}
    known = {marker.name.casefold() for marker in world.markers}
    if unknown := sorted(wanted - known - {EVERY_MARKER}):
        mend = did_you_mean(unknown[0], sorted({marker.name for marker in world.markers}))
        raise HangtimeError(f"{world.name}: has no marker called {unknown[0]}; {mend}")
    return [each for each in world.markers if wanted & {each.name.casefold(), EVERY_MARKER}]


def _validate(timeout: float, memory_mb: float, slack: int, engine: str) -> None:
    if not timeout > 0:
        raise HangtimeError(f"the timeout must be above 0 seconds, got {timeout}")
    if not MIN_MEMORY_MB <= memory_mb < 1 << 30:
        raise HangtimeError(f"the memory limit must be {MIN_MEMORY_MB} MB or more, got {memory_mb}")
    if not 0 <= slack <= MAX_SLACK_FRAMES:
        raise HangtimeError(f"the slack must be from 0 to {MAX_SLACK_FRAMES} frames, got {slack}")
    if engine not in (engines := get_args(Engine.__value__)):
        raise HangtimeError(f"the engine must be {' or '.join(engines)}, got {engine!r}")
