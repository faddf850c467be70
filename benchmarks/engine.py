"""A body's frame, against pymunk and Arcade, on 200 x 15 tiles with random input."""

import random
import re
import time

import numpy as np
import pymunk
from randomness import LEGEND, random_inputs

from benchmarks.harness import print_table, side_by_side
from hangtime import Actor, Batch, Button, World
from hangtime.kernel.step import step as kernel_step

FRAMES = 50_000
ARCADE_FRAMES = 3000
BATCH_FRAMES = 250
BODIES = 4000
MANY_BODIES = 200_000
TILE = 16
START = 100 * TILE + 8, 3 * TILE
LEFT, RIGHT, JUMP = int(Button.LEFT), int(Button.RIGHT), int(Button.JUMP)


def level_rows(tiles="#", columns=200, rows=15):
    """A floor under scattered tiles: 6% of the cells in the ten rows above it."""
    rng = random.Random(2)
    scattered = [
        "".join(rng.choice(tiles) if rng.random() < 0.06 else "." for _ in range(200))
        for _ in range(10)
    ]
    lines = ["." * 200] * 4 + scattered + ["#" * 200]
    return [line.ljust(columns, "#") for line in lines] + ["#" * columns] * (rows - len(lines))


def actor_run(profile, world, inputs):
    def run():
        step = Actor(profile, world, start=START).step
        for buttons in inputs:
            step(buttons)

    return run


def plain_run(profile, world, inputs):
    """The step that a game gets in real time, where specialising would not pay."""

    def run():
        actor = Actor(profile, world, start=START)
        body, rules, terrain = actor.body, actor.profile.rules, world.terrain
        for buttons in inputs:
            kernel_step(body, buttons, 0, rules, terrain)

    return run


def pymunk_run(inputs):
    """A box on merged static boxes. The input sets its velocity; there are no other rules."""

    def box(left, top, right, bottom):
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        return pymunk.Poly(space.static_body, [(x * TILE, y * TILE) for x, y in corners])

    space = pymunk.Space()
    space.gravity = 0, 900
    space.add(box(-9, -99, 0, 15), box(200, -99, 209, 15))
    for row, line in enumerate(level_rows()):
        space.add(*(box(run.start(), row, run.end(), row + 1) for run in re.finditer("#+", line)))
    body = pymunk.Body(1, float("inf"))
    space.add(body, pymunk.Poly.create_box(body, (12, 14)))

    def run():
        body.position = START
        for buttons in inputs:
            vy = body.velocity.y
            vx = 120 if buttons & RIGHT else -120 if buttons & LEFT else 0
            body.velocity = vx, -300 if buttons & JUMP and -1 < vy < 1 else vy
            space.step(1 / 60)

    return run


def arcade_run(inputs):
    import arcade

    walls = arcade.SpriteList(use_spatial_hash=True, lazy=True)
    for row, line in enumerate(level_rows()):
        for cell in re.finditer("#", line):
            centre = (cell.start() + 0.5) * TILE, (14.5 - row) * TILE
            walls.append(arcade.SpriteSolidColor(TILE, TILE, *centre))
    player = arcade.SpriteSolidColor(12, 14)
    engine = arcade.PhysicsEnginePlatformer(player, walls=walls, gravity_constant=0.25)

    def run():
        player.position = START[0], 15 * TILE - START[1]
        for buttons in inputs:
            player.change_x = 2 if buttons & RIGHT else -2 if buttons & LEFT else 0
            if buttons & JUMP and engine.can_jump():
                player.change_y = 5
            engine.update()

    return run


def batch_run(profile, world, inputs, bodies, frames, threads):
    """Each body plays the same inputs from another point."""
    offsets = np.random.default_rng(0).integers(0, len(inputs) - frames, bodies)
    buttons = np.array(inputs, np.uint8)[np.arange(frames)[:, None] + offsets]
    batch = Batch(profile, world, bodies, start=START, threads=threads)

    def run():
        for frame in buttons:
            batch.step(frame)

    return run


def with_far_platforms(world):
    for index in range(100):
        x = 16 * index
        world.add_solid(x, -2000, 48, 8, path=[(x + 200, -1900)], speed=1 + index % 5)
    return world


def main():
    inputs = [each.buttons for each in random_inputs(random.Random(1), FRAMES)]
    plain = World.from_rows(level_rows())
    square = World.from_rows(level_rows("######==H^~*<>G"))
    sloped = World.from_rows(level_rows("######==H^~*<>G/\\ab"), LEGEND)
    cases = {
        name: (name, plain) for name in ("nes", "z80", "canvas", "smilebasic", "smb", "modern")
    }
    cases["modern, every square tile"] = "modern", square
    cases["modern, slopes too"] = "modern", sloped
    crowded = with_far_platforms(World.from_rows(level_rows("######==H^~*<>G")))
    huge = World.from_rows(level_rows("######==H^~*<>G", 2000, 2000))

    runs = {"pymunk": (pymunk_run(inputs), FRAMES)}
    runs["Arcade"] = arcade_run(inputs[:ARCADE_FRAMES]), ARCADE_FRAMES
    actor_cases = cases | {
        "modern, every square tile, 100 platforms elsewhere": ("modern", crowded),
        "modern, every square tile, 2,000 x 2,000": ("modern", huge),
    }
    for name, case in actor_cases.items():
        runs[f"`Actor.step`: {name}"] = actor_run(*case, inputs), FRAMES
    for name in ("nes", "modern"):
        runs[f"Unspecialised step: {name}"] = plain_run(*cases[name], inputs), FRAMES
    for name, case in cases.items():
        run = batch_run(*case, inputs, BODIES, BATCH_FRAMES, threads=1)
        runs[f"`Batch.step`: {name}"] = run, BODIES * BATCH_FRAMES
    seconds = side_by_side({name: run for name, (run, _) in runs.items()})
    cost = {name: seconds[name] / frames for name, (_, frames) in runs.items()}
    print_table(
        ["A body's frame", "ns of CPU", "x pymunk", "x Arcade"],
        [
            [name, f"{s * 1e9:,.0f}", f"{cost['pymunk'] / s:.2f}", f"{cost['Arcade'] / s:,.0f}"]
            for name, s in cost.items()
        ],
    )

    crowds = {
        name: batch_run("modern", plain, inputs, MANY_BODIES, 20, threads)
        for name, threads in (("one core", 1), ("every core", None))
    }
    wall = side_by_side(crowds, clock=time.perf_counter)
    print_table(
        [f"{MANY_BODIES:,} bodies, modern", "ns of wall time a body"],
        [[name, f"{s / MANY_BODIES / 20 * 1e9:.1f}"] for name, s in wall.items()],
    )
