"""Reading a recording of a jump."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from hangtime.buttons import parse_buttons
from hangtime.errors import HangtimeError
from hangtime.files import PathLike
from hangtime.table import parse_number, read_columns
from hangtime.units import MAX_COORDINATE_PX

MAX_RECORDED_FRAMES = 250_000
NUMBER_COLUMNS = ("y", "x", "vy", "frame")
FLOOR_SHARE = (
    0.1  # of the range of y: a recording that begins and ends this near one end stood there
)


class Recording(NamedTuple):
    """The state after each frame, in px. Only `y` is needed."""

    y: Sequence[float]
    buttons: Sequence[int] = ()
    x: Sequence[float] = ()
    """Tells a running jump from a standing one."""
    vy: Sequence[float] = ()
    """Tells the two orders of a frame apart."""
    name: str = "the recording"
    notes: tuple[str, ...] = ()
    """What was left out of its file."""


def read_recording(path: PathLike) -> Recording:
    numbers: dict[str, list[float]] = {name: [] for name in NUMBER_COLUMNS}
    buttons: list[int] = []
    first_gaps: dict[str, int] = {}
    for line, (*cells, letters) in read_columns(path, "y", [*NUMBER_COLUMNS[1:], "buttons"]):
        try:
            for name, cell in zip(NUMBER_COLUMNS, cells, strict=True):
                if cell or name == "y":
                    numbers[name].append(_number(name, cell or ""))
                elif cell is not None:
                    first_gaps.setdefault(name, line)
            if letters is not None:
                buttons.append(parse_buttons(letters))
            _check_frames(numbers["frame"], len(numbers["y"]))
        except HangtimeError as error:
            raise HangtimeError(f"{path}, line {line}: {error}") from None
    y, x, vy, _ = ([] if name in first_gaps else each for name, each in numbers.items())
    notes = tuple(
        f"the {name} column was left out, as line {line} has none; give every frame one"
        for name, line in first_gaps.items()
    )
    return Recording(y, buttons, x, vy, str(path), notes)


def _number(name: str, cell: str) -> float:
    if not cell:
        raise HangtimeError(f"has no {name}; give every frame one")
    number = parse_number(cell)
    if not abs(number) <= MAX_COORDINATE_PX:
        raise HangtimeError(f"{name} is {cell[:20]}; give it in px, up to {MAX_COORDINATE_PX:,}")
    return number


def _check_frames(frames: Sequence[float], rows: int) -> None:
    if rows > MAX_RECORDED_FRAMES:
        raise HangtimeError(
            f"is past the limit of {MAX_RECORDED_FRAMES:,} frames; keep a few jumps"
        )
    if rows == len(frames) > 1 and frames[-1] != frames[-2] + 1:
        raise HangtimeError(
            f"frame {frames[-1]:g} follows frame {frames[-2]:g}; give each frame a row, in order"
        )


def check_columns(recording: Recording) -> None:
    for name in ("y", "buttons", "x", "vy"):
        column = getattr(recording, name)
        if len(column) not in (0, len(recording.y)) or not all(map(math.isfinite, column)):
            raise HangtimeError(f"{recording.name}: {name} needs one finite number for each frame")


def differences(values: Sequence[float]) -> list[float]:
    return [after - before for before, after in pairwise(values)]


def jitter(y: Sequence[float]) -> float:
    """About the range of its random errors. Steady gravity leaves no third differences."""
    return median([*map(abs, differences(differences(differences(y))))] or [0])


def with_steady_floor(y: Sequence[float]) -> Sequence[float]:
    """A recording that never holds still, as from a video, with its standing rows made level."""
    if y[0] == y[1] or y[-1] == y[-2]:
        return y
    shake, lowest = jitter(y), max(y)
    floor = median(at for at in y if at >= lowest - 2 * shake)
    return [floor if at >= floor - shake else at for at in y]


def points_up(y: Sequence[float]) -> bool:
    """Whether y grows upward.

    >>> points_up([0, 0, 3, 5, 6, 5, 3, 0, 0]), points_up([9, 9, 6, 4, 3, 4, 6, 9, 9])
    (True, False)
    """
    low, high = min(y, default=0), max(y, default=0)
    for floor in low, high:
        if y and max(abs(y[0] - floor), abs(y[-1] - floor)) < (high - low) * FLOOR_SHARE:
            return floor == low
    # With no one floor to go by: the sharpest changes of speed, take-offs and landings, point up.
    return sum(change**3 for change in differences(differences(y))) > 0
