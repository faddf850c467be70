"""Finding, once a frame, the few shapes that the body could meet in it."""

from hangtime.kernel.constants import MOVING, Flags, Index
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain


def near_shapes(body: Body, world: Terrain) -> bool:
    return world.has_shapes and body.first_link != 0


def near_any(body: Body, world: Terrain, flags: Flags) -> bool:
    return near_shapes(body, world) and body.nearby & flags != 0


def all_shapes(world: Terrain) -> Index:
    return world.buckets[world.bucket_columns * world.bucket_rows]


def bucket_at(body: Body, world: Terrain) -> Index:
    column = (body.x - world.left) >> world.bucket_shift
    row = (body.y - world.top) >> world.bucket_shift
    if column < 0:
        column = 0
    elif column >= world.bucket_columns:
        column = world.bucket_columns - 1
    if row < 0:
        row = 0
    elif row >= world.bucket_rows:
        row = world.bucket_rows - 1
    return world.buckets[row * world.bucket_columns + column]


def outruns_bucket(body: Body, rules: Rules, world: Terrain) -> bool:
    """Whether this frame could take the body beyond the shapes that its bucket lists."""
    limit = (world.margin - max(rules.width, rules.height) - rules.reach - world.carry_reach) >> 1
    return not (-limit <= body.vx <= limit and -limit <= body.vy <= limit)


def look_around(body: Body, rules: Rules, world: Terrain) -> None:
    body.first_link = 0
    link = bucket_at(body, world)
    if outruns_bucket(body, rules, world):
        link = all_shapes(world)
    if link:
        narrow_down(body, rules, world, link)


def look_everywhere(body: Body, world: Terrain) -> None:
    """For the rare move that goes further than `look_around` allows for."""
    body.first_link = all_shapes(world)
    body.end_link = 0
    body.nearby = world.kinds


def narrow_down(body: Body, rules: Rules, world: Terrain, link: Index) -> None:
    """Keep the stretch of a list that holds every shape within this frame's reach."""
    reach = abs(body.vx) + abs(body.vy) + (rules.reach + world.carry_reach)
    left = body.x - reach
    top = body.y - reach
    right = body.x + reach + rules.width
    bottom = body.y + reach + rules.height
    body.nearby = 0
    while link:
        shape = world.shapes[world.link_shape[link]]
        if (
            shape.min_x < right
            and shape.max_x > left
            and shape.min_y < bottom
            and shape.max_y > top
        ):
            if world.kinds & MOVING and shape.fast:
                look_everywhere(body, world)
                break
            body.nearby |= shape.flags
            if not body.first_link:
                body.first_link = link
            body.end_link = world.link_next[link]
        link = world.link_next[link]
