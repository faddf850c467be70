"""Where each panel goes in a window of any size."""

import math
from typing import NamedTuple

from pygame import Rect

USUAL_SIZE = 1280, 720
SMALLEST_SIZE = 960, 540
SCALE_STEP = 1 / 8

# At the usual size.
SIDEBAR_WIDTH = 340
TOOLBAR_HEIGHT = 44
KEYS_HEIGHT = 34
INSTRUMENTS_HEIGHT = 102
TRANSPORT_HEIGHT = 44


class Layout(NamedTuple):
    scale: float
    toolbar: Rect
    stage: Rect
    keys: Rect
    instruments: Rect
    transport: Rect
    sidebar: Rect


def lay_out(size: tuple[int, int]) -> Layout:
    width, height = max(size[0], SMALLEST_SIZE[0]), max(size[1], SMALLEST_SIZE[1])
    fit = min(width / USUAL_SIZE[0], height / USUAL_SIZE[1])
    scale = math.floor(fit / SCALE_STEP) * SCALE_STEP
    left = width - round(SIDEBAR_WIDTH * scale)
    bars = TOOLBAR_HEIGHT, KEYS_HEIGHT, INSTRUMENTS_HEIGHT, TRANSPORT_HEIGHT
    heights = [round(bar * scale) for bar in bars]
    heights.insert(1, height - sum(heights))
    rows = [Rect(0, sum(heights[:row]), left, each) for row, each in enumerate(heights)]
    toolbar, stage, keys, instruments, transport = rows
    sidebar = Rect(left, 0, width - left, height)
    return Layout(scale, toolbar, stage, keys, instruments, transport, sidebar)


def side_by_side(room: Rect, count: int, gap: int) -> list[Rect]:
    """Equal parts of a box."""
    pitch = (room.width + gap) / count
    return [
        Rect(room.left + round(index * pitch), room.top, round(pitch) - gap, room.height)
        for index in range(count)
    ]
