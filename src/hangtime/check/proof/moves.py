"""Bounds on every flight that a profile allows, frame by frame."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from hangtime.kernel.constants import (
    CONVEYOR_LEFT,
    CONVEYOR_RIGHT,
    HELD,
    LADDER,
    NOT_JUMPING,
    RELEASED,
    SPRING,
    STANDING_JUMP,
    UNLIMITED,
)
from hangtime.kernel.gravity import fall
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain

STILL = 0, 0  # as a floor's speeds
MAX_FLIGHT_FRAMES = 20_000  # a body that can stay up longer counts as flying
MAX_CHANGING_FRAMES = 600  # after which a fall is taken to gain no more speed
MAX_CHARGES = 4  # with more air jumps and dashes than this, a body counts as flying
HOVER_FRAMES = 2  # a wall slide can last a frame past the wall's end, and a walk past a ledge's


class Arc(NamedTuple):
    """The most that a flight can do. Later frames are never better than earlier ones."""

    travel: list[int]  # the furthest sideways before each frame
    sink: list[int]  # the least distance down before each frame
    apex: int  # the frame before which `sink` is least

    @property
    def rise(self) -> int:
        return -self.sink[self.apex]

    def stride(self, frame: int) -> int:
        return self.travel[frame + 1] - self.travel[frame]


class Moves(NamedTuple):
    """The arcs that can start from each kind of place."""

    ground: list[Arc]
    drop: Arc  # with no jump
    spring: list[Arc]
    wall: list[Arc]
    air_jump: list[Arc]
    dash: list[Arc]
    ceiling: int  # more than any chain of them rises


class _Curve(NamedTuple):
    """Each frame's least move down and greatest across. The last of each goes on for ever."""

    drops: list[int]
    strides: list[int]


def can_fly(rules: Rules) -> bool:
    charges = rules.air_jumps, rules.dashes if rules.dash_speed else 0
    return UNLIMITED in charges or sum(charges) > MAX_CHARGES


def top_speed(rules: Rules, terrain: Terrain) -> int:
    """The fastest that a body moves itself sideways, and so the most that it takes off with."""
    return max(
        max(rules.run_speed, rules.sprint_speed) + rules.jump_boost,
        rules.wall_jump_push if rules.wall_jump_speed else 0,
        max(rules.dash_speed, rules.dash_diagonal_speed) if rules.dash_speed else 0,
        rules.climb_speed if terrain.kinds & LADDER else 0,
    )


def floor_speeds(rules: Rules, terrain: Terrain) -> tuple[int, int]:
    """The fastest that any floor moves a body across, and up."""
    legs = terrain.legs if rules.moving_platforms else []
    belt = rules.conveyor_speed if terrain.kinds & (CONVEYOR_LEFT | CONVEYOR_RIGHT) else 0
    across = max((abs(leg.vx) for leg in legs), default=0)
    return across + belt, max((max(-leg.vy, 0) for leg in legs), default=0)


def bound_moves(rules: Rules, terrain: Terrain, depth: int, floor: tuple[int, int]) -> Moves | None:
    """For a level `depth` high, off a floor with these speeds across and up.

    None if the body can stay in the air as long as it likes.
    """
    if can_fly(rules):
        return None
    curves = _Curves(rules, terrain, depth, floor)
    drop = curves.drop()
    groups = (
        [*curves.jumps(rules.coyote_frames), drop],
        [drop],
        curves.springs(),
        curves.wall_jumps(),
        list(curves.jumps(0)) if rules.air_jumps else [],
        curves.dashes(),
    )
    every = [curve for group in groups for curve in group]
    rise = max(-sum(min(each, 0) for each in curve.drops) for curve in every)
    ceiling = rise * (MAX_CHARGES + 1) + rules.step_height + 1
    if any(curve.drops[-1] * MAX_FLIGHT_FRAMES < depth + ceiling for curve in every):
        return None
    ground, (dropping,), *others = (
        [_to_arc(curve, depth + ceiling) for curve in _best_of(group)] for group in groups
    )
    return Moves(ground, dropping, others[0], others[1], others[2], others[3], ceiling)


