import random

import pytest
from levels.maps import SAMPLES, contents, edited
from randomness import random_world

from hangtime import HangtimeError, Kind, Rect, Tile, World, load_level
from hangtime.level.load import bundled_levels
from hangtime.level.save import save_level
from hangtime.level.tile import Part


def test_hangtimes_own_format():
    world = load_level(SAMPLES / "yard.toml")
    assert (world.rect, world.start, world.edges.top) == ((-16, 4, 64, 32), (0, 28), "wall")
    assert (world[4, 2], world[6, 1].kind) == (Tile.slope(0, 0.5), Kind.SOLID | Kind.HAZARD)
    assert world[5, 2] == Tile.slope(0.5, 1, Kind.SOLID | Kind.ICE)
    [lift] = world.solids
    assert (lift.name, lift.kind, lift.rect) == ("lift", Kind.ONE_WAY, (-12.5, 12, 12, 2))
    assert world.markers == [("coin", (16, 8, 4, 4), {"worth": 5})]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "format 1 only"),
        ("tile = 8", "tiles = 8", "did you mean tile"),
        ("tile = 8", "tile = true", "write it like tile = 16"),
        ("[0, 28]", "[0]", r"write it like start = \[24, 208\]"),
        ("[0, 28]", "[0, nan]", "start: y must be"),
        ('"wall"', '"roof"', "top must be open or wall"),
        (
            '"solid hazard"',
            '"solid hazzard"',
            "legend 'x': 'hazzard' is not a kind; did you mean hazard",
        ),
        ("x = ", "xy = ", "legend 'xy': must be one character"),
        ("rise = 0.5", "rise = 2", "legend 'a': a ramp"),
        ("rect = [-16, 12, 12, 2]", "", "solid 1: has no rect"),
        ("speed = 0.5", "speed = 0", "solid 1: a path needs a speed above 0"),
        ('name = "coin"', "name = 3", "marker 1: name holds the wrong thing"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(tmp_path, old, new, message):
    with pytest.raises(HangtimeError, match=rf"yard\.toml.*{message}"):
        load_level(edited(tmp_path, "yard.toml", old, new))


@pytest.mark.parametrize("seed", range(40))
def test_any_world_is_saved_whole(tmp_path, seed):
    world = random_world(random.Random(seed))
    world.y_up = seed % 2 == 1
    save_level(world, tmp_path / "level.toml")
    assert contents(load_level(tmp_path / "level.toml", y_up=world.y_up)) == contents(world)


@pytest.mark.parametrize(
    "level",
    [
        *bundled_levels(),
        *(f"{SAMPLES}/{name}" for name in ("cave.tmx", "hills.tmj", "tower.ldtk#Hall")),
    ],
    ids=lambda level: level[-12:],
)
def test_any_level_is_saved_whole(tmp_path, level):
    world = load_level(level)
    save_level(world, tmp_path / "level.toml")
    again = load_level(tmp_path / "level.toml")
    assert (contents(again), again.approximations) == (contents(world), world.approximations)


@pytest.mark.parametrize("tile", [8, 35, 128])
def test_rounding_spoils_no_ramp_of_45_degrees(tmp_path, tile):
    rng, world = random.Random(tile), World(40, 1, tile=tile)
    for column in range(40):
        x, y, side = (rng.uniform(0.01, 0.5) for _ in range(3))
        world[column, 0] = Tile(parts=(Part(Kind.SOLID, x, y, side, side, side),))
    save_level(world, tmp_path / "ramps.toml")
    assert load_level(tmp_path / "ramps.toml").terrain.shapes == world.terrain.shapes


def test_a_markers_text_stays_text(tmp_path):
    world, text = World(1, 1), "'''\n[[solid]]\"\\\x7f\0é"
    world.add_marker(text, Rect(0, 0, 1, 1), {text: [text, {"": 1.5}], "empty": {}})
    save_level(world, tmp_path / "level.toml")
    assert load_level(tmp_path / "level.toml").markers == world.markers


def test_plain_text_is_written_as_it_was_read(tmp_path):
    save_level(load_level(SAMPLES / "steps.txt"), tmp_path / "copy.txt")
    assert (tmp_path / "copy.txt").read_text() == (SAMPLES / "steps.txt").read_text()


def test_plain_text_is_refused_where_it_would_lose_something(tmp_path):
    with pytest.raises(HangtimeError, match=r"cannot hold .*solids, markers.*save it as \.toml"):
        save_level(load_level(SAMPLES / "yard.toml"), tmp_path / "level.txt")
    (tmp_path / "hangtime.toml").write_text('solid = "X"')
    with pytest.raises(HangtimeError, match="roles file beside it"):
        save_level(load_level(SAMPLES / "steps.txt"), tmp_path / "level.txt")
    assert not (tmp_path / "level.txt").exists()


def test_a_file_is_replaced_only_when_asked(tmp_path):
    path = tmp_path / "level.txt"
    path.write_text("mine")
    with pytest.raises(HangtimeError, match="already exists"):
        save_level(World(2, 1), path)
    save_level(World(2, 1), path, force=True)
    assert path.read_text() == "..\n"
