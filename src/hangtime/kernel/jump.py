"""When a jump starts, and what letting go of the button does to it."""

from hangtime.kernel.climb import is_climbing
from hangtime.kernel.collide import gap_below
from hangtime.kernel.constants import (
    AIR_JUMPED,
    DOWN,
    DROPPED,
    HELD,
    JUMP,
    JUMPED,
    ONE_WAY,
    RELEASED,
    SLOPE,
    SOLID,
    STANDING_JUMP,
    UNLIMITED,
    Flags,
    Side,
)
from hangtime.kernel.gears import coarse_speed
from hangtime.kernel.move import launch
from hangtime.kernel.nearby import look_everywhere
from hangtime.kernel.ride import floors_can_move
from hangtime.kernel.rules import Rules
from hangtime.kernel.run import towards
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain
from hangtime.kernel.wall import wall_jump


def jump(body: Body, buttons: Flags, direction: Side, rules: Rules, world: Terrain) -> None:
    down = buttons & JUMP != 0
    pressed = down and not body.jump_down
    body.jump_down = down
    buffered = rules.buffer_frames > 0 and body.buffer_frames > 0
    in_grace = rules.coyote_frames > 0 and body.coyote_frames > 0
    tick_windows(body, pressed, rules)

    if rules.variable_jump and not down and body.jump_phase == HELD:
        release(body, rules)
    if not (pressed or buffered or (down and rules.jump_while_held)):
        return
    if rules.drop_through and body.ground & ONE_WAY and buttons & DOWN and not body.ground & SOLID:
        drop_through(body, rules, world)
    elif body.ground or in_grace or is_climbing(body, rules, world):
        take_off(body, direction, rules, world)
        body.events |= JUMPED
    elif (
        rules.wall_jump_speed and (pressed or buffered) and wall_jump(body, direction, rules, world)
    ):
        begin_rise(body, rules, world)
    elif rules.air_jumps and spend_air_jump(body, pressed, rules):
        take_off(body, direction, rules, world)
        body.events |= AIR_JUMPED


def tick_windows(body: Body, pressed: bool, rules: Rules) -> None:
    if rules.buffer_frames:
        if pressed:
            body.buffer_frames = rules.buffer_frames
        elif body.buffer_frames:
            body.buffer_frames -= 1
    if rules.coyote_frames:
        if body.ground:
            body.coyote_frames = rules.coyote_frames
        elif body.coyote_frames:
            body.coyote_frames -= 1


def spend_air_jump(body: Body, pressed: bool, rules: Rules) -> bool:
    if body.vy < -rules.jump_speed[rules.last_row]:
        return False  # it would only slow the rise, as just after a spring
    if rules.air_jumps == UNLIMITED:
        return True
    # A counted one needs a fresh press, or holding the button would spend it at once.
    if pressed and body.air_jumps < rules.air_jumps:
        body.air_jumps += 1
        return True
    return False


def take_off(body: Body, direction: Side, rules: Rules, world: Terrain) -> None:
    row = STANDING_JUMP
    if rules.last_row > STANDING_JUMP:
        pace = abs(coarse_speed(body, rules))
        while row < rules.last_row and pace >= rules.row_from_speed[row + 1]:
            row += 1
    body.jump_row = row
    speed = rules.jump_speed[row]
    if floors_can_move(world) and body.carry_y < 0:
        speed += min(-body.carry_y, rules.lend_speed)
    launch(body, rules, speed)
    if rules.jump_boost:
        boost(body, direction, rules)
    begin_rise(body, rules, world)


def boost(body: Body, direction: Side, rules: Rules) -> None:
    """Add the jump's push, up to one push over top speed, so that a chain of hops has a limit."""
    limit = max(rules.run_speed, rules.sprint_speed) + rules.jump_boost
    room = limit - towards(direction, body.vx)
    body.vx += towards(direction, max(min(rules.jump_boost, room), 0))


def begin_rise(body: Body, rules: Rules, world: Terrain) -> None:
    if rules.variable_jump:
        body.jump_phase = HELD
        body.hold_frames = rules.hold_frames
    if rules.buffer_frames:
        body.buffer_frames = 0
    if rules.dash_speed:
        body.dash_frames = 0
    if is_climbing(body, rules, world):
        body.climbing = False


def release(body: Body, rules: Rules) -> None:
    body.jump_phase = RELEASED
    body.hold_frames = 0
    body.vy = max(body.vy, -rules.release_speed)


def drop_through(body: Body, rules: Rules, world: Terrain) -> None:
    # Start no slower than the platform itself sinks, or it would catch the body again.
    body.vy = rules.fall_start_speed
    if floors_can_move(world):
        body.vy = max(body.vy, body.carry_y)
    depth = rules.pixel
    if rules.slopes and body.ground & SLOPE:
        # A ramp falls away as fast as the body can run.
        stride = max(abs(body.vx), rules.run_speed)
        depth += stride
        body.vy = min(body.vy + stride, rules.fall_speed)
        look_everywhere(body, world)
    body.y += gap_below(body, rules, world, depth, SOLID)
    body.ground = 0
    body.coyote_frames = 0
    body.buffer_frames = 0
    body.events |= DROPPED
