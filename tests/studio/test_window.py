"""The real window on a virtual display, worked with real keys and a real mouse."""

import os
import subprocess
import sys
import time

import pygame
import pytest
from PIL import Image

from hangtime import Kind, load_profile
from hangtime.design import measure
from hangtime.picture import palette
from hangtime.replay import read_inputs
from hangtime.studio.display import open_display
from hangtime.studio.session import Mode
from hangtime.studio.window.app import App

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

MARKER_KEY = "F12"
PATIENCE_S = 20


def xdotool(*words):
    command = ["xdotool", *map(str, words)]
    return subprocess.run(
        command, check=True, capture_output=True, text=True, timeout=PATIENCE_S
    ).stdout


def focus_studio(process_id):
    window = xdotool("search", "--sync", "--onlyvisible", "--pid", process_id).split()[0]
    xdotool("windowfocus", "--sync", window)
    return window


class User:
    """Each action returns once the studio has seen it. Time passes only in `wait`."""

    def __init__(self, app):
        self.app, self.shop = app, app.shop
        self.window = focus_studio(os.getpid())
        self.do()

    def do(self, *words):
        # Events arrive in order, so a spare key's release shows that all the others have.
        if words:
            xdotool(*words)
        xdotool("key", MARKER_KEY)
        deadline, events = time.monotonic() + PATIENCE_S, []
        while not any(each.type == pygame.KEYUP and each.key == pygame.K_F12 for each in events):
            assert time.monotonic() < deadline, "the window hears nothing"
            events.append(pygame.event.wait(100))
        for event in events:
            if event.type != pygame.NOEVENT and getattr(event, "key", None) != pygame.K_F12:
                self.app.handle(event)
        self.app.tick(0)

    def wait(self, frames):
        for _ in range(frames):
            self.app.tick(1 / 60)

    def press(self, *keys):
        for key in keys:
            self.do("key", key)

    def type(self, text):
        self.do("type", "--delay", 1, text)

    def hold(self, keys, frames):
        self.do("keydown", *keys.split())
        self.wait(frames)
        self.do("keyup", *keys.split())

    def point_at(self, place):
        place = place.rect.center if hasattr(place, "rect") else place
        self.do("mousemove", "--window", self.window, *map(round, place))

    def click(self, place, button=1):
        self.point_at(place)
        self.do("click", button)

    def drag(self, *places, button=1):
        self.point_at(places[0])
        self.do("mousedown", button)
        for place in places[1:]:
            self.point_at(place)
        self.do("mouseup", button)

    def button(self, name):
        self.click(
            (self.app.dialog.buttons if self.app.dialog else self.panels.buttons.by_name)[name]
        )

    def row(self, page, label):
        self.click(self.panels.sidebar.tabs[page])
        return self.panels.sidebar.rows[label]

    def cell(self, column, row):
        world = self.shop.world
        return self.panels.stage.canvas.box(
            *world.box_in_kernel(world.cell_rect(column, row))
        ).center

    def colour_at(self, place):
        return tuple(self.app.window.get_surface().get_at(place))[:3]

    @property
    def panels(self):
        return self.app.panels


@pytest.fixture
def on_xvfb(xvfb, monkeypatch):
    monkeypatch.setenv("DISPLAY", xvfb)
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    monkeypatch.setenv("SDL_FRAMEBUFFER_ACCELERATION", "0")


@pytest.fixture
def user(on_xvfb, shop):
    with open_display():
        yield User(App(shop, (1280, 720)))


def test_keys_run_and_jump_and_the_body_is_drawn_where_it_is(user):
    actor = user.shop.session.actor
    x, y = actor.position
    user.hold("Right space", 15)
    assert actor.x > x + 10
    assert actor.y < y - 30
    user.press("p")
    body = user.panels.stage.canvas.box(*user.shop.world.box_in_kernel(actor.rect))
    assert user.colour_at((body.centerx, body.bottom - 4)) == palette.PLAYER
    assert user.colour_at(user.cell(5, 9)) == palette.GROUND


def test_a_tap_between_two_draws_still_jumps(user):
    user.press("space")
    user.wait(3)
    assert not user.shop.session.actor.on_ground


def test_tab_cycles_the_presets_and_every_page_draws(user):
    names = [each.name for each in user.shop.profiles]
    for name in [*names[1:], names[0]]:
        user.press("Tab")
        assert user.shop.document.name == name
    for page in list(user.panels.sidebar.tabs):
        user.click(user.panels.sidebar.tabs[page])
        assert user.app.view.page == page
        lowest = max(row.rect.bottom for row in user.panels.sidebar.rows.values())
        assert lowest < user.panels.buttons.by_name["undo"].rect.top


def test_a_slider_acts_at_once_and_its_drag_is_one_undo(user):
    track = user.row("jump", "speed").slider.rect
    user.point_at(track.center)
    user.do("mousedown", 1)
    assert user.shop.session.actor.profile["jump.speed"] == pytest.approx(8, abs=0.25)
    user.point_at((track.right + 30, track.centery + 200))
    user.do("mouseup", 1)
    assert user.shop.profile["jump.speed"] == 16
    user.press("ctrl+z")
    assert user.shop.profile["jump.speed"] == 5
    user.press("ctrl+shift+z", "ctrl+z")
    user.button("redo")
    assert user.panels.sidebar.rows["speed"].field.get_text() == "16"


def test_touching_a_knob_without_moving_it_changes_nothing(user):
    user.click(user.row("shape", "height (px)").slider.sliding_button)
    assert not user.shop.unsaved


