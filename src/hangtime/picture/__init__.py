"""Pictures of levels, made with Pillow and no display.

`hangtime.picture.palette` can be imported without Pillow.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hangtime.picture.painter import Painter
    from hangtime.picture.picture import Picture

__all__ = ["Painter", "Picture"]

_LAZY = {"Painter": "painter", "Picture": "picture"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
