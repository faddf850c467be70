"""A body as it was on one frame: what trails, ghosts and rewinding are made of."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple, Self

from hangtime.actor import Actor
from hangtime.kernel.constants import DIED, FINISHED
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import FIELDS, Body
from hangtime.level.world import Point, World
from hangtime.picture.palette import Colour
from hangtime.replay import Input
from hangtime.spawn import feet_of
from hangtime.units import Rect

_values = attrgetter(*FIELDS)


def copy_of(body: Body) -> Body:
    """Several times faster than `copy.copy`."""
    return Body(*_values(body))


class Moment(NamedTuple):
    body: Body
    rules: Rules

    @classmethod
    def of(cls, actor: Actor) -> Self:
        return cls(copy_of(actor.body), actor.profile.rules)

    @property
    def is_last(self) -> bool:
        """Whether the body died or finished on this frame."""
        return self.body.events & (DIED | FINISHED) != 0

    @property
    def gaze(self) -> int:
        """-1 while rising, 1 while falling."""
        return 0 if self.body.ground else (self.body.vy > 0) - (self.body.vy < 0)

    def rect(self, world: World) -> Rect:
        return world.rect_of(self.body.x, self.body.y, self.rules.width, self.rules.height)

    def feet(self, world: World) -> Point:
        return world.rect_of(*feet_of(*self), 0, 0)[:2]


class Run(NamedTuple):
    """One body on consecutive frames."""

    name: str
    colour: Colour
    moments: Sequence[Moment]

    def index_of(self, frame: int) -> int:
        """Before and after its own frames, a run stands at its first and last."""
        return min(max(frame - self.moments[0].body.frame, 0), len(self.moments) - 1)

    def at(self, frame: int) -> Moment:
        return self.moments[self.index_of(frame)]


def record(actor: Actor, inputs: Iterable[Input]) -> list[Moment]:
    """The actor now and after each input, until it dies or finishes."""
    moments = [Moment.of(actor)]
    for held in inputs:
        actor.step(*held)
        moments.append(Moment.of(actor))
        if moments[-1].is_last:
            break
    return moments
