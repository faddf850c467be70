"""Cutting a recording into legs: the stretches in the air between one push and the next."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from hangtime.design.fitting.recording import Recording, differences
from hangtime.kernel.constants import JUMP

ROUNDING_PX = 1.5  # more than rounding to whole pixels can change a speed by
LASTING_FRAMES = 3  # over which a push has to show, where one row may be misread


class Leg(NamedTuple):
    """A jump or a drop, up to its landing, the next jump in the air, or the recording's end."""

    start: int  # its first row
    y: tuple[float, ...]  # after each frame, from where it began; down is positive
    is_jump: bool
    from_air: bool
    held: tuple[bool, ...] | None  # the jump button on each frame, if it was recorded
    pace: float | None  # sideways speed at the latest take-off; None before the first

    @property
    def moves(self) -> list[float]:
        return differences((0, *self.y))

    @property
    def height(self) -> float:
        return -min(self.y)

    @property
    def rise_frames(self) -> int:
        return self.y.index(min(self.y)) + 1

    @property
    def floor(self) -> float:
        """The level that stops it. Its last move may have been cut short by a landing."""
        return self.y[-1] if self.y[-1] > min(0, *self.y) else math.inf

    @property
    def let_go_early(self) -> bool:
        return self.held is not None and not all(self.held[: self.rise_frames])


def on_ground(y: Sequence[float]) -> list[bool]:
    """For each row, whether the body stands. A rest after a rise is the top of a jump."""
    rests = [(level, len(list(rows))) for level, rows in groupby(y)]
    levels = [level for level, _ in rests]
    floors = {math.floor(max(y))}
    standing: list[bool] = []
    for index, (level, frames) in enumerate(rests):
        row = len(standing)
        came_down = index == 0 or levels[index - 1] < level
        goes_down = index + 1 < len(rests) and levels[index + 1] > level
        if not came_down:
            stands = False
        elif goes_down:
            # In whole pixels, the slow start of a fall rests on each pixel too.
            stands = index == 0 or (frames > 1 and level - y[max(row - 2, 0)] > 2 * ROUNDING_PX)
        else:
            stands = frames > 1 or math.floor(level) in floors
        if stands and frames > 1:
            floors.add(math.floor(level))
        standing += [stands] * frames
    return standing


def find_legs(recording: Recording, *, is_clean: bool) -> list[Leg]:
    """The recording's y must grow downward."""
    y, standing = recording.y, on_ground(recording.y)
    level = _flush(y, standing)
    legs: list[Leg] = []
    pace = None
    for start, end in _spans(y, standing, is_clean):
        if start:
            is_jump = y[start] < y[start - 1]
            origin = level[start - 1] if is_jump else y[start - 1]
        else:
            # Of a jump already under way, only one that has just left the floor can be used.
            is_jump, origin = True, level[standing.index(True)]
            if end < 2 or not 0 < origin - y[0] < 1.5 * (y[0] - y[1]) + ROUNDING_PX:
                continue
        if is_jump:
            x = recording.x
            pace = abs(x[start - 1] - x[start - 2]) if x and start > 1 else 0
        held = tuple(bool(each & JUMP) for each in recording.buttons[start:end])
        from_air = start > 0 and not standing[start - 1]
        path = tuple(at - origin for at in level[start:end])
        legs.append(Leg(start, path, is_jump, from_air, held or None, pace))
    return legs


def _flush(y: Sequence[float], standing: Sequence[bool]) -> Sequence[float]:
    """Some games land a fraction of a pixel into the floor, and drop it as they next jump."""
    rows = list(zip(y, standing, strict=True))
    starts_rising = len(y) > 1 and y[1] < y[0]
    if not starts_rising and all(at % 1 for at, stands in rows if stands):
        return y  # the floor itself lies between pixels
    return [math.floor(at) if stands else at for at, stands in rows]


def _spans(
    y: Sequence[float], standing: Sequence[bool], is_clean: bool
) -> Iterator[tuple[int, int]]:
    """The first row of each leg, and the row after its last."""
    start = None
    for row, stands in enumerate(standing):
        if start is None:
            start = None if stands else row
        elif stands:
            yield start, row + 1
            start = None
        elif row > 1 and _is_push(y, row) and (is_clean or _lasts(y, start, row)):
            yield start, row
            start = row
    if start is not None:
        yield start, len(y)


def _is_push(y: Sequence[float], row: int) -> bool:
    """Whether a move is faster upward than gravity could leave it, rounding allowed for."""
    before, move = y[row - 1] - y[row - 2], y[row] - y[row - 1]
    is_whole = not (before % 1 or move % 1 or y[row] % 1)
    return move < 0 and before - move > (ROUNDING_PX if is_whole else ROUNDING_PX / 8)


def _lasts(y: Sequence[float], start: int, row: int) -> bool:
    """Whether a push changes the mean speed too, which a misread row or jitter hardly does."""
    if not start + LASTING_FRAMES < row <= len(y) - LASTING_FRAMES:
        return False
    first, middle, last = y[row - 1 - LASTING_FRAMES : row + LASTING_FRAMES : LASTING_FRAMES]
    return (middle - first) - (last - middle) > ROUNDING_PX * LASTING_FRAMES
