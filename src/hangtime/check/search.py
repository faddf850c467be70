"""Best-first search over button presses. One source, run as Python or compiled by Numba.

A node tries one action each time that it comes first in the queue. An action that leaves the
ground is held until the body lands, so a jump costs one decision, and a change of mind in the air
is tried only when plain jumps have failed. Each node in a place makes the next one there wait
longer, which leads the search out of dead ends that the guide cannot see.
"""

from hangtime.check.guide import cell_of, cells_outside, mark_visited, way_to_go
from hangtime.check.physics import Physics, advance
from hangtime.check.space import (
    EXHAUSTED,
    FOUND,
    FULL,
    NO_NODE,
    PAUSED,
    REFUTED,
    ROOT,
    SPENT,
    Plan,
    Space,
)
from hangtime.check.states import copy_body, same_state, state_key
from hangtime.check.timing import has_arrived, has_footing, is_press, leeway
from hangtime.kernel.constants import DIED, JUMP, LEFT, RIGHT, SPRANG
from hangtime.kernel.state import Body

CELL_COST = 8  # in priorities, like the next
RETRY_COST = 3
LONGEST_HOLD_FRAMES = 32  # an action goes on this long while it makes no difference
LONGEST_FLIGHT_FRAMES = 120  # after which the queue has its say again
PHASE_WEIGHT = 40_503_217  # these spread keys over the hash tables
ROW_WEIGHT = 1_299_709
PACE_WEIGHT = 15_485_863


def search(space: Space, physics: Physics, steps: int) -> int:
    """Go on for about this many steps, and return how it ended."""
    plan = space.plans[0]
    if plan.count == ROOT:
        add_node(space, plan, NO_NODE, 0, key_of(space, plan, space.bodies[ROOT]))
    pause = plan.steps + steps
    while plan.steps < pause:
        if plan.steps >= plan.max_steps:
            return SPENT
        while not space.queues[plan.lowest]:
            if plan.lowest == len(space.queues) - 1:
                return EXHAUSTED
            plan.lowest += 1
        index = space.queues[plan.lowest]
        space.queues[plan.lowest] = space.nodes[index].next_queued
        buttons = next_action(space, plan, index)
        if space.nodes[index].tried <= len(space.actions):
            # Running on gets a head start, or a slow body would hop along level ground.
            ran_on = space.nodes[index].tried == 2 and space.bodies[index].ground
            enqueue(space, plan, index, plan.lowest + (CELL_COST if ran_on else RETRY_COST))
        outcome = follow(space, physics, plan, index, buttons) if buttons >= 0 else PAUSED
        if outcome == FOUND and not replay(space, physics, plan):
            return REFUTED
        if outcome != PAUSED:
            return outcome
    return PAUSED


def enqueue(space: Space, plan: Plan, index: int, priority: int) -> None:
    priority = min(priority, len(space.queues) - 1)
    space.nodes[index].next_queued = space.queues[priority]
    space.queues[priority] = index
    plan.lowest = min(plan.lowest, priority)


def next_action(space: Space, plan: Plan, index: int) -> int:
    """First the buttons that are held already, unless standing, and then each action; or -1."""
    node = space.nodes[index]
    body = space.bodies[index]
    if node.tried == 0:
        node.tried = 1
        if not body.ground:
            return int(node.buttons)
    forward = way_to_go(space.guide, body)
    while node.tried <= len(space.actions):
        buttons = int(space.actions[node.tried - 1])
        node.tried += 1
        if forward == LEFT and buttons & (LEFT | RIGHT):
            buttons ^= LEFT | RIGHT
        if body.ground or (buttons != node.buttons and not is_idle_press(plan, body, buttons)):
            return buttons
    return -1


def is_idle_press(plan: Plan, body: Body, buttons: int) -> bool:
    can_jump = plan.jumps_in_air or plan.jumps_off_walls or body.coyote_frames or body.climbing
    return not (plan.exact or can_jump or body.jump_down) and buttons & JUMP != 0


def follow(space: Space, physics: Physics, plan: Plan, index: int, buttons: int) -> int:
    """Hold the buttons from a node on, and add a node every few frames until the body lands."""
    last_frame = space.bodies[index].frame + LONGEST_FLIGHT_FRAMES
    while plan.count < plan.capacity and last_frame + LONGEST_FLIGHT_FRAMES < plan.max_frames:
        child = plan.count
        body = space.bodies[child]
        copy_body(body, space.bodies[index])
        key = hold(space, physics, plan, body, buttons, space.nodes[index].key)
        if body.events & DIED:
            return PAUSED
        arrived = has_arrived(plan, body)
        if not arrived and is_known(space, plan, body, key):
            return PAUSED
        ends_flight = arrived or has_footing(body) or body.events & SPRANG != 0
        if plan.slack and ends_flight and not has_slack(space, physics, plan, index, buttons):
            return PAUSED
        add_node(space, plan, index, buttons, key)
        if arrived:
            plan.best = child
            return FOUND
        if ends_flight or body.frame >= last_frame:
            return PAUSED
        space.nodes[child].tried = 1
        index = child
    return FULL


