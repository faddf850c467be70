"""Working on a finished route in plain Python: calming its inputs, and timing its jumps."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import groupby

from hangtime.check.guide import Guide
from hangtime.check.physics import Physics, advance
from hangtime.check.space import Plan
from hangtime.check.timing import ANY_JUMP, has_arrived, has_footing, is_press, leeway
from hangtime.kernel.constants import DIED, SPRANG
from hangtime.kernel.state import Body

CALM_FRAMES = 4  # buttons held for less look like twitching
CALMING_STEPS = 300_000
MAX_LEEWAY_FRAMES = 15  # tried each way


def play(physics: Physics, start: Body, inputs: Sequence[int]) -> list[Body]:
    """The body at the start, and after each frame."""
    bodies = [start]
    for buttons in inputs:
        bodies.append(copy(bodies[-1]))
        advance(physics, bodies[-1], buttons)
    return bodies


def calm(physics: Physics, plan: Plan, start: Body, route: Sequence[int]) -> list[int]:
    """Give each brief input to a neighbour, or leave it out, wherever the route still works."""
    inputs, body = list(route), copy(start)
    steps = 0
    while body.frame < len(inputs) and steps < CALMING_STEPS:
        frame = body.frame
        length = next(sum(1 for _ in run) for _, run in groupby(inputs[frame:]))
        for rest in _calmer(inputs, frame, length) if length < CALM_FRAMES else ():
            played, has_worked = _attempt(physics, plan, copy(body), rest)
            steps += played
            if has_worked:
                inputs[frame:] = rest[:played]
                break
        else:
            for buttons in inputs[frame : frame + length]:
                advance(physics, body, buttons)
            continue
        # Past what has just joined the run before.
        while 0 < body.frame < len(inputs) and inputs[body.frame] == inputs[body.frame - 1]:
            advance(physics, body, inputs[body.frame])
    return inputs


def _calmer(inputs: list[int], frame: int, length: int) -> Iterator[list[int]]:
    """Endings from `frame` on with one run fewer. Each holds its last buttons a little longer."""
    later = inputs[frame + length :]
    if later:
        later += later[-1:] * CALM_FRAMES
        if frame:
            yield [inputs[frame - 1]] * length + later
        yield later[:1] * length + later
        yield later


def _attempt(physics: Physics, plan: Plan, body: Body, inputs: list[int]) -> tuple[int, bool]:
    """How many frames were played, and whether the last reached the goal."""
    for played, buttons in enumerate(inputs, 1):
        advance(physics, body, buttons)
        if body.events & DIED or has_arrived(plan, body):
            return played, not body.events & DIED
    return len(inputs), False


def time_jumps(
    physics: Physics, plan: Plan, guide: Guide, bodies: Sequence[Body], inputs: Sequence[int]
) -> Iterator[tuple[int, int, int]]:
    """The frame of each press that makes a jump, and how much earlier and later it can be."""
    limit = max(MAX_LEEWAY_FRAMES, plan.slack)
    presses = [
        frame
        for frame in range(len(inputs))
        if is_press(plan, inputs, frame, has_footing(bodies[frame]))
    ]
    for press, next_press in zip(presses, [*presses[1:], len(inputs)], strict=False):
        jumps = (
            frame for frame in range(press + 1, next_press + 1) if bodies[frame].events & ANY_JUMP
        )
        if take_off := next(jumps, 0):
            landings = (
                bodies[frame]
                for frame in range(take_off, len(bodies))
                if has_footing(bodies[frame]) or bodies[frame].events & SPRANG
            )
            flight = inputs, bodies[max(press - limit, 0)], next(landings, bodies[-1]), Body()
            early, late = (
                leeway(physics, plan, guide, flight, press, way, limit) for way in (-1, 1)
            )
            yield press, early, late
