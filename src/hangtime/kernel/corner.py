"""Slipping round a corner that the body only just catches."""

from hangtime.kernel.collide import gap_above, gap_across, gap_below
from hangtime.kernel.constants import SOLID, Fixed, Side
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain


def way_round(body: Body, rules: Rules, world: Terrain, reach: Fixed, vertical: Side) -> Fixed:
    """The least of a signed `reach` that clears what is above or below, or 0 if none does.

    Goes aside as far as the opening does, edges into it, and comes back flush with the corner.
    """
    x = body.x
    aside = gap_across(body, rules, world, reach)
    # Overlapping the corner for a moment, the body is stopped only by the opening's far side.
    body.y += vertical
    aside = gap_across(body, rules, world, aside)
    body.y -= vertical
    if aside == 0:
        return 0
    body.x += aside
    free = (
        gap_above(body, rules, world, 1)
        if vertical < 0
        else gap_below(body, rules, world, 1, SOLID)
    )
    shift = 0
    if free:
        body.y += vertical
        shift = aside + gap_across(body, rules, world, -aside)
        body.y -= vertical
    body.x = x
    return shift


def slip_round_corner(
    body: Body, rules: Rules, world: Terrain, reach: Fixed, vertical: Side
) -> bool:
    """Take the nearer way round, never against the body's motion. A tie has no way round."""
    to_left = -way_round(body, rules, world, -reach, vertical) if body.vx <= 0 else 0
    to_right = way_round(body, rules, world, reach, vertical) if body.vx >= 0 else 0
    if to_left == to_right:
        return False
    if to_left == 0 or 0 < to_right < to_left:
        body.x += to_right
    else:
        body.x -= to_left
    return True
