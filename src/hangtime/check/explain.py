"""Saying why the way ends where it does."""

from collections.abc import Iterator
from functools import cache
from heapq import nlargest, nsmallest
from itertools import islice
from typing import NamedTuple

from hangtime.check.guide import Guide, cell_of, column_at, row_at
from hangtime.check.hunt import Hunt
from hangtime.check.proof.boxes import Box
from hangtime.check.proof.moves import Arc, Moves
from hangtime.check.proof.reach import Reach
from hangtime.check.venue import Venue
from hangtime.kernel.constants import HAZARD, ONE, SOLID
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.level.world import World

LEDGES_TRIED = 40  # on each side of where the way ends


class _Place(NamedTuple):
    distance: int  # by the guide
    box: Box
    is_goal: bool = False
    is_spring: bool = False


class _Leap(NamedTuple):
    miss: int  # by how much it is too high and too long
    gap: int
    rise: int
    best_rise: int
    best_gap: int  # at that rise
    start: _Place
    end: _Place


def place_name(world: World, x: int, y: int) -> str:
    """The cell that holds a point or, off the grid, the point itself."""
    terrain = world.terrain
    column, row = (x - terrain.left) // terrain.tile, (y - terrain.top) // terrain.tile
    if 0 <= column < world.columns and 0 <= row < world.rows:
        return f"column {column}, row {row}"
    return f"x {x / ONE:.0f}, y {world.flip(y, 0) / ONE:.0f} px"


def why_impossible(world: World, venue: Venue, hunt: Hunt, proof: Reach | None) -> str:
    if proof is None:
        return f"All {hunt.tried_everything:,} states were tried, and none reaches the goal"
    if proof.is_sealed:
        return "The goal is sealed off: no opening on the way there fits the body"
    if not hunt.has_stood:
        return "The body finds nothing to land on; `hangtime level` shows what was read as solid"
    if proof.moves and (leap := _obstacle(venue.rules, hunt.guide, proof, proof.moves)):
        detail = _describe(world, venue.rules, hunt.guide, proof.moves, leap)
        return f"The goal is out of reach: {detail}"
    return "The goal is out of reach"


def _obstacle(rules: Rules, guide: Guide, reach: Reach, moves: Moves) -> _Leap | None:
    """The leap that most likely keeps the body from the next place on its way."""
    reached = nsmallest(LEDGES_TRIED, _ledges(guide, reach, are_reached=True))
    if not reached:
        return None
    nearest = reached[0].distance
    onward = (each for each in _ledges(guide, reach, are_reached=False) if each.distance < nearest)
    in_air = rules.air_jumps * _best_rise(moves.air_jump) + rules.dashes * _best_rise(moves.dash)

    @cache
    def best(rise: int, is_spring: bool) -> tuple[int, int]:
        arcs = moves.ground + moves.spring * is_spring
        return _best_rise(arcs) + in_air, max(_longest(arc, rise) for arc in arcs)

    def leap(start: _Place, end: _Place) -> _Leap:
        rise = start.box.top - end.box.bottom
        gap = max(end.box.left - start.box.right, start.box.left - end.box.right)
        best_rise, best_gap = best(rise, start.is_spring)
        miss = max(rise - best_rise, 0) + max(gap - best_gap, 0)
        return _Leap(miss, gap, rise, best_rise, best_gap, start, end)

    ends = [*nlargest(LEDGES_TRIED, onward), *islice(_goals(reach), LEDGES_TRIED)]
    leaps = [min(leap(start, end) for start in reached) for end in ends]
    # A miss close at hand, with no wall between, is the likeliest to be the real obstacle.
    clear = [each for each in leaps if not _between(guide, each) & SOLID]
    closest = nsmallest(1, (each for each in clear if each.miss), lambda e: 4 * e.miss + e.gap)
    blocked = [each for each in clear if not each.miss]
    return max(closest + blocked or leaps, key=lambda each: each.end.distance) if leaps else None


def _describe(world: World, rules: Rules, guide: Guide, moves: Moves, leap: _Leap) -> str:
    start, end = leap.start.box, leap.end.box
    # The near edge of the ledge itself, which the body overhangs at first.
    x = end.left + rules.width - 1 if end.left > start.left else end.right
    ledge = f"the ledge at {place_name(world, x, end.bottom + rules.height)}"
    place = "it" if leap.end.is_goal else ledge
    jump = "bounce" if leap.start.is_spring else "jump"
    between = _between(guide, leap)
    if leap.rise > leap.best_rise:
        return f"{place} is {_px(leap.rise)} px up; the best {jump} is {_px(leap.best_rise)}"
    if between & SOLID or not leap.miss:
        return f"a wall, a floor, a ceiling or a hazard stops every jump to {place}"
    if between & HAZARD or leap.end.is_goal:
        extra = 0
        across = f"{place} is {_px(leap.gap)} px from the nearest footing"
    else:
        extra = rules.width - 2  # the gap is between the body's places, not between the edges
        across = f"{place} is across a gap of {_px(leap.gap + extra)} px"
    if moves.air_jump or moves.dash:  # these add to a jump's length in no simple way
        return across
    return f"{across}; a {jump} to that height clears less than {_px(leap.best_gap + extra)}"


def _between(guide: Guide, leap: _Leap) -> int:
    """What lies level with the feet at the higher end."""
    start, end = leap.start.box, leap.end.box
    row = row_at(guide, min(start.top, end.bottom) + guide.height - 1)
    left, right = min(start.right, end.right) + guide.width - 1, max(start.left, end.left)
    flags = 0
    for column in range(column_at(guide, left), column_at(guide, right)):
        flags |= int(guide.cells[row * guide.columns + column])
    return flags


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
                    box = Box(shaft.left, y, shaft.right, y)
                    yield _Place(min(distances), box, is_spring=y in shaft.contents.springs)


def _goals(reach: Reach) -> Iterator[_Place]:
    for shaft in reach.shafts:
        for top, bottom in shaft.contents.goals:
            yield _Place(0, Box(shaft.left, top, shaft.right, bottom), is_goal=True)
