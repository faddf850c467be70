import re
import shlex

import pytest
from levels.maps import FLOOR, SAMPLES, box, objects, properties, tiles, write_map, write_project

from hangtime import HangtimeError, Kind, load_level
from hangtime.level.load import read_level

LEDGE = ["0000", "0110", "0000", "0000"]


def roles_in(reading):
    return {(use.role, use.source) for use in reading.uses if use.role}


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Collision Layer", Kind.SOLID),
        ("solids", Kind.SOLID),
        ("Ground Collisions", Kind.SOLID),
        ("collider_walls", Kind.SOLID),
        ("kill-collision", Kind.HAZARD),
        ("OneWayCollision", Kind.ONE_WAY),
        ("enemy collision", Kind.EMPTY),
        ("OneWayPlatforms", Kind.ONE_WAY),
        ("jump-through", Kind.ONE_WAY),
        ("Don't Touch", Kind.HAZARD),
        ("Player Death Zones", Kind.HAZARD),
        ("floor_spikes", Kind.HAZARD),
        ("Ladders", Kind.LADDER),
        ("Ice", Kind.SOLID | Kind.ICE),
        ("Trampolines", Kind.SOLID | Kind.SPRING),
        ("Exit", Kind.GOAL),
        ("Background Lava", Kind.EMPTY),
        ("no collision", Kind.EMPTY),
        ("Police", Kind.EMPTY),
        ("Coins", Kind.EMPTY),
    ],
)
def test_obvious_layer_names(tmp_path, name, kind):
    world = load_level(write_map(tmp_path, tiles("collision"), tiles(name, LEDGE)))
    assert (world[1, 1].kind, world[0, 3].kind) == (kind, Kind.SOLID)


@pytest.mark.parametrize("names", [("Terrain", "Platforms"), ("Ebene 1", "Ebene 2")])
def test_each_choice_that_is_offered_settles_the_doubt(tmp_path, cli, names):
    path = write_map(tmp_path, tiles(names[0]), tiles(names[1], LEDGE))
    [question] = read_level(path).questions
    with pytest.raises(HangtimeError, match="unclear what is solid"):
        load_level(path)
    answers = [cli("level", path, *shlex.split(option)).out for option, _ in question.choices]
    assert [re.search(r"(\d+) solid cells", answer)[1] for answer in answers] == ["4", "2"]
    assert not any("unclear" in answer for answer in answers)


def test_giving_one_candidate_another_role_settles_it_too(tmp_path):
    path = write_map(tmp_path, tiles("Terrain"), tiles("Platforms", LEDGE))
    assert load_level(path, one_way="platforms")[1, 1].kind == Kind.ONE_WAY
    assert load_level(path, ignore="Platforms")[0, 3].kind == Kind.SOLID


def test_one_solid_crate_does_not_hide_that_the_ground_is_unmarked(tmp_path):
    crate = objects("Things", box(0, 0, 9, 9, properties=properties(solid=True)))
    [question] = read_level(write_map(tmp_path, tiles("Ground"), crate)).questions
    assert [option for option, _ in question.choices] == ["--solid solid", "--solid Ground"]


def test_the_only_layer_that_is_not_scenery_is_taken_and_the_user_is_told(tmp_path):
    reading = read_level(write_map(tmp_path, tiles("Sky", LEDGE), tiles("Tile Layer 1")))
    assert reading.solid_cells == 4
    assert reading.notes == ["layer Tile Layer 1 is taken as solid, as no other is likely to be"]


@pytest.mark.parametrize(
    ("solid", "cells"),
    [
        (None, 3),
        ("collides", 3),
        ("collides=true", 3),
        ("Main", 3),
        ("Main:collides", 3),
        ("layer main", 3),
        (["collides", "Background:collides"], 5),
        ("Main,Background", 5),
        ("art:1", 1),
        ("art:0-1", 4),
    ],
)
def test_ways_to_name_the_solid_tiles(tmp_path, solid, cells):
    tileset = [{"id": n, "properties": properties(collides=n == 0)} for n in range(2)]
    layers = tiles("Background", LEDGE), tiles("Main", [*FLOOR[:3], "1112"])
    assert (
        read_level(write_map(tmp_path, *layers, tileset=tileset), solid=solid).solid_cells == cells
    )


def test_a_name_matches_however_its_accents_are_encoded(tmp_path):
    path = write_map(tmp_path, tiles("Terre\u0301"), tiles("Nuages", LEDGE))
    assert read_level(path, solid="TERR\xc9").solid_cells == 4


def test_a_misspelt_name_is_answered_with_the_nearest(tmp_path):
    with pytest.raises(HangtimeError, match=r"--solid Gruond: .* did you mean Ground\?"):
        load_level(write_map(tmp_path, tiles("Ground")), solid="Gruond")


