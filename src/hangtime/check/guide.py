"""A rough distance to the goal from every cell. It orders the search and proves nothing.

Like `search`, this runs both as Python and compiled. A body is in the cell of its lower left
corner, and the grid has the same one-cell border as the terrain's.
"""

from collections.abc import MutableSequence
from typing import NamedTuple

from hangtime.kernel.constants import LADDER, LEFT, RIGHT, SOLID, Flags
from hangtime.kernel.state import Body

# Flags of the guide's own, above the kernel's.
FOOTING = 1 << 11  # a jump can start here
BLOCKED = 1 << 12  # the body does not fit here
TOO_HIGH = 1 << 13  # further from any footing than a jump goes
TARGET = 1 << 14
VISITED = 1 << 15

DETOUR_CELLS = 12  # how much further the guide would go to avoid climbing into a TOO_HIGH cell
UNREACHED = 0  # as a distance; a target's own is 1


class Guide(NamedTuple):
    cells: MutableSequence[Flags]
    distances: MutableSequence[int]
    periods: MutableSequence[int]  # of the moving platforms near each cell, or empty
    columns: int
    rows: int
    left: int
    top: int
    tile: int
    width: int  # of the body, like `height`
    height: int


def column_at(guide: Guide, x: int) -> int:
    return max(0, min((x - guide.left) // guide.tile, guide.columns - 1))


def row_at(guide: Guide, y: int) -> int:
    return max(0, min((y - guide.top) // guide.tile, guide.rows - 1))


def cell_of(guide: Guide, body: Body) -> int:
    """Beside a solid that lies off the grid, the corner's own cell may count as blocked."""
    cell = row_at(guide, body.y + guide.height - 1) * guide.columns + column_at(guide, body.x)
    if guide.cells[cell] & BLOCKED and guide.columns <= cell < len(guide.cells) - 1:
        for other in (cell - guide.columns, cell + 1, cell - guide.columns + 1):
            if not guide.cells[other] & BLOCKED:
                return other
    return cell


def cells_outside(guide: Guide, body: Body) -> int:
    beyond = max(guide.left - body.x, body.x - guide.left - guide.columns * guide.tile)
    beyond = max(beyond, guide.top - body.y - guide.height)
    return beyond // guide.tile if beyond > 0 else 0


def way_to_go(guide: Guide, body: Body) -> Flags:
    """LEFT or RIGHT: down the distances, or else the way that the body faces."""
    cell = cell_of(guide, body)
    here = guide.distances[cell]
    ahead = cell + body.facing
    behind = cell - body.facing
    if 0 < cell < len(guide.cells) - 1 and not UNREACHED < guide.distances[ahead] < here:
        turns = UNREACHED < guide.distances[behind] < here
    else:
        turns = False
    return RIGHT if (body.facing > 0) != turns else LEFT


def mark_visited(guide: Guide, body: Body) -> None:
    for row in range(row_at(guide, body.y), row_at(guide, body.y + guide.height - 1) + 1):
        for column in range(
            column_at(guide, body.x), column_at(guide, body.x + guide.width - 1) + 1
        ):
            guide.cells[row * guide.columns + column] |= VISITED


def survey(
    guide: Guide,
    walls: Flags,
    floors: Flags,
    goals: Flags,
    jump_halves: int,
    climbs_walls: bool,
    near: MutableSequence[int],
    later: MutableSequence[int],
) -> int:
    """Fill in the flags and the distances, and return the longest. The last two are scratch."""
    mark_blocked(guide, walls, goals)
    mark_heights(guide, floors, jump_halves, climbs_walls, near)
    return spread_from_targets(guide, near, later)


def mark_blocked(guide: Guide, walls: Flags, goals: Flags) -> None:
    cells = guide.cells
    columns = guide.columns
    wide = (guide.width - 1) // guide.tile + 1
    tall = (guide.height - 1) // guide.tile + 1
    for cell in range(len(cells)):
        if cells[cell] & walls:
            cells[cell] |= BLOCKED
        elif cells[cell] & goals:
            cells[cell] |= TARGET
    # Each cell takes the flags of the others that a body in it would cover.
    for _ in range(wide - 1):
        for cell in range(len(cells) - 1):
            cells[cell] |= cells[cell + 1] & (BLOCKED | TARGET)
    for _ in range(tall - 1):
        for cell in range(len(cells) - 1, columns - 1, -1):
            cells[cell] |= cells[cell - columns] & (BLOCKED | TARGET)


def mark_heights(
    guide: Guide, floors: Flags, jump_halves: int, climbs_walls: bool, effort: MutableSequence[int]
) -> None:
    """From the bottom up, count the way from a footing: 2 for a cell up, 1 for a cell across."""
    cells = guide.cells
    columns = guide.columns
    last_row = len(cells) - columns
    for column in range(columns):
        effort[column] = jump_halves
    for first in range(last_row - columns, -1, -columns):
        least = jump_halves
        for column in range(columns):
            cell = first + column
            flags = cells[cell]
            if flags & BLOCKED:
                least = jump_halves
            elif flags & (FOOTING | LADDER) or cells[cell + columns] & floors:
                cells[cell] = flags | FOOTING
                least = 0
            elif climbs_walls and (cells[cell + 1] | cells[max(cell - 1, 0)]) & SOLID:
                least = 0
            else:
                least = min(least + 1, effort[column] + 2)
            effort[column] = least
        least = jump_halves
        for column in range(columns - 1, -1, -1):
            least = min(least + 1, effort[column])
            if cells[first + column] & BLOCKED:
                least = jump_halves
            elif least > jump_halves:
                cells[first + column] |= TOO_HIGH
            effort[column] = least


def spread_from_targets(
    guide: Guide, near: MutableSequence[int], later: MutableSequence[int]
) -> int:
    """Shortest paths with two queues, as a step has one of two lengths."""
    cells = guide.cells
    distances = guide.distances
    columns = guide.columns
    near_end = near_next = later_end = later_next = longest = 0
    for cell in range(len(cells) - columns):
        if cells[cell] & (TARGET | BLOCKED) == TARGET:
            near_end = reach_cell(guide, cell, 1, near, near_end)
    while near_next < near_end or later_next < later_end:
        if later_next < later_end and (
            near_next == near_end
            or distances[later[later_next]] + DETOUR_CELLS <= distances[near[near_next]]
        ):
            cell = later[later_next]
            later_next += 1
            longest = distances[cell] + DETOUR_CELLS + 1
        else:
            cell = near[near_next]
            near_next += 1
            longest = distances[cell] + 1
            if cell >= columns:
                near_end = reach_cell(guide, cell - columns, longest, near, near_end)
            if cells[cell] & TOO_HIGH:  # only a fall gets here easily
                later[later_end] = cell
                later_end += 1
                continue
        if cell + 2 * columns < len(cells):
            near_end = reach_cell(guide, cell + columns, longest, near, near_end)
        column = cell % columns
        if column > 0:
            near_end = reach_cell(guide, cell - 1, longest, near, near_end)
        if column < columns - 1:
            near_end = reach_cell(guide, cell + 1, longest, near, near_end)
    return longest


def reach_cell(
    guide: Guide, cell: int, distance: int, queue: MutableSequence[int], end: int
) -> int:
    if guide.distances[cell] != UNREACHED or guide.cells[cell] & BLOCKED:
        return end
    guide.distances[cell] = distance
    queue[end] = cell
    return end + 1
