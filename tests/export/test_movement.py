"""Every field of the body, on every frame, against `Actor`."""

from random import Random

import pytest
from export.probes import PROGRAMS, assert_follows, lay_out, need, play, probe, run, scattered_actor
from randomness import SQUARE_TILES, random_actor, random_world

from hangtime import Actor, World, load_profile
from hangtime.export.braces.infer import EVENTS
from hangtime.export.braces.program import MAX_RISE_PX
from hangtime.kernel import constants
from hangtime.kernel.state import FIELDS
from hangtime.profile.settings import MAX_SPEED_PX

SEEDS = range(16)
FRAMES = 1500

each_target = pytest.mark.parametrize("target", PROGRAMS)


def random_case(seed):
    rng = Random(seed)
    actor = scattered_actor(rng)
    return actor, play(actor, rng, FRAMES)


def square_world(rng):
    return random_world(rng, SQUARE_TILES, solids=False)


@each_target
@pytest.mark.parametrize("seed", SEEDS)
def test_random_profiles_levels_and_inputs(target, seed, tmp_path):
    actor, script = random_case(seed)
    assert_follows(probe(target, actor, tmp_path), tmp_path, script)


def test_the_random_cases_meet_every_event():
    seen = 0
    for seed in SEEDS:
        for _, body in random_case(seed)[1]:
            seen |= body[FIELDS.index("events")]
    assert [name for name in EVENTS if not seen & getattr(constants, name)] == []


@each_target
def test_the_playground(target, tmp_path):
    actor = Actor("modern", "playground")
    command = probe(target, actor, tmp_path, "-O2", "-Wconversion", "-Wshadow")
    assert_follows(command, tmp_path, play(actor, Random(0), 10 * FRAMES))


@each_target
@pytest.mark.parametrize("seed", range(3))
def test_own_tiles_of_every_kind(target, seed, tmp_path):
    rng = Random(seed)
    actor = random_actor(rng, make_world=square_world if seed else random_world)
    command = probe(target, actor, tmp_path, own_tiles=True)
    assert_follows(command, tmp_path, play(actor, rng, FRAMES), ignored=["inside"])


@pytest.mark.parametrize("seed", range(3))
def test_c_with_32_bit_positions(seed, tmp_path):
    rng = Random(seed)
    actor = random_actor(rng, make_world=walled_world_with_a_lift)
    command = probe("c", actor, tmp_path, "-DHT_POSITION_BITS=32")
    assert_follows(command, tmp_path, play(actor, rng, FRAMES))


@pytest.mark.parametrize("profile", ["modern", "smb"])
def test_c_on_a_6502_whose_int_has_16_bits(profile, tmp_path):
    rng = Random(profile)
    actor = Actor(profile, walled_world_with_a_lift(rng))
    lay_out("c", actor, tmp_path)
    run([need("cl65"), "-O", "-t", "sim6502", "probe.c", "hangtime.c", "-o", "probe"], tmp_path)
    assert_follows([need("sim65"), "probe"], tmp_path, play(actor, rng, FRAMES // 3))


def walled_world_with_a_lift(rng):
    rows = ["." * 20, "..=====.H...^.......", "........H...........", ".@......H..~~*<>...G"]
    world = World.from_rows(
        [*rows, "#" * 20], tile=rng.choice([16, 24]), origin=(-23_000, 22_000), top="wall"
    )
    world.add_solid(-22_900, 22_040, 40, 8, path=[(-22_800, 22_010)], speed=1.5)
    return world


@each_target
@pytest.mark.parametrize("model", ["target", "gears"])
def test_the_largest_speeds_overflow_nothing(target, model, tmp_path):
    keys = "run.speed run.sprint_speed run.acceleration jump.speed jump.gravity jump.boost "
    keys += "dash.speed wall.jump_speed wall.jump_push wall.reach jump.corner_correction "
    keys += "level.conveyor_speed level.spring_speed fall.fast_speed fall.fast_gravity"
    changes = dict.fromkeys(keys.split(), MAX_SPEED_PX)
    changes |= {"run.model": model, "gears.skid_factor": 4, "fall.max_speed": float("inf")}
    rows = ["." * 30] * 20 + ["..@.../\\....H", "###<<>>**~~~########<<<<>>>>##"]
    world = World.from_rows(rows, tile=1024, bottom="wall")
    world.add_solid(5000, 15_000, 9000, 900, path=[(20_000, 9000)], speed=4096)
    actor = Actor(load_profile("modern", changes), world)
    script = play(actor, Random(1), 3 * FRAMES, top_speed=4096)
    assert_follows(probe(target, actor, tmp_path), tmp_path, script)


@each_target
def test_the_longest_ramps_round_exactly(target, tmp_path):
    length = 1 << 29
    world = World(8, 8, sides="open", origin=(length - 128, -64), bottom="wall")
    world.add_solid(0, 0, length, MAX_RISE_PX, rise=MAX_RISE_PX)
    world.add_solid(length - 3 * MAX_RISE_PX, -9, 3 * MAX_RISE_PX, MAX_RISE_PX, rise=MAX_RISE_PX)
    world.start = length - 60, -10
    actor = Actor("modern", world)
    assert_follows(probe(target, actor, tmp_path), tmp_path, play(actor, Random(2), FRAMES))
