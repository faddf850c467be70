"""A checker's report, ready to be painted over any part of its level."""

from typing import TYPE_CHECKING

from PIL import Image

from hangtime.kernel.constants import ONE
from hangtime.level.world import World
from hangtime.picture import palette
from hangtime.picture.picture import Picture
from hangtime.profile.profile import Profile

if TYPE_CHECKING:
    from hangtime.check import Report


class Overlay:
    def __init__(self, world: World, profile: Profile, report: "Report") -> None:
        self._rect = world.rect
        self._mask = Image.new("L", (world.columns, world.rows))
        for column, row in report.area:
            if 0 <= column < world.columns and 0 <= row < world.rows:
                self._mask.putpixel((column, row), 255)
        width, height = profile.rules.width / ONE, profile.rules.height / ONE
        self._route = [(x + width / 2, y + height / 2) for x, y in report.route]

    def paint(self, picture: Picture) -> None:
        picture.shade(self._mask, self._rect, palette.faded(palette.GOAL, 0.12))
        picture.line(self._route, palette.GOAL)
