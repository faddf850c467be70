"""The same search under Numba, over arrays of records."""

from array import array
from collections.abc import Callable, Sequence
from functools import cache
from time import monotonic
from types import SimpleNamespace
from typing import Any

import numba
import numpy as np
from numba.core import event
from numba.extending import overload

from hangtime.check import guide, physics, search, space, states, timing
from hangtime.check.clock import Clock
from hangtime.check.machine import Machine
from hangtime.compiled import (
    BODY,
    OPTIONS,
    RULES,
    _record_type,
    compile_cached,
    compiled_terrain,
    records,
    register,
)
from hangtime.kernel.rules import Rules
from hangtime.kernel.step import step
from hangtime.kernel.terrain import Terrain

SOURCES = guide, search, states, timing
TABLE_BYTES = 8  # a node's share of the two hash tables

record_type = cache(_record_type)
register(*SOURCES)


# Not inlined, so that the kernel is compiled once however many places call it.
@overload(physics.advance, jit_options=OPTIONS)  # type: ignore[misc]
def _advance(physics, body, buttons):  # type: ignore[no-untyped-def]
    return lambda physics, body, buttons: step(body, np.int64(buttons), 0, physics[0][0], physics[1])  # type: ignore[arg-type]


@cache
def _compiled(function: Callable[..., Any]) -> Any:
    import hangtime.check.compiled as this

    return compile_cached(function, *SOURCES, physics, space, this)


class _CompileReporter(event.Listener):  # type: ignore[misc]
    """Hears of each function that is compiled, and of none that comes from the cache."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._since_s = monotonic()

    def on_start(self, _: object) -> None:
        self._clock.report(f"compiling the search, once only ({monotonic() - self._since_s:.0f} s)")

    on_end = on_start


class CompiledMachine(Machine):
    is_compiled = True
    node_bytes = BODY.itemsize + record_type(space.Node).itemsize + TABLE_BYTES
    steps_per_slice = 200_000

    def __init__(self, rules: Rules, terrain: Terrain, clock: Clock) -> None:
        self.physics = records([rules], RULES), compiled_terrain(terrain)
        self._clock = clock

    def call[Result](self, function: Callable[..., Result], *arguments: object) -> Result:
        compiled = _compiled(function)
        if not compiled.overloads:
            reporter = _CompileReporter(self._clock)
            with self._clock.paused(), event.install_listener("numba:compile", reporter):
                compiled.compile(tuple(map(numba.typeof, arguments)))
        result: Result = compiled(*arguments)
        return result

    def zeros(self, count: int) -> Any:
        return np.zeros(count, np.int32)

    def integers(self, values: Sequence[int]) -> Any:
        return np.asarray(values)

    def blank(self, kind: type, count: int) -> Any:
        return np.empty(count, np.int64 if kind is int else record_type(kind))

    def store(self, stored: Any, index: int, item: object) -> None:
        stored[index] = records([item], stored.dtype)[0]

    def load(self, stored: Any, index: int) -> Any:
        return SimpleNamespace(**dict(zip(stored.dtype.names, stored[index].item(), strict=True)))

    def read(self, integers: Any, count: int) -> "array[int]":
        return array("q", integers[:count].tobytes())
