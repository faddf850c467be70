"""How fast and how far a body can go on an 8-bit target, and refusing what would go further."""

import math
from typing import NamedTuple

from hangtime.errors import HangtimeError
from hangtime.export.job import Job
from hangtime.export.retro.compiler.ranges import Range
from hangtime.kernel.constants import (
    CONVEYOR_LEFT,
    CONVEYOR_RIGHT,
    FAR,
    LADDER,
    MAX_SPEED,
    ONE,
    SPRING,
    UNLIMITED,
)
from hangtime.kernel.rules import Rules
from hangtime.kernel.terrain import Terrain

TOP_SPEED = 127 * ONE  # a signed byte of whole pixels a frame
EASY_SPEED = 63 * ONE  # the sum of two of these still fits that byte
PLACES = Range(-0x8000 * ONE, 0x7FFF * ONE)
PAGE = 256 * ONE  # a fence on a multiple of this is tested by one byte
BYTE_OF_TILES = 127


class Limits(NamedTuple):
    """In the kernel's fixed point."""

    speed: int
    length: int
    """Of any move or probe."""
    travel: int
    """The furthest that one frame moves the body along an axis."""
    fence_x: Range
    fence_y: Range
    """A body that is beyond these is put back on them before it moves."""


class _Peak(NamedTuple):
    """A setting's speed, and the most that a frame makes of it before it is cut back."""

    setting: str
    value: int
    extra: int = 0
    factor: int = 1


def with_finite_fall(rules: Rules) -> Rules:
    """The fence keeps an unlimited fall under this limit, so it never acts."""
    limit = (TOP_SPEED - _pull(rules)) // ONE * ONE
    speed, fast_speed = (
        max(limit, ONE) if speed == MAX_SPEED else speed
        for speed in (rules.fall_speed, rules.fast_fall_speed)
    )
    return rules._replace(fall_speed=speed, fast_fall_speed=fast_speed)


