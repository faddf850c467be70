import json
import subprocess
import sys

import pytest
from PIL import Image


@pytest.fixture(autouse=True)
def levels(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "easy.txt").write_text("@...G\n##.##\n")
    (tmp_path / "sealed.txt").write_text("..###\n@.#G#\n#####\n")


def run(*words, before=""):
    """In a process of its own, which says at the end whether it loaded Numba."""
    program = (
        f"import sys; {before}\nfrom hangtime.cli.main import main\nstatus = main(sys.argv[1:])\n"
        "print('numba' in sys.modules and sys.modules['numba'] is not None); sys.exit(status)"
    )
    command = [sys.executable, "-c", program, "check", *words]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_replay_ends_at_the_goal(cli):
    result = cli("check", "easy.txt", "--profile", "nes", "--json", "--replay", "route.csv")
    facts = json.loads(result.out)
    assert (result.status, facts["verdict"]) == (0, "finishable")
    trace = cli("simulate", "--level", "easy.txt", "--profile", "nes", "--inputs", "route.csv")
    rows = [line.split(",") for line in trace.out.splitlines()[1:]]
    assert len(rows) == facts["frames"]
    at_goal = [float(x) + 8 > 64 and float(y) + 8 > 0 for _, _, x, y, *_ in rows]
    assert at_goal.index(True) == len(rows) - 1


def test_a_file_is_replaced_only_with_force(cli, tmp_path):
    (tmp_path / "map.png").write_text("mine")
    assert cli("check", "sealed.txt", "--picture", "map.png").status == 2
    assert (tmp_path / "map.png").read_text() == "mine"
    assert cli("check", "sealed.txt", "--picture", "map.png", "--force").status == 1
    assert Image.open(tmp_path / "map.png").format == "PNG"


@pytest.mark.parametrize(("name", "cause"), [("map.jpg", ".png"), ("gone/map.png", "its folder")])
def test_a_picture_needs_a_name_that_fits(cli, tmp_path, name, cause):
    result = cli("check", "easy.txt", "--picture", name)
    assert (result.status, cause in result.err) == (2, True)
    assert not (tmp_path / name).exists()


def test_a_replay_holds_one_level(cli):
    result = cli("check", "easy.txt", "sealed.txt", "--replay", "route.csv")
    assert result.status == 2
    assert "by itself" in result.err


def test_many_levels_exit_with_the_worst_verdict():
    result = run("easy.txt", "sealed.txt", "easy.txt", "--profile", "nes", "--json")
    verdicts = [json.loads(line)["verdict"] for line in result.stdout.splitlines()[:-1]]
    assert verdicts == ["finishable", "impossible", "finishable"]
    assert result.returncode == 1
    assert "3 levels: 2 finishable, 1 impossible" in result.stderr


def test_wildcards_and_projects_stand_for_their_levels(tmp_path):
    grid = {"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 16}
    grid |= {"__cWid": 3, "__cHei": 2, "intGridCsv": [0, 0, 0, 1, 1, 1]}
    rooms = [{"identifier": n, "pxWid": 48, "pxHei": 32, "layerInstances": [grid]} for n in "AB"]
    (tmp_path / "w.ldtk").write_text(json.dumps({"defs": {}, "levels": rooms}))
    result = run("e*.txt", "w.ldtk", "--start", "left", "--goal", "right", "--json")
    levels = [json.loads(line)["level"] for line in result.stdout.splitlines()[:-1]]
    assert levels == ["easy.txt", "w.ldtk#A", "w.ldtk#B"]


def test_an_easy_level_needs_no_numba():
    result = run("easy.txt")
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "False")


def test_every_state_can_be_tried_without_numba(tmp_path):
    (tmp_path / "low.txt").write_text("######\n@....G\n##..##\n")
    result = run(
        "low.txt", "--profile", "nes", "--tile", "12", before="sys.modules['numba'] = None"
    )
    assert (result.returncode, result.stdout.splitlines()[-1]) == (1, "False")
