"""Between the pixels that users see and the kernel's fixed point."""

from typing import NamedTuple

from hangtime.errors import HangtimeError
from hangtime.kernel.constants import FRACTION_BITS, ONE

MAX_COORDINATE_PX = 1 << 30


class Rect(NamedTuple):
    """A box in pixels. pygame takes it wherever it takes a rect."""

    x: float
    y: float
    width: float
    height: float


def to_fixed(pixels: float, what: str = "a length", limit: float = MAX_COORDINATE_PX) -> int:
    if not -limit <= pixels <= limit:
        raise HangtimeError(f"{what} must be from {-limit} to {limit} px, got {pixels}")
    return round(float(pixels) * ONE)


def exact_decimal(fixed: int) -> str:
    """Every digit of a fixed-point number, and no more.

    >>> exact_decimal(-98304), exact_decimal(1), exact_decimal(0)
    ('-1.5', '0.0000152587890625', '0')
    """
    if not fixed % ONE:
        return str(fixed // ONE)
    whole, fraction = divmod(abs(fixed), ONE)
    digits = f"{fraction * 5**FRACTION_BITS:016}".rstrip("0")
    return f"{'-' if fixed < 0 else ''}{whole}.{digits}"
