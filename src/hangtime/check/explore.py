"""Beyond the goal: everywhere that the body can go, and which markers it can touch."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from hangtime.check.goal import NOWHERE, Goal
from hangtime.check.grains import BROAD, ROAMING
from hangtime.check.guide import VISITED, Guide, mark_visited
from hangtime.check.hunt import Hunt
from hangtime.check.proof.boxes import overlapping
from hangtime.check.proof.reach import Reach
from hangtime.check.report import Report, Target, Verdict
from hangtime.check.route import play
from hangtime.check.venue import Venue
from hangtime.kernel.constants import SOLID
from hangtime.level.grid import Cell
from hangtime.level.world import Marker, World

ESTIMATE_SHARE = 0.25  # of the time left, like the next
AREA_SHARE = 0.5
AREA_ROUNDS = (ROAMING, 200), (BROAD, 40)  # nodes for each cell; the second fills in holes


def explore(
    world: World, venue: Venue, report: Report, maps_area: bool, markers: Sequence[Marker]
) -> Report:
    """Add to a report. This has a time limit of its own, as long as the verdict's."""
    venue.clock.limit_s += venue.clock.elapsed_s
    reach = None if world.approximations else venue.over_estimate(ESTIMATE_SHARE, whole=True)
    if maps_area:
        out_of_reach = _out_of_reach(world, venue, reach) if reach else frozenset()
        report = replace(report, area=_area(venue, report), out_of_reach=out_of_reach)
    return replace(report, targets=tuple(_targets(world, venue, reach, markers)))


def _area(venue: Venue, report: Report) -> frozenset[Cell]:
    hunt = Hunt(venue, NOWHERE)
    with venue.clock.share(AREA_SHARE, "mapping where the body can go"):
        for grain, nodes_per_cell in AREA_ROUNDS:
            hunt.roam(grain, nodes_per_cell * len(venue.terrain.tiles))
    for body in play(venue.plain_physics(), venue.start, report.inputs):
        mark_visited(hunt.guide, body)
    return frozenset(_visited(hunt.guide))


def _visited(guide: Guide) -> Iterator[Cell]:
    for index, flags in enumerate(memoryview(guide.cells)):  # type: ignore[arg-type]
        if flags & VISITED:
            row, column = divmod(index, guide.columns)
            if 0 < column < guide.columns - 1 and 0 < row < guide.rows - 1:
                yield column - 1, row - 1


def _out_of_reach(world: World, venue: Venue, reach: Reach) -> frozenset[Cell]:
    terrain, rules = venue.terrain, venue.rules

    def cells(low: int, high: int, count: int) -> range:
        return range(max(low // terrain.tile, 0), min(high // terrain.tile + 1, count))

    stride = terrain.columns + 2
    left_over = {
        (column, row)
        for column, row in product(range(world.columns), range(world.rows))
        if not terrain.tiles[(row + 1) * stride + column + 1] & SOLID
    }
    for left, top, right, bottom in reach.boxes():
        columns = cells(left - terrain.left, right + rules.width - 1 - terrain.left, world.columns)
        rows = cells(top - terrain.top, bottom + rules.height - 1 - terrain.top, world.rows)
        left_over.difference_update(product(columns, rows))
    return frozenset(left_over)


def _targets(
    world: World, venue: Venue, reach: Reach | None, markers: Sequence[Marker]
) -> Iterator[Target]:
    edges = []
    for marker in markers:
        x, y, width, height = world.box_in_kernel(marker.rect)
        edges.append((x, y, x + max(width, 1), y + max(height, 1)))
    boxes = [overlapping(venue.rules, *each) for each in edges]
    verdicts = {
        index: Verdict.IMPOSSIBLE
        for index, box in enumerate(boxes)
        if reach and not reach.meets(box)
    }
    # The first pass gives each a fair share of the time, and the second shares out what is left.
    for index in [*range(len(boxes))] * 2:
        if index in verdicts:
            continue
        open_count = sum(each not in verdicts for each in range(index, len(boxes)))
        with venue.clock.share(1 / (open_count + 1), f"trying for target {index + 1}"):
            venue.clock.tick()
            hunt = Hunt(venue, Goal(edges[index]))
            hunt.finish()
            if hunt.route:
                places = list(zip(hunt.route.trail[::2], hunt.route.trail[1::2], strict=True))
                for other, box in enumerate(boxes):
                    if other not in verdicts and any(box.holds(x, y) for x, y in places):
                        verdicts[other] = Verdict.FINISHABLE
            elif hunt.tried_everything and not world.approximations:
                verdicts[index] = Verdict.IMPOSSIBLE
    for index, marker in enumerate(markers):
        yield Target(marker.name, marker.rect, verdicts.get(index, Verdict.UNKNOWN))
