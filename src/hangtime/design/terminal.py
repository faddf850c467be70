"""Arcs, tables and numbers as text for a terminal."""

import math
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import cycle

from hangtime.design.arc import Arc, measure, without_twins
from hangtime.kernel.constants import ONE
from hangtime.profile.load import preset_names

MARKS = "o*+x#@%&"  # ASCII, which every terminal and code page can show
MAX_COLUMNS_PER_FRAME = 3


def plot(arcs: Mapping[str, Arc], *, columns: int = 64, rows: int = 12) -> str:
    """Height against time, with a key if there are several arcs.

    >>> print(plot({"nes": measure("nes")}, columns=20, rows=4))
    45 px |      oooooooo
          |   ooo        ooo
          | oo              oo
     0 px |o                  o
          +--------------------
           0          19 frames
    """
    has_key, arcs = len(arcs) > 1, without_twins(arcs, sideways=False)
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

    labels = [f"{brief(top)} px", *[""] * (rows - 2), "0 px"]
    margin, width = len(labels[0]), len(grid[0])
    lines = [f"{label:>{margin}} |{''.join(row)}" for label, row in zip(labels, grid, strict=True)]
    lines.append(f"{'':{margin}} +{'-' * width}")
    lines.append(f"{'':{margin}}  0 {f'{frames} frames':>{max(width - 2, 0)}}")
    if has_key:
        lines += ["", *_key(arcs, marks)]
    return "\n".join(line.rstrip() for line in lines)


def plot_presets() -> str:
    """Each preset's held jump."""
    return plot({name: measure(name) for name in preset_names()}, rows=18)


def _key(arcs: Mapping[str, Arc], marks: Mapping[str, str]) -> Iterable[str]:
    width = max(map(len, arcs))
    for name, arc in arcs.items():
        yield (
            f"  {marks[name]} {name:{width}} {brief(arc.height):>7} px high, "
            f"{arc.rise_frames:>3} frames up, {arc.air_frames:>3} in the air"
        )


def table(rows: Sequence[Sequence[str]], left: Container[int] = ()) -> str:
    """A table, set to the right apart from the `left` columns.

    >>> print(table([["name", "px"], ["nes", "145"]], left={0}))
    name   px
    nes   145
    """
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(widths[index]) if index in left else cell.rjust(widths[index])
            for index, cell in enumerate(row)
        ).rstrip()
        for row in rows
    )


def brief(number: float) -> str:
    """
    >>> brief(48.0003), brief(70.2734375), brief(47.9999)
    ('48', '70.27', '47.99')
    """
    # Rounding down keeps a jump that just misses a ledge from reading as if it made it.
    return f"{math.floor(round(number * 100, 6)) / 100:.10g}"


def signed_bytes(speed: float) -> str:
    """A speed as an 8-bit machine holds it: two's complement, with any fraction after a point.

    >>> signed_bytes(-10), signed_bytes(-3.875), signed_bytes(0.3), signed_bytes(-200)
    ('$F6', '$FC.20', '$00.4CCD', '$FF38')
    """
    whole, fraction = divmod(round(speed * ONE), ONE)
    size = 1 if -128 <= whole <= 127 else 2
    text = f"${whole.to_bytes(size, signed=True).hex()}.{fraction.to_bytes(2).rstrip(b'\0').hex()}"
    return text.upper().removesuffix(".")
