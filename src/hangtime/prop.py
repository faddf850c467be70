"""Enemies and crates: the same collision, without the jump rules."""

import math

from hangtime.actor import Actor
from hangtime.files import PathLike
from hangtime.level.world import Point, World
from hangtime.profile.profile import Profile


class Prop(Actor):
    """A box that keeps the `vx` and `vy` that the game gives it. Step it with no buttons.

    It walks slopes, rides platforms and reports events as any `Actor` does. A wall stops it.

    >>> crate = Prop(World.from_rows(["@..", "###"]), (8, 8))
    >>> crate.vx = 3
    >>> [event.kind.value for _ in range(20) for event in crate.step()], crate.x
    (['hit_wall'], 40.0)
    """

    def __init__(
        self,
        world: World | PathLike,
        size: Point,
        *,
        start: Point | None = None,
        gravity: float = 0.25,
        friction: float = 0,
        max_fall_speed: float = math.inf,
        frame: int = 0,
    ) -> None:
        """`gravity`, and `friction` on the ground, are in px a frame². 0 gravity flies."""
        settings = {
            "body.width": size[0],
            "body.height": size[1],
            "run.speed": 0,
            "run.acceleration": friction,
            "run.air_acceleration": 0,
            "run.air_braking": 0,
            "jump.speed": 0,
            "jump.gravity": gravity,
            "fall.max_speed": max_fall_speed,
            "level.climb_speed": 0,
        }
        super().__init__(Profile(settings, name="prop"), world, start=start, frame=frame)
