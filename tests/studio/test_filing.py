from pathlib import Path

import pytest

from hangtime import HangtimeError, load_level, load_profile
from hangtime.level.tile import TILES
from hangtime.studio.window.filing import Filing


@pytest.fixture
def filing(shop):
    shop.tune(shop.profile.replace({"run.speed": 3}))
    shop.history.end_gesture()
    return Filing(shop)


def answer(filing, label, text=None):
    question = filing.question
    chosen = next(each for each in question.answers if each.label == label)
    filing.answer(chosen, (question.entry or "") if text is None else text)


def test_quitting_asks_about_each_unsaved_thing(filing, shop, folder):
    level = (folder / "level.txt").read_text()
    shop.paint([(9, 7)], TILES["solid"])
    filing.quit()
    answer(filing, "Discard")
    answer(filing, "Save")
    assert not filing.wants_to_quit
    answer(filing, "Save")
    assert filing.wants_to_quit
    assert load_level("level-edited.toml")[9, 7] == TILES["solid"]
    assert (folder / "level.txt").read_text() == level
    assert "run" not in (folder / "hero.toml").read_text()


def test_a_file_that_is_half_edited_is_not_saved_over(filing, folder):
    (folder / "hero.toml").write_text("# an hour's notes\n[jump\n")
    filing.save()
    answer(filing, "Save")
    assert (folder / "hero.toml").read_text() == "# an hour's notes\n[jump\n"
    assert load_profile("hero-2.toml")["run.speed"] == 3


def test_an_edit_made_just_before_saving_is_kept(filing, folder):
    (folder / "hero.toml").write_text("jump.speed = 7.5 # new\n")
    filing.save()
    saved = load_profile("hero.toml")
    assert (saved["jump.speed"], saved["run.speed"]) == (7.5, 3)


@pytest.mark.parametrize(
    "name", ["no/such/folder.toml", "", ".", pytest.param("a" * 300, id="long"), "nul\0"]
)
def test_a_name_that_does_not_work_is_asked_for_again(filing, name):
    filing.save_as()
    answer(filing, "Save", name)
    assert filing.question.problem
    assert filing.question.entry == name
    answer(filing, "Save", '"né.toml"')
    assert load_profile("né.toml")["run.speed"] == 3


def test_opening_tells_levels_from_profiles(filing, shop, folder):
    (folder / "a.toml").write_text("rows = '''\n@\n#\n'''\n")
    (folder / "b.toml").write_text('base = "nes"\n')
    filing.open_named("a.toml")
    filing.open_named("b.toml")
    assert (shop.level.name, shop.document.name) == ("a.toml", "b.toml")
    assert shop.profiles[1].is_unsaved


def test_a_level_that_cannot_be_played_leaves_the_old_one(filing, shop, folder):
    (folder / "empty.txt").write_text("..\n##\n")
    with pytest.raises(HangtimeError, match="no start"):
        filing.open_named("empty.txt")
    assert shop.level.name == "level.txt"


def test_there_is_nothing_to_save_before_anything_is_played(filing):
    for save in (filing.save_replay, filing.save_gif):
        with pytest.raises(HangtimeError, match="Nothing has been played"):
            save()


def test_saving_says_why_a_broken_file_is_left_alone(filing, folder):
    (folder / "hero.toml").write_text("[jump\n")
    filing.save()
    assert "hero.toml has an error" in filing.question.message


def test_a_level_is_saved_again_under_the_same_name(filing, shop, folder):
    for column, labels in (9, ["Save"]), (11, ["Save", "Replace"]):
        shop.paint([(column, 7)], TILES["solid"])
        filing.save_level()
        for label in labels:
            answer(filing, label)
    assert [path.name for path in folder.glob("*edited*")] == ["level-edited.toml"]
    assert load_level("level-edited.toml")[11, 7] == TILES["solid"]


def test_opening_looks_into_folders(filing, shop, folder):
    (folder / "maps").mkdir()
    (folder / "maps" / "cave.txt").write_text("@\n#\n")
    filing.open()
    for name in "maps", "..", "maps", "cave.txt":
        chosen = next(each for each in filing.question.suggestions if Path(each).name == name)
        answer(filing, "Open", chosen)
    assert shop.level.name == "cave.txt"


def test_opening_an_ldtk_project_lists_its_levels(filing, shop, shared_levels):
    filing.open_named(str(shared_levels / "ldtk" / "Typical_2D_platformer_example.ldtk"))
    assert len(filing.question.suggestions) == 4
    answer(filing, "Open", filing.question.suggestions[0])
    assert shop.level.name.endswith("#Your_typical_2D_platformer")
