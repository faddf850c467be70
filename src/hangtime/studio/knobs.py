"""What there is to adjust, in pages: the jump's shape, and then every declared setting."""

import math
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import batched, groupby
from typing import Any, NamedTuple

from hangtime.design import Arc, UnreachableError, design
from hangtime.design.quantities import to_frames, to_pixels
from hangtime.profile.profile import Profile
from hangtime.profile.setting import ROW_SETTINGS, Setting
from hangtime.profile.settings import SETTINGS
from hangtime.studio.forecast import open_arc
from hangtime.table import parse_number

SHAPE_PAGE = "shape"
GENERAL_PAGE = "general"
KNOBS_PER_PAGE = 16
NOTCHES = 96  # at least, along a slider
MAX_RETRIES = 4  # of a design, each with the nearest value that the last could meet
_WITH_UNIT = re.compile(r"\d\s*[a-zA-Z]+\s*$")


class Knob(NamedTuple):
    setting: Setting
    label: str
    read: Callable[[Profile], Any]
    """None if the profile has no such value."""
    write: Callable[[Profile, Any], Profile]

    @property
    def options(self) -> tuple[Any, ...]:
        """The values of a switch. A slider has none."""
        return (False, True) if isinstance(self.setting.default, bool) else self.setting.choices

    def caveat(self, profile: Profile) -> str:
        """Why its own value has no say in this profile, if it has none."""
        setting = self.setting
        if setting.group == "gears" and profile["run.model"] != "gears":
            return 'Acts only when run.model is "gears".'
        if setting.follows and not profile.is_set(setting.key):
            return f"Follows {setting.follows} until it is set."
        return ""

    def parse(self, text: str, profile: Profile, tile: float) -> float:
        """A typed number. A time can be like `0.3s`, and a length of the jump like `3t`."""
        unit = self.setting.unit if _WITH_UNIT.search(text) else ""
        if unit == "frames":
            return to_frames(text, self.label, profile.fps)
        if unit == "px" and self.setting.key not in SETTINGS:
            return to_pixels(text, self.label, tile)
        return parse_number(text)

    def value_at(self, place: float) -> float:
        """For a slider's place from 0 to 1. The far end is `inf` where that is allowed."""
        setting = self.setting
        if setting.infinite and place >= 1:
            return math.inf
        # Notches are powers of two, which fixed point holds exactly.
        notch = 2.0 ** math.floor(math.log2(setting.usual_high / NOTCHES))
        notch = 1 if setting.is_whole or setting.unit == "Hz" else notch
        value = setting.low + place * (self._end - setting.low)
        return min(max(round(value / notch) * notch, setting.low), setting.usual_high)

    def place_of(self, value: float) -> float:
        low, high = self.setting.low, self.setting.usual_high
        return 1 if value == math.inf else (min(value, high) - low) / (self._end - low)

    @property
    def _end(self) -> float:
        """The value at a slider's end, leaving some room there for `inf`."""
        return self.setting.usual_high * (1.1 if self.setting.infinite else 1)


def pages_of(profile: Profile) -> dict[str, list[Knob]]:
    groups = {SHAPE_PAGE: [_at_scale(knob, profile["scale"]) for knob in SHAPE_KNOBS]}
    for group, settings in groupby(SETTINGS.values(), lambda setting: setting.group):
        for setting in settings:
            label = setting.key.rpartition(".")[2].replace("_", " ")
            if isinstance(setting.default, tuple):
                groups[label] = list(_row_knobs(setting, len(profile[setting.key])))
            else:
                read, write = partial(_read, setting.key), partial(_write, setting.key)
                groups.setdefault(group or GENERAL_PAGE, []).append(
                    Knob(setting, label, read, write)
                )
    return {
        f"{name} {number}" if number > 1 else name: list(page)
        for name, knobs in groups.items()
        for number, page in enumerate(batched(knobs, KNOBS_PER_PAGE, strict=False), 1)
    }


def _at_scale(knob: Knob, scale: float) -> Knob:
    setting = knob.setting
    if setting.unit != "px":
        return knob
    return knob._replace(setting=setting._replace(usual_high=setting.usual_high * scale))


def _read(key: str, profile: Profile) -> Any:
    return profile[key]


def _write(key: str, profile: Profile, value: Any) -> Profile:
    return profile.replace({key: value})


def _row_knobs(table: Setting, count: int) -> Iterator[Knob]:
    def read(row: int, name: str, profile: Profile) -> Any:
        return getattr(profile[table.key][row], name)

    def write(row: int, name: str, profile: Profile, value: Any) -> Profile:
        rows = list(profile[table.key])
        rows[row] = rows[row]._replace(**{name: value})
        return profile.replace({table.key: rows})

    for row in range(count):
        for name, key in ROW_SETTINGS.items():
            setting = SETTINGS[key]._replace(
                key=f"{table.key}: {name}", help=table.help, follows=""
            )
            label = f"{row + 1}: {name.replace('_', ' ')}"
            yield Knob(setting, label, partial(read, row, name), partial(write, row, name))


def reshape(profile: Profile, **targets: Any) -> Profile:
    """The profile with the jump that is asked for, or else with the nearest that there is."""
    for _ in range(MAX_RETRIES):
        try:
            return design(profile, **targets)
        except UnreachableError as error:
            targets[error.name] = error.nearest
    return design(profile, **targets)


def _shape_knob(label: str, setting: Setting, of_arc: Callable[[Arc], float], **jump: Any) -> Knob:
    def read(profile: Profile) -> float | None:
        arc = open_arc(profile, **jump)
        return arc and of_arc(arc)

    def write(profile: Profile, value: Any) -> Profile:
        return reshape(profile, **{setting.key: setting.check(value, SETTINGS)})

    return Knob(setting, f"{label} ({setting.unit})", read, write)


def _length(key: str, help: str, usual: float) -> Setting:
    return Setting(key, 1, help, "px", 1, 100_000, usual)


def _time(key: str, help: str) -> Setting:
    return Setting(key, 1, help, "frames", 1, 3600, 60)


SHAPE_KNOBS = (
    _shape_knob(
        "height",
        _length(
            "height", "How high a held jump rises from standing. Type 48, or 3t for tiles.", 160
        ),
        lambda arc: arc.height,
    ),
    _shape_knob(
        "time up",
        _time(
            "rise_frames", "From the press to the top of a held jump. Type 20, or 0.3s for seconds."
        ),
        lambda arc: arc.rise_frames,
    ),
    _shape_knob(
        "time down",
        _time("fall_frames", "From the top of a held jump back to the ground."),
        lambda arc: arc.fall_frames,
    ),
    _shape_knob(
        "smallest hop",
        _length("min_height", "How high a tap of one frame rises.", 160),
        lambda arc: arc.height,
        hold_frames=1,
    ),
    _shape_knob(
        "distance",
        _length("distance", "How far a held jump carries at top speed, on level ground.", 320),
        lambda arc: arc.distance,
        running=True,
    ),
)


def format_value(value: float | None) -> str:
    """Short enough for a field.

    >>> format_value(48.001953125), format_value(0.046875), format_value(math.inf)
    ('48', '0.04688', 'inf')
    """
    return "" if value is None else f"{value:.4g}" if value < 1000 else f"{value:.0f}"
