"""Starting pygame, and telling a real display from the stand-in that SDL falls back on."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from hangtime.studio import NoWindowError

UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
NO_DISPLAY = "there is no display to open the studio on; `hangtime render` draws without one"


@contextmanager
def open_display() -> Iterator[None]:
    if not getattr(pygame, "IS_CE", False):
        raise NoWindowError(
            "the studio needs pygame-ce, and plain pygame is in its place; give the studio a "
            "virtual environment of its own, or run: pip uninstall pygame && "
            "pip install --force-reinstall pygame-ce"
        )
    if sys.platform == "linux" and not {"WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"} & set(os.environ):
        # There is no Wayland, and its library prints an error if SDL looks for it.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm")
    try:
        pygame.display.init()
    except pygame.error:
        raise NoWindowError(NO_DISPLAY) from None
    try:
        driver = pygame.display.get_driver()
        if driver in UNSEEN_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER", "").lower():
            raise NoWindowError(NO_DISPLAY)
        pygame.font.init()
        yield
    finally:
        pygame.quit()
