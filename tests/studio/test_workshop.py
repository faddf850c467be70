import math
from unittest.mock import Mock

import pytest

from hangtime import HangtimeError, Kind, load_level, load_profile, preset_names
from hangtime.design import measure
from hangtime.level.tile import TILES
from hangtime.profile.settings import SETTINGS
from hangtime.studio.job import Job
from hangtime.studio.knobs import SHAPE_KNOBS, pages_of, reshape


def tune(shop, **changes):
    shop.tune(shop.profile.replace({key.replace("_", ".", 1): changes[key] for key in changes}))
    shop.history.end_gesture()


def paint(shop, name, *cells):
    shop.paint(cells, TILES[name])
    shop.history.end_gesture()


def test_undo_and_redo_cover_tuning_and_painting_in_order(shop):
    tune(shop, jump_speed=6)
    paint(shop, "ladder", (5, 6), (5, 7))
    shop.history.undo()
    assert (shop.profile["jump.speed"], shop.world[5, 6].kind) == (6, Kind.EMPTY)
    shop.history.undo()
    assert not shop.unsaved
    shop.history.redo()
    shop.history.redo()
    assert (shop.session.actor.profile["jump.speed"], shop.world[5, 7].kind) == (6, Kind.LADDER)


def test_each_profile_keeps_its_changes_while_others_are_tried(shop):
    tune(shop, jump_speed=6)
    for _ in shop.profiles:
        shop.cycle()
    assert shop.profile["jump.speed"] == 6
    shop.cycle()
    assert [each.name for each in shop.unsaved] == ["hero.toml"]
    shop.history.undo()
    assert shop.document.name == "hero.toml"


def test_cycling_skips_a_body_that_does_not_fit(folder, open_shop):
    (folder / "tight.txt").write_text("###\n#@#\n###\n")
    shop = open_shop("tight.txt")
    shop.cycle()
    assert shop.document.name != "canvas"
    assert "Skipped canvas" in shop.notice.text
    with pytest.raises(HangtimeError, match="inside a wall"):
        tune(shop, body_width=40)
    assert shop.session.actor.profile is shop.profile
    assert not shop.unsaved


def test_presets_take_the_scale_of_the_profile(open_shop):
    shop = open_shop(profile="modern", scale=2)
    assert [each.name for each in shop.profiles] == preset_names()
    assert {each.profile["scale"] for each in shop.profiles} == {2}
    assert not shop.unsaved


def test_the_player_and_the_start_cannot_be_walled_in(shop):
    paint(shop, "solid", (1, 7), (2, 7), (-1, 7), (99, 99))
    assert [shop.world[column, 7].kind for column in (1, 2)] == [Kind.SOLID, Kind.EMPTY]


def test_a_saved_profile_reloads_and_keeps_other_unsaved_changes(shop, folder, edit):
    tune(shop, run_speed=3, jump_speed=9)
    edit(shop, folder / "hero.toml", 'base = "modern"\njump.speed = 7\n')
    assert (shop.session.actor.profile["jump.speed"], shop.profile["run.speed"]) == (7, 3)
    assert shop.document.is_unsaved
    shop.history.undo()
    assert shop.profile["jump.speed"] == 9


def test_a_base_file_is_followed_too(folder, open_shop, edit):
    (folder / "child.toml").write_text('base = "hero.toml"\n')
    shop = open_shop(profile="child.toml", fps=50)
    edit(shop, folder / "hero.toml", "jump.speed = 7\n")
    assert (shop.profile["jump.speed"], shop.profile["fps"]) == (7, 50)
    assert not shop.unsaved


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("hero.toml", "[jump\n", "hero.toml"),
        ("hero.toml", "jump.sped = 3\n", "jump.speed"),
        ("hero.toml", "body.width = 900\n", "inside a wall"),
        ("level.txt", "....\n####\n", "no start"),
        ("level.txt", "", "empty"),
    ],
)
def test_a_broken_save_shows_its_error_until_it_is_mended(shop, folder, edit, name, text, cause):
    good, profile, world = (folder / name).read_text(), shop.profile, shop.world
    edit(shop, folder / name, text)
    shop.update(60)
    assert cause in shop.problems[0]
    assert shop.session.actor.profile is profile
    assert shop.session.actor.world is world
    edit(shop, folder / name, good)
    assert not shop.problems


