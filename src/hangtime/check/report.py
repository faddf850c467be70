"""What a check found."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from hangtime.kernel.constants import ONE
from hangtime.level.grid import Cell
from hangtime.level.world import Point
from hangtime.units import Rect


class Verdict(StrEnum):
    FINISHABLE = "finishable"
    IMPOSSIBLE = "impossible"
    UNKNOWN = "unknown"


class Jump(NamedTuple):
    """A press of the jump button on the route, and by how many frames it can be off."""

    frame: int  # counted from 1, like the rows of a replay
    x: float
    y: float
    early: int
    late: int

    @property
    def window(self) -> int:
        """The number of frames on which the press works."""
        return self.early + 1 + self.late


class Target(NamedTuple):
    """A marker, which is `finishable` if the body can touch it."""

    name: str
    rect: Rect
    verdict: Verdict


@dataclass(frozen=True)
class Report:
    """Places are in the level's own pixels, like `Actor.x` and `Actor.y`."""

    level: str
    verdict: Verdict
    explanation: str
    inputs: tuple[int, ...] = field(default=(), repr=False)
    """The buttons of each frame, up to the one that reaches the goal. Empty unless finishable."""
    stuck_at: Point | None = None
    """The middle of the feet, at the standing place nearest to the goal."""
    jumps: tuple[Jump, ...] = field(default=(), repr=False)
    """Tightest first."""
    targets: tuple[Target, ...] = field(default=(), repr=False)
    area: frozenset[Cell] = field(default=frozenset(), repr=False)
    """Cells that the body was seen to overlap."""
    out_of_reach: frozenset[Cell] = field(default=frozenset(), repr=False)
    """Cells that it provably cannot."""
    approximations: tuple[str, ...] = ()
    states: int = 0
    seconds: float = 0
    trail: Sequence[int] = field(default=(), repr=False)
    """`route` as fixed-point x and y in turn."""

    @cached_property
    def route(self) -> tuple[Point, ...]:
        """The body's place at the start and after each frame, to the goal or as far as it got."""
        pixels = [each / ONE for each in self.trail]
        return tuple(zip(pixels[::2], pixels[1::2], strict=True))

    def summary(self) -> dict[str, Any]:
        """Plain data for JSON, without the long lists."""
        facts: dict[str, Any] = {
            "level": self.level,
            "verdict": str(self.verdict),
            "explanation": self.explanation,
            "frames": len(self.inputs) or None,
            "stuck_at": self.stuck_at,
            "approximations": self.approximations,
            "states": self.states,
            "seconds": round(self.seconds, 3),
        }
        if self.jumps:
            facts["jumps"] = [jump._asdict() | {"window": jump.window} for jump in self.jumps]
        if self.targets:
            facts["targets"] = [
                {"name": name, **rect._asdict(), "verdict": str(verdict)}
                for name, rect, verdict in self.targets
            ]
        return facts
