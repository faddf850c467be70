"""Running a pygame program unchanged, with scripted keys and a clock of exactly 60 Hz."""

from collections import defaultdict
from types import SimpleNamespace

import pygame

KEYS = {
    "L": pygame.K_LEFT,
    "R": pygame.K_RIGHT,
    "U": pygame.K_UP,
    "D": pygame.K_DOWN,
    "J": pygame.K_SPACE,
    "X": pygame.K_x,
}


def script_pygame(monkeypatch, frames):
    """`frames` gives the letters held at each draw. The window closes after the last."""
    frames = iter(frames)

    def pressed():
        letters = next(frames, None)
        if letters is None:
            pygame.event.post(pygame.event.Event(pygame.QUIT))
        return defaultdict(bool, {KEYS[each]: True for each in letters or "" if each in KEYS})

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(pygame.key, "get_pressed", pressed)
    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda _: 1000 / 60))
    pygame.quit()
