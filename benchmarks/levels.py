"""How long levels take to load: large ones in each format, and any folder of real ones.

python -m benchmarks levels [FOLDER]
"""

import base64
import json
import random
import sys
import tempfile
import zlib
from array import array
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.harness import REAL_LEVELS, print_table, side_by_side
from hangtime import HangtimeError
from hangtime.level.load import read_level

SIDES = (200, 2000)
SOLID_SHARE = 0.2


def main():
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for side in SIDES:
            files = _write_levels(Path(scratch), side)
            loads = {name: partial(read_level, path) for name, path in files.items()}
            rows.append([round(1000 * each) for each in side_by_side(loads, rounds=3).values()])
    header = ["Format", *(f"{side:,} x {side:,} tiles, ms" for side in SIDES)]
    print_table(header, zip(files, *rows, strict=True))
    for folder in filter(None, sys.argv[1:] or [REAL_LEVELS]):
        _time_folder(Path(folder))


def _write_levels(folder, side):
    cells = random.Random(0).choices([0, 1], [1 - SOLID_SHARE, SOLID_SHARE], k=side * side)
    lines = [cells[first : first + side] for first in range(0, len(cells), side)]
    text = "\n".join("".join(".#"[cell] for cell in line) for line in lines)
    size = f'width="{side}" height="{side}"'
    tmx = f'<map {size} tilewidth="16" tileheight="16"><layer name="Ground" {size}>%s</layer></map>'
    packed = base64.b64encode(zlib.compress(array("I", cells).tobytes(), 1)).decode()
    grid = {"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 16}
    grid |= {"__cWid": side, "__cHei": side, "intGridCsv": cells}
    level = {"pxWid": 16 * side, "pxHei": 16 * side, "layerInstances": [grid]}
    contents = {
        "text": ("a.txt", text),
        "TOML": ("a.toml", f"rows = '''\n{text}'''"),
        "Tiled, CSV": ("a.tmx", tmx % f'<data encoding="csv">{",".join(map(str, cells))}</data>'),
        "Tiled, zlib": (
            "b.tmx",
            tmx % f'<data encoding="base64" compression="zlib">{packed}</data>',
        ),
        "LDtk": ("a.ldtk", json.dumps({"defs": {}, "levels": [level]})),
    }
    for name, content in contents.values():
        (folder / name).write_text(content)
    return {title: folder / name for title, (name, _) in contents.items()}


def _time_folder(folder):
    """Of an LDtk project, this times the first level."""
    times = {}
    for path in folder.rglob("*"):
        if path.suffix in (".txt", ".tmx", ".tmj", ".json", ".ldtk"):
            try:
                times |= side_by_side({path: partial(read_level, path)}, rounds=3)
            except HangtimeError:
                continue  # a tileset or a legend
    slowest = max(times, key=times.get)
    figures = (f"{1000 * each:.1f}" for each in (median(times.values()), times[slowest]))
    print_table(
        ["Levels", "Median, ms", "Most, ms", "Slowest"], [[len(times), *figures, slowest.name]]
    )
