"""Gravity, and the limits on falling."""

from hangtime.kernel.constants import DOWN, HELD, RELEASED, Fixed, Flags, Side
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.wall import slide_down_wall


def fall(body: Body, buttons: Flags, direction: Side, rules: Rules) -> None:
    if rules.hold_frames and body.hold_frames:
        body.hold_frames -= 1
        return
    diving = rules.fast_fall_speed > 0 and body.vy >= 0 and buttons & DOWN != 0
    gravity = gravity_now(body, rules)
    body.vy += gravity
    if diving:
        body.vy = min(body.vy + rules.fast_fall_gravity, rules.fast_fall_speed)
    elif body.vy > rules.fall_speed and limit_acts(body, rules):
        body.vy = rules.fall_speed
    if rules.wall_slides and body.wall and body.wall == direction and body.vy > 0 and not diving:
        slide_down_wall(body, rules)


def gravity_now(body: Body, rules: Rules) -> Fixed:
    if (
        rules.apex_speed
        and body.jump_phase == HELD
        and -rules.apex_speed < body.vy < rules.apex_speed
    ):
        return rules.apex_gravity[body.jump_row]
    if body.vy >= 0 or (rules.release_falls and body.jump_phase == RELEASED):
        return rules.fall_gravity[body.jump_row]
    return rules.rise_gravity[body.jump_row]


def limit_acts(body: Body, rules: Rules) -> bool:
    """A soft limit looks only at the speed's fraction of a pixel, so a fall can slip past it."""
    return (
        rules.fall_limit_slack == 0
        or body.vy % rules.pixel >= rules.fall_limit_slack
        # Some gravities never make such a fraction, and their falls must not grow without end.
        or body.vy > 2 * rules.fall_speed
    )
