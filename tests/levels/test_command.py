import json
import subprocess
import sys

import pytest
from levels.maps import SAMPLES, contents, tiles, write_map
from PIL import Image

from hangtime import load_level
from hangtime.picture import palette


@pytest.fixture
def inputs(tmp_path):
    (tmp_path / "inputs.csv").write_text("buttons\nR\n")
    return tmp_path / "inputs.csv"


def test_the_account_says_what_was_taken_for_what(cli):
    status, out, err = cli("level", SAMPLES / "cave.tmx")
    assert (status, err) == (0, "")
    assert "Tiled level, 20 x 9 tiles of 16 px, 51 solid cells" in out
    assert "start           object Player (1 object), feet at 24,112px" in out


def test_json(cli):
    facts = json.loads(cli("level", SAMPLES / "steps.txt", "--json", "--tile", 8).out)
    assert [facts[key] for key in ("width", "height", "tile", "solid_cells")] == [10, 5, 8, 20]
    assert {"role": "goal", "source": "character G", "cells": 1, "objects": 0} in facts["roles"]


def test_unclear_roles_stop_every_command_but_this_one(cli, tmp_path, inputs):
    path = write_map(tmp_path, tiles("A"), tiles("B"))
    shown = cli("level", path, "--json", "--picture", tmp_path / "level.png")
    assert list(json.loads(shown.out)["unclear"][0]["options"]) == ["--solid A", "--solid B"]
    stopped = cli("simulate", "--level", path, "--inputs", inputs)
    assert (shown.status, stopped.status, stopped.out) == (0, 2, "")
    assert "--solid B  layer B, 4 cells" in stopped.err


def test_other_commands_name_what_is_not_exact(cli, inputs):
    status, _, err = cli("simulate", "--level", SAMPLES / "hills.tmj", "--inputs", inputs)
    assert status == 0
    assert "an ellipse, taken as the octagon round it: object 1 at 64,8px" in err


def test_the_picture_shows_each_role_and_replaces_no_file_unasked(cli, tmp_path):
    words = "level", SAMPLES / "cave.tmx", "--picture", tmp_path / "cave.png"
    assert [cli(*words).status, cli(*words).status, cli(*words, "--force").status] == [0, 2, 0]
    with Image.open(tmp_path / "cave.png") as image:
        above_legend = image.crop((0, 0, image.width, image.width * 9 // 20))
        colours = set(above_legend.getdata())
    assert {
        palette.GROUND,
        palette.ONE_WAY,
        palette.HAZARD,
        palette.LADDER,
        palette.PLAYER,
    } <= colours


def test_a_level_can_be_converted(cli, tmp_path):
    cli("level", SAMPLES / "cave.tmx", "-o", tmp_path / "cave.toml")
    assert contents(load_level(tmp_path / "cave.toml")) == contents(
        load_level(SAMPLES / "cave.tmx")
    )


def test_a_text_level_costs_no_editor_code():
    code = (
        "import sys, hangtime; hangtime.load_level('flat'); hangtime.load_level(sys.argv[1]);"
        "print([name for name in ('hangtime.level.editors', 'json', 'xml') if name in sys.modules])"
    )
    command = [sys.executable, "-c", code, SAMPLES / "steps.txt"]
    assert subprocess.check_output(command, text=True).strip() == "[]"
