"""Levels with known answers, and a brute force to know them by."""

import math
from operator import attrgetter
from random import Random

import numpy as np
from randomness import ALL_TILES, LEGEND, random_profile, random_rows, random_solids

from hangtime import Actor, HangtimeError, Profile, World
from hangtime.check import check
from hangtime.check.clock import Clock
from hangtime.check.goal import NOWHERE, Goal
from hangtime.check.grains import EXACT, GRAINS
from hangtime.check.hunt import Hunt
from hangtime.check.space import ROOT
from hangtime.check.venue import Venue
from hangtime.kernel.constants import (
    DIED,
    DOWN,
    FINISHED,
    JUMP,
    LADDER,
    LEFT,
    ONE,
    ONE_WAY,
    RIGHT,
    RUN,
    UP,
)
from hangtime.kernel.state import FIELDS, Body
from hangtime.spawn import spawn
from hangtime.specialise.stepper import Stepper

fields_of = attrgetter(*FIELDS)
state_of = attrgetter(*FIELDS[: FIELDS.index("frame")])
ESTIMATE_TIMEOUT_S = 1  # a few profiles with many air jumps and dashes take far longer
WHOLE_PIXELS = {
    "body.width": (4, 8, 12),
    "body.height": (5, 8, 12),
    "run.speed": (2, 4, 4),
    "jump.speed": (4, 6, 8),
    "jump.gravity": (1, 2),
    "jump.order": ("gravity-first", "move-first"),
    "jump.trigger": ("press", "held"),
    "fall.max_speed": (4, 8, math.inf),
    "level.climb_speed": (4,),
    "level.conveyor_speed": (2,),
    "level.ice_acceleration": (2,),
    "level.spring_speed": (10,),
}
EXTRA_MOVES = (
    {"jump.air_jumps": 1},
    {"jump.coyote_frames": 2},
    {"jump.buffer_frames": 2},
    {"jump.release_speed": 2},
    {"jump.hold_frames": 2},
    {"jump.corner_correction": 4},
    {"run.acceleration": 2},
    {"run.sprint_speed": 6},
    {"wall.slide_speed": 2},
    {"wall.jump_speed": 6, "wall.lock_frames": 2, "wall.jumps": 1},
    {"level.drop_through": True},
)


def finishes(world, profile, inputs):
    """Whether a player who presses these buttons is at the goal, alive, on the last frame only."""
    actor = Actor(profile, world)
    events = []
    for buttons in inputs:
        actor.step(buttons)
        events.append(actor.body.events & (DIED | FINISHED))
    return events[-1:] == [FINISHED] and not any(events[:-1])


def brute_force(world, profile, buttons, max_states):
    """Whether the goal can be reached, trying every state breadth first. None if too many."""
    period = math.lcm(*(shape.period or 1 for shape in world.terrain.shapes))
    stepper = Stepper(profile.rules, world.terrain)
    bodies = [spawn(profile.rules, world)]
    seen = set()
    for body in bodies:
        if len(bodies) > max_states:
            return None
        fields = fields_of(body)
        for held in buttons:
            after = Body(*fields)
            stepper.step(after, held, 0)
            if after.events & DIED:
                continue
            if after.events & FINISHED:
                return True
            if (state := (state_of(after), after.frame % period)) not in seen:
                seen.add(state)
                bodies.append(after)
    return False


def until_it_fits(draw):
    def drawn(rng):
        while True:
            world, profile = draw(rng)
            try:
                spawn(profile.rules, world)
            except HangtimeError:
                continue
            return world, profile

    return drawn


@until_it_fits
def small_puzzle(rng):
    """Whole pixels and few speeds keep the states few enough for `brute_force`."""
    values = {key: rng.choice(choices) for key, choices in WHOLE_PIXELS.items()}
    for extra in rng.sample(EXTRA_MOVES, rng.randint(0, 2)):
        values |= extra
    columns, rows = rng.randint(5, 8), rng.randint(5, 6)
    tiles = rng.choice(["#", "####=^", "######==^^H*~<>", "####/\\"])
    grid = [list(row) for row in random_rows(rng, tiles, columns, rows)]
    free = [(c, r) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell != "@"]
    column, row = rng.choice(free)
    grid[row][column] = "G"
    world = World.from_rows(["".join(row) for row in grid], top="wall")
    if rng.random() < 0.15:
        x, y = 16 * rng.randrange(columns - 1), 16 * rng.randrange(1, rows)
        path = [rng.choice([(x + 16, y), (x, y - 16)])]
        world.add_solid(x, y, 16, 4, rng.choice(["solid", "one-way"]), path=path, speed=4)
    return world, Profile(values)


