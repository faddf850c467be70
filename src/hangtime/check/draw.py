"""A picture of a report: the route, where the body can go, and where it cannot."""

from hangtime.check.report import Report, Verdict
from hangtime.kernel.constants import ONE
from hangtime.level.world import World
from hangtime.picture import palette
from hangtime.picture.picture import Picture, bounds, cell_mask, enclosing
from hangtime.profile.profile import Profile
from hangtime.units import Rect

REACHED = palette.faded(palette.ACCENT, 0.22)
OUT_OF_REACH = palette.faded(palette.HAZARD, 0.2)
VERDICT_COLOURS = {
    Verdict.FINISHABLE: palette.GOAL,
    Verdict.IMPOSSIBLE: palette.HAZARD,
    Verdict.UNKNOWN: palette.MUTED,
}
LABELLED_JUMPS = 5


def draw_report(world: World, profile: Profile, report: Report) -> Picture:
    """Check with `area=True` for the shading, and with `jumps=True` for the tightest windows."""
    width, height = profile.rules.width / ONE, profile.rules.height / ONE
    bodies = [Rect(x, y, width, height) for x, y in report.route]
    picture = Picture(world, enclosing([bounds(world), *bodies], 0))
    legend: list[tuple[str, palette.Colour]] = [(f"route ({report.verdict})", palette.PLAYER)]
    for name, cells, colour in (
        ("reached", report.area, REACHED),
        ("out of reach", report.out_of_reach, OUT_OF_REACH),
    ):
        if cells:
            picture.shade(cell_mask(world, cells), world.rect, colour)
            legend.append((name, colour))
    for target in report.targets:
        picture.box(target.rect, outline=VERDICT_COLOURS[target.verdict], width=2)
    picture.line([(x + width / 2, y + height / 2) for x, y, _, _ in bodies], palette.PLAYER)
    picture.body(bodies[-1], VERDICT_COLOURS[report.verdict])
    for jump in report.jumps[:LABELLED_JUMPS]:
        picture.text((jump.x + width / 2, jump.y + height / 2), f"{jump.window} f")
    picture.legend(legend)
    return picture
