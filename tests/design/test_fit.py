import math
import random
from pathlib import Path

import pytest
from randomness import random_profile

from hangtime import Actor, Button, HangtimeError, Profile, load_profile
from hangtime.design import Recording, fit, measure
from hangtime.design.fitting.recording import read_recording
from hangtime.replay import read_inputs

TRACES = Path(__file__).parents[1] / "traces"
WITH_JUMPS = sorted(
    path
    for path in TRACES.glob("*/*.csv")
    if "water" not in path.parent.name
    and path.stem != "jump-too-late"
    and any(each.buttons & Button.JUMP for each in read_inputs(path))
)
each_trace = pytest.mark.parametrize("path", WITH_JUMPS, ids=lambda p: f"{p.parent.name}/{p.stem}")


def record(profile, holds=(200,), rounding=float):
    actor, y, buttons = Actor(profile), [], []
    for hold in holds:
        frames = measure(profile, hold).air_frames
        buttons += [0] * 4 + [Button.JUMP * (frame < hold) for frame in range(frames)] + [0] * 4
    for each in buttons:
        actor.step(each)
        y.append(rounding(actor.y))
    return Recording(y, buttons)


def heights(profile, hold=None):
    return [point.y for point in measure(profile, hold).points]


@each_trace
def test_the_fitted_profile_replays_a_classic_trace(path):
    stage = path.parent.name.removesuffix("-variations")
    original = load_profile(stage.removesuffix("-ledge"))
    # The body and the running are lent, as no jump shows them. The jump is a wrong one.
    lent = {key: original[key] for key in original if key.startswith(("body", "run", "gears"))}
    found = fit(path, Profile({**lent, "jump.release_speed": 1, "fall.gravity": 3}))
    assert found.max_error == 0

    actor = Actor(found.profile, stage)
    for each, y in zip(read_inputs(path), read_recording(path).y, strict=True):
        actor.step(*each)
        if "-after-" in path.stem:
            assert abs(actor.y - y) < 1  # the original falls from a fraction into the floor
        else:
            assert actor.y == (math.floor(y) if actor.on_ground else y)


@each_trace
def test_buttons_are_not_needed(path):
    recording = read_recording(path)
    assert fit(Recording(recording.y, x=recording.x)).max_error == 0


@pytest.mark.parametrize(
    ("trace", "settings"),
    [
        ("nes/jump", {"jump.speed": 10, "jump.gravity": 1, "jump.order": "gravity-first"}),
        ("nes/random", {"jump.trigger": "held", "run.speed": 1}),
        ("canvas/drop-and-jump", {"jump.speed": 10, "jump.gravity": 0.5}),
        ("nes-variations/release-cut", {"jump.release_speed": 2}),
        ("smilebasic/air-jumps", {"fall.max_speed": 5, "jump.air_jumps": math.inf}),
        ("smb/jump-held", {"jump.speed": 4, "jump.order": "move-first", "fall.gravity": 0.4375}),
        ("smb/jump-tap-8", {"jump.release_falls": True, "fall.limit_slack": 0.5}),
        ("smb/jump-row-boundaries", {"jump.rows": load_profile("smb")["jump.rows"]}),
    ],
)
def test_the_original_numbers_are_recovered(trace, settings):
    profile = fit(TRACES / f"{trace}.csv").profile
    assert {key: profile[key] for key in settings} == settings


def test_an_order_that_the_data_cannot_tell_is_noted_and_can_be_given():
    path = TRACES / "smilebasic/drop-and-jump.csv"
    assert any("move-first" in note for note in fit(path).notes)
    assert fit(path, known={"jump.order": "move-first"}).profile["jump.speed"] == 10
    assert fit(path, "smilebasic").profile["jump.speed"] == 10


@pytest.mark.parametrize("seed", range(60))
def test_any_profile_is_recovered_from_its_own_jumps(seed):
    rng = random.Random(seed)
    profile = random_profile(rng, wild=False).replace({"jump.air_jumps": 0})
    if profile["jump.release_falls"]:
        gravity = max(profile["fall.gravity"], profile["jump.gravity"])
        profile = profile.replace({"fall.gravity": gravity})
    recording = record(profile, (200, 1, 4))
    if seed % 2:
        recording = Recording([300 - y for y in recording.y], recording.buttons)
    found = fit(recording, "modern")
    assert found.max_error == 0
    for hold in None, 1, 4:
        assert heights(found.profile, hold) == heights(profile, hold)


@pytest.mark.parametrize(
    ("preset", "rounding"), [("canvas", math.floor), ("smb", math.floor), ("celeste", round)]
)
def test_whole_pixels_give_the_jump_and_the_true_error(preset, rounding):
    recording = record(preset, (200, 3), rounding)
    found = fit(recording)
    assert found.jumps == 2
    arc, original = measure(found.profile), measure(preset)
    assert arc.height == pytest.approx(original.height, abs=0.5)
    assert arc.air_frames == original.air_frames

    actor, errors = Actor(found.profile), []
    offset = recording.y[0] - actor.y
    for buttons, y in zip(recording.buttons, recording.y, strict=True):
        actor.step(buttons)
        errors.append(abs(actor.y + offset - y))
    assert 0 < found.rms_error < found.max_error == max(errors) < 1


def test_a_game_in_floating_point_is_fitted_to_its_decimals():
    y, speed = [100.0] * 3, -7.3
    while (speed := speed + 0.37) < 0 or y[-1] + speed < 100:
        y.append(round(y[-1] + speed, 6))
    found = fit(Recording([*y, 100, 100]))
    assert found.max_error < 0.01
    assert measure(found.profile).height == pytest.approx(100 - min(y), abs=0.01)