@until_it_fits
def wild_puzzle(rng):
    """Any mechanic at any speed, in a level that is mostly out of reach."""
    tiles = rng.choice(
        [
            "#",
            "###^",
            "#^^",
            "#" * 30 + "^" * 30 + "/>",
            "####=^",
            "######==^^*~<>",
            "######=^H",
            ALL_TILES,
        ]
    )
    rows = random_rows(rng, tiles, rng.randint(10, 30), rng.randint(8, 20))
    tile = rng.choice([8, 16, 16, 24, 35, 64])
    sides = rng.choice(["wall", "open", "open", "endless"])
    world = World.from_rows(rows, LEGEND, tile=tile, sides=sides)
    if rng.random() < 0.4:
        size = len(rows[0]) * tile, len(rows) * tile
        for solid in random_solids(rng, *size, rng.random() < 0.5, rng.choice([3, 6, 50])):
            added = world.add_solid(**solid)
            if not (solid.get("path") or solid.get("rise")) and rng.random() < 0.3:
                added.move_by(rng.randint(-20, 20), rng.randint(-20, 20))
    return world, random_profile(rng)


@until_it_fits
def island_puzzle(rng):
    """Long flights off one small island. Specks cut the over-estimate into fine shafts."""
    rows = ["." * 30] * 14
    rows[5] = "." * 3 + "@" + rng.choice("...H/") + "." * 25
    rows[6] = "".join(rng.choice("####=~<>*") for _ in range(6)) + "." * 24
    world = World.from_rows(rows, sides="open")
    if rng.random() < 0.3:
        x, y = rng.randrange(160), rng.randrange(60, 140)
        path = [(x + rng.randint(-40, 40), y - rng.randrange(1, 40))]
        world.add_solid(x, y, 16, 4, rng.choice(["solid", "one-way"]), path=path, speed=3)
    for speck in range(120):
        world.add_solid(100 + 3 * speck, speck / 8, 1, 1, "goal")
    return world, random_profile(rng, wild=False)


def wall(height):
    """A long run-up to a block with the goal behind it, and nothing else to jump off."""
    world = World(40, 40, sides="open")
    world.add_solid(0, 600, 640, 16)
    world.add_solid(400, 600 - height, 64, height)
    world.add_solid(560, 584, 16, 16, "goal")
    world.start = 24, 600
    return world


def gap(width):
    """A long run-up to a pit between thin floors, with the goal well past it."""
    world = World(80, 20, sides="open")
    world.add_solid(0, 319, 400, 1)
    world.add_solid(400 + width, 319, 800 - width, 1)
    world.add_solid(1100, 303, 16, 16, "goal")
    world.start = 24, 319
    return world


def compare_with_brute_force(seed, max_states):
    """Check one small puzzle every way. Returns the answer, and whether the estimate proved it."""
    world, profile = small_puzzle(Random(seed))
    buttons = [
        way | jump | run | aim
        for way in (0, LEFT, RIGHT)
        for jump in (0, JUMP)
        for run in ((0, RUN) if profile["run.sprint_speed"] else (0,))
        for aim in ((0, UP, DOWN, UP | DOWN) if world.terrain.kinds & (LADDER | ONE_WAY) else (0,))
    ]
    answer = brute_force(world, profile, buttons, max_states)
    is_proved = not venue_for(world, profile, math.inf).over_estimate(1).meets_goal
    report = check(world, profile, engine="compiled", timeout=0.02 if answer is None else 30)
    if report.verdict == "finishable":
        assert finishes(world, profile, report.inputs), seed
        assert not is_proved, seed
    if answer is not None:
        assert report.verdict == ("finishable" if answer else "impossible"), seed
        # The exact search must agree by itself, even where something quicker decided.
        hunt = Hunt(venue_for(world, profile, math.inf), Goal())
        hunt.roam(EXACT, 100 * max_states)
        assert (bool(hunt.route), bool(hunt.tried_everything)) == (answer, not answer), seed
    return answer, is_proved


def venue_for(world, profile, timeout):
    start = spawn(profile.rules, world)
    return Venue(profile.rules, world.terrain, start, Clock(timeout, None), "compiled", 1 << 30)


def escapes_from_estimate(seed, room):
    """Places that a real body got to in a wild puzzle and that the over-estimate left out.

    Also returns how many were tried, and whether the estimate ruled out anything at all.
    """
    rng = Random(seed)
    world, profile = wild_puzzle(rng) if seed % 5 else island_puzzle(rng)
    reach = venue_for(world, profile, ESTIMATE_TIMEOUT_S).over_estimate(1, whole=True)
    if reach is None:
        return [], 0, False
    space = Hunt(venue_for(world, profile, math.inf), NOWHERE).roam(rng.choice(GRAINS), room)
    bodies = space.bodies[ROOT : space.plans[0]["count"]]
    x, y = np.array(bodies["x"]), np.array(bodies["y"])
    outside = np.ones(len(bodies), bool)
    for left, top, right, bottom in reach.boxes():
        outside &= (x < left) | (x > right) | (y < top) | (y > bottom)
    is_narrow = sum(box.bottom - box.top for box in reach.boxes()) < sum(
        shaft.contents.bottom - shaft.contents.top for shaft in reach.shafts
    )
    return list(zip(x[outside] / ONE, y[outside] / ONE, strict=True)), len(bodies), is_narrow
