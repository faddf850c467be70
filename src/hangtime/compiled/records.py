"""The kernel's data as NumPy records, which compiled code reads as it would the objects."""

from collections import namedtuple
from collections.abc import Iterable
from functools import cache
from operator import attrgetter
from typing import Any, get_origin

import numpy as np
from numpy.typing import NDArray

from hangtime.kernel import constants
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import NUMBER_FIELDS, Leg, Shape, Terrain

type Records = NDArray[np.void]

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


@cache
def record_type(cls: type) -> np.dtype[np.void]:
    fields = [
        (name, np.int64, (constants.JUMP_ROWS,))
        if get_origin(annotation) is tuple
        else (name, _SCALARS[annotation])
        for name, annotation in cls.__annotations__.items()
    ]
    return np.dtype(fields, align=True)


BODY, RULES, SHAPE, LEG = map(record_type, (Body, Rules, Shape, Leg))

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
