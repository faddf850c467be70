"""Making a level of a drawing whose roles are settled: its bounds, world, start and account."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from hangtime.level.editors.drawing import Drawing, Item, cells_and_objects
from hangtime.level.editors.fill_world import WorldFiller
from hangtime.level.editors.merge_layers import blocks_in
from hangtime.level.places import lifted
from hangtime.level.reading import Question, Reading, Use, in_px
from hangtime.level.roles import kind_for
from hangtime.level.tile import Kind
from hangtime.level.world import Point, World
from hangtime.units import Rect

STANCE_TILES = 0.75  # the width of ground on which a sunken start is stood
MAX_CHOICES = 20
VISITED_KINDS = Kind.SOLID | Kind.ONE_WAY | Kind.GOAL


def build_level(drawing: Drawing) -> Reading:
    reading = _empty_reading(drawing)
    reading.solid_cells = WorldFiller(drawing, reading.world).fill()
    starts = dict(islice(_starts(drawing, reading.world), MAX_CHOICES))
    if len(starts) > 1:
        choices = tuple((f"--start={in_px(feet)}", title) for feet, title in starts.items())
        reading.questions.append(Question("it is unclear where the start is; choose one:", choices))
    elif starts:
        [reading.world.start] = starts
    reading.uses = _uses(drawing)
    return reading


def _empty_reading(drawing: Drawing) -> Reading:
    """With a grid whose tiles are as high as those of the first solid layer."""
    solid_cells = (
        layer.cell
        for layer in drawing.layers
        if any("solid" in brush.roles for brush in layer.brushes.values())
    )
    width, height = next(solid_cells, drawing.cell)
    bounds = _bounds(drawing)
    columns, rows = math.ceil(bounds.width / height), math.ceil(bounds.height / height)
    world = World(columns, rows, tile=height, origin=(bounds.x, bounds.y), name=drawing.name)
    reading = Reading(world, drawing.editor)
    reading.size = math.ceil(bounds.width / width), rows
    reading.files += drawing.files
    reading.questions += drawing.questions
    reading.notes += drawing.notes
    if width != height:
        reading.notes.append(
            f"its tiles are {width} x {height} px; they keep their shape, on a grid of {height} px"
        )
    if spare := world.rect.width - bounds.width:
        world.add_solid(bounds.x + bounds.width, bounds.y, spare, world.rect.height, name="edge")
    return reading


def _bounds(drawing: Drawing) -> Rect:
    """An infinite map reaches as far as its tiles and the objects that a body goes to."""
    x, y, width, height = drawing.bounds
    right, bottom = x + width, y + height
    across, down = drawing.cell
    for thing in drawing.things if drawing.is_endless else ():
        if "start" in thing.roles or kind_for(thing.roles) & VISITED_KINDS:
            rect = thing.rect
            x, y = min(x, rect.x // across * across), min(y, rect.y // down * down)
            right = max(right, math.ceil((rect.x + rect.width) / across) * across)
            bottom = max(bottom, math.ceil((rect.y + rect.height) / down) * down)
    return Rect(x, y, right - x, bottom - y)


def _starts(drawing: Drawing, world: World) -> Iterator[tuple[Point, str]]:
    """The feet of everything that has the role, with its title."""
    for thing in drawing.things:
        if "start" in thing.roles:
            x, y, width, height = thing.rect
            feet, deepest = (x + width / 2, y + height), max(world.tile / 2, height / 4)
            yield lifted(world, feet, STANCE_TILES * world.tile, deepest), thing.title
    for layer in drawing.layers:
        (width, height), (left, top) = layer.cell, layer.offset
        titles = {key: each.title for key, each in layer.brushes.items() if "start" in each.roles}
        for chunk in layer.chunks if titles else ():
            for title, columns, rows in blocks_in(chunk, titles):
                middle = (columns.start + columns.stop) / 2
                yield (left + middle * width, top + rows.stop * height), title


def _uses(drawing: Drawing) -> list[Use]:
    groups: dict[tuple[str, str], list[Item]] = defaultdict(list)
    for item in drawing.items:
        own = (label for label in item.labels if label.kind in ("object", "value"))
        for use in item.roles.items() or [("", str(next(own, item.labels[0])))]:
            groups[use].append(item)
    return [Use(*use, *cells_and_objects(items)) for use, items in groups.items()]
