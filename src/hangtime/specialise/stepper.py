"""Running the kernel as it is, and switching to a specialised copy once that would pay.

Specialising takes about as long as ten thousand plain steps. A game in real time never needs
it, and would feel the pause, so it happens only when steps are being asked for in bulk.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from time import monotonic
from types import CodeType
from typing import Any

from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.step import step
from hangtime.kernel.terrain import NUMBER_FIELDS, Terrain

BULK_STEPS = 2000
BULK_WINDOW_S = 0.1  # as many as 330 bodies take in real time
REMEMBERED_PAIRS = 64

terrain_numbers = attrgetter(*NUMBER_FIELDS)


@dataclass(slots=True)
class _Demand:
    """Shared by all bodies with the same rules in levels of the same shape."""

    steps: int = 0
    since_s: float = 0
    code: CodeType | None = None


@lru_cache(REMEMBERED_PAIRS)
def _demand_for(rules: Rules, numbers: tuple[int, ...]) -> _Demand:
    return _Demand(since_s=monotonic())


class Stepper:
    """`step(body, buttons, stick)` for one profile in one level. Both ways give the same result."""

    def __init__(self, rules: Rules, terrain: Terrain) -> None:
        self._rules = rules
        self._terrain = terrain
        self._numbers: tuple[int, ...] = ()
        self.step: Callable[[Body, int, int], None]
        self.follow_terrain()

    def __reduce__(self) -> tuple[Any, ...]:
        return Stepper, (self._rules, self._terrain)

    def follow_terrain(self) -> None:
        """Call after the level changes: it may have gained something that was folded away."""
        if self._numbers != (numbers := terrain_numbers(self._terrain)):
            self._numbers = numbers
            self._demand = _demand_for(self._rules, numbers)
            self.step = self._plain_step

    def specialise(self) -> None:
        """Switch now."""
        from hangtime.specialise.python import compile_step
        from hangtime.specialise.source import kernel_files

        if not kernel_files():
            return
        self._demand.code = self._demand.code or compile_step(self._rules, self._terrain)
        namespace: dict[str, Any] = {"world": self._terrain}
        exec(self._demand.code, namespace)
        self.step = namespace["step"]

    def _plain_step(self, body: Body, buttons: int, stick: int) -> None:
        step(body, buttons, stick, self._rules, self._terrain)
        demand = self._demand
        demand.steps += 1
        if demand.code:
            self.specialise()
        elif demand.steps >= BULK_STEPS:
            if monotonic() - demand.since_s < BULK_WINDOW_S:
                self.specialise()
            demand.steps, demand.since_s = 0, monotonic()
