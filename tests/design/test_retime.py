import json
import random

import pytest
from randomness import random_profile

from hangtime import Actor, Button, HangtimeError, World, load_profile, preset_names
from hangtime.design import measure, retime


def assert_same_height(new, old):
    assert 0 <= new.height - old.height < 1 / 256


@pytest.mark.parametrize("preset", preset_names())
@pytest.mark.parametrize("fps", [30, 50, 59.94, 120, 144])
def test_presets_keep_their_heights_and_times(preset, fps):
    profile = retime(preset, fps)
    assert profile.fps == fps
    for running in False, True:
        old, new = measure(preset, None, running), measure(profile, None, running)
        assert_same_height(new, old)
        assert_same_height(measure(profile, 1, running), measure(preset, 1, running))
        assert new.rise_frames == pytest.approx(old.rise_frames * fps / 60, abs=0.5)
        # Where letting go switches gravity, the hop's height decides the fall.
        slack = 1.5 * max(fps / 60, 1) if profile["jump.release_falls"] else 0.5
        assert new.air_frames == pytest.approx(old.air_frames * fps / 60, abs=slack)
        assert new.distance == pytest.approx(old.distance, rel=0.06)


@pytest.mark.parametrize("seed", range(80))
def test_any_profile_keeps_its_height_and_rise(seed):
    rng = random.Random(seed)
    profile = random_profile(rng, wild=False).replace({"jump.air_jumps": 0})
    fps = rng.choice([50, 75, 120])
    old, new = measure(profile), measure(retime(profile, fps))
    assert_same_height(new, old)
    assert new.rise_frames == pytest.approx(old.rise_frames * fps / 60, abs=1)


def test_each_unit_is_converted():
    changes = {"run.acceleration": 0.5, "jump.coyote_frames": 6, "jump.air_jumps": 1}
    pal = retime(load_profile("canvas", changes), 50)
    assert (pal["run.speed"], pal["run.acceleration"]) == (4.8, 0.72)
    assert (pal["jump.coyote_frames"], pal["jump.air_jumps"], pal["body.width"]) == (5, 1, 24)
    assert not pal.is_set("run.braking")


def test_a_window_never_shrinks_to_nothing():
    assert retime(load_profile("nes", {"jump.buffer_frames": 1}), 20)["jump.buffer_frames"] == 1


@pytest.mark.parametrize("preset", preset_names())
def test_a_spring_throws_as_high(preset):
    def top(profile):
        actor = Actor(profile, World.from_rows(["@", "*"], sides="endless"))
        heights = []
        for _ in range(100):
            actor.step()
            heights.append(-actor.y)
        return max(heights)

    assert 0 <= top(retime(preset, 50)) - top(preset) < 1 / 256


def test_a_dash_goes_as_far():
    def dash_length(profile):
        actor = Actor(profile)
        left = actor.x
        for _ in range(actor.profile["dash.frames"]):
            actor.step(Button.RIGHT | Button.DASH)
        return actor.x - left

    assert dash_length(retime("celeste", 50)) == pytest.approx(dash_length("celeste"), abs=0.01)


def test_a_rate_that_the_settings_cannot_hold_is_refused():
    with pytest.raises(HangtimeError, match=r"at 1 Hz, jump\.gravity must be"):
        retime("nes", 1)
    with pytest.raises(HangtimeError, match="fps must be from 1"):
        retime("nes", 0)


def test_the_command(cli, tmp_path):
    assert cli("retime", "--profile", "nes", "--fps", 50, "-o", tmp_path / "pal.toml").status == 0
    figures = json.loads(cli("arc", "--profile", tmp_path / "pal.toml", "--json").out)
    assert (figures["height"], figures["fps"], figures["air_frames"]) == (45, 50, 16)
