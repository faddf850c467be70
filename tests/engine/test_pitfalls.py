"""Faults that platformer engines are known for, each run both ways round."""

import math
from collections import Counter
from itertools import pairwise

import pytest
from scene import PLAIN, open_floor

from hangtime import Actor, Button, HangtimeError, load_profile
from hangtime.design import design

FLOOR = 224
FULL_JUMP = 47.5


# Time, input and numbers.


def test_frame_rate_does_not_change_the_motion(scene):
    def script(frame):
        return (Button.RIGHT if s.side > 0 else Button.LEFT) | (Button.JUMP * (30 <= frame < 50))

    s = scene(open_floor())
    expected = {}
    for frame in range(120):
        s.actor.step(script(frame))
        expected[frame + 1] = s.actor.position, s.actor.velocity
    for draws in (60, 120, 288):
        actor = scene(open_floor()).actor
        for _ in range(draws):
            actor.update(2 / draws, script(actor.frame))
            if actor.frame:
                assert (actor.position, actor.velocity) == expected[actor.frame]
        assert actor.frame == 120


def test_a_tap_between_two_frames_is_one_smallest_jump(scene):
    s = scene(open_floor(), {"jump.release_speed": 2})
    s.step("J")
    smallest = min(s.play("-", 40))
    actor = scene(open_floor(), {"jump.release_speed": 2}).actor
    events = [*actor.update(0.003, jump=True), *actor.update(0.006), *actor.update(0.008)]
    assert [event.kind for event in events] == ["jumped"]
    feet = []
    for _ in range(60):
        events += actor.update(1 / 60)
        feet.append(actor.y + 14)
    assert min(feet) == smallest
    assert [event.kind for event in events] == ["jumped", "landed"]


@pytest.mark.parametrize(("speed", "frames", "distance"), [(5 / 16, 160, 50), (1 / 64, 128, 2)])
def test_left_is_as_fast_as_right(scene, speed, frames, distance):
    s = scene(open_floor(), {"run.speed": speed})
    s.place(400, FLOOR)
    s.play("R", frames)
    assert s.x == 400 + distance


@pytest.mark.parametrize("offset", [0, 1024])
def test_no_stutter_at_zero(offset):
    actor = Actor(PLAIN.replace({"run.speed": 0.25, "jump.gravity": 0}), "flat")
    actor.position, actor.vy = (offset + 2, 2 - offset), -0.25
    pixels = []
    for _ in range(16):
        actor.step(Button.LEFT)
        pixels.append((math.floor(actor.x) - offset, math.floor(actor.y) + offset))
    assert Counter(pixels) == {(pixel, pixel): 4 for pixel in (1, 0, -1, -2)}


def test_the_fall_limit_leaves_the_rise_alone(scene):
    usual = scene(open_floor()).play("J", 30)
    glide = scene(open_floor(), {"fall.max_speed": 0.5}).play("J", 30)
    assert usual[:20] == glide[:20]
    assert min(usual) == FLOOR - FULL_JUMP
    assert glide[-1] < usual[-1]


def test_speeds_are_refused_by_name_and_never_wrap(scene):
    with pytest.raises(HangtimeError, match=r"jump\.speed must be from 0 to 1024"):
        load_profile("nes", {"jump.speed": 32768})
    with pytest.raises(HangtimeError, match=r"jump\.speed = 100 at scale = 64 is over the limit"):
        load_profile("nes", {"jump.speed": 100, "scale": 64})
    s = scene(open_floor(), {"fall.max_speed": 7.875})
    s.place(64, -20_000)
    speeds = [s.vy for _ in s.hold("-", 2000)]
    assert speeds == sorted(speeds)
    assert speeds[-1] == 7.875


@pytest.mark.parametrize(("fps", "frames"), [(60, 24), (50, 20)])
@pytest.mark.parametrize(("ledge", "is_made"), [(48, True), (50, False)])
def test_a_designed_jump_makes_the_same_ledge_at_50_and_60_hz(scene, fps, frames, ledge, is_made):
    profile = design(PLAIN.replace({"fps": fps}), height=48, rise_frames=frames)
    s = scene(open_floor(), base=profile)
    s.add(78, FLOOR - ledge, 300, ledge)
    assert s.play("RJ", 80)[-1] == (FLOOR - ledge if is_made else FLOOR)


# Solid tiles.