def test_a_name_that_the_user_gives_a_role_loses_its_usual_one(tmp_path):
    world = load_level(write_map(tmp_path, tiles("Lava")), solid="Lava")
    assert world[0, 3].kind == Kind.SOLID


@pytest.mark.parametrize("options", [{}, {"start": "left", "goal": "right"}])
def test_the_start_and_the_goal_are_not_solid_for_lying_in_a_solid_layer(tmp_path, options):
    things = box(0, 50, 128, 9), box(3, 30, 9, 20, name="Player"), box(32, 32, 16, 16, type="exit")
    world = load_level(write_map(tmp_path, objects("Collision", *things)), **options)
    assert [solid.rect for solid in world.solids] == [(0, 50, 128, 9)]
    assert world.start[1] == 50


def test_the_surest_start_is_taken(tmp_path):
    spawner = box(0, 0, name="spawn", properties=properties(enemyType="bat"))
    things = (
        spawner,
        box(9, 9, name="coin"),
        box(40, 48, name="PlayerStart"),
        box(1, 1, name="hero"),
    )
    assert load_level(write_map(tmp_path, tiles("Ground"), objects("Player", *things))).start == (
        40,
        48,
    )
    assert load_level(write_map(tmp_path, tiles("Ground"), objects("Foes", spawner))).start is None


def test_two_starts_are_a_question(tmp_path):
    players = objects("Things", box(8, 48, name="Player 1"), box(40, 48, name="Player 2"))
    path = write_map(tmp_path, tiles("Ground"), players)
    with pytest.raises(HangtimeError, match=r"--start=40,48px  object Player 2"):
        load_level(path)
    assert load_level(path, start="Player 2").start == (40, 48)


def test_several_flags_are_not_all_taken_for_the_goal(tmp_path):
    flags = objects("Things", box(0, 32, 16, 16, name="flag"), box(48, 32, 16, 16, name="flag"))
    path = write_map(tmp_path, tiles("Ground"), flags)
    assert read_level(path).notes == ["2 objects could be the goal; to take all, add --goal flag"]
    assert load_level(path, goal="flag")[3, 2].kind == Kind.GOAL


@pytest.mark.parametrize(
    "solid", [None, "dirt,stone", "1,3", [1, 3], ["dirt", "stone"], "Collisions", "Collisions:1,3"]
)
def test_ways_to_name_intgrid_values(tmp_path, solid):
    path = write_project(tmp_path, Collisions=(["dirt", "ladder", "stone", "water"], "112340"))
    reading = read_level(path, solid=solid)
    kinds = [reading.settled()[column, 0].kind for column in range(6)]
    assert kinds == [Kind.SOLID, Kind.SOLID, Kind.LADDER, Kind.SOLID, Kind.EMPTY, Kind.EMPTY]
    assert reading.solid_cells == 3


@pytest.mark.parametrize(
    ("names", "options"),
    [
        ([None, None], ["--solid 1", "--solid 2", "--solid 1,2"]),
        (["walls", "secret"], ["--solid walls", "--solid walls,secret"]),
        (["secret", "walls"], ["--solid walls", "--solid walls,secret"]),
    ],
)
def test_an_intgrid_value_is_not_solid_just_for_being_there(tmp_path, names, options):
    [question] = read_level(write_project(tmp_path, Collisions=(names, "12"))).questions
    assert [option for option, _ in question.choices] == options


def test_a_lone_intgrid_value_needs_no_name(tmp_path):
    assert read_level(write_project(tmp_path, IntGrid=([None], "101"))).settled()[2, 0].kind


def test_a_number_must_say_which_grid_it_is_of(tmp_path):
    path = write_project(tmp_path, Near=([None], "10"), Far=([None], "01"))
    with pytest.raises(HangtimeError, match='write "Near:1" or "Far:1"'):
        load_level(path, solid=1)
    path = write_project(tmp_path, Collisions=([None], "10"), Far=([None], "01"))
    assert read_level(path, solid=1).solid_cells == 1


def test_a_name_that_the_project_has_but_the_level_lacks_is_no_mistake():
    assert (
        read_level(f"{SAMPLES}/tower.ldtk#Cellar", ladder="ladder", hazard="Saw").solid_cells == 4
    )