def hold(space: Space, physics: Physics, plan: Plan, body: Body, buttons: int, was: int) -> int:
    """Play up to the next node, further while the key stays as it `was`, and return the new key."""
    held = 0
    while True:
        advance(physics, body, buttons)
        plan.steps += 1
        held += 1
        if body.events & plan.turning_points or has_arrived(plan, body):
            return key_of(space, plan, body)
        can_jump = body.ground or body.coyote_frames or body.climbing
        if held % (plan.hold_frames if can_jump else plan.air_hold_frames) == 0:
            key = key_of(space, plan, body)
            if key != was or plan.exact or held >= LONGEST_HOLD_FRAMES:
                return key


def phase_of(space: Space, plan: Plan, body: Body) -> int:
    if plan.period == 1:
        return 0
    period = plan.period if plan.exact else space.guide.periods[cell_of(space.guide, body)]
    return body.frame % period if period else 0


def key_of(space: Space, plan: Plan, body: Body) -> int:
    key = state_key(body, plan.place_shift, plan.speed_shift, plan.timer_shift)
    return key + (phase_of(space, plan, body) >> plan.phase_shift) * PHASE_WEIGHT


def is_known(space: Space, plan: Plan, body: Body, key: int) -> bool:
    index = space.alike[key % len(space.alike)]
    while index:
        if space.nodes[index].key == key:
            other = space.bodies[index]
            if not plan.exact or (
                same_state(body, other) and (body.frame - other.frame) % plan.period == 0
            ):
                return True
        index = space.nodes[index].next_alike
    return False


def add_node(space: Space, plan: Plan, parent: int, buttons: int, key: int) -> None:
    """Keep and queue the body that was played in the first free place."""
    index = plan.count
    plan.count += 1
    node = space.nodes[index]
    node.key = key
    node.parent = parent
    node.buttons = buttons
    node.tried = 0
    slot = key % len(space.alike)
    node.next_alike = space.alike[slot]
    space.alike[slot] = index

    body = space.bodies[index]
    distance = space.guide.distances[cell_of(space.guide, body)] or plan.far
    # There is no end to the sky, so it counts as more crowded the further up it is.
    outside = cells_outside(space.guide, body)
    crowd = join_crowd(space, plan, body) + outside
    distance += outside
    priority = distance * CELL_COST + (crowd * plan.crowd_cost >> 4)
    if has_footing(body):
        if distance < plan.best_distance:
            plan.best = index
            plan.best_distance = distance
    else:
        priority += plan.wall_cost if body.wall else plan.air_cost
    priority += body.frame * plan.frame_cost >> 6
    priority += plan.slow_cost * max(plan.top_speed - abs(body.vx), 0) // plan.top_speed
    enqueue(space, plan, index, priority)


def join_crowd(space: Space, plan: Plan, body: Body) -> int:
    """Count the body among those at about its place, pace and phase; return how many there were."""
    place = (body.x >> plan.crowd_shift) + (body.y >> plan.crowd_shift) * ROW_WEIGHT
    pace = (body.vx >> plan.crowd_shift - 4) * 2 + (1 if body.ground else 0)
    phase = phase_of(space, plan, body) >> 4
    slot = (place + pace * PACE_WEIGHT + phase * PHASE_WEIGHT) % len(space.crowds)
    space.crowds[slot] += 1
    return space.crowds[slot] - 1


def write_inputs(space: Space, index: int, first_frame: int) -> int:
    """Note the buttons that led to a node, back to a frame; return the node reached there."""
    while index != ROOT and space.bodies[index].frame > first_frame:
        node = space.nodes[index]
        for frame in range(space.bodies[node.parent].frame, space.bodies[index].frame):
            space.inputs[frame] = node.buttons
        index = node.parent
    return index


def has_slack(space: Space, physics: Physics, plan: Plan, parent: int, buttons: int) -> bool:
    """Whether each press in the flight that the newest body has just ended is easy enough."""
    after = space.bodies[plan.count]
    if after.buffer_frames:
        return False  # that press belongs to the next flight, which would not time it
    take_off = parent
    while take_off != ROOT and not has_footing(space.bodies[take_off]):
        if space.bodies[take_off].events & SPRANG:
            break
        take_off = space.nodes[take_off].parent
    first_frame = space.bodies[take_off].frame
    before = space.bodies[write_inputs(space, parent, first_frame - plan.slack)]
    for frame in range(space.bodies[parent].frame, after.frame):
        space.inputs[frame] = buttons
    flight = (space.inputs, before, after, space.bodies[NO_NODE])
    for press in range(first_frame, after.frame):
        if is_press(
            plan, space.inputs, press, press == first_frame and has_footing(space.bodies[take_off])
        ):
            missing = plan.slack - 1
            for way in (-1, 1):
                missing -= leeway(physics, plan, space.guide, flight, press, way, missing)
            plan.steps += (plan.slack - missing) * (after.frame - before.frame)
            if missing:
                return False
    return True


def replay(space: Space, physics: Physics, plan: Plan) -> bool:
    """Play the route to the best node from the start, and tell whether it ends at the goal."""
    write_inputs(space, plan.best, 0)
    body = space.bodies[NO_NODE]
    copy_body(body, space.bodies[ROOT])
    for frame in range(space.bodies[plan.best].frame):
        advance(physics, body, space.inputs[frame])
        space.trail[2 * frame] = body.x
        space.trail[2 * frame + 1] = body.y
        if body.events & DIED:
            return False
    return has_arrived(plan, body)


def mark_area(space: Space) -> None:
    """Flag the guide's cells that any node's body overlaps."""
    for index in range(ROOT, space.plans[0].count):
        mark_visited(space.guide, space.bodies[index])
