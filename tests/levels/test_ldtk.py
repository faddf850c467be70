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
