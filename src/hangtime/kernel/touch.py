"""Reporting what the body is in: hazards, goals, and solids that have closed on it."""

from hangtime.kernel.collide import flags_in
from hangtime.kernel.constants import CRUSHED, FINISHED, GOAL, HAZARD, HURT, SOLID, Fixed, Flags
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain


def senses_anything(rules: Rules, world: Terrain) -> bool:
    return world.kinds & rules.senses != 0


def overlaps(body: Body, rules: Rules, world: Terrain) -> Flags:
    right = body.x + rules.width
    bottom = body.y + rules.height
    return flags_in(body, rules, world, body.x, body.y, right, bottom) & (SOLID | rules.senses)


def report(body: Body, flags: Flags) -> None:
    if flags & HAZARD:
        body.events |= HURT
    if flags & GOAL:
        body.events |= FINISHED
    if flags & SOLID:
        body.events |= CRUSHED


def touch(body: Body, rules: Rules, world: Terrain) -> None:
    """Only where a frame ends counts, so grazing a corner in the middle of one is forgiven."""
    body.inside = overlaps(body, rules, world)
    report(body, body.inside)


def touch_skipped_across(body: Body, rules: Rules, world: Terrain, moved: Fixed) -> None:
    """After a move longer than the body, report what lies between where it was and where it is."""
    left = body.x - moved + rules.width if moved > 0 else body.x + rules.width
    right = body.x if moved > 0 else body.x - moved
    bottom = body.y + rules.height
    report(body, flags_in(body, rules, world, left, body.y, right, bottom) & rules.senses)


def touch_skipped_vertically(body: Body, rules: Rules, world: Terrain, moved: Fixed) -> None:
    top = body.y - moved + rules.height if moved > 0 else body.y + rules.height
    bottom = body.y if moved > 0 else body.y - moved
    right = body.x + rules.width
    report(body, flags_in(body, rules, world, body.x, top, right, bottom) & rules.senses)
