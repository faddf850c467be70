"""Running the search as plain Python, and deciding when to compile it instead."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from typing import Any, Literal

from hangtime.check.clock import Clock
from hangtime.extras import require
from hangtime.kernel.rules import Rules
from hangtime.kernel.step import step
from hangtime.kernel.terrain import Terrain
from hangtime.specialise.stepper import Stepper

type Engine = Literal["auto", "python", "compiled"]

SPECIALISING_S = 0.06  # of plain steps, after which it pays
LOADING_S = 0.4  # about what it costs to import Numba and load the cached search
PLAIN_CELLS = 100_000  # the guide to a larger level takes longer than that in Python


class Machine:
    """Stores a search's data and calls its functions. This one uses Python's own objects."""

    is_compiled = False
    node_bytes = 900
    steps_per_slice = 4000  # between looks at the clock

    def __init__(self, rules: Rules, terrain: Terrain, clock: Clock) -> None:
        self._rules = rules
        self._terrain = terrain

    def physics(self) -> Any:
        """Specialising the step would cost an easy level more than it saves."""
        rules, terrain = self._rules, self._terrain
        if demand().seconds < SPECIALISING_S:
            return lambda body, buttons, stick: step(body, buttons, stick, rules, terrain)
        stepper = Stepper(rules, terrain)
        stepper.specialise()
        return stepper.step

    def call[Result](self, function: Callable[..., Result], *arguments: object) -> Result:
        return function(*arguments)

    def zeros(self, count: int) -> Any:
        return [0] * count

    def integers(self, values: Sequence[int]) -> Any:
        return values

    def blank(self, kind: type, count: int) -> Any:
        """Room for integers or records that costs memory only as it is written."""
        return defaultdict(kind)

    def store(self, stored: Any, index: int, item: object) -> None:
        stored[index] = item

    def load(self, stored: Any, index: int) -> Any:
        return stored[index]

    def read(self, integers: Any, count: int) -> "array[int]":
        return array("q", map(integers.__getitem__, range(count)))


@dataclass(slots=True)
class Demand:
    """How long this process has searched in plain Python. Both ways find the same routes."""

    seconds: float = 0


@cache
def demand() -> Demand:
    return Demand()


@cache
def _has_numba() -> bool:
    return find_spec("numba") is not None


def should_compile(engine: Engine, terrain: Terrain) -> bool:
    """Left to itself, it compiles once Python has cost as much as loading Numba does."""
    if engine != "auto":
        return engine == "compiled"
    return _has_numba() and (demand().seconds >= LOADING_S or len(terrain.tiles) > PLAIN_CELLS)


def make_machine(engine: Engine, rules: Rules, terrain: Terrain, clock: Clock) -> Machine:
    if not should_compile(engine, terrain):
        return Machine(rules, terrain, clock)
    if not _has_numba():
        require("check", "the compiled search", "numba")
    with clock.paused():
        from hangtime.check.compiled import CompiledMachine
    return CompiledMachine(rules, terrain, clock)
