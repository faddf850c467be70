"""One-ways, slopes, ladders, special floors, hazards and platforms, and where they meet."""

import pytest
from scene import open_floor

from hangtime import Kind

FLOOR = 224
DROP = {"level.drop_through": True}


def test_down_with_jump_drops_through_one_platform_only(scene):
    s = scene("@. == == .. ##", {**DROP, "jump.coyote_frames": 6, "jump.buffer_frames": 30})
    s.step()
    assert s.step("DJ") == ["dropped"]
    assert s.play("DJ", 40)[-1] == 32
    assert s.events == ["dropped", "landed"]


def test_a_foot_on_solid_ground_jumps_instead_of_dropping(scene):
    s = scene("@. =# ..", DROP)
    s.place(5, 16)
    assert s.step("DJ") == ["jumped"]


@pytest.mark.parametrize("to_y", [-500, 900])
def test_dropping_through_a_moving_one_way(scene, to_y):
    s = scene(open_floor(), DROP)
    lift = s.add(0, 60, 100, 8, "one-way", path=[(0, to_y)], speed=3)
    s.place(40, 60)
    s.step()
    s.step("DJ")
    s.play("-", 10)
    assert s.feet > lift.rect_at(s.actor.frame).y
    assert s.events == ["dropped"]


@pytest.mark.parametrize("speed", [0.5, 2, 7])
@pytest.mark.parametrize(
    "rows",
    [
        "......ab##cd...... @...ab######cd.... ##################",
        r"...../\..../\.... @.../##\../##\... #################",
        ".....o==p......... @...o....p........ ##################",
    ],
    ids=["gentle", "peaks", "one-way"],
)
def test_slopes_are_walked_without_leaving_the_ground(scene, rows, speed):
    s = scene(rows, {"run.speed": speed})
    highest = 32
    while s.x < 245:
        assert (s.step("R"), s.on_ground) == ([], True)
        highest = min(highest, s.feet)
    assert (highest, s.feet) == (0, 32)


def test_a_valley_is_crossed_on_the_ground(scene):
    s = scene(r"@......... ##\..../## ###\/\/### ##########", base="modern")
    assert all(kinds == [] and s.on_ground for kinds in s.hold("R", 70))
    assert (s.x > 128, s.feet) == (True, 16)


def test_standing_on_a_slope_does_not_slide(scene):
    s = scene("@... ../# ####")
    s.place(28, 0)
    s.until("-", "landed")
    assert {(s.x, s.feet) for _ in s.hold("-", 30)} == {(28, 24)}
    assert s.actor.contacts == (False, False, False, True)


def test_a_slope_under_a_ceiling_wedges_the_body(scene):
    s = scene("..... ..### @./## #####")
    s.play("R", 60)
    assert (s.x + 12, s.feet, s.events) == (34, 46, ["hit_wall"])


def test_a_slopes_back_is_a_wall_and_its_top_is_a_ledge(scene):
    s = scene(r"@.\.. #####")
    s.play("R", 40)
    assert (s.x, s.feet) == (20, 16)
    s = scene("@./..... ########")
    s.until("R", lambda: not s.on_ground)
    assert s.feet == 0


def test_low_lips_between_boxes_are_walked_over(scene):
    s = scene(open_floor(), base="modern")
    s.add(100, FLOOR - 1.5, 40, 10)
    s.add(140, FLOOR - 12, 40, 20, rise=10)
    s.add(180, FLOOR - 12.5, 40, 20)
    s.add(220, FLOOR - 15, 40, 20)
    s.until("R", "hit_wall")
    assert (s.x + 12, s.feet, s.events) == (220, FLOOR - 12.5, ["hit_wall"])


@pytest.mark.parametrize("x", [11, 18, 24.5])
@pytest.mark.parametrize("top", ["#H#", "=H=", ".H."])
def test_a_ladder_is_climbed_to_its_top_and_down_again(scene, top, x):
    s = scene(f"... {top} .H. @H. ###")
    s.place(x, 64)
    assert s.play("U", 80)[-1] == 16
    assert (s.on_ground, s.actor.pose) == (True, "standing")
    s.place(x, 16)
    assert s.play("D", 80)[-1] == 64


