import json
import math
import random

import pytest
from randomness import random_profile

from hangtime import Actor, Button, HangtimeError, World, load_profile, preset_names
from hangtime.design import UnreachableError, design, measure, retime

# What a design may change. Everything else is the base's.
SOLVED_FOR = {
    "height": {"jump.speed", "jump.gravity", "jump.rows", "fall.gravity"},
    "min_height": {"jump.release_speed", "jump.hold_frames"},
    "distance": {"run.speed", "run.sprint_speed"},
}


def just_over(length, wanted):
    return 0 <= length - wanted < 1 / 256


def makes_ledge(profile, height, side=Button.RIGHT):
    """Push against a wall that high, then jump. In gears, the push tells every other frame."""
    wall_x = 40 if side == Button.RIGHT else -440
    world = World.from_rects([(-500, 0, 1000, 16), (wall_x, -height, 400, height)], start=(0, 0))
    for run_up_frames in 100, 101:
        actor = Actor(profile, world)
        for _ in range(run_up_frames):
            actor.step(side)
        actor.step(side | Button.JUMP)
        while not actor.on_ground:
            actor.step(side | Button.JUMP)
        if actor.y + actor.rect.height == -height:
            return True
    return False


@pytest.mark.parametrize("preset", preset_names())
@pytest.mark.parametrize("side", [Button.LEFT, Button.RIGHT])
def test_a_designed_jump_makes_its_ledge_and_no_higher_one(preset, side):
    profile = design(preset, height=48, rise_frames=20, min_height=16)
    held = measure(profile)
    assert just_over(held.height, 48)
    assert held.rise_frames == 20
    assert just_over(measure(profile, 1).height, 16)
    assert makes_ledge(profile, 48, side)
    assert not makes_ledge(profile, 49, side)


@pytest.mark.parametrize("preset", preset_names())
def test_pal_and_ntsc_reach_the_same_ledges(preset):
    ntsc = design(preset, height=48, rise_frames="0.4 s")
    designed_for_pal = design(load_profile(preset, {"fps": 50}), height=48, rise_frames="0.4 s")
    for profile, frames in (ntsc, 24), (designed_for_pal, 20), (retime(ntsc, 50), 20):
        assert measure(profile).rise_frames == frames
        assert makes_ledge(profile, 48)
        assert not makes_ledge(profile, 50)


def random_request(rng, base):
    height = rng.choice([rng.randint(8, 200), round(rng.uniform(8, 200), 3)])
    rise_frames = rng.randint(base["jump.hold_frames"] + 2, 60)
    request = {"height": height, "rise_frames": rise_frames}
    optional = {
        "min_height": round(height * rng.uniform(0.05, 1), 1),
        "fall_frames": rng.randint(5, 70),
        "distance": rng.randint(20, 300),
    }
    return request | {name: value for name, value in optional.items() if rng.random() < 0.4}


@pytest.mark.parametrize("seed", range(300))
def test_a_request_is_met_or_the_nearest_that_is_named_can_be(seed, tmp_path):
    rng = random.Random(seed)
    base = random_profile(rng, wild=False).replace(
        {
            "scale": rng.choice([1, 1, 1, 2, 3, 0.5, 1.5]),
            "jump.apex_gravity": rng.choice([0.5, 0.5, 0.3, 1 / 16]),
            "jump.air_jumps": 0,
        }
    )
    request, refused = random_request(rng, base), []
    while True:
        try:
            profile = design(base, **request)
            break
        except UnreachableError as error:
            refused.append(error.name)
            request[error.name] = error.nearest
        assert len(refused) == len(set(refused))
    assert not {"height", "rise_frames"} & set(refused)

    profile.save(tmp_path / "designed.toml")
    saved = load_profile(tmp_path / "designed.toml")
    assert saved.rules == profile.rules
    held = measure(saved)
    assert just_over(held.height, request["height"])
    assert held.rise_frames == request["rise_frames"]
    assert held.fall_frames == request.get("fall_frames", held.fall_frames)
    if "min_height" in request:
        assert just_over(measure(saved, 1).height, request["min_height"])
    if "distance" in request:
        assert just_over(measure(saved, running=True).distance, request["distance"])
    changed = {key for key, value in profile.own.items() if value != base[key]}
    assert changed <= set().union(*(SOLVED_FOR.get(name, ()) for name in request))


def test_what_the_base_already_does_changes_nothing():
    assert design("nes", height=45, rise_frames=9).rules == load_profile("nes").rules


def test_round_values_are_preferred():
    profile = design("canvas", height=45, rise_frames=9)
    assert (profile["jump.speed"], profile["jump.gravity"]) == (10, 1)
    profile = design("nes", height=64, rise_frames=16)
    assert profile["jump.speed"] % (1 / 256) == profile["jump.gravity"] % (1 / 256) == 0


def test_what_is_not_asked_for_is_kept():
    assert measure(design("canvas", height=60)).rise_frames == 19
    assert just_over(measure(design("canvas", rise_frames=30)).height, 95)


def test_a_gravity_switch_stays_the_means_of_a_short_hop():
    profile = design("smb", height=64, rise_frames=30, min_height=20)
    assert profile["jump.release_speed"] == math.inf
    assert profile["fall.first_gravity"] == load_profile("smb")["fall.first_gravity"]


