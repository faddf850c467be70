"""The dash: a few frames in a straight line, in one of eight directions."""

from hangtime.kernel.constants import DASH, DASHED, DOWN, UNLIMITED, UP, Flags, Side
from hangtime.kernel.move import end_jump, launch
from hangtime.kernel.rules import Rules
from hangtime.kernel.run import towards
from hangtime.kernel.state import Body


def is_dashing(body: Body, rules: Rules) -> bool:
    return rules.dash_speed > 0 and body.dash_frames > 0


def vertical_aim(buttons: Flags) -> Side:
    if buttons & DOWN:
        return 0 if buttons & UP else 1
    return -1 if buttons & UP else 0


def dash(body: Body, buttons: Flags, direction: Side, rules: Rules) -> None:
    if body.dash_frames:
        body.dash_frames -= 1
        if body.dash_frames == 0:
            body.vx = max(-rules.dash_end_speed, min(body.vx, rules.dash_end_speed))
            body.vy = max(body.vy, -rules.dash_end_rise_speed)
    if body.cooldown_frames:
        body.cooldown_frames -= 1
    if body.dashes and body.ground and not body.dash_frames:
        body.dashes = 0

    down = buttons & DASH != 0
    if (
        down
        and not body.dash_down
        and not body.dash_frames
        and not body.cooldown_frames
        and (rules.dashes == UNLIMITED or body.dashes < rules.dashes)
    ):
        start_dash(body, direction, vertical_aim(buttons), rules)
    body.dash_down = down


def start_dash(body: Body, across: Side, vertical: Side, rules: Rules) -> None:
    if across:
        body.facing = across
    elif vertical == 0:
        across = body.facing
    speed = rules.dash_diagonal_speed if across and vertical else rules.dash_speed
    body.vx = towards(across, speed)
    if vertical < 0:
        launch(body, rules, speed)
    else:
        body.vy = 0 if body.ground else towards(vertical, speed)
    end_jump(body, rules)
    body.carry_x = 0
    body.climbing = False
    body.lock_frames = 0
    body.dash_frames = rules.dash_frames
    body.cooldown_frames = rules.cooldown_frames
    if rules.dashes != UNLIMITED:
        body.dashes += 1
    body.events |= DASHED
