"""Files of every released format keep opening, and no movement changes unnoticed."""

import hashlib
from pathlib import Path

import pytest

from hangtime import Actor, Kind, load_level, load_profile, preset_names
from hangtime.replay import read_inputs

FORMAT_1 = Path(__file__).with_name("released") / "1"
MOVEMENT_HASHES = {
    "canvas": "675c249d117002a4",
    "celeste": "8472756f19e7c525",
    "modern": "696583ca4b1b6706",
    "nes": "ee24fa770643ef3b",
    "smb": "f2634f6d9ce95b2c",
    "smilebasic": "3889760a22e3f42e",
    "z80": "ee24fa770643ef3b",
    "profile.toml": "2f27ec279935425b",
}


def movement_hash(profile):
    actor, digest = Actor(profile, FORMAT_1 / "level.toml"), hashlib.sha256()
    for each in read_inputs(FORMAT_1 / "replay.csv"):
        kinds = [str(event.kind) for event in actor.step(*each)]
        digest.update(repr((actor.position, actor.velocity, actor.on_ground, kinds)).encode())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize("preset", preset_names())
def test_a_preset_moves_as_released(preset):
    assert movement_hash(preset) == MOVEMENT_HASHES[preset]


def test_a_format_1_profile_opens_whole():
    profile = load_profile(FORMAT_1 / "profile.toml")
    assert (profile.base.name, profile.description) == ("smb", "Heavier, with a double jump")
    assert profile["jump.rows"] == ((2, 5.5, 0.1875, 0.5),)
    assert movement_hash(profile) == MOVEMENT_HASHES["profile.toml"]


def test_format_1_levels_open_whole():
    world = load_level(FORMAT_1 / "level.toml")
    assert (world.columns, world.rows, world.start) == (30, 6, (24, 80))
    assert world.markers == [("coin", (100, 0, 8, 8), {"value": 5})]
    assert [(solid.name, solid.route.speed) for solid in world.solids] == [("lift", 0.75)]
    text = load_level(FORMAT_1 / "level.txt")
    kinds = [text[column, 1].kind for column in (3, 6, 9, 10)]
    assert kinds == [Kind.SOLID, Kind.HAZARD, Kind.LADDER, Kind.GOAL]