def test_a_tap_never_becomes_higher_than_a_held_jump():
    profile = design("smb", height=100, rise_frames=10)
    assert measure(profile, 1).height < 50


def test_running_jumps_keep_their_share_of_extra_height():
    profile = design("smb", height=132, rise_frames=32)
    assert measure(profile, running=True).height == pytest.approx(165, rel=0.02)


def test_a_row_from_speed_zero_is_the_jump_that_is_designed():
    row = {"from_speed": 0, "speed": 3, "gravity": 0.1, "fall_gravity": 0.2}
    profile = design(load_profile("nes", {"jump.rows": [row]}), height=40, rise_frames=12)
    assert just_over(measure(profile).height, 40)


def test_a_slow_fall_can_follow_a_sharp_rise():
    assert measure(design("nes", height=80, rise_frames=4, fall_frames=60)).fall_frames == 60


@pytest.mark.parametrize(
    ("base", "wish", "name", "nearest", "cause"),
    [
        ("celeste", {"rise_frames": 5}, "rise_frames", 12, "jump.hold_frames = 12"),
        ("nes", {"min_height": 2}, "min_height", 9, "the frame of the press"),
        ("nes", {"min_height": 50}, "min_height", 45, "a tap rises no higher"),
        ("smilebasic", {"fall_frames": 3}, "fall_frames", 12, "fall.max_speed is 5"),
        ("smb", {"distance": 141}, "distance", 142.5, "gears.speed_step"),
    ],
)
def test_a_refusal_names_the_cause_and_the_nearest(base, wish, name, nearest, cause):
    with pytest.raises(UnreachableError, match=f"{cause}.*nearest.* {nearest}") as refusal:
        design(base, **wish)
    assert (refusal.value.name, refusal.value.nearest) == (name, nearest)


@pytest.mark.parametrize(
    ("height", "rise_frames"),
    [(0.01, 1), (0.5, 3000), (1, 300), (3000, 1), (3000, 400), (900_000, 5), (500, 1001)],
)
def test_an_extreme_request_ends_at_one_that_is_met(height, rise_frames):
    request = {"height": height, "rise_frames": rise_frames}
    for _ in range(3):
        try:
            arc = measure(design("nes", **request))
            break
        except UnreachableError as error:
            request[error.name] = error.nearest
    assert just_over(arc.height, request["height"])
    assert arc.rise_frames == request["rise_frames"]


@pytest.mark.parametrize(
    ("wish", "message"),
    [
        ({"height": -3}, "height must be above 0"),
        ({"height": math.nan}, "height must be above 0"),
        ({"height": "3 yards"}, "must be like 48"),
        ({"rise_frames": 0}, "from 1 to 3600 frames"),
        ({"rise_frames": math.inf}, "from 1 to 3600 frames"),
        ({"rise_frames": "0.4"}, "for seconds, write 0.4s"),
        ({"height": "3t", "tile": 0}, "tiles must be from 1"),
    ],
)
def test_a_senseless_request_is_refused(wish, message):
    with pytest.raises(HangtimeError, match=message):
        design(**wish)


def test_a_base_with_no_gravity_can_be_given_a_whole_new_jump():
    base = load_profile("nes", {"jump.gravity": 0})
    assert measure(design(base, height=32, rise_frames=16)).air_frames < 40
    with pytest.raises(HangtimeError, match="give both"):
        design(base, height=32)


def test_the_command_takes_tiles_and_seconds(cli, tmp_path):
    path = tmp_path / "hero.toml"
    wish = [
        "--height",
        "3t",
        "--rise-time",
        "0.4",
        "--fall-time",
        "300ms",
        "--distance",
        "5tiles",
        "--tile",
        "24",
    ]
    assert cli("design", "--profile", "canvas", *wish, "-o", path).status == 0
    figures = json.loads(cli("arc", "--profile", path, "--json").out)
    assert just_over(figures["height"], 72)
    assert just_over(figures["running_distance"], 120)
    assert (figures["rise_frames"], figures["fall_frames"]) == (24, 18)


def test_the_command_prints_only_toml_to_stdout(cli, tmp_path):
    result = cli("design", "--height", 40)
    (tmp_path / "piped.toml").write_text(result.out)
    assert just_over(measure(tmp_path / "piped.toml").height, 40)
    assert "40 px" in result.err


def test_the_command_updates_a_file_only_when_forced(cli, tmp_path):
    path = tmp_path / "hero.toml"
    path.write_text(text := '# my hero\nbase = "nes"\n')
    words = "design", "--profile", path, "--height", 64, "-o", path
    assert (cli(*words).status, path.read_text()) == (2, text)
    assert cli(*words, "--force").status == 0
    assert "# my hero" in path.read_text()
    assert just_over(measure(path).height, 64)


def test_a_refused_command_writes_nothing(cli, tmp_path):
    result = cli("design", "--height", 48, "--min-height", 1, "-o", tmp_path / "hero.toml")
    assert result.status == 2
    assert "the nearest that can be met" in result.err
    assert not list(tmp_path.iterdir())


def test_a_time_can_be_a_fraction_of_a_second(cli, tmp_path):
    path = tmp_path / "hero.toml"
    assert cli("design", "--height", "3t", "--rise-time", "1/3", "-o", path).status == 0
    arc = measure(path)
    assert (math.floor(arc.height), arc.rise_frames) == (48, 20)
    assert "must be like" in cli("design", "--rise-time", "1/0").err
