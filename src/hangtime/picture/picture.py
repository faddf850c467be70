"""A picture of a level, to draw on in the level's own pixels."""

import io
import math
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import lru_cache
from pathlib import Path
from typing import Self

from PIL import Image, ImageDraw, ImageFont

from hangtime.errors import HangtimeError
from hangtime.files import PathLike, write_file
from hangtime.level.grid import Cell
from hangtime.level.world import Point, World
from hangtime.picture import palette
from hangtime.picture.figure import figure
from hangtime.picture.painter import Area, Painter, paste_all
from hangtime.picture.palette import Colour
from hangtime.units import Rect

MAX_ZOOM = 256
MAX_SIDE_PX = 32_768
MAX_PIXELS = 32_000_000
# Without a zoom, a small level is enlarged to about this and a large one is shrunk to fit that.
USUAL_SIZE_PX = 1600, 1200
FITTED_SIDE_PX = 8192
FITTED_PIXELS = 6_000_000
LARGEST_FITTED_TILE_PX = 32
MAX_PEN_SAMPLES = 40_000_000


class Picture:
    """Places are in the world's coordinates; widths, radii and text sizes in the image's pixels.

    >>> picture = Picture(World.from_rows(["@.G", "###"]), zoom=2)
    >>> picture.dots([(8, 8), (24, 4)], palette.ACCENT)
    >>> picture.image.size
    (96, 64)
    """

    def __init__(
        self,
        world: World,
        region: Rect | None = None,
        *,
        zoom: float | None = None,
        frame: float | None = 0,
    ) -> None:
        """`region` defaults to all of the level. With `frame=None` moving solids are left out."""
        region = region or bounds(world)
        self.zoom = fitted_zoom(world, region) if zoom is None else zoom
        _check_zoom(self.zoom)
        _check_size(region.width * self.zoom, region.height * self.zoom)
        self.painter = Painter(world, self.zoom)
        self._area = self.painter.area(region)
        self.image = self.painter.paint(self._area)
        """A Pillow image in RGB."""
        if frame is not None:
            self.movers(frame)

    @classmethod
    def of_size(cls, world: World, size: tuple[int, int], zoom: float) -> Self:
        """A picture to point at different parts of a level with `show`, without moving solids."""
        _check_zoom(zoom)
        return cls(world, Rect(0, 0, size[0] / zoom, size[1] / zoom), zoom=zoom, frame=None)

    def show(self, area: Area) -> None:
        """Repaint it with another part of the level, unless it shows that part already."""
        if area != self._area:
            self._area, self.image = area, self.painter.paint(area)

    def copy(self) -> Self:
        twin = copy(self)
        twin.image = self.image.copy()
        return twin

    def point(self, x: float, y: float) -> Point:
        """Where a place in the level is on the image."""
        x, y = self.painter.point(x, y)
        return x - self._area[0], y - self._area[1]

    def is_near(self, rect: Rect, margin: int = 4) -> bool:
        """Whether a box comes within some pixels of the image."""
        left, top, right, bottom = self._on_image(rect)
        width, height = self.image.size
        return max(left - width, top - height, -right, -bottom) < margin

    def movers(self, frame: float) -> None:
        paste_all(self.image, self.painter.movers_in(self._area, frame))

    def box(
        self, rect: Rect, fill: Colour | None = None, outline: Colour | None = None, width: int = 1
    ) -> None:
        left, top, right, bottom = self._on_image(rect)
        draw = ImageDraw.Draw(self.image, "RGBA")
        draw.rectangle((left, top, right - 1, bottom - 1), fill, outline, width)

    def body(
        self, rect: Rect, colour: Colour = palette.PLAYER, facing: int = 1, gaze: int = 0
    ) -> None:
        left, top, right, bottom = self._on_image(rect)
        sprite = figure(right - left, bottom - top, colour, facing, gaze)
        self.image.paste(sprite, (left, top), sprite)

    def line(self, points: Iterable[Point], colour: Colour, width: float = 2) -> None:
        with self._pen(points, colour, width) as (draw, places, samples):
            draw.line(places, 255, max(1, round(width * samples)), joint="curve")

    def dots(self, points: Iterable[Point], colour: Colour, radius: float = 2) -> None:
        with self._pen(points, colour, radius) as (draw, places, samples):
            for place in places:
                draw.circle(place, radius * samples, 255)

    def shade(self, mask: Image.Image, rect: Rect, colour: Colour) -> None:
        """Tint where a mask (mode 1 or L, top row first) is set, stretched over `rect`."""
        left, top, right, bottom = self._on_image(rect)
        x0, y0 = max(left, 0), max(top, 0)
        x1, y1 = min(right, self.image.width), min(bottom, self.image.height)
        if x0 < x1 and y0 < y1:
            across, down = mask.width / (right - left), mask.height / (bottom - top)
            shown = (
                (x0 - left) * across,
                (y0 - top) * down,
                min((x1 - left) * across, mask.width),
                min((y1 - top) * down, mask.height),
            )
            levels = mask if mask.mode == "L" else mask.convert("L")
            stretched = levels.resize((x1 - x0, y1 - y0), Image.Resampling.BOX, shown)
            self._tint(stretched, (x0, y0), colour)

    def text(
        self,
        place: Point,
        text: str,
        colour: Colour = palette.TEXT,
        *,
        size: int = 13,
        anchor: str = "mm",
    ) -> None:
        """One line, moved as need be to stay on the image. `anchor` is as in Pillow."""
        draw, text = ImageDraw.Draw(self.image), _printable(text)
        x, y = self.point(*place)
        left, top, right, bottom = draw.textbbox((x, y), text, font(size), anchor, stroke_width=3)
        x += max(min(self.image.width - right, 0), -left)
        y += max(min(self.image.height - bottom, 0), -top)
        draw.text((x, y), text, colour, font(size), anchor, stroke_width=2, stroke_fill=palette.SKY)

    def legend(self, entries: Iterable[tuple[str, Colour]], size: int = 13) -> None:
        """Add a strip below the image that names colours. Call it last."""
        places, x, y = [], size, self.image.height + size * 3 // 2
        for name, colour in entries:
            length = round(font(size).getlength(name)) + size * 3
            if x > size and x + length - size > self.image.width:
                x, y = size, y + size * 7 // 4
            places.append((x, y, _printable(name), colour))
            x += length
        image = Image.new("RGB", (self.image.width, y + size * 3 // 2), palette.SKY)
        image.paste(self.image)
        draw = ImageDraw.Draw(image, "RGBA")
        for x, y, name, colour in places:
            draw.rounded_rectangle((x, y - size // 2, x + size - 1, y + size // 2), 3, colour)
            draw.text((x + size * 3 // 2, y), name, palette.TEXT, font(size), "lm")
        self.image = image

    def png(self) -> bytes:
        file = io.BytesIO()
        self.image.save(file, "PNG")
        return file.getvalue()

    def save(self, path: PathLike, *, force: bool = False) -> None:
        if Path(path).suffix.lower() != ".png":
            raise HangtimeError(f"{path}: the picture is a PNG, so end its name in .png")
        write_file(path, self.png(), force=force)

    def _on_image(self, rect: Rect) -> Area:
        left, top, right, bottom = self.painter.area(rect)
        x, y = self._area[:2]
        return left - x, top - y, right - x, bottom - y

    @contextmanager
    def _pen(
        self, points: Iterable[Point], colour: Colour, reach: float
    ) -> Iterator[tuple[ImageDraw.ImageDraw, list[Point], int]]:
        """Draw on an enlarged mask round the points, which smooths the edges."""
        places = [self.point(*point) for point in points]
        xs, ys = [x for x, _ in places] or [0], [y for _, y in places] or [0]
        left, top = max(int(min(xs) - reach) - 1, 0), max(int(min(ys) - reach) - 1, 0)
        width = max(min(int(max(xs) + reach) + 2, self.image.width) - left, 1)
        height = max(min(int(max(ys) + reach) + 2, self.image.height) - top, 1)
        samples = min(3, math.isqrt(MAX_PEN_SAMPLES // (width * height))) or 1
        mask = Image.new("L", (width * samples, height * samples))
        places = [((x - left) * samples, (y - top) * samples) for x, y in places]
        yield ImageDraw.Draw(mask), places, samples
        self._tint(mask.reduce(samples), (left, top), colour)

    def _tint(self, mask: Image.Image, corner: tuple[int, int], colour: Colour) -> None:
        if len(colour) > 3:
            mask = mask.point([level * colour[3] // 255 for level in range(256)])
        self.image.paste(colour[:3], corner, mask)


def bounds(world: World) -> Rect:
    """The grid, and any solids that lie outside it."""
    return enclosing([world.rect, *(solid.rect for solid in world.solids)])


def enclosing(rects: Iterable[Rect], margin: float = 0) -> Rect:
    """The smallest box round some others.

    >>> enclosing([Rect(0, 0, 1, 1), Rect(4, 2, 2, 2)], margin=1)
    Rect(x=-1, y=-1, width=8, height=6)
    """
    boxes = list(rects)
    left, top = min(box.x for box in boxes) - margin, min(box.y for box in boxes) - margin
    right = max(box.x + box.width for box in boxes) + margin
    bottom = max(box.y + box.height for box in boxes) + margin
    return Rect(left, top, right - left, bottom - top)


def cell_mask(world: World, cells: Iterable[Cell]) -> Image.Image:
    """A pixel a cell, to `shade` over `world.rect`."""
    mask = Image.new("L", (world.columns, world.rows))
    ImageDraw.Draw(mask).point(list(cells), 255)
    return mask


def fitted_zoom(world: World, region: Rect) -> float:
    """A zoom that keeps the picture legible and its file small."""
    width, height = max(region.width, 1), max(region.height, 1)
    wanted = min(USUAL_SIZE_PX[0] / width, USUAL_SIZE_PX[1] / height) * world.tile
    largest = min(FITTED_SIDE_PX / max(width, height), math.sqrt(FITTED_PIXELS / (width * height)))
    tile_px = min(
        max(wanted, LARGEST_FITTED_TILE_PX / 2), LARGEST_FITTED_TILE_PX, largest * world.tile
    )
    return (math.floor(tile_px) or tile_px) / world.tile


@lru_cache(16)
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _printable(text: str) -> str:
    """One line without accents, which Pillow's own font lacks."""
    letters = unicodedata.normalize("NFKD", " ".join(text.split()))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _check_zoom(zoom: float) -> None:
    if not 0 < zoom <= MAX_ZOOM:
        raise HangtimeError(f"zoom must be above 0 and at most {MAX_ZOOM}, got {zoom:g}")


def _check_size(width: float, height: float) -> None:
    if max(width, height) > MAX_SIDE_PX or width * height > MAX_PIXELS:
        raise HangtimeError(
            f"a picture of {width:,.0f} x {height:,.0f} px is over the limit of {MAX_SIDE_PX:,} a "
            f"side and {MAX_PIXELS:,} in all; lower the zoom or the size"
        )
