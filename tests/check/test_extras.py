"""Jump windows, slack, targets, the area, and many levels at once."""

from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import pytest
from check.puzzles import finishes, gap, wall

from hangtime import Actor, Button, Rect, World, load_profile
from hangtime.check import check, check_many


def moved(inputs, jump, shift):
    """The inputs with one press moved, and the last direction held for longer."""
    press = jump.frame - 1
    length = len(list(next(groupby(inputs[press:], key=lambda each: each & Button.JUMP))[1]))
    held = range(press + shift, press + shift + length)
    longer = [*inputs, *inputs[-1:] * 60]
    return [each & ~16 | (16 if frame in held else 0) for frame, each in enumerate(longer)]


def reaches_goal(world, profile, inputs):
    return any(finishes(world, profile, inputs[:end]) for end in range(len(inputs), 0, -1))


def test_a_window_is_the_frames_on_which_the_press_works():
    world = World.from_rows(["@.....G", "###.###"], tile=20, sides="open")
    report = check(world, "nes", jumps=True)
    (jump,) = report.jumps
    assert jump.window == 26 - 20 + 1
    shifts = range(-jump.early - 1, jump.late + 2)
    works = [reaches_goal(world, "nes", moved(report.inputs, jump, each)) for each in shifts]
    assert works == [False, *[True] * jump.window, False]


def test_jumps_come_tightest_first():
    world = World.from_rows(["@" + "." * 40 + "G", "#####..###########" + "." * 8 + "#" * 16])
    jumps = check(world, "smb", jumps=True).jumps
    assert [jump.window for jump in jumps] == sorted(jump.window for jump in jumps)
    assert jumps[0].x > 200


@pytest.mark.parametrize("trigger", ["press", "held"])
@pytest.mark.parametrize(("slack", "expected"), [(4, "finishable"), (5, "unknown")])
def test_slack(slack, expected, trigger):
    profile = load_profile("nes", {"jump.trigger": trigger})
    report = check(gap(23), profile, slack=slack, timeout=1)
    assert report.verdict == expected
    assert all(jump.window >= slack for jump in report.jumps)
    assert ("no route with 5 frames" in report.explanation) == (expected == "unknown")


@pytest.mark.parametrize("slack", [0, 3])
def test_every_hop_of_a_held_button_is_timed(slack):
    world = World.from_rows(["@" + "." * 12 + "G", "#." * 6 + "##"], sides="open")
    report = check(world, "nes", jumps=True, slack=slack)
    actor = Actor("nes", world)
    events = [event for buttons in report.inputs for event in actor.step(buttons)]
    take_offs = [event.frame for event in events if event.kind == "jumped"]
    assert len(take_offs) >= 6
    assert sorted(jump.frame for jump in report.jumps) == take_offs


def test_targets():
    world = World.from_rows([*["........"] * 8, ".....###", "G.@..#.#", "########"])
    for name, x, y in [("coin", 64, 112), ("coin", 0, 0), ("key", 100, 148), ("tree", 0, 0)]:
        world.add_marker(name, Rect(x, y, 8, 8))
    targets = check(world, "nes", targets=["coin", "Key"]).targets
    assert [(each.name, each.verdict) for each in targets] == [
        ("coin", "finishable"),
        ("coin", "impossible"),
        ("key", "impossible"),
    ]


def test_the_area_and_what_is_out_of_reach():
    report = check(wall(100), "smb", area=True)
    assert {(column, row) for column in range(25) for row in range(33, 38)} <= report.area
    assert {(35, 36), (3, 20)} <= report.out_of_reach
    assert not report.area & report.out_of_reach


def test_many_levels_keep_their_order_on_an_executor():
    worlds = [wall(40), wall(50), wall(20)]
    expected = ["finishable", "impossible", "finishable"]
    assert [each.verdict for each in check_many(worlds, "nes")] == expected
    with ThreadPoolExecutor(2) as pool:
        assert [each.verdict for each in check_many(worlds, "nes", executor=pool)] == expected
