"""Seeded random worlds, profiles and inputs. Each function takes a `random.Random`."""

import math

from hangtime import Actor, Button, HangtimeError, Kind, Tile, World, load_profile, preset_names
from hangtime.replay import Input

PLAIN_TILES = "#"
SQUARE_TILES = "######==H^G~*<>"
ALL_TILES = SQUARE_TILES + "//\\\\abcdop"
LEGEND = {
    "a": Tile.slope(0, 0.5),
    "b": Tile.slope(0.5, 1),
    "c": Tile.slope(1, 0.5),
    "d": Tile.slope(0.5, 0),
    "o": Tile.slope(0, 1, Kind.ONE_WAY),
    "p": Tile.slope(1, 0, Kind.ONE_WAY),
}
MIRRORED = str.maketrans("<>/\\abcdop", "><\\/dcbapo")


def random_rows(rng, tiles=ALL_TILES, columns=None, rows=None):
    """Scattered tiles over a floor with holes, and room round the start for any preset."""
    columns, rows = columns or rng.randint(8, 24), rows or rng.randint(7, 14)
    density = rng.uniform(0.05, 0.3)
    grid = [
        [rng.choice(tiles) if rng.random() < density else "." for _ in range(columns)]
        for _ in range(rows - 1)
    ]
    grid.append([rng.choice("#########.") for _ in range(columns)])
    column, row = rng.randint(1, columns - 2), rng.randint(2, rows - 2)
    for line in grid[row - 2 : row + 1]:
        line[column - 1 : column + 2] = "..."
    grid[row][column] = "@"
    return ["".join(line) for line in grid]


def random_solids(rng, width, height, moving=True, top_speed=6):
    """Keywords for `World.add_solid`, in quarters of a pixel so that mirroring is exact."""

    def quarters(low, high):
        return round(rng.uniform(low, high) * 4) / 4

    solids = []
    for _ in range(rng.randint(0, 6)):
        solid = {"x": quarters(0, width), "y": quarters(0, height)}
        solid |= {"width": quarters(2, 60), "height": quarters(2, 24)}
        solid["kind"] = rng.choice(["solid"] * 4 + ["one-way"] * 3 + ["hazard", "ladder", "ice"])
        if moving and rng.random() < 0.6:
            stops = rng.randint(1, 2)
            solid["path"] = [(quarters(0, width), quarters(0, height)) for _ in range(stops)]
            solid |= {"speed": quarters(0.25, top_speed), "pause": rng.choice([0, 0, 7])}
            solid |= {"loop": rng.random() < 0.5, "phase": rng.randint(0, 99)}
        elif rng.random() < 0.5:
            steepest = min(solid["width"], solid["height"])
            solid["rise"] = quarters(-steepest, steepest)
        solids.append(solid)
    return solids


def random_world(rng, tiles=ALL_TILES, solids=True, moving=True, tile=None, mirrored=False):
    """The same seed with `mirrored` gives the mirror image."""
    rows = random_rows(rng, tiles)
    tile = tile or rng.choice([16, 16, 16, 8, 12, 24, 35])
    sides = rng.choice(["wall", "wall", "open", "endless"])
    width = len(rows[0]) * tile
    if mirrored:
        rows = [row[::-1].translate(MIRRORED) for row in rows]
    world = World.from_rows(rows, LEGEND, tile=tile, sides=sides)
    top_speed = rng.choice([3, 3, 6, 50])
    for solid in random_solids(rng, width, len(rows) * tile, moving, top_speed) if solids else ():
        if mirrored:
            solid["x"] = width - solid["x"] - solid["width"]
            solid["rise"] = -solid.get("rise", 0)
            solid["path"] = [(width - x - solid["width"], y) for x, y in solid.get("path", ())]
        world.add_solid(**solid)
    return world


