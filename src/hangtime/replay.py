"""Input files and traces: reading the buttons of each frame, and writing what they did."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from hangtime.actor import Actor, stick_to_fixed
from hangtime.buttons import ALL_BUTTONS, format_buttons, parse_buttons
from hangtime.errors import HangtimeError
from hangtime.files import PathLike, write_file
from hangtime.kernel.constants import DIED
from hangtime.kernel.control import speed_across
from hangtime.table import parse_number, read_columns
from hangtime.units import exact_decimal

TRACE_HEADER = "frame,buttons,x,y,vx,vy,on_ground"
REMEMBERED_VALUES = 4096  # inputs and speeds repeat, so their conversions are kept


class Input(NamedTuple):
    """What the player holds on one frame. `actor.step(*input)` plays it."""

    buttons: int
    stick: float = 0.0


def read_inputs(path: PathLike) -> Iterator[Input]:
    """Stream a CSV file's `buttons` column, and its `stick` column if it has one."""
    for line, (buttons, stick) in read_columns(path, "buttons", ["stick"]):
        try:
            yield _parse_input(buttons, stick)
        except HangtimeError as error:
            raise HangtimeError(f"{path}, line {line}: {error}") from None


@lru_cache(REMEMBERED_VALUES)
def _parse_input(buttons: str, stick: str | None) -> Input:
    tilt = parse_number(stick) if stick else 0.0
    stick_to_fixed(tilt)
    return Input(parse_buttons(buttons), tilt)


def write_inputs(path: PathLike, inputs: Iterable[Input | int], *, force: bool = False) -> None:
    """Save a replay, with a `stick` column only if the stick was used."""
    frames = [each if isinstance(each, Input) else Input(int(each)) for each in inputs]
    has_stick = any(stick for _, stick in frames)
    lines = ["frame,buttons,stick" if has_stick else "frame,buttons"]
    for frame, (buttons, stick) in enumerate(frames, 1):
        tilt = f",{exact_decimal(stick_to_fixed(stick))}" if has_stick else ""
        lines.append(f"{frame},{format_buttons(buttons)}{tilt}")
    write_file(path, "\n".join(lines) + "\n", force=force)


def trace(actor: Actor, inputs: Iterable[Input]) -> Iterator[str]:
    """Play the inputs, and give a line under `TRACE_HEADER` for each. Death ends it early."""
    letters = [format_buttons(buttons) for buttons in range(ALL_BUTTONS + 1)]
    decimal = lru_cache(REMEMBERED_VALUES)(exact_decimal)
    for buttons, stick in inputs:
        actor.step(buttons, stick)
        body = actor.body
        yield (
            f"{body.frame},{letters[buttons & ALL_BUTTONS]},{decimal(body.x)},{decimal(body.y)},"
            f"{decimal(speed_across(body))},{decimal(body.vy)},{1 if body.ground else 0}\n"
        )
        if body.events & DIED:
            return
