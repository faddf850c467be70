"""How much earlier or later a jump can be pressed. Runs both as Python and compiled."""

from collections.abc import Sequence

from hangtime.check.guide import FOOTING, Guide, column_at, row_at
from hangtime.check.physics import Physics, advance
from hangtime.check.space import Plan
from hangtime.check.states import copy_body
from hangtime.kernel.constants import (
    AIR_JUMPED,
    DIED,
    JUMP,
    JUMPED,
    MOVING,
    SLOPE,
    SPRANG,
    WALL_JUMPED,
)
from hangtime.kernel.state import Body

ANY_JUMP = JUMPED | AIR_JUMPED | WALL_JUMPED
PATIENCE_FRAMES = 30  # how much longer than the original a mistimed flight may take
SAME_PLATFORM_WIDTHS = 3  # body widths within which two places on a slope or a lift count as one

type Flight = tuple[Sequence[int], Body, Body, Body]
"""Buttons by frame, the body well before the press and after landing, and a spare body."""


def has_arrived(plan: Plan, body: Body) -> bool:
    if plan.finish:
        return body.events & plan.finish != 0
    return plan.min_x <= body.x <= plan.max_x and plan.min_y <= body.y <= plan.max_y


def has_footing(body: Body) -> bool:
    return body.ground != 0 or body.climbing


def is_press(plan: Plan, inputs: Sequence[int], frame: int, can_take_off: bool) -> bool:
    """Where holding the button repeats the jump, each take-off counts as a press of its own."""
    is_fresh = frame == 0 or inputs[frame - 1] & JUMP == 0
    return inputs[frame] & JUMP != 0 and (is_fresh or (plan.jumps_while_held and can_take_off))


def leeway(
    physics: Physics, plan: Plan, guide: Guide, flight: Flight, press: int, way: int, limit: int
) -> int:
    """By how many frames, up to `limit`, a press can move earlier (`way` -1) or later (1)."""
    frames = 0
    while frames < limit and still_works(physics, plan, guide, flight, press, way * (frames + 1)):
        frames += 1
    return frames


def still_works(
    physics: Physics, plan: Plan, guide: Guide, flight: Flight, press: int, shift: int
) -> bool:
    """Whether the flight ends on the same floor with this press moved, and all else as it was."""
    inputs, before, after, body = flight
    if press + shift < before.frame:
        return False
    release = press
    while release < after.frame and inputs[release] & JUMP:
        release += 1
    copy_body(body, before)
    for frame in range(before.frame, after.frame + abs(shift) + PATIENCE_FRAMES):
        buttons = int(inputs[min(frame, after.frame - 1)])
        if press + shift <= frame < release + shift:
            buttons |= JUMP
        elif min(press, press + shift - 1) <= frame < release or frame >= after.frame:
            buttons &= ~JUMP
        advance(physics, body, buttons)
        if body.events & DIED:
            return False
        # Held through a landing, the press would lean on the timing of the jump before.
        is_idle = not (body.events & ANY_JUMP or body.buffer_frames)
        if plan.jumps_while_held and frame == press + shift and is_idle:
            return False
        if has_arrived(plan, body):
            return True
        has_jumped = frame > press + max(shift, 0)
        if has_jumped and not has_arrived(plan, after) and share_floor(guide, body, after):
            return True
    return False


def share_floor(guide: Guide, first: Body, second: Body) -> bool:
    left = min(first.x, second.x)
    right = max(first.x, second.x)
    if (
        (first.climbing and second.climbing)
        or first.ground & second.ground & (MOVING | SLOPE)
        or first.events & second.events & SPRANG
    ):
        return right - left <= SAME_PLATFORM_WIDTHS * guide.width
    if not (first.ground and second.ground and first.y == second.y):
        return False
    row = row_at(guide, first.y + guide.height - 1)
    for column in range(column_at(guide, left) + 1, column_at(guide, right + guide.width - 1)):
        if not guide.cells[row * guide.columns + column] & FOOTING:
            return False
    return True
