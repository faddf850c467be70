"""Carrying a profile over to another frame rate."""

import math
from collections.abc import Iterator

from hangtime.design.flight import MAX_FLIGHT_FRAMES, Peak, landing_of, peak_of
from hangtime.design.quantities import nearest_frame
from hangtime.design.rows import as_row, as_standing, with_own_standing_jump
from hangtime.design.search import excess, rounded, tidy, tune
from hangtime.design.shaping import hop_of, with_fall, with_hop, with_hop_by_gravity, with_rise
from hangtime.errors import HangtimeError
from hangtime.kernel.constants import ONE
from hangtime.profile.load import ProfileLike, load_profile
from hangtime.profile.profile import Profile, checked
from hangtime.profile.setting import ROW_SETTINGS, JumpRow, Value
from hangtime.profile.settings import SETTINGS

DECIMALS = 6
POWER_OF_TIME = {"px/frame": -1, "px/frame²": -2, "frames": 1}
"""For each unit that has frames in it."""

# A launch is measured as the jump of a profile that has its speed. A spring's is never held.
LAUNCHES: dict[str, dict[str, Value]] = {
    "wall.jump_speed": {},
    "level.spring_speed": {"jump.hold_frames": 0, "jump.apex_speed": 0},
}


def retime(profile: ProfileLike, fps: float) -> Profile:
    """The same movement at another frame rate: heights kept, and times to the nearest frame.

    >>> from hangtime.design import measure
    >>> arc = measure(retime("nes", 50))
    >>> arc.height, arc.rise_frames, arc.air_frames
    (45.0, 8, 16)
    """
    old = load_profile(profile)
    if checked("fps", fps) == old.fps:
        return old
    old = with_own_standing_jump(old)
    # Converting the units keeps smooth motion. Stepped motion drifts, so each jump is solved again.
    try:
        converted = old.replace({"fps": fps, **dict(_converted(old, fps / old.fps))})
    except HangtimeError as error:
        raise HangtimeError(f"at {fps:g} Hz, {error}; choose a rate nearer {old.fps:g}") from None
    new = _with_jump_of(old, converted)
    rows = []
    for was, now in zip(old["jump.rows"], converted["jump.rows"], strict=True):
        jump = _with_jump_of(as_standing(old, was), as_standing(new, now), is_row=True)
        rows.append(as_row(jump, now.from_speed))
    changes: dict[str, object] = {"jump.rows": rows} if rows else {}
    changes |= {key: _launch_speed(old, new, key) for key in LAUNCHES if old[key]}
    if old["dash.speed"]:
        changes["dash.speed"] = tidy(old["dash.speed"] * old["dash.frames"] / new["dash.frames"])
    return new.replace(changes)


def _converted(profile: Profile, ratio: float) -> Iterator[tuple[str, Value]]:
    """The settings that change when there are `ratio` times as many frames."""
    geared = profile["run.model"] == "gears"
    if geared:
        # Speeds that are whole steps of the gears must stay so.
        step = profile["gears.speed_step"] * ONE
        ratio = step / max(round(step / ratio), 1)

    def convert(value: float, key: str) -> float:
        setting = SETTINGS[key]
        if not 0 < value < math.inf:
            return value
        value *= ratio ** POWER_OF_TIME[setting.unit]
        if setting.is_whole:
            return nearest_frame(value)
        return max(round(value, DECIMALS), setting.low, 1 / ONE)

    for key, setting in SETTINGS.items():
        follows = setting.follows and not profile.is_set(key)
        if setting.unit in POWER_OF_TIME and not follows and 0 < profile[key] < math.inf:
            yield key, convert(profile[key], key)
    if rows := profile["jump.rows"]:
        keys = ROW_SETTINGS.values()
        yield "jump.rows", tuple(JumpRow(*map(convert, row, keys)) for row in rows)
    if profile["fall.limit_slack"] >= ratio:
        yield "fall.limit_slack", 0  # no fraction of a pixel is that large


def _with_jump_of(old: Profile, new: Profile, *, is_row: bool = False) -> Profile:
    """Give `new` the standing jump of `old`. A row can change only its speed and gravities."""
    ratio = new.fps / old.fps
    peak, landing = peak_of(old), landing_of(old)
    if not peak.height or landing.frame == MAX_FLIGHT_FRAMES:
        return new
    wanted = Peak(peak.height, nearest_frame(peak.frame * ratio))
    hop = hop_of(old)
    switches = old["jump.release_falls"] and old["jump.release_speed"] == math.inf
    cuts = hop < peak.height and not switches and not is_row
    new = with_rise(new, wanted, hop if cuts else 0)
    if switches:
        # One gravity decides both the hop and the fall, and a height matters more than a frame.
        return with_hop_by_gravity(new, hop)
    wanted = wanted._replace(frame=peak_of(new).frame)
    new = with_fall(new, wanted, nearest_frame(landing.frame * ratio - wanted.frame))
    return with_hop(new, hop, keep_fall=True) if cuts else new


def _launch_speed(old: Profile, new: Profile, key: str) -> float:
    """The speed that throws a body as high in `new` as `key` does in `old`."""
    was, now = (each.replace({"jump.speed": each[key], **LAUNCHES[key]}) for each in (old, new))
    peak = peak_of(was)
    if not peak.height or peak.frame == MAX_FLIGHT_FRAMES:
        return float(new[key])

    def miss(trial: Profile) -> float:
        return excess(peak_of(trial).height, peak.height)

    slope = peak.frame * new.fps / old.fps * new["scale"]
    thrown = tune(now, "jump.speed", miss, new[key], slope)
    return float(rounded(thrown, "jump.speed", miss)["jump.speed"])
