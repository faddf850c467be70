"""What a recording shows of when a jump may start."""

import math
from collections.abc import Sequence
from itertools import pairwise

from hangtime.design.fitting.legs import Leg, on_ground
from hangtime.design.fitting.recording import Recording
from hangtime.kernel.constants import JUMP
from hangtime.profile.setting import Value

MAX_GRACE_FRAMES = 12  # the longest coyote time or buffer that is believed
LAGS = (0, 1, 2, 3, -1)  # frames by which a log may show a press before its effect


def presses(buttons: Sequence[int]) -> list[int]:
    down = [bool(each & JUMP) for each in buttons]
    return [row for row, now in enumerate(down) if now and not (row and down[row - 1])]


def button_lag(buttons: Sequence[int], legs: Sequence[Leg]) -> int:
    """The shift of the buttons that puts a press on every take-off, or 0."""
    pressed = set(presses(buttons))
    starts = [leg.start for leg in legs if leg.is_jump]
    return next((lag for lag in LAGS if all(row - lag in pressed for row in starts)), 0)


def control_settings(recording: Recording, legs: Sequence[Leg]) -> dict[str, Value]:
    """Only those for which there is evidence."""
    standing = on_ground(recording.y)
    take_offs = {leg.start for leg in legs if leg.is_jump}
    pressed = presses(recording.buttons)
    settings = _trigger(recording.buttons, standing, legs, pressed) if pressed else {}
    refused = any(row and not standing[row - 1] for row in set(pressed) - take_offs)
    if most := _most_air_jumps(legs):
        is_counted = refused or not pressed or settings.get("jump.trigger") == "held"
        settings["jump.air_jumps"] = most if is_counted else math.inf
    elif refused:
        settings["jump.air_jumps"] = 0
    return settings


def _trigger(
    buttons: Sequence[int], standing: Sequence[bool], legs: Sequence[Leg], pressed: Sequence[int]
) -> dict[str, Value]:
    fresh = set(pressed)
    unprompted = [leg.start for leg in legs if leg.is_jump and leg.start not in fresh]
    waits = any(
        buttons[row] & JUMP and standing[row - 1] and standing[row]
        for row in range(1, len(buttons))
    )
    if not waits and all(buttons[row] & JUMP for row in unprompted):
        return {"jump.trigger": "held"} if unprompted else {}
    ages = [
        next((age for age in range(1, MAX_GRACE_FRAMES + 1) if row - age in fresh), 0)
        for row in unprompted
    ]
    if any(ages):
        return {"jump.trigger": "press", "jump.buffer_frames": max(ages)}
    return {"jump.trigger": "press"}


def _most_air_jumps(legs: Sequence[Leg]) -> int:
    most = count = 0
    for before, leg in pairwise(legs):
        in_coyote_time = not before.is_jump and len(before.y) <= MAX_GRACE_FRAMES
        count = count + 1 if leg.from_air and not in_coyote_time else 0
        most = max(most, count)
    return most
