"""Puzzles with known answers. Each `finishable` is played again by an `Actor`."""

import pickle
from itertools import groupby

import pytest
from check.puzzles import finishes, gap, wall

from hangtime import HangtimeError, Kind, World, load_level, load_profile
from hangtime.check import check
from hangtime.check.machine import LOADING_S, demand

PLAIN_MODERN = {"wall.jump_speed": 0, "dash.speed": 0}


def verdict(world, profile, **options):
    report = check(world, profile, **options)
    assert bool(report.inputs) == (report.verdict == "finishable")
    assert not report.inputs or finishes(world, profile, report.inputs)
    return report.verdict


@pytest.mark.parametrize(
    ("preset", "changes", "height"),
    [
        ("nes", {}, 45),
        ("z80", {}, 45),
        ("canvas", {}, 95),
        ("smb", {}, 82),
        ("smilebasic", {"jump.air_jumps": 0}, 55),
        ("nes", {"jump.air_jumps": 1}, 90),
        ("celeste", PLAIN_MODERN, 26),
    ],
)
def test_a_wall_one_pixel_too_high(preset, changes, height):
    profile = load_profile(preset, changes)
    assert verdict(wall(height), profile) == "finishable"
    report = check(wall(height + 1), profile)
    assert report.verdict == "impossible"
    assert f"is {height + 1} px up; the best jump is {height}" in report.explanation
    assert 380 < report.stuck_at[0] <= 400


@pytest.mark.parametrize(("preset", "width"), [("nes", 26), ("canvas", 179), ("smb", 152)])
def test_a_gap_one_pixel_too_wide(preset, width):
    assert verdict(gap(width), preset) == "finishable"
    assert verdict(gap(width + 1), preset) == "impossible"


@pytest.mark.parametrize("kind", ["solid", "hazard", Kind.SOLID | Kind.CONVEYOR_RIGHT])
@pytest.mark.parametrize(("build", "size"), [(wall, 96), (gap, 160)])
def test_a_far_platform_lends_nothing_to_a_jump(build, size, kind):
    world = build(size)
    floor = world.start[1]
    world.add_solid(-20, floor - 8, 16, 8, kind, path=[(-30, floor - 16)], speed=3)
    assert verdict(world, "smb") == "impossible"


def test_a_conveyor_at_the_edge_lengthens_a_jump():
    def level(floor):
        return World.from_rows(["@" + "." * 8 + "G", f"{floor}..####"], sides="open")

    assert verdict(level("####"), "nes") == "impossible"
    assert verdict(level(">###"), "nes") == "impossible"
    assert verdict(level("###>"), "nes") == "finishable"


def test_a_door_is_a_wall_where_the_game_left_it():
    world = World.from_rows(["@.......G", "#########"], top="wall")
    door = world.add_solid(64, -16, 8, 16)
    door.move_by(0, 16)
    assert "sealed" in check(world, "modern").explanation


@pytest.mark.parametrize(
    ("preset", "rows"),
    [
        ("modern", ["......^^^^^", "......^...^", ".@....^.G.^", "###########"]),
        ("smb", [*["..........^^...."] * 7, "@./#......^^...G", "################"]),
    ],
)
def test_spikes_that_bar_the_way(preset, rows):
    assert verdict(World.from_rows(rows), preset, timeout=5) == "impossible"


def test_a_wide_gap_is_measured():
    explanation = check(gap(160), "smb").explanation
    assert "gap of 160 px; a jump to that height clears less than 152.5" in explanation


@pytest.mark.parametrize("preset", ["nes", "smb", "smilebasic", "modern", "celeste"])
def test_a_sealed_room(preset):
    report = check(World.from_rows(["....###", "@...#G#", "#######"]), preset)
    assert report.verdict == "impossible"
    assert "sealed" in report.explanation


@pytest.mark.parametrize(("height", "expected"), [(16, "finishable"), (17, "impossible")])
def test_a_corridor_as_high_as_the_body(height, expected):
    world = World.from_rows(["...#####", "...#####", ".@.....G", "########"], top="wall")
    assert verdict(world, load_profile("smb", {"body.height": height})) == expected


