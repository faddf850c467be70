"""Where a shape is on a frame. A pure function of the frame, so no clock is shared."""

from hangtime.kernel.constants import MOVING, Index, Position
from hangtime.kernel.terrain import Shape, Terrain


def on_path(world: Terrain, shape: Shape) -> bool:
    return world.kinds & MOVING != 0 and shape.period != 0


def leg_at(world: Terrain, shape: Shape, time: int) -> Index:
    index = shape.first_leg
    while time >= world.legs[index].end_frame:
        index += 1
    return index


def path_x(world: Terrain, shape: Shape, frame: int) -> Position:
    time = (frame + shape.phase) % shape.period
    leg = world.legs[leg_at(world, shape, time)]
    return leg.x + leg.vx * (time - leg.start_frame)


def path_y(world: Terrain, shape: Shape, frame: int) -> Position:
    time = (frame + shape.phase) % shape.period
    leg = world.legs[leg_at(world, shape, time)]
    return leg.y + leg.vy * (time - leg.start_frame)


def left_of(world: Terrain, shape: Shape, frame: int) -> Position:
    return shape.x + path_x(world, shape, frame) if on_path(world, shape) else shape.x


def top_of(world: Terrain, shape: Shape, frame: int) -> Position:
    return shape.y + path_y(world, shape, frame) if on_path(world, shape) else shape.y


def left_before(world: Terrain, shape: Shape, frame: int) -> Position:
    return left_of(world, shape, frame - 1) - shape.moved_x


def top_before(world: Terrain, shape: Shape, frame: int) -> Position:
    return top_of(world, shape, frame - 1) - shape.moved_y
