"""The kernel under Numba: the same functions, over NumPy records in place of Python objects."""

import hashlib
import inspect
from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, cast, get_origin

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from hangtime.kernel import constants
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import NUMBER_FIELDS, Leg, Shape, Terrain
from hangtime.specialise.source import kernel_files

type Records = NDArray[np.void]

# Without these, every call counts references to the world's arrays and checks for division by 0.
OPTIONS = {"_nrt": False, "error_model": "numpy"}

REMEMBERED_SOURCES = 64

_SCALARS: dict[object, type] = {
    constants.Position: np.int64,
    constants.Fixed: np.int64,
    constants.Index: np.int32,
    constants.Count: np.int16,
    constants.Flags: np.int16,
    constants.Side: np.int8,
    int: np.int64,
    bool: np.bool_,
}


def _record_type(cls: type) -> np.dtype[np.void]:
    fields = [
        (name, np.int64, (constants.JUMP_ROWS,))
        if get_origin(annotation) is tuple
        else (name, _SCALARS[annotation])
        for name, annotation in cls.__annotations__.items()
    ]
    return np.dtype(fields, align=True)


BODY, RULES, SHAPE, LEG = map(_record_type, (Body, Rules, Shape, Leg))

CompiledTerrain = namedtuple("CompiledTerrain", Terrain.__match_args__)  # type: ignore[misc]


def records(items: Iterable[object], dtype: np.dtype[np.void]) -> Records:
    """An array of bodies, rules, shapes or legs."""
    values = attrgetter(*dtype.names or ())
    return np.array([values(item) for item in items], dtype)


def compiled_terrain(terrain: Terrain) -> Any:
    """What compiled code takes as `world`. Make another after the world changes."""
    arrays = (
        # These two never change size, so they can share their memory.
        np.asarray(terrain.tiles),
        np.asarray(terrain.buckets),
        np.array(terrain.link_shape, np.int32),
        np.array(terrain.link_next, np.int32),
        records(terrain.shapes, SHAPE),
        records(terrain.legs, LEG),
    )
    return CompiledTerrain._make((*attrgetter(*NUMBER_FIELDS)(terrain), *arrays))


def register(*modules: ModuleType) -> None:
    """Let compiled code call these modules' functions, which stay plain Python as well."""
    for module in modules:
        _register_functions(vars(module))


def compile_cached[Function: Callable[..., Any]](function: Function, *uses: ModuleType) -> Function:
    """Compile at the first call, without the GIL, and keep the result on disk.

    Numba notices edits only to the function's own file, so the cache is named after a hash of the
    kernel and of any other modules that the function `uses`.
    """
    files = [*kernel_files(), *(Path(inspect.getfile(module)) for module in uses)]
    return _compile(function, b"".join(file.read_bytes() for file in files))


@lru_cache(REMEMBERED_SOURCES)
def compile_source(source: str, entry: str) -> Callable[..., Any]:
    """The same for one function of generated source, which may call the others there."""
    namespace: dict[str, Any] = {"__name__": __name__}
    exec(compile(source, __file__, "exec"), namespace)  # Numba's cache needs a real file's name
    _register_functions(namespace)
    function: Callable[..., Any] = namespace[entry]
    return _compile(function, source.encode())


def _register_functions(namespace: Mapping[str, Any]) -> None:
    for function in namespace.values():
        if isinstance(function, FunctionType) and function.__globals__ is namespace:
            register_jitable(**OPTIONS, forceinline=True)(function)


def _compile[Function: Callable[..., Any]](function: Function, sources: bytes) -> Function:
    digest = hashlib.sha256(sources + Path(__file__).read_bytes()).hexdigest()
    name = f"{function.__name__}_{digest[:16]}"
    renamed = FunctionType(function.__code__, function.__globals__, name)
    renamed.__qualname__ = name
    return cast(Function, numba.njit(renamed, cache=True, nogil=True, error_model="numpy"))


register(*(import_module(f"hangtime.kernel.{file.stem}") for file in kernel_files()))
