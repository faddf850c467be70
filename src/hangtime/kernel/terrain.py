"""A level as the kernel reads it. `hangtime.level.World` builds it and keeps it up to date."""

from collections.abc import MutableSequence
from dataclasses import dataclass, field

from hangtime.kernel.constants import Count, Fixed, Flags, Index, Position, Side


@dataclass(slots=True)
class Shape:
    """A box or a ramp that is not a whole tile."""

    flags: Flags
    x: Position
    y: Position
    width: Position
    height: Position

    uphill: Side = 0  # the side to which a ramp rises
    rise: Position = 0  # from a ramp's low end to its top
    gradient: int = 0  # rise over run, in 65536ths, rounded up

    period: Index = 0  # frames to go once round its path; 0 without one
    phase: Index = 0  # frames along its path at frame 0
    first_leg: Index = 0
    moved_x: Position = 0  # by the game, since the body's previous frame
    moved_y: Position = 0
    fast: bool = False  # can shove a body further than `Terrain.carry_reach` allows for

    min_x: Position = 0  # bounds of everywhere that it goes
    min_y: Position = 0
    max_x: Position = 0
    max_y: Position = 0


@dataclass(slots=True)
class Leg:
    """A stretch of a path at one velocity."""

    start_frame: Index
    end_frame: Index
    x: Position  # at `start_frame`, from the shape's own place
    y: Position
    vx: Fixed
    vy: Fixed


@dataclass(slots=True)
class Terrain:
    """A grid of whole tiles, and shapes filed in coarse buckets so that far ones cost nothing."""

    left: Position
    top: Position
    pit: Position  # a body whose top is here has fallen out
    tile: Fixed
    tile_shift: Count  # log2 of `tile`, or 0 when it is no power of two
    columns: Index
    rows: Index
    kinds: Flags  # every flag that the level has ever held

    has_shapes: bool = False
    bucket_shift: Count = 0
    bucket_columns: Index = 0
    bucket_rows: Index = 0
    margin: Position = 0  # a bucket lists every shape that comes this close to it
    carry_reach: Position = 0  # the furthest that platforms, unless `fast`, move a body in a frame

    # By rows, inside a border one cell wide that stands for everything beyond.
    tiles: MutableSequence[Flags] = field(default_factory=list)
    # The first link of each bucket's list, by rows, and then that of a list of all shapes.
    buckets: MutableSequence[Index] = field(default_factory=list)
    link_shape: MutableSequence[Index] = field(default_factory=list)
    link_next: MutableSequence[Index] = field(default_factory=list)  # link 0 ends a list
    shapes: list[Shape] = field(default_factory=list)
    legs: list[Leg] = field(default_factory=list)


ARRAY_FIELDS = ("tiles", "buckets", "link_shape", "link_next", "shapes", "legs")
NUMBER_FIELDS = tuple(name for name in Terrain.__match_args__ if name not in ARRAY_FIELDS)