def test_a_roles_file_speaks_for_the_levels_beside_it(tmp_path):
    path = write_map(tmp_path, tiles("Terrain"), tiles("Platforms", LEDGE))
    (tmp_path / "a.txt").write_text("..\nXX\n")
    (tmp_path / "hangtime.toml").write_text(
        'solid = "Terrain"\none_way = ["Platforms", "Planks"]\ngoal = "right"\n'
        '["*.TXT"]\nsolid = "X"\none-way = []\ntile = 8\n'
    )
    reading = read_level(path)
    assert roles_in(reading) == {
        ("solid", "layer Terrain"),
        ("one-way", "layer Platforms"),
        ("goal", "right"),
    }
    assert reading.files == [path, tmp_path / "hangtime.toml"]
    assert load_level(path, one_way="Terrain")[1, 1].kind == Kind.EMPTY
    assert [load_level(tmp_path / "a.txt", tile=tile).tile for tile in (None, 24)] == [8, 24]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('solids = "Ground"', "did you mean solid"),
        ("solid = true", "must be a name or a list"),
        ('solid = "Grund"', "did you mean Ground"),
        ('[cave]\nsolid = "Ground"', "not a level's file name"),
        ('tile = "16"', "tile must be a number"),
        ("format = 2", "format 1 only"),
    ],
)
def test_a_bad_roles_file_is_named(tmp_path, text, message):
    (tmp_path / "hangtime.toml").write_text(text)
    with pytest.raises(HangtimeError, match=rf"hangtime\.toml.*{message}"):
        load_level(write_map(tmp_path, tiles("Ground")))


def test_the_user_is_told_when_a_role_leaves_out_an_obvious_name(tmp_path):
    layers = tiles("Ground"), tiles("Spikes", LEDGE), objects("Foes", box(0, 0, 9, 9))
    reading = read_level(write_map(tmp_path, *layers), hazard="Foes", tile=8)
    assert reading.notes == [
        "--hazard leaves out layer Spikes",
        "it has its own tile size, 16 px, so --tile is not used",
    ]


def test_walls_in_a_backdrop_are_not_ground(tmp_path):
    path = write_project(tmp_path, Main=(["walls"], "10"), Background=(["walls"], "01"))
    assert [load_level(path)[column, 0].kind for column in range(2)] == [Kind.SOLID, Kind.EMPTY]


def test_a_solid_door_says_nothing_of_an_unnamed_layer(tmp_path):
    door = objects("Things", box(0, 0, 9, 9, name="door", properties=properties(solid=True)))
    with pytest.raises(HangtimeError, match='--solid "Tile Layer 1"'):
        load_level(write_map(tmp_path, tiles("Tile Layer 1"), door))


def test_objects_that_may_be_ground_are_offered_or_mentioned(tmp_path):
    wall = objects("Things", box(0, 0, 9, 9, name="wall"))
    with pytest.raises(HangtimeError, match="--solid wall +object wall, 1 object"):
        load_level(write_map(tmp_path, wall))
    notes = read_level(write_map(tmp_path, tiles("Ground"), wall)).notes
    assert notes == ["not taken as solid: object wall"]


def test_the_members_of_a_class_property_give_roles(tmp_path):
    tileset = [{"id": 1, "properties": properties(physics={"oneWay": True})}]
    world = load_level(write_map(tmp_path, tiles("Ground", ["12"]), tileset=tileset))
    assert [world[column, 0].kind for column in range(2)] == [Kind.SOLID, Kind.ONE_WAY]


def test_a_class_of_tile_that_may_be_ground_is_mentioned(tmp_path):
    tileset = [{"id": n, "type": name} for n, name in enumerate(["Solid", "Platform", "Wall"])]
    layers = tiles("Main", ["12"]), tiles("Background", ["33"])
    reading = read_level(write_map(tmp_path, *layers, tileset=tileset))
    assert reading.notes == ["not taken as solid: class Platform"]


def test_a_collision_layer_of_no_plain_kind_is_mentioned(tmp_path):
    layers = tiles("Ground Collision"), tiles("Platform Collision", LEDGE)
    reading = read_level(write_map(tmp_path, *layers))
    assert reading.notes == ["not taken as solid: layer Platform Collision"]


def test_a_question_offers_every_layer_that_may_be_solid(tmp_path):
    tileset = [{"id": 0, "properties": properties(blocked=True)}]
    boxes = [objects(name, box(0, 0, 9, 9)) for name in ("Ground", "Pipes")]
    [question] = read_level(write_map(tmp_path, tiles("Art"), *boxes, tileset=tileset)).questions
    assert [option.split()[1] for option, _ in question.choices] == ["blocked", "Ground", "Pipes"]


@pytest.mark.parametrize("name", ["exitGate", "Next_Level", "end level"])
def test_other_names_for_a_goal(tmp_path, name):
    door = objects("Things", box(0, 32, 16, 16, name=name))
    assert load_level(write_map(tmp_path, tiles("Ground"), door))[0, 2].kind == Kind.GOAL


@pytest.mark.parametrize(("name", "start"), [("", (8, 48)), ("enter", (8, 48)), ("Slime", None)])
def test_what_else_lies_in_a_layer_of_spawns_is_no_start(tmp_path, name, start):
    spawns = objects("Spawns", box(8, 48, name=name), box(48, 32, 16, 16, name="exit"))
    assert load_level(write_map(tmp_path, tiles("Ground"), spawns)).start == start
