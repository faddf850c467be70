"""Lengths and times as people give them: `48`, `"3 tiles"`, `20`, `"0.4 s"`, `"1/3 s"`."""

import math
import re
from collections.abc import Mapping

from hangtime.errors import HangtimeError
from hangtime.level.world import MAX_TILE_PX
from hangtime.profile.settings import MAX_FRAMES
from hangtime.table import parse_number

type Quantity = float | str

MAX_LENGTH_PX = 1_000_000
_UNIT = re.compile(r"[a-z]+$")


def check_tile(tile: float) -> None:
    if not 1 <= tile <= MAX_TILE_PX:
        raise HangtimeError(f"tiles must be from 1 to {MAX_TILE_PX} px, got {tile:g}")


def to_pixels(length: Quantity, name: str, tile: float = 16) -> float:
    """
    >>> to_pixels("2.5 tiles", "height"), to_pixels("40px", "height")
    (40.0, 40.0)
    """
    check_tile(tile)
    units = {"px": 1, "pixels": 1} | dict.fromkeys(("t", "tile", "tiles"), tile)
    pixels = _convert(length, units, name, "48, 48px, 3t or 3tiles")
    if not 0 < pixels <= MAX_LENGTH_PX:
        raise HangtimeError(
            f"{name} must be above 0 and at most {MAX_LENGTH_PX:,} px, got {pixels:.10g}"
        )
    return pixels


def to_frames(time: Quantity, name: str, fps: float) -> int:
    """The nearest whole number of frames.

    >>> to_frames("0.4 s", "rise", fps=50), to_frames("330ms", "rise", fps=60)
    (20, 20)
    """
    units = {"f": 1, "frame": 1, "frames": 1, "ms": fps / 1000}
    units |= dict.fromkeys(("s", "sec", "second", "seconds"), fps)
    frames = _convert(time, units, name, "20, 20frames, 0.4s, 1/3s or 400ms")
    if frames % 1 > 0 and not _UNIT.search(str(time).strip().lower()):
        raise HangtimeError(
            f"{name} must be a whole number, got {frames:g}; for seconds, write {frames:g}s"
        )
    if not 0.5 <= frames <= MAX_FRAMES:
        raise HangtimeError(f"{name} must be from 1 to {MAX_FRAMES} frames, got {frames:g}")
    return nearest_frame(frames)


def nearest_frame(frames: float) -> int:
    return max(math.floor(frames + 0.5), 1)


def _convert(quantity: Quantity, units: Mapping[str, float], name: str, examples: str) -> float:
    if not isinstance(quantity, str):
        return float(quantity)
    text = quantity.strip().lower()
    number = _UNIT.sub("", text)
    try:
        top, is_fraction, bottom = number.partition("/")
        count = parse_number(top) / (parse_number(bottom) if is_fraction else 1)
        return count * {"": 1, **units}[text.removeprefix(number)]
    except (HangtimeError, KeyError, ZeroDivisionError):
        raise HangtimeError(f"{name} must be like {examples}, got {quantity[:20]!r}") from None
