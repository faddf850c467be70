"""What the two libraries share round their code: the header, constants, fields and level data."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import batched, starmap
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from hangtime.buttons import Button
from hangtime.errors import HangtimeError
from hangtime.export.job import Job
from hangtime.export.names import DEFAULT_PREFIX, EVENTS
from hangtime.export.retro.assembly import Assembly
from hangtime.export.retro.compiler.ranges import BYTE_BITS, BYTE_MASK
from hangtime.export.retro.entries import Compiled, compile_library
from hangtime.export.retro.fit import LENGTHS, Fit, fit
from hangtime.export.retro.lines import INDENT, commented
from hangtime.export.retro.parts import Part
from hangtime.export.retro.tiles import bordered_rows
from hangtime.export.text import header
from hangtime.kernel import constants
from hangtime.kernel.constants import ONE
from hangtime.level.tile import Kind

TEMPLATES = Path(__file__).with_name("templates")
BYTES_A_LINE = 16
UNITS = ("whole pixels", "256ths of a pixel", "65536ths of a pixel")
LEVEL_LENGTHS = ("LEVEL_LEFT", "LEVEL_TOP", "LEVEL_PIT", "LEVEL_TILE", "START_", "FENCE_")
FIELD_HELP: Mapping[str, str] = MappingProxyType(
    {
        "x": "left edge, in pixels, signed",
        "y": "top edge, in pixels, signed",
        "vx": "pixels a frame, signed",
        "vy": "pixels a frame, signed; negative is up",
        "facing": "1 for right, $FF for left",
        "ground": "the kinds of tile underfoot; 0 in the air",
        "wall": "the side of a wall that it has run into, or 0",
        "events": "what happened in the latest step",
        "sliding": "1 while it slides down a wall",
        "climbing": "1 on a ladder",
    }
)


@dataclass(frozen=True)
class Dialect:
    """How an assembler spells data."""

    equals: str
    bytes: str

    def equate(self, name: str, value: object, comment: str = "") -> str:
        return commented(f"{name} {self.equals} {value}", comment)

    def data(self, values: Iterable[object], a_line: int = BYTES_A_LINE) -> str:
        lines = batched(map(str, values), a_line, strict=False)
        return "\n".join(f"{INDENT}{self.bytes} {','.join(line)}" for line in lines)


class Machine(NamedTuple):
    assembly: type[Assembly]
    dialect: Dialect
    pad: Mapping[Button, int]
    """Its usual controller's bits."""
    fps: int


