import base64
import gzip
import json
import struct
import zlib

import pytest
import zstandard
from levels.maps import (
    SAMPLES,
    box,
    contents,
    drawn,
    edited,
    objects,
    properties,
    shaped,
    tiles,
    walk,
    write_map,
)

from hangtime import HangtimeError, Kind, Tile, load_level
from hangtime.level.load import read_level
from hangtime.level.tile import Part

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
RAMP = shaped(0, drawn("polygon", (0, 16), (16, 0), (16, 16)))
GIDS = [0, 1 | ACROSS, 2, 0, 0, 1]
PACKED = struct.pack("<6I", *GIDS)


def test_a_map_with_a_group_a_tileset_file_and_a_template():
    reading = read_level(SAMPLES / "cave.tmx")
    world = reading.settled()
    assert (reading.size, world.tile, reading.solid_cells) == ((20, 9), 16, 51)
    assert (world[3, 6], world[5, 6]) == (Tile.slope(0, 1), Tile.slope(1, 0))
    assert world[7, 6].parts == (Part(Kind.SOLID | Kind.HAZARD, 2 / 16, 10 / 16, 12 / 16, 6 / 16),)
    assert [world[cell].kind for cell in [(3, 4), (16, 4), (19, 2)]] == [
        Kind.ONE_WAY,
        Kind.LADDER,
        Kind.GOAL,
    ]
    [ferry] = world.solids
    assert (ferry.name, ferry.rect, ferry.rect_at(128)) == (
        "ferry",
        (144, 112, 32, 8),
        (208, 112, 32, 8),
    )
    assert world.markers == [("coin", (64, 32, 16, 16), {"layer": "Things", "worth": 5})]
    assert world.approximations == []
    assert [file.name for file in reading.files] == [
        "cave.tmx",
        "cave.tsx",
        "lift.tx",
        "hangtime.toml",
    ]


def test_a_start_that_is_sunk_into_the_floor_stands_on_it():
    actor, airborne = walk(load_level(SAMPLES / "cave.tmx"), 1, 0)
    assert (actor.rect.y + actor.rect.height, airborne) == (112, 0)


def test_with_y_up_everything_is_the_other_way_up():
    world = load_level(SAMPLES / "cave.tmx", y_up=True)
    assert (world.start, world.solids[0].rect, world.markers[0].rect) == (
        (24, 32),
        (144, 24, 32, 8),
        (64, 96, 16, 16),
    )


def test_an_infinite_map_keeps_the_editors_coordinates():
    world = load_level(SAMPLES / "hills.tmj")
    assert (world.rect, world.start) == ((-128, 0, 256, 128), (-112, 96))
    assert world[world.cell_at(-16, 80)] == Tile.slope(0, 0.5)


def test_an_infinite_map_reaches_the_objects_that_are_stood_on(tmp_path):
    floor = objects("Collision", box(-40, 300, 100, 10))
    assert load_level(write_map(tmp_path, floor, infinite=True)).rect == (-48, 0, 176, 320)