class _Curves:
    def __init__(self, rules: Rules, terrain: Terrain, depth: int, floor: tuple[int, int]) -> None:
        self._rules = rules
        self._depth = depth
        self._has_springs = bool(terrain.kinds & SPRING and rules.spring_speed)
        self._top_speed = top_speed(rules, terrain)
        self._carried, lift = floor
        self._lent_rise = min(lift, rules.lend_speed)
        self._jumping = HELD if rules.variable_jump else NOT_JUMPING

    def jumps(self, coyote_frames: int) -> Iterator[_Curve]:
        rules = self._rules
        for row in range(STANDING_JUMP, rules.last_row + 1):
            strides = self._strides(*self._speeds_in_row(row))
            strides[0] += coyote_frames * self._strides(self._top_speed)[0]  # a longer ledge
            speed = rules.jump_speed[row] + self._lent_rise
            drops = self._drops(row, -speed, self._jumping, is_exact=not self._lent_rise)
            yield _Curve(drops, strides)

    def _speeds_in_row(self, row: int) -> tuple[int, int | None]:
        """The speed at take-off, and any lower limit on running for the rest of the flight."""
        rules = self._rules
        if rules.geared and row < rules.last_row and not rules.jump_boost:
            # In gears, a jump that starts too slowly to sprint stays so.
            slow = max(rules.row_from_speed[row + 1] - 1, rules.run_speed + rules.speed_step - 1)
            if slow < rules.air_sprint_speed:
                return slow, slow
        return self._top_speed, None

    def drop(self) -> _Curve:
        phase = self._jumping if self._rules.wall_slides else NOT_JUMPING
        drops = [0] * HOVER_FRAMES + self._drops_in_any_row(0, phase)
        return _Curve(drops, self._strides(self._top_speed))

    def springs(self) -> list[_Curve]:
        if not self._has_springs:
            return []
        drops = self._drops(STANDING_JUMP, -self._rules.spring_speed, NOT_JUMPING, is_exact=True)
        return [_Curve(drops, self._strides(self._top_speed))]

    def wall_jumps(self) -> list[_Curve]:
        rules = self._rules
        if not rules.wall_jump_speed:
            return []
        strides = self._strides(rules.wall_jump_push)
        strides[0] += rules.wall_reach
        drops = self._drops(STANDING_JUMP, -rules.wall_jump_speed, self._jumping, is_exact=True)
        return [_Curve(drops, strides)]

    def dashes(self) -> list[_Curve]:
        rules = self._rules
        if not rules.dash_speed:
            return []
        straight, diagonal = rules.dash_speed, rules.dash_diagonal_speed
        curves = []
        # A dash downward does no more than a level one, since falling faster is always allowed.
        for across, up in ((max(straight, diagonal), 0), (diagonal, diagonal), (0, straight)):
            after = self._drops_in_any_row(-min(up, rules.dash_end_rise_speed), NOT_JUMPING)
            strides = [self._strides(across)[0]] * rules.dash_frames
            strides += self._strides(min(across, rules.dash_end_speed))
            curves.append(_Curve([-up] * rules.dash_frames + after, strides))
        return curves

    def _strides(self, speed: int, running: int | None = None) -> list[int]:
        """For a take-off at up to this speed, which wears off at the least rate of the air."""
        rules = self._rules
        running = running or max(rules.run_speed, rules.sprint_speed)
        rate = min(rules.air_overspeed_braking, rules.air_braking, rules.air_turning)
        speeds = [max(speed, running)] * 2
        if rate and not rules.geared and speed - running < rate * MAX_CHANGING_FRAMES:
            speeds[1:] = [*range(speed, running, -rate), running]
        if rules.geared:
            speeds = [each + -each % rules.speed_step for each in speeds]
        lent = min(self._carried, rules.lend_speed)
        # A wall within reach can be jumped off, so it must never be more than a frame away.
        least = max(rules.wall_reach if rules.wall_jump_speed else 0, 1)
        return [max(speeds[0] + self._carried, least)] + [
            max(each + lent, least) for each in speeds[1:]
        ]

    def _drops_in_any_row(self, speed: int, phase: int) -> list[int]:
        rows = range(self._rules.last_row + 1)
        lists = [self._drops(row, speed, phase, is_exact=False) for row in rows]
        return [min(frame) for frame in _side_by_side(*lists)]

    def _drops(self, row: int, speed: int, phase: int, *, is_exact: bool) -> list[int]:
        """From exactly this speed or, unless `is_exact`, from any further down.

        Two flights bound all others: one with the button held, and the best of those that were cut
        short by letting go or by a ceiling.
        """
        rules = self._rules
        is_jump = phase == HELD and speed < 0
        held, cut = speed, max(speed, 0)
        drops: list[int] = []
        fallen = 0
        while len(drops) < MAX_CHANGING_FRAMES and fallen <= self._depth:
            cut = min(cut, max(held, -rules.release_speed) if phase == HELD else held)
            before = held, cut
            if not (is_jump and len(drops) < rules.hold_frames):
                held = self._after_gravity(held, row, phase, is_exact=is_exact and held < 0)
            cut = self._after_gravity(cut, row, phase and RELEASED, is_exact=False)
            drops.append(min(held, cut) if rules.gravity_first else min(before))
            fallen += max(drops[-1], 0)
            if before == (held, cut) and held > 0:
                break
        return drops

    def _after_gravity(self, speed: int, row: int, phase: int, *, is_exact: bool) -> int:
        rules = self._rules
        # Gravity changes at these speeds, so a body already falling faster may end up slower.
        changes = () if is_exact else (0, 1 - rules.apex_speed, rules.apex_speed)
        least = rules.fall_speed
        for start in {speed, *(each for each in changes if each > speed)}:
            body = Body(vy=start, jump_row=row, jump_phase=phase)
            fall(body, 0, 0, rules)
            least = min(least, body.vy)
        return least


def _side_by_side(*lists: Sequence[int]) -> Iterator[list[int]]:
    """Like `zip`, with the shorter ones repeating their last."""
    for frame in zip_longest(*lists):
        yield [
            each[-1] if value is None else value for each, value in zip(lists, frame, strict=True)
        ]


def _best_of(curves: Sequence[_Curve]) -> list[_Curve]:
    def covers(first: _Curve, second: _Curve) -> bool:
        return all(a <= b for a, b in _side_by_side(first.drops, second.drops)) and all(
            a >= b for a, b in _side_by_side(first.strides, second.strides)
        )

    kept: list[_Curve] = []
    for curve in curves:
        if not any(covers(other, curve) for other in kept):
            kept = [*(other for other in kept if not covers(curve, other)), curve]
    return kept


def _to_arc(curve: _Curve, depth: int) -> Arc:
    """Long enough to fall `depth`."""
    tail = [curve.drops[-1]] * (depth // curve.drops[-1] + 2)
    drops = list(accumulate(reversed(curve.drops + tail), min))[::-1]
    strides = curve.strides + curve.strides[-1:] * len(drops)
    strides = list(accumulate(reversed(strides), max))[::-1][: len(drops)]
    return Arc(
        travel=list(accumulate(strides, initial=0)),
        sink=list(accumulate(drops[:-1], initial=0)),
        apex=sum(each <= 0 for each in drops),
    )