class Source:
    """A library's parts, ready for a target's templates."""

    def __init__(self, job: Job, machine: Machine) -> None:
        self.job = job
        self.dialect = machine.dialect
        self.prefix = (job.prefix or DEFAULT_PREFIX).lower()
        self.pad = _checked_pad(job.pad or machine.pad)
        self.own_tiles = job.own_tiles is not None
        self.fit: Fit = fit(job)
        self.compiled: Compiled = compile_library(self.fit, any_level=self.own_tiles)
        self.assembly = machine.assembly(
            self.compiled, self.prefix, self.fit.fraction_bytes, self.own_tiles
        )

        above, *rows, below = bordered_rows(self.fit.terrain)
        self.rows = [*rows, below, above]
        """With the border's cell at each end, in the order of the look-up's tables."""
        self.kinds: list[int] = []
        """If flags need two bytes, the level holds places in this list."""
        if self.fit.terrain.kinds > BYTE_MASK:
            self.kinds = sorted(set(self.fit.terrain.tiles))
            places = {flags: place for place, flags in enumerate(self.kinds)}
            self.rows = [tuple(map(places.__getitem__, row)) for row in self.rows]

    def values(self) -> dict[str, object]:
        """For the templates of both targets."""
        fitted, unit, dialect = self.fit, self.compiled.unit, self.dialect
        limits, terrain = fitted.limits, fitted.terrain
        tables = self.assembly.tables.items()
        return {
            "ht": self.prefix,
            "HT": self.prefix.upper(),
            "header": "\n".join(f"; {line}".rstrip() for line in header(self.job)),
            "own_tiles": self.own_tiles,
            "units": UNITS[fitted.fraction_bytes],
            "top_speed": limits.speed // ONE,
            "fence": " and ".join(
                f"{axis} from {fence.low // ONE} to {fence.high // ONE}"
                for axis, fence in (("x", limits.fence_x), ("y", limits.fence_y))
            ),
            "buttons": self._masks({str(button.name): mask for button, mask in self.pad.items()}),
            "events": self._masks({name: getattr(constants, name) for name in EVENTS}),
            "tile_kinds": self._masks({str(k.name): k for k in Kind if k & terrain.kinds}),
            "constants": self._constants(),
            "work_bytes": self.assembly.work_bytes,
            "working": "\n".join(starmap(dialect.equate, sorted(self.assembly.working.items()))),
            "code": self.assembly.text,
            "tables": "".join(f"\n{self.prefix}_{k}:\n{dialect.data(v)}\n" for k, v in tables),
            "columns": terrain.columns,
            "rows": terrain.rows,
            "tile": f"{terrain.tile / ONE:g}",
            "origin": f"({terrain.left / ONE:g}, {terrain.top / ONE:g})",
            "bottom": f"{(terrain.top + terrain.rows * terrain.tile) / ONE:g}",
            "wide": unit.column.range.width > 1,
            "tall": unit.row.range.width > 1,
            "many_kinds": bool(self.kinds),
            "kinds_lo": dialect.data(flags & BYTE_MASK for flags in self.kinds),
            "kinds_hi": dialect.data(flags >> BYTE_BITS for flags in self.kinds),
        }

    def _masks(self, masks: Mapping[str, int]) -> str:
        equate, prefix = self.dialect.equate, self.prefix.upper()
        return "\n".join(equate(f"{prefix}_{name}", f"${mask:02X}") for name, mask in masks.items())

    def _constants(self) -> str:
        lines = []
        for name, value in sorted(self.assembly.constants.items()):
            if name not in (*EVENTS, *Kind.__members__):
                is_length = name.lower() in LENGTHS or name.startswith(LEVEL_LENGTHS)
                pixels = value / (1 << self.fit.fraction_bytes * BYTE_BITS)
                comment = f"{pixels:g} px" if is_length and pixels != value else ""
                lines.append(self.dialect.equate(f"{self.prefix.upper()}_{name}", value, comment))
        return "\n".join(lines)

    def distinct_rows(self, rows: Sequence[Sequence[int]]) -> tuple[list[str], str, int]:
        """Each row's label, the data with equal rows stored once, and its size in bytes."""
        labels = {row: f"{self.prefix}_cells_{i}" for i, row in enumerate(dict.fromkeys(rows))}
        data = "\n".join(f"{label}:\n{self.dialect.data(row)}" for row, label in labels.items())
        return [labels[row] for row in rows], data, sum(map(len, labels))

    def check_size(self, size: int, limit: int, memory: str) -> None:
        if size > limit:
            terrain = self.fit.terrain
            raise HangtimeError(
                f"{self.job.world.name}: {terrain.columns:,} x {terrain.rows:,} tiles, with the "
                f"code, come to {size:,} bytes, over the limit of {limit:,} for {memory}; split "
                "the level, or export a part of it with --own-tiles and keep the rest in the game"
            )


def help_for(part: Part) -> str:
    if part.name == part.field or part.field not in FIELD_HELP:
        return FIELD_HELP.get(part.name, "")
    return f"{UNITS[part.name.count('sub')]}, to add to {part.field}"


def _checked_pad(pad: Mapping[Button, int]) -> Mapping[Button, int]:
    for button, mask in pad.items():
        if mask > BYTE_MASK:
            raise HangtimeError(
                f"the pad's {str(button.name).lower()} = {mask:#x} is over the 8-bit limit of "
                f"{BYTE_MASK:#x}; give bits of one byte"
            )
    return pad