def test_no_tunnelling(scene):
    rows = [*["." * 30 + "#" + "." * 9] * 13, "@" + "." * 29 + "#", "#" * 40, *["."] * 9]
    for offset in range(40):
        s = scene(rows, {"fall.max_speed": 40, "run.speed": 40})
        s.place(offset, offset, vy=40)
        assert s.play("-", 10)[-1] == FLOOR
        s.play("R", 20)
        assert s.x + 12 == 480


@pytest.mark.parametrize("speed", [0.25, 1.5, 4])
def test_no_snagging_on_seams(scene, speed):
    tiles, boxes = scene(open_floor(66), {"run.speed": speed}), scene(["@", "." * 66])
    boxes.actor.profile = tiles.actor.profile
    for column in range(66):
        boxes.add(16 * column, 16, 16, 16)
    for s, floor in ((tiles, FLOOR), (boxes, 16)):
        for offset in range(16):
            s.place(offset, floor)
            for kinds in s.hold("R", min(int(1000 / speed), 300)):
                assert (kinds, s.vx, s.feet) == ([], speed, floor)


@pytest.mark.parametrize("size", [(12, 14), (16, 16)])
def test_a_wall_has_no_false_ledges(scene, size):
    body = {"body.width": size[0], "body.height": size[1]}
    rows = open_floor()
    walled = rows[:8] + [row[:5] + "#" + row[6:] for row in rows[8:]]
    assert scene(walled, body).play("RJ", 60) == scene(rows, body).play("J", 60)
    paths = []
    for level in (walled, rows):
        s = scene(level, body)
        s.place(80 - size[0], 100)
        s.until("-", lambda s=s: s.feet >= 128 + 6)
        paths.append(s.play("R", 40))
    assert paths[0] == paths[1]


def test_ceilings_neither_snag_nor_throw(scene):
    s = scene(open_floor())
    s.add(0, FLOOR - 30, 640, 16)
    assert all(kinds == [] and s.vx == 1.5 for kinds in s.hold("R", 200))

    s = scene(open_floor())
    s.add(0, FLOOR - 40, 640, 16)
    s.until("RJ", "bumped")
    assert (s.feet, s.vx, s.vy) == (FLOOR - 10, 1.5, 0)
    assert s.play("RJ", 2) == [FLOOR - 9.75, FLOOR - 9.25]


def test_on_ground_never_flickers(scene):
    s = scene(open_floor(), {"run.speed": 1 / 16})
    for letters in ["-"] * 120 + ["R"] * 120:
        assert (s.step(letters), s.on_ground, s.vy) == ([], True, 0)
        before = s.actor.snapshot()
        assert s.step("J") == ["jumped"]
        s.actor.restore(before)


def test_landings_are_flush_and_keep_the_run(scene):
    s = scene(open_floor())
    for height in range(1, 201):
        s.place(0, FLOOR - height)
        frames = s.until("R", "landed")
        assert (s.feet, s.x, s.vx) == (FLOOR, 1.5 * frames, 1.5)


@pytest.mark.parametrize("place", [(8, 69), (50, 47)], ids=["in the floor", "in a block"])
def test_a_body_put_inside_a_solid_is_reported_and_stays_still(scene, place):
    s = scene("@....... ..###... ..###... ..###... ######## ########")
    with pytest.raises(HangtimeError, match="starts inside a wall"):
        s.actor.respawn((s.across(place[0] + 6, 0), place[1]))
    s.place(*place)
    for kinds in s.hold("-", 600):
        assert "crushed" in kinds
        assert s.x == place[0]
    assert s.vy == 0


# Jump rules.


@pytest.mark.parametrize("air_jumps", [0, 1, 2])
def test_mashing_gives_just_the_jumps_allowed(scene, air_jumps):
    settings = {"jump.hold_frames": 20, "jump.air_jumps": air_jumps}
    full = min(scene(open_floor(), settings).play("J", 90))
    s = scene(open_floor(), settings)
    highest = FLOOR
    while "landed" not in s.events:
        s.step("-" if s.actor.frame % 2 else "J")
        highest = min(highest, s.feet)
    assert s.events == ["jumped", *["air_jumped"] * air_jumps, "landed"]
    assert air_jumps or highest >= full


def test_walls_grant_no_coyote_time(scene):
    settings = {"jump.coyote_frames": 6, "wall.jump_speed": 5, "wall.jumps": 1}
    s = scene([row[:5] + "#" for row in open_floor()], settings)
    while "landed" not in s.events:
        s.step("R" if s.actor.frame % 2 else "RJ")
    assert [kind for kind in s.events if "jump" in kind] == ["jumped", "wall_jumped"]

    s = scene("@..... ##.... ##.... ######", settings)
    s.until("R", lambda: not s.on_ground)
    s.step()
    assert (s.step("J"), s.vx) == (["jumped"], 0)


