"""Platformer movement for Python, exact to the frame."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hangtime.actor import Actor, Contacts, Pose, Snapshot
from hangtime.buttons import Button
from hangtime.errors import HangtimeError
from hangtime.events import Event, EventKind
from hangtime.level.load import load_level
from hangtime.level.solid import Solid
from hangtime.level.tile import Kind, Tile
from hangtime.level.world import Marker, World
from hangtime.profile.load import load_profile, preset_names
from hangtime.profile.profile import Profile
from hangtime.units import Rect

if TYPE_CHECKING:
    from hangtime.batch import Batch as Batch

__version__ = "0.1.0"

__all__ = [
    "Actor",
    "Button",
    "Contacts",
    "Event",
    "EventKind",
    "HangtimeError",
    "Kind",
    "Marker",
    "Pose",
    "Profile",
    "Rect",
    "Snapshot",
    "Solid",
    "Tile",
    "World",
    "load_level",
    "load_profile",
    "preset_names",
]

# Imported on first use, so that a game pays only for what it calls.
_LAZY = {
    "Batch": "hangtime.batch",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'hangtime' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
