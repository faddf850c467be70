import math
import random
import re
from pathlib import Path

import pytest
from randomness import random_profile

from hangtime import HangtimeError, Profile, load_profile, preset_names
from hangtime.profile.load import parse_assignments
from hangtime.profile.reference import annotated_toml
from hangtime.profile.settings import SETTINGS

MINE = """\
# My jump. Été!
base = "nes"  # to start from

[jump]
gravity = 1.0 # do not touch
speed = 12    # was 10

# Sideways
[run]
speed = 2
"""


@pytest.fixture
def write(tmp_path):
    def write(text, name="mine.toml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return write


def test_every_default_is_within_its_own_range():
    for setting in SETTINGS.values():
        assert setting.check(setting.default, SETTINGS) == setting.default
        assert setting.help.endswith(".")


def test_bases_chain_and_unset_values_follow(write):
    write('base = "nes"\njump.gravity = 2', "parts/heavy.toml")
    profile = load_profile(write('base = "parts/heavy.toml"\n[run]\nspeed = 3'))
    assert [profile[key] for key in ("run.speed", "fall.gravity", "jump.speed")] == [3, 2, 10]


@pytest.mark.parametrize(
    "text", ["\ufeff" + MINE, MINE.replace("\n", "\r\n"), MINE.replace("[jump]", "[Jump]")]
)
def test_files_as_people_save_them(write, text):
    assert load_profile(write(text, "other.toml")).rules == load_profile(write(MINE)).rules


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[jump]\n\nsped = 3", "line 3: there is no setting jump.sped; did you mean jump.speed?"),
        ("gravity = 3", "line 1: there is no setting gravity; did you mean"),
        ("[run]\ncoyote_frames = 3", "did you mean jump.coyote_frames?"),
        ("jump.speed = -3", "line 1: jump.speed must be from 0 to 1024 px/frame, got -3"),
        ("jump.speed = nan", "jump.speed must be from 0 to 1024"),
        ("jump.speed = true", "got true"),
        ('jump.speed = "fast"', "got 'fast'"),
        ('jump.speed = "5,5"', "must be a number, got '5,5'; write it like 2.5, with no comma"),
        ("jump.air_jumps = 1.5", "a whole number from 0 to 100, or inf"),
        ('jump.order = "late"', '"gravity-first" or "move-first"'),
        ("jump.rows = [{speed = 3}]", "a row without from_speed"),
        ("[jump]\nspeed = 1,5", "line 2"),
        ("format = 2", "reads format 1 only"),
        ('format = "1"', "format must be a number; write format = 1"),
        ('base = ""', "line 1: base is empty"),
        ('base = "ness"', "did you mean nes?"),
        ('base = "gone.toml"', "line 1: base gone.toml: is neither a file"),
        ('base = "mine.toml"', "leads back to itself"),
        ("base = 3", "base must be text"),
        ("a = " + "[" * 5000, "nests too deeply"),
        ('run.model = "gears"', "needs a finite run.acceleration"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_names_the_file_and_the_mend(write, text, message):
    with pytest.raises(HangtimeError, match=re.escape(message)) as caught:
        load_profile(write(text))
    assert "mine.toml" in str(caught.value)


def test_a_base_can_be_named_with_backslashes(write):
    write("jump.gravity = 2", "parts/heavy.toml")
    assert load_profile(write(r"base = 'parts\heavy.toml'"))["jump.gravity"] == 2


def test_a_name_without_its_suffix_gets_the_file(write):
    path = write("", "hero [2].toml")
    with pytest.raises(HangtimeError, match=re.escape(f"did you mean {path}?")):
        load_profile(path.with_suffix(""))


def test_assignments():
    words = ["jump.air_jumps=inf", "Jump.Order = move-first", "level.slopes=False", "fps=50"]
    assert parse_assignments(words) == {
        "jump.air_jumps": math.inf,
        "jump.order": "move-first",
        "level.slopes": False,
        "fps": 50,
    }
    with pytest.raises(HangtimeError, match=r"write it like jump\.speed=6"):
        parse_assignments(["jump.speed"])


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_saving_changes_only_what_changed(write, line_end):
    path = write(("format = 1\n" + MINE).replace("\n", line_end))
    load_profile(path, {"jump.speed": 14, "fall.max_speed": 6}).save(path, force=True)
    expected = "format = 1\n" + MINE.replace("12 ", "14 ") + "\n[fall]\nmax_speed = 6\n"
    assert path.read_bytes().decode() == expected.replace("\n", line_end)


@pytest.mark.parametrize(
    "text",
    [MINE, "jump.speed = 3 # dotted\n", "jump = { speed = 3 }\n", "[Jump]\nSpeed = 3", "# Empty\n"],
)
def test_any_layout_takes_new_settings(write, text):
    path = write(text)
    changes = {"jump.speed": 4, "jump.hold_frames": 2, "fps": 30, "dash.speed": 3}
    profile = load_profile(path, changes | {"jump.rows": load_profile("smb")["jump.rows"]})
    profile.save(path, force=True)
    assert dict(load_profile(path)) == dict(profile)
    assert all(comment in path.read_text("utf-8") for comment in re.findall("#.*", text))


def test_saving_never_replaces_unasked_or_leaves_half_a_file(write, monkeypatch):
    path = write(MINE)
    with pytest.raises(HangtimeError, match="already exists"):
        Profile().save(path)

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        Profile().save(path, force=True)
    assert [(each, each.read_text("utf-8")) for each in path.parent.iterdir()] == [(path, MINE)]


@pytest.mark.parametrize("name", ["a" * 300, "a\0b", "absent/mine.toml", "."], ids=len)
def test_a_name_that_cannot_be_written_is_named(tmp_path, name):
    with pytest.raises(HangtimeError, match="cannot be written"):
        Profile().save(tmp_path / name, force=True)


def test_a_copy_elsewhere_still_finds_its_base(write, tmp_path):
    write("jump.speed = 9", "base.toml")
    profile = load_profile(write('base = "base.toml"\nrun.speed = 1'))
    (tmp_path / "sub").mkdir()
    for path in (tmp_path / "sub" / "copy.toml", tmp_path / "base.toml"):
        profile.save(path, force=True)
        assert load_profile(path).rules == profile.rules


@pytest.mark.parametrize("seed", range(20))
def test_saved_and_printed_profiles_load_unchanged(write, tmp_path, seed):
    profile = random_profile(random.Random(seed))
    profile.save(tmp_path / "saved.toml")
    assert dict(load_profile(tmp_path / "saved.toml")) == dict(profile)
    assert dict(load_profile(write(annotated_toml(profile)))) == dict(profile)


def test_no_code_names_a_preset_to_branch_on():
    source = Path(__file__).parents[2] / "src"
    test = re.compile(rf"""name\s*(==|!=|in)\s*[(\[{{]?["']({"|".join(preset_names())})["']""")
    assert [path for path in source.rglob("*.py") if test.search(path.read_text("utf-8"))] == []
