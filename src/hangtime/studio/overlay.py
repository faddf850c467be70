"""A checker's report, ready to be painted over any part of its level."""

from hangtime.check import Report
from hangtime.check.draw import LABELLED_JUMPS, OUT_OF_REACH, REACHED, VERDICT_COLOURS
from hangtime.kernel.constants import ONE
from hangtime.level.world import World
from hangtime.picture.picture import Picture, cell_mask
from hangtime.profile.profile import Profile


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
        self._route = [(x + across, y + down) for x, y in report.route]
        self._masks = {
            REACHED: cell_mask(world, report.area),
            OUT_OF_REACH: cell_mask(world, report.out_of_reach),
        }

    def paint(self, picture: Picture) -> None:
        for colour, mask in self._masks.items():
            picture.shade(mask, self._rect, colour)
        picture.line(self._route, self.colour)
        picture.dots(self._route[-1:], self.colour, 5)
