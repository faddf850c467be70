"""`simulate`, `profile`, and what every command shares."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from hangtime import preset_names
from hangtime.cli.main import COMMANDS
from hangtime.replay import Input, read_inputs, write_inputs

TRACES = Path(__file__).parents[1] / "traces"
CLEAN = [Input(18, 0.5), Input(0, 0), Input(1, -0.25)]


def test_simulate_prints_a_recording_digit_for_digit(cli):
    trace = TRACES / "smb" / "skid-from-run.csv"
    result = cli("simulate", "--profile", "smb", "--level", "smb", "--inputs", trace)
    assert result == (0, trace.read_text(), "")


def test_simulate_takes_settings_and_standard_input():
    words = ["simulate", "--profile", "nes", "--level", "nes", "--set", "jump.speed=14"]
    command = [sys.executable, "-m", "hangtime", *words, "--inputs", "-"]
    result = subprocess.run(command, input="buttons\nJ\n", capture_output=True, text=True)
    assert result.stdout.splitlines()[1:] == ["1,J,124,193,0,-13,0"]


def test_simulate_ends_on_death_but_not_on_the_goal(cli, tmp_path):
    (tmp_path / "level.txt").write_text("@G.^.\n#####\n")
    write_inputs(tmp_path / "right.csv", [2] * 99)
    result = cli(
        *("simulate", "--profile", "nes"),
        *("--level", tmp_path / "level.txt", "--inputs", tmp_path / "right.csv"),
    )
    assert (result.status, result.out.splitlines()[-1]) == (0, "37,R,41,8,1,0,1")
    assert "frame 37: hurt" in result.err


@pytest.mark.parametrize(
    "text",
    [
        "buttons,stick\nRJ,0.5\n-,0\nL,-0.25",
        "\ufeffFrame;Buttons;Stick\r\n1;jr;0,5\r\n2;;\r\n;;\r\n3;l;-0,25\r\n\r\n",
        "My run, take 2\n\n frame , BUTTONS , stick \n1, R J , .5\n\n2, - ,0\n3, L ,-0.25\n",
        'stick\tbuttons\tnote\r0.5\tRJ\t"a\tb"\r0\t-\r-0.25\tL\t\r',
        'sep=,\n"buttons","stick",\n"RJ","0,5",\n"-","0",\n"L","\u22120,25",\n',
    ],
)
def test_input_files_as_people_save_them(tmp_path, text):
    (tmp_path / "in.csv").write_bytes(text.encode())
    assert list(read_inputs(tmp_path / "in.csv")) == CLEAN


def test_a_written_replay_reads_back(tmp_path):
    write_inputs(tmp_path / "out.csv", CLEAN)
    assert list(read_inputs(tmp_path / "out.csv")) == CLEAN


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "in.csv: cannot be read"),
        (b"", "no header names a buttons column"),
        ("buttons\nR\n".encode("utf-16"), "save the file as UTF-8"),
        (b"buttons\nR\nRQ\n", "in.csv, line 3: 'Q' in 'RQ' is not a button"),
        (b"buttons,stick\nR,2\n", "line 2: stick must be from -1 to 1"),
        (b"buttons,stick\nR,left\n", "line 2: 'left' is not a number"),
        (b"buttons,stick\nR,0,5\n", "line 2: has 3 cells but the header has 2"),
        (b"buttons\nR,J\n", "line 2: has 2 cells"),
        (b'buttons,note\nR,"open\nL,\nL,\n', "close any open quote"),
        (b"buttons,buttons\nR,L\n", "two columns are buttons"),
        (b"x" * 200_000, "a line of over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_input_file_gets_one_message(cli, tmp_path, content, message):
    if content is not None:
        (tmp_path / "in.csv").write_bytes(content)
    status, out, err = cli("simulate", "--inputs", tmp_path / "in.csv")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_profile_lists_prints_and_saves(cli, tmp_path):
    assert [line.split()[0] for line in cli("profile").out.splitlines()] == preset_names()
    assert "\ngravity = 0.5 " in cli("profile", "canvas").out
    words = "profile", "nes", "--set", "jump.speed=14", "-o", tmp_path / "mine.toml"
    assert [cli(*words).status, cli(*words).status, cli(*words, "--force").status] == [0, 2, 0]
    assert (tmp_path / "mine.toml").read_text() == (
        'format = 1\nbase = "nes"\n\n[jump]\nspeed = 14\n'
    )


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_redirected_profile_is_utf_8_in_any_locale(tmp_path, encoding):
    line = 'description = "héros 山"'.encode()
    (tmp_path / "mine.toml").write_bytes(line)
    command = [sys.executable, "-m", "hangtime", "profile", tmp_path / "mine.toml"]
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    assert line in subprocess.run(command, env=environment, capture_output=True).stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(cli, command):
    status, out, _ = cli(command, "--help")
    assert (status, out.split()[:3]) == (0, ["usage:", "hangtime", command])


def test_a_misspelt_command_gets_the_nearest(cli):
    assert cli("simulat") == (
        2,
        "",
        "hangtime: there is no command simulat; did you mean simulate?\n",
    )
