"""What all the searches and proofs of one check share."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from hangtime.check.clock import Clock, OutOfTimeError
from hangtime.check.machine import Engine, Machine, make_machine, should_compile
from hangtime.check.physics import Physics
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain
from hangtime.specialise.stepper import Stepper

if TYPE_CHECKING:
    from hangtime.check.proof.reach import Reach

PROCESS_BYTES = 190 << 20  # Python and Numba
GUIDE_BYTES_PER_CELL = 24
LEAST_BYTES = 8 << 20  # to work in


@dataclass(slots=True)
class Venue:
    rules: Rules
    terrain: Terrain
    start: Body
    clock: Clock
    engine: Engine
    memory_bytes: int
    states: int = 0
    _machine: Machine | None = None

    def machine(self) -> Machine:
        if self._machine is None or self.is_due_to_compile():
            self._machine = make_machine(self.engine, self.rules, self.terrain, self.clock)
        return self._machine

    def is_due_to_compile(self) -> bool:
        is_plain = self._machine is not None and not self._machine.is_compiled
        return is_plain and should_compile(self.engine, self.terrain)

    def plain_physics(self) -> Physics:
        """For work on `Body` objects, whichever machine searches."""
        stepper = Stepper(self.rules, self.terrain)
        return lambda body, buttons, stick: stepper.step(body, buttons, stick)

    def max_nodes(self) -> int:
        return self._free_bytes() // self.machine().node_bytes

    def over_estimate(self, share: float, *, whole: bool = False) -> "Reach | None":
        """None if it needs more than this share of the time left, or too much memory."""
        from hangtime.check.proof.reach import over_estimate

        free_bytes = self._free_bytes()

        def spend(size: int) -> None:
            nonlocal free_bytes
            free_bytes -= size
            if free_bytes < 0:
                raise OutOfTimeError
            self.clock.tick()

        with self.clock.share(share, "working out what is out of reach"):
            return over_estimate(self.rules, self.terrain, self.start, spend, whole)
        return None

    def _free_bytes(self) -> int:
        guide_bytes = GUIDE_BYTES_PER_CELL * len(self.terrain.tiles)
        return max(self.memory_bytes - PROCESS_BYTES - guide_bytes, LEAST_BYTES)
