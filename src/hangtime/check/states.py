"""Copying, comparing and hashing bodies, written out from the fields that `Body` declares.

The functions only read and write attributes, so they run on objects and on compiled records.
"""

from collections.abc import Callable
from typing import Any

from hangtime.kernel.constants import Fixed, Position
from hangtime.kernel.state import FIELDS, TRANSIENT_FIELDS, Body

# `frame` counts only modulo the platforms' periods, so the search compares it itself.
STATE_FIELDS = tuple(name for name in FIELDS if name not in (*TRANSIENT_FIELDS, "frame"))

WEIGHT_MODULUS = 33_554_393  # a prime under 2**25, so that a key's terms add up within 63 bits
WEIGHT_BASE = 20_737_793


def _define(signature: str, *lines: str) -> Any:
    made: dict[str, Any] = {}
    exec("\n    ".join([f"def {signature}:", *lines]), globals(), made)
    return made.popitem()[1]


def _key_term(place: int, name: str) -> str:
    value = f"body.{name}"
    if Body.__annotations__[name] is Position:
        value = f"({value} >> place_shift & 0xFFFFFFFF)"
    elif Body.__annotations__[name] is Fixed:
        value = f"({value} >> speed_shift)"
    elif name.endswith("_frames"):
        value = f"(-{value} >> timer_shift)"  # rounds away from 0: a running timer stays running
    return f"{value} * {pow(WEIGHT_BASE, place + 1, WEIGHT_MODULUS)}"


copy_body: Callable[[Body, Body], None] = _define(
    "copy_body(target, source)",
    *(f"target.{name} = source.{name}" for name in FIELDS),
)

same_state: Callable[[Body, Body], bool] = _define(
    "same_state(first, second)",
    "return " + " and ".join(f"first.{name} == second.{name}" for name in STATE_FIELDS),
)

state_key: Callable[[Body, int, int, int], int] = _define(
    "state_key(body, place_shift, speed_shift, timer_shift)",
    "return " + " + ".join(_key_term(*each) for each in enumerate(STATE_FIELDS)),
)
"""A hash that is equal for bodies that differ only in the bits shifted out."""
