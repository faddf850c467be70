import random

import pytest
from PIL import Image, ImageChops

from hangtime import HangtimeError, Rect, World, load_level
from hangtime.level.tile import TILES
from hangtime.picture import Painter, Picture, palette


def colour_at(picture, x, y):
    return picture.image.getpixel(tuple(map(int, picture.point(x, y))))


def test_every_kind_of_tile_looks_different():
    looks = set()
    for name in TILES:
        world = World(1, 1)
        world[0, 0] = name
        looks.add(Picture(world).image.tobytes())
    assert len(looks) == len(TILES)


@pytest.mark.parametrize("zoom", [0.2, 0.77, 1, 2.3, 20])
def test_parts_painted_apart_meet_without_a_seam(zoom):
    painter, chance = Painter(load_level("playground"), zoom), random.Random(zoom)
    for _ in range(8):
        x, y = round(chance.uniform(-50, 1000) * zoom), round(chance.uniform(50, 250) * zoom)
        whole = painter.paint((x, y, x + 120, y + 90))
        part = painter.paint((x + 47, y + 31, x + 120, y + 90))
        difference = ImageChops.difference(whole.crop((47, 31, 120, 90)), part)
        assert max(high for _, high in difference.getextrema()) < 32  # smoothing may differ


@pytest.mark.parametrize("zoom", [0.25, 2])
def test_beyond_the_grid_lies_what_a_body_would_meet(zoom):
    region, colours = Rect(-100, -50, 300, 100), {}
    for sides in ("wall", "open", "endless"):
        picture = Picture(World.from_rows([".", "#"], sides=sides), region, zoom=zoom)
        colours[sides] = [colour_at(picture, -40, y) != palette.SKY for y in (8, 24)]
    assert colours == {"wall": [True, True], "open": [False, False], "endless": [False, True]}


def test_a_world_whose_y_points_up_looks_the_same():
    images = []
    for y_up, y in (False, 4), (True, 36):
        world = World.from_rows(["@..", "./#", "###"], y_up=y_up)
        world.add_solid(20, y, 16, 8, path=[(30, y)])
        picture = Picture(world, frame=5)
        picture.body(Rect(2, y, 8, 8))
        images.append(picture.image.tobytes())
    assert images[0] == images[1]


def test_a_platform_is_drawn_where_it_is_on_the_frame():
    world = World(10, 3)
    world.add_solid(0, 16, 16, 16, path=[(100, 16)], speed=2)
    picture = Picture(world, frame=25)
    assert (colour_at(picture, 4, 28), colour_at(picture, 58, 28)) == (palette.SKY, palette.GROUND)


def test_shading_covers_just_the_mask():
    world, mask = World(2, 1), Image.new("1", (2, 1))
    mask.putpixel((1, 0), 1)
    picture = Picture(world, Rect(4, 0, 20, 16))
    picture.shade(mask, world.rect, palette.GOAL)
    assert [colour_at(picture, x, 8) for x in (14, 17)] == [palette.SKY, palette.GOAL]


@pytest.mark.parametrize("size", [(2000, 2000), (1_000_000, 3), (3, 100_000)])
def test_a_huge_level_gets_a_picture_of_bounded_size(size):
    world = World(*size)
    world.add_solid(0, 0, 10**7, 10**7, rise=10**6)
    image = Picture(world, world.rect).image
    assert max(image.size) <= 8192
    assert image.width * image.height <= 6_000_000


@pytest.mark.parametrize("zoom", [0, -1, float("nan"), 200])
def test_an_impossible_zoom_is_refused(zoom):
    with pytest.raises(HangtimeError, match="zoom"):
        Picture(load_level("playground"), zoom=zoom)
