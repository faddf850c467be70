"""What a game needs to know to animate a body."""

from copy import copy
from enum import StrEnum
from typing import NamedTuple

from hangtime.kernel.collide import gap_above, gap_across
from hangtime.kernel.dash import is_dashing
from hangtime.kernel.gears import coarse_speed
from hangtime.kernel.nearby import look_around, near_shapes
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain


class Pose(StrEnum):
    """What to draw. Each equals its lower-case name."""

    STANDING = "standing"
    RUNNING = "running"
    SKIDDING = "skidding"
    RISING = "rising"
    FALLING = "falling"
    SLIDING = "sliding"
    DASHING = "dashing"
    CLIMBING = "climbing"


class Contacts(NamedTuple):
    """Which sides of the body touch something that would stop it."""

    left: bool
    right: bool
    top: bool
    bottom: bool


def pose_of(body: Body, rules: Rules) -> Pose:
    if is_dashing(body, rules):
        return Pose.DASHING
    if body.climbing:
        return Pose.CLIMBING
    if not body.ground:
        return Pose.RISING if body.vy < 0 else Pose.SLIDING if body.sliding else Pose.FALLING
    speed = coarse_speed(body, rules) * body.facing
    return Pose.RUNNING if speed > 0 else Pose.SKIDDING if speed < 0 else Pose.STANDING


def contacts_of(body: Body, rules: Rules, terrain: Terrain) -> Contacts:
    probe = copy(body)
    look_around(probe, rules, terrain)

    def at_wall(side: int) -> bool:
        blocked = gap_across(probe, rules, terrain, side) == 0
        return blocked and not (near_shapes(probe, terrain) and probe.slope_ahead)

    at_ceiling = gap_above(probe, rules, terrain, 1) == 0
    return Contacts(at_wall(-1), at_wall(1), at_ceiling, body.ground != 0)
