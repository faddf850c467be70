"""The `nes` target: a ca65 include, and a cartridge to play it on."""

from collections.abc import Iterator

from hangtime.buttons import Button
from hangtime.export.job import Build, Job, Output
from hangtime.export.retro.demo import demo_values, figure_size, libraries, row_records
from hangtime.export.retro.library import TEMPLATES, Dialect, Machine, Source, help_for
from hangtime.export.retro.lines import commented
from hangtime.export.retro.mos6502 import Mos6502
from hangtime.export.retro.picture import GLYPHS, SQUARE_PX, Picture, bit_plane, picture_of
from hangtime.export.text import fill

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
NES = Machine(Mos6502, CA65, CONTROLLER, fps=60)
ROM_BYTES = 0x8000
SHELL_BYTES = 1400  # the demo's own code and fixed tables, and the tile look-up's code
SCREEN_HEIGHT_PX = 240
NAMETABLES, LOWER_NAMETABLES = 0x2000, 0x800  # an address, and how far on from it
NAMETABLE_ROWS, NAMETABLE_COLUMNS = 30, 32


def generate(job: Job) -> Output:
    sources = libraries(job, NES)
    files = {f"{stem}.inc": _library(source) for stem, source in sources.items()}
    stem, played = sources.popitem()
    files["demo.s"] = _demo(played, library=f"{stem}.inc")
    files["demo.cfg"] = fill(TEMPLATES / "nes_demo.cfg", {})
    advice = "open demo.nes in an emulator: A jumps, B runs, Select dashes and Start begins again"
    return Output(files, advice, BUILD)


def _library(source: Source) -> str:
    assembly, ht = source.assembly, source.prefix
    fields = [
        commented(
            f"{f'{ht}_{part.name}{"_hi" * index}:':23} .res {ht.upper()}_BODIES",
            "" if index else help_for(part),
        )
        for part in assembly.parts
        for index in range(len(part.bytes))
    ]
    for byte in source.compiled.listing.tile_arguments:
        assembly.working_name(byte)  # the look-up reads them all
    values = source.values() | {
        "fields": "\n".join(fields),
        "look_up": "" if source.own_tiles else _look_up(source)[0],
    }
    return fill(TEMPLATES / "nes_library.inc", values)


def _look_up(source: Source) -> tuple[str, int]:
    """The level and the routine that reads it, and the level's size in bytes."""
    labels, cells, size = source.distinct_rows([row[1:-1] for row in source.rows])
    values = source.values()
    values |= {
        "column_sign": "column_hi" if values["wide"] else "column",
        "row_sign": "row_hi" if values["tall"] else "row",
        "rows_lo": CA65.data((f"<{label}" for label in labels), a_line=6),
        "rows_hi": CA65.data((f">{label}" for label in labels), a_line=6),
        "left_edge": CA65.data(row[0] for row in source.rows),
        "right_edge": CA65.data(row[-1] for row in source.rows),
        "cells": cells,
    }
    return fill(TEMPLATES / "nes_tiles.inc", values), size + 4 * len(labels) + 2 * len(source.kinds)


def _demo(source: Source, library: str) -> str:
    picture = picture_of(source.fit, SCREEN_HEIGHT_PX)
    tiles, level_bytes = _look_up(source)
    width, height = figure_size(source)
    corners = [(x, y) for y in range(0, height, SQUARE_PX) for x in range(0, width, SQUARE_PX)]
    tables = 2 * len(picture.columns) + 4 * len(picture.rows) + 2 * len(corners)
    size = SHELL_BYTES + source.assembly.size + level_bytes + tables
    source.check_size(size, ROM_BYTES, "the cartridge's ROM")

    values = demo_values(source, picture, library, tiles) | {
        "follows_down": int(not picture.view_y.is_single),
        "least_x": picture.view_x.low,
        "most_x": picture.view_x.high,
        # Sprites show a line lower than their y, so the background is scrolled to match.
        "least_y": picture.view_y.low - 1,
        "most_y": picture.view_y.high - 1,
        "square_rows": CA65.data(_square_rows(picture)),
        "sprites": len(corners),
        "sprite_xs": CA65.data(x for x, _ in corners),
        "sprite_ys": CA65.data(y for _, y in corners),
        "glyphs": CA65.data(byte for glyph in GLYPHS.values() for byte in _pattern(glyph.split())),
        "figure": CA65.data(b for x, y in corners for b in _pattern(_figure(x, y, width, height))),
    }
    return fill(TEMPLATES / "nes_demo.s", values)


def _square_rows(picture: Picture) -> Iterator[int]:
    """Each row's record, followed by its address in the nametables."""
    for index, record in enumerate(row_records(picture)):
        lower, line = divmod(index % (2 * NAMETABLE_ROWS), NAMETABLE_ROWS)
        address = NAMETABLES + LOWER_NAMETABLES * lower + NAMETABLE_COLUMNS * line
        yield from (*record, *address.to_bytes(2, "little"))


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