def test_a_ladder_holds_the_body_until_it_jumps(scene):
    s = scene("H. H. H. H. H. H@ ##")
    s.place(2, 96)
    s.play("U", 10)
    assert (s.play("-", 5), s.actor.pose) == ([86] * 5, "climbing")
    assert s.step("UJ") == ["jumped"]
    assert min(s.play("UJ", 19)) == 86 - 47.5


def test_a_ladder_passes_a_one_way_but_stops_on_one_at_its_foot(scene):
    s = scene(".@. .H. .H. .H. === ...")
    s.add(0, 40, 48, 4, "one-way")
    assert s.play("D", 90)[-1] == 64


def test_a_spring_ignores_the_jump_button(scene):
    heights = set()
    for letters in "-J":
        s = scene(".@. ... #*#", base="modern")
        s.until(letters, "sprang")
        heights.add(min(s.play(letters, 50)))
    assert heights == {32 - 108.75}


def test_ice_is_slow_to_start_and_stop(scene):
    s = scene("@......... ~~~~~~~~~~")
    assert s.until("R", lambda: s.vx == 1.5) == 48
    assert s.until("-", lambda: s.vx == 0) == 48


def test_conveyors_carry_lend_and_cancel(scene):
    s = scene("@......... >>>>>>><<<")
    s.play("-", 10)
    assert (s.x, s.vx, s.actor.pose) == (12, 0, "standing")
    s.play("J", 10)
    assert (s.x, s.vx) == (22, 1)
    s.play("-", 300)
    assert s.x < 112 < s.x + 12


@pytest.mark.parametrize("kind", ["hazard", "goal"])
def test_speed_does_not_skip_a_hazard_or_a_goal(scene, kind):
    event = {"hazard": "hurt", "goal": "finished"}[kind]
    for offset in range(0, 60, 7):
        s = scene(open_floor(), {"run.speed": 60, "fall.max_speed": 60})
        s.add(0, 100, 200, 1, kind)
        s.world[20 if s.side > 0 else 19, 13] = kind
        s.place(offset, offset, vy=60)
        s.play("-", 5)
        assert event in s.events
        s.events.clear()
        s.play("R", 9)
        assert event in s.events


def test_touching_a_hazard_is_safe_unless_it_is_solid(scene):
    s = scene("@.^ ###")
    s.place(20, 16)
    assert s.step() == []
    assert s.step("R") == ["hurt"]
    s = scene("@.. ###")
    s.world[1, 1] = Kind.SOLID | Kind.HAZARD
    s.until("R", "hurt")
    assert (s.x, s.feet) == (5, 16)


def test_the_pit_is_death_and_the_walls_have_no_top(scene):
    s = scene("@. ..")
    s.until("-", "fell")
    assert s.actor.y >= 32
    assert s.actor.dead
    s.place(2, -500)
    s.play("R", 30)
    assert s.x == 20


@pytest.mark.parametrize(
    ("key", "rows"),
    [("one_ways", "@ = . #"), ("hazards", "@ ^ . #"), ("goals", "@ G . #")],
)
def test_what_is_turned_off_is_not_there(scene, key, rows):
    s = scene(rows, {f"level.{key}": False})
    assert (s.play("-", 40)[-1], s.events) == (48, ["landed"])


def test_a_jump_from_a_platform_lands_on_the_same_spot(scene):
    s = scene(open_floor(), base="modern")
    lift = s.add(16, 100, 32, 8, path=[(600, 100)], speed=2)
    s.place(20, 100)
    s.step("J")
    assert s.vx == 2
    s.until("J", "landed")
    assert s.x == s.across(lift.rect_at(s.actor.frame).x, 32) + 4


@pytest.mark.parametrize(("to_y", "lend", "vy"), [(0, 9, -6.75), (0, 1, -5.75), (200, 9, -4.75)])
def test_a_lift_adds_its_rise_to_a_jump_but_never_its_fall(scene, to_y, lend, vy):
    s = scene(open_floor(), {"level.lend_speed": lend})
    s.add(16, 100, 32, 8, path=[(16, to_y)], speed=2)
    s.place(20, 100)
    s.step("J")
    assert s.vy == vy


