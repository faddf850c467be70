"""Sliding down walls and jumping off them."""

from hangtime.kernel.collide import gap_across
from hangtime.kernel.constants import STANDING_JUMP, UNLIMITED, WALL_JUMPED, Fixed, Side
from hangtime.kernel.move import launch
from hangtime.kernel.nearby import near_shapes
from hangtime.kernel.rules import Rules
from hangtime.kernel.run import towards
from hangtime.kernel.shapes import shape_gap_across
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain


def slide_down_wall(body: Body, rules: Rules) -> None:
    body.sliding = True
    limit = rules.slide_speed
    if rules.slide_acceleration:
        limit += body.slide_gain
        if limit < rules.fall_speed:
            body.slide_gain += rules.slide_acceleration
    body.vy = min(body.vy, limit)


def wall_distance(body: Body, rules: Rules, world: Terrain, side: Side) -> Fixed:
    """How far it is to a wall on one side; more than `wall_reach` if none is that near."""
    beyond = rules.wall_reach + 1
    gap = towards(side, beyond)
    # The level's sides go up for ever, but give no grip above its top.
    if body.y + rules.height > world.top:
        gap = gap_across(body, rules, world, gap)
    elif near_shapes(body, world):
        gap = shape_gap_across(body, rules, world, gap)
    return beyond if near_shapes(body, world) and body.slope_ahead else abs(gap)


def wall_jump(body: Body, direction: Side, rules: Rules, world: Terrain) -> bool:
    """Kick off the nearer wall, if there is one. Between two, off the one pushed against."""
    if rules.wall_jumps != UNLIMITED and body.wall_jumps >= rules.wall_jumps:
        return False
    to_left = wall_distance(body, rules, world, -1)
    to_right = wall_distance(body, rules, world, 1)
    if min(to_left, to_right) > rules.wall_reach:
        return False
    away = -direction if to_left == to_right else 1 if to_left < to_right else -1
    launch(body, rules, rules.wall_jump_speed)
    body.vx = towards(away, rules.wall_jump_push)
    body.carry_x = 0
    body.jump_row = STANDING_JUMP
    body.slide_gain = 0
    if away:
        body.facing = away
    body.lock_frames = rules.lock_frames if direction else 0
    if rules.wall_jumps != UNLIMITED:
        body.wall_jumps += 1
    body.events |= WALL_JUMPED
    return True
