"""Small Tiled maps and LDtk projects, written on the spot."""

import json
from pathlib import Path

from hangtime import Actor, Button

SAMPLES = Path(__file__).with_name("samples")
FLOOR = ["0000", "0000", "0000", "1111"]


def properties(**values):
    return [{"name": name, "value": value} for name, value in values.items()]


def tiles(name, rows=FLOOR, **fields):
    """A tile layer, from rows of one-digit gids or of numbers."""
    data = [int(gid) for row in rows for gid in row]
    size = {"width": len(rows[0]), "height": len(rows)}
    return {"type": "tilelayer", "name": name, "data": data, **size, **fields}


def objects(name, *things, **fields):
    numbered = [{"id": number, **thing} for number, thing in enumerate(things, 1)]
    return {"type": "objectgroup", "name": name, "objects": numbered, **fields}


def box(x, y, width=0, height=0, **fields):
    return {"x": x, "y": y, "width": width, "height": height, **fields}


def drawn(kind, *points, **fields):
    return {kind: [{"x": x, "y": y} for x, y in points], **fields}


def shaped(number, *shapes, **fields):
    return {"id": number, "objectgroup": {"objects": list(shapes)}, **fields}


def write_map(folder, *layers, tileset=(), **fields):
    sized = [layer for layer in layers if "data" in layer] or [{"width": 8, "height": 8}]
    size = {key: sized[0][key] for key in ("width", "height")}
    art = {"firstgid": 1, "name": "art", "tilewidth": 16, "tileheight": 16, "tiles": list(tileset)}
    table = {"tilewidth": 16, "tileheight": 16, "tilesets": [art], "layers": layers, **size}
    path = folder / "map.tmj"
    path.write_text(json.dumps(table | fields), encoding="utf-8")
    return path


def write_project(folder, **grids):
    """One level. Each IntGrid layer is given as its values' names and a row of cells."""
    definitions, layers = [], []
    for uid, (name, (names, cells)) in enumerate(grids.items()):
        values = [{"value": value, "identifier": called} for value, called in enumerate(names, 1)]
        definitions.append({"uid": uid, "intGridValues": values})
        size = {"__gridSize": 16, "__cWid": len(cells), "__cHei": 1}
        own = {"__identifier": name, "__type": "IntGrid", "layerDefUid": uid}
        layers.append(own | size | {"intGridCsv": [int(cell) for cell in cells]})
    level = {"identifier": "One", "pxWid": 16 * len(cells), "pxHei": 16, "layerInstances": layers}
    path = folder / "world.ldtk"
    path.write_text(json.dumps({"defs": {"layers": definitions}, "levels": [level]}))
    return path


def edited(folder, name, old, new):
    """Copy the samples, with one change to one of them."""
    for sample in SAMPLES.iterdir():
        text = sample.read_text(encoding="utf-8")
        if sample.name == name:
            assert old in text
            text = text.replace(old, new)
        (folder / sample.name).write_text(text, encoding="utf-8")
    return folder / name


def contents(world):
    """All that a world holds, for comparing."""
    cells = [world[column, row] for row in range(world.rows) for column in range(world.columns)]
    solids = [
        (solid.name, solid.kind, solid.rise, [solid.rect_at(frame) for frame in (0, 1, 50, 333)])
        for solid in world.solids
    ]
    return world.rect, world.tile, world.edges, world.start, cells, solids, world.markers


def walk(world, frames, buttons=Button.RIGHT):
    """An actor after holding some buttons, and the count of frames that it ended in the air."""
    actor, airborne = Actor("modern", world), 0
    for _ in range(frames):
        actor.step(buttons)
        airborne += not actor.on_ground
    return actor, airborne
