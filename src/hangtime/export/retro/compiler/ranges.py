"""The least and the most that a value can be."""

import ast
from typing import NamedTuple

from hangtime.specialise.simplify import ARITHMETIC

BYTE_BITS = 8
BYTE_MASK = 0xFF


class Range(NamedTuple):
    """Both ends are included."""

    low: int
    high: int

    @classmethod
    def around_zero(cls, size: int) -> "Range":
        return cls(-size, size)

    @property
    def is_empty(self) -> bool:
        return self.low > self.high

    @property
    def is_single(self) -> bool:
        return self.low == self.high

    @property
    def signed_width(self) -> int:
        return max(self.high, ~self.low).bit_length() // BYTE_BITS + 1

    @property
    def width(self) -> int:
        """The bytes that hold it, with a sign bit only if it can be negative.

        >>> Range(0, 255).width, Range(-128, 127).width, Range(-1, 128).width
        (1, 1, 2)
        """
        if self.low < 0:
            return self.signed_width
        return max(-(-self.high.bit_length() // BYTE_BITS), 1)

    def hull(self, other: "Range") -> "Range":
        return Range(min(self.low, other.low), max(self.high, other.high))

    def within(self, other: "Range") -> "Range":
        return Range(max(self.low, other.low), min(self.high, other.high))

    def holds(self, other: "Range") -> bool:
        return self.low <= other.low and other.high <= self.high

    def grown(self, margin: int) -> "Range":
        return Range(self.low - margin, self.high + margin)


def range_of(op: type[ast.operator], left: Range, right: Range) -> Range:
    """Of an operation's result. The right side of a shift or a division is a constant.

    >>> range_of(ast.Sub, Range(0, 9), Range(-1, 2)), range_of(ast.BitOr, Range(0, 4), Range(1, 1))
    (Range(low=-2, high=10), Range(low=1, high=7))
    """
    if (left.is_single and right.is_single) or op not in (ast.Mod, ast.BitAnd, ast.BitOr):
        ends = [ARITHMETIC[op](a, b) for a in left for b in right]
        return Range(min(ends), max(ends))
    if op is ast.Mod:
        return Range(0, right.high - 1)
    both = left.hull(right)
    if op is ast.BitAnd and (masks := [side.high for side in (left, right) if side.low >= 0]):
        return Range(0, min(masks))
    ones = (1 << max(both.high, ~both.low).bit_length()) - 1
    return Range(max(left.low, right.low) if both.low >= 0 else ~ones, ones)
