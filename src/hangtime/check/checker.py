"""Checking one level: search, proof, and the report on both."""

from array import array
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, TypedDict, get_args

from hangtime.check.clock import Clock, OutOfTimeError, Progress
from hangtime.check.goal import Goal
from hangtime.check.grains import COARSE
from hangtime.check.hunt import Hunt, Route, Venue
from hangtime.check.machine import Engine
from hangtime.check.report import Jump, Report, Verdict
from hangtime.check.route import calm, play, time_jumps
from hangtime.errors import HangtimeError
from hangtime.files import PathLike
from hangtime.kernel.constants import GOAL, ONE
from hangtime.kernel.state import Body
from hangtime.level.load import load_level
from hangtime.level.world import World
from hangtime.profile.load import load_profile
from hangtime.profile.profile import Profile
from hangtime.spawn import spawn
from hangtime.specialise.stepper import Stepper

if TYPE_CHECKING:
    from hangtime.check.proof.reach import Reach

DEFAULT_TIMEOUT_S = 30
DEFAULT_MEMORY_MB = 900
MIN_MEMORY_MB = 220
MAX_SLACK_FRAMES = 60
PROOF_AFTER_S = 0.08  # most levels are finished sooner, and need no proof
PROOF_SHARE = 0.4  # of the time left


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
    world = level if isinstance(level, World) else load_level(level)
    profile = profile if isinstance(profile, Profile) else load_profile(profile)
    start = starting_body(world, profile)
    clock = Clock(timeout, progress)
    venue = Venue(profile.rules, world.terrain, start, clock, engine, int(memory_mb * (1 << 20)))
    if not (area or targets):
        report = _Check(world, venue).decide(slack, jumps)
    else:
        from hangtime.check.explore import explore, markers_named

        markers = markers_named(world, targets)
        report = explore(world, venue, _Check(world, venue).decide(slack, jumps), area, markers)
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


def _validate(timeout: float, memory_mb: float, slack: int, engine: str) -> None:
    if not timeout > 0:
        raise HangtimeError(f"the timeout must be above 0 seconds, got {timeout}")
    if not MIN_MEMORY_MB <= memory_mb < 1 << 30:
        raise HangtimeError(f"the memory limit must be {MIN_MEMORY_MB} MB or more, got {memory_mb}")
    if not 0 <= slack <= MAX_SLACK_FRAMES:
        raise HangtimeError(f"the slack must be from 0 to {MAX_SLACK_FRAMES} frames, got {slack}")
    if engine not in (engines := get_args(Engine.__value__)):
        raise HangtimeError(f"the engine must be {' or '.join(engines)}, got {engine!r}")


