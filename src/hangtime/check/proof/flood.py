"""Following the bounded flights from shaft to shaft, until nothing new is reached."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from hangtime.check.proof.moves import Arc, Moves
from hangtime.check.proof.shafts import Opening, Shaft, Span, Spend
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body

FLIGHT_BYTES = 3000  # with those that it leaves waiting
RELAUNCH_FRAMES = 3  # air jumps or dashes that start this close together count as one


class Charges(NamedTuple):
    air_jumps: int
    dashes: int
    is_carried: bool = False  # it keeps the speed of a lift or a conveyor


class Flight(NamedTuple):
    """Every body in one shaft that is no better off than this, after a frame's move across."""

    shaft: Shaft
    arc: Arc
    frame: int
    y: int  # the highest that it is
    lowest: int  # that it can fall to in this shaft
    left: int  # with what is left of the frame's move, so perhaps beyond the shaft
    right: int
    charges: Charges

    def height_at(self, frame: int) -> int:
        sink = self.arc.sink
        peak = max(self.frame, min(frame, self.arc.apex))
        highest = max(self.shaft.contents.top, self.y + sink[peak] - sink[self.frame])
        return highest + sink[frame] - sink[peak]

    @property
    def peak(self) -> int:
        return self.height_at(max(self.frame, self.arc.apex))

    def spread_by(self, frame: int) -> int:
        return self.arc.travel[frame + 1] - self.arc.travel[self.frame + 1]

    def frame_after(self, distance: int) -> int:
        """The first frame by whose end it has spread this far."""
        travel = self.arc.travel
        return bisect_left(travel, travel[self.frame + 1] + distance, self.frame + 1) - 1

    def frame_above(self, y: int, first: int) -> int | None:
        """The first frame from `first` on that begins at or above a height."""
        sink, apex = self.arc.sink, self.arc.apex
        if first >= len(sink) or self.height_at(max(first, apex)) > y:
            return None
        rise = self.y - y - sink[self.frame]
        return bisect_left(sink, rise, first, max(first, apex), key=int.__neg__)

    def covers(self, other: "Flight") -> bool:
        """Whether it can do all that another on the same arc can."""
        if (
            self.frame > other.frame
            or self.lowest < other.lowest
            or self.charges.air_jumps < other.charges.air_jumps
            or self.charges.dashes < other.charges.dashes
            or self.charges.is_carried < other.charges.is_carried
        ):
            return False
        spread = max(self.left - other.left, other.right - self.right)
        frame = self.frame_above(other.y, self.frame_after(spread))
        return frame is not None and frame <= other.frame


