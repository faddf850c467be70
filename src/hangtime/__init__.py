"""Platformer movement for Python, exact to the frame."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hangtime.actor import Actor, Snapshot
from hangtime.buttons import Button
from hangtime.errors import HangtimeError
from hangtime.events import Event, EventKind
from hangtime.extras import require
from hangtime.level.load import load_level
from hangtime.level.solid import Solid
from hangtime.level.tile import Kind, Tile
from hangtime.level.world import Marker, World
from hangtime.pose import Contacts, Pose
from hangtime.profile.load import load_profile, preset_names
from hangtime.profile.profile import Profile
from hangtime.prop import Prop
from hangtime.units import Rect

if TYPE_CHECKING:
    from hangtime.batch import Batch as Batch
    from hangtime.level.save import save_level as save_level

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
    "Prop",
    "Rect",
    "Snapshot",
    "Solid",
    "Tile",
    "World",
    "load_level",
    "load_profile",
    "preset_names",
]


def __getattr__(name: str) -> Any:
    """These are imported on first use, since they bring libraries that a game may not need."""
    if name == "Batch":
        require("check", "Batch", "numba")
        return import_module("hangtime.batch").Batch
    if name == "save_level":
        return import_module("hangtime.level.save").save_level
    raise AttributeError(f"module 'hangtime' has no attribute {name!r}")
