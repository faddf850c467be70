"""Turning a moving platform's waypoints into the kernel's legs."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hangtime.errors import HangtimeError
from hangtime.kernel.constants import MAX_SPEED, ONE
from hangtime.kernel.terrain import Leg, Shape, Terrain
from hangtime.level.buckets import Buckets
from hangtime.units import to_fixed

MAX_PERIOD_FRAMES = 1 << 30


class Route(NamedTuple):
    """A path as `World.add_solid` took it, with points as offsets in px, y down."""

    offsets: tuple[tuple[float, float], ...]
    speed: float
    pause: int
    loop: bool
    phase: int


def lay_route(route: Route, shapes: list[Shape], terrain: Terrain, buckets: Buckets) -> None:
    """Put shapes that are not yet filed on a path."""
    speed = to_fixed(route.speed, "a path's speed", MAX_SPEED // ONE)
    if speed <= 0 or route.pause < 0:
        raise HangtimeError(
            "a path needs a speed above 0 and a pause of 0 or more, "
            f"got {route.speed} and {route.pause}"
        )
    points = [(to_fixed(dx, "a path's x"), to_fixed(dy, "a path's y")) for dx, dy in route.offsets]
    legs = _legs_through(points, speed, int(route.pause), route.loop)
    if not legs:
        return
    fastest = max(max(abs(leg.vx), abs(leg.vy)) for leg in legs)
    buckets.allow_for(fastest)
    for shape in shapes:
        shape.period = legs[-1].end_frame
        shape.phase = int(route.phase) % shape.period
        shape.first_leg = len(terrain.legs)
        shape.fast = fastest > buckets.slow_speed
        shape.min_x += min(leg.x for leg in legs)
        shape.min_y += min(leg.y for leg in legs)
        shape.max_x += max(leg.x for leg in legs)
        shape.max_y += max(leg.y for leg in legs)
    terrain.legs += legs


def _legs_through(
    points: Sequence[tuple[int, int]], speed: int, pause: int, loop: bool
) -> list[Leg]:
    """Legs from (0, 0) through the points and home again, by the same way unless `loop`.

    Each stretch is covered at exactly `speed`, and its last frame takes what is left over.
    """
    outward = [(0, 0), *points]
    round_trip = [*outward, (0, 0)] if loop else outward + outward[-2::-1]
    legs: list[Leg] = []

    def add(frames: int, x: int, y: int, vx: int, vy: int) -> None:
        start = legs[-1].end_frame if legs else 0
        if start + frames > MAX_PERIOD_FRAMES:
            raise HangtimeError(
                f"a path may take up to {MAX_PERIOD_FRAMES} frames; shorten it or raise its speed"
            )
        if frames:
            legs.append(Leg(start, start + frames, x, y, vx, vy))

    for (x, y), (to_x, to_y) in pairwise(round_trip):
        length = math.hypot(to_x - x, to_y - y)
        if not length:
            continue
        vx = int((to_x - x) * speed / length)
        vy = int((to_y - y) * speed / length)
        steady_frames = math.ceil(length / speed) - 1
        add(steady_frames, x, y, vx, vy)
        x, y = x + vx * steady_frames, y + vy * steady_frames
        add(1, x, y, to_x - x, to_y - y)
        add(pause, to_x, to_y, 0, 0)
    return legs
