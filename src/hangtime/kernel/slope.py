"""Moving sideways over ground that is not level: ramps, and lips too low to count as walls."""

from hangtime.kernel.collide import gap_above, gap_across, gap_below
from hangtime.kernel.constants import SLOPE, SOLID, Fixed
from hangtime.kernel.nearby import look_everywhere, near_shapes
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain
from hangtime.kernel.touch import overlaps


def slide_across(body: Body, rules: Rules, world: Terrain, distance: Fixed) -> Fixed:
    """Move sideways as far as possible, and return what is left of the distance."""
    moved = gap_across(body, rules, world, distance)
    body.x += moved
    if moved == distance:
        return 0
    if near_shapes(body, world):
        return walk_uphill(body, rules, world, distance - moved)
    return distance - moved


def walk_uphill(body: Body, rules: Rules, world: Terrain, rest: Fixed) -> Fixed:
    """Go up, across and down again, once for each ramp or lip in the way."""
    while rest:
        # No slope is steeper than 45 degrees, so a lift as long as the move is enough.
        lift = min(abs(rest), body.slope_ahead)
        if body.ground:
            lift = max(lift, rules.step_height)
        if lift == 0:
            break
        lift = gap_above(body, rules, world, lift)
        body.y -= lift
        moved = gap_across(body, rules, world, rest)
        if moved == 0:
            body.y += lift
            break
        body.x += moved
        rest -= moved
        body.y += gap_below(body, rules, world, lift, rules.floors)
    return rest


def walk_downhill(body: Body, rules: Rules, world: Terrain) -> None:
    """Keep the feet on ground that fell away under this frame's sideways move."""
    stride = abs(body.vx) + abs(body.carry_x) + rules.speed_step
    drop = gap_below(body, rules, world, stride + rules.step_height, rules.floors)
    on_slope = rules.slopes and (body.found | body.ground) & SLOPE != 0
    if body.found and (on_slope or drop <= rules.step_height):
        body.y += drop
    else:
        body.found = 0


def lift_onto_slope(body: Body, rules: Rules, world: Terrain) -> None:
    """A box rests on a ramp by its corner, so feet put on the surface leave that corner buried."""
    look_everywhere(body, world)
    if overlaps(body, rules, world) & SOLID:
        lift = rules.width
        body.y -= lift
        drop = gap_below(body, rules, world, lift, SOLID)
        body.y += drop if body.found & SLOPE else lift
