"""What each kind of tile or solid looks like. Lengths here are the picture's pixels."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL import Image, ImageDraw

from hangtime.level.tile import Kind, Part
from hangtime.picture import palette
from hangtime.picture.palette import Colour

SAMPLES = 4  # along each side of a pixel, to smooth slanting edges
MAX_SAMPLES = 4_000_000  # larger areas get fewer

# Thicknesses, in tiles.
LIP = 1 / 10
PLANK = 1 / 4
COATING = 3 / 8

_FLAT_COLOURS = (
    (Kind.HAZARD, palette.HAZARD),
    (Kind.GOAL, palette.GOAL),
    (Kind.SPRING, palette.SPRING),
    (Kind.ICE, palette.ICE),
    (Kind.CONVEYOR_LEFT | Kind.CONVEYOR_RIGHT, palette.CONVEYOR),
    (Kind.SOLID, palette.mixed(palette.GROUND, palette.GROUND_LIP, 0.3)),
    (Kind.LADDER, palette.LADDER),
    (Kind.ONE_WAY, palette.ONE_WAY),
)


class Block(NamedTuple):
    """A box or a ramp."""

    kind: int
    left: int
    top: int
    right: int
    bottom: int
    rise: int = 0  # how much higher the top's right end is than its left
    covered: bool = False  # whether more of the same lies on top of it
    hanging: bool = False  # whether spikes point down


class Look(NamedTuple):
    """All that decides a cell's appearance."""

    kind: int
    parts: tuple[Part, ...] = ()
    covered: bool = False
    hanging: bool = False
    ramp: float = 0  # the rise of one that starts on top of the cell, whose lip dips into it

    def blocks(self, cell: tuple[int, int, int, int]) -> Iterator[Block]:
        left, top, right, bottom = cell
        width, height = right - left, bottom - top
        yield Block(self.kind, *cell, 0, self.covered, self.hanging)
        if rise := round(self.ramp * height):
            yield Block(Kind.SOLID.value, left, top - abs(rise), right, top, rise)
        for part in self.parts:
            x, y = left + round(part.x * width), top + round(part.y * height)
            yield Block(
                part.kind.value,
                x,
                y,
                max(left + round((part.x + part.width) * width), x + 1),
                max(top + round((part.y + part.height) * height), y + 1),
                round(part.rise * height),
                self.covered and not part.y and not part.rise,
                self.hanging,
            )


def flat_colour(kind: int) -> Colour:
    """The one colour that stands for a kind where there is no room for detail."""
    return next((colour for flags, colour in _FLAT_COLOURS if kind & flags.value), palette.SKY)