class _Check:
    def __init__(self, world: World, venue: Venue) -> None:
        self._world = world
        self._venue = venue
        self._physics = Stepper(venue.rules, venue.terrain)

    def decide(self, slack: int, times_jumps: bool) -> Report:
        hunt = Hunt(self._venue, Goal())
        reach = None
        try:
            reach = self._search_and_prove(hunt)
        except OutOfTimeError:
            return self._failure(hunt, Verdict.UNKNOWN, f"Out of time {self._effort()}")
        if hunt.route and slack > 1:
            hunt = Hunt(self._venue, Goal(), slack)
            with suppress(OutOfTimeError):
                hunt.finish()
            if not hunt.route:
                reason = f"It can be finished, but no route with {slack} frames of slack was found"
                return self._failure(hunt, Verdict.UNKNOWN, reason)
        if hunt.route:
            return self._success(hunt, hunt.route, slack, times_jumps)
        if reach and not reach.meets_goal:
            return self._failure(hunt, Verdict.IMPOSSIBLE, self._why(hunt, reach))
        if hunt.tried_everything:
            reason = f"All {hunt.tried_everything:,} states were tried, and none reaches the goal"
            return self._failure(hunt, Verdict.IMPOSSIBLE, reason)
        return self._failure(hunt, Verdict.UNKNOWN, f"Out of memory {self._effort()}")

    def _search_and_prove(self, hunt: Hunt) -> "Reach | None":
        venue = self._venue
        for _ in hunt.rounds:
            if venue.clock.elapsed_s > PROOF_AFTER_S or venue.is_due_to_compile():
                break
        if hunt.route:
            return None
        from hangtime.check.proof.reach import over_estimate

        reach = None
        with venue.clock.share(PROOF_SHARE, "looking for a proof"):
            reach = over_estimate(venue.rules, venue.terrain, venue.start, venue.clock.tick)
        if reach is None or reach.meets_goal:
            hunt.finish()
        return reach

    def _effort(self) -> str:
        return f"after {self._venue.states:,} states, with neither a route nor a proof"

    def _why(self, hunt: Hunt, reach: "Reach") -> str:
        from hangtime.check.explain import shortfall

        if reach.is_sealed:
            return "The goal is sealed off: no opening on the way there fits the body"
        reason = shortfall(self._world, self._venue.rules, hunt.guide, reach)
        return f"The goal is out of reach: {reason}" if reason else "The goal is out of reach"

    def _success(self, hunt: Hunt, route: Route, slack: int, times_jumps: bool) -> Report:
        start = self._venue.start
        inputs: Sequence[int] = route.inputs
        trail = array("q", [start.x, start.y]) + route.trail
        is_rough = route.grain is not COARSE and slack <= 1
        jumps = []
        if is_rough or times_jumps:
            plan = hunt.plan(route.grain)
            if is_rough:
                inputs = calm(self._physics, plan, start, inputs)
            bodies = play(self._physics, start, inputs)
            trail = _trail_of(bodies)
            timings = time_jumps(self._physics, plan, hunt.guide, bodies, inputs)
            for press, early, late in timings if times_jumps else ():
                x, y = bodies[press].x, self._flip(bodies[press].y)
                jumps.append(Jump(press + 1, x / ONE, y / ONE, early, late))
        return self._report(
            Verdict.FINISHABLE,
            f"The goal is reached on frame {len(inputs)}.",
            trail,
            inputs=tuple(inputs),
            jumps=tuple(sorted(jumps, key=lambda jump: jump.window)),
        )

    def _failure(self, hunt: Hunt, verdict: Verdict, reason: str) -> Report:
        from hangtime.check.explain import cell_name

        world, rules = self._world, self._venue.rules
        bodies = play(self._physics, self._venue.start, hunt.closest_inputs)
        x, y = bodies[-1].x, bodies[-1].y
        ending = "The way ends at" if verdict is Verdict.IMPOSSIBLE else "The search got as far as"
        explanation = f"{reason}. {ending} {cell_name(world, rules, x, y)}."
        if verdict is Verdict.IMPOSSIBLE and world.approximations:
            verdict = Verdict.UNKNOWN
            explanation += " That holds only for the level as it was read, which is not exact."
        feet = (x + rules.width // 2) / ONE, world.flip(y + rules.height, 0) / ONE
        return self._report(verdict, explanation, _trail_of(bodies), stuck_at=feet)

    def _flip(self, y: int) -> int:
        flipped: int = self._world.flip(y, self._venue.rules.height)
        return flipped

    def _report(
        self,
        verdict: Verdict,
        explanation: str,
        trail: "array[int]",
        *,
        inputs: tuple[int, ...] = (),
        jumps: tuple[Jump, ...] = (),
        stuck_at: tuple[float, float] | None = None,
    ) -> Report:
        world = self._world
        if world.y_up:
            trail[1::2] = array("q", map(self._flip, trail[1::2]))
        approximations = tuple(world.approximations)
        return Report(
            world.name,
            verdict,
            explanation,
            inputs,
            stuck_at,
            jumps,
            approximations=approximations,
            trail=trail,
        )


def _trail_of(bodies: Iterable[Body]) -> "array[int]":
    return array("q", (each for body in bodies for each in (body.x, body.y)))