def test_modern_climbs_a_wall_that_its_jump_cannot():
    assert verdict(wall(300), "modern") == "finishable"
    assert verdict(wall(300), load_profile("modern", PLAIN_MODERN)) == "impossible"


@pytest.mark.parametrize("preset", ["modern", "celeste"])
def test_the_levels_sides_are_no_way_over_a_wide_gap(preset):
    world = World.from_rows([*["." * 44] * 4, "@" + "." * 42 + "G", "#" * 10 + "." * 24 + "#" * 10])
    assert verdict(world, preset) == "impossible"


@pytest.mark.parametrize("preset", ["nes", "smb", "modern"])
def test_a_tower(preset):
    floors = ["........", "###.....", "........", "...###.."] * 15
    world = World.from_rows(["G.......", *floors, ".@......", "########"])
    assert verdict(world, preset) == "finishable"


@pytest.mark.parametrize("preset", ["nes", "smb", "modern"])
def test_a_long_way_round(preset):
    rows = [
        "G" + "." * 59,
        "#" * 50 + "." * 10,
        "." * 60,
        "." * 51 + "###" + "." * 6,
        "@" + "." * 59,
        "#" * 60,
    ]
    assert verdict(World.from_rows(rows, top="wall"), preset) == "finishable"


def test_a_one_way_floor_needs_a_drop():
    world = World.from_rows([".@..", "====", "...G", "####"], top="wall")
    assert verdict(world, "smb") == "impossible"
    assert verdict(world, "modern") == "finishable"


def test_a_bed_of_spikes():
    def bed(length):
        return World.from_rows(["@" + "." * (11 + length) + "G", "#" * 10 + "^" * length + "###"])

    assert verdict(bed(8), "smb") == "finishable"
    assert verdict(bed(11), "smb") == "impossible"


def test_dying_at_the_goal_is_not_finishing():
    world = World.from_rows(["@...", "####"], top="wall")
    world.add_solid(40, 0, 8, 16, "goal")
    world.add_solid(40, 0, 8, 16, "hazard")
    assert verdict(world, "nes") == "impossible"


@pytest.mark.parametrize("preset", ["nes", "smb", "modern"])
@pytest.mark.parametrize("phase", [0, 150])
def test_waiting_for_platforms(preset, phase):
    world = World.from_rows(
        [*["." * 50] * 3, "@" + "." * 48 + "G", "##" + "." * 46 + "##"], sides="open"
    )
    world.add_solid(32, 64, 32, 8, path=[(368, 64)], speed=1, phase=phase)
    world.add_solid(736, 64, 32, 8, path=[(400, 64)], speed=1, phase=phase)
    assert verdict(world, preset) == "finishable"


@pytest.mark.parametrize(("phase", "expected"), [(0, "finishable"), (12, "impossible")])
def test_a_platform_that_is_there_only_in_one_phase(phase, expected):
    world = World.from_rows(["@.........", "..........", "..........", ".........G"], sides="open")
    world.add_solid(0, 56, 16, 4, "one-way", path=[(144, 56)], speed=4, pause=0, phase=phase - 8)
    assert verdict(world, "nes") == expected


def test_the_playground_can_be_finished():
    assert verdict(load_level("playground"), "modern") == "finishable"


def test_every_mario_level_is_finished_with_calm_inputs(shared_levels):
    files = sorted(shared_levels.glob("text/smb/*.txt"))
    assert len(files) == 15
    for file in files:
        world = load_level(file, solid="XS?Q<>[]Bb", start="left", goal="right")
        inputs = check(world, "smb").inputs
        assert finishes(world, "smb", inputs)
        assert len(inputs) / len(list(groupby(inputs))) > 10


