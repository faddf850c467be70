"""Solving for the take-off speed and gravity that give a height on a given frame.

Each gravity has a speed that reaches the height, and the stronger the gravity, the sooner the peak.
So one search, over speeds, runs inside another, over gravities.
"""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hangtime.design.flight import Peak, peak_of
from hangtime.design.search import (
    BYTE,
    FINEST,
    excess,
    find_zero,
    largest,
    roundest_first,
    tidy,
    tune,
)
from hangtime.profile.profile import Profile

GRAVITIES_PER_FRAME = 8  # told apart among those that peak on the same frame
STRAY_GRAVITIES = 150  # tried when the orderly search has failed
STRAY_FRAMES = 10_000  # fewer are tried for a long rise, which takes longer to play
ROUND_GRAVITIES = 8  # tried in the hope that the speed comes out round too


class Trial(NamedTuple):
    profile: Profile
    peak: Peak


def miss_of(peak: Peak, wanted: Peak) -> tuple[int, float]:
    """In frames and in px. Less is nearer."""
    return abs(peak.frame - wanted.frame), abs(excess(peak.height, wanted.height))


def peaks_at(profile: Profile, wanted: Peak) -> bool:
    return not any(miss_of(peak_of(profile), wanted))


def with_peak(profile: Profile, wanted: Peak) -> Profile:
    """The profile whose held jump peaks as wanted or, if none was found, most nearly so."""
    # The formulas of smooth motion give the first guess.
    height = wanted.height / profile["scale"]
    rise = max(wanted.frame, math.ceil(2 * height / largest(profile)))
    slowing = _slowing_frames(profile, rise)
    speed = 2 * height / (2 * rise - slowing)
    gravity = speed / slowing
    step = 2.0 ** math.floor(math.log2(max(2 * gravity / slowing / GRAVITIES_PER_FRAME, FINEST)))
    trials: list[Trial] = []

    def reaches(trial: Trial) -> bool:
        return trial.peak.height >= wanted.height  # or the gravity is too much for any speed

    def frames_early(trial_gravity: float, lean: int = 0) -> int:
        nonlocal speed, gravity
        trial_gravity = min(max(trial_gravity, FINEST), largest(profile))
        guess = speed * math.sqrt(trial_gravity / gravity) + lean * trial_gravity / 2
        trials.append(trial := _with_speed_for(profile, wanted, trial_gravity, guess))
        speed, gravity = trial.profile["jump.speed"], trial_gravity
        return wanted.frame - trial.peak.frame if reaches(trial) else wanted.frame

    steps = find_zero(
        lambda steps: frames_early(steps * step),
        guess=gravity / step,
        slope=step * slowing / (2 * gravity),
        most=math.floor(largest(profile) / step),
    )

    # Lighter gravity at the apex makes the peak's frame skip, and a long rise or a large scale
    # makes its height skip. Some gravity nearby does not, given the higher or the lower speed.
    frames = [trial.peak.frame for trial in trials if reaches(trial)]
    is_near = frames and min(frames) <= wanted.frame <= max(frames)
    for index in range(min(STRAY_GRAVITIES, STRAY_FRAMES // wanted.frame) if is_near else 0):
        if not any(miss_of(trials[-1].peak, wanted)):
            break
        side = -1 if index % 2 else 1
        frames_early((steps + side * (index // 2)) * step + index % 3 * FINEST, lean=side)
    return min(trials, key=lambda each: (not reaches(each), miss_of(each.peak, wanted))).profile


def with_least_gravity(profile: Profile, wanted: Peak) -> Profile:
    """The same peak, reached with no speed to spare, so that the fall begins from rest."""
    speed, gravity = profile["jump.speed"], profile["jump.gravity"]
    same = [profile]

    def side(steps: int) -> int:
        guess = speed * math.sqrt(steps * FINEST / gravity)
        trial = _with_speed_for(profile, wanted, steps * FINEST, guess)
        if not any(miss_of(trial.peak, wanted)):
            same.append(trial.profile)
        return 1 if trial.peak.frame <= wanted.frame else -1

    most = round(gravity / FINEST)
    find_zero(side, most, slope=_slowing_frames(profile, wanted.frame) / most, most=most, least=1)
    return same[-1]


def _slowing_frames(profile: Profile, rise_frames: int) -> int:
    return int(max(rise_frames - profile["jump.hold_frames"], 1))


def _with_speed_for(profile: Profile, wanted: Peak, gravity: float, guess: float) -> Trial:
    peaks = {}

    def miss(trial: Profile) -> float:
        peak = peaks[trial["jump.speed"]] = peak_of(trial)
        return excess(peak.height, wanted.height)

    profile = profile.replace({"jump.gravity": tidy(gravity)})
    profile = tune(profile, "jump.speed", miss, guess, slope=wanted.frame * profile["scale"])
    return Trial(profile, peaks[profile["jump.speed"]])


def rounded_alike(profile: Profile, wanted: Peak) -> Iterator[Profile]:
    """Profiles that peak as this one does, with a speed and gravity that are multiples of BYTE."""
    speed, gravity = profile["jump.speed"], profile["jump.gravity"]
    reach = 2 * gravity / _slowing_frames(profile, wanted.frame)  # further moves the peak's frame
    for round_gravity in islice(roundest_first(gravity, reach), ROUND_GRAVITIES):
        guess = round(speed * math.sqrt(round_gravity / gravity) / BYTE) * BYTE
        if max(guess, round_gravity) > largest(profile) / 2:
            return
        trial = profile.replace({"jump.speed": guess, "jump.gravity": round_gravity})
        # Each BYTE more of speed adds a BYTE to every frame of the rise.
        height = peak_of(trial, last_frame=wanted.frame).height
        gain = wanted.frame * profile["scale"] * BYTE
        more = math.ceil((wanted.height - height) / gain)
        if not excess(height + more * gain, wanted.height):
            trial = trial.replace({"jump.speed": max(guess + more * BYTE, 0)})
            if peaks_at(trial, wanted):
                yield trial
