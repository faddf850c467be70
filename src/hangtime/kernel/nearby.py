"""Finding, once a frame, the few shapes that the body could meet in it."""

from hangtime.kernel.constants import MOVING, Index
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain


def near_shapes(body: Body, world: Terrain) -> bool:
    return world.has_shapes and body.first_link != 0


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


def look_around(body: Body, rules: Rules, world: Terrain) -> None:
    """Narrow the body's bucket to the stretch of its list that holds every shape within reach."""
    reach = abs(body.vx) + abs(body.vy) + (rules.reach + world.carry_reach)
    outruns_bucket = reach > world.margin - max(rules.width, rules.height)
    link = all_shapes(world) if outruns_bucket else bucket_at(body, world)
    body.first_link = 0
    if not link:
        return
    left = body.x - reach
    top = body.y - reach
    right = body.x + rules.width + reach
    bottom = body.y + rules.height + reach
    while link:
        shape = world.shapes[world.link_shape[link]]
        if (
            shape.min_x < right
            and shape.max_x > left
            and shape.min_y < bottom
            and shape.max_y > top
        ):
            if world.kinds & MOVING and shape.fast:
                body.first_link = all_shapes(world)
                body.end_link = 0
                break
            if not body.first_link:
                body.first_link = link
            body.end_link = world.link_next[link]
        link = world.link_next[link]
