"""Putting a body into a world."""

import os

from hangtime.errors import HangtimeError
from hangtime.files import PathLike
from hangtime.kernel.constants import NOT_JUMPING, ONE, SOLID
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.step import settle, start
from hangtime.level.load import load_level
from hangtime.level.world import Point, World

NUDGE_STEPS = 8  # places tried each way along an axis when a body has grown


def as_world(world: World | PathLike) -> World:
    if isinstance(world, World):
        return world
    if not isinstance(world, str | os.PathLike):
        raise HangtimeError(
            f"a world is a World, a path or a bundled level's name, not a {type(world).__name__}; "
            "make one with World.from_rows, from_array or from_rects"
        )
    return load_level(world)


def feet_of(body: Body, rules: Rules) -> tuple[int, int]:
    """The middle of its bottom edge, in the kernel's coordinates."""
    return body.x + rules.width // 2, body.y + rules.height


def spawn(rules: Rules, world: World, feet: Point | None = None, frame: int = 0) -> Body:
    """A body at rest with the middle of its feet at `feet`, or at the world's start."""
    feet = world.start if feet is None else feet
    if feet is None:
        raise HangtimeError(
            f"{world.name}: has no start; mark one (@ in a text level, an object called Player in "
            "an editor), name it with --start, or pass start=(x, y)"
        )
    if frame < 0:
        raise HangtimeError(f"frame must be 0 or more, got {frame}")
    x, y = world.point_in_kernel(feet)
    body = Body(x=x - rules.width // 2, y=y - rules.height, frame=frame)
    start(body, rules, world.terrain)
    if body.inside & SOLID:
        column, row = world.cell_at(feet[0], world.flip(y - 1, 1) / ONE)
        raise HangtimeError(
            f"{world.name}, line {row + 1}, column {column + 1}: a body of {rules.width / ONE:g} x "
            f"{rules.height / ONE:g} px starts inside a wall there; move the start, clear the "
            "tiles round it, or make body.width and body.height smaller"
        )
    return body


def adapt(body: Body, old: Rules, new: Rules, world: World) -> None:
    """Carry a body over to other rules."""
    # The kernel neither reads nor clears the state of a move that is off.
    if not new.dash_speed:
        body.dash_frames = body.cooldown_frames = body.dashes = 0
    if not new.variable_jump:
        body.jump_phase = NOT_JUMPING
    if not new.wall_jump_speed:
        body.wall_jumps = body.lock_frames = 0
    if not new.air_jumps:
        body.air_jumps = 0
    if not new.slide_acceleration:
        body.slide_gain = 0
    body.climbing &= new.climb_speed > 0
    body.sliding &= new.wall_slides
    body.hold_frames = min(body.hold_frames, new.hold_frames)
    body.coyote_frames = min(body.coyote_frames, new.coyote_frames)
    body.buffer_frames = min(body.buffer_frames, new.buffer_frames)
    if (new.width, new.height) != (old.width, old.height):
        _resize(body, old, new, world)
    body.inside |= SOLID  # have the kernel look again, as other things may count now


def _resize(body: Body, old: Rules, new: Rules, world: World) -> None:
    """Keep the feet where they are, then shift by no more than the growth if that makes it fit."""
    x = body.x + old.width // 2 - new.width // 2
    y = body.y + old.height - new.height
    wider, taller = max(new.width - old.width, 0), max(new.height - old.height, 0)
    shifts = {
        (wider * across // (2 * NUDGE_STEPS), taller * down // NUDGE_STEPS)
        for across in range(-NUDGE_STEPS, NUDGE_STEPS + 1)
        for down in range(NUDGE_STEPS + 1)
    }
    vy = body.vy
    for dx, dy in [*sorted(shifts, key=lambda shift: (shift[1], abs(shift[0]), shift[0])), (0, 0)]:
        body.x, body.y, body.vy = x + dx, y + dy, vy
        settle(body, new, world.terrain)
        if not body.inside & SOLID:
            break
