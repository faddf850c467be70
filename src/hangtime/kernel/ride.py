"""Being moved by the level: carried by a floor, pushed by a platform, or crushed.

Platforms move before the body does, all at once, across and then vertically. On each axis they
leave the body a range of moves, so their order does not matter and none can pass through it.
"""

from hangtime.kernel.collide import gap_above, gap_below
from hangtime.kernel.constants import (
    CONVEYOR_LEFT,
    CONVEYOR_RIGHT,
    CRUSHED,
    FAR,
    HAZARD,
    HURT,
    MAX_SPEED,
    MOVING,
    SOLID,
    Fixed,
    Position,
)
from hangtime.kernel.nearby import near_any
from hangtime.kernel.paths import left_before, left_of, top_before, top_of
from hangtime.kernel.rules import Rules
from hangtime.kernel.shapes import spans
from hangtime.kernel.slope import slide_across
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain


def floors_can_move(world: Terrain) -> bool:
    return world.kinds & (MOVING | CONVEYOR_LEFT | CONVEYOR_RIGHT) != 0


def ride(body: Body, rules: Rules, world: Terrain) -> None:
    body.carry_y = 0
    if body.ground:
        body.carry_x = 0
    if rules.moving_platforms and world.kinds & MOVING and near_any(body, world, MOVING):
        body.being_moved = True
        if body.ground:
            follow_platforms(body, rules, world)
            follow_conveyor(body, rules)
        be_moved_across(body, rules, world)
        be_moved_vertically(body, rules, world)
        if body.nearby & HAZARD and rules.senses & HAZARD:
            be_run_through(body, rules, world)
        body.being_moved = False
    else:
        follow_conveyor(body, rules)
        if body.carry_x and slide_across(body, rules, world, body.carry_x):
            body.carry_x = 0
    if body.carry_x:
        # This is what stays with the body if it leaves the floor now.
        body.carry_x = max(-rules.lend_speed, min(body.carry_x, rules.lend_speed))


def follow_conveyor(body: Body, rules: Rules) -> None:
    if body.ground & CONVEYOR_LEFT:
        body.carry_x -= rules.conveyor_speed
    if body.ground & CONVEYOR_RIGHT:
        body.carry_x += rules.conveyor_speed


def common_speed(first: Fixed, second: Fixed) -> Fixed:
    """The motion that two floors share: the slower, or none if they disagree."""
    return max(min(first, second), 0) + min(max(first, second), 0)


def follow_platforms(body: Body, rules: Rules, world: Terrain) -> None:
    """Take the velocity of the floors underfoot that end up highest, still ground included."""
    gap_below(body, rules, world, 0, rules.floors)
    supported = body.found != 0
    link = body.first_link
    while link != body.end_link:
        shape = world.shapes[world.link_shape[link]]
        link = world.link_next[link]
        if shape.flags & MOVING and shape.flags & rules.floors:
            left = left_before(world, shape, body.frame)
            top = top_before(world, shape, body.frame)
            if top == body.y + rules.height and -shape.width < left - body.x < rules.width:
                vx = left_of(world, shape, body.frame) - left
                vy = top_of(world, shape, body.frame) - top
                if not supported or vy < body.carry_y:
                    body.carry_x = vx
                    body.carry_y = vy
                elif vy == body.carry_y:
                    body.carry_x = common_speed(body.carry_x, vx)
                supported = True


def within_limit(move: Position) -> Fixed:
    return max(-MAX_SPEED, min(move, MAX_SPEED))


def be_moved_across(body: Body, rules: Rules, world: Terrain) -> None:
    least = -FAR
    most = FAR
    link = body.first_link
    while link != body.end_link:
        shape = world.shapes[world.link_shape[link]]
        link = world.link_next[link]
        if shape.flags & MOVING and shape.flags & SOLID:
            top = top_before(world, shape, body.frame)
            if -shape.height < top - body.y < rules.height:
                was = left_before(world, shape, body.frame) - body.x
                now = left_of(world, shape, body.frame) - body.x
                if was + shape.width <= 0:
                    least = max(least, now + shape.width)
                elif was >= rules.width:
                    most = min(most, now - rules.width)
    moved = within_limit(max(least, min(body.carry_x, most))) if least <= most else 0
    if moved:
        moved -= slide_across(body, rules, world, moved)
    if moved < least or moved > most:
        body.events |= CRUSHED
    if common_speed(moved, body.carry_x) != body.carry_x:
        body.carry_x = 0


def be_moved_vertically(body: Body, rules: Rules, world: Terrain) -> None:
    least = -FAR
    most = FAR
    wanted = body.carry_y
    link = body.first_link
    while link != body.end_link:
        shape = world.shapes[world.link_shape[link]]
        link = world.link_next[link]
        if (
            shape.flags & MOVING
            and shape.flags & rules.floors
            and spans(body, world, shape, body.x, body.x + rules.width)
        ):
            was = top_before(world, shape, body.frame) - body.y
            now = top_of(world, shape, body.frame) - body.y
            if was >= rules.height:
                # A one-way lifts the body if it can, and passes through it if it cannot.
                wanted = min(wanted, now - rules.height)
                if shape.flags & SOLID:
                    most = min(most, now - rules.height)
            elif shape.flags & SOLID and was + shape.height <= 0:
                least = max(least, now + shape.height)
    moved = within_limit(max(least, wanted)) if least <= most else 0
    if moved < 0:
        moved = -gap_above(body, rules, world, -moved)
    elif moved > 0:
        moved = gap_below(body, rules, world, moved, rules.floors)
    body.y += moved
    if moved < least or moved > most:
        body.events |= CRUSHED


def be_run_through(body: Body, rules: Rules, world: Terrain) -> None:
    """Report a hazard so fast that no frame need end with it on the body."""
    link = body.first_link
    while link != body.end_link:
        shape = world.shapes[world.link_shape[link]]
        link = world.link_next[link]
        if shape.flags & MOVING and shape.flags & HAZARD:
            x = left_of(world, shape, body.frame) - body.x
            y = top_of(world, shape, body.frame) - body.y
            old_x = left_before(world, shape, body.frame) - body.x
            old_y = top_before(world, shape, body.frame) - body.y
            if (
                (abs(x - old_x) > shape.width or abs(y - old_y) > shape.height)
                and min(x, old_x) < rules.width
                and max(x, old_x) > -shape.width
                and min(y, old_y) < rules.height
                and max(y, old_y) > -shape.height
            ):
                body.events |= HURT