@pytest.mark.parametrize(
    ("attributes", "data"),
    [
        ('encoding="csv"', "\r\n0,2147483649,2,\r\n0,0,1\r\n"),
        ("", "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS)),
        ('encoding="base64"', PACKED),
        ('encoding="base64" compression="zlib"', zlib.compress(PACKED)),
        ('encoding="base64" compression="gzip"', gzip.compress(PACKED, mtime=0)),
        ('encoding="base64" compression="zstd"', zstandard.compress(PACKED)),
    ],
    ids=["csv", "xml", "base64", "zlib", "gzip", "zstd"],
)
@pytest.mark.parametrize("infinite", [0, 1])
def test_every_encoding(tmp_path, attributes, data, infinite):
    text = data if isinstance(data, str) else f"\n {base64.b64encode(data).decode()}\n"
    text = f'<chunk x="0" y="0" width="3" height="2">{text}</chunk>' if infinite else text
    (tmp_path / "map.tmx").write_text(
        '<?xml version="1.0"?><!DOCTYPE map SYSTEM "map.dtd">'
        f'<map width="3" height="2" tilewidth="16" tileheight="16" infinite="{infinite}">'
        f'<layer name="Ground" width="3" height="2"><data {attributes}>{text}</data></layer></map>',
        encoding="utf-8-sig",
    )
    as_json = write_map(tmp_path, tiles("Ground", [GIDS[:3], GIDS[3:]]))
    assert contents(load_level(tmp_path / "map.tmx")) == contents(load_level(as_json))
    assert read_level(as_json).solid_cells == 3


@pytest.mark.parametrize(
    ("flips", "rect"),
    [
        (0, (0, 0, 0.5, 0.25)),
        (ACROSS, (0.5, 0, 0.5, 0.25)),
        (DOWN, (0, 0.75, 0.5, 0.25)),
        (DIAGONAL, (0, 0, 0.25, 0.5)),
        (DIAGONAL | ACROSS, (0.75, 0, 0.25, 0.5)),
        (DIAGONAL | DOWN | 1 << 28, (0, 0.5, 0.25, 0.5)),
    ],
)
def test_a_flipped_tile_has_its_shape_flipped(tmp_path, flips, rect):
    path = write_map(tmp_path, tiles("Ground", [[1 | flips]]), tileset=[shaped(0, box(0, 0, 8, 4))])
    assert load_level(path)[0, 0].parts == (Part(Kind.SOLID, *rect),)


def test_a_large_tile_stands_on_its_cell(tmp_path):
    tree = {"id": 0, "imagewidth": 32, "imageheight": 48}
    world = load_level(write_map(tmp_path, tiles("Ground", ["00", "00", "10"]), tileset=[tree]))
    assert world[0, 2].parts == (Part(Kind.SOLID, 0, -2, 2, 3),)


@pytest.mark.parametrize(
    ("thing", "rect", "rise"),
    [
        (box(1, 2, 30, 5), (1, 2, 30, 5), 0),
        (box(40, 2, 30, 5, rotation=90), (35, 2, 5, 30), 0),
        (box(1, 40, 32, 8, gid=2), (1, 32, 32, 8), 0),
        (box(1, 40, 32, 8, gid=1 | ACROSS), (1, 32, 32, 8), -8),
        (drawn("polygon", (0, 0), (40, -10), (40, 6), (0, 6), x=3, y=20), (3, 10, 40, 16), 10),
        (drawn("polyline", (0, 0), (9, 9), (0, 9), (0, 0)), (0, 0, 9, 9), -9),
        (drawn("polyline", (50, 7), (1, 7)), (1, 7, 49, 1 / 16), 0),
    ],
)
def test_shapes_that_are_exact(tmp_path, thing, rect, rise):
    world = load_level(write_map(tmp_path, objects("Collision", thing), tileset=[RAMP]))
    assert [(solid.rect, solid.rise) for solid in world.solids] == [(rect, rise)]
    assert world.approximations == []


@pytest.mark.parametrize(
    ("layer", "thing", "flaw"),
    [
        ("Collision", box(0, 0, 30, 20, ellipse=True), "an ellipse"),
        ("Collision", box(30, 0, 30, 20, rotation=30), "rotated"),
        ("Collision", drawn("polygon", (0, 40), (10, 0), (10, 40)), "steeper than 45"),
        ("Collision", drawn("polygon", (0, 0), (30, 0), (30, 20)), "sloping underside"),
        ("Collision", box(0, 0, 30, 20, capsule=True), "a capsule"),
        ("Ladders", drawn("polygon", (0, 40), (10, 0), (10, 40)), "no box"),
        ("Hazards", box(9, 9, point=True), "a point"),
        ("Moving Platforms", box(0, 0, 30, 20), "no path"),
    ],
)
def test_a_shape_that_is_not_exact_is_kept_and_named(tmp_path, layer, thing, flaw):
    world = load_level(write_map(tmp_path, objects(layer, thing | {"name": "odd"})))
    [line] = world.approximations
    assert flaw in line
    assert "object odd" in line
    assert world.solids


def test_a_hill_drawn_as_one_polygon_is_walked_over(tmp_path):
    hill = drawn(
        "polygon", (0, 99), (30, 99), (50, 79), (70, 79), (110, 99), (200, 99), (200, 120), (0, 120)
    )
    path = write_map(
        tmp_path, objects("Collision", hill, box(10, 99, name="Player")), width=12, height=8
    )
    actor, airborne = walk(load_level(path), 200)
    assert (actor.rect.x + actor.rect.width, airborne) == (192, 0)


def test_layers_and_groups_add_their_offsets(tmp_path):
    inner = [tiles("Ground", ["10"], offsetx=16), objects("Spikes", box(1, 1, 4, 4))]
    group = {"type": "group", "name": "All", "offsety": 16, "layers": inner}
    world = load_level(
        write_map(tmp_path, group, tiles("Collision", ["11", "11"], offsetx=3)),
        solid="Ground,Collision",
    )
    assert [solid.rect for solid in world.solids] == [(3, 0, 32, 32), (1, 17, 4, 4)]
    assert world[1, 1].kind == Kind.SOLID


def test_tiles_that_are_not_square_keep_their_shape(tmp_path):
    reading = read_level(write_map(tmp_path, tiles("Ground", ["000", "011"]), tilewidth=20))
    assert (reading.size, reading.solid_cells) == ((3, 2), 2)
    assert [solid.rect for solid in reading.world.solids] == [(60, 0, 4, 32), (20, 16, 40, 16)]


def test_what_lies_under_solid_ground_does_not_show_through(tmp_path):
    layers = tiles("Lava", ["11"]), tiles("Ground", ["10"]), tiles("Collision", ["10"])
    reading = read_level(write_map(tmp_path, *layers), solid="Ground,Collision")
    assert [reading.world[column, 0].kind for column in range(2)] == [Kind.SOLID, Kind.HAZARD]
    assert reading.solid_cells == 1


def test_json_from_before_tiled_1_2(tmp_path):
    old = {"firstgid": 1, "tiles": {"0": RAMP}, "tileproperties": {"1": {"oneway": True}}}
    layer = tiles("Main", ["12"], properties={"solid": "true"})
    world = load_level(write_map(tmp_path, layer, tilesets=[old]))
    assert (world[0, 0], world[1, 0].kind) == (Tile.slope(0, 1), Kind.ONE_WAY)


def test_a_template_brings_its_own_tileset_and_an_instance_overrides_it(tmp_path):
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit/art.tsj").write_text(
        json.dumps({"tilewidth": 16, "tileheight": 16, "tiles": [RAMP]})
    )
    base = box(0, 0, 16, 16, gid=5, name="ramp", properties=properties(solid=True))
    template = {"type": "template", "object": base, "tileset": {"firstgid": 5, "source": "art.tsj"}}
    (tmp_path / "kit/ramp.tj").write_text(json.dumps(template))
    plain = {"template": "kit\\ramp.tj", "x": 0, "y": 16}
    things = objects(
        "Things", plain | {"width": 32}, plain | {"properties": properties(solid=False)}
    )
    world = load_level(write_map(tmp_path, things))
    assert [(solid.rect, solid.rise) for solid in world.solids] == [((0, 0, 32, 16), 16)]
    assert [marker.name for marker in world.markers] == ["ramp"]


