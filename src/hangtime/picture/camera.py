"""Choosing which part of a level to show."""

from dataclasses import dataclass

from hangtime.level.world import World
from hangtime.picture.painter import Area, Painter
from hangtime.picture.picture import bounds

SLACK_ACROSS = 0.08  # of the view's size: how far a body strays from the middle unfollowed
SLACK_DOWN = 0.22
EDGE = 0.1  # of the view's size: a body that leaves the level is kept this far inside the view
USUAL_ROWS = 15


@dataclass(slots=True)
class Camera:
    """In the pixels of a `Painter`."""

    width: int
    height: int
    limits: Area
    endless: bool
    left: int = 0
    top: int = 0

    @classmethod
    def over(cls, painter: Painter, width: int, height: int) -> "Camera":
        world = painter.world
        return cls(width, height, painter.area(bounds(world)), world.edges.sides == "endless")

    @property
    def area(self) -> Area:
        return self.left, self.top, self.left + self.width, self.top + self.height

    def centre_on(self, body: Area) -> None:
        self.left = (body[0] + body[2] - self.width) // 2
        self.top = (body[1] + body[3] - self.height) // 2
        self.follow(body)

    def follow(self, body: Area) -> None:
        """Move as little as keeps the body near the middle and the view within the level."""
        x, y = (body[0] + body[2]) // 2, (body[1] + body[3]) // 2
        left = _near(self.left, x - self.width // 2, self.width * SLACK_ACROSS)
        top = _near(self.top, y - self.height // 2, self.height * SLACK_DOWN)
        first, highest, last, lowest = self.limits
        if not self.endless:
            spare = max(self.width - (last - first), 0)
            left = min(max(left, first - spare // 2), last - self.width + spare // 2)
        top = min(max(top, highest), lowest - self.height)
        if not first <= x <= last:
            left = _near(left, x - self.width // 2, self.width * (0.5 - EDGE))
        self.left, self.top = left, min(top, body[1] - round(self.height * EDGE))


def usual_zoom(world: World, body_height: float, view_height: int) -> float:
    """Shows about as much as a console's screen would, with a whole number of pixels to a tile."""
    unit = min(max(world.tile, body_height * 0.9), body_height * 2)
    return max(round(view_height / USUAL_ROWS / unit * world.tile), 1) / world.tile


def _near(value: int, target: int, slack: float) -> int:
    return min(max(value, target - round(slack)), target + round(slack))
