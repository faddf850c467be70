"""`hangtime render`, and `hangtime play` where it cannot open a window."""

import os
import subprocess
import sys

import pytest
from PIL import Image, ImageSequence

from hangtime import load_level
from hangtime.design import design
from hangtime.picture import film, palette


@pytest.fixture
def replay(folder):
    (folder / "run.csv").write_text("buttons\n" + "R\n" * 60 + "RJ\n" * 30 + "R\n" * 400)
    return "run.csv"


def middle_of_player(image):
    distance = Image.eval(image.convert("L"), lambda level: 255 * (level > 235))
    left, _, right, _ = distance.getbbox()
    return (left + right) / 2


def test_a_gif_runs_in_real_time_to_the_goal_and_follows_the_player(cli, replay):
    result = cli("render", "level.txt", "--inputs", replay, "-o", "a.gif", "--size", "200x240")
    frames = int(result.err.split()[2])
    assert result.status == 0
    assert frames < 490
    with Image.open("a.gif") as gif:
        assert (gif.size, gif.info["loop"]) == ((200, 240), 0)
        shots = [
            (each.info["duration"], each.convert("RGB")) for each in ImageSequence.Iterator(gif)
        ]
    assert sum(duration for duration, _ in shots[:-1]) == pytest.approx(frames / 60 * 1000, abs=20)
    for _, image in shots:
        assert image.getpixel((3, 3)) in (palette.SKY, palette.GRID)
        assert 10 < middle_of_player(image) < 190


def test_the_default_jump_is_drawn_whole_however_slow():
    profile, world = design(height=100, rise_frames=90, fall_frames=90), load_level("flat")
    (run,) = film.play(profile, world, film.running_jump(profile))
    tops = [moment.rect(world).y for moment in run.moments]
    assert tops[0] - min(tops) == pytest.approx(100, abs=0.01)
    assert tops[-1] == tops[0]


def test_a_race_adds_the_presets_to_a_strobe_picture(cli, folder):
    assert cli("render", "-o", "alone.png").status == 0
    assert cli("render", "-o", "race.PNG", "--race").status == 0
    for name, has_rivals in ("alone.png", False), ("race.PNG", True):
        with Image.open(name) as image:
            colours = {colour for _, colour in image.getcolors(1 << 16)}
        assert palette.PLAYER in colours
        assert (palette.series(1) in colours) == has_rivals


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["-o", "a.jpg"], ".gif"),
        (["-o", "taken.png"], "--force"),
        (["-o", "a.png", "--every", "0"], "at least 1"),
        (["-o", "a.gif", "--zoom", "0"], "zoom"),
        (["-o", "a.gif", "--size", "big"], "640x360"),
        (["-o", "a.gif", "--size", "9999x9999"], "limit"),
        (["-o", "a.gif", "--inputs", "absent.csv"], "absent.csv"),
        (["-o", "a.gif", "--inputs", "long.csv"], "36,000"),
    ],
)
def test_render_refuses_bad_input(cli, folder, words, cause):
    (folder / "taken.png").write_text("mine")
    (folder / "long.csv").write_text("buttons\n" + "R\n" * 40_000)
    result = cli("render", *words)
    assert result.status == 2
    assert cause in result.err
    assert not list(folder.glob("a.*"))
    assert (folder / "taken.png").read_text() == "mine"


def test_without_the_extra_play_says_how_to_get_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame_gui", None)
    play, bare = cli("play"), cli()
    assert (play.status, bare.status) == (2, 0)
    assert "[studio]" in play.err
    assert "[studio]" in bare.err
    assert "smb" in bare.out


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(("words", "status"), [([], 0), (["play"], 2)])
def test_without_a_display(words, status):
    hidden = "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "hangtime", *words]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert result.returncode == status
    assert result.stderr.startswith("hangtime: there is no display")
    assert ("smb" in result.stdout) == (not words)


def test_a_level_without_a_start_is_refused_before_any_window_opens(cli, folder):
    (folder / "bare.txt").write_text("..\n##\n")
    result = cli("play", "bare.txt")
    assert result.status == 2
    assert "no start" in result.err
