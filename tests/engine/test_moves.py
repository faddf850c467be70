"""Running, jumping, walls and the dash."""

import math

import pytest
from scene import open_floor

FLOOR = 224
TOWER = [row[:5] + "#" for row in open_floor()]
DASH = {"dash.speed": 4, "dash.frames": 5, "dash.cooldown_frames": 8, "dash.end_speed": 1}


def test_each_run_rate_has_its_own_case(scene):
    rates = {"acceleration": 0.5, "braking": 0.25, "turning": 1, "overspeed_braking": 0.125}
    rates |= {f"air_{name}": rate / 2 for name, rate in rates.items()}
    s = scene(open_floor(), {f"run.{name}": rate for name, rate in rates.items()})
    for feet, share in ((FLOOR, 1), (100, 0.5)):
        for vx, letters, change in ((0, "R", 0.5), (1, "-", -0.25), (1, "L", -1), (3, "R", -0.125)):
            s.place(100, feet, vx)
            s.step(letters)
            assert s.vx == vx + change * share


def test_left_and_right_cancel_and_the_stick_scales(scene):
    s = scene(open_floor(), {"run.sprint_speed": 3})
    s.step("LR")
    assert s.vx == 0
    s.step("RB")
    assert s.vx == 3
    s.actor.step(0, -0.5 * s.side)
    assert (s.vx, s.actor.facing) == (-0.75, -s.side)


@pytest.mark.parametrize("frames", [0, 1, 6])
def test_coyote_time_is_exact(scene, frames):
    for wait in range(8):
        s = scene("@..... #..... ...... ...... ......", {"jump.coyote_frames": frames})
        s.until("R", lambda s=s: not s.on_ground)
        s.play("-", wait)
        assert ("jumped" in s.step("J")) == (wait < frames)


def test_a_jump_uses_up_coyote_time_and_the_buffer(scene):
    s = scene(open_floor(), {"jump.coyote_frames": 6, "jump.buffer_frames": 60})
    s.play("J", 90)
    assert s.events == ["jumped", "landed"]
    s = scene(open_floor(), {"jump.coyote_frames": 6})
    assert [s.step(letters) for letters in "J-J"] == [["jumped"], [], []]


def test_a_buffered_tap_is_as_high_as_any_tap(scene):
    s = scene(open_floor(), base="modern")
    s.step("J")
    tap = min(s.play("-", 40))
    s.place(166, FLOOR - 1)
    s.step("J")
    assert min(s.play("-", 40)) == tap


def test_a_counted_air_jump_needs_a_fresh_press(scene):
    s = scene(open_floor(), {"jump.air_jumps": 1}, base="nes")
    s.play("J", 5)
    assert [s.step(letters) for letters in "-J-J"] == [[], ["air_jumped"], [], []]


def test_modern_jumps_a_little_over_three_tiles_and_taps_about_one(scene):
    s = scene(open_floor(), base="modern")
    assert 48 < FLOOR - min(s.play("J", 60)) < 56
    s.step()
    s.step("J")
    assert 16 <= FLOOR - min(s.play("-", 60)) < 18
    assert s.until("R", lambda: s.vx == 2) <= 6
    assert s.until("-", lambda: s.vx == 0) <= 4


def test_fast_fall_raises_the_limit_only_while_down_is_held(scene):
    s = scene(open_floor(), {"fall.fast_speed": 9, "fall.fast_gravity": 0.5})
    assert s.play("JD", 15) == scene(open_floor()).play("J", 15)
    s.place(66, -900)
    s.step("D")
    assert s.vy == 0.75
    s.play("D", 20)
    assert s.vy == 9
    s.step()
    assert s.vy == 6


def test_a_soft_limit_holds_even_if_no_speed_has_the_fraction(scene):
    s = scene(open_floor(), {"jump.gravity": 1, "fall.limit_slack": 0.5})
    s.place(66, -5000)
    assert max(s.vy for _ in s.hold("-", 200)) == 12


@pytest.mark.parametrize(("caught", "slips"), [(0.5, True), (4, True), (4.25, False)])
def test_corner_correction_moves_just_enough(scene, caught, slips):
    rows = open_floor()
    rows[11] = "#####"
    s = scene(rows, {"jump.corner_correction": 4})
    s.place(80 - caught, FLOOR)
    path = s.play("J", 30)
    assert (path == scene(open_floor()).play("J", 30)) == slips
    assert s.x == (80 if slips else 80 - caught)


def test_corner_correction_finds_a_gap_exactly_as_wide_as_the_body(scene):
    rows = open_floor()
    rows[11] = "#####.##"
    s = scene(rows, {"jump.corner_correction": 4, "body.width": 16})
    s.place(81.3, FLOOR)
    s.play("J", 15)
    assert (s.x, s.events) == (80, ["jumped"])


