"""A profile and a level, cut down to as few bytes of fraction as keep every value exact.

The kernel has no literal pixel, and apart from the stick and slopes it never rounds. So when every
length that it uses is a multiple of 256, it can be given them all divided by 256, and it moves
the same.
"""

from dataclasses import dataclass, replace
from typing import Any

from hangtime.export.job import Job
from hangtime.export.names import named_constants
from hangtime.export.retro.compiler.ranges import BYTE_BITS
from hangtime.export.retro.limits import Limits, find_limits, with_finite_fall
from hangtime.export.retro.tiles import whole_tiles
from hangtime.kernel.constants import FRACTION_BITS, Fixed
from hangtime.kernel.rules import Rules
from hangtime.kernel.terrain import Terrain
from hangtime.specialise.fold import Program, fold

ENTRIES = ("step", "start", "settle")
LENGTHS = tuple(
    name for name, kind in Rules.__annotations__.items() if kind in (Fixed, tuple[Fixed, ...])
)


@dataclass(frozen=True)
class Fit:
    rules: Rules
    terrain: Terrain
    start: tuple[int, int]
    limits: Limits
    """These four are in the kernel's fixed point."""
    fraction_bytes: int

    def scaled(self, length: int) -> int:
        """In the target's units, rounded up so that what was on stays on."""
        return -(-length >> FRACTION_BITS - self.fraction_bytes * BYTE_BITS)

    def program(self) -> Program:
        """The folded kernel, in the target's units."""
        lengths: dict[str, Any] = {}
        for name in LENGTHS:
            value = getattr(self.rules, name)
            is_table = isinstance(value, tuple)
            lengths[name] = tuple(map(self.scaled, value)) if is_table else self.scaled(value)
        terrain = self.terrain
        tile = self.scaled(terrain.tile)
        terrain = replace(
            terrain,
            left=self.scaled(terrain.left),
            top=self.scaled(terrain.top),
            pit=self.scaled(terrain.pit),
            tile=tile,
            tile_shift=tile.bit_length() - 1 if tile.bit_count() == 1 else 0,
        )
        return fold(self.rules._replace(**lengths), terrain, ENTRIES, assume={"stick": 0})


def fit(job: Job) -> Fit:
    """Raises `HangtimeError` for what an 8-bit target cannot hold."""
    rules, terrain, start = job.profile.rules, whole_tiles(job), (job.start.x, job.start.y)
    limits = find_limits(job, terrain)
    exact = Fit(with_finite_fall(rules), terrain, start, limits, FRACTION_BITS // BYTE_BITS)
    used = {name for function in exact.program().values() for name in named_constants(function)}
    bits = terrain.left | terrain.top | terrain.tile | start[0] | start[1]
    for name in LENGTHS:
        value = getattr(exact.rules, name) if name.upper() in used else 0
        for each in value if isinstance(value, tuple) else [value]:
            bits |= each
    spare_bits = min((bits & -bits).bit_length() - 1, FRACTION_BITS)
    return replace(exact, fraction_bytes=exact.fraction_bytes - spare_bits // BYTE_BITS)
