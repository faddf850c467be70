"""Changing one feature of a jump. Each function comes as near as it can, and refuses nothing."""

import math
from functools import cache

from hangtime.design.flight import SPRINT, Peak, landing_of, peak_of
from hangtime.design.rise import peaks_at, rounded_alike, with_least_gravity, with_peak
from hangtime.design.search import BYTE, FINEST, excess, find_zero, largest, rounded, tidy, tune
from hangtime.profile.profile import Profile

TAP = 1  # frames for which the button is down in the smallest hop
LADDER = tuple(2 ** (rung / 8) for rung in range(-16, 48))  # fall gravities, over the rise's
GEAR_STEPS = 3  # of speed, tried each way when none near the aim gives a distance


def with_rise(base: Profile, wanted: Peak, hop: float = 0) -> Profile:
    """Set the held jump's peak, leaving a tap high enough to be cut down to `hop`."""
    if peaks_at(base, wanted) and _highest_hop(base) >= hop:
        return base
    profile = with_peak(base, wanted)
    if base["jump.hold_frames"] and _highest_hop(profile) < hop:
        profile = _with_shorter_hold(base, wanted, hop)
    alike = (each for each in rounded_alike(profile, wanted) if _highest_hop(each) >= hop)
    profile = next(alike, profile)

    gravity = profile["jump.gravity"]
    if profile["jump.release_falls"] and profile["fall.gravity"] < gravity:
        # Left as it is, the fall's gravity would make a tap higher than a held jump.
        ratio = max(base["fall.gravity"] / (base["jump.gravity"] or math.inf), 1)
        fall_gravity = min(math.ceil(gravity * ratio / BYTE) * BYTE, largest(profile))
        return profile.replace({"fall.gravity": fall_gravity})
    return profile


def _with_shorter_hold(base: Profile, wanted: Peak, hop: float) -> Profile:
    """The shorter the rise at constant speed, the more of the height a tap keeps."""

    @cache
    def holding(frames: int) -> Profile:
        return with_peak(base.replace({"jump.hold_frames": frames}), wanted)

    per_frame = 2 * wanted.height / wanted.frame  # the most that a tap gains from a frame less

    def miss(frames: int) -> float:
        spare = _highest_hop(holding(frames)) - hop
        return 0 if 0 <= spare < per_frame else spare

    guess = math.floor(wanted.frame * (wanted.height - hop) / (wanted.height + hop))
    return holding(find_zero(miss, guess, -per_frame / 2, base["jump.hold_frames"] - 1))


def with_fall(profile: Profile, peak: Peak, frames: int) -> Profile:
    """Set the frames from the held jump's peak, which is kept, to its landing."""

    def miss(trial: Profile) -> float:
        return landing_of(trial).frame - peak.frame - frames

    def how_far(trial: Profile) -> float:
        return abs(miss(trial))

    def tuned(start: Profile, step: float = FINEST) -> Profile:
        guess = max(2 * peak.height / profile["scale"] / frames**2, FINEST)
        slope = -frames / (2 * guess)
        return tune(start, "fall.gravity", miss, guess, slope, step=step, least=step)

    if not miss(profile):
        return profile
    if not miss(shaped := tuned(profile, BYTE)):
        return shaped
    shaped = tuned(profile)
    if miss(shaped) < 0:
        # The rise's last push of gravity starts the fall, and can alone be too much for a slow one.
        shaped = min(shaped, tuned(with_least_gravity(profile, peak)), key=how_far)
    if miss(shaped) and profile.rules.fall_limit_slack:
        # Under a soft limit more gravity can make a fall slower, so there is no slope to follow.
        gravities = (min(tidy(profile["jump.gravity"] * each), largest(profile)) for each in LADDER)
        shaped = min((profile.replace({"fall.gravity": each}) for each in gravities), key=how_far)
    return rounded(shaped, "fall.gravity", miss)


def hop_of(profile: Profile) -> float:
    return peak_of(profile, TAP).height


def _highest_hop(profile: Profile) -> float:
    return hop_of(profile.replace({"jump.release_speed": math.inf, "jump.release_falls": False}))


def with_hop(profile: Profile, height: float, *, keep_fall: bool = False) -> Profile:
    """Set the height of a tap, by the means that the profile already uses if that will do."""
    if not excess(hop_of(profile), height):
        return profile
    has_cut = profile["jump.release_speed"] < math.inf
    uncut = profile.replace({"jump.release_speed": math.inf}) if has_cut else profile
    if profile["jump.release_falls"] and not keep_fall and (not has_cut or hop_of(uncut) < height):
        switched = with_hop_by_gravity(uncut, height)
        if switched["fall.gravity"] < largest(profile):
            uncut = switched  # a cut trims what the steps of gravity are too coarse for
    highest = hop_of(uncut)
    if excess(highest, height) <= 0:
        return uncut

    def miss(trial: Profile) -> float:
        return excess(hop_of(trial), height)

    guess = profile["jump.speed"] * math.sqrt(height / highest)
    profile = tune(uncut, "jump.release_speed", miss, guess, 2 * height / guess)
    return rounded(profile, "jump.release_speed", miss)


def with_hop_by_gravity(profile: Profile, height: float) -> Profile:
    """For a profile in which letting go switches to the fall's gravity."""

    def miss(trial: Profile) -> float:
        return excess(hop_of(trial), height)

    least = profile["jump.gravity"]
    guess = max(profile["jump.speed"] ** 2 * profile["scale"] / (2 * height), FINEST)
    return tune(profile, "fall.gravity", miss, guess, -height / guess, least=least)


def with_distance(profile: Profile, distance: float) -> Profile:
    """Set how far the held jump goes from top speed, by changing that speed."""
    landing = landing_of(profile, SPRINT)
    if not excess(landing.distance, distance):
        return profile
    geared = profile["run.model"] == "gears"
    step = profile["gears.speed_step"] if geared else FINEST

    @cache
    def miss(steps: int) -> float:
        return excess(landing_of(_with_top_speed(profile, steps * step), SPRINT).distance, distance)

    slope, most = landing.frame * profile["scale"] * step, math.floor(largest(profile) / step)
    steps = find_zero(miss, distance / slope, slope, most)
    if miss(steps) and geared:
        # A faster take-off can choose a shorter jump, so the nearest may be on either side.
        around = range(max(steps - GEAR_STEPS, 1), min(steps + GEAR_STEPS, most) + 1)
        steps = min(around, key=lambda each: abs(miss(each)))
    return _with_top_speed(profile, steps * step)


def _with_top_speed(profile: Profile, speed: float) -> Profile:
    if not profile["run.sprint_speed"]:
        return profile.replace({"run.speed": tidy(speed)})
    lasts_in_the_air = profile["run.model"] != "gears" or speed >= profile["gears.air_sprint_speed"]
    if speed > profile["run.speed"] and lasts_in_the_air:
        return profile.replace({"run.sprint_speed": tidy(speed)})
    return profile.replace({"run.speed": tidy(speed), "run.sprint_speed": 0})