@pytest.mark.parametrize(("early", "jumps"), [(3, True), (5, True), (6, False), (10, False)])
def test_the_buffer_works_after_walking_off_a_ledge(scene, early, jumps):
    rows = "@......... #......... #......... #......... #......... ##########"
    landing = scene(rows).until("R", "landed")
    s = scene(rows, {"jump.buffer_frames": 6})
    for frame in range(1, landing + 1):
        s.step("RJ" if frame == landing - early else "R")
    assert s.step() == (["jumped"] if jumps else [])


# One-way platforms, lifts, slopes and ladders.


def test_a_one_way_never_pulls_the_body_up(scene):
    rise = scene(open_floor()).play("J", 19)
    for height in range(16, 56):
        s = scene(open_floor())
        s.add(0, FLOOR - height, 200, 4, "one-way")
        path = s.play("J", 60)
        assert path[:19] == rise
        assert path[-1] == (FLOOR - height if height <= FULL_JUMP else FLOOR)


@pytest.mark.parametrize("overhang", [1, 2, 3])
def test_a_one_ways_edge_holds(scene, overhang):
    s = scene("@... ==.. ....")
    s.place(32 - overhang, 16)
    for _ in range(100):
        s.step("J")
        s.until("-", "landed")
        assert (s.x, s.feet) == (32 - overhang, 16)


@pytest.mark.parametrize("speed", [0.5, 2, 5])
def test_a_rising_one_way_always_catches(scene, speed):
    for height in range(33):
        s = scene(open_floor())
        lift = s.add(0, 200, 100, 2, "one-way", path=[(0, -2000)], speed=speed)
        s.place(40, 200 - height)
        if height:
            s.until("-", "landed", limit=30)
        for _ in s.hold("-", 30):
            assert (s.on_ground, s.feet) == (True, lift.rect_at(s.actor.frame).y)


def test_a_rider_is_carried_once_and_stays_flush(scene):
    s = scene(open_floor())
    for left in (16, 48):
        s.add(left, 100, 32, 16, path=[(left + 400, 100)], speed=0.75)
    s.place(42, 100)
    assert s.play("-", 240) == [100] * 240
    assert s.x == 42 + 180

    s = scene(open_floor())
    lift = s.add(16, 100, 32, 16, path=[(16, 161)], speed=2)
    s.place(20, 100)
    for kinds in s.hold("-", 240):
        assert (kinds, s.feet) == ([], lift.rect_at(s.actor.frame).y)


def test_a_crush_is_reported_on_the_first_frame_without_room(scene):
    s = scene(open_floor())
    s.add(50, FLOOR - 14 - 20 - 16, 40, 16, path=[(50, FLOOR)])
    assert s.until("-", "crushed") == 21
    assert s.events == ["crushed"]
    assert (s.x, s.play("-", 20)) == (66, [FLOOR] * 20)

    s = scene([row[:5] + "#" for row in open_floor()])
    s.place(68, FLOOR)
    s.add(68 - 20 - 16, FLOOR - 16, 16, 16, path=[(80, FLOOR - 16)])
    assert s.until("-", "crushed") == 21
    assert (s.play("-", 20), s.x) == ([FLOOR] * 20, 68)


HILL = r"""
    ...../###\......
    ..../#####\.....
    @../#######\....
    ################
"""


@pytest.mark.parametrize("speed", [0.3, 1.5, 4, 13])
def test_a_crest_does_not_launch(scene, speed):
    s = scene(HILL, {"run.speed": speed})
    path = []
    while s.x < 210:
        assert (s.step("R"), s.on_ground, s.vx) == ([], True, pytest.approx(speed, abs=1e-4))
        path.append(s.feet)
        before = s.actor.snapshot()
        assert (s.step("J"), s.on_ground) == (["jumped"], False)
        s.actor.restore(before)
        s.events.clear()
    assert (min(path), path[-1]) == (0, 48)
    assert all(abs(after - before) <= speed + 1e-4 for before, after in pairwise(path))


def test_ladders_do_not_trap(scene):
    s = scene(".@. ... .H. .H. .H. .H. ###")
    assert s.play("D", 120)[-1] == 96
    assert s.actor.pose == "standing"

    s = scene(".@. .#. .H. .H. .H. ###")
    assert {(s.feet, s.actor.pose) for _ in s.hold("D", 30)} == {(16, "standing")}
