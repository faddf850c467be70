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
WALL_COST = 16
MAX_FRAME_COST = 16
NEVER_REPEATS = 1 << 60  # as a period


class Grain(NamedTuple):
    """`Plan` explains the costs. Bits are of a unit of about half a frame's run."""

    hold_frames: int
    air_hold_frames: int
    place_bits: int
    speed_bits: int
    phase_bits: int
    crowd_bits: int
    crowd_cost: int
    air_cost: int
    slow_cost: int
    is_exact: bool = False


# fmt: off
#               holds   bits            costs
COARSE  = Grain(4, 12,   4,  0, 3, 5,    64, 72,  16)  # finishes most levels
BROAD   = Grain(2,  8,   1, -2, 3, 5,   512, 24,  16)  # is quick to leave a dead end
LEAPS   = Grain(1, 64,  -2, -3, 1, 5,   512, 72, 128)  # takes off from the last fraction of a pixel
FINE    = Grain(1,  2,   1, -2, 2, 3,    32, 24,  32)  # steers in the air
EXACT   = Grain(1,  1,   0,  0, 0, 4,    32, 24,  32, is_exact=True)
ROAMING = Grain(4,  8,   4,  0, 5, 5,  1024,  0,   0)  # spreads evenly, and waits for lifts
# fmt: on
GRAINS = COARSE, BROAD, ROAMING, LEAPS, FINE, EXACT


def make_plan(
    grain: Grain, rules: Rules, terrain: Terrain, goal: Goal, far: int, slack: int, capacity: int
) -> Plan:
    top_speed = max(rules.run_speed, rules.sprint_speed, ONE // 2)
    unit_bits = (top_speed // 2).bit_length() - 1
    left, top, right, bottom = goal.box or (0, 0, 0, 0)
    is_exact = grain.is_exact
    air_cost = 0 if can_fly_for_ever(rules) else grain.air_cost
    return Plan(
        exact=is_exact,
        hold_frames=grain.hold_frames,
        air_hold_frames=grain.air_hold_frames,
        turning_points=DIED | LANDED | SPRANG | (HIT_WALL if rules.wall_jump_speed else 0),
        place_shift=0 if is_exact else unit_bits + grain.place_bits,
        speed_shift=0 if is_exact else unit_bits + grain.speed_bits,
        timer_shift=0 if is_exact else ANY_TIMER_BITS,
        phase_shift=grain.phase_bits,
        crowd_shift=unit_bits + grain.crowd_bits,
        crowd_cost=grain.crowd_cost,
        air_cost=air_cost,
        wall_cost=min(WALL_COST, air_cost) if rules.wall_jump_speed else air_cost,
        frame_cost=0 if grain is ROAMING else min(64 * top_speed // terrain.tile, MAX_FRAME_COST),
        slow_cost=grain.slow_cost,
        top_speed=top_speed,
        period=min(math.lcm(*(shape.period or 1 for shape in terrain.shapes)), NEVER_REPEATS),
        jumps_while_held=rules.jump_while_held,
        jumps_in_air=rules.air_jumps != 0,
        jumps_off_walls=rules.wall_jump_speed > 0,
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
    if grain.hold_frames < COARSE.hold_frames:
        actions += [action & ~RUN for action in actions]
    if grain.is_exact:
        aims_up = climbs or rules.dash_speed
        aims_down = aims_up or drops or rules.fast_fall_speed
        optional = JUMP, run, rules.dash_speed and DASH, aims_up and UP, aims_down and DOWN
        actions += map(sum, product(ways, *({0, button} for button in optional)))
    return list(dict.fromkeys(actions))
