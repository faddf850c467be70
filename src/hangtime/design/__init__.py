"""Measure a jump, solve for one, fit one to a recording, and draw them."""

from hangtime.design.arc import Arc, Point, measure
from hangtime.design.retiming import retime
from hangtime.design.solve import UnreachableError, design
from hangtime.design.terminal import plot, plot_presets

__all__ = [
    "Arc",
    "Point",
    "UnreachableError",
    "design",
    "measure",
    "plot",
    "plot_presets",
    "retime",
]
