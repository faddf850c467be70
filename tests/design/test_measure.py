import json
import math
import random

import pytest
from randomness import random_profile

from hangtime import Actor, Button, HangtimeError, load_profile, preset_names
from hangtime.design import measure, plot, plot_presets
from hangtime.design.terminal import signed_bytes


@pytest.mark.parametrize(
    ("preset", "height", "rise_frames", "air_frames"),
    [("nes", 45, 9, 19), ("z80", 45, 9, 19), ("canvas", 95, 19, 39), ("smilebasic", 55, 10, 24)],
)
def test_the_classics(preset, height, rise_frames, air_frames):
    arc = measure(preset)
    assert (arc.height, arc.rise_frames, arc.air_frames) == (height, rise_frames, air_frames)


@pytest.mark.parametrize(
    ("pace", "hold", "height", "frames", "distance"),
    [
        ("standing", None, 66, 53, 0),
        ("walking", None, 70.2734375, 58, 87),
        ("running", None, 82.5, 57, 142.5),
        ("standing", 1, 23.125, 21, 0),
        ("standing", 2, 25.875, 23, 0),
        ("standing", 8, 40.3125, 30, 0),
        ("walking", 1, 26.0859375, 24, 36),
        ("running", 1, 28.34375, 21, 52.5),
    ],
)
def test_super_mario_bros(pace, hold, height, frames, distance):
    arc = measure("smb", hold, pace != "standing", sprint=pace == "running")
    assert (arc.height, arc.air_frames, arc.distance) == (height, frames, distance)


@pytest.mark.parametrize(
    ("hold", "height", "rise_frames", "air_frames", "distance"),
    [
        (1, 7, 7, 15, 25.9),
        (3, 10.5, 9, 19, 31.9),
        (6, 15.75, 12, 24, 39.4),
        (12, 26.25, 18, 34, 54.4),
        (None, 26.75, 20, 39, 61.9),
    ],
)
def test_celeste(hold, height, rise_frames, air_frames, distance):
    arc = measure("celeste", hold, running=True)
    assert arc.height == pytest.approx(height, abs=0.01)
    assert (arc.rise_frames, arc.air_frames) == (rise_frames, air_frames)
    assert round(arc.distance, 1) == distance


@pytest.mark.parametrize("seed", range(30))
def test_an_arc_is_what_an_actor_does(seed):
    rng = random.Random(seed)
    profile, hold = random_profile(rng).replace({"jump.air_jumps": 0}), rng.randint(1, 30)
    actor = Actor(profile)
    left, top = actor.position
    for point in measure(profile, hold, steer=True).points[1:]:
        assert point.frame == 1 or not actor.on_ground
        actor.step(Button.RIGHT | Button.RUN | (Button.JUMP if point.frame <= hold else 0))
        assert (actor.x - left, actor.y - top, actor.vx, actor.vy) == point[1:]
    assert actor.on_ground


@pytest.mark.parametrize(
    ("changes", "mend"),
    [
        ({"jump.gravity": 0}, "raise jump.gravity"),
        ({"fall.gravity": 0}, "raise fall.gravity"),
        ({"fall.max_speed": 1 / 4096}, "raise fall.max_speed"),
        ({"jump.air_jumps": math.inf}, "a held button flies"),
    ],
)
def test_a_jump_that_never_lands_is_explained(changes, mend):
    with pytest.raises(HangtimeError, match=f"never lands.*{mend}"):
        measure(load_profile("nes", changes))


def test_a_flight_ends_once_the_button_is_let_go():
    assert measure(load_profile("nes", {"jump.air_jumps": math.inf}), 3).height == 2 * 9 + 45


def test_a_jump_with_no_speed_has_no_height():
    arc = measure(load_profile("nes", {"jump.speed": 0}))
    assert (arc.height, arc.rise_frames, arc.air_frames) == (0, 0, 1)
    assert "0 px" in plot({"flat": arc})


def test_the_plot_of_presets_fits_any_terminal():
    text = plot_presets()
    assert text.isascii()
    assert max(map(len, text.splitlines())) < 80
    assert all(name in text for name in preset_names())


@pytest.mark.parametrize(
    ("speed", "text"),
    [(0, "$00"), (-1, "$FF"), (127, "$7F"), (-128, "$80"), (128, "$0080"), (-0.5, "$FF.80")],
)
def test_signed_bytes(speed, text):
    assert signed_bytes(speed) == text


def test_arc_prints_json(cli):
    figures = json.loads(cli("arc", "--profile", "nes", "--set", "jump.speed=14", "--json").out)
    assert (figures["height"], figures["rise_frames"], figures["air_frames"]) == (91, 13, 27)
    assert figures["running_distance"] == 27


def test_arc_lists_frames_with_signed_bytes(cli):
    rows = [line.split() for line in cli("arc", "--profile", "nes", "--table").out.splitlines()]
    assert ["0", "0", "-10", "$F6"] in rows
    assert ["1", "9", "-9", "$F7"] in rows
    frames = json.loads(cli("arc", "--profile", "smb", "--running", "--table", "--json").out)
    assert frames["frames"][0]["vy_bytes"] == "$FB"


def test_arc_refuses_a_hold_of_no_frames(cli):
    result = cli("arc", "--hold", 0)
    assert (result.status, result.out) == (2, "")
    assert "at least 1 frame" in result.err


@pytest.mark.parametrize("order", ["gravity-first", "move-first"])
def test_a_weightless_stretch_that_ends_is_played_out(order):
    balloon = {"jump.gravity": 0, "fall.gravity": 1, "jump.release_falls": True}
    profile = load_profile("nes", {**balloon, "jump.order": order})
    assert measure(profile, 100).air_frames > 100
    with pytest.raises(HangtimeError, match="never lands"):
        measure(profile)
