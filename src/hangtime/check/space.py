"""What one search keeps. Python holds it in objects, and compiled code in arrays of records."""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hangtime.check.guide import Guide
from hangtime.kernel.constants import Count, Flags, Index, Position
from hangtime.kernel.state import Body

# Places in `Space.nodes` and `Space.bodies`.
NO_NODE = 0  # its body is free for trying things out
ROOT = 1

# How a call of `search` ended.
PAUSED = 0
FOUND = 1
EXHAUSTED = 2
FULL = 3
SPENT = 4
REFUTED = 5  # the route failed when it was played again, which only a fault in the checker causes


@dataclass(slots=True)
class Node:
    """How the body of the same index was reached, and what has been tried from it."""

    key: int = 0
    parent: Index = NO_NODE
    next_queued: Index = NO_NODE
    next_alike: Index = NO_NODE
    buttons: Flags = 0  # held since the parent
    tried: Count = 0


@dataclass(slots=True)
class Plan:
    """A search's settings, and from `count` on its progress."""

    exact: bool  # no two states are merged unless they are the same
    hold_frames: int  # from one node to the next
    air_hold_frames: int
    turning_points: Flags  # events that end a hold early
    place_shift: int  # bits ignored in telling states apart, like the next three
    speed_shift: int
    timer_shift: int
    phase_shift: int
    crowd_shift: int  # bits ignored in telling how crowded a place is
    crowd_cost: int  # in 16ths of a priority, for each node already in such a place
    air_cost: int  # in priorities, for a change of mind in the air
    wall_cost: int  # for one against a wall
    slow_cost: int  # for standing still rather than running at `top_speed`
    frame_cost: int  # in 64ths of a priority, for each frame taken so far
    top_speed: int

    period: int  # frames after which all platforms repeat
    jumps_while_held: bool
    jumps_in_air: bool
    jumps_off_walls: bool
    slack: int  # the narrowest window that a jump may have
    far: int  # the distance of a cell that the guide did not reach
    capacity: int  # in nodes
    max_frames: int  # of a route

    finish: Flags  # FINISHED, or 0 to look for the box below instead
    min_x: Position
    min_y: Position
    max_x: Position
    max_y: Position
    max_steps: int = 1 << 62

    count: int = ROOT
    steps: int = 0
    lowest: int = 0  # no queue before this one holds a node
    best: int = ROOT  # the standing node nearest to the goal, or the one that reached it
    best_distance: int = 1 << 40


class Space(NamedTuple):
    plans: Sequence[Plan]  # just one
    nodes: Sequence[Node]
    bodies: Sequence[Body]
    alike: MutableSequence[Index]  # a hash table of lists of nodes
    crowds: MutableSequence[int]  # a hash table of how many nodes are about each place
    queues: MutableSequence[Index]  # a list of nodes for each priority
    actions: Sequence[Flags]  # as if the goal were to the right
    inputs: MutableSequence[Flags]  # by frame
    trail: MutableSequence[Position]  # x and y by frame
    guide: Guide
