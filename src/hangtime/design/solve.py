"""Designing a jump by what it should do."""

import math

from hangtime.design.flight import SPRINT, Peak, landing_of, peak_of
from hangtime.design.quantities import Quantity, to_frames, to_pixels
from hangtime.design.rows import with_own_standing_jump, with_rows_in_step
from hangtime.design.search import excess
from hangtime.design.shaping import hop_of, with_distance, with_fall, with_hop, with_rise
from hangtime.errors import HangtimeError
from hangtime.profile.load import ProfileLike, load_profile
from hangtime.profile.profile import Profile

SHOWN_DECIMALS = 3  # a length rounded down to these is still met by the length itself


class UnreachableError(HangtimeError):
    """A request that cannot be met. Asking for `nearest` as the argument `name` can be."""

    def __init__(self, name: str, asked: float, nearest: float, cause: str) -> None:
        unit = "" if name.endswith("frames") else " px"
        super().__init__(
            f"{name.replace('_', ' ')} cannot be {asked:.10g}{unit}, as {cause}; "
            f"the nearest that can be met is {nearest:.10g}{unit}"
        )
        self.name, self.nearest = name, nearest


def design(
    base: ProfileLike = "modern",
    *,
    height: Quantity | None = None,
    rise_frames: Quantity | None = None,
    min_height: Quantity | None = None,
    fall_frames: Quantity | None = None,
    distance: Quantity | None = None,
    tile: float = 16,
) -> Profile:
    """The base, changed so that its jump does what is asked.

    A held jump from standing rises `height`, peaks on frame `rise_frames` and lands `fall_frames`
    later; a one-frame tap rises `min_height`; a held jump from top speed covers `distance`. No
    length is short, or as much as 1/256 px over. Lengths can be like `"3 tiles"` and times like
    `"0.4 s"`. The base's height and rise are kept unless they are given.

    >>> from hangtime.design import measure
    >>> arc = measure(design("nes", height="3 tiles", rise_frames=16))
    >>> arc.height, arc.rise_frames
    (48.0, 16)
    """
    profile = before = with_own_standing_jump(load_profile(base))
    peak = _wanted_peak(profile, height, rise_frames, tile)
    hop = None if min_height is None else to_pixels(min_height, "min height", tile)
    fall = None if fall_frames is None else to_frames(fall_frames, "fall frames", profile.fps)
    across = None if distance is None else to_pixels(distance, "distance", tile)

    # A tap under the fall's gravity is settled by the fall, however the rise is made.
    hop_follows_rise = hop and not (fall and profile["jump.release_falls"])
    profile = with_rise(profile, peak, min(hop or 0, peak.height) if hop_follows_rise else 0)
    _check_peak(profile, peak)
    if fall:
        profile = with_fall(profile, peak, fall)
        _check_fall(profile, landing_of(profile).frame - peak.frame, fall)
    if hop:
        profile = with_hop(profile, min(hop, peak.height), keep_fall=fall is not None)
        _check_hop(profile, hop)
    profile = with_rows_in_step(profile, before)
    if across:
        profile = with_distance(profile, across)
        _check_distance(profile, across)
    return profile


def _wanted_peak(
    base: Profile, height: Quantity | None, rise_frames: Quantity | None, tile: float
) -> Peak:
    if height is None or rise_frames is None:
        own = peak_of(base)
        if not own.frame or not base["jump.gravity"]:
            raise HangtimeError(
                f"{base.name}: its jump has no peak to keep; give both the height and the rise"
            )
        height = own.height if height is None else height
        rise_frames = own.frame if rise_frames is None else rise_frames
    return Peak(to_pixels(height, "height", tile), to_frames(rise_frames, "rise frames", base.fps))


def _check_peak(profile: Profile, wanted: Peak) -> None:
    peak, held = peak_of(profile), profile["jump.hold_frames"]
    if peak.frame != wanted.frame:
        if wanted.frame < peak.frame <= held + 1:
            cause = f"gravity waits for jump.hold_frames = {held}"
        else:
            cause = f"no speed and gravity reach {wanted.height:g} px on that frame"
        raise UnreachableError("rise_frames", wanted.frame, peak.frame, cause)
    _check_length(
        "height", wanted.height, peak.height, f"no speed reaches that on frame {peak.frame}"
    )


def _check_fall(profile: Profile, frames: int, wanted: int) -> None:
    if frames != wanted:
        if frames > wanted and profile["fall.max_speed"] < math.inf:
            cause = f"fall.max_speed is {profile['fall.max_speed']:g}"
        elif profile["jump.apex_speed"]:
            cause = "the fall keeps the apex's gravity until it reaches jump.apex_speed"
        else:
            cause = "no gravity makes the fall last that long"
        raise UnreachableError("fall_frames", wanted, frames, cause)


def _check_hop(profile: Profile, wanted: float) -> None:
    height = hop_of(profile)
    if height < wanted:
        cause = "a tap rises no higher than that, even with nothing cut off it"
    elif profile["jump.release_speed"] == 0:
        cause = "the frame of the press alone rises further"
    else:
        cause = "no release speed gives that height"
    _check_length("min_height", wanted, height, cause)


def _check_distance(profile: Profile, wanted: float) -> None:
    if profile["run.model"] == "gears":
        cause = f"speeds go in steps of gears.speed_step = {profile['gears.speed_step']:g}"
    else:
        cause = "no top speed covers that in the jump's time"
    _check_length("distance", wanted, landing_of(profile, SPRINT).distance, cause)


def _check_length(name: str, wanted: float, length: float, cause: str) -> None:
    if excess(length, wanted):
        nearest = math.floor(length * 10**SHOWN_DECIMALS) / 10**SHOWN_DECIMALS
        raise UnreachableError(name, wanted, nearest, cause)
