"""Where a tapped, a held and a running jump would go from a place in the level."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from hangtime.design import Arc, measure
from hangtime.errors import HangtimeError
from hangtime.kernel.constants import DIED, JUMP, LANDED, LEFT, ONE, RIGHT, RUN, SPRANG
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.step import settle, step
from hangtime.level.world import World
from hangtime.profile.profile import Profile
from hangtime.spawn import feet_of

MAX_FLIGHT_FRAMES = 180
REMEMBERED_ARCS = 12

type Feet = tuple[int, int]
"""The middle of a body's feet, in the kernel's coordinates."""


class Jump(NamedTuple):
    name: str
    hold_frames: int | None
    running: bool


JUMPS = (
    Jump("tap", 1, running=False),
    Jump("held", None, running=False),
    Jump("running", None, running=True),
)


class Flight(NamedTuple):
    name: str
    path: list[Feet]
    is_fatal: bool


class Forecaster:
    """For one profile. Every jump steers the way that the body faces."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.held = open_arc(profile)
        """In the open, where no ceiling hides its apex."""
        running = open_arc(profile, running=True)
        self._top_speed = round(running.points[0].vx * ONE) if running else profile.rules.run_speed
        self._flights = lru_cache(1)(self._fly_all)

    def flights(self, world: World, feet: Feet, facing: int, frame: int) -> list[Flight]:
        """There are none from a place with nothing to stand on."""
        phase = frame if world.terrain.legs else 0
        return self._flights(world, world.version, feet, facing, phase)

    def _fly_all(
        self, world: World, _version: int, feet: Feet, facing: int, frame: int
    ) -> list[Flight]:
        rules, flights = self.profile.rules, []
        for jump in JUMPS:
            x, y = feet[0] - rules.width // 2, feet[1] - rules.height
            body = Body(x=x, y=y, facing=facing, frame=frame)
            if jump.running:
                body.vx, body.heading = facing * self._top_speed, facing
            settle(body, rules, world.terrain)
            if body.ground:
                flights.append(_fly(jump, body, rules, world))
        return flights


def open_arc(profile: Profile, hold_frames: int | None = None, running: bool = False) -> Arc | None:
    """A steered jump on level ground, or None if it never lands."""
    return _open_arc(_Motion(profile.rules, profile.fps, profile), hold_frames, running)


@dataclass(frozen=True, slots=True)
class _Motion:
    """A profile as a key, equal to any that moves alike."""

    rules: Rules
    fps: float
    profile: Profile = field(compare=False)


@lru_cache(REMEMBERED_ARCS)
def _open_arc(motion: _Motion, hold_frames: int | None, running: bool) -> Arc | None:
    try:
        return measure(motion.profile, hold_frames, running, steer=True)
    except HangtimeError:
        return None


def _fly(jump: Jump, body: Body, rules: Rules, world: World) -> Flight:
    steering = RUN | (RIGHT if body.facing > 0 else LEFT)
    hold_frames = jump.hold_frames or MAX_FLIGHT_FRAMES
    path = [feet_of(body, rules)]
    for frame in range(MAX_FLIGHT_FRAMES):
        step(body, steering | (JUMP if frame < hold_frames else 0), 0, rules, world.terrain)
        path.append(feet_of(body, rules))
        if body.ground or body.events & (LANDED | SPRANG | DIED):
            break
    return Flight(jump.name, path, body.events & DIED != 0)