def samples_for(width: int, height: int) -> int:
    return max(1, min(SAMPLES, math.isqrt(MAX_SAMPLES // (width * height))))


def stamp(blocks: Iterable[Block], width: int, height: int, tile: float) -> Image.Image:
    """Blocks on a clear ground. `tile` is the size of their patterns."""
    samples = samples_for(width, height)
    image = Image.new("RGBA", (width * samples, height * samples))
    for block in blocks:
        _Brush(image, samples, block, tile).paint()
    return image.reduce(samples)


class _Brush:
    """Paints one block, of which only a little may lie on the image."""

    def __init__(self, image: Image.Image, samples: int, block: Block, tile: float) -> None:
        self._draw = ImageDraw.Draw(image)
        self._samples = samples
        self._width, self._height = image.width // samples, image.height // samples
        self._block = block
        self._tile = tile

    def paint(self) -> None:
        block = self._block
        kind = Kind(block.kind)
        if Kind.SOLID in kind:
            self._ground(Kind.HAZARD in kind)
        elif Kind.LADDER in kind:
            self._ladder()
        elif Kind.ONE_WAY in kind:
            self._band(PLANK, palette.ONE_WAY)
        if Kind.ICE in kind:
            self._band(COATING, palette.mixed(palette.ICE, palette.GROUND, 0.45))
            self._band(LIP, palette.ICE)
        if Kind.SPRING in kind:
            self._spring()
        if kind & (Kind.CONVEYOR_LEFT | Kind.CONVEYOR_RIGHT):
            self._conveyor(1 if Kind.CONVEYOR_RIGHT in kind else -1)
        if Kind.HAZARD in kind and Kind.SOLID not in kind:
            self._spikes()
        if Kind.GOAL in kind:
            self._goal()

    def _ground(self, hurts: bool) -> None:
        self._band(math.inf, palette.mixed(palette.GROUND, palette.HAZARD, 0.5 * hurts))
        if not self._block.covered:
            self._band(LIP, palette.HAZARD if hurts else palette.GROUND_LIP)

    def _ladder(self) -> None:
        block, bar = self._block, self._thickness(LIP)
        inset = round(min(block.right - block.left, self._tile) / 6)
        left, right = block.left + inset, block.right - inset
        for x in (left, right - bar):
            self._box(x, block.top, x + bar, block.bottom, palette.LADDER)
        for y, _ in _repeats(block.top, block.bottom, self._tile / 3, self._height):
            self._box(left, round(y), right, round(y) + bar, palette.LADDER)
        if not block.covered:
            self._band(LIP, palette.ONE_WAY)

    def _spring(self) -> None:
        self._band(2 * LIP, palette.SPRING)
        depth, bar = self._pattern_depth(), self._thickness(LIP)
        for x, width in self._across(1):
            for level in (0.35, 0.6):
                y = self._surface(x + width / 2) + depth * level
                wings = (x + width * 0.25, y + depth / 5), (x + width * 0.75, y + depth / 5)
                self._stroke([wings[0], (x + width / 2, y), wings[1]], bar, palette.SPRING)

    def _conveyor(self, way: int) -> None:
        self._band(LIP, palette.CONVEYOR)
        arm, bar = self._pattern_depth() / 6, self._thickness(LIP)
        for left, width in self._across(1 / 2):
            x = left + width / 2
            y = self._surface(x) + 2.5 * arm
            tail, tip = x - way * arm / 2, x + way * arm / 2
            self._stroke([(tail, y - arm), (tip, y), (tail, y + arm)], bar, palette.CONVEYOR)

    def _spikes(self) -> None:
        block = self._block
        if block.covered or block.rise:
            self._band(math.inf, palette.HAZARD)
            return
        depth = self._pattern_depth()
        tips, roots, base = block.top, block.top + depth, block.bottom
        if block.hanging:
            tips, roots, base = block.bottom, block.bottom - depth, block.top
        for x, width in self._across(1 / 2):
            self._polygon([(x, roots), (x + width / 2, tips), (x + width, roots)], palette.HAZARD)
        self._box(block.left, min(roots, base), block.right, max(roots, base), palette.HAZARD)

    def _goal(self) -> None:
        block = self._block
        if not block.kind & Kind.SOLID:
            self._band(math.inf, palette.faded(palette.GOAL, 0.22))
        rows = list(_repeats(block.top, block.bottom, self._tile / 4, self._height))
        for x, width in self._across(1 / 4):
            for y, height in rows:
                if round((x - block.left) / width + (y - block.top) / height) % 2:
                    left, top, right, bottom = map(round, (x, y, x + width, y + height))
                    self._box(left, top, right, bottom, palette.faded(palette.GOAL, 0.85))

    def _thickness(self, tiles: float) -> int:
        return max(1, round(min(self._tile * tiles, self._block.bottom - self._block.top)))

    def _pattern_depth(self) -> float:
        return min(self._tile, self._block.bottom - self._block.top)

    def _across(self, tiles: float) -> Iterator[tuple[float, float]]:
        return _repeats(self._block.left, self._block.right, self._tile * tiles, self._width)

    def _surface(self, x: float) -> float:
        block = self._block
        along = (x - block.left) / (block.right - block.left)
        return block.top + max(block.rise, 0) - block.rise * along

    def _band(self, tiles: float, colour: Colour) -> None:
        """Fill from the top surface down to a depth."""
        block, depth = self._block, self._thickness(tiles)
        left, right = max(block.left, -1), min(block.right, self._width + 1)
        if not block.rise:
            self._box(left, block.top, right, block.top + depth, colour)
            return
        top = [(x, self._surface(x)) for x in (left, right)]
        below = [
            (x, y + depth * math.hypot(1, block.rise / (block.right - block.left)))
            for x, y in reversed(top)
        ]
        if tiles == math.inf:
            below = [(right, block.bottom), (left, block.bottom)]
        self._polygon([*top, *below], colour)

    def _box(self, left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
        left, top = max(left, 0) * self._samples, max(top, 0) * self._samples
        right = min(right, self._width) * self._samples - 1
        bottom = min(bottom, self._height) * self._samples - 1
        if left <= right and top <= bottom:
            self._draw.rectangle((left, top, right, bottom), colour)

    def _polygon(self, points: list[tuple[float, float]], colour: Colour) -> None:
        self._draw.polygon(self._sampled(points), colour)

    def _stroke(self, points: list[tuple[float, float]], width: int, colour: Colour) -> None:
        self._draw.line(self._sampled(points), colour, width * self._samples, joint="curve")

    def _sampled(self, points: list[tuple[float, float]]) -> list[tuple[int, int]]:
        return [(round(x * self._samples), round(y * self._samples)) for x, y in points]


def _repeats(start: int, end: int, spacing: float, limit: int) -> Iterator[tuple[float, float]]:
    """The place and size of each of a whole number of repeats that shows between 0 and `limit`."""
    count = max(1, round((end - start) / max(spacing, 2)))
    size = (end - start) / count
    for index in range(max(0, int(-start // size)), min(count, int((limit - start) // size) + 1)):
        yield start + index * size, size