@pytest.mark.parametrize("preset", ["smb", "modern"])
def test_both_engines_find_the_same_route(preset):
    world = World.from_rows([".......#...", "@...#..#..G", "###.#.##.##"])
    plain, compiled = (check(world, preset, engine=each) for each in ("python", "compiled"))
    assert plain.inputs
    assert (plain.inputs, plain.route, plain.states) == (
        compiled.inputs,
        compiled.route,
        compiled.states,
    )


def test_an_approximated_level_is_never_impossible():
    world = wall(200)
    world.approximations.append("a round boulder was read as a box")
    report = check(world, "smb")
    assert report.verdict == "unknown"
    assert "boulder" in report.explanation


@pytest.mark.parametrize(
    ("limit", "word"), [({"timeout": 0.2}, "time"), ({"memory_mb": 220}, "memory")]
)
def test_running_out(limit, word):
    # No speed is gained in the air, which the over-estimate does not know.
    profile = load_profile("nes", {"run.air_acceleration": 0.001, "run.acceleration": 0.001})
    world = World.from_rows([*["......"] * 9, "@....G", "#.####"], tile=24, sides="open")
    world.add_solid(0, 0, 8, 8, path=[(100, 0)], speed=0.37)
    report = check(world, profile, **limit)
    assert report.verdict == "unknown"
    assert f"Out of {word}" in report.explanation


def test_a_report_is_in_the_levels_coordinates_and_can_be_pickled():
    world = World.from_rows(["....", "@..G", "####"], y_up=True)
    report = pickle.loads(pickle.dumps(check(world, "nes")))
    assert report.route[0] == (4, 16)
    assert len(report.route) == len(report.inputs) + 1


@pytest.mark.parametrize(
    ("rows", "options", "mend"),
    [
        (["@.", "##"], {}, "--goal"),
        (["G.", "##"], {}, "--start"),
        (["@G", "##"], {"timeout": float("nan")}, "above 0"),
        (["@G", "##"], {"memory_mb": 10}, "or more"),
        (["@G", "##"], {"slack": -1}, "from 0"),
        (["@G", "##"], {"targets": ["coin"]}, "no marker"),
    ],
)
def test_bad_input(rows, options, mend):
    with pytest.raises(HangtimeError, match=mend):
        check(World.from_rows(rows), "nes", **options)


def test_a_ceiling_over_a_gap_is_named_as_the_obstacle():
    rows = ["#" * 40, "." * 40, "@" + "." * 38 + "G", "#" * 20 + "." * 8 + "#" * 12]
    explanation = check(World.from_rows(rows), "smb").explanation
    assert "ceiling or a hazard stops every jump to the ledge at column 28, row 3" in explanation


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (
            [".......G", *[".....###"] * 7, "@....###", "####*###"],
            "column 5, row 1 is 128 px up; the best bounce is 91",
        ),
        (["...G", *["...."] * 5, "@...", "####"], "it is 88 px up; the best jump is 45"),
        (["@......G", "##^^^^##"], "column 6, row 1 is across a gap of 64 px"),
        (["@.^^^^.G", "########"], "column 6, row 1 is 72 px from the nearest footing"),
        (["@....G", "......", "......", ".....#"], "nothing to land on"),
        (
            [".........G", *["..#......."] * 4, "@.#.#..###", "##########"],
            "column 2, row 1 is 80 px up",
        ),
    ],
)
def test_the_explanation_names_the_obstacle(rows, words):
    assert words in check(World.from_rows(rows), "nes").explanation


def test_the_way_ends_at_the_wall_even_if_the_search_changes_engine_first(monkeypatch):
    monkeypatch.setattr(demand(), "seconds", LOADING_S - 1e-9)
    rows = [*["." * 800 + "#."] * 7, "@" + "." * 799 + "#G", "#" * 802]
    assert "ends at column 799, row 7" in check(World.from_rows(rows), "nes").explanation


def test_a_wall_far_too_high_is_not_taken_for_a_gap():
    world = World.from_rows([*["....##...."] * 6, "@...##...G", "##########"])
    assert "column 4, row 0 is 112 px up; the best jump is 45" in check(world, "nes").explanation
