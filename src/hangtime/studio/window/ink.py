"""Drawing text and simple shapes. Sizes are those of a 1280 x 720 window, and scale with it."""

from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

import pygame
from PIL import Image
from pygame import Rect, Surface

from hangtime.picture.palette import TEXT, Colour
from hangtime.studio.window.theme import CARD, HOVERED, SMALL_SIZE, TEXT_SIZE

type Face = Literal["regular", "bold", "mono"]
type Place = tuple[float, float]

FONT_FILES = {
    "regular": "NotoSans-Regular.ttf",
    "bold": "NotoSans-Bold.ttf",
    "mono": "FiraCode-Regular.ttf",
}
REMEMBERED_TEXTS = 512
DOT_SAMPLES = 4


class Ink:
    def __init__(self, screen: Surface, scale: float) -> None:
        self.screen = screen
        self.scale = scale
        self.lettering = lru_cache(REMEMBERED_TEXTS)(self._lettering)
        self._font = cache(self._load_font)
        self._dot = cache(self._make_dot)

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def text(
        self,
        text: str,
        place: Place,
        colour: Colour = TEXT,
        *,
        anchor: str = "midleft",
        size: int = TEXT_SIZE,
        face: Face = "regular",
        width: int = 0,
    ) -> Rect:
        """`anchor` names the part of the text's box that goes at `place`. `width` wraps it."""
        surface = self.lettering(text, colour, size, face, width)
        rect = surface.get_rect(**{anchor: place})
        self.screen.blit(surface, rect)
        return rect

    def width_of(self, text: str, size: int = TEXT_SIZE, face: Face = "regular") -> int:
        return self._font(size, face).size(printable(text))[0]

    def shortened(
        self, text: str, width: int, size: int = TEXT_SIZE, face: Face = "regular"
    ) -> str:
        while len(text) > 1 and self.width_of(text, size, face) > width:
            text = text[:-2] + "…"
        return text

    def box(
        self, rect: Rect, colour: Colour, radius: float = 0, edge: Colour | None = None
    ) -> None:
        pygame.draw.rect(self.screen, colour, rect, border_radius=self.px(radius))
        if edge:
            pygame.draw.rect(self.screen, edge, rect, 1, border_radius=self.px(radius))

    def tag(self, text: str, **anchor: Place) -> None:
        """A few words on a small card, placed as `Surface.get_rect` would."""
        size = self.width_of(text, SMALL_SIZE) + self.px(16), self.px(24)
        rect = Rect((0, 0), size).move_to(**anchor)
        self.box(rect, CARD, 5, HOVERED)
        self.text(text, rect.center, anchor="center", size=SMALL_SIZE)

    def dots(self, places: Iterable[Place], colour: Colour, radius: float) -> None:
        dot = self._dot(colour, radius)
        half = dot.get_width() / 2 - 0.5
        self.screen.fblits([(dot, (x - half, y - half)) for x, y in places])

    def curve(self, places: list[Place], colour: Colour, width: float = 1) -> None:
        """pygame's smooth lines are one pixel wide, so a wider one is several side by side."""
        if len(places) < 2:
            return
        pygame.draw.aalines(self.screen, colour, False, places)
        for shift in range(1, int(width * self.scale)):
            for dx, dy in (shift, 0), (0, shift):
                pygame.draw.aalines(
                    self.screen, colour, False, [(x + dx, y + dy) for x, y in places]
                )

    def _lettering(self, text: str, colour: Colour, size: int, face: Face, width: int) -> Surface:
        return self._font(size, face).render(printable(text), True, colour, wraplength=width)

    def _load_font(self, size: int, face: Face) -> pygame.Font:
        return pygame.Font(str(files("pygame_gui.data") / FONT_FILES[face]), self.px(size))

    def _make_dot(self, colour: Colour, radius: float) -> Surface:
        side = max(self.px(2 * radius), 2)
        large = Surface((side * DOT_SAMPLES,) * 2, pygame.SRCALPHA)
        large.fill((*colour[:3], 0))
        pygame.draw.ellipse(large, colour, large.get_rect())
        return pygame.transform.smoothscale(large, (side, side))


def printable(text: str) -> str:
    """A file's name can hold what no font can be asked for."""
    return "".join(each if each.isprintable() or each == "\n" else "?" for each in text)


def surface_of(image: Image.Image) -> Surface:
    if image.mode == "RGBA":
        return pygame.image.frombytes(image.tobytes(), image.size, "RGBA").convert_alpha()
    return pygame.image.frombytes(image.tobytes(), image.size, "RGB").convert()
