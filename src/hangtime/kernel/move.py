"""Spending the frame's velocity: across, then up or down."""

from hangtime.kernel.collide import gap_above, gap_across, gap_below
from hangtime.kernel.constants import BUMPED, HIT_WALL, LANDED, NOT_JUMPING, RELEASED, Fixed
from hangtime.kernel.corner import slip_round_corner
from hangtime.kernel.nearby import near_shapes
from hangtime.kernel.rules import Rules
from hangtime.kernel.slope import slide_across, walk_downhill
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain
from hangtime.kernel.touch import senses_anything, touch_skipped_across, touch_skipped_vertically


def move_across(body: Body, rules: Rules, world: Terrain, distance: Fixed) -> None:
    if distance == 0:
        if body.wall and gap_across(body, rules, world, body.wall):
            body.wall = 0
        return
    rest = slide_across(body, rules, world, distance)
    if rest:
        side = 1 if distance > 0 else -1
        if body.wall != side:
            body.events |= HIT_WALL
            body.impact_x = body.vx
            body.wall_y = body.y
        body.wall = side
        body.vx = 0
        distance -= rest
    else:
        body.wall = 0
    if senses_anything(rules, world) and (distance > rules.width or distance < -rules.width):
        touch_skipped_across(body, rules, world, distance)


def move_vertically(body: Body, rules: Rules, world: Terrain) -> None:
    if body.vy < 0:
        rise(body, rules, world)
    # A rise that a ceiling stops may leave the body touching a floor.
    if body.vy >= 0:
        descend(body, rules, world)


def descend(body: Body, rules: Rules, world: Terrain) -> None:
    if body.ground and near_shapes(body, world):
        walk_downhill(body, rules, world)
    else:
        moved = gap_below(body, rules, world, body.vy, rules.floors)
        body.y += moved
        if senses_anything(rules, world) and moved > rules.height:
            touch_skipped_vertically(body, rules, world, moved)
    find_footing(body, rules)


def rise(body: Body, rules: Rules, world: Terrain) -> None:
    rest = -body.vy
    moved = gap_above(body, rules, world, rest)
    body.y -= moved
    if senses_anything(rules, world) and moved > rules.height:
        touch_skipped_vertically(body, rules, world, -moved)
    if moved == rest:
        return
    if rules.corner_correction and slip_round_corner(
        body, rules, world, rules.corner_correction, -1
    ):
        rest -= moved
        moved = gap_above(body, rules, world, rest)
        body.y -= moved
        if senses_anything(rules, world) and moved > rules.height:
            touch_skipped_vertically(body, rules, world, -moved)
    if moved < rest:
        body.events |= BUMPED
        body.impact_y = body.vy
        body.vy = 0
        if rules.variable_jump and body.jump_phase:
            body.jump_phase = RELEASED
            body.hold_frames = 0


def find_footing(body: Body, rules: Rules) -> None:
    """Stand on what the latest downward sweep found: land, stay, or start to fall."""
    if body.found:
        if not body.ground:
            body.events |= LANDED
            body.impact_y = body.vy
            body.vy = 0
            end_jump(body, rules)
            refill(body, rules)
    elif body.ground:
        body.vy = rules.fall_start_speed
    body.ground = body.found


def end_jump(body: Body, rules: Rules) -> None:
    """From here on the jump button has no hold on the flight."""
    if rules.variable_jump:
        body.jump_phase = NOT_JUMPING
        body.hold_frames = 0


def refill(body: Body, rules: Rules) -> None:
    """Give back what a body spends in the air."""
    if rules.air_jumps:
        body.air_jumps = 0
    if rules.wall_jump_speed:
        body.wall_jumps = 0
        body.lock_frames = 0
    if rules.slide_acceleration:
        body.slide_gain = 0


def launch(body: Body, rules: Rules, speed: Fixed) -> None:
    """Leave the ground upward, with no grace period for a jump on top."""
    body.vy = -speed
    body.ground = 0
    if rules.coyote_frames:
        body.coyote_frames = 0
