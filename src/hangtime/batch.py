"""Many bodies at once: the kernel, compiled, over arrays."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hangtime.compiled.jit import compile_source
from hangtime.compiled.records import BODY, compiled_terrain, records
from hangtime.errors import HangtimeError
from hangtime.events import EventKind
from hangtime.files import PathLike
from hangtime.kernel import constants
from hangtime.kernel.constants import DIED, FINISHED, ONE, SOLID
from hangtime.level.sight import Sight
from hangtime.level.world import Point, World
from hangtime.profile.load import ProfileLike, load_profile
from hangtime.spawn import as_world, spawn
from hangtime.specialise.stepper import terrain_numbers
from hangtime.specialise.template import step_template

MAX_BODIES = 20_000_000
MIN_BODIES_PER_THREAD = 8192  # fewer take less time to step than to hand over

STEP_ALL = """
def step_all(bodies, buttons, sticks, numbers, world):
    for index in range(len(bodies)):
        step(bodies[index], buttons[index], sticks[index], numbers, world)
"""


class Batch:
    """Bodies with one profile in one world, which pass through each other. Each moves exactly as
    an `Actor` would. Every array has an entry a body; those that come back are copies.
    """

    def __init__(
        self,
        profile: ProfileLike,
        world: World | PathLike,
        count: int,
        *,
        start: Point | None = None,
        frame: int = 0,
        threads: int | None = None,
    ) -> None:
        """Large batches use every core, or at most `threads`."""
        if not 0 <= count <= MAX_BODIES:
            raise HangtimeError(f"a batch holds from 0 to {MAX_BODIES:,} bodies, got {count:,}")
        self._profile = load_profile(profile)
        self._world = as_world(world)
        self._start = None if start is None else (start[0], start[1])  # a game's vector may change
        first = spawn(self._profile.rules, self._world, start, frame)
        self.bodies = np.repeat(records([first], BODY), count)
        """The kernel's state as a record array, in fixed point. Copy it for a snapshot."""
        self._no_sticks = np.zeros(count, np.int32)
        self._sight = Sight(self._world)
        parts = max(min(threads or os.process_cpu_count() or 1, count // MIN_BODIES_PER_THREAD), 1)
        self._parts = [
            slice(*ends) for ends in pairwise(count * i // parts for i in range(parts + 1))
        ]
        self._prepare()

    def __len__(self) -> int:
        return len(self.bodies)

    def step(self, buttons: ArrayLike = 0, stick: ArrayLike | None = None) -> None:
        """Play one frame. A single value stands for every body."""
        held = self._one_each(buttons, "buttons", "iub").astype(np.uint8, order="C", copy=False)
        tilt = self._no_sticks if stick is None else self._fixed(stick, "stick", 1).astype(np.int32)
        world, sight = self._world, self._sight
        if sight.version == world.version:
            self._step_all(held, tilt)
            return
        if sight.notice_edits():
            self.bodies["inside"] |= SOLID  # have the kernel look at what each body is in now
            if self._numbers_of_terrain != terrain_numbers(world.terrain):
                self._prepare()
        with sight.showing(None, sight.advance()):
            self._terrain = compiled_terrain(world.terrain)
        self._step_all(held, tilt)
        self._terrain.shapes[["moved_x", "moved_y"]] = 0, 0

    def respawn(self, which: ArrayLike | None = None, start: Point | None = None) -> None:
        """Start afresh the bodies that a mask or indices select, or all. Time goes on."""
        chosen: NDArray[np.intp] = np.arange(len(self))
        if which is not None:
            chosen = chosen[np.asarray(which)] if np.size(which) else chosen[:0]
        if chosen.size:
            old = self.bodies[chosen]
            now = int(self.bodies["frame"][0])
            feet = self._start if start is None else start
            fresh = spawn(self._profile.rules, self._world, feet, now)
            self.bodies[chosen] = records([fresh], BODY)[0]
            for button in ("jump_down", "dash_down"):
                self.bodies[button][chosen] = old[button]

    @property
    def x(self) -> NDArray[np.float64]:
        return self._pixels(self.bodies["x"])

    @property
    def y(self) -> NDArray[np.float64]:
        return self._pixels(self._world.flip(self.bodies["y"], self._profile.rules.height))

    @property
    def vx(self) -> NDArray[np.float64]:
        return self._pixels(self.bodies["vx"] + self.bodies["carry_x"] * ~self.on_ground)

    @property
    def vy(self) -> NDArray[np.float64]:
        return self._pixels(-self.bodies["vy"] if self._world.y_up else self.bodies["vy"])

    @property
    def facing(self) -> NDArray[np.int8]:
        return self.bodies["facing"].astype(np.int8)

    @property
    def on_ground(self) -> NDArray[np.bool_]:
        return self.bodies["ground"].astype(np.bool_)

    @property
    def dead(self) -> NDArray[np.bool_]:
        return self._had(DIED)

    @property
    def finished(self) -> NDArray[np.bool_]:
        return self._had(FINISHED)

    def happened(self, kind: EventKind | str) -> NDArray[np.bool_]:
        """Which bodies had an event of this kind in the latest frame."""
        return self._had(getattr(constants, EventKind(kind).name))

    def _had(self, events: int) -> NDArray[np.bool_]:
        return (self.bodies["events"] & events).astype(np.bool_)

    def _prepare(self) -> None:
        terrain = self._world.terrain
        template = step_template(self._profile.rules, terrain)
        self._compiled = compile_source(template.source + STEP_ALL, "step_all")
        self._numbers = np.array(template.numbers, np.int64)
        self._numbers_of_terrain = terrain_numbers(terrain)
        self._terrain = compiled_terrain(terrain)

    def _step_all(self, held: NDArray[np.uint8], tilt: NDArray[np.int32]) -> None:
        def step_part(part: slice) -> None:
            self._compiled(self.bodies[part], held[part], tilt[part], self._numbers, self._terrain)

        others = [self._pool.submit(step_part, part) for part in self._parts[1:]]
        step_part(self._parts[0])
        for other in others:
            other.result()

    @cached_property
    def _pool(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(len(self._parts) - 1)

    def _one_each(self, values: ArrayLike, name: str, dtype_kinds: str) -> NDArray[Any]:
        array = np.asarray(values)
        if array.dtype.kind not in dtype_kinds or array.shape not in ((), self.bodies.shape):
            raise HangtimeError(
                f"{name} must be one number, or one for each of the {len(self)} bodies; "
                f"got {array.dtype} values in the shape {array.shape}"
            )
        # Numba compiles again for a read-only array.
        return array if array.shape and array.flags.writeable else np.full(len(self), array)

    def _fixed(self, values: ArrayLike, name: str, limit: float) -> NDArray[np.float64]:
        array = self._one_each(values, name, "iuf").astype(np.float64)
        if not (np.abs(array) <= limit).all():
            raise HangtimeError(f"each {name} must be from {-limit} to {limit}")
        return np.round(array * ONE)

    @staticmethod
    def _pixels(fixed: NDArray[Any]) -> NDArray[np.float64]:
        pixels = (fixed / ONE).astype(np.float64, copy=False)
        pixels.flags.writeable = False  # writing to a copy would do nothing
        return pixels
