import json

import pytest
from levels.maps import SAMPLES, contents, edited

from hangtime import HangtimeError, Kind, load_level
from hangtime.level.load import read_level

TOWER = SAMPLES / "tower.ldtk"


def test_a_level_with_values_tags_and_entities():
    world = load_level(f"{TOWER}#Hall")
    kinds = [world[cell].kind for cell in [(0, 4), (2, 4), (4, 1), (0, 1), (1, 0), (5, 0)]]
    assert kinds == [Kind.SOLID, Kind.EMPTY, Kind.LADDER, Kind.ONE_WAY, Kind.EMPTY, Kind.GOAL]
    assert world.start == (24, 64)
    [platform] = world.solids
    assert (platform.rect, platform.rect_at(8)) == ((32, 20, 16, 8), (48, 20, 16, 8))
    assert world.markers == [("Chest", (0, 48, 16, 16), {"layer": "Things", "holds": "key"})]


def test_a_level_in_a_file_of_its_own():
    reading = read_level(f"{TOWER}#Cellar")
    assert (reading.size, reading.world.tile, reading.solid_cells) == ((3, 2), 8, 4)
    assert SAMPLES / "Cellar.ldtkl" in reading.files


@pytest.mark.parametrize("name", ["hall", "Castle/Hall"])
def test_other_ways_to_name_a_level(name):
    assert contents(load_level(f"{TOWER}#{name}")) == contents(load_level(f"{TOWER}#Hall"))


def test_worlds_may_share_the_name_of_a_level(tmp_path):
    other = '"levels": [{"identifier": "Hall", "pxWid": 16, "pxHei": 16}],'
    path = edited(tmp_path, "tower.ldtk", '"levels": [],', other)
    assert load_level(f"{path}#Castle/Hall").columns == 6
    with pytest.raises(HangtimeError, match="Its levels are /Hall, Castle/Hall, Cellar"):
        load_level(f"{path}#Hall")


@pytest.mark.parametrize(
    ("level", "message"),
    [
        ("tower.ldtk", r"holds 2 levels; name one:\n.*tower\.ldtk#Hall"),
        ("tower.ldtk#Celar", "did you mean Cellar"),
        ("Cellar.ldtkl", r"open it as samples\.ldtk#Cellar"),
    ],
)
def test_a_level_must_be_named(level, message):
    with pytest.raises(HangtimeError, match=message):
        load_level(f"{SAMPLES}/{level}")


def test_a_field_that_only_mentions_killing_makes_no_hazard(tmp_path):
    old = '"holds", "__type": "String", "__value": "key"'
    path = edited(tmp_path, "tower.ldtk", old, '"openOnKill", "__type": "Bool", "__value": true')
    assert [marker.name for marker in load_level(f"{path}#Hall").markers] == ["Chest"]


def test_a_level_is_looked_for_only_in_the_world_that_is_named(tmp_path):
    path = edited(tmp_path, "tower.ldtk", '"worlds": [', '"worlds": [{"identifier": "Moon"}, ')
    with pytest.raises(HangtimeError, match="has no level Moon/Hall"):
        load_level(f"{path}#Moon/Hall")


def test_the_user_is_told_which_level_stands_in_for_a_project():
    assert read_level(TOWER).notes == ["this is its first level, Hall"]


def test_a_project_from_before_version_0_8(tmp_path):
    size = {"__gridSize": 16, "__cWid": 2, "__cHei": 3, "layerDefUid": 1}
    cells = [{"coordId": 4, "v": 0}, {"coordId": 5, "v": 1}]
    player = {"__identifier": "Player", "px": [8, 32]}
    layers = [
        size | {"__type": "IntGrid", "intGrid": cells},
        size | {"__type": "Entities", "entityInstances": [player]},
    ]
    definitions = {
        "layers": [
            {"uid": 1, "intGridValues": [{"identifier": "walls"}, {"identifier": "ladder"}]}
        ],
        "entities": [
            {"identifier": "Player", "width": 10, "height": 20, "pivotX": 0.5, "pivotY": 1}
        ],
    }
    level = {"pxWid": 32, "pxHei": 48, "layerInstances": layers}
    (tmp_path / "old.ldtk").write_text(json.dumps({"defs": definitions, "levels": [level]}))
    world = load_level(tmp_path / "old.ldtk")
    assert (world[0, 2].kind, world[1, 2].kind, world.start) == (Kind.SOLID, Kind.LADDER, (8, 32))
