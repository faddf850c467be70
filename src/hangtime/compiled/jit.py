"""Compiling a function with all that it calls, and keeping the result on disk."""

import hashlib
import inspect
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba

from hangtime.compiled.linker import Function, link
from hangtime.specialise.source import kernel_files

REMEMBERED_SOURCES = 64


def compile_function(
    function: Function, stand_ins: Mapping[Function, Function], uses: Iterable[ModuleType]
) -> Any:
    """`uses` are the modules outside the kernel that hold what the function calls."""
    files = [*kernel_files(), *(Path(inspect.getfile(module)) for module in uses)]
    return _compile(link(function, stand_ins), b"".join(file.read_bytes() for file in files))


@lru_cache(REMEMBERED_SOURCES)
def compile_source(source: str, entry: str) -> Any:
    """For one function of generated source, which may call the others there."""
    namespace: dict[str, Any] = {"__name__": __name__}
    exec(compile(source, __file__, "exec"), namespace)  # Numba's cache needs a real file's name
    return _compile(link(namespace[entry], {}), source.encode())


def _compile(function: Function, sources: bytes) -> Any:
    """Numba notices edits only to the function's own file, so its name gets a hash of the rest."""
    own = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
    name = f"{function.__name__}_{hashlib.sha256(sources + own).hexdigest()[:16]}"
    renamed = FunctionType(function.__code__, function.__globals__, name)
    renamed.__qualname__ = name
    compiled = numba.njit(renamed, nogil=True, error_model="numpy")
    with suppress(RuntimeError):  # no folder can be written, so each process compiles afresh
        compiled.enable_caching()
    return compiled
