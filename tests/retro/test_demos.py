"""The whole cartridge and the whole tape, played through their controls."""

from random import Random

import pytest
from randomness import random_inputs
from retro.demos import BOOT_FRAMES, Spectrum, play_cartridge
from retro.machines import require

from hangtime import Actor, Button, World, load_profile
from hangtime.design import retime
from hangtime.export import export

RUN_AND_HOP = ([Button.RIGHT | Button.JUMP] * 20 + [Button.RIGHT] * 10) * 12
# Wider and taller than either screen, with a pillar at every tenth column.
STAIRS = ["@", "######", *["."] * 24, "#.........#........." * 4, "#" * 79 + ">", "#" * 80]


def places(profile, world, inputs):
    actor = Actor(profile, world)
    for buttons in inputs:
        actor.step(buttons)
        yield actor.body.x >> 16, actor.body.y >> 16


def cartridge(profile, world, inputs, folder, **options):
    require("ca65", "ld65")
    export(profile, world, "nes", folder, **options)
    shown, picture = play_cartridge(folder, inputs)
    return shown[BOOT_FRAMES + 1 :], picture


def spectrum(profile, world, folder, **options):
    require("pasmo")
    export(profile, world, "z80", folder, **options)
    return Spectrum(folder)


def assert_shows_the_level(picture, world, corner, player):
    """Each square of 8 px is busy where the level has a tile, and plain sky where it has none."""
    seen = set()
    for y in range(-corner[1] % 8 + 8, picture.height - 16, 8):
        for x in range(-corner[0] % 8 + 8, picture.width - 16, 8):
            if abs(x - player[0]) > 24 or abs(y - player[1]) > 24:
                column, row = world.cell_at(corner[0] + x, corner[1] + y)
                is_tile = row >= 0 and bool(world[column, row].kind)
                assert (len(picture.crop((x, y, x + 8, y + 8)).getcolors()) > 1) == is_tile, (x, y)
                seen.add(is_tile)
    assert seen == {False, True}


def test_sprite_0_is_the_body_on_the_nes_stage(tmp_path):
    inputs = [each.buttons for each in random_inputs(Random(1), 300)]
    shown, _ = cartridge("nes", "nes", inputs, tmp_path)
    assert [each.sprite for each in shown] == list(places("nes", "nes", inputs))


def test_the_cartridge_scrolls_both_ways_without_losing_a_frame(tmp_path):
    world, inputs = World.from_rows(STAIRS), [*RUN_AND_HOP, *[Button.LEFT] * 50, *[0] * 30]
    shown, picture = cartridge("modern", world, inputs, tmp_path)
    assert [each.place for each in shown] == list(places("modern", world, inputs))
    (x, y), (level_x, level_y) = shown[-1]
    assert level_x > 400
    assert_shows_the_level(picture, world, (level_x - x, level_y - y - 1), (x, y))


def test_b_runs_and_the_demo_ignores_the_games_pad_and_tiles(tmp_path):
    inputs = [Button.LEFT | Button.RUN] * 100
    options = {"pad": {"left": 4, "right": 8, "jump": 1, "run": 2}, "own_tiles": True}
    shown, _ = cartridge("smb", "smb", inputs, tmp_path, **options)
    assert [each.place for each in shown] == list(places("smb", "smb", inputs))


def test_the_cartridge_starts_again_after_a_death(tmp_path):
    world = World.from_rows(["@....^", "######"])
    shown, _ = cartridge("modern", world, [Button.RIGHT] * 40 + [0] * 30, tmp_path)
    assert max(each.place[0] for each in shown) > 60
    assert shown[-1].place == (2, 2)


@pytest.mark.parametrize("name", ["z80", "smb", "modern"])
def test_the_tape_loads_and_plays_at_50_hz(name, tmp_path):
    world = World.from_rows(["." * 16] * 8 + ["...@", "#" * 16])
    machine, inputs = spectrum(name, world, tmp_path), random_inputs(Random(2), 200)
    inputs = [each.buttons for each in inputs]
    for buttons, place in zip(
        inputs, places(retime(load_profile(name), 50), world, inputs), strict=True
    ):
        assert machine.step(buttons) == 1
        assert machine.place == machine.on_screen == place


def test_the_spectrum_flips_to_follow_the_player(tmp_path):
    world = World.from_rows(STAIRS)
    machine = spectrum("modern", world, tmp_path, own_tiles=True)
    for buttons in [*RUN_AND_HOP, *[0] * 40]:
        machine.step(buttons)
    (x, y), (level_x, level_y), picture = machine.on_screen, machine.place, machine.picture()
    assert level_x > 400
    assert picture.crop((x, y, x + 12, y + 14)).getcolors() == [(12 * 14, (255, 255, 255))]
    assert_shows_the_level(picture, world, (level_x - x, level_y - y), (x, y))