def find_limits(job: Job, terrain: Terrain) -> Limits:
    """For the job's profile, on its level as whole tiles."""
    rules, scale = with_finite_fall(job.profile.rules), job.profile["scale"]
    for gain in _gains(rules):
        _checked(gain, scale)
    fastest = max(_checked(peak, scale) for peak in _speeds(rules, terrain.kinds))
    speed = EASY_SPEED if fastest <= EASY_SPEED else TOP_SPEED
    length = max(speed, rules.width, rules.corner_correction, rules.wall_reach + ONE, rules.pixel)
    travel = speed + rules.reach + 2 * rules.width  # it may line up with a ladder twice
    margin = travel + length + max(rules.width, rules.height) + 2 * terrain.tile

    def fence(first: int, tiles: int, start: int, beyond: int) -> Range:
        """As near as lets tiles be counted in a byte, if that leaves room for `beyond`."""
        level = Range(first, first + tiles * terrain.tile).hull(Range(start, start))
        whole = PLACES.within(Range(first + PLACES.low, first + PLACES.high))
        near = whole.within(Range(first, first).grown(BYTE_OF_TILES * terrain.tile))
        near, whole = _paged(near.grown(-margin)), _paged(whole.grown(-margin))
        if not whole.holds(level):
            raise HangtimeError(
                f"{job.world.name}: lies from {level.low // ONE:,} to {level.high // ONE:,} px, "
                f"past the 8-bit limit of {whole.low // ONE:,} to {whole.high // ONE:,} px; split "
                "the level, or move its origin"
            )
        wanted = Range(level.low - beyond, level.high)
        return near if near.holds(wanted) and job.own_tiles is None else whole

    leap = _highest_leap(rules, terrain.kinds) + rules.height
    fence_x = fence(terrain.left, terrain.columns, job.start.x, 0 if has_walls(terrain) else FAR)
    fence_y = fence(terrain.top, terrain.rows, job.start.y, leap)
    if job.profile.rules.fall_speed == MAX_SPEED:
        ceiling = -(-(_highest_safe_drop(rules, terrain) + travel) // ONE) * ONE
        if ceiling > min(terrain.top, job.start.y) - (leap if leap < FAR else PAGE):
            raise HangtimeError(
                f"{job.world.name}: with fall.max_speed = inf, a fall through this level can pass "
                f"the 8-bit limit of {rules.fall_speed / ONE / scale:g} px a frame; set it to that "
                "or less"
            )
        fence_y = Range(max(fence_y.low, ceiling), fence_y.high)
    return Limits(speed, length, travel, fence_x, fence_y)


def _paged(room: Range) -> Range:
    return Range(-(-room.low // PAGE) * PAGE, room.high // PAGE * PAGE)


def has_walls(terrain: Terrain) -> bool:
    """Only walls go on above the level."""
    return terrain.tiles[0] != terrain.tiles[1]


def _pull(rules: Rules) -> int:
    """The most that one frame adds to a fall."""
    gravity = max(*rules.rise_gravity, *rules.fall_gravity)
    return gravity + rules.fast_fall_gravity + rules.slide_acceleration


def _gear_rates(rules: Rules) -> dict[str, int]:
    rates = {
        "run.acceleration": rules.acceleration,
        "gears.sprint_acceleration": rules.sprint_acceleration,
        "gears.fast_acceleration": rules.fast_acceleration,
    }
    return rates if rules.geared else {}


def _gains(rules: Rules) -> list[_Peak]:
    """What a frame adds to a speed. Each must leave room for a speed to add to."""
    room = TOP_SPEED - EASY_SPEED
    return [
        _Peak("jump.gravity", max(rules.rise_gravity), room),
        _Peak("fall.gravity", max(rules.fall_gravity), room),
        _Peak("fall.fast_gravity", rules.fast_fall_gravity, room),
        _Peak("wall.slide_acceleration", rules.slide_acceleration, room),
        _Peak("jump.boost", rules.jump_boost, room),
        *(_Peak(key, rate, room, rules.skid_factor) for key, rate in _gear_rates(rules).items()),
    ]


def _speeds(rules: Rules, kinds: int) -> list[_Peak]:
    pull = _pull(rules)
    push = rules.skid_factor * max(_gear_rates(rules).values(), default=0)
    push += rules.jump_boost + rules.speed_step
    peaks = [
        _Peak("run.speed", rules.run_speed, push),
        _Peak("run.sprint_speed", rules.sprint_speed, push),
        _Peak("jump.speed", max(rules.jump_speed)),
        _Peak("fall.max_speed", rules.fall_speed, pull, 2 if rules.fall_limit_slack else 1),
        _Peak("fall.fast_speed", rules.fast_fall_speed, pull),
        _Peak("fall.start_speed", rules.fall_start_speed, pull),
        _Peak("dash.speed", rules.dash_speed, max(pull, push)),
        _Peak("wall.jump_speed", rules.wall_jump_speed),
    ]
    optional = [
        (rules.wall_jump_speed, _Peak("wall.jump_push", rules.wall_jump_push, push)),
        (kinds & LADDER, _Peak("level.climb_speed", rules.climb_speed, max(pull, push))),
        (kinds & SPRING, _Peak("level.spring_speed", rules.spring_speed)),
        (
            kinds & (CONVEYOR_LEFT | CONVEYOR_RIGHT),
            _Peak("level.conveyor_speed", rules.conveyor_speed),
        ),
    ]
    return peaks + [peak for is_on, peak in optional if is_on]


def _checked(peak: _Peak, scale: float) -> int:
    reached = peak.value * peak.factor + peak.extra
    if reached > TOP_SPEED:
        value = math.inf if peak.value == MAX_SPEED else peak.value / ONE / scale
        limit = max(TOP_SPEED - peak.extra, 0) / peak.factor / ONE / scale
        raise HangtimeError(
            f"{peak.setting} = {value:g} is over the 8-bit limit of {limit:g}, as speeds must stay "
            f"within a signed byte ({TOP_SPEED // ONE} px a frame); lower it"
        )
    return reached


def _highest_leap(rules: Rules, kinds: int) -> int:
    """A generous bound on the height gained without a floor or a wall."""
    gravity = min(*rules.rise_gravity, *rules.apex_gravity, *rules.fall_gravity)
    dashes = rules.dashes if rules.dash_speed else 0
    if not gravity or UNLIMITED in (rules.air_jumps, dashes):
        return FAR
    spring = rules.spring_speed if kinds & SPRING else 0
    speed = max(*rules.jump_speed, rules.wall_jump_speed, rules.dash_speed, spring)
    frames = speed // (2 * gravity) + 1 + max(rules.hold_frames, rules.dash_frames * bool(dashes))
    return speed * frames * (1 + rules.air_jumps + dashes)


def _highest_safe_drop(rules: Rules, terrain: Terrain) -> int:
    """The y from which a fall to the level's bottom stays under `rules.fall_speed`."""
    bottom = terrain.top + terrain.rows * terrain.tile
    pull = max(_pull(rules), 1)
    first = max(rules.fall_start_speed, rules.dash_speed, rules.climb_speed) + pull
    return bottom - ((rules.fall_speed - pull) ** 2 - first**2) // (2 * pull)
