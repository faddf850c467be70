"""`hangtime export`: its options, what it writes, and how it treats the folder."""

import sys
from pathlib import Path

import pytest
from export.probes import PROGRAMS, replayer, run

from hangtime import HangtimeError, World
from hangtime.export import export
from hangtime.export.folder import write_folder
from hangtime.export.job import Build, Output

COPY = (sys.executable, "-c", "import shutil; shutil.copy('a', 'demo'); open('junk', 'w')")


def contents(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


def test_it_lists_what_it_wrote(cli, tmp_path):
    result = cli("export", "--target", "js", "-o", tmp_path / "new" / "folder")
    assert result.status == 0
    names = [Path(line).name for line in result.out.splitlines() if Path(line).is_file()]
    assert names == ["hangtime.mjs", "hangtime.d.mts", "replay.mjs", "index.html"]
    assert "open index.html" in result.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--prefix 2nd", "starting with a letter"),
        ("--pad left=1,right=2", "has no jump"),
        ("--pad left=1,right=2,jmup=4", "did you mean jump?"),
        ("--pad left=1,right=2,jump=0", "mask from 1"),
        ("--pad left", "is not NAME=NUMBER"),
        ("--own-tiles ladders", "did you mean ladder?"),
        ("--offsets y=2", "only the z80"),
    ],
)
def test_a_bad_option_writes_nothing(cli, tmp_path, words, message):
    result = cli("export", "--target", "c", "-o", tmp_path / "out", *words.split())
    assert result.status == 2
    assert message in result.err
    assert not (tmp_path / "out").exists()


def test_an_unknown_target_is_refused(tmp_path):
    with pytest.raises(HangtimeError, match="did you mean js"):
        export("modern", "flat", "JS", tmp_path)


def test_files_are_replaced_only_by_force_and_others_are_kept(cli, tmp_path):
    mine = {"replay.c": "mine", "game.c": "mine"}
    for name, text in mine.items():
        (tmp_path / name).write_text(text)
    result = cli("export", "--target", "c", "-o", tmp_path)
    assert (result.status, contents(tmp_path)) == (2, mine)
    assert "replay.c: already exists" in result.err
    assert cli("export", "--target", "c", "-o", tmp_path, "--force").status == 0
    after = contents(tmp_path)
    assert sorted(after) == ["game.c", "hangtime.c", "hangtime.h", "replay.c"]
    assert after["game.c"] == "mine" != after["replay.c"]


def test_a_file_in_place_of_the_folder_is_refused(cli, tmp_path):
    (tmp_path / "out").write_text("mine")
    result = cli("export", "--target", "c", "-o", tmp_path / "out", "--force")
    assert (result.status, contents(tmp_path)) == (2, {"out": "mine"})
    assert "is a file" in result.err


@pytest.mark.parametrize("failing_move", range(5))
def test_an_interrupted_write_leaves_the_folder_as_it_was(tmp_path, monkeypatch, failing_move):
    old = {"a": "old", "c": "old"}
    write_folder(tmp_path, Output(old, ""))
    moves, replace = iter(range(99)), Path.replace

    def interrupted(source, destination):
        if next(moves) == failing_move:
            raise KeyboardInterrupt
        return replace(source, destination)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_folder(tmp_path, Output(dict.fromkeys("abc", "new"), ""), force=True)
    assert contents(tmp_path) == old


def test_a_build_leaves_only_its_products(tmp_path):
    exported = write_folder(
        tmp_path, Output({"a": "source"}, "play", Build((COPY,), ("demo",), ""))
    )
    assert contents(tmp_path) == {"a": "source", "demo": "source"}
    assert (exported.built, exported.advice) == (True, "play")


def test_without_the_assembler_the_sources_are_written_and_a_stale_demo_goes(tmp_path):
    (tmp_path / "demo").write_text("stale")
    build = Build((("absent-assembler", "a"),), ("demo",), "its-package")
    exported = write_folder(tmp_path, Output({"a": "source"}, "", build), force=True)
    assert (exported.built, contents(tmp_path)) == (False, {"a": "source"})
    assert "install its-package, then run this in the folder: absent-assembler a" in exported.advice


def test_a_failed_build_writes_nothing(tmp_path):
    build = Build(((sys.executable, "-c", "exit('too large')"),), ("demo",), "")
    with pytest.raises(HangtimeError, match="too large"):
        write_folder(tmp_path, Output({"a": "source"}, "", build))
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("target", PROGRAMS)
def test_a_name_stays_inside_its_comment(target, tmp_path):
    world = World.from_rows(["@", "#"], name='a\u2028b\n#error {{name}} ??" é *\udcff*')
    export("modern", world, target, tmp_path)
    assert run(replayer(target, tmp_path), tmp_path, "buttons\n-").stdout.count("\n") == 2


@pytest.mark.parametrize(("target", "file"), [("js", "hangtime.mjs"), ("c", "hangtime.c")])
def test_the_source_keeps_names_and_comments_and_drops_what_is_off(target, file, tmp_path):
    export("smb", "smb", target, tmp_path)
    source = (tmp_path / file).read_text("utf-8")
    assert "With no direction held, friction pushes against any coarse speed." in source
    assert "Advance the body by a frame." in source
    assert "SPRINT_ACCELERATION" in source
    for absent in ("The level moves first.", "start_dash", "wall_jump(", "COYOTE_FRAMES"):
        assert absent not in source
    assert '  run.model = "gears"' in "".join(contents(tmp_path).values())
