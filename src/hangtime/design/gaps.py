"""The jump chart: how wide a gap one jump crosses, to ledges above and below."""

import math
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import count
from typing import NamedTuple

from hangtime.design.arc import measure
from hangtime.design.flight import SPRINT, Track, single_jump
from hangtime.design.quantities import check_tile
from hangtime.errors import HangtimeError
from hangtime.kernel.constants import JUMPED, ONE, RIGHT
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.step import step
from hangtime.profile.load import ProfileLike, load_profile

MAX_DEPTH_TILES = 200
MAX_LEDGES = 2000
SHUFFLE_FRAMES = 8


class Crossing(NamedTuple):
    """The widest gap, and how to cross it: hold right, run and, after `wait_frames`, jump."""

    gap: int
    """In whole px, between the edges of the ledges."""
    foothold: float
    """How near, in px, the back of the body is to the edge: as near as it can always get."""
    wait_frames: int
    """Of coyote time."""


class Ledge(NamedTuple):
    height: float
    """In px above the take-off; negative is below it."""
    standing: Crossing | None
    """From rest. None if it is out of reach."""
    running: Crossing | None
    """From top speed."""


def jump_chart(profile: ProfileLike = "modern", *, tile: float = 16, depth: int = 4) -> list[Ledge]:
    """A ledge for each whole tile of height, from the highest in reach to `depth` tiles down.

    It is one held jump to the right, with no dash, wall jump or jump in the air.

    >>> [(ledge.height, ledge.running.gap) for ledge in jump_chart("nes", depth=1)]
    [(32, 21), (16, 24), (0, 26), (-16, 27)]
    """
    profile = load_profile(profile)
    check_tile(tile)
    if not 0 <= depth <= MAX_DEPTH_TILES:
        raise HangtimeError(f"depth must be from 0 to {MAX_DEPTH_TILES} tiles, got {depth}")
    single = profile.replace({"jump.air_jumps": 0})
    highest = max(measure(single, None, running).height for running in (False, True))
    if highest / tile > MAX_LEDGES:
        raise HangtimeError(f"the jump is over {MAX_LEDGES:,} tiles high; use larger tiles")
    heights = [tiles * tile for tiles in range(math.floor(highest / tile), -depth - 1, -1)]
    levels = [round(height * ONE) for height in heights]
    standing, running = (_widest(single_jump(profile), levels, each) for each in (False, True))
    return [Ledge(*each) for each in zip(heights, standing, running, strict=True)]


def _widest(rules: Rules, levels: Sequence[int], running: bool) -> list[Crossing | None]:
    track = Track()
    body = track.on_edge(rules, SPRINT if running else 0)
    origin, grain = copy(body), _grain(track, rules)
    best: list[Crossing | None] = [None] * len(levels)
    for wait in count():
        path = list(_path(track, copy(body), rules, origin, levels[-1]))
        if not path:
            break
        foothold = math.gcd(grain, *(x for x, _ in path))
        for index, reach in _reaches(path, levels):
            gap = max((reach + rules.width - foothold - 1) // ONE, 0)
            if (old := best[index]) is None or gap > old.gap:
                best[index] = Crossing(gap, foothold / ONE, wait)
        if not running:
            break
        step(body, SPRINT, 0, rules, track.world.terrain)
    return best


def _grain(track: Track, rules: Rules) -> int:
    """How finely a body can be placed by starting and stopping, wherever it began."""
    body = track.run_up(rules)
    start, grain = body.x, 0
    for buttons in (RIGHT, 0, SPRINT, 0):
        for _ in range(SHUFFLE_FRAMES):
            step(body, buttons, 0, rules, track.world.terrain)
            grain = math.gcd(grain, body.x - start)
    return grain or ONE


def _path(
    track: Track, body: Body, rules: Rules, origin: Body, lowest: int
) -> Iterator[tuple[int, int]]:
    """For each frame of a jump, how far it goes across and the height at which it does so.

    A frame moves across first, so that is the height which the frame before it reached.
    """
    height = origin.y - body.y
    for frame in track.fly(body, rules, None, SPRINT):
        if frame == 1 and not body.events & JUMPED:
            return
        yield body.x - origin.x, height
        height = origin.y - body.y
        if height < lowest and body.vy > 0:
            return


def _reaches(path: Sequence[tuple[int, int]], levels: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The index of each level that the path reaches, and the furthest it gets at or above it."""
    index = len(levels) - 1
    for x, height in reversed(path):
        while index >= 0 and height >= levels[index]:
            yield index, x
            index -= 1
