"""An over-estimate of everywhere that a body can get to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from hangtime.check.proof.boxes import Box, Role, lay_out, vertical_extent
from hangtime.check.proof.flood import Flood
from hangtime.check.proof.moves import STILL, Moves, bound_moves, floor_speeds
from hangtime.check.proof.shafts import EDGE, Shaft, Span, Spend, cut_shafts
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain


@dataclass(slots=True)
class Reach:
    shafts: list[Shaft]
    sky: int  # the top of the shafts, which stands for all that is above
    moves: Moves | None  # off a still floor; None if the body can fly
    is_sealed: bool  # not even a flying body gets to the goal
    meets_goal: bool
    reached: dict[Shaft, Span]
    stood: set[tuple[Shaft, int]]

    def boxes(self) -> Iterator[Box]:
        for shaft, (top, bottom) in self.reached.items():
            yield Box(shaft.left, -EDGE if top == self.sky else top, shaft.right, bottom)

    def meets(self, target: Box) -> bool:
        return any(
            box.left <= target.right
            and box.right >= target.left
            and box.top <= target.bottom
            and box.bottom >= target.top
            for box in self.boxes()
        )


def over_estimate(
    rules: Rules, terrain: Terrain, start: Body, spend: Spend, whole: bool = False
) -> Reach:
    """Unless `whole`, this stops when it meets the goal."""
    above_all, lowest = vertical_extent(rules, terrain, start)
    highest = above_all - rules.reach
    floor = floor_speeds(rules, terrain)
    carried = bound_moves(rules, terrain, lowest - highest, floor)
    sky = highest - (carried.ceiling if carried else 0)
    is_alike = floor == STILL or carried is None
    moves = carried if is_alike else bound_moves(rules, terrain, lowest - sky, STILL)
    # A body that climbs out of sight may come down anywhere.
    boxes = chain(lay_out(rules, terrain, start), [(Role.FOOTHOLD, Box(-EDGE, sky, EDGE, sky))])
    shafts = cut_shafts(boxes, (sky, lowest), spend)
    first = next(shaft for shaft in shafts if shaft.box.holds(start.x, start.y))
    connected = _connected_to(first)
    is_sealed = not any(shaft.contents.goals for shaft in connected)
    if moves is None or carried is None or (is_sealed and not whole):
        reached = {shaft: shaft.contents[:2] for shaft in connected}
        return Reach(shafts, sky, moves, is_sealed, not is_sealed, reached, set())
    flood = Flood(rules, moves, carried, above_all, spend)
    flood.spread(first, start, stop_at_goal=not whole)
    return Reach(shafts, sky, moves, is_sealed, flood.meets_goal, flood.reached, flood.stood)


def _connected_to(first: Shaft) -> Iterable[Shaft]:
    found = {first}
    waiting = [first]
    while waiting:
        for *_, shaft in waiting.pop().openings:
            if shaft and shaft not in found:
                found.add(shaft)
                waiting.append(shaft)
    return found
