"""Everything that changes from frame to frame."""

from dataclasses import dataclass

from hangtime.kernel.constants import Count, Fixed, Flags, Index, Position, Side


@dataclass(slots=True)
class Body:
    """One moving box. The fields down to `frame` decide its future; see `TRANSIENT_FIELDS`."""

    x: Position = 0  # left edge
    y: Position = 0  # top edge
    vx: Fixed = 0
    vy: Fixed = 0
    carry_x: Fixed = 0  # sideways speed of the floor, kept after leaving it
    facing: Side = 1
    ground: Flags = 0  # what the feet stand on; 0 in the air
    wall: Side = 0  # the side of a wall that was hit and is still touched
    inside: Flags = 0  # hazards, goals and solids that the body may overlap

    jump_down: bool = False  # the button, a frame ago
    jump_phase: Count = 0  # NOT_JUMPING, HELD or RELEASED
    jump_row: Count = 0  # the row of the jump tables that the latest take-off chose
    hold_frames: Count = 0  # left of the rise at constant speed
    coyote_frames: Count = 0  # left in which to jump after leaving the ground
    buffer_frames: Count = 0  # left in which to honour an early press
    air_jumps: Count = 0  # used since last on the ground

    wall_jumps: Count = 0  # used since last on the ground
    lock_frames: Count = 0  # left of being steered away from the wall
    slide_gain: Fixed = 0  # speed that a tiring wall slide has gained

    dash_down: bool = False  # the button, a frame ago
    dash_frames: Count = 0  # left of the dash under way
    cooldown_frames: Count = 0  # left until the next dash
    dashes: Count = 0  # used since last on the ground

    climbing: bool = False

    heading: Side = 0  # geared running: the way of the latest motion
    sprint_frames: Count = 0  # geared running: left of a sprint after the button is let go
    was_fast: bool = False  # geared running: remembers a high ground speed

    frame: int = 0  # frames played; moving platforms are a function of it

    events: Flags = 0  # what happened in the latest frame
    sliding: bool = False  # down a wall, in the latest frame
    impact_x: Fixed = 0  # the speed lost to the wall of HIT_WALL
    impact_y: Fixed = 0  # the speed lost to the floor of LANDED or the ceiling of BUMPED
    wall_y: Position = 0  # where the body was at HIT_WALL, before it rose or fell

    carry_y: Fixed = 0  # vertical speed of the floor
    found: Flags = 0  # the floor that the latest `gap_below` reached, or 0
    slope_ahead: Fixed = 0  # height left of the slope that stopped the latest `gap_across`, or 0
    first_link: Index = 0  # the shapes within reach, as a stretch of a bucket's list
    end_link: Index = 0
    nearby: Flags = 0  # what those shapes are
    being_moved: bool = False  # by platforms, which meanwhile do not stop the body


FIELDS: tuple[str, ...] = Body.__match_args__
TRANSIENT_FIELDS = FIELDS[FIELDS.index("events") :]
"""Reports and working values. No frame reads what an earlier one left in them."""