@pytest.mark.parametrize(
    ("facts", "others", "places", "is_exact"),
    [
        (
            {"path": 2, "px_per_frame": 2},
            [box(30, 40)],
            [(10, 40), (20, 40), (30, 40), (20, 40)],
            True,
        ),
        ({"path": 2, "speed": 120}, [box(30, 40)], [(10, 40), (20, 40), (30, 40), (20, 40)], False),
        (
            {"line": "rail", "px_per_frame": 2},
            [drawn("polyline", (20, 42), (20, 32), (30, 32), name="rail")],
            [(10, 40), (10, 30), (20, 30), (10, 30)],
            True,
        ),
        (
            {"change_y": 2, "boundary_bottom": 74, "boundary_top": 98},
            [],
            [(10, 40), (10, 30), (10, 40), (10, 50)],
            False,
        ),
    ],
    ids=["point", "px a second", "polyline", "arcade"],
)
def test_moving_platforms(tmp_path, facts, others, places, is_exact):
    platform = box(10, 40, 20, 4, properties=properties(**facts))
    world = load_level(write_map(tmp_path, objects("Moving Platforms", platform, *others)))
    [solid] = world.solids
    assert [solid.rect_at(frame)[:2] for frame in (0, 5, 10, 15)] == places
    assert (not world.approximations) == is_exact