def test_buttons_logged_a_frame_early_are_put_in_step():
    profile = load_profile("nes", {"jump.release_speed": 2})
    y, buttons, *_ = record(profile, (200, 3))
    found = fit(Recording(y, [*buttons[1:], 0]))
    assert heights(found.profile, 3) == heights(profile, 3)
    assert any("shifted" in note for note in found.notes)


def test_a_base_keeps_what_the_recording_does_not_contradict():
    assert fit(TRACES / "smb/jump-held.csv", "smb").profile.rules == load_profile("smb").rules
    base = load_profile("canvas", {"jump.release_speed": 3, "fall.max_speed": 4})
    profile = fit(record("nes"), base).profile
    assert (profile["jump.release_speed"], profile["body.width"]) == (3, 24)
    assert heights(profile) == heights("nes")


def test_the_scale_of_the_base_is_respected():
    found = fit(TRACES / "canvas/hold-jump.csv", known={"scale": 2})
    assert (found.profile["jump.speed"], measure(found.profile).height) == (5, 95)


def test_a_spreadsheet_file_gives_the_same_profile(cli, tmp_path):
    path = TRACES / "canvas/drop-and-jump.csv"
    messy = path.read_text().upper().replace(",", "; ").replace(".", ",").replace("\n", "\r\n\r\n")
    (tmp_path / "sprung.csv").write_text(f"\ufeffMy jump\r\n{messy}", "utf-8", newline="")
    assert cli("fit", tmp_path / "sprung.csv").out == cli("fit", path).out != ""


def test_a_lone_column_can_have_decimal_commas(tmp_path):
    (tmp_path / "y.csv").write_bytes(b"y\r\n3\r\n0,5\r\n -2,25 \r\n")
    assert read_recording(tmp_path / "y.csv").y == [3, 0.5, -2.25]


def test_a_column_with_a_gap_is_left_out_with_a_note(tmp_path):
    rows = [f"{y},{'' if x == 2 else x}" for x, y in enumerate(record("nes").y)]
    (tmp_path / "gap.csv").write_text("\n".join(["y,x", *rows]))
    found = fit(tmp_path / "gap.csv")
    assert not found.profile.is_set("run.speed")
    assert found.notes[0].startswith("the x column was left out, as line 4 has none")


def test_the_command_states_the_error(cli, tmp_path):
    rows = "\n".join(map(str, record("canvas", rounding=math.floor).y))
    (tmp_path / "screen.csv").write_text(f"y\n{rows}\n")
    result = cli("fit", tmp_path / "screen.csv", "-o", tmp_path / "fitted.toml")
    assert "remaining error: 0.5 px at most" in result.out
    assert measure(tmp_path / "fitted.toml").height == 95


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x\n1\n2\n", "no header names a y column"),
        ("y\n", "holds no jump"),
        ("y\n5\n5\n5\n5\n", "holds no jump"),
        ("y\n5\nhigh\n", "line 3: 'high' is not a number"),
        ("y\n5\n1,2,5\n", "line 3: has 3 cells"),
        ("y\n5\nnan\n", "line 3: y is nan"),
        ("frame,y\n1,5\n2,\n", "line 3: has no y"),
        ("frame,y\n1,5\n3,4\n", "line 3: frame 3 follows frame 1"),
        ("y,buttons\n5,A\n", "line 2: 'A' in 'A' is not a button"),
    ],
)
def test_a_bad_recording_gets_one_message(cli, tmp_path, text, message):
    (tmp_path / "bad.csv").write_text(text)
    result = cli("fit", tmp_path / "bad.csv", "-o", tmp_path / "fitted.toml")
    assert (result.status, result.out) == (2, "")
    assert message in result.err
    assert not (tmp_path / "fitted.toml").exists()


def test_motion_that_no_profile_makes_is_refused():
    lurching = [0, 0, -30, -59, -87, -88, -89, -60, -59, -58, -20, -19, 0, 0]
    with pytest.raises(HangtimeError, match="px out"):
        fit(Recording(lurching), y_up=False)


@pytest.mark.parametrize(("preset", "shake"), [("modern", 0.3), ("celeste", 1)])
def test_a_shaky_recording_is_one_jump(preset, shake):
    rng = random.Random(preset)
    y = [round(y + rng.uniform(-shake, shake), 2) for y in record(preset).y]
    found = fit(Recording(y))
    assert (found.jumps, found.profile["jump.air_jumps"], found.notes) == (1, 0, ())
    assert measure(found.profile).height == pytest.approx(measure(preset).height, abs=2 * shake)


def test_a_misread_row_is_no_jump_in_the_air():
    y = list(record("nes").y)
    y[10] -= 2
    found = fit(Recording(y))
    assert (found.jumps, found.profile["jump.air_jumps"]) == (1, 0)
    assert measure(found.profile).height == pytest.approx(45, abs=1.5)


def test_a_double_jump_shows_in_whole_pixels():
    actor, y = Actor(load_profile("canvas", {"jump.air_jumps": 1, "jump.trigger": "press"})), []
    for buttons in [0] * 4 + [Button.JUMP] * 22 + [0] + [Button.JUMP] * 70:
        actor.step(buttons)
        y.append(math.floor(actor.y))
    found = fit(Recording(y))
    assert (found.jumps, found.profile["jump.air_jumps"]) == (2, 1)


def test_a_jump_with_a_sharp_top_is_not_taken_upside_down():
    y = [200] * 5 + [200 - 3 * min(frame, 60 - frame) for frame in range(61)] + [200] * 5
    arc = measure(fit(Recording(y)).profile)
    assert (arc.height, arc.rise_frames, arc.air_frames) == (90, 30, 60)
