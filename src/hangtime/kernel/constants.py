"""The kernel's units and bit masks."""

type Position = int
"""A place in 1/65536 px. Needs 64 bits."""
type Fixed = int
"""A length, speed (a frame) or acceleration (a frame²) in 1/65536 px. Fits 32 bits."""
type Count = int
"""Frames, uses or a small choice. Fits 16 bits."""
type Side = int
"""-1 for left or up, 1 for right or down, 0 for neither."""
type Flags = int
"""A set of the bits below. Fits 16 bits."""
type Index = int
"""A place in an array. Fits 32 bits."""

FRACTION_BITS = 16
ONE = 1 << FRACTION_BITS
MAX_SPEED = 4096 * ONE  # a frame; also stands for "no limit" and "at once"
FAR = 1 << 48  # further than any two places are apart
UNLIMITED = -1  # as a count of jumps or dashes
JUMP_ROWS = 8  # entries in each jump table

# Buttons.
LEFT = 1
RIGHT = 2
UP = 4
DOWN = 8
JUMP = 16
RUN = 32
DASH = 64

# What a tile or a shape is.
SOLID = 1
ONE_WAY = 2
HAZARD = 4
GOAL = 8
LADDER = 16
ICE = 32
SPRING = 64
CONVEYOR_LEFT = 128
CONVEYOR_RIGHT = 256
SLOPE = 512  # shapes only
MOVING = 1024  # shapes only

# What happened in a frame.
JUMPED = 1
LANDED = 2
BUMPED = 4
HIT_WALL = 8
HURT = 16
FINISHED = 32
CRUSHED = 64
FELL = 128
AIR_JUMPED = 256
WALL_JUMPED = 512
DASHED = 1024
SPRANG = 2048
DROPPED = 4096
DIED = HURT | CRUSHED | FELL

# How the jump button has been used since take-off.
NOT_JUMPING = 0
HELD = 1
RELEASED = 2

# Rows of the jump tables. Later rows are for faster take-offs.
BEFORE_ANY_JUMP = 0
STANDING_JUMP = 1
