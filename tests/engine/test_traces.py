"""Recordings of the original programs, replayed value for value."""

import csv
import math
from pathlib import Path

import pytest

from hangtime import Actor, load_profile
from hangtime.buttons import parse_buttons

TRACES = sorted((Path(__file__).parents[1] / "traces").glob("*/*.csv"))
NES_VARIATIONS = {
    "gravity-2": {"jump.gravity": 2},
    "jump-14": {"jump.speed": 14},
    "no-ground-check": {"jump.air_jumps": math.inf},
    "release-cut": {"jump.release_speed": 2},
}


def actor_for(trace):
    folder = trace.parent.name
    if folder == "nes-variations":
        return Actor(load_profile("nes", NES_VARIATIONS[trace.stem]), "nes")
    return Actor(folder.removesuffix("-ledge"), folder)


def test_the_traces_are_there():
    assert len(TRACES) == 66


@pytest.mark.parametrize("trace", TRACES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_preset_matches_its_original(trace):
    actor = actor_for(trace)
    # Super Mario Bros. keeps a fraction of y while standing, and takes it off a ledge.
    keeps_fraction = trace.parent.name.startswith("smb")
    for row in csv.DictReader(trace.read_text().splitlines()):
        actor.step(parse_buttons(row["buttons"]), float(row.get("stick", 0)))
        expected = {
            name: float(row[name]) for name in ("x", "y", "vx", "vy", "on_ground") if name in row
        }
        if keeps_fraction and expected["on_ground"]:
            expected["y"] = math.floor(expected["y"])
        elif "-after-" in trace.stem and expected["y"] > 0:
            assert 0 <= expected.pop("y") - actor.y < 1, f"frame {row['frame']}"
        assert {name: getattr(actor, name) for name in expected} == expected, (
            f"frame {row['frame']}"
        )
