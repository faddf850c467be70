"""Geared running, as in Super Mario Bros.: push at one of three rates, up to one of two caps."""

from hangtime.kernel.constants import ICE, RUN, Fixed, Flags, Side
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body


def coarse_speed(body: Body, rules: Rules) -> Fixed:
    """The part of the speed that moves the body. It rounds down, so left and right differ."""
    return body.vx - body.vx % rules.speed_step if rules.geared else body.vx


def run_in_gears(body: Body, buttons: Flags, direction: Side, rules: Rules) -> None:
    pace = abs(coarse_speed(body, rules))
    if is_sprinting(body, buttons, direction, pace, rules):
        cap = rules.sprint_speed
        rate = rules.sprint_acceleration
    else:
        cap = rules.run_speed
        fast = body.was_fast or pace >= rules.fast_speed
        rate = rules.fast_acceleration if fast else rules.acceleration
    if body.facing != body.heading:
        rate *= rules.skid_factor
    if body.ground & ICE:
        rate = min(rate, rules.ice_acceleration)
    if body.ground:
        change_gear(body, buttons, direction, pace, rules)

    # With no direction held, friction pushes against any coarse speed.
    coasting = direction == 0 and body.ground != 0
    if direction > 0 or (coasting and body.vx < 0):
        body.vx += rate
        if body.vx >= cap + rules.speed_step:
            body.vx = cap + body.vx % rules.speed_step
    elif direction < 0 or (coasting and body.vx >= rules.speed_step):
        body.vx -= rate
        if body.vx < -cap:
            body.vx = body.vx % rules.speed_step - cap

    if body.vx < 0:
        body.heading = -1
    elif body.vx >= rules.speed_step:
        body.heading = 1


def is_sprinting(body: Body, buttons: Flags, direction: Side, pace: Fixed, rules: Rules) -> bool:
    if body.sprint_frames:
        body.sprint_frames -= 1
    if not body.ground:
        return pace >= rules.air_sprint_speed
    if direction != body.heading:
        return False
    if buttons & RUN:
        body.sprint_frames = rules.sprint_frames
        return True
    return body.sprint_frames > 0


def change_gear(body: Body, buttons: Flags, direction: Side, pace: Fixed, rules: Rules) -> None:
    if pace >= rules.remembered_speed:
        body.was_fast = True
    elif direction or buttons & RUN:
        if direction == body.heading:
            body.was_fast = False
        elif pace < rules.skid_stop_speed:
            body.vx = 0
            body.heading = body.facing
    if direction:
        body.facing = direction