def test_a_rectangle_can_be_the_track_of_a_platform(tmp_path):
    track = box(0, 40, 100, 4, properties=properties(platform=True, speed=60))
    [solid] = load_level(write_map(tmp_path, objects("Moving Objects", track))).solids
    assert (solid.rect, solid.rect_at(68)) == ((0, 40, 32, 4), (68, 40, 32, 4))


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("cave.tmx", "orthogonal", "isometric", "this map is isometric"),
        ("cave.tmx", "orthogonal", "hexagonal", "this map is hexagonal"),
        ("cave.tmx", "orthogonal", "staggered", "this map is staggered isometric"),
        ("cave.tmx", "</map>", "", r"cave\.tmx: is not valid XML .*line \d+"),
        ("cave.tmx", "cave.tsx", "gone.tsx", r"needs .*gone\.tsx, which is not there"),
        ("cave.tmx", "cave.tsx", "cave.tmx", "its tileset cave.tmx is a map"),
        ("cave.tmx", "2147483650,", "", "layer Terrain: its size calls for 180 cells.* 179"),
        ("cave.tmx", "2147483650", "-1", "cells must be whole numbers"),
        ("cave.tmx", 'x="18"', 'x="nan"', "layer Things, object 1: x must be a number"),
        ("cave.tsx", 'name="cave"', 'source="cave.tsx"', "a tileset that includes itself"),
        ("cave.tsx", 'x="2" y="10"', 'x="999999" y="10"', "tile cave:3: a part reaches over"),
        ("lift.tx", 'name="ferry"', 'template="lift.tx"', "a template that includes itself"),
        ("lift.tx", '"0.5"', '"9999"', "object ferry at 144,112px: a path's speed"),
    ],
)
def test_a_bad_map_is_refused_with_its_place(tmp_path, name, old, new, message):
    edited(tmp_path, name, old, new)
    with pytest.raises(HangtimeError, match=message):
        load_level(tmp_path / "cave.tmx")


def test_a_file_that_is_only_part_of_a_level_is_told_so():
    with pytest.raises(HangtimeError, match="is a Tiled tileset; open a Tiled map"):
        load_level(SAMPLES / "cave.tsx")


def test_a_layer_needs_no_type_and_no_size_of_its_own(tmp_path):
    whole = contents(load_level(write_map(tmp_path, tiles("Ground"))))
    group = {"name": "World", "layers": [{"name": "Ground", "data": tiles("Ground")["data"]}]}
    assert contents(load_level(write_map(tmp_path, group, width=4, height=4))) == whole


def test_a_missing_tileset_is_named_as_the_map_spells_it(tmp_path):
    path = write_map(tmp_path, tiles("Ground"), tilesets=[{"source": r"C:\art\cave.tsx"}])
    with pytest.raises(HangtimeError, match=r"needs C:\\art\\cave\.tsx, which is not there"):
        load_level(path)