def test_typing_a_value_moves_nobody_and_a_bad_one_is_refused(user):
    field = user.row("jump", "gravity").field
    user.click(field)
    user.type("0,3")
    user.press("Return")
    assert user.shop.profile["jump.gravity"] == 0.3
    user.wait(40)
    user.click(field)
    user.type("sad")
    user.wait(5)
    user.press("Return")
    assert "not a number" in user.shop.notice.text
    assert field.get_text() == "0.3"
    assert not any(held.buttons for held in user.shop.session.take.inputs)


def test_the_shape_can_be_typed_in_tiles_and_seconds(user):
    for label, text in ("height (px)", "3t"), ("time up (frames)", "0.4 s"):
        user.click(user.row("shape", label).field)
        user.type(text)
        user.press("Return")
    arc = measure(user.shop.profile)
    assert (int(arc.height), arc.rise_frames) == (48, 24)


def test_gears_say_that_they_are_off(user):
    knob = user.row("gears", "speed step").knob
    assert "run.model" in knob.caveat(user.shop.profile)
    assert not knob.caveat(load_profile("smb"))


def test_switches_and_choices(user):
    user.click(user.row("jump", "release falls").options[True])
    user.click(user.panels.sidebar.rows["order"].options["move-first"])
    assert user.shop.profile["jump.release_falls"] is True
    assert user.shop.profile["jump.order"] == "move-first"


def test_dragging_the_apex_designs_the_jump(user):
    before, stage = measure(user.shop.profile), user.panels.stage
    x, y = stage.apex
    user.drag((x, y), (x, y - 10), (x, y - 20 * stage.canvas.zoom))
    after = measure(user.shop.profile)
    assert after.height == pytest.approx(before.height + 20, abs=1)
    assert after.rise_frames == before.rise_frames
    assert stage.apex[1] == pytest.approx(y - 20 * stage.canvas.zoom, abs=3)


def test_painting_erasing_and_undoing(user):
    world = user.shop.world
    user.button("paint")
    user.click(user.panels.tools.swatches["hazard"])
    user.drag(user.cell(8, 7), user.cell(11, 7))
    assert [world[column, 7].kind for column in range(7, 13)] == [0, *[Kind.HAZARD] * 4, 0]
    user.click(user.cell(14, 8), button=3)
    user.point_at((0, 0))
    assert user.colour_at(user.cell(14, 8)) == palette.SKY
    user.press("ctrl+z", "ctrl+z")
    assert not user.shop.unsaved


def test_pause_step_rewind_scrub_and_replay(user):
    session = user.shop.session
    user.hold("Right", 60)
    user.press("p")
    user.wait(5)
    assert session.frame == 60
    user.press("period", "period", "comma")
    assert session.frame == 61
    user.hold("BackSpace", 10)
    assert session.frame == pytest.approx(41, abs=1)
    timeline = user.panels.timeline.rect
    user.drag(timeline.center, (timeline.left - 20, timeline.centery))
    assert session.frame == 0
    user.press("Return", "g", "m")
    user.wait(20)
    assert session.ghost
    assert session.racers
    assert (session.mode, session.frame) == (Mode.RUNNING, 10)


def test_saving_keeps_comments_and_closing_asks_first(user, folder):
    user.click(user.row("jump", "speed").slider.rect.midright - pygame.Vector2(1, 0))
    user.press("ctrl+q")
    assert "hero.toml" in user.app.dialog.question.title
    user.press("Escape")
    assert not user.app.filing.wants_to_quit
    user.press("ctrl+q")
    user.button("Save")
    assert user.app.filing.wants_to_quit
    assert "speed = 16 # found by feel" in (folder / "hero.toml").read_text()


def test_save_as_asks_before_it_replaces(user, folder):
    (folder / "other.toml").write_text("fps = 50\n")
    user.button("save as")
    user.type("other")
    user.press("Return")
    assert (folder / "other.toml").read_text() == "fps = 50\n"
    user.button("Replace")
    assert load_profile("other.toml") == user.shop.profile


def test_recording_playing_back_and_filming(user, folder, wait_until):
    user.button("record")
    user.hold("Right space", 25)
    end = user.shop.session.actor.position
    user.button("record")
    user.press("Return")
    assert len(list(read_inputs("replay.csv"))) == 25
    user.press("ctrl+o")
    user.type("replay.csv")
    user.press("Return")
    user.wait(30)
    assert user.shop.session.actor.position == end
    user.press("ctrl+g", "Return")
    wait_until(lambda: not user.shop.is_writing, lambda: user.shop.update(1))
    with Image.open(folder / "hangtime.gif") as film:
        assert film.n_frames == 14


def test_the_wheel_zooms_and_the_window_resizes(user):
    zoom = user.panels.stage.canvas.zoom
    user.click(user.panels.stage, button=4)
    assert user.panels.stage.canvas.zoom > zoom
    user.press("F1")
    for size, scale in ((1920, 1080), 1.5), ((960, 540), 0.75):
        user.do("windowsize", "--sync", user.window, *size)
        user.wait(2)
        assert (user.panels.size, user.panels.ink.scale) == (size, scale)
    user.button("Close")
    assert not user.app.dialog


def test_the_bare_command_opens_the_playground_and_quits_cleanly(on_xvfb, folder):
    command = [sys.executable, "-m", "hangtime"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as studio:
        try:
            deadline = time.monotonic() + PATIENCE_S
            focus_studio(studio.pid)
            while studio.poll() is None and time.monotonic() < deadline:
                xdotool("key", "Right", "ctrl+q", "sleep", 0.2)
            assert studio.poll() == 0
            assert studio.stdout.read() == b""
        finally:
            studio.kill()
