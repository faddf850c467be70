"""Searching for one goal in rounds, each with more room or a finer grain than the last."""

from array import array
from collections.abc import Iterator
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from hangtime.check.clock import OutOfTimeError
from hangtime.check.goal import Goal, make_guide
from hangtime.check.grains import GRAINS, Grain, actions_for, make_plan
from hangtime.check.guide import Guide, cell_of
from hangtime.check.machine import demand
from hangtime.check.search import CELL_COST, mark_area, search, write_inputs
from hangtime.check.space import EXHAUSTED, FOUND, FULL, PAUSED, REFUTED, ROOT, Node, Plan, Space
from hangtime.check.venue import Venue
from hangtime.kernel.state import Body

FIRST_NODES = 2048
FIRST_NODES_PER_CELL = 24  # of the way to the goal
STEPS_PER_NODE = 16  # of room, after which another grain has its turn
GROWTH = 4  # in room, from one pass over the grains to the next
SPARE_PRIORITIES = 8192  # beyond those of the guide's distances


class Route(NamedTuple):
    inputs: "array[int]"
    trail: "array[int]"  # x and y after each frame
    grain: Grain


class Hunt:
    def __init__(self, venue: Venue, goal: Goal, slack: int = 0) -> None:
        self.goal = goal
        self.route: Route | None = None
        self.tried_everything = 0
        """How many exact states there are, once all of them have been tried."""
        self.closest_inputs: list[int] = []
        """To the standing place nearest to the goal."""
        self._closest_distance = 1 << 62
        self._venue = venue
        self.slack = slack
        self._survey()
        self.rounds = self._rounds()
        """Runs a round at each step, and yields whether it was cut short to go on compiled.

        It ends with a route, all states tried, or no more memory.
        """

    @property
    def has_stood(self) -> bool:
        return bool(self.closest_inputs or self._venue.start.ground)

    def finish(self) -> None:
        for _ in self.rounds:
            pass

    def roam(self, grain: Grain, room: int) -> Space:
        """Run one round while time lasts, and flag the guide's cells that it passes through."""
        while True:
            space = self._new_space(grain, room)
            with suppress(OutOfTimeError):
                if self._run(space, grain) == PAUSED:
                    continue
            self._machine.call(mark_area, space)
            return space

    def _survey(self) -> None:
        venue = self._venue
        self._machine = venue.machine()
        self.guide: Guide
        self.guide, self._far = make_guide(
            self._machine, venue.rules, venue.terrain, venue.start, self.goal
        )

    def _rounds(self) -> Iterator[bool]:
        distance = self.guide.distances[cell_of(self.guide, self._venue.start)] or self._far
        room = FIRST_NODES + FIRST_NODES_PER_CELL * int(distance)
        grains = list(GRAINS)
        while grains:
            for grain in list(grains):
                outcome = PAUSED
                while outcome == PAUSED:
                    outcome = self._run(self._new_space(grain, room), grain)
                    if self.route or self.tried_everything:
                        return
                    yield outcome == PAUSED
                if outcome == EXHAUSTED or (outcome == FULL and room >= self._venue.max_nodes()):
                    grains.remove(grain)
            room *= GROWTH

    def plan(self, grain: Grain, capacity: int = 0) -> Plan:
        venue = self._venue
        return make_plan(
            grain, venue.rules, venue.terrain, self.goal, self._far + 1, self.slack, capacity
        )

    def _new_space(self, grain: Grain, room: int) -> Space:
        venue = self._venue
        if venue.machine() is not self._machine:
            self._survey()
        capacity = min(room, venue.max_nodes())
        machine, plan = self._machine, self.plan(grain, capacity)
        actions = actions_for(grain, venue.rules, venue.terrain)
        plan.max_steps = room * max(STEPS_PER_NODE, len(actions))
        space = Space(
            plans=machine.blank(Plan, 1),
            nodes=machine.blank(Node, capacity + 1),
            bodies=machine.blank(Body, capacity + 1),
            alike=machine.zeros(capacity | 1),
            crowds=machine.zeros(capacity | 1),
            queues=machine.zeros(self._far * CELL_COST + SPARE_PRIORITIES),
            actions=machine.integers(actions),
            inputs=machine.blank(int, plan.max_frames),
            trail=machine.blank(int, 2 * plan.max_frames),
            guide=self.guide,
        )
        machine.store(space.plans, 0, plan)
        machine.store(space.bodies, ROOT, venue.start)
        return space

    def _run(self, space: Space, grain: Grain) -> int:
        """Search to an end, or return PAUSED if the round should start again compiled."""
        venue, machine = self._venue, self._machine
        outcome = PAUSED
        try:
            while outcome == PAUSED and not venue.is_due_to_compile():
                venue.clock.tick()
                since_s = monotonic()
                outcome = machine.call(search, space, machine.physics(), machine.steps_per_slice)
                if not machine.is_compiled:
                    demand().seconds += monotonic() - since_s
        finally:
            self._take_stock(space, grain, outcome)
        return outcome

    def _take_stock(self, space: Space, grain: Grain, outcome: int) -> None:
        plan = self._machine.load(space.plans, 0)
        states = int(plan.count) - ROOT
        self._venue.states += states
        if outcome == REFUTED:
            raise AssertionError("the search found a route that does not replay")
        frames = int(self._machine.load(space.bodies, plan.best).frame)
        read = self._machine.read
        if outcome == FOUND:
            self.route = Route(read(space.inputs, frames), read(space.trail, 2 * frames), grain)
        elif outcome == EXHAUSTED and grain.is_exact:
            self.tried_everything = states
        if outcome != FOUND and plan.best_distance < self._closest_distance:
            self._closest_distance = plan.best_distance
            self._machine.call(write_inputs, space, int(plan.best), 0)
            self.closest_inputs = list(read(space.inputs, frames))
