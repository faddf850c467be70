"""Levels from published games, against sizes and counts that were taken without Hangtime."""

import csv
import json
import re

from hangtime import Actor
from hangtime.level.load import read_level


def facts_in(folder):
    with (folder / "facts.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def spellings(source):
    """Each way in which a user might give the source, as a list of names."""
    if source.startswith("legend"):
        return [[source.split()[-1]]]
    if source.startswith("IntGrid"):
        numbers, names = zip(*re.findall(r"(\d+)=(\w+)", source), strict=True)
        return [numbers, names, [",".join(numbers)], [",".join(names)], [source.split()[1]]]
    layer = re.search(r"layer (.+?)(?: \(| where|$)", source)[1]
    extra = [["collides"], [layer, "collides"], [f"{layer}:collides"]] * ("collides" in source)
    return [[layer], *extra]


def test_sizes_and_counts(shared_levels, cli):
    for row in facts_in(shared_levels):
        for names in spellings(row["solid_source"]):
            options = [f"--solid={name}" for name in names]
            found = json.loads(cli("level", shared_levels / row["file"], "--json", *options).out)
            columns = ("width_tiles", "height_tiles", "tile_px", "solid_cells")
            keys = ("width", "height", "tile", "solid_cells")
            for column, key in zip(columns, keys, strict=True):
                assert row[column] in ("", str(found[key])), (row["file"], names, key)
            assert not found["unclear"], (row["file"], names)
            if objects := re.search(r"\((\d+) objects", row["solid_source"]):
                solid = [use["objects"] for use in found["roles"] if use["role"] == "solid"]
                assert sum(solid) == int(objects[1]), row["file"]


def test_with_no_options_a_level_is_right_or_asks(shared_levels):
    for row in facts_in(shared_levels):
        reading = read_level(shared_levels / row["file"])
        if row["solid_cells"] and not reading.questions:
            assert reading.solid_cells == int(row["solid_cells"]), row["file"]


def test_a_body_fits_at_every_start_and_at_the_left_of_every_mario_level(shared_levels):
    started = 0
    for row in facts_in(shared_levels):
        options = {"start": "left", "goal": "right"} if "/sm" in row["file"] else {}
        solid = spellings(row["solid_source"])[0]
        world = read_level(shared_levels / row["file"], solid=list(solid), **options).settled()
        if world.start:
            actor = Actor("modern", world)
            actor.step(0)
            assert actor.on_ground or not options, row["file"]
            started += 1
    assert started >= 38
