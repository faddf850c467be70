"""The C library as a game meets it."""

import pytest
from export.probes import WARNINGS, compiled, need, replayer, run

from hangtime import HangtimeError, World
from hangtime.export import export
from hangtime.export.c.level import MAX_CELLS

TWO_LIBRARIES = """
#include <stdio.h>
#include "hero_movement.h"
#include "frog_movement.h"

/* A floor, and a ladder whose top is in row 3. Far larger than the exported level. */
frog_flags frog_tile_at(int32_t column, int32_t row)
{
    return row >= 5000 ? FROG_SOLID : column == -7000 && row >= 3 ? FROG_LADDER : 0;
}

int main(void)
{
    hero_body hero;
    frog_body frogs[2];
    hero_shape lift;
    hero_spawn(&hero, HERO_START_X, HERO_START_Y, 0);
    frog_spawn(&frogs[0], (frog_position)100000 * FROG_ONE, 0, 0);
    frog_spawn(&frogs[1], (frog_position)(-7000 * 16 + 8) * FROG_ONE, 0, 0);
    printf("%d ", hero_step(&hero, 0x80, 0) == HERO_JUMPED);
    for (int frame = 0; frame < 1000; frame++) {
        frog_step(&frogs[0], 0, 0);
        frog_step(&frogs[1], 0, 0);
    }
    printf("%d %d ", frog_pixels(frogs[0].y + FROG_HEIGHT), frog_pixels(frogs[1].y + FROG_HEIGHT));
    printf("%d ", hero_shape_at(0, 10, &lift) && !hero_shape_at(1, 10, &lift));
    printf("%d %d", hero_pixels(lift.x), hero_tile_at(0, 1));
    return 0;
}
"""


def test_two_libraries_fit_one_game(tmp_path):
    world = World.from_rows(["@.....", "######"])
    world.add_solid(40, -8, 16, 4, path=[(80, -8)], speed=2)
    export(
        "modern",
        world,
        "c",
        tmp_path / "a",
        prefix="hero",
        pad={"left": 2, "right": 1, "jump": 0x80},
    )
    export("nes", "flat", "c", tmp_path / "b", prefix="frog", own_tiles=["ladder"])
    (tmp_path / "game.c").write_text(TWO_LIBRARIES)
    sources = ["game.c", "a/hero_movement.c", "b/frog_movement.c"]
    printed = run(compiled(tmp_path, sources, "-Ia", "-Ib"), tmp_path).stdout
    assert printed == f"1 {5000 * 16} {3 * 16} 1 60 1"


def test_the_library_needs_no_libc_and_shows_only_prefixed_names(tmp_path):
    export("modern", "playground", "c", tmp_path)
    run([need("gcc"), *WARNINGS, "-O1", "-ffreestanding", "-c", "hangtime.c"], tmp_path)
    symbols = run([need("nm"), "-g", "hangtime.o"], tmp_path).stdout.splitlines()
    assert "ht_step" in "".join(symbols)
    assert [line for line in symbols if " T ht_" not in line.replace(" _ht_", " ht_")] == []


@pytest.mark.parametrize(
    ("level", "command"),
    [
        ("playground", ["sdcc", "-mz80", "--max-allocs-per-node", "10", "--Werror", "-S"]),
        ("smb", ["cc65", "-O", "-W", "error"]),
    ],
)
def test_compilers_for_8_bit_machines_take_it(level, command, tmp_path):
    export("modern", level, "c", tmp_path)
    assert run([need(command[0]), *command[1:], "hangtime.c"], tmp_path).stderr == ""


@pytest.mark.parametrize("rows", [["@" + "." * 2000, "#"], ["@./", "###"]], ids=["wide", "ramp"])
def test_32_bit_positions_are_refused_if_the_level_needs_more(rows, tmp_path):
    export("modern", World.from_rows(rows), "c", tmp_path)
    words = [need("gcc"), "-DHT_POSITION_BITS=32", "-fsyntax-only", "hangtime.c"]
    assert "HT_POSITION_BITS must be 64" in run(words, tmp_path, check=False).stderr


def test_the_demo_still_builds_after_another_export_to_its_folder(tmp_path):
    export("nes", "nes", "c", tmp_path, own_tiles=True)
    export("nes", "nes", "c", tmp_path, force=True)
    assert run(replayer("c", tmp_path), tmp_path, "buttons\nJ").stdout.endswith(",-9,0\n")


def test_a_prefix_that_clashes_with_the_library_is_refused(tmp_path):
    with pytest.raises(HangtimeError, match="min_fixed"):
        export("modern", "flat", "c", tmp_path, prefix="min")


def test_a_level_too_large_to_compile_is_refused(tmp_path):
    world = World(4096, MAX_CELLS // 4096 + 1)
    world.start_in(1, 1)
    with pytest.raises(HangtimeError, match="limit of 8,388,608"):
        export("modern", world, "c", tmp_path)