def test_a_level_reloads_under_the_player_and_keeps_painted_tiles(shop, folder, edit):
    paint(shop, "ice", (9, 8))
    place = shop.session.actor.position
    edit(shop, folder / "level.txt", (folder / "level.txt").read_text().replace("G.", "G^"))
    world = shop.session.actor.world
    assert (world[39, 7].kind, world[9, 8]) == (Kind.HAZARD, TILES["ice"])
    assert shop.session.actor.position == place
    shop.history.undo()
    assert not shop.unsaved


def test_saved_files_hold_what_was_in_play_and_are_then_followed(open_shop, folder, edit):
    shop = open_shop("playground", "smb")
    tune(shop, jump_speed=6)
    paint(shop, "spring", (9, 16))
    shop.save_profile(shop.document, folder / "mine.toml", force=False)
    shop.level.save(folder / "map.toml", force=False)
    assert load_profile("mine.toml") == load_profile("smb", {"jump.speed": 6})
    assert load_level("map.toml")[9, 16] == TILES["spring"]
    assert not shop.unsaved
    assert [each.name for each in shop.profiles] == ["mine.toml", *preset_names()]
    edit(shop, folder / "mine.toml", "jump.speed = 2\n")
    assert shop.profile["jump.speed"] == 2


def test_every_setting_has_a_knob_whose_whole_travel_is_allowed():
    profile = load_profile("smb")
    knobs = [knob for page in pages_of(profile).values() for knob in page]
    assert {knob.setting.key.partition(":")[0] for knob in knobs} >= SETTINGS.keys()
    for knob in (knob for knob in knobs if not knob.options):
        values = [knob.setting.check(knob.value_at(step / 50), SETTINGS) for step in range(51)]
        assert values == sorted(values)
        end = math.inf if knob.setting.infinite else knob.setting.usual_high
        assert values[-1] == pytest.approx(end, rel=0.01)
        assert all(knob.value_at(knob.place_of(value)) == value for value in values[1:])


@pytest.mark.parametrize(
    ("knob", "value"), list(zip(SHAPE_KNOBS, (64, 25, 25, 20, 100), strict=True))
)
def test_a_shape_knob_reads_back_what_it_was_set_to(knob, value):
    assert knob.read(knob.write(load_profile("modern"), value)) == pytest.approx(value, abs=0.01)


def test_a_jump_that_cannot_be_met_gives_the_nearest():
    hop = measure(reshape(load_profile("modern"), min_height=500), 1).height
    assert hop == pytest.approx(measure("modern").height, rel=0.15)


def test_the_checker_follows_edits_in_the_background_and_its_route_plays(
    folder, open_shop, wait_until
):
    (folder / "room.txt").write_text("#####\n@...G\n#####\n")
    shop = open_shop("room.txt", "nes")
    shop.toggle_survey()
    wait_until(lambda: shop.survey.report, lambda: shop.update(0.1))
    shop.play_route()
    shop.session.seek(10**6)
    assert shop.session.actor.finished

    shop.session.restart()
    paint(shop, "solid", (2, 1))
    shop.update(0)
    assert shop.survey.report is None
    wait_until(lambda: shop.survey.report, lambda: shop.update(0.1))
    assert shop.survey.report.verdict == "impossible"
    with pytest.raises(HangtimeError, match="no route"):
        shop.play_route()


def test_the_checker_says_when_a_level_has_no_goal(open_shop, wait_until):
    shop = open_shop("flat")
    shop.toggle_survey()
    wait_until(lambda: shop.survey.problem, lambda: shop.update(0.1))
    assert "goal" in shop.survey.problem


def test_a_job_whose_pipe_breaks_as_on_windows_says_that_it_stopped(monkeypatch):
    job = Job(id)
    monkeypatch.setattr(type(job._pipe), "poll", Mock(side_effect=BrokenPipeError))
    with pytest.raises(HangtimeError, match="stopped early"):
        job.poll()


def test_a_drag_is_one_undo_even_while_the_file_is_broken(shop, folder, edit):
    edit(shop, folder / "hero.toml", "[jump\n")
    for speed in (6, 7):
        shop.tune(shop.profile.replace({"jump.speed": speed}))
        shop.update(1)
    shop.history.undo()
    assert shop.profile["jump.speed"] == 5
