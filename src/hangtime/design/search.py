"""Finding the value of one setting at which a measurement comes out right."""

import math
from collections.abc import Callable, Iterator
from itertools import count

from hangtime.kernel.constants import ONE
from hangtime.profile.profile import Profile
from hangtime.profile.settings import MAX_SPEED_PX

FINEST = 1 / ONE  # the least change of a setting that the kernel notices
BYTE = 1 / 256  # multiples of this need one byte of fraction on an 8-bit machine
TOLERANCE_PX = 1 / 256
DECIMALS = 5  # enough to tell any two multiples of FINEST apart
SECANT_TRIES = 5  # after these, every other try halves the range
MAX_STRIDE = 4  # as a ratio, until the answer is bracketed; a wild try can fly for very long

type Miss = Callable[[Profile], float]
"""How far over (above 0) or short (below 0) a profile is; 0 if it will do."""


def excess(length: float, wanted: float) -> float:
    """The miss of a length, which may be a hair over and never short."""
    return 0 if 0 <= length - wanted < TOLERANCE_PX else length - wanted


def tidy(value: float) -> float:
    """The way to write a value in a file: exact if it is a round one, else in few digits."""
    return value if value % BYTE == 0 else round(round(value * ONE) / ONE, DECIMALS)


def roundest_first(value: float, reach: float) -> Iterator[float]:
    """Positive multiples of BYTE near a value: whole numbers, then halves, then quarters.

    >>> from itertools import islice
    >>> list(islice(roundest_first(0.8, 0.25), 4))
    [1.0, 0.75, 0.875, 0.625]
    """
    grain = 1.0
    while grain >= BYTE:
        counts = range(max(math.ceil((value - reach) / grain), 1), int((value + reach) / grain) + 1)
        new = [count * grain for count in counts if count % 2 or grain == 1]
        yield from sorted(new, key=lambda each: abs(each - value))
        grain /= 2


def binary_places(value: float) -> int:
    """
    >>> binary_places(4), binary_places(4.125)
    (0, 3)
    """
    return value.as_integer_ratio()[1].bit_length() - 1


def largest(profile: Profile) -> float:
    """The most that a speed or a gravity can be set to."""
    return float(math.floor(MAX_SPEED_PX / max(profile["scale"], 1)))


def tune(
    profile: Profile,
    key: str,
    miss: Miss,
    guess: float,
    slope: float,
    *,
    step: float = FINEST,
    least: float = 0,
) -> Profile:
    """Set `key` to a multiple of `step` that does not miss; failing that, is least over.

    `slope` estimates the change in the miss for each unit of the setting. Only its sign must be
    right.
    """
    tried: dict[int, Profile] = {}

    def miss_at(steps: int) -> float:
        tried[steps] = profile.replace({key: tidy(steps * step)})
        return miss(tried[steps])

    most = math.floor(largest(profile) / step)
    return tried[find_zero(miss_at, guess / step, slope * step, most, round(least / step))]


def rounded(profile: Profile, key: str, miss: Miss) -> Profile:
    """With `key` at a neighbouring multiple of BYTE, if that does not miss."""
    value = profile[key]
    if value % BYTE:
        for whole in (math.floor, math.ceil):
            near = whole(value / BYTE) * BYTE
            if near and not miss(trial := profile.replace({key: near})):
                return trial
    return profile


def find_zero(
    miss: Callable[[int], float], guess: float, slope: float, most: int, least: int = 0
) -> int:
    """A whole number in the range where `miss` is 0, or else just over, or else nearest.

    The secant method inside a shrinking range. A height is linear in a speed or a gravity between
    changes of its peak frame, so two or three tries are usual.

    >>> find_zero(lambda n: n * n - 150, guess=3, slope=1, most=1000)
    13
    """
    low, high = min(least, most), most
    over = short = last = None
    at = min(max(round(guess), low), high)
    for tries in count(1):
        error = miss(at)
        if error == 0:
            break
        over, short = (at, short) if error > 0 else (over, at)
        low, high = (low, at - 1) if error * slope > 0 else (at + 1, high)
        if low > high:
            return at if over is None else over
        if last:
            secant = (error - last[1]) / (at - last[0])
            slope = secant if secant * slope > 0 else slope / MAX_STRIDE
        last = at, error
        aim = at - error / slope
        if over is None or short is None:
            aim = min(max(aim, at // MAX_STRIDE), (at + 1) * MAX_STRIDE)
        elif not low - 1 < aim < high + 1 or (tries > SECANT_TRIES and tries % 2):
            aim = (low + high) / 2
        at = min(max(math.ceil(aim) if slope > 0 else math.floor(aim), low), high)
    return at
