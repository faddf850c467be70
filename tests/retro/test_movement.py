"""The assembled libraries beside `Actor`, frame for frame."""

import math
from itertools import groupby
from random import Random

import pytest
from engine.test_traces import TRACES, actor_for
from randomness import ALL_TILES, SQUARE_TILES, random_inputs, random_rows, random_world
from retro.machines import Mos6502, load, play, play_random_case, state_of

from hangtime import Actor, Button, Kind, World, load_profile
from hangtime.design import design
from hangtime.kernel.constants import ONE
from hangtime.replay import read_inputs

HALF_A_FRAME = {"nes": 29_780 // 2, "z80": 69_888 // 2}
SQUARE = {"level.slopes": False, "level.moving_platforms": False}


def stage_of(trace):
    return trace.stem if trace.parent.name == "nes-variations" else trace.parent.name


STAGES = {stage: list(traces) for stage, traces in groupby(TRACES, stage_of)}


def buttons(seed, frames):
    return [each.buttons for each in random_inputs(Random(seed), frames)]


def scattered(seed, columns=30, rows=14, **options):
    return World.from_rows(random_rows(Random(seed), SQUARE_TILES, columns, rows), **options)


@pytest.mark.parametrize("stage", STAGES)
def test_the_classic_traces(machine, stage, tmp_path):
    actor = actor_for(STAGES[stage][0])
    loaded = load(machine, actor.profile, actor.world, tmp_path)
    for trace in STAGES[stage]:
        costs = play(loaded, actor_for(trace), [each.buttons for each in read_inputs(trace)])
        assert max(costs) < HALF_A_FRAME[machine.TARGET]


@pytest.mark.parametrize("seed", range(12))
def test_random_profiles_on_random_tiles(machine, seed, tmp_path):
    assert play_random_case(machine, seed + 20, 300, tmp_path) == 300


@pytest.mark.parametrize(
    ("profile", "most_cycles", "most_t_states", "most_bytes"),
    [("nes", 1500, 7000, 2048), ("smb", 4500, 17_500, 12_288), ("modern", 4500, 17_500, 12_288)],
)
def test_a_step_is_cheap(machine, profile, most_cycles, most_t_states, most_bytes, tmp_path):
    world = World.from_rows(random_rows(Random(3), "#", 32, 14))
    loaded = load(machine, profile, world, tmp_path)
    costs = play(loaded, Actor(profile, world), buttons(3, 600))
    assert max(costs) <= (most_cycles if machine is Mos6502 else most_t_states)
    assert loaded.code_bytes <= most_bytes


def test_a_designed_profile_keeps_all_sixteen_bits_of_fraction(machine, tmp_path):
    profile, world = design("modern", height=47, rise_frames=23, min_height=13), scattered(5)
    loaded = load(machine, profile, world, tmp_path)
    assert loaded.has("y_subsub")
    play(loaded, Actor(profile, world), buttons(5, 400))


def test_rates_that_are_at_once_can_mix_with_slow_ones(machine, tmp_path):
    profile = load_profile("modern", {"run.braking": math.inf, "run.air_turning": math.inf})
    world = scattered(6)
    play(load(machine, profile, world, tmp_path), Actor(profile, world), buttons(6, 400))


def test_long_counts_and_a_wide_closed_level_far_from_the_origin(machine, tmp_path):
    profile = load_profile("modern", {"jump.coyote_frames": 300, "dash.cooldown_frames": 260})
    world = scattered(7, 300, 40, tile=8, origin=(-1000.5, 3000), top="wall", bottom="wall")
    play(load(machine, profile, world, tmp_path), Actor(profile, world), buttons(7, 600))


@pytest.mark.parametrize("seed", range(3))
def test_with_slopes_off_ramps_and_boxes_become_tiles(machine, seed, tmp_path):
    profile = load_profile("modern", SQUARE)
    world = random_world(Random(seed), ALL_TILES, solids=False, tile=16)
    world.add_solid(0, 16, 24, 3, Kind.ONE_WAY)
    world.add_solid(8, 0, 8, 40, Kind.LADDER)
    world.add_solid(3, 3, 9, 9, path=[(50, 50)])
    loaded, actor = load(machine, profile, world, tmp_path), Actor(profile, world)
    loaded.start()
    for each in buttons(seed, 400):
        loaded.step(each)
        actor.step(each)
        # Which kinds are underfoot depends on how the floor is made, and moves nothing.
        assert loaded.state() | {"ground": bool(loaded.read("ground"))} == state_of(actor) | {
            "ground": actor.on_ground
        }


@pytest.mark.parametrize(
    ("held", "field", "side"),
    [(Button.LEFT, "x", "LEFT"), (Button.RIGHT, "x", "RIGHT"), (Button.JUMP, "y", "TOP")],
)
def test_the_fence_stops_endless_travel_from_wrapping(machine, held, field, side, tmp_path):
    speeds = {"fps": 50, "run.speed": 127, "jump.speed": 127}
    profile = load_profile("nes", speeds | {"jump.air_jumps": math.inf})
    loaded = load(machine, profile, "flat", tmp_path)
    loaded.start()
    places = []
    for _ in range(300):
        loaded.step(held)
        places.append(loaded.length(field) // ONE)
    fence = (loaded.symbols[f"HT_FENCE_{side}"] + 0x8000) % 0x10000 - 0x8000
    assert places == sorted(places, reverse=side != "RIGHT")
    assert places[-1] == places[-2] == pytest.approx(fence, abs=127)


def test_an_unlimited_fall_from_the_top_of_the_fence_is_still_exact(machine, tmp_path):
    profile = load_profile("nes", {"jump.air_jumps": math.inf})
    loaded, actor = load(machine, profile, "nes", tmp_path), Actor(profile, "nes")
    loaded.start()
    actor.y = loaded.symbols["HT_FENCE_TOP"] % 0x10000 - 0x10000
    loaded.write_length("y", actor.body.y)
    loaded.call("settle")
    fastest = 0
    while not actor.on_ground:
        loaded.step(0)
        actor.step(0)
        assert loaded.state() == state_of(actor)
        fastest = max(fastest, actor.vy)
    assert 110 < fastest <= 127


def test_a_fall_stays_at_the_highest_cap_that_is_allowed(machine, tmp_path):
    profile = load_profile("nes", {"fps": 50, "jump.gravity": 8, "fall.max_speed": 119})
    world = World.from_rows(["@", *["."] * 200, "#"], tile=32)
    loaded = load(machine, profile, world, tmp_path)
    play(loaded, Actor(profile, world), [0] * 40)
    assert loaded.length("vy") == 119 * ONE