@pytest.mark.parametrize("order", ["gravity-first", "move-first"])
def test_a_jump_with_no_head_room_stays_on_the_ground(scene, order):
    s = scene("### @.. ###", {"body.height": 16, "jump.order": order})
    assert (s.step("RJ"), s.on_ground, s.vy) == (["jumped", "bumped", "landed"], True, 0)


def test_a_wall_slide_needs_a_push_and_tires(scene):
    s = scene(TOWER, {"wall.slide_speed": 0.5, "wall.slide_acceleration": 0.125})
    s.place(68, 20, vy=5)
    s.step("R")
    assert [s.vy for _ in s.hold("R", 3)] == [0.5, 0.625, 0.75]
    assert (s.actor.pose, s.events) == ("sliding", ["hit_wall"])
    s.step()
    assert (s.actor.pose, s.vy) == ("falling", 1)


def test_a_wall_jump_kicks_away_and_holds_the_direction(scene):
    s = scene(TOWER, {"wall.jump_speed": 4, "wall.jump_push": 2, "wall.lock_frames": 3})
    s.place(65.5, 100)
    assert s.step("J") == []
    s.place(66, 100)
    s.step()
    assert (s.step("RJ"), s.vx, s.vy) == (["wall_jumped"], -2, -3.75)
    assert [s.vx for _ in s.hold("R", 4)] == [-1.5, -1.5, -1.5, 1.5]


@pytest.mark.parametrize(("x", "feet", "kicks"), [(0, 1, True), (0, 0, False), (88, -50, True)])
def test_the_levels_sides_give_no_grip_above_its_top(scene, x, feet, kicks):
    s = scene(open_floor(), {"wall.jump_speed": 4})
    s.add(100, -200, 16, 300)
    s.place(x, feet)
    assert ("wall_jumped" in s.step("J")) == kicks


def test_a_slope_and_a_one_way_are_no_walls(scene):
    s = scene("@.... ..... ../#. ##### =====", {"wall.jump_speed": 4})
    s.place(27, 40)
    assert "wall_jumped" not in s.step("J")
    s = scene("@.... ..=.. .....", {"wall.jump_speed": 4})
    s.place(20, 30)
    assert s.step("RJ") == []


@pytest.mark.parametrize("aim", ["R", "L", "U", "D", "RU", "RD", "LU", "LD", ""])
def test_a_dash_goes_eight_ways_at_one_speed(scene, aim):
    s = scene(open_floor(), DASH)
    s.place(100, 100)
    assert s.step(aim + "X") == ["dashed"]
    s.play("-", 4)
    dx, dy = s.x - 100, s.feet - 100
    assert math.hypot(dx, dy) == pytest.approx(20, abs=0.02)
    assert (dx > 0, dx < 0, dy < 0, dy > 0) == tuple(way in (aim or "R") for way in "RLUD")
    assert s.actor.pose == "dashing"
    s.step()
    assert s.actor.pose != "dashing"
    assert s.vy >= -1


def test_dashes_are_counted_cooled_and_refilled(scene):
    s = scene(open_floor(), {**DASH, "dash.charges": 2})
    s.place(100, -200)
    frames = [frame for frame in range(40) if "dashed" in s.step("-" if frame % 2 else "X")]
    assert frames == [0, 8]
    s.until("-", "landed")
    assert s.step("X") == ["dashed"]
    assert sum("dashed" in kinds for kinds in s.hold("X", 40)) == 0


def test_a_dash_up_leaves_no_jump_on_top(scene):
    s = scene(open_floor(), {**DASH, "jump.coyote_frames": 9})
    s.step()
    assert [s.step("UX"), s.step("J")] == [["dashed"], []]


def test_a_jump_out_of_a_dash_keeps_its_speed(scene):
    s = scene(open_floor(), base="modern")
    s.step("RX")
    assert (s.step("RJ"), s.vx, s.actor.pose) == (["jumped"], 5, "rising")


def test_hopping_does_not_build_speed_without_end(scene):
    s = scene(open_floor(), {"jump.boost": 1, "jump.trigger": "held", "run.acceleration": 0.01})
    assert max(s.vx for _ in s.hold("RJ", 250)) == 2.5


@pytest.mark.parametrize("preset", ["modern", "celeste", "smb"])
@pytest.mark.parametrize("scale", [2, 8])
def test_a_scaled_profile_moves_exactly_in_proportion(scene, preset, scale):
    rows = "......#... ...=..#... @.....#... #####.#/##"
    small = scene(rows, base=preset)
    large = scene(rows, {"scale": scale}, base=preset, tile=16 * scale)
    for letters in ["R"] * 9 + ["RJ"] * 25 + ["RUX"] * 9 + ["R", "RJ"] * 20 + ["LD"] * 20:
        assert small.step(letters) == large.step(letters)
        assert (small.x * scale, small.feet * scale) == (large.x, large.feet)