def test_a_wall_scrapes_a_rider_off_without_a_crush(scene):
    s = scene("....#... @...#... ........ ........ ########")
    s.add(0, 32, 32, 8, path=[(96, 32)])
    s.place(4, 32)
    s.until("-", "landed")
    assert (s.x, s.feet, s.events) == (52, 64, ["landed"])


def test_a_sinking_lift_leaves_its_rider_on_the_floor(scene):
    s = scene(open_floor())
    s.add(0, 200, 100, 8, path=[(0, 300)], speed=5)
    s.place(40, 200)
    assert (s.play("-", 10)[-1], s.events) == (FLOOR, [])


@pytest.mark.parametrize(("kind", "is_crushed"), [("solid", True), ("one-way", False)])
def test_only_a_solid_lift_crushes_against_a_ceiling(scene, kind, is_crushed):
    s = scene(["#" * 40, *open_floor()[1:]])
    s.add(0, 60, 100, 8, kind, path=[(0, -100)], speed=2)
    s.place(40, 60)
    assert min(s.play("-", 30)) == 30
    assert ("crushed" in s.events) == is_crushed


@pytest.mark.parametrize("speed", [1, 50, 300])
def test_a_platform_pushes_at_any_speed_and_up_a_slope(scene, speed):
    s = scene("................ ....../######### @..../########## ################")
    wall = s.add(-20, -40, 2, 88, path=[(200, -40)], speed=speed, pause=500)
    s.play("-", 230)
    assert (s.x, s.feet, s.events) == (202, 16, [])
    assert s.across(wall.rect_at(230).x, 2) == 200


def test_two_platforms_crush_between_them(scene):
    s = scene(open_floor())
    s.add(40, 200, 16, 24, path=[(300, 200)])
    s.add(108, 200, 16, 24, path=[(0, 200)])
    assert s.until("-", "crushed") == 21
    assert s.x == 76


def test_each_body_meets_a_games_move_once(scene):
    s = scene(open_floor())
    lift = s.add(100, 100, 64, 8)
    other = type(s.actor)(s.actor.profile, s.world, start=(s.across(140, 0), 100))
    s.place(104, 100)
    gap = other.x - s.actor.x
    for _ in range(20):
        lift.move_by(0.75 * s.side, -0.5)
        other.step()
        lift.move_by(0.75 * s.side, -0.5)
        other.step()
        other.step()
        s.step()
    assert (s.x, s.feet, s.events) == (134, 80, [])
    assert (other.x - s.actor.x, other.y) == (gap, s.actor.y)


def test_a_solid_can_be_put_somewhere_without_sweeping(scene):
    s = scene(open_floor())
    block = s.add(0, 200, 16, 24)
    block.move_to(s.across(300, 16), 200, sweep=False)
    s.step()
    assert s.x == 66
    block.move_to(s.across(20, 16), 200)
    s.step()
    assert s.x == 8


@pytest.mark.parametrize("base", ["modern", "smilebasic"])
@pytest.mark.parametrize("run_up", range(12, 30, 3))
def test_dropping_through_a_ramp_while_running_down_it(scene, base, run_up):
    s = scene("@....... =p...... ..p..... ...p.... ....p... ........ ########", DROP, base=base)
    s.until("R", lambda: s.x > run_up + 6)
    assert s.step("RDJ") == ["dropped"]
    s.until("R", "landed")
    assert s.feet == 96


@pytest.mark.parametrize("speed", [20, 30, 90])
def test_a_fast_hazard_cannot_pass_through(scene, speed):
    for offset in range(30):
        s = scene(open_floor())
        s.add(400 + offset, 215, 4, 4, "hazard", path=[(-200, 215)], speed=speed)
        s.until("R", "hurt", limit=400 // speed + 1)


def test_an_air_jump_never_weakens_a_spring(scene):
    s = scene(".@. ... #*#", {"jump.air_jumps": 1})
    s.until("-", "sprang")
    assert s.step("J") == []
    s.play("-", 20)
    assert s.step("J") == ["air_jumped"]
