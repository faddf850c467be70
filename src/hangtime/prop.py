"""Enemies and crates: the same collision, without the jump rules."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from hangtime.actor import Actor
from hangtime.events import Event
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
        solid: bool = False,
        frame: int = 0,
    ) -> None:
        """`gravity`, and `friction` on the ground, are in px a frame². 0 gravity flies.

        Other bodies pass through it unless it is `solid`, as a crate is.
        """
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
        self.solid = self.world.add_solid(*self.rect, name="prop") if solid else None
        """What other bodies meet, and what their events name."""

    def step(self, buttons: int = 0, stick: float = 0) -> tuple[Event, ...]:
        if self.vx:
            self.facing = -1 if self.vx < 0 else 1
        with self._out_of_its_own_way(sweep=True):
            return super().step(buttons, stick)

    def respawn(self, start: Point | None = None) -> None:
        with self._out_of_its_own_way(sweep=False):
            super().respawn(start)

    @contextmanager
    def _out_of_its_own_way(self, *, sweep: bool) -> Iterator[None]:
        """Its solid is not there meanwhile, and then follows it."""
        if not self.solid or not self.solid.indices:
            yield
            return
        shape, (x, y) = self.solid.shape, self.position
        sweep = sweep and self.solid.rect[:2] == (x, y)  # or else the game has put it somewhere
        flags, shape.flags = shape.flags, 0
        try:
            yield
        finally:
            shape.flags = flags
        self.solid.move_to(self.x, self.y, sweep=sweep)
