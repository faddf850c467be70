"""The `nes` target: a ca65 include, and a cartridge to play it on."""

from collections.abc import Iterator

from hangtime.buttons import Button
from hangtime.export.job import Build, Job, Output
from hangtime.export.retro.library import TEMPLATES, Dialect, Source, commented, help_for, retimed
from hangtime.export.retro.mos6502 import Mos6502
from hangtime.export.retro.picture import GLYPHS, SQUARE_PX, bit_plane, picture_of, shown_kind
from hangtime.export.text import fill
from hangtime.kernel.constants import ONE, ONE_WAY

CA65 = Dialect(equals="=", bytes=".byte")
# As eight reads of the controller leave them, when each is rotated in from the right.
CONTROLLER = {
    Button.LEFT: 0x02,
    Button.RIGHT: 0x01,
    Button.UP: 0x08,
    Button.DOWN: 0x04,
    Button.JUMP: 0x80,
    Button.RUN: 0x40,
    Button.DASH: 0x20,
}
BUILD = Build(
    commands=(("ca65", "demo.s"), ("ld65", "-C", "demo.cfg", "-o", "demo.nes", "demo.o")),
    products=("demo.nes",),
    package="cc65",
)
FPS = 60
ROM_BYTES = 0x8000
SHELL_BYTES = 1400  # the demo's own code, and the tile look-up's
SCREEN_HEIGHT_PX = 240
NAMETABLE_ROWS, NAMETABLE_COLUMNS = 30, 32
LARGEST_SPRITE_PX = 64  # a side: eight sprites a line, and 64 in all


def generate(job: Job) -> Output:
    library = played = Source(job, Mos6502, CA65, CONTROLLER)
    files = {"hangtime.inc": library_text(library)}
    if (demo_job := retimed(job, FPS)) is not job:
        played = Source(demo_job, Mos6502, CA65, CONTROLLER)
        files[f"hangtime_{FPS}hz.inc"] = library_text(played)
    files["demo.s"] = _demo(played, library=list(files)[-1])
    files["demo.cfg"] = fill(TEMPLATES / "nes_demo.cfg", {})
    advice = "open demo.nes in an emulator: A jumps, B runs, Select dashes and Start begins again"
    return Output(files, advice, BUILD)


def library_text(source: Source[Mos6502]) -> str:
    assembly, ht = source.assembly, source.prefix
    fields = [
        commented(
            f"{f'{ht}_{part.name}{"_hi" * index}:':23} .res {ht.upper()}_BODIES",
            "" if index else help_for(part),
        )
        for part in assembly.parts
        for index in range(len(part.bytes))
    ]
    arguments = source.compiled.listing.tile_arguments
    named = {assembly.working_name(byte): byte for byte in [*arguments, *assembly.working]}
    values = source.values() | {
        "fields": "\n".join(fields),
        "work_bytes": max(assembly.slots.values()) + 1,
        "working": "\n".join(
            CA65.equate(name, f"{ht}_work+{assembly.slots[byte]}") for name, byte in named.items()
        ),
        "look_up": "" if source.own_tiles else look_up(source)[0],
    }
    return fill(TEMPLATES / "nes_library.inc", values)


def look_up(source: Source[Mos6502]) -> tuple[str, int]:
    """The level and the routine that reads it, and the level's size in bytes."""
    labels, cells, size = source.distinct_rows([row[1:-1] for row in source.rows])
    values = source.values()
    values |= {
        "entry": "cell_at" if source.kinds else "tile_at",
        "column_sign": "column_hi" if values["wide"] else "column",
        "row_sign": "row_hi" if values["tall"] else "row",
        "kinds_lo": CA65.data(flags & 0xFF for flags in source.kinds),
        "kinds_hi": CA65.data(flags >> 8 for flags in source.kinds),
        "rows_lo": CA65.data((f"<{label}" for label in labels), a_line=6),
        "rows_hi": CA65.data((f">{label}" for label in labels), a_line=6),
        "left_edge": CA65.data(row[0] for row in source.rows),
        "right_edge": CA65.data(row[-1] for row in source.rows),
        "cells": cells,
    }
    return fill(TEMPLATES / "nes_tiles.inc", values), size + 4 * len(labels) + 2 * len(source.kinds)


def _demo(source: Source[Mos6502], library: str) -> str:
    picture = picture_of(source.fit, SCREEN_HEIGHT_PX, sky=SCREEN_HEIGHT_PX // 2)
    tiles, level_bytes = look_up(source)
    rules = source.fit.rules
    width, height = (
        min(-(-size // ONE), LARGEST_SPRITE_PX) for size in (rules.width, rules.height)
    )
    corners = [(x, y) for y in range(0, height, SQUARE_PX) for x in range(0, width, SQUARE_PX)]
    tables = 2 * len(picture.columns) + 4 * len(picture.rows) + 2 * len(corners) + 0x100
    size = SHELL_BYTES + source.assembly.size + level_bytes + tables
    source.check_size(size, ROM_BYTES, "the cartridge's ROM")

    glyphs = list(GLYPHS)
    values = source.values() | {
        "library": library,
        "look_up": tiles if source.own_tiles else "",
        "follows_down": int(not picture.view_y.is_single),
        "picture_left": picture.left,
        "picture_top": picture.top,
        "least_x": picture.view_x.low,
        "most_x": picture.view_x.high,
        # Sprites show a line lower than their y, so the background is scrolled to match.
        "least_y": picture.view_y.low - 1,
        "most_y": picture.view_y.high - 1,
        "width": width,
        "height": height,
        "squares_across": len(picture.columns),
        "square_columns": CA65.data(
            byte for c in picture.columns for byte in c.to_bytes(2, "little")
        ),
        "square_rows": CA65.data(_row_records(picture.rows)),
        "glyph_of": CA65.data(glyphs.index(shown_kind(flags)) for flags in range(0x100)),
        "sprites": len(corners),
        "sprite_xs": CA65.data(x for x, _ in corners),
        "sprite_ys": CA65.data(y for _, y in corners),
        "glyphs": CA65.data(byte for glyph in GLYPHS.values() for byte in _pattern(glyph.split())),
        "figure": CA65.data(b for x, y in corners for b in _pattern(_figure(x, y, width, height))),
    }
    return fill(TEMPLATES / "nes_demo.s", values)


def _row_records(rows: list[tuple[int, bool]]) -> Iterator[int]:
    """As `square_rows` in the demo describes them."""
    for index, (row, is_top) in enumerate(rows):
        lower, line = divmod(index % (2 * NAMETABLE_ROWS), NAMETABLE_ROWS)
        address = 0x2000 + 0x800 * lower + NAMETABLE_COLUMNS * line
        yield from (row + 1, 0xFF if is_top else 0xFF - ONE_WAY, *address.to_bytes(2, "little"))


def _figure(left: int, top: int, width: int, height: int) -> list[str]:
    """One square of the player: a box with an outline."""

    def ink(x: int, y: int) -> str:
        if x >= width or y >= height:
            return "."
        return "1" if 0 < x < width - 1 and 0 < y < height - 1 else "3"

    square = range(SQUARE_PX)
    return ["".join(ink(left + x, top + y) for x in square) for y in square]


def _pattern(lines: list[str]) -> list[int]:
    return bit_plane(lines, "13") + bit_plane(lines, "23")
