"""Saying why the way ends where it does."""

from collections.abc import Iterator
from functools import cache
from heapq import nlargest, nsmallest
from itertools import islice
from typing import NamedTuple

from hangtime.check.guide import Guide, cell_of, column_at, row_at
from hangtime.check.hunt import Hunt
from hangtime.check.proof.boxes import Box
from hangtime.check.proof.moves import Arc
from hangtime.check.proof.reach import Reach
from hangtime.check.venue import Venue
from hangtime.kernel.constants import ONE, SOLID
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.level.world import World

LEDGES_TRIED = 40  # on each side of where the way ends


class _Place(NamedTuple):
    distance: int  # by the guide
    box: Box
    is_goal: bool = False


class _Leap(NamedTuple):
    miss: int  # by how much it is too high and too long
    gap: int
    rise: int
    start: Box
    end: _Place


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
    """Name the next place on the way to the goal, and what keeps the body from it."""
    moves = reach.moves
    reached = nsmallest(LEDGES_TRIED, _ledges(guide, reach, are_reached=True))
    if moves is None or not reached:
        return None
    nearest = reached[0].distance
    onward = (each for each in _ledges(guide, reach, are_reached=False) if each.distance < nearest)
    best_rise = _best_rise(moves.ground) + rules.air_jumps * _best_rise(moves.air_jump)
    best_rise += rules.dashes * _best_rise(moves.dash)
    longest = cache(lambda rise: max(_longest(arc, rise) for arc in moves.ground))

    def leap(start: Box, end: _Place) -> _Leap:
        rise = start.top - end.box.bottom
        gap = max(end.box.left - start.right, start.left - end.box.right)
        return _Leap(max(rise - best_rise, 0) + max(gap - longest(rise), 0), gap, rise, start, end)

    ends = [*nlargest(LEDGES_TRIED, onward), *islice(_goals(reach), LEDGES_TRIED)]
    leaps = [min(leap(start.box, end) for start in reached) for end in ends]
    # A miss close at hand, with no wall between, is the likeliest to be the real obstacle.
    misses = [each for each in leaps if each.miss]
    misses.sort(key=lambda each: (_crosses_wall(guide, each), 4 * each.miss + each.gap))
    blocked = [each for each in leaps if not each.miss]
    miss, gap, rise, start, (_, end, is_goal) = max(
        misses[:1] + blocked, key=lambda each: each.end.distance
    )

    # The near edge of the place itself, which the body overhangs at first.
    x = end.left + rules.width // 2 if end.left > start.left else end.right - rules.width // 2
    place = f"the {'goal' if is_goal else 'ledge'} at {cell_name(world, rules, x, end.bottom)}"
    if not miss:
        return f"a wall, a ceiling or a hazard stops every jump to {place}"
    if rise > best_rise:
        return f"{place} is {_px(rise)} px up; the best jump is {_px(best_rise)}"
    overhang = rules.width - 2  # the gap is between the body's places, not between the edges
    across = f"{place} is across a gap of {_px(gap + overhang)} px"
    if moves.air_jump or moves.dash:  # these add to a jump's length in no simple way
        return across
    return f"{across}; a jump to that height clears less than {_px(longest(rise) + overhang)}"


def _crosses_wall(guide: Guide, leap: _Leap) -> bool:
    start, end = leap.start, leap.end.box
    first = row_at(guide, min(start.top, end.bottom) + guide.height - 1) * guide.columns
    left, right = min(start.right, end.right) + guide.width - 1, max(start.left, end.left)
    columns = range(column_at(guide, left), column_at(guide, right))
    return any(guide.cells[first + column] & SOLID for column in columns)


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
