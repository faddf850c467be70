"""Painting any part of a world at one zoom. Parts painted apart meet without a seam."""

import math
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby, pairwise

from PIL import Image, ImageDraw

from hangtime.kernel.constants import HAZARD, LADDER, MOVING, ONE, SOLID
from hangtime.kernel.tiles import tile_at
from hangtime.level.solid import Solid
from hangtime.level.tile import Part
from hangtime.level.world import Point, World
from hangtime.picture import palette
from hangtime.picture.blocks import Block, Look, flat_colour, stamp
from hangtime.units import Rect

MIN_DETAILED_TILE_PX = 6  # smaller tiles are one flat colour
MAX_STAMP_PX = 256  # larger tiles are drawn afresh, and only as far as they show
PATH_DOT_SPACING_PX = 7
REMEMBERED_BLOCKS = 32

type Outline = tuple[Point, ...]
DOT: Outline = (-1, -1), (0, -1), (0, 0), (-1, 0)
DIAMOND: Outline = (-1, 0), (0, -1), (1, 0), (0, 1)
FLAG: Outline = (0, 0), (0, -1), (0.7, -0.75), (0, -0.5)
_SKY = Look(0)

type Area = tuple[int, int, int, int]
"""Left, top, right and bottom, in the pixels of an endless picture whose y points down."""
type Piece = tuple[Image.Image, tuple[int, int]]
"""An RGBA image, and where it goes from the corner of an area."""