def random_profile(rng, bases=None, wild=True):
    """A preset with some settings changed, in 256ths. `wild` allows speeds above a tile a frame."""

    def number(low, high):
        return max(round(rng.uniform(low, high) * 256), 1) / 256

    boost = rng.choice([1, 1, 1, 8]) if wild else 1
    choices = {
        "body.width": rng.choice([4, 8, 11, 12, 16, 20]),
        "body.height": rng.choice([5, 8, 14, 16, 23]),
        "body.step_height": rng.choice([0, 2, 3]),
        "run.speed": number(0.5, 5) * boost,
        "run.sprint_speed": number(2, 6),
        "run.acceleration": number(0.05, 1) * boost,
        "run.air_braking": rng.choice([0, number(0, 0.5)]),
        "jump.speed": number(2, 9) * boost,
        "jump.gravity": number(0.1, 1) * boost,
        "jump.order": rng.choice(["gravity-first", "move-first"]),
        "jump.trigger": rng.choice(["press", "held"]),
        "jump.release_speed": rng.choice([math.inf, number(0, 3)]),
        "jump.release_falls": rng.random() < 0.5,
        "jump.hold_frames": rng.choice([0, 3, 12]),
        "jump.apex_speed": rng.choice([0, number(0, 1.5)]),
        "jump.coyote_frames": rng.randint(0, 8),
        "jump.buffer_frames": rng.randint(0, 8),
        "jump.air_jumps": rng.choice([0, 1, 2]),
        "jump.boost": number(0, 1),
        "jump.corner_correction": rng.choice([0, 4, 7]),
        "fall.gravity": number(0.1, 1.5) * boost,
        "fall.max_speed": rng.choice([math.inf, number(1, 9) * boost]),
        "fall.fast_speed": number(3, 10),
        "wall.slide_speed": rng.choice([math.inf, number(0.2, 2)]),
        "wall.slide_acceleration": number(0, 0.1),
        "wall.jump_speed": rng.choice([0, number(2, 7)]),
        "wall.jumps": rng.choice([1, 2, math.inf]),
        "dash.speed": rng.choice([0, number(2, 9) * boost]),
        "dash.charges": rng.choice([1, 2, math.inf]),
        "level.climb_speed": rng.choice([0, number(0.5, 3)]),
        "level.conveyor_speed": number(0, 3),
        "level.lend_speed": rng.choice([0, 1, math.inf]),
        "level.drop_through": rng.random() < 0.7,
    }
    changes = {key: value for key, value in choices.items() if rng.random() < 0.3}
    for key in ("one_ways", "slopes", "moving_platforms", "hazards", "goals"):
        if rng.random() < 0.05:
            changes[f"level.{key}"] = False
    return load_profile(rng.choice(bases or preset_names()), changes)


def random_inputs(rng, frames, stick=False):
    """Buttons held for a while each, as a person would, with a little twitching."""
    inputs, held, tilt = [], 0, 0.0
    odds = {Button.LEFT: 0.4, Button.RIGHT: 0.5, Button.UP: 0.2, Button.DOWN: 0.2}
    odds |= {Button.JUMP: 0.45, Button.RUN: 0.5, Button.DASH: 0.1}
    odds = [(int(button), chance) for button, chance in odds.items()]
    while len(inputs) < frames:
        for button, chance in odds:
            if rng.random() < 0.5:
                held = held | button if rng.random() < chance else held & ~button
        if stick:
            tilt = rng.choice([0, 0, rng.randint(-256, 256) / 256])
        inputs += [Input(held, tilt)] * rng.choice([1, 2, 5, 9, 20])
    return inputs[:frames]


def mirrored_input(each):
    buttons = each.buttons & ~3 | (each.buttons & 1) << 1 | (each.buttons & 2) >> 1
    return Input(buttons, -each.stick)


def random_actor(rng, make_profile=random_profile, make_world=random_world):
    """Draws again until the body fits at the start."""
    while True:
        profile, world = make_profile(rng), make_world(rng)
        try:
            return Actor(profile, world)
        except HangtimeError:
            continue
