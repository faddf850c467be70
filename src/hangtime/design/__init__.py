"""Measure a jump, solve for one, fit one to a recording, and draw them."""

from hangtime.design.arc import Arc, Point, measure
from hangtime.design.terminal import plot, plot_presets

__all__ = ["Arc", "Point", "measure", "plot", "plot_presets"]