class Painter:
    """Paints what stands still. Make a new one after the world has changed."""

    def __init__(self, world: World, zoom: float) -> None:
        self.world = world
        self.zoom = zoom
        self._tile_px = world.tile * zoom
        self._shaped_cells = set(world.grid.cell_of_shape.values())
        self._markers = [self.area(marker.rect) for marker in world.markers]
        self._still = [
            self._block(solid.rect, solid) for solid in world.solids if not _moves(solid)
        ]
        self._movers = [solid for solid in world.solids if _moves(solid)]
        self._cell_stamp = cache(self._make_cell_stamp)
        self._block_stamp = lru_cache(REMEMBERED_BLOCKS)(stamp)

    def point(self, x: float, y: float) -> Point:
        """From the level's pixels to the picture's."""
        return x * self.zoom, self.world.flip(y * ONE, 0) / ONE * self.zoom

    def area(self, rect: Rect) -> Area:
        left, y = self.point(rect.x, rect.y)
        right, other_y = self.point(rect.x + rect.width, rect.y + rect.height)
        left, top = _snap(left), _snap(min(y, other_y))
        return left, top, max(_snap(right), left + 1), max(_snap(max(y, other_y)), top + 1)

    def paint(self, area: Area) -> Image.Image:
        detailed = self._tile_px >= MIN_DETAILED_TILE_PX
        image = self._detailed_tiles(area) if detailed else self._flat_tiles(area)
        paste_all(image, self._pieces(self._still, area))
        self._paint_landmarks(image, area)
        return image

    def movers_in(self, area: Area, frame: float) -> Iterator[Piece]:
        """What shows of the moving solids on a frame."""
        blocks = (self._block(solid.rect_at(frame), solid) for solid in self._movers)
        return self._pieces(blocks, area)

    def _block(self, rect: Rect, solid: Solid) -> Block:
        return Block(solid.kind.value, *self.area(rect), round(solid.rise * self.zoom))

    def _pieces(self, blocks: Iterable[Block], area: Area) -> Iterator[Piece]:
        for block in blocks:
            left, top = max(block.left, area[0]), max(block.top, area[1])
            right, bottom = min(block.right, area[2]), min(block.bottom, area[3])
            if left < right and top < bottom:
                moved = block._replace(
                    left=block.left - left,
                    top=block.top - top,
                    right=block.right - left,
                    bottom=block.bottom - top,
                )
                image = self._block_stamp((moved,), right - left, bottom - top, self._tile_px)
                yield image, (left - area[0], top - area[1])

    def _flat_tiles(self, area: Area) -> Image.Image:
        """Look up one cell a pixel, so that the cost does not grow with the level."""
        terrain = self.world.terrain
        columns = self._cells_under(area[0], area[2], terrain.left, terrain.columns)
        rows = self._cells_under(area[1], area[3], terrain.top, terrain.rows)
        colour = cache(lambda kind: bytes(flat_colour(kind)))
        lines = []
        for row, same in groupby(rows):
            first = (row + 1) * (terrain.columns + 2) + 1
            kinds = [terrain.tiles[first + column] for column in columns]
            if self._shaped_cells:
                kinds = [
                    kind or self._kind_of_parts(column, row)
                    for kind, column in zip(kinds, columns, strict=True)
                ]
            lines.append(b"".join(map(colour, kinds)) * len(list(same)))
        return Image.frombytes("RGB", (len(columns), len(rows)), b"".join(lines))

    def _cells_under(self, first: int, end: int, origin: int, count: int) -> list[int]:
        start = origin / ONE * self.zoom
        cells = ((pixel + 0.5 - start) // self._tile_px for pixel in range(first, end))
        return [min(max(int(cell), -1), count) for cell in cells]

    def _parts(self, column: int, row: int) -> tuple[Part, ...]:
        return self.world[column, row].parts if (column, row) in self._shaped_cells else ()

    def _kind_of_parts(self, column: int, row: int) -> int:
        parts = self._parts(column, row)
        return parts[0].kind.value if parts else 0

    def _detailed_tiles(self, area: Area) -> Image.Image:
        terrain = self.world.terrain
        image = Image.new("RGB", (area[2] - area[0], area[3] - area[1]), palette.SKY)
        columns = list(self._spans(area[0], area[2], terrain.left))
        for row, top, bottom in self._spans(area[1], area[3], terrain.top):
            for column, left, right in columns:
                look = self._look(column, row)
                if self._tile_px <= MAX_STAMP_PX:
                    cell = self._cell_stamp(look, right - left, bottom - top)
                    image.paste(cell, (left - area[0], top - area[1]))
                else:
                    blocks = look.blocks((left, top, right, bottom))
                    paste_all(image, self._pieces(blocks, area))
        return image

    def _spans(self, first: int, end: int, origin: int) -> Iterator[tuple[int, int, int]]:
        """Each column or row that shows, with its first pixel and the next one's."""
        start, size = origin / ONE * self.zoom, self._tile_px
        for cell in range(int((first - start) // size) - 1, int((end - start) // size) + 1):
            yield cell, _snap(start + cell * size), _snap(start + (cell + 1) * size)

    def _look(self, column: int, row: int) -> Look:
        terrain = self.world.terrain
        kind, parts = tile_at(terrain, column, row), self._parts(column, row)
        if not kind and not parts:
            return _SKY
        above, ramp = tile_at(terrain, column, row - 1), 0.0
        for part in self._parts(column, row - 1):
            if part.width == 1 and part.y + part.height == 1:
                above |= part.kind.value
                ramp = part.rise if abs(part.rise) == part.height and part.kind & SOLID else 0
        covered = bool(above & (SOLID if kind & SOLID or parts else kind & (LADDER | HAZARD)))
        hanging = bool(above & SOLID) and not tile_at(terrain, column, row + 1) & (SOLID | HAZARD)
        return Look(kind, parts, covered, hanging, ramp if kind & SOLID else 0)

    def _make_cell_stamp(self, look: Look, width: int, height: int) -> Image.Image:
        image = Image.new("RGB", (width, height), palette.GRID)
        image.paste(palette.SKY, (0, 0, width - 1, height - 1))
        drawn = stamp(look.blocks((0, 0, width, height)), width, height, self._tile_px)
        image.paste(drawn, mask=drawn)
        if look.kind == SOLID:
            lip = 0 if look.covered and not look.ramp else height // 4
            seam = [(width - 1, lip), (width - 1, height - 1), (0, height - 1)]
            ImageDraw.Draw(image).line(seam, palette.GROUND_SEAM)
        return image

    def _paint_landmarks(self, image: Image.Image, area: Area) -> None:
        """Platforms' paths, markers and the start."""
        draw = ImageDraw.Draw(image, "RGBA")

        def mark(x: int, y: int, size: int, shape: Outline, colour: palette.Colour) -> None:
            if area[0] - size <= x <= area[2] + size and area[1] - size <= y <= area[3] + size:
                x, y = x - area[0], y - area[1]
                draw.polygon([(x + int(a * size), y + int(b * size)) for a, b in shape], colour)

        for solid in self._movers:
            for x, y in self._path_dots(solid, area):
                mark(x, y, 1, DOT, palette.PATH)
        for left, top, right, bottom in self._markers:
            size = max(2, round(min(right - left, bottom - top, self._tile_px) / 4))
            colour = palette.faded(palette.MARKER, 0.8)
            mark((left + right) // 2, (top + bottom) // 2, size, DIAMOND, colour)
        if self.world.start:
            x, y = map(_snap, self.point(*self.world.start))
            mark(
                x,
                y - 1,
                max(5, round(self._tile_px * 0.7)),
                FLAG,
                palette.faded(palette.ACCENT, 0.7),
            )

    def _path_dots(self, solid: Solid, area: Area) -> Iterator[tuple[int, int]]:
        if not solid.route:
            return
        shape = solid.shape
        x, y = (shape.x + shape.width / 2) / ONE, (shape.y + shape.height / 2) / ONE
        offsets = [(0.0, 0.0), *solid.route.offsets, *[(0.0, 0.0)] * solid.route.loop]
        stops = [((x + dx) * self.zoom, (y + dy) * self.zoom) for dx, dy in offsets]
        middle, reach = (
            ((area[0] + area[2]) / 2, (area[1] + area[3]) / 2),
            math.dist(area[:2], area[2:]),
        )
        for start, end in pairwise(stops):
            count = max(1, round(math.dist(start, end) / PATH_DOT_SPACING_PX))
            # Only dots about as far from the start as the area is can lie in it.
            near = math.dist(start, middle) / max(math.dist(start, end) / count, 1)
            for index in range(max(0, int(near - reach)), min(count, int(near + reach)) + 1):
                dot_x, dot_y = (
                    a + (b - a) * index / count for a, b in zip(start, end, strict=True)
                )
                yield _snap(dot_x), _snap(dot_y)


def paste_all(image: Image.Image, pieces: Iterable[Piece]) -> None:
    for piece, corner in pieces:
        image.paste(piece, corner, piece)


def _moves(solid: Solid) -> bool:
    return bool(solid.shape.flags & MOVING)


def _snap(pixels: float) -> int:
    """The nearest pixel. Unlike `round`, it treats every half alike."""
    return math.floor(pixels + 0.5)