class Flood:
    """Where a body might get to. `reached` has the heights at which each shaft was entered."""

    def __init__(
        self, rules: Rules, moves: Moves, carried: Moves, highest_grip: int, spend: Spend
    ) -> None:
        self.reached: dict[Shaft, Span] = {}
        self.stood: set[tuple[Shaft, int]] = set()
        self.meets_goal = False
        self._rules = rules
        self._moves = {False: moves, True: carried}
        self._highest_grip = highest_grip
        self._spend = spend
        self._full = Charges(rules.air_jumps, rules.dashes if rules.dash_speed else 0)
        # Their combinations multiply, so the more there are, the more coarsely they are followed.
        self._relaunch_frames = RELAUNCH_FRAMES * sum(self._full) ** 2
        self._held: set[tuple[Shaft, Span, bool, bool]] = set()
        self._followed: defaultdict[tuple[Shaft, int], list[Flight]] = defaultdict(list)
        self._waiting: list[tuple[int, int, int, int, Flight]] = []
        self._order = count()

    def spread(self, shaft: Shaft, start: Body, *, stop_at_goal: bool) -> None:
        drop = self._moves[False].drop
        self._launch(shaft, [drop], (start.y, start.y), (start.x, start.x), self._full)
        while self._waiting and not (stop_at_goal and self.meets_goal):
            flight = heappop(self._waiting)[-1]
            followed = self._followed[flight.shaft, id(flight.arc)]
            if not any(other.covers(flight) for other in reversed(followed)):
                self._spend(FLIGHT_BYTES)
                followed.append(flight)
                self._touch(flight)
                self._spend_charges(flight)
                for opening in flight.shaft.openings:
                    if opening.top <= flight.lowest:
                        self._approach(flight, opening)

    def _add(self, flight: Flight) -> None:
        # The ablest first, so that they cover the rest.
        rank = -sum(flight.charges[:2]), flight.frame, flight.y, next(self._order)
        heappush(self._waiting, (*rank, flight))

    def _floor_under(self, shaft: Shaft, y: int) -> int:
        floors = () if self._rules.drop_through else shaft.contents.floors
        return next((floor for floor in floors if floor >= y), shaft.contents.bottom)

    def _launch(
        self, shaft: Shaft, arcs: Iterable[Arc], ys: Span, xs: Span, charges: Charges
    ) -> None:
        y, lowest = max(ys[0], shaft.contents.top), self._floor_under(shaft, ys[1])
        for arc in arcs:
            stride = arc.stride(0)
            self._add(Flight(shaft, arc, 0, y, lowest, xs[0] - stride, xs[1] + stride, charges))

    def _touch(self, flight: Flight) -> None:
        """Meet all that lies between the flight's peak and the floor under it."""
        shaft, contents = flight.shaft, flight.shaft.contents
        peak, lowest = flight.peak, flight.lowest
        top, bottom = self.reached.get(shaft, (peak, lowest))
        self.reached[shaft] = min(top, peak), max(bottom, lowest)
        self.meets_goal |= any(a <= lowest and b >= peak for a, b in contents.goals)
        for y in {*contents.floors, *contents.springs}:
            if peak <= y <= lowest:
                self.stood.add((shaft, y))
                self._take_off(flight, (y, y), is_foothold=False)
        for ys in contents.footholds:
            if ys[0] <= lowest and ys[1] >= peak:
                self._take_off(flight, ys, is_foothold=True)

    def _take_off(self, flight: Flight, ys: Span, *, is_foothold: bool) -> None:
        shaft, contents = flight.shaft, flight.shaft.contents
        # Off a spring, or up a ramp in mid-air, a body keeps what an earlier floor lent it.
        bounces = is_foothold or ys[0] in contents.springs
        is_carried = bounces and flight.charges.is_carried
        is_carried |= any(a <= ys[1] and b >= ys[0] for a, b in contents.carriers)
        if (place := (shaft, ys, is_foothold, is_carried)) in self._held:
            return
        self._held.add(place)
        moves, charges = self._moves[is_carried], self._full._replace(is_carried=is_carried)
        xs = shaft.left, shaft.right
        arcs = moves.ground + moves.spring * bounces + moves.wall * is_foothold
        self._launch(shaft, arcs, ys, xs, charges)
        if not is_foothold and (step := self._rules.step_height):
            self._launch(shaft, [moves.drop], (ys[0] - step, ys[1]), xs, charges)

    def _spend_charges(self, flight: Flight) -> None:
        shaft, charges = flight.shaft, flight.charges
        air_jumps, dashes, is_carried = charges
        moves = self._moves[is_carried]
        if not (air_jumps or dashes):
            return
        end, step = len(flight.arc.sink), self._relaunch_frames
        for frame in range(max(flight.frame + 1, flight.arc.apex), end, step):
            ys = flight.height_at(frame), flight.lowest
            if ys[0] > flight.lowest:
                return
            spread = flight.spread_by(min(frame + step - 2, end - 1))
            xs = max(flight.left - spread, shaft.left), min(flight.right + spread, shaft.right)
            if air_jumps:
                self._launch(
                    shaft, moves.air_jump, ys, xs, charges._replace(air_jumps=air_jumps - 1)
                )
            if dashes:
                self._launch(shaft, moves.dash, ys, xs, charges._replace(dashes=dashes - 1))
            if xs == (shaft.left, shaft.right):
                return

    def _approach(self, flight: Flight, opening: Opening) -> None:
        """Leave by an opening as early as can be, which is never worse than later."""
        shaft, other = flight.shaft, opening.shaft
        is_right = opening.side > 0
        distance = shaft.right - flight.right if is_right else flight.left - shaft.left
        if other is None:
            self._meet_wall(flight, opening, flight.frame_after(distance))
            return
        x = other.left if is_right else other.right
        lowest = self._floor_under(other, min(flight.lowest, opening.bottom))

        def enter(frame: int, y: int, spare: int) -> None:
            self._add(Flight(other, flight.arc, frame, y, lowest, x - spare, x + spare, charges))

        charges = flight.charges
        first = flight.frame_after(distance + 1)
        frame = flight.frame_above(min(opening.bottom, flight.lowest), first)
        if frame is not None:
            y = flight.height_at(frame)
            spare = flight.spread_by(frame) - distance - 1
            # A body that has to wait for the right height arrives with a whole frame's move.
            if frame > first or y < opening.top:
                spare = max(flight.arc.stride(frame), spare if frame == flight.frame else 0)
            enter(frame, max(y, opening.top), spare)

        # Corner correction moves a body sideways in the middle of its rise, under the ceiling.
        slip, ceiling = self._rules.corner_correction, shaft.contents.top
        if slip and opening.top == ceiling and flight.frame < flight.arc.apex:
            bumped = flight.frame_above(ceiling, flight.frame + 1)
            if bumped is not None:
                frame = max(bumped - 1, flight.frame_after(distance + 1 - slip))
                if frame < flight.arc.apex:
                    enter(frame, ceiling, slip + flight.arc.stride(frame))

    def _meet_wall(self, flight: Flight, wall: Opening, first: int) -> None:
        moves, shaft = self._moves[flight.charges.is_carried], flight.shaft
        if not (moves.wall or self._rules.wall_slides):
            return
        if flight.frame_above(min(wall.bottom, flight.lowest), first) is None:
            return
        x = shaft.right if wall.side > 0 else shaft.left
        if self._rules.wall_slides:
            y = max(wall.top, flight.height_at(max(first, flight.arc.apex)))
            self._launch(shaft, [moves.drop], (y, flight.lowest), (x, x), flight.charges)
        # Wall jumps are taken to climb any wall to its top, and the level's sides to the level's.
        if (y := max(wall.top, self._highest_grip)) <= flight.lowest:
            self._launch(shaft, moves.wall, (y, flight.lowest), (x, x), flight.charges)
