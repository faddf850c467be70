"""Sweeps against nearby boxes and ramps. A shape that the body already overlaps never stops it."""

from hangtime.kernel.constants import FRACTION_BITS, MOVING, SLOPE, SOLID, Fixed, Flags, Position
from hangtime.kernel.paths import left_of, top_of
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Shape, Terrain


def in_play(body: Body, rules: Rules, shape: Shape) -> bool:
    return not shape.flags & MOVING or (rules.moving_platforms and not body.being_moved)


def is_ramp(rules: Rules, shape: Shape) -> bool:
    return rules.slopes and shape.flags & SLOPE != 0


def spans(body: Body, world: Terrain, shape: Shape, left: Position, right: Position) -> bool:
    """Whether some of the shape lies between `left` and `right`."""
    return left - shape.width < left_of(world, shape, body.frame) < right


def surface(
    body: Body, rules: Rules, world: Terrain, shape: Shape, left: Position, right: Position
) -> Position:
    """The shape's highest point between `left` and `right`: where a box comes to rest on it."""
    if not is_ramp(rules, shape):
        return top_of(world, shape, body.frame)
    # Measured from the low end, so that a ramp and its mirror image round alike.
    run = right - shape.x if shape.uphill > 0 else shape.x + shape.width - left
    return shape.y + max(shape.rise - (run * shape.gradient >> FRACTION_BITS), 0)


def run_to_height(shape: Shape, height: Position) -> Position:
    """The furthest from a ramp's low end at which it is no higher than `height`."""
    return (((height + 1) << FRACTION_BITS) - 1) // shape.gradient


def shapes_in(
    body: Body,
    rules: Rules,
    world: Terrain,
    left: Position,
    top: Position,
    right: Position,
    bottom: Position,
) -> Flags:
    flags = 0
    link = body.first_link
    while link != body.end_link:
        shape = world.shapes[world.link_shape[link]]
        link = world.link_next[link]
        if (
            spans(body, world, shape, left, right)
            and top < top_of(world, shape, body.frame) + shape.height
            and bottom > surface(body, rules, world, shape, left, right)
            and in_play(body, rules, shape)
        ):
            flags |= shape.flags
    return flags


def shape_gap_across(body: Body, rules: Rules, world: Terrain, distance: Fixed) -> Fixed:
    side = 1 if distance > 0 else -1
    room = abs(distance)
    feet = body.y + rules.height
    body.slope_ahead = 0
    link = body.first_link if room else body.end_link
    while link != body.end_link:
        shape = world.shapes[world.link_shape[link]]
        link = world.link_next[link]
        top = top_of(world, shape, body.frame)
        if feet > top and body.y < top + shape.height and in_play(body, rules, shape):
            left = left_of(world, shape, body.frame)
            gap = left - body.x - rules.width if side > 0 else body.x - left - shape.width
            if is_ramp(rules, shape) and shape.uphill == side and feet <= top + shape.rise:
                gap += run_to_height(shape, top + shape.rise - feet)
                if shape.flags & rules.floors and 0 <= gap <= room:
                    body.slope_ahead = (
                        feet - top if gap < room else max(body.slope_ahead, feet - top)
                    )
                    room = gap
            elif shape.flags & SOLID and 0 <= gap < room:
                body.slope_ahead = 0
                room = gap
    return room if side > 0 else -room


def shape_gap_above(body: Body, rules: Rules, world: Terrain, distance: Fixed) -> Fixed:
    right = body.x + rules.width
    link = body.first_link
    while link != body.end_link:
        shape = world.shapes[world.link_shape[link]]
        link = world.link_next[link]
        if shape.flags & SOLID and spans(body, world, shape, body.x, right):
            gap = body.y - top_of(world, shape, body.frame) - shape.height
            if 0 <= gap < distance and in_play(body, rules, shape):
                distance = gap
    return distance


def is_buried_joint(body: Body, rules: Rules, world: Terrain, shape: Shape, gap: Fixed) -> bool:
    """Where one-way ramps join, the top of the lower is no ledge for a body inside the upper."""
    feet = body.y + rules.height + gap
    return (
        is_ramp(rules, shape)
        and not shape.flags & SOLID
        and feet == shape.y
        and shapes_in(body, rules, world, body.x, feet - 1, body.x + rules.width, feet) & SLOPE != 0
    )


def shape_gap_below(
    body: Body, rules: Rules, world: Terrain, distance: Fixed, floors: Flags
) -> Fixed:
    right = body.x + rules.width
    link = body.first_link
    while link != body.end_link:
        shape = world.shapes[world.link_shape[link]]
        link = world.link_next[link]
        if shape.flags & floors and spans(body, world, shape, body.x, right):
            gap = surface(body, rules, world, shape, body.x, right) - body.y - rules.height
            if (
                0 <= gap <= distance
                and in_play(body, rules, shape)
                and not is_buried_joint(body, rules, world, shape, gap)
            ):
                body.found = shape.flags if gap < distance else body.found | shape.flags
                distance = gap
    return distance
