"""Playing one jump in the kernel. Everything in this package measures through here."""

from collections.abc import Iterator
from typing import NamedTuple

from hangtime.kernel.constants import JUMP, RIGHT, RUN, Flags
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.step import step
from hangtime.level.world import World
from hangtime.spawn import spawn

MAX_FLIGHT_FRAMES = 10_000
MAX_RUN_UP_FRAMES = 10_000
SPRINT = RIGHT | RUN


class Peak(NamedTuple):
    """The top of a jump."""

    height: int  # in fixed point
    frame: int  # the first at that height


class Track:
    """An endless floor on which to try jumps."""

    def __init__(self) -> None:
        self.world = World.from_rows(["@", "#"], sides="endless")

    def run_up(self, rules: Rules, buttons: Flags = 0) -> Body:
        """A body on the floor, at the top speed that the buttons give it."""
        body = spawn(rules, self.world)
        top_speed = rules.sprint_speed if buttons & RUN and rules.sprint_speed else rules.run_speed
        for _ in range(MAX_RUN_UP_FRAMES if buttons else 0):
            step(body, buttons, 0, rules, self.world.terrain)
            if body.vx >= top_speed:
                break
        return body

    def fly(
        self, body: Body, rules: Rules, hold_frames: int | None = None, steering: Flags = 0
    ) -> Iterator[int]:
        """Jump, and give each frame's number once `body` has played it, up to the landing."""
        terrain = self.world.terrain
        for frame in range(1, MAX_FLIGHT_FRAMES + 1):
            held = hold_frames is None or frame <= hold_frames
            step(body, steering | JUMP if held else steering, 0, rules, terrain)
            yield frame
            if body.ground:
                return
