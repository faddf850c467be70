"""The routines that a game calls, and the compiler's passes run over them."""

from typing import NamedTuple

from hangtime.export.retro.compiler.liveness import Liveness
from hangtime.export.retro.compiler.lower import Library, Scope
from hangtime.export.retro.compiler.narrow import narrow
from hangtime.export.retro.compiler.operations import Listing, bits_of
from hangtime.export.retro.compiler.ranges import Range
from hangtime.export.retro.compiler.split import split
from hangtime.export.retro.compiler.survey import Survey
from hangtime.export.retro.compiler.tidy import tidy
from hangtime.export.retro.compiler.words import (
    Argument,
    Assign,
    Branch,
    Call,
    Instruction,
    Label,
    Note,
    Number,
    Read,
    Routine,
    Unit,
    Variable,
)
from hangtime.export.retro.compiler.writer import Writer
from hangtime.export.retro.fit import ENTRIES, Fit
from hangtime.kernel.constants import MAX_SPEED, Count, Fixed, Flags, Position, Side
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import FIELDS, Body

WRITABLE = ("x", "y", "vx", "vy")
REPORTS = ("facing", "ground", "events", "wall", "sliding", "climbing")
"""Kept for the game to read, even if no rule does."""
SIGNED_WORD = Range(-0x8000, 0x7FFF)


class Compiled(NamedTuple):
    listing: Listing
    liveness: Liveness
    unit: Unit


def compile_library(fit: Fit, any_level: bool) -> Compiled:
    """With `any_level`, a tile's column and row are 16 bits whatever this level needs."""
    terrain, program = fit.terrain, fit.program()
    unit = Unit(
        {name: _field(name, fit) for name in FIELDS},
        column=Variable("column", range=SIGNED_WORD if any_level else Range(-1, terrain.columns)),
        row=Variable("row", range=SIGNED_WORD if any_level else Range(-1, terrain.rows)),
    )
    survey = Survey(program, ENTRIES, shared=["settle"])
    lengths = Range.around_zero(fit.scaled(fit.limits.length))
    library = Library(program, survey, unit, lengths, tile_flags=Range(0, terrain.kinds))
    spawn = _spawn(library)
    unit.entries = [_start(unit, fit, spawn), spawn, library.routine("settle"), _step(library, fit)]

    narrow(unit, unlimited=fit.scaled(MAX_SPEED))
    listing = split(unit)
    shown = [unit.fields[name] for name in (*WRITABLE, *REPORTS)]
    outputs = [b for each in shown if not each.range.is_single for b in listing.bytes_of[each]]
    return Compiled(listing, tidy(listing, bits_of(*outputs)), unit)


def _field(name: str, fit: Fit) -> Variable:
    limits = fit.limits
    fence = (limits.fence_x if name.endswith("x") else limits.fence_y).grown(limits.travel)
    counts = [
        getattr(fit.rules, key) for key, kind in Rules.__annotations__.items() if kind is Count
    ]
    bounds: dict[object, Range] = {
        Position: Range(*map(fit.scaled, fence)),
        Fixed: Range.around_zero(fit.scaled(limits.speed)),
        Count: Range(0, max(counts)),
        Flags: Range(0, 0xFFFF),
        Side: Range.around_zero(1),
        bool: Range(0, 1),
    }
    field = Variable(name, is_field=True)
    field.bounds = bounds.get(Body.__annotations__[name], Range(0, 0xFFFF_FFFF))
    if name in WRITABLE:
        field.range = field.bounds
    return field


def _start(unit: Unit, fit: Fit, spawn: Routine) -> Routine:
    routine = Routine("start", ("Put a fresh body at the level's start.",))
    for name, place in zip("xy", fit.start, strict=True):
        start = Number(fit.scaled(place), f"START_{name.upper()}")
        routine.code.append(Assign(unit.fields[name], start))
    routine.code.append(Call(spawn))
    return routine


def _spawn(library: Library) -> Routine:
    routine = Routine("spawn", ("Bring a fresh body into play at its x and y.",))
    fresh = Body()
    for name, field in library.unit.fields.items():
        if name not in ("x", "y"):
            routine.code.append(Assign(field, Number(int(getattr(fresh, name)))))
    Scope(library, Writer(routine.code), "start", {}).run()
    return routine


def _step(library: Library, fit: Fit) -> Routine:
    routine = Routine("step", ("Advance the body by a frame.",))
    buttons = Variable("buttons")
    fields, limits = library.unit.fields, fit.limits
    routine.code = [
        Assign(buttons, Argument()),
        Note("Keep within the fence, so that no place can wrap."),
        *_fence(fields["x"], Range(*map(fit.scaled, limits.fence_x)), "LEFT", "RIGHT"),
        *_fence(fields["y"], Range(*map(fit.scaled, limits.fence_y)), "TOP", "BOTTOM"),
        Note(""),
    ]
    Scope(library, Writer(routine.code), "step", {"buttons": Read(buttons)}).run()
    return routine


def _fence(place: Variable, fence: Range, low_side: str, high_side: str) -> list[Instruction]:
    low, high = Number(fence.low, f"FENCE_{low_side}"), Number(fence.high, f"FENCE_{high_side}")
    not_low, not_high = Label("end"), Label("end")
    return [
        *(Branch(">=", Read(place), low, not_low), Assign(place, low), not_low),
        *(Branch("<", Read(place), high, not_high), Assign(place, high), not_high),
    ]
