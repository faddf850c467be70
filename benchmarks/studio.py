"""The studio's CPU time a frame with every overlay on, and the memory of its rewind history.

`python -m benchmarks studio [LEVEL ...]` adds levels of your own. The window is on SDL's dummy
display, so the figures leave out the system's copy of the finished picture to the screen.
"""

import os
import random
import statistics
import sys
import time
import tracemalloc
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import REAL_LEVELS, print_table
from hangtime import Button, load_level, load_profile
from hangtime.level.load import read_level
from hangtime.replay import Input
from hangtime.studio.documents import LevelDocument, ProfileDocument
from hangtime.studio.knobs import reshape
from hangtime.studio.session import Session
from hangtime.studio.workshop import Workshop

FRAMES = 1200
HISTORY_FRAMES = 10 * 60 * 60
SIZES = (1280, 720), (1920, 1080)


def long_level(columns=5000, rows=100):
    """Platforms scattered over an unbroken floor."""
    chance = random.Random(1)
    lines = ["".join(chance.choices(".=H", (90, 8, 2), k=columns)) for _ in range(rows - 4)]
    return "\n".join(
        [*lines, "." * columns, ".@".ljust(columns - 1, ".") + "G", *["#" * columns] * 2]
    )


def largest_real_level():
    return [str(REAL_LEVELS / "tiled/hawkthorne/black-caverns.tmx")] if REAL_LEVELS else []


def play(app, frame):
    """Run right in hops, and back now and then. A death is tried again."""
    import pygame

    held = {pygame.K_RIGHT: frame % 400 < 340, pygame.K_LEFT: frame % 400 >= 340}
    held[pygame.K_SPACE] = frame % 45 < 30
    for key, is_down in held.items():
        app.handle(pygame.Event(pygame.KEYDOWN if is_down else pygame.KEYUP, key=key, mod=0))


def drag(app, frame):
    app.shop.tune(reshape(app.shop.profile_before_gesture, height=40 + frame % 40))


def frame_costs(app, act, frames):
    costs = []
    for frame in range(frames):
        start = time.process_time()
        act(app, frame)
        app.tick(1 / 60)
        costs.append((time.process_time() - start) * 1000)
    return f"{statistics.mean(costs):.1f}", f"{statistics.quantiles(costs, n=100)[-1]:.1f}"


def time_level(level):
    from hangtime.studio.window.app import App

    for size in SIZES:
        shop = Workshop(LevelDocument(partial(read_level, level)), ProfileDocument("modern"))
        app = App(shop, size)
        shop.session.toggle_race()
        shop.toggle_survey()
        while not (shop.survey.overlay or shop.survey.problem):
            shop.update(0.1)
            time.sleep(0.1)
        playing = frame_costs(app, play, FRAMES)
        shop.toggle_survey()
        shop.session.restart()
        dragging = frame_costs(app, drag, FRAMES // 10)
        tiles = f"{shop.world.columns} x {shop.world.rows}"
        yield Path(level).name, tiles, f"{size[0]} x {size[1]}", *playing, dragging[0]
        app.window.destroy()


def history_megabytes():
    session = Session(load_profile("modern"), load_level("flat"))
    session.toggle_race()
    tracemalloc.start()
    for frame in range(HISTORY_FRAMES):
        session.update(1 / 60, Input(int(Button.RIGHT | Button.JUMP * (frame % 45 < 30))))
    megabytes = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    return megabytes


def main():
    os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    from hangtime.studio.display import open_display

    with TemporaryDirectory() as folder, open_display():
        generated = Path(folder, "generated.txt")
        generated.write_text(long_level())
        levels = "playground", str(generated), *(sys.argv[1:] or largest_real_level())
        rows = [row for level in levels for row in time_level(level)]
    header = "Level", "Tiles", "Window", "Playing, mean ms", "99th percentile", "Dragging the apex"
    print_table(header, rows)
    history = [["Ten minutes at 60 Hz, always moving, racing", f"{history_megabytes():.1f}"]]
    print_table(("Rewind history", "MB"), history)
