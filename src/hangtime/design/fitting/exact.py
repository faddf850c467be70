"""Fitting clean data: replay it, explain the first frame that differs, and go on from there."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from hangtime.design.fitting.legs import Leg
from hangtime.design.fitting.recording import differences
from hangtime.design.fitting.trial import best_try, profile_for, row_index
from hangtime.design.search import FINEST, roundest_first
from hangtime.errors import HangtimeError
from hangtime.profile.profile import Profile
from hangtime.profile.setting import JumpRow

MAX_SURPRISES = 200  # looked into before the data is taken not to be clean
FIRST_GRAVITIES = 3  # changes of speed in a leg that may be the gravity of its rise
THRESHOLDS = ("jump.apex_speed", "fall.limit_slack")  # which a recording only brackets
ROUND_THRESHOLDS = 64

type Changes = Mapping[str, object]


class Surprise(NamedTuple):
    """The first frame that a profile gets wrong. A later one is better."""

    leg: int
    frame: int


def fit_exactly(legs: Sequence[Leg], known: Changes) -> Profile | None:
    """A profile, holding just the settings needed, that replays every leg."""
    # Slow and long-held jumps come first, as the others are departures from them.
    legs = sorted(legs, key=lambda leg: (not leg.is_jump, leg.pace or 0, -leg.height))
    plain = Profile(known)
    pending = _ranked(plain, _take_offs(plain, legs[0]), legs, known, Surprise(0, 0))
    for _ in range(MAX_SURPRISES):
        if not pending:
            break
        surprise, profile = pending.pop()
        if surprise.leg == len(legs):
            return _with_round_thresholds(profile, legs, known)
        explanations = _explanations(profile, legs[surprise.leg], surprise.frame)
        pending += _ranked(profile, explanations, legs, known, surprise)
    return None


def first_surprise(profile: Profile, legs: Sequence[Leg]) -> Surprise:
    for index, leg in enumerate(legs):
        frames, _ = best_try(profile_for(profile, leg), leg)
        if frames < len(leg.y):
            return Surprise(index, frames)
    return Surprise(len(legs), 0)


def replays(profile: Profile, legs: Sequence[Leg]) -> bool:
    return first_surprise(profile, legs).leg == len(legs)


def _ranked(
    profile: Profile, ideas: Iterator[Changes], legs: Sequence[Leg], known: Changes, old: Surprise
) -> list[tuple[Surprise, Profile]]:
    """The ideas that get further. The best is last: it gets furthest, or was thought of first."""
    trials = []
    for changes in ideas:
        with suppress(HangtimeError):  # the idea needs a value that is out of range
            trial = profile.replace({**changes, **known})
            if (surprise := first_surprise(trial, legs)) > old:
                trials.append((surprise, trial))
    trials.reverse()
    return sorted(trials, key=lambda trial: trial[0])


def _lead(profile: Profile, gravity: float) -> float:
    """How much gravity has taken from a speed by the time the body moves at it."""
    return gravity if profile["jump.order"] == "gravity-first" else 0


def _take_offs(profile: Profile, leg: Leg) -> Iterator[dict[str, float]]:
    changes = dict.fromkeys(change for change in differences(leg.moves) if change > 0)
    for gravity in islice(changes, FIRST_GRAVITIES):
        lead = 0 if profile["jump.hold_frames"] else _lead(profile, gravity)
        yield {"jump.speed": lead - leg.y[0], "jump.gravity": gravity}


def _explanations(profile: Profile, leg: Leg, frame: int) -> Iterator[Changes]:
    """Changes that might give the recorded move on this frame of the leg, the plainest first."""
    before, move = [0, *leg.moves][frame : frame + 2]
    gravity, now = move - before, profile_for(profile, leg)
    falling = _fall_gravity(profile, leg, gravity)
    if not leg.is_jump:
        yield {"fall.start_speed": move}
        yield {"fall.start_speed": move - now["fall.gravity"]}
    yield falling
    if move > 0:
        yield from _fall_limits(now, before, move)
    if not leg.is_jump:
        return
    if before < 0:
        yield {"jump.release_falls": True, **falling}
        for pull in (now["jump.gravity"], now["fall.gravity"]):
            yield {"jump.release_speed": _lead(now, pull) - move}
        yield {"jump.release_speed": 0, **_fall_gravity(profile, leg, move)}
    if move == leg.y[0]:
        steady = len(list(takewhile(lambda each: each == move, leg.moves)))
        held = steady if now["jump.order"] == "gravity-first" else steady - 1
        yield {"jump.hold_frames": held, "jump.speed": -move}
        yield {"jump.trigger": "held", "jump.air_jumps": math.inf}
    if now["jump.gravity"]:
        share = gravity / now["jump.gravity"]
        yield {"jump.apex_speed": abs(before) + FINEST, "jump.apex_gravity": share}
    if now["jump.apex_speed"]:
        yield {"jump.apex_speed": abs(before)}
        yield {"jump.apex_speed": abs(before), **falling}
    if leg.pace:
        yield from _new_rows(profile, leg, gravity)


def _fall_gravity(profile: Profile, leg: Leg, gravity: float) -> Changes:
    """The change that gives this leg that gravity on the way down."""
    if leg.pace is None:
        return {"fall.first_gravity": gravity}
    index, rows = row_index(profile, leg), list(profile["jump.rows"])
    if index is None:
        return {"fall.gravity": gravity}
    rows[index] = rows[index]._replace(fall_gravity=gravity)
    return {"jump.rows": rows}


def _fall_limits(profile: Profile, before: float, move: float) -> Iterator[Changes]:
    yield {"fall.max_speed": move}
    # A soft limit acted on the speed that gravity made, or let this one through.
    yield {"fall.max_speed": move, "fall.limit_slack": (before + profile["fall.gravity"]) % 1}
    yield {"fall.limit_slack": move % 1 + FINEST}


def _new_rows(profile: Profile, leg: Leg, gravity: float) -> Iterator[Changes]:
    pace, now = leg.pace or 0, profile_for(profile, leg)
    slower = [row for row in profile["jump.rows"] if row.from_speed < pace]
    for take_off in _take_offs(profile, leg):
        speed, rise = take_off.values()
        for fall in dict.fromkeys((rise, now["fall.gravity"], gravity)):
            yield {"jump.rows": [*slower, JumpRow(pace, speed, rise, fall)]}


def _with_round_thresholds(profile: Profile, legs: Sequence[Leg], known: Changes) -> Profile:
    for key in THRESHOLDS:
        if profile[key] and key not in known:
            values = islice(roundest_first(profile[key], profile[key]), ROUND_THRESHOLDS)
            trials = (profile.replace({key: value}) for value in values)
            profile = next((each for each in trials if replays(each, legs)), profile)
    return profile
