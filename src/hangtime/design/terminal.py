"""Arcs as text for a terminal: height against time."""

import math
from collections.abc import Iterable, Mapping
from itertools import cycle

from hangtime.design.arc import Arc, measure
from hangtime.profile.load import load_profile, preset_names

MARKS = "o*+x#@%&"  # ASCII, which every terminal and code page can show
MAX_COLUMNS_PER_FRAME = 3


def plot(arcs: Mapping[str, Arc], *, columns: int = 64, rows: int = 12) -> str:
    """The arcs on one pair of axes, with a key if there are several.

    >>> print(plot({"nes": measure("nes")}, columns=20, rows=4))
    45 px |      oooooooo
          |   ooo        ooo
          | oo              oo
     0 px |o                  o
          +--------------------
           0          19 frames
    """
    top = max(arc.height for arc in arcs.values())
    frames = max(arc.air_frames for arc in arcs.values())
    stretch = min((columns - 1) / frames, MAX_COLUMNS_PER_FRAME)
    if stretch > 1:
        stretch = math.floor(stretch)  # an uneven spacing would look like uneven motion
    grid = [[" "] * (round(frames * stretch) + 1) for _ in range(rows)]
    marks = dict(zip(arcs, cycle(MARKS)))
    for name, arc in reversed(list(arcs.items())):
        for point in arc.points:
            row = round(-point.y / top * (rows - 1)) if top else 0
            grid[rows - 1 - row][round(point.frame * stretch)] = marks[name]

    labels = [f"{round(top, 2):g} px", *[""] * (rows - 2), "0 px"]
    margin, width = len(labels[0]), len(grid[0])
    lines = [f"{label:>{margin}} |{''.join(row)}" for label, row in zip(labels, grid, strict=True)]
    lines.append(f"{'':{margin}} +{'-' * width}")
    lines.append(f"{'':{margin}}  0 {f'{frames} frames':>{max(width - 2, 0)}}")
    if len(arcs) > 1:
        lines += ["", *_key(arcs, marks)]
    return "\n".join(line.rstrip() for line in lines)


def plot_presets() -> str:
    """Each preset's held jump. Presets that jump alike share a mark."""
    names: dict[tuple[float, ...], list[str]] = {}
    arcs = {name: measure(load_profile(name)) for name in preset_names()}
    for name, arc in arcs.items():
        names.setdefault(tuple(point.y for point in arc.points), []).append(name)
    return plot({", ".join(alike): arcs[alike[0]] for alike in names.values()}, rows=18)


def _key(arcs: Mapping[str, Arc], marks: Mapping[str, str]) -> Iterable[str]:
    width = max(map(len, arcs))
    for name, arc in arcs.items():
        yield (
            f"  {marks[name]} {name:{width}} {round(arc.height, 2):>7g} px high, "
            f"{arc.rise_frames:>3} frames up, {arc.air_frames:>3} in the air"
        )
