"""What must hold on any level, for any profile and input. Each check takes a seed.

The tests run a few seeds of each, and `python -m benchmarks soak` runs many.
"""

import pickle
import random
from copy import copy
from functools import partial

from randomness import mirrored_input, random_actor, random_inputs, random_profile, random_world

from hangtime import Actor, HangtimeError, Kind
from hangtime.kernel.constants import CRUSHED, MAX_SPEED, MOVING, ONE, SLOPE, SOLID
from hangtime.kernel.state import FIELDS, TRANSIENT_FIELDS
from hangtime.kernel.step import step
from hangtime.specialise.stepper import Stepper

LASTING_FIELDS = [name for name in FIELDS if name not in TRANSIENT_FIELDS]
SYMMETRIC_PRESETS = ["modern", "modern", "celeste", "nes", "canvas", "smilebasic"]


def state(body):
    return [getattr(body, name) for name in (*LASTING_FIELDS, "events")]


def play(actor, inputs):
    """Yields after each frame, and starts again from the pit."""
    for each in inputs:
        actor.step(*each)
        yield each
        if actor.body.y >= actor.world.terrain.pit:
            try:
                actor.respawn()
            except HangtimeError:  # a platform is passing through the start
                return


def solids_overlapped(actor):
    """Worked out from the geometry alone: the flags of each solid that the body is in."""
    body, rules, world = actor.body, actor.profile.rules, actor.world
    terrain, left, top = world.terrain, body.x, body.y
    right, bottom = left + rules.width, top + rules.height
    found = []
    for row in range(top // terrain.tile, (bottom - 1) // terrain.tile + 1):
        for column in range(left // terrain.tile, (right - 1) // terrain.tile + 1):
            nearest = min(max(column, 0), world.columns - 1)
            if column != nearest and world.edges.sides != "endless":
                found += [SOLID] * (world.edges.sides == "wall")
            elif 0 <= row < world.rows and Kind.SOLID in world[nearest, row].kind:
                found.append(SOLID)
    for index, shape in enumerate(terrain.shapes):
        if not shape.flags & SOLID or (shape.flags & MOVING and not rules.moving_platforms):
            continue
        x, y = shape.x, shape.y
        if shape.period:
            x, y, _, _ = (round(v * ONE) for v in world.solid_of_shape[index].rect_at(body.frame))
        if left < x + shape.width and right > x and top < y + shape.height:
            if shape.flags & SLOPE and rules.slopes:
                run = right - x if shape.uphill > 0 else x + shape.width - left
                y += shape.rise - min(run, shape.width) * shape.rise // shape.width
            if bottom > y:
                found.append(shape.flags)
    return found


def never_inside_a_solid(seed, frames=300):
    """Except a platform that is crushing the body, which is then reported."""
    rng = random.Random(seed)
    actor = random_actor(rng)
    for _ in play(actor, random_inputs(rng, frames, stick=True)):
        body, overlapped = actor.body, solids_overlapped(actor)
        assert all(flags & MOVING for flags in overlapped), actor.frame
        assert not overlapped or body.events & CRUSHED, actor.frame
        assert max(abs(body.vx), abs(body.vy), abs(body.carry_x)) <= MAX_SPEED
        assert not (body.ground and body.vy), actor.frame


def never_out_of_a_sealed_room(seed, frames=300):
    """Its walls are a quarter of a pixel thick, and the speeds are up to hundreds."""
    rng = random.Random(seed)

    def sealed(rng):
        world = random_world(rng, moving=rng.random() < 0.5)
        _, _, width, height = world.rect
        for wall in ((0, 0, 0.25, height), (width - 0.25, 0, 0.25, height)):
            world.add_solid(*wall)
        for wall in ((0, 0, width, 0.25), (0, height - 0.25, width, 0.25)):
            world.add_solid(*wall)
        return world

    actor = random_actor(rng, make_world=sealed)
    _, _, room_width, room_height = actor.world.rect
    if actor.x < 0 or actor.y < 0 or actor.x + actor.rect.width > room_width:
        return
    for _ in play(actor, random_inputs(rng, frames)):
        x, y, width, height = actor.rect
        assert 0 < x < room_width - width, actor.frame
        assert 0 < y < room_height - height, actor.frame
        if rng.random() < 0.05:
            actor.velocity = rng.uniform(-300, 300), rng.uniform(-300, 300)


def mirror_images_move_alike(seed, frames=300):
    rng = random.Random(seed)
    profile = random_profile(rng, SYMMETRIC_PRESETS)
    worlds = [random_world(random.Random(seed), mirrored=flip) for flip in (False, True)]
    try:
        actor, mirror = (Actor(profile, world) for world in worlds)
    except HangtimeError:
        return
    mirror.facing = -1
    span = worlds[0].rect.width - actor.rect.width
    for each in random_inputs(rng, frames, stick=True):
        actor.step(*each)
        mirror.step(*mirrored_input(each))
        assert (span - mirror.x, mirror.y, -mirror.vx, mirror.vy, mirror.body.events) == (
            (actor.x, actor.y, actor.vx, actor.vy, actor.body.events)
        ), actor.frame


def snapshots_and_pickles_replay_alike(seed, frames=120):
    rng = random.Random(seed)
    actor = random_actor(rng)
    for each in random_inputs(rng, rng.randint(0, frames)):
        actor.step(*each)
    snapshot, clone = actor.snapshot(), pickle.loads(pickle.dumps(actor))
    inputs = random_inputs(rng, frames)
    first = [state(actor.body) for _ in play(actor, inputs)]
    actor.restore(snapshot)
    assert [state(actor.body) for _ in play(actor, inputs)] == first
    assert [state(clone.body) for _ in play(clone, inputs)] == first


def specialised_step_equals_plain(seed, frames=600):
    rng = random.Random(seed)
    tiles = rng.choice(["#", "##=^G", "####=H~*<>", None])
    make_world = partial(random_world, tiles=tiles, solids=False) if tiles else random_world
    actor = random_actor(rng, make_world=make_world)
    rules, terrain, start = actor.profile.rules, actor.world.terrain, actor.body
    stepper = Stepper(rules, terrain)
    stepper.specialise()
    plain, quick = copy(start), copy(start)
    for buttons, stick in random_inputs(rng, frames, stick=True):
        step(plain, buttons, round(stick * ONE), rules, terrain)
        stepper.step(quick, buttons, round(stick * ONE))
        assert quick == plain
        if plain.y >= terrain.pit:
            plain, quick = copy(start), copy(start)


def only_lasting_fields_and_nearby_shapes_matter(seed, frames=300):
    """A body that forgets its working values and looks at every shape moves the same."""
    rng = random.Random(seed)
    actor = random_actor(rng)
    rules, terrain = actor.profile.rules, actor.world.terrain
    everything = copy(terrain)
    everything.carry_reach = 1 << 40
    body, other = actor.body, copy(actor.body)
    for buttons, _ in random_inputs(rng, frames):
        other = type(other)(**{name: getattr(other, name) for name in LASTING_FIELDS})
        step(body, buttons, 0, rules, terrain)
        step(other, buttons, 0, rules, everything)
        assert state(other) == state(body), body.frame


def batch_equals_actor(seed, frames=200, bodies=6):
    import numpy as np

    from hangtime import Batch

    rng = random.Random(seed)
    first = random_actor(rng)
    actors = [Actor(first.profile, first.world) for _ in range(bodies)]
    batch = Batch(first.profile, first.world, bodies)
    for inputs in zip(*(random_inputs(rng, frames, stick=True) for _ in actors), strict=True):
        buttons, sticks = zip(*inputs, strict=True)
        batch.step(np.array(buttons), np.array(sticks))
        for actor, each, record in zip(actors, inputs, batch.bodies, strict=True):
            actor.step(*each)
            assert [record[name] for name in (*LASTING_FIELDS, "events")] == state(actor.body)
    for name in ("x", "y", "vx", "vy", "on_ground", "facing", "dead", "finished"):
        assert list(getattr(batch, name)) == [getattr(actor, name) for actor in actors]
