"""Saying why the way ends where it does."""

from collections.abc import Iterator
from heapq import nsmallest
from typing import NamedTuple

from hangtime.check.guide import Guide, cell_of
from hangtime.check.hunt import Hunt
from hangtime.check.proof.boxes import Box
from hangtime.check.proof.moves import Arc
from hangtime.check.proof.reach import Reach
from hangtime.check.venue import Venue
from hangtime.kernel.constants import ONE
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.level.world import World

LEDGES_TRIED = 40  # of those reached, nearest to the goal first


class _Place(NamedTuple):
    distance: int  # by the guide
    box: Box
    is_goal: bool = False


def cell_name(world: World, rules: Rules, x: int, y: int) -> str:
    """The cell in which a body has the middle of its feet."""
    terrain = world.terrain
    column = (x + rules.width // 2 - terrain.left) // terrain.tile
    row = (y + rules.height - 1 - terrain.top) // terrain.tile
    return f"column {min(max(column, 0), world.columns - 1)}, row {row}"


def why_impossible(world: World, venue: Venue, hunt: Hunt, proof: Reach | None) -> str:
    if proof is None:
        return f"All {hunt.tried_everything:,} states were tried, and none reaches the goal"
    if proof.is_sealed:
        return "The goal is sealed off: no opening on the way there fits the body"
    detail = _shortfall(world, venue.rules, hunt.guide, proof)
    return f"The goal is out of reach: {detail}" if detail else "The goal is out of reach"


def _shortfall(world: World, rules: Rules, guide: Guide, reach: Reach) -> str | None:
    """The jump towards the goal that fails by least, if one is simply too high or too long."""
    moves = reach.moves
    if moves is None:
        return None
    # Air jumps and dashes add to a jump's height. What they add to its length is not as simple.
    extra_rise = rules.air_jumps * _best_rise(moves.air_jump) + rules.dashes * _best_rise(
        moves.dash
    )
    arcs = moves.ground
    best_rise = _best_rise(arcs) + extra_rise
    has_extras = bool(moves.air_jump or moves.dash)
    reached = nsmallest(LEDGES_TRIED, _ledges(guide, reach, are_reached=True))
    nearest = reached[0].distance if reached else 0
    wanted = [each for each in _ledges(guide, reach, are_reached=False) if each.distance < nearest]
    wanted += _goals(reach)

    misses = []
    for _, start, _ in reached:
        for _, end, is_goal in wanted:
            rise = start.top - end.bottom
            gap = max(end.left - start.right, start.left - end.right)
            longest = max(_longest(arc, rise) for arc in arcs)
            too_high, too_far = max(rise - best_rise, 0), max(gap - longest, 0)
            if too_high or too_far:
                # Of two near misses, the one close at hand is more likely the real obstacle.
                misses.append(
                    (too_high + too_far + gap // 4, gap, rise, longest, start, end, is_goal)
                )
    if not misses:
        return None
    _, gap, rise, longest, start, end, is_goal = min(misses)
    # The near edge of the place itself, which the body overhangs at first.
    x = end.left + rules.width // 2 if end.left > start.left else end.right - rules.width // 2
    place = f"the {'goal' if is_goal else 'ledge'} at {cell_name(world, rules, x, end.bottom)}"
    if rise > best_rise:
        return f"{place} is {_px(rise)} px up; the best jump is {_px(best_rise)}"
    if has_extras:
        return f"{place} is across a gap of {_px(gap + rules.width)} px"
    # Between the two edges, rather than between the body's places on them.
    overhang = rules.width - 2
    return (
        f"{place} is across a gap of {_px(gap + overhang)} px; "
        f"a jump to that height clears less than {_px(longest + overhang)}"
    )


def _best_rise(arcs: list[Arc]) -> int:
    return max((arc.rise for arc in arcs), default=0)


def _px(length: int) -> str:
    return f"{length / ONE:.2f}".rstrip("0").rstrip(".")


def _longest(arc: Arc, rise: int) -> int:
    """How far it goes before it falls below a height, or to its apex if it never gets there."""
    frame = arc.apex
    while frame + 1 < len(arc.sink) and -arc.sink[frame + 1] >= rise:
        frame += 1
    return arc.travel[frame + 1]


def _ledges(guide: Guide, reach: Reach, *, are_reached: bool) -> Iterator[_Place]:
    for shaft in reach.shafts:
        for y in shaft.contents.floors:
            if ((shaft, y) in reach.stood) == are_reached:
                ends = (cell_of(guide, Body(x, y)) for x in (shaft.left, shaft.right))
                if distances := [int(guide.distances[c]) for c in ends if guide.distances[c]]:
                    yield _Place(min(distances), Box(shaft.left, y, shaft.right, y))


def _goals(reach: Reach) -> Iterator[_Place]:
    for shaft in reach.shafts:
        for top, bottom in shaft.contents.goals:
            yield _Place(0, Box(shaft.left, top, shaft.right, bottom), is_goal=True)
