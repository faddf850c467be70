"""Reaching a verdict: a quick search, then a proof, then searches as long as time lasts."""

from array import array
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from hangtime.check.clock import OutOfTimeError
from hangtime.check.goal import Goal
from hangtime.check.grains import COARSE
from hangtime.check.hunt import Hunt, Route
from hangtime.check.report import Jump, Report, Verdict
from hangtime.check.route import calm, play, time_jumps
from hangtime.check.venue import Venue
from hangtime.kernel.constants import ONE
from hangtime.kernel.state import Body
from hangtime.level.world import World
from hangtime.spawn import feet_of

if TYPE_CHECKING:
    from hangtime.check.proof.reach import Reach

PROOF_AFTER_S = 0.05  # most levels are finished sooner, and need no proof
PROOF_SHARE = 0.4  # of the time left


def judge(world: World, venue: Venue, slack: int, *, times_jumps: bool) -> Report:
    hunt = Hunt(venue, Goal())
    proof, lacking = None, "memory"
    try:
        proof = _search_and_prove(venue, hunt)
    except OutOfTimeError:
        lacking = "time"
    if hunt.route and slack > 1:
        return _with_slack(world, venue, slack)
    if hunt.route:
        return _success(world, venue, hunt, hunt.route, times_jumps=times_jumps)

    from hangtime.check.explain import why_impossible

    if proof or hunt.tried_everything:
        reason = why_impossible(world, venue, hunt, proof)
        return _failure(world, venue, hunt, Verdict.IMPOSSIBLE, reason)
    reason = f"Out of {lacking} after {venue.states:,} states, with neither a route nor a proof"
    return _failure(world, venue, hunt, Verdict.UNKNOWN, reason)


def _search_and_prove(venue: Venue, hunt: Hunt) -> "Reach | None":
    """Returns an over-estimate only if it leaves the goal out."""
    rounds_run = 0
    for was_cut_short in hunt.rounds:
        rounds_run += not was_cut_short
        if venue.clock.elapsed_s > PROOF_AFTER_S or venue.is_due_to_compile():
            break
    if hunt.route:
        return None
    reach = venue.over_estimate(PROOF_SHARE)
    if reach and not reach.meets_goal:
        if not rounds_run:  # it takes a whole one to find where the way ends
            with suppress(OutOfTimeError):
                next(hunt.rounds, None)
        return reach
    del reach  # the search needs its memory
    hunt.finish()
    return None


def _with_slack(world: World, venue: Venue, slack: int) -> Report:
    hunt = Hunt(venue, Goal(), slack)
    with suppress(OutOfTimeError):
        hunt.finish()
    if hunt.route:
        report = _success(world, venue, hunt, hunt.route, times_jumps=True)
        if all(jump.window >= slack for jump in report.jumps):
            return report
    reason = f"It can be finished, but no route with {slack} frames of slack was found"
    return _failure(world, venue, hunt, Verdict.UNKNOWN, reason)


def _success(world: World, venue: Venue, hunt: Hunt, route: Route, *, times_jumps: bool) -> Report:
    start = venue.start
    inputs: Sequence[int] = route.inputs
    trail = array("q", [start.x, start.y]) + route.trail
    is_rough = route.grain is not COARSE and not hunt.slack
    jumps = []
    if is_rough or times_jumps:
        physics, plan = venue.plain_physics(), hunt.plan(route.grain)
        inputs = calm(physics, plan, start, inputs) if is_rough else inputs
        bodies = play(physics, start, inputs)
        trail = _trail_of(bodies)
        timings = time_jumps(physics, plan, hunt.guide, bodies, inputs) if times_jumps else ()
        for press, early, late in timings:
            x, y = bodies[press].x, world.flip(bodies[press].y, venue.rules.height)
            jumps.append(Jump(press + 1, x / ONE, y / ONE, early, late))
    explanation = f"The goal is reached on frame {len(inputs)}."
    report = _report(world, venue, Verdict.FINISHABLE, explanation, trail)
    jumps.sort(key=lambda jump: jump.window)
    return replace(report, inputs=tuple(inputs), jumps=tuple(jumps))


def _failure(world: World, venue: Venue, hunt: Hunt, verdict: Verdict, reason: str) -> Report:
    from hangtime.check.explain import place_name

    bodies = play(venue.plain_physics(), venue.start, hunt.closest_inputs)
    x, y = feet_of(bodies[-1], venue.rules)
    ending = "The way ends at" if verdict is Verdict.IMPOSSIBLE else "The search got as far as"
    explanation = f"{reason}. {ending} {place_name(world, x, y - 1)}."
    if verdict is Verdict.IMPOSSIBLE and world.approximations:
        verdict = Verdict.UNKNOWN
        first, *others = world.approximations
        explanation += f" But the level was not read exactly: {first}"
        explanation += f", and {len(others)} more." if others else "."
    report = _report(world, venue, verdict, explanation, _trail_of(bodies))
    feet = x / ONE, world.flip(y, 0) / ONE
    return replace(report, stuck_at=feet)


def _report(
    world: World, venue: Venue, verdict: Verdict, explanation: str, trail: "array[int]"
) -> Report:
    if world.y_up:
        trail[1::2] = array("q", (world.flip(y, venue.rules.height) for y in trail[1::2]))
    approximations = tuple(world.approximations)
    return Report(world.name, verdict, explanation, approximations=approximations, trail=trail)


def _trail_of(bodies: Iterable[Body]) -> "array[int]":
    return array("q", (each for body in bodies for each in (body.x, body.y)))
