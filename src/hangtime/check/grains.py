"""How finely a search looks: how long it holds buttons, which ones, and which states it merges."""

import math
from itertools import product
from typing import NamedTuple

from hangtime.check.goal import Goal, can_fly_for_ever
from hangtime.check.space import Plan
from hangtime.kernel.constants import (
    DASH,
    DIED,
    DOWN,
    FINISHED,
    HIT_WALL,
    JUMP,
    LADDER,
    LANDED,
    LEFT,
    ONE,
    ONE_WAY,
    RIGHT,
    RUN,
    SPRANG,
    UP,
)
from hangtime.kernel.rules import Rules
from hangtime.kernel.terrain import Terrain

ANY_TIMER_BITS = 12  # leave only whether a timer runs
FRAMES_PER_NODE = 8  # bounds a route's length
NEVER_REPEATS = 1 << 60  # as a period


class Grain(NamedTuple):
    """Sizes are powers of two, in units of about half a frame's run."""

    hold_frames: int
    air_hold_frames: int
    place_bits: int
    speed_bits: int
    phase_bits: int
    crowd_cost: int
    air_cost: int
    is_exact: bool = False


COARSE = Grain(4, 4, place_bits=3, speed_bits=-1, phase_bits=3, crowd_cost=32, air_cost=48)
LEAPS = Grain(1, 64, place_bits=-2, speed_bits=-4, phase_bits=1, crowd_cost=32, air_cost=48)
"""For a long jump from the last fraction of a pixel: fine on the ground, hands off in the air."""
MEDIUM = Grain(2, 2, place_bits=2, speed_bits=-2, phase_bits=2, crowd_cost=16, air_cost=32)
FINE = Grain(1, 1, place_bits=0, speed_bits=-3, phase_bits=1, crowd_cost=8, air_cost=32)
EXACT = FINE._replace(phase_bits=0, is_exact=True)
GRAINS = COARSE, LEAPS, MEDIUM, FINE, EXACT
CROWD_BITS = 3


def make_plan(
    grain: Grain, rules: Rules, terrain: Terrain, goal: Goal, far: int, slack: int, capacity: int
) -> Plan:
    unit_bits = max(rules.run_speed // 2, rules.sprint_speed // 2, ONE // 4).bit_length() - 1
    left, top, right, bottom = goal.box or (0, 0, 0, 0)
    is_exact = grain.is_exact
    return Plan(
        exact=is_exact,
        hold_frames=grain.hold_frames,
        air_hold_frames=grain.air_hold_frames,
        turning_points=DIED | LANDED | SPRANG | (HIT_WALL if rules.wall_jump_speed else 0),
        place_shift=0 if is_exact else unit_bits + grain.place_bits,
        speed_shift=0 if is_exact else unit_bits + grain.speed_bits,
        timer_shift=0 if is_exact else ANY_TIMER_BITS,
        phase_shift=grain.phase_bits,
        crowd_shift=unit_bits + CROWD_BITS,
        crowd_cost=grain.crowd_cost,
        air_cost=grain.air_cost,
        period=min(math.lcm(*(shape.period or 1 for shape in terrain.shapes)), NEVER_REPEATS),
        jumps_in_air=rules.air_jumps != 0,
        jumps_off_walls=rules.wall_jump_speed > 0,
        flies=can_fly_for_ever(rules),
        slack=slack,
        far=far,
        capacity=capacity,
        max_frames=capacity * FRAMES_PER_NODE,
        finish=0 if goal.box else FINISHED,
        min_x=left - rules.width + 1,
        min_y=top - rules.height + 1,
        max_x=right - 1,
        max_y=bottom - 1,
    )


def actions_for(grain: Grain, rules: Rules, terrain: Terrain) -> list[int]:
    """The likeliest first. An exact search gets every combination that can make a difference."""
    run = RUN if rules.sprint_speed else 0
    climbs = rules.climb_speed and terrain.kinds & LADDER
    drops = rules.drop_through and terrain.kinds & ONE_WAY
    ways = RIGHT, LEFT, 0
    actions = [way | jump | run for way in ways for jump in (0, JUMP)]
    if climbs:
        actions += [UP, DOWN, UP | RIGHT | run]
    if drops:
        actions.append(DOWN | JUMP)
    if rules.dash_speed:
        aims = RIGHT, RIGHT | UP, UP, LEFT | UP, LEFT
        actions += [DASH | aim | run for aim in aims]
    if grain is not COARSE:
        actions += [action & ~RUN for action in actions]
    if grain.is_exact:
        aims_up = climbs or rules.dash_speed
        aims_down = aims_up or drops or rules.fast_fall_speed
        optional = JUMP, run, rules.dash_speed and DASH, aims_up and UP, aims_down and DOWN
        actions += map(sum, product(ways, *({0, button} for button in optional)))
    return list(dict.fromkeys(actions))
