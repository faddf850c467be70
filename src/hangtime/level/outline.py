"""Making the kernel's shapes for one box or ramp."""

from dataclasses import replace

from hangtime.errors import HangtimeError
from hangtime.kernel.constants import HAZARD, LADDER, MOVING, ONE, ONE_WAY, SLOPE, SOLID
from hangtime.kernel.terrain import Shape

SKIN = ONE // 256


def make_shapes(flags: int, x: int, y: int, width: int, height: int, rise: int = 0) -> list[Shape]:
    """The shape itself, then any that it needs beside it. `rise` is signed, as in `Part`."""
    if width <= 0 or height <= 0:
        raise HangtimeError(
            f"a solid needs a width and a height above 0, got {width / ONE:g} x {height / ONE:g} px"
        )
    if abs(rise) > min(width, height):
        raise HangtimeError(
            f"a ramp of {width / ONE:g} x {height / ONE:g} px cannot rise {abs(rise) / ONE:g} px; "
            "keep it to 45 degrees and to its own height"
        )
    if flags & LADDER:
        flags |= ONE_WAY
    shape = Shape(flags, x, y, width, height)
    if rise:
        shape.flags |= SLOPE
        shape.uphill = 1 if rise > 0 else -1
        shape.rise = abs(rise)
        shape.gradient = -(-shape.rise * ONE // width)
    shapes = [shape]
    if flags & SOLID and flags & HAZARD:
        # Nothing ever overlaps a solid, so one that hurts wears a thin skin that does the hurting.
        skin = replace(shape, flags=shape.flags & (HAZARD | SLOPE | MOVING), x=x - SKIN, y=y - SKIN)
        skin.width += 2 * SKIN
        skin.height += 2 * SKIN
        shapes.append(skin)
    for each in shapes:
        each.min_x, each.max_x = each.x, each.x + each.width
        each.min_y, each.max_y = each.y, each.y + each.height
    return shapes
