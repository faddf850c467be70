"""One frame, in order."""

from hangtime.kernel.climb import can_climb, climb, is_climbing, move_on_ladder
from hangtime.kernel.collide import gap_below
from hangtime.kernel.constants import (
    FELL,
    GOAL,
    HAZARD,
    MOVING,
    SLOPE,
    SPRANG,
    SPRING,
    STANDING_JUMP,
    Flags,
)
from hangtime.kernel.dash import dash, is_dashing
from hangtime.kernel.gears import coarse_speed, run_in_gears
from hangtime.kernel.gravity import fall
from hangtime.kernel.jump import jump
from hangtime.kernel.move import end_jump, launch, move_across, move_vertically, refill
from hangtime.kernel.nearby import look_around, near_any
from hangtime.kernel.ride import floors_can_move, ride
from hangtime.kernel.rules import Rules
from hangtime.kernel.run import run, steering
from hangtime.kernel.slope import lift_onto_slope
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain
from hangtime.kernel.touch import overlaps, touch


def step(body: Body, buttons: Flags, stick: int, rules: Rules, world: Terrain) -> None:
    """Advance the body by a frame. `stick` runs from -65536 (left) to 65536 (right)."""
    body.frame += 1
    if body.y >= world.pit:
        body.events = FELL
        return
    body.events = 0
    if rules.wall_slides:
        body.sliding = False

    # The level moves first.
    if world.has_shapes:
        look_around(body, rules, world)
    if floors_can_move(world):
        ride(body, rules, world)

    # The player sets the velocity.
    direction = steering(buttons, stick)
    if rules.dash_speed:
        dash(body, buttons, direction, rules)
    if can_climb(rules, world):
        climb(body, buttons, direction, rules, world)
    if rules.wall_jump_speed and body.lock_frames:
        body.lock_frames -= 1
        direction = body.facing
    if not rules.geared and is_free(body, rules, world):
        run(body, buttons, stick, direction, rules)
    jump(body, buttons, direction, rules, world)
    # In gears, the frame of take-off already follows the rules of the air.
    if rules.geared and is_free(body, rules, world):
        run_in_gears(body, buttons, direction, rules)

    # The body moves, and gravity acts before or after.
    in_flight = not body.ground and is_free(body, rules, world)
    if rules.gravity_first and in_flight:
        fall(body, buttons, direction, rules)
    move_across(body, rules, world, coarse_speed(body, rules))
    if is_climbing(body, rules, world):
        move_on_ladder(body, rules, world)
    else:
        move_vertically(body, rules, world)
    if not rules.gravity_first and in_flight and not body.ground:
        fall(body, buttons, direction, rules)

    # The level answers.
    if rules.spring_speed and body.ground & SPRING:
        bounce(body, rules)
    if body.inside or near_any(body, world, HAZARD | GOAL | MOVING):
        touch(body, rules, world)
    if body.y >= world.pit:
        body.events |= FELL


def is_free(body: Body, rules: Rules, world: Terrain) -> bool:
    """Whether running and gravity have their say."""
    return not is_dashing(body, rules) and not is_climbing(body, rules, world)


def bounce(body: Body, rules: Rules) -> None:
    launch(body, rules, rules.spring_speed)
    body.jump_row = STANDING_JUMP
    body.dash_frames = 0
    body.dashes = 0
    body.events |= SPRANG


def settle(body: Body, rules: Rules, world: Terrain) -> None:
    """Work out what the body stands on and is in, after its place or velocity was written."""
    if world.has_shapes:
        look_around(body, rules, world)
    gap_below(body, rules, world, 0, rules.floors)
    if body.vy >= 0 and body.found and not is_climbing(body, rules, world):
        body.ground = body.found
        body.vy = 0
        end_jump(body, rules)
        refill(body, rules)
    else:
        body.ground = 0
    body.inside = overlaps(body, rules, world)


def start(body: Body, rules: Rules, world: Terrain) -> None:
    """Bring a fresh body into play at its `x` and `y`."""
    body.vy = rules.fall_start_speed
    if rules.slopes and world.kinds & SLOPE:
        lift_onto_slope(body, rules, world)
    settle(body, rules, world)
