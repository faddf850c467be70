"""A checker's report, ready to be painted over any part of its level."""

from hangtime.check import Report
from hangtime.check.draw import LABELLED_JUMPS, OUT_OF_REACH, VERDICT_COLOURS
from hangtime.kernel.constants import ONE
from hangtime.level.world import World
from hangtime.picture import palette
from hangtime.picture.picture import Picture, cell_mask, enclosing
from hangtime.profile.profile import Profile
from hangtime.units import Rect

REACHED = palette.faded(palette.GOAL, 0.1)  # faint, as the player has to see through it
STRETCH_FRAMES = 128  # a route is cut up, so that a part of the level pays only for its own


class Overlay:
    def __init__(self, world: World, profile: Profile, report: Report) -> None:
        self.colour = VERDICT_COLOURS[report.verdict]
        across, down = profile.rules.width / ONE / 2, profile.rules.height / ONE / 2
        self.windows = [
            ((jump.x + across, jump.y + down), jump.window)
            for jump in report.jumps[:LABELLED_JUMPS]
        ]
        """Where the tightest jumps are, and for how many frames each press works."""
        self.key = [("reached", REACHED)] + [("out of reach", OUT_OF_REACH)] * bool(
            report.out_of_reach
        )
        self._rect = world.rect
        route = [(x + across, y + down) for x, y in report.route]
        pieces = (
            route[at : at + STRETCH_FRAMES + 1] for at in range(0, len(route), STRETCH_FRAMES)
        )
        self._end = route[-1:]
        self._stretches = [
            (enclosing(Rect(x, y, 0, 0) for x, y in piece), piece) for piece in pieces
        ]
        self._masks = {
            REACHED: cell_mask(world, report.area),
            OUT_OF_REACH: cell_mask(world, report.out_of_reach),
        }

    def paint(self, picture: Picture) -> None:
        for colour, mask in self._masks.items():
            picture.shade(mask, self._rect, colour)
        for bounds, piece in self._stretches:
            if picture.is_near(bounds):
                picture.line(piece, self.colour)
        picture.dots(self._end, self.colour, 5)
