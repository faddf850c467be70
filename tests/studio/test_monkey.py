"""Posted events on SDL's dummy display: a gamepad, and a user who presses everything."""

import random
import sys

import pygame
import pytest

from hangtime.studio.display import open_display
from hangtime.studio.window.app import App

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

KEYS = "left right up down space x tab return backspace escape f1 r p , . m v t g b = - z y s l e o"


@pytest.fixture
def open_app(open_shop, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with open_display():
        yield lambda *documents, size=(1280, 720): App(open_shop(*documents), size)


def post(kind, **facts):
    pygame.event.post(pygame.Event(kind, facts))


def test_a_gamepad_steers_by_degrees_and_has_a_dead_zone(open_app):
    app, speeds = open_app(), []
    actor = app.shop.session.actor
    for value in (3000, 18_000, 32_767, -32_768):
        post(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTX, value=value)
        app.tick(0.25)
        speeds.append(actor.vx / app.shop.profile["run.speed"])
    assert speeds == pytest.approx([0, 0.5, 1, -1], abs=0.01)
    post(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_A)
    post(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_RIGHTSHOULDER)
    app.tick(0.1)
    assert not actor.on_ground
    assert app.shop.document is app.shop.profiles[1]


def test_a_dropped_file_opens_and_closing_the_window_quits(open_app):
    app = open_app("flat")
    post(pygame.DROPFILE, file="level.txt")
    post(pygame.QUIT)
    app.run()
    assert app.shop.level.name == "level.txt"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' names are always Unicode")
@pytest.mark.parametrize("key", [pygame.K_o, pygame.K_l])
def test_a_file_can_be_named_in_another_encoding(open_app, folder, key):
    name = "c\udcf4te.txt"
    (folder / "level.txt").rename(name)
    app = open_app(name)
    post(pygame.KEYDOWN, key=key, mod=pygame.KMOD_LCTRL, unicode="")
    app.tick(0.1)
    assert app.dialog


def act_at_random(app, chance):
    width, height = app.panels.size
    place = chance.randrange(chance.choice([0, width * 3 // 4]), width), chance.randrange(height)
    roll, key = chance.random(), pygame.key.key_code(chance.choice(KEYS.split()))
    if roll < 0.5:
        modifier = pygame.KMOD_LCTRL if roll < 0.08 else 0
        post(pygame.KEYDOWN, key=key, mod=modifier, unicode="")
        app.tick(chance.choice([0, 0.25]))
        post(pygame.KEYUP, key=key, mod=0)
    else:
        button = chance.choice([1, 1, 1, 3])
        end = place[0] + chance.randrange(-150, 150), place[1] + chance.randrange(-9, 9)
        post(pygame.MOUSEBUTTONDOWN, pos=place, button=button)
        if roll < 0.75:
            post(pygame.MOUSEMOTION, pos=(place := end))
            app.tick(0.02)
        post(pygame.MOUSEBUTTONUP, pos=place, button=button)
    app.tick(0.1)


@pytest.mark.parametrize("seed", range(3))
def test_random_use_breaks_nothing_and_all_of_it_can_be_undone(open_app, seed):
    chance = random.Random(seed)
    app = open_app("playground", "modern", size=(960, 540))
    shop = app.shop
    before = [each.profile for each in shop.profiles], bytes(shop.world.terrain.tiles)
    for _ in range(150):
        act_at_random(app, chance)
        if app.dialog:
            post(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0, unicode="")
        assert shop.session.actor.profile == shop.profile
    while shop.history.done:
        shop.history.undo()
    assert ([each.profile for each in shop.profiles], bytes(shop.world.terrain.tiles)) == before
