"""The same search under Numba, over arrays of records."""

import sys
from array import array
from collections.abc import Callable, Sequence
from functools import cache
from time import monotonic
from types import SimpleNamespace
from typing import Any

import numba
import numpy as np
from numba.core import event

from hangtime.check import guide, search, space, states, timing
from hangtime.check.clock import COMPILING, Clock
from hangtime.check.machine import Machine
from hangtime.check.physics import advance
from hangtime.compiled.jit import compile_function
from hangtime.compiled.linker import Function
from hangtime.compiled.records import BODY, RULES, compiled_terrain, record_type, records
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.step import step
from hangtime.kernel.terrain import Terrain

TABLE_BYTES = 8  # a node's share of the two hash tables


def _advance(rules_and_world: Any, body: Body, buttons: int) -> None:
    step(body, buttons, 0, rules_and_world[0][0], rules_and_world[1])


@cache
def _compiled(function: Function) -> Any:
    uses = guide, search, space, states, timing, sys.modules[__name__]
    return compile_function(function, {advance: _advance}, uses)


class _CompileReporter(event.Listener):  # type: ignore[misc]
    """Hears of each pass of Numba's compiler, so of nothing that comes from the cache."""

    def __init__(self, clock: Clock, *, announces: bool) -> None:
        self._clock = clock
        self._announces = announces
        self._since_s = monotonic()

    def on_start(self, _: object) -> None:
        if self._announces:
            self._announces = False
            self._clock.report(COMPILING)
        self._clock.report(f"compiling ({monotonic() - self._since_s:.0f} s)")

    on_end = on_start


class CompiledMachine(Machine):
    is_compiled = True
    node_bytes = BODY.itemsize + record_type(space.Node).itemsize + TABLE_BYTES
    steps_per_slice = 200_000

    def __init__(self, rules: Rules, terrain: Terrain, clock: Clock) -> None:
        self._physics = records([rules], RULES), compiled_terrain(terrain)
        self._clock = clock

    def physics(self) -> Any:
        return self._physics

    def call[Result](self, function: Callable[..., Result], *arguments: object) -> Result:
        compiled = _compiled(function)
        if not compiled.overloads:
            reporter = _CompileReporter(self._clock, announces=function is search.search)
            with self._clock.paused(), event.install_listener("numba:run_pass", reporter):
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
