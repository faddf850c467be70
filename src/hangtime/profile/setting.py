"""What a setting is, and checking a value against one."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

from hangtime.errors import HangtimeError, did_you_mean

type Unit = Literal["px", "px/frame", "px/frame²", "frames", "Hz", "times", "ratio", ""]


class JumpRow(NamedTuple):
    """The jump that replaces the usual one from a running speed upward."""

    from_speed: float
    speed: float
    gravity: float
    fall_gravity: float


type Value = float | bool | str | tuple[JumpRow, ...]

ROW_SETTINGS = dict(
    zip(JumpRow._fields, ("run.speed", "jump.speed", "jump.gravity", "fall.gravity"), strict=True)
)
"""The setting whose unit and range each field of a row shares."""
MAX_JUMP_ROWS = 6


class Setting(NamedTuple):
    """Validation, `--set`, the studio's sliders and the reference page all come from this."""

    key: str
    default: Value
    help: str
    unit: Unit = ""
    low: float = 0
    high: float = 0
    usual_high: float = 0  # where a slider ends
    infinite: bool = False  # whether `inf` is allowed too
    choices: tuple[str, ...] = ()
    follows: str = ""  # a setting whose value stands in while this one is unset

    @property
    def group(self) -> str:
        return self.key.rpartition(".")[0]

    @property
    def is_whole(self) -> bool:
        return self.unit in ("frames", "times")

    @property
    def allowed(self) -> str:
        """The values that it takes, in words."""
        if self.choices:
            return " or ".join(f'"{choice}"' for choice in self.choices)
        if isinstance(self.default, bool):
            return "true or false"
        if isinstance(self.default, tuple):
            return f"a list of up to {MAX_JUMP_ROWS} tables of {', '.join(JumpRow._fields)}"
        number = "a whole number from" if self.is_whole else "from"
        unit = "" if self.unit in ("times", "ratio") else f" {self.unit}"
        return f"{number} {self.low:g} to {self.high:g}{unit}{', or inf' if self.infinite else ''}"

    def check(self, value: object, settings: Mapping[str, "Setting"]) -> Value:
        """The value in its proper type, if this setting takes it."""
        if self.choices:
            if (
                isinstance(value, str)
                and (choice := value.lower().replace("_", "-")) in self.choices
            ):
                return choice
        elif isinstance(self.default, bool):
            if isinstance(value, bool):
                return value
        elif isinstance(self.default, tuple):
            if isinstance(value, list | tuple) and len(value) <= MAX_JUMP_ROWS:
                return tuple(sorted(self._check_row(row, settings) for row in value))
        elif (number := _as_number(value)) is not None:
            if number == math.inf and self.infinite:
                return number
            if self.low <= number <= self.high and (number.is_integer() or not self.is_whole):
                return int(number) if number.is_integer() else number
        elif isinstance(value, str):
            raise HangtimeError(
                f"{self.key} must be a number, got {_shown(value)}; write it like "
                f"{2 if self.is_whole else 2.5}, with no comma, unit or quotes"
            )
        raise HangtimeError(f"{self.key} must be {self.allowed}, got {_shown(value)}")

    def _check_row(self, row: object, settings: Mapping[str, "Setting"]) -> JumpRow:
        fields = row._asdict() if isinstance(row, JumpRow) else row
        if not isinstance(fields, Mapping):
            raise HangtimeError(f"{self.key} must be {self.allowed}, got a row {_shown(row)}")
        for name in fields:
            if name not in ROW_SETTINGS:
                mend = did_you_mean(str(name), ROW_SETTINGS)
                raise HangtimeError(f"{self.key} has no field {name}; {mend}")
        if missing := [name for name in ROW_SETTINGS if name not in fields]:
            raise HangtimeError(f"{self.key} has a row without {missing[0]}; give it one")
        for name, key in ROW_SETTINGS.items():
            settings[key]._replace(key=f"{self.key}: {name}").check(fields[name], settings)
        return JumpRow(**{name: float(value) for name, value in fields.items()})


def _as_number(value: object) -> float | None:
    if value == "inf":
        return math.inf
    if isinstance(value, bool) or not hasattr(value, "__float__"):
        return None
    try:
        return float(value)
    except OverflowError:
        return None


def _shown(value: object) -> str:
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
