"""Ladders. The level gives each one a one-way top to stand on."""

from hangtime.kernel.collide import flags_in, gap_above, gap_below
from hangtime.kernel.constants import LADDER, SOLID, Flags, Position, Side
from hangtime.kernel.corner import slip_round_corner
from hangtime.kernel.dash import is_dashing, vertical_aim
from hangtime.kernel.move import end_jump, find_footing, refill
from hangtime.kernel.nearby import look_everywhere
from hangtime.kernel.rules import Rules
from hangtime.kernel.run import towards
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain


def can_climb(rules: Rules, world: Terrain) -> bool:
    return rules.climb_speed > 0 and world.kinds & LADDER != 0


def is_climbing(body: Body, rules: Rules, world: Terrain) -> bool:
    return can_climb(rules, world) and body.climbing


def ladder_between(
    body: Body, rules: Rules, world: Terrain, top: Position, bottom: Position
) -> bool:
    left = body.x + rules.grip_inset
    right = body.x + (rules.width - rules.grip_inset)
    return flags_in(body, rules, world, left, top, right, bottom) & LADDER != 0


def line_up(body: Body, rules: Rules, world: Terrain, vertical: Side) -> bool:
    """Shift into a ladder's shaft, so that the player need not aim for it."""
    if world.has_shapes:
        look_everywhere(body, world)
    return slip_round_corner(body, rules, world, rules.width - rules.grip_inset, vertical)


def climb(body: Body, buttons: Flags, direction: Side, rules: Rules, world: Terrain) -> None:
    way = vertical_aim(buttons)
    # Not while rising, or a jump off a ladder with up held would end at once.
    if way and not body.climbing and body.vy >= 0 and not is_dashing(body, rules):
        grab_ladder(body, way, rules, world)
    if body.climbing:
        body.vx = towards(direction, rules.climb_speed)
        body.vy = towards(way, rules.climb_speed)
        if direction:
            body.facing = direction


def grab_ladder(body: Body, way: Side, rules: Rules, world: Terrain) -> None:
    feet = body.y + rules.height
    if body.ground and way > 0:
        body.climbing = ladder_between(body, rules, world, feet, feet + 1) and (
            not body.ground & SOLID or line_up(body, rules, world, 1)
        )
    else:
        body.climbing = ladder_between(body, rules, world, body.y, feet)
    if body.climbing:
        body.ground = 0
        body.carry_x = 0
        body.coyote_frames = 0
        body.dashes = 0
        end_jump(body, rules)
        refill(body, rules)


def move_on_ladder(body: Body, rules: Rules, world: Terrain) -> None:
    if body.vy < 0:
        moved = gap_above(body, rules, world, rules.climb_speed)
        body.y -= moved
        if moved < rules.climb_speed:
            line_up(body, rules, world, -1)
    elif body.vy > 0:
        climb_down(body, rules, world)
    if body.ground:
        body.climbing = False
    elif not ladder_between(body, rules, world, body.y, body.y + rules.height):
        body.climbing = False
        if body.vy < 0:
            step_off_top(body, rules, world)


def climb_down(body: Body, rules: Rules, world: Terrain) -> None:
    feet = body.y + rules.height + rules.climb_speed
    ladder_goes_on = ladder_between(body, rules, world, feet, feet + 1)
    floors = SOLID if ladder_goes_on else rules.floors
    body.y += gap_below(body, rules, world, rules.climb_speed, floors)
    floor = body.found
    if floor and not (ladder_goes_on and line_up(body, rules, world, 1)):
        body.found = floor
        find_footing(body, rules)


def step_off_top(body: Body, rules: Rules, world: Terrain) -> None:
    body.vy = 0
    drop = gap_below(body, rules, world, rules.climb_speed, rules.floors)
    if body.found:
        body.y += drop
        find_footing(body, rules)
