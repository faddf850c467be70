"""The `z80` target: assembly for pasmo, and a tape for the ZX Spectrum 48K."""

from hangtime.buttons import Button
from hangtime.export.job import Build, Job, Output
from hangtime.export.retro.block import lay_out
from hangtime.export.retro.demo import demo_values, figure_size, libraries, row_records
from hangtime.export.retro.library import TEMPLATES, Dialect, Machine, Source, help_for
from hangtime.export.retro.picture import GLYPHS, SQUARE_PX, bit_plane, picture_of
from hangtime.export.retro.zilog import Zilog
from hangtime.export.text import fill
from hangtime.level.tile import Kind

PASMO = Dialect(equals="equ", bytes="db")
# The first five are a Kempston joystick's.
JOYSTICK = {
    Button.LEFT: 0x02,
    Button.RIGHT: 0x01,
    Button.UP: 0x08,
    Button.DOWN: 0x04,
    Button.JUMP: 0x10,
    Button.RUN: 0x20,
    Button.DASH: 0x40,
}
BUILD = Build((("pasmo", "--tapbas", "demo.asm", "demo.tap"),), ("demo.tap",), "pasmo")
SPECTRUM = Machine(Zilog, PASMO, JOYSTICK, fps=50)
MEMORY_BYTES = 0x8000  # the upper RAM, which the display does not slow down
SHELL_BYTES = 1400  # the demo's own code, glyphs and variables, and the tile look-up's code
PAGE_BYTES = 0x100
SCREEN_HEIGHT_PX = 192
RED, MAGENTA, GREEN, CYAN, YELLOW, WHITE = range(2, 8)
BRIGHT = 0x40
INKS = {
    Kind.SOLID: GREEN,
    Kind.HAZARD: RED,
    Kind.ICE: CYAN,
    Kind.SPRING: MAGENTA,
    Kind.GOAL: YELLOW,
}


def generate(job: Job) -> Output:
    sources = libraries(job, SPECTRUM)
    files = {f"{stem}.asm": _library(source) for stem, source in sources.items()}
    stem, played = sources.popitem()
    files["demo.asm"] = _demo(played, library=f"{stem}.asm")
    advice = "load demo.tap in a Spectrum emulator: O and P steer, Space jumps, M runs, N dashes"
    return Output(files, advice, BUILD)


def _library(source: Source) -> str:
    assembly, ht = source.assembly, source.prefix
    offsets = lay_out(assembly.parts, source.job.offsets)
    parts = sorted(assembly.parts, key=lambda part: offsets[part.name])
    fields = [
        PASMO.equate(
            f"{ht}_{part.name}",
            f"${offsets[part.name]:02X}",
            "; ".join(filter(None, ["two bytes" * (len(part.bytes) > 1), help_for(part)])),
        )
        for part in parts
    ]
    end = offsets[parts[-1].name] + len(parts[-1].bytes)
    values = source.values() | {
        "fields": "\n".join([*fields, PASMO.equate(f"{ht.upper()}_BODY_SIZE", end)]),
        "look_up": "" if source.own_tiles else _look_up(source)[0],
    }
    return fill(TEMPLATES / "z80_library.asm", values)


def _look_up(source: Source) -> tuple[str, int]:
    """The level and the routine that reads it, and the level's size in bytes."""
    labels, cells, size = source.distinct_rows([(r[0], r[-1], *r[1:-1]) for r in source.rows])
    values = source.values()
    values |= {
        "entry": "cell_at" if source.kinds else "tile_at",
        "column": "DE" if values["wide"] else "E",
        "row": "BC" if values["tall"] else "C",
        "column_sign": "d" if values["wide"] else "e",
        "row_sign": "b" if values["tall"] else "c",
        "rows_lo": PASMO.data((f"low {label}+2" for label in labels), a_line=4),
        "rows_hi": PASMO.data((f"high {label}+2" for label in labels), a_line=4),
        "cells": cells,
    }
    pages = 5 if source.kinds else 3  # with the one lost to alignment
    return fill(TEMPLATES / "z80_tiles.asm", values), size + pages * PAGE_BYTES


def _demo(source: Source, library: str) -> str:
    picture = picture_of(source.fit, SCREEN_HEIGHT_PX)
    tiles, level_bytes = _look_up(source)
    tables = 2 * len(picture.columns) + 2 * len(picture.rows)
    size = SHELL_BYTES + source.assembly.size + level_bytes + tables
    source.check_size(size, MEMORY_BYTES, "the Spectrum's upper memory")

    width, height = figure_size(source)
    body_bytes = (width + 2 * SQUARE_PX - 2) // SQUARE_PX
    lines = [
        ("." * shift + "1" * width).ljust(body_bytes * SQUARE_PX) for shift in range(SQUARE_PX)
    ]
    squares = [[line[i * SQUARE_PX :][:SQUARE_PX] for line in lines] for i in range(body_bytes)]
    values = demo_values(source, picture, library, tiles) | {
        "least_x": picture.view_x.low // SQUARE_PX,
        "most_x": -(-picture.view_x.high // SQUARE_PX),
        "least_y": -(-picture.view_y.low // SQUARE_PX),
        "most_y": -(-picture.view_y.high // SQUARE_PX),
        "body_bytes": body_bytes,
        "body_masks": PASMO.data((b for square in squares for b in bit_plane(square, "1")), 8),
        "square_rows": PASMO.data(byte for record in row_records(picture) for byte in record),
        "glyphs": "\n".join(
            PASMO.data([BRIGHT | INKS.get(kind, WHITE), *bit_plane(glyph.split(), "123")])
            for kind, glyph in GLYPHS.items()
        ),
    }
    return fill(TEMPLATES / "z80_demo.asm", values)
