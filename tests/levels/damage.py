"""Seeded damage to the sample files, for the tests here and for `python -m benchmarks fuzz`."""

import json
import re
import shutil
from collections.abc import Callable
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from hangtime import Actor, Button, load_profile
from hangtime.level.load import read_level
from hangtime.level.save import save_level
from hangtime.profile.reference import annotated_toml
from hangtime.replay import read_inputs

SAMPLES = Path(__file__).with_name("samples")
MOST_CELLS_TO_SAVE = 2000
TOKEN = re.compile(rb'"[^"\n]*"|-?\d+(?:\.\d+)?|[A-Za-z_]+|\[[^][]*\]|\{[^{}]*\}|<[^<>]*>')
NUMBER = re.compile(rb"-?\d+(?:\.\d+)?")
QUOTED = re.compile(rb'"[^"\n]*"')
NUMBERS = b"""0 -1 1 2 3 0.5 -0.5 1e-9 0.001 7 15.99 16 17 45 90 -16 255 1024 1025 4096 65536 999999
2000000 1073741823 -1073741824 2147483649 3758096386 4294967296 1e30 1e999 nan inf NaN""".split()
WORDS = rb"""null true false [] {} [[]] [{}] [0] [1,2] [null] "" "x" "." ".." "#" "\u0000" "\ud800"
"cave.tmx" "cave.tsx" "lift.tx" "hills.tmj" "zstd" "gzip" "base64" "csv" "class" "Player" "Goal"
"solid" "ladder" "slope_up" "ice" "Moving Platforms" "template" "rotation" "source" "platform"
"speed" "group" "Point" "Array<Point>" "start" "left" "1-9" "a:b" "*" "-1" &#0; <ellipse/> <point/>
<text/> <properties/> 1979-05-27 ; , = @ ''' """.split()
WORDS += [b"\t", b"\r", b"\xff", b"\xef\xbb\xbf", b"\0", "é²".encode(), b"9" * 5000, b"[" * 2000]
PLACES = [{"start": "left", "goal": "right"}, {"start": "bottom", "goal": "1,0", "y_up": True}]


ROLES_FILE = """
solid = ["Terrain"]
one_way = "cave:2"

["*.txt"]
solid = "#"
one_way = "="
tile = 16
start = [24, 48]
"""


class Reader(NamedTuple):
    files: tuple[str, ...]  # one of them is damaged
    read: Callable


def _level(*names, roles=()):
    def read(rng, folder):
        reading = read_level(
            str(folder / rng.choice(names)), **rng.choice([{}, {}, *PLACES, *roles])
        )
        json.dumps([reading.uses, reading.notes, reading.world.start], allow_nan=False)
        world = reading.settled()
        if world.columns * world.rows <= MOST_CELLS_TO_SAVE:
            _survives_saving(world, folder / "saved.toml")
        Actor("modern", world).step(Button.RIGHT)

    return read


def _survives_saving(world, path):
    path.unlink(missing_ok=True)
    save_level(world, path)
    try:
        again = read_level(path).settled()
    except ValueError as error:
        raise AssertionError("a saved level must open") from error
    assert again.terrain.tiles == world.terrain.tiles


def _profile(rng, folder):
    Actor(load_profile(folder / "profile.toml"), read_level("flat").world).step(Button.JUMP)


def _inputs(rng, folder):
    list(read_inputs(folder / "inputs.csv"))


READERS = {
    "text": Reader(("steps.txt",), _level("steps.txt", roles=[{"solid": "#X", "hazard": "#"}] * 3)),
    "toml": Reader(("yard.toml",), _level("yard.toml")),
    "roles": Reader(("project/hangtime.toml",), _level("project/cave.tmx", "project/steps.txt")),
    "tmx": Reader(
        ("cave.tmx", "cave.tmx", "cave.tsx", "lift.tx"),
        _level(
            "cave.tmx", roles=[{"solid": "1-3,Things", "moving": "Things"}, {"start": "cave:3"}]
        ),
    ),
    "tmj": Reader(
        ("hills.tmj",),
        _level(
            "hills.tmj", roles=[{"ladder": "Extras", "slope_up": "Actors"}, {"moving": "Extras"}]
        ),
    ),
    "ldtk": Reader(
        ("tower.ldtk", "tower.ldtk", "Cellar.ldtkl"),
        _level("tower.ldtk#Hall", "tower.ldtk#Cellar", roles=[{"solid": "1-3", "start": "2"}]),
    ),
    "profile": Reader(("profile.toml",), _profile),
    "inputs": Reader(("inputs.csv",), _inputs),
}


def lay_out(folder):
    """Fill a folder with a sound file for every reader."""
    for place in (folder, folder / "project"):
        shutil.copytree(SAMPLES, place, dirs_exist_ok=True)
    (folder / "project/hangtime.toml").write_text(ROLES_FILE)
    lines = annotated_toml(load_profile("modern")).split("\n")
    settings = (line.partition("#")[0].rstrip() for line in lines)
    (folder / "profile.toml").write_text("\n".join(filter(None, settings)), encoding="utf-8")
    (folder / "inputs.csv").write_text('frame,buttons,stick\n1,R,0.5\n2,"RJ",-1\n3,-,0\n4,LX,\n')
    return folder


@contextmanager
def damage(rng, folder, reader):
    """Spoil one of a reader's files for a while."""
    path = folder / rng.choice(reader.files)
    sound = data = path.read_bytes()
    for _ in range(rng.choice([1, 1, 1, 2, 2, 3, 6])):
        data = _mutated(rng, data)
    path.write_bytes(data)
    yield
    path.write_bytes(sound)


def _mutated(rng, data):
    pattern = rng.choice([NUMBER, NUMBER, NUMBER, QUOTED, QUOTED, TOKEN, None])
    if pattern and (matches := list(pattern.finditer(data))):
        start, end = rng.choice(matches).span()
        other = rng.choice(matches)[0]
        new = (
            rng.choice(NUMBERS)
            if pattern is NUMBER
            else rng.choice([other, other, b"", *rng.sample(WORDS, 3)])
        )
        return data[:start] + new + data[end:]
    start = rng.randint(0, len(data))
    end = start + rng.choice([0, 1, 1, 8, 60, len(data)])
    lines = data.splitlines(keepends=True) or [b""]
    line = rng.randrange(len(lines))
    return rng.choice(
        [
            data[:start] + rng.randbytes(1) + data[end:],
            data[:start] + rng.choice(WORDS) + data[end:],
            data[:end] + data[start:],
            b"".join(lines[:line] + lines[line + 1 :]),
            b"".join([*lines[:line], rng.choice(lines), *lines[line:]]),
        ]
    )
