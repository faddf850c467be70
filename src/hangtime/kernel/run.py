"""Running: move the speed towards what the player asks for."""

from hangtime.kernel.constants import FRACTION_BITS, ICE, LEFT, RIGHT, RUN, Fixed, Flags, Side
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body


def steering(buttons: Flags, stick: int) -> Side:
    """The stick wins over the buttons, and left with right cancel."""
    if stick:
        return 1 if stick > 0 else -1
    if buttons & RIGHT:
        return 0 if buttons & LEFT else 1
    return -1 if buttons & LEFT else 0


def towards(side: Side, speed: Fixed) -> Fixed:
    return speed if side > 0 else -speed if side < 0 else 0


def run(body: Body, buttons: Flags, stick: int, direction: Side, rules: Rules) -> None:
    top_speed = rules.sprint_speed if rules.sprint_speed and buttons & RUN else rules.run_speed
    if stick:
        top_speed = top_speed * abs(stick) >> FRACTION_BITS
    target = towards(direction, top_speed)
    if direction:
        body.facing = direction
    if not rules.inertia and not body.ground & ICE:
        body.vx = target
    elif body.vx != target:
        rate = run_rate(body, direction, top_speed, rules)
        if body.ground & ICE:
            rate = min(rate, rules.ice_acceleration)
        if body.vx < target:
            body.vx = min(body.vx + rate, target)
        else:
            body.vx = max(body.vx - rate, target)


def run_rate(body: Body, direction: Side, top_speed: Fixed, rules: Rules) -> Fixed:
    if direction == 0:
        return rules.braking if body.ground else rules.air_braking
    speed = body.vx if direction > 0 else -body.vx
    if speed < 0:
        return rules.turning if body.ground else rules.air_turning
    if speed > top_speed:
        return rules.overspeed_braking if body.ground else rules.air_overspeed_braking
    return rules.acceleration if body.ground else rules.air_acceleration
