"""Measure a jump, solve for one, fit one to a recording, and draw them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hangtime.design.arc import Arc, Measures, Point, measure, measure_all
from hangtime.design.drawing import save_arcs
from hangtime.design.gaps import Crossing, Ledge, jump_chart
from hangtime.design.retiming import retime
from hangtime.design.solve import UnreachableError, design
from hangtime.design.terminal import plot, plot_presets

if TYPE_CHECKING:
    from hangtime.design.fitting.fit import Fit, fit
    from hangtime.design.fitting.recording import Recording

__all__ = [
    "Arc",
    "Crossing",
    "Fit",
    "Ledge",
    "Measures",
    "Point",
    "Recording",
    "UnreachableError",
    "design",
    "fit",
    "jump_chart",
    "measure",
    "measure_all",
    "plot",
    "plot_presets",
    "retime",
    "save_arcs",
]


def __getattr__(name: str) -> Any:
    # Fitting takes longer to import than all the rest, and `hangtime arc` has no use for it.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("hangtime.design.fitting.fit"), name)
