"""Fitting rounded data: find the plainest kind of jump that stays within the rounding."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

from hangtime.design.fitting.evolve import evolve
from hangtime.design.fitting.legs import Leg
from hangtime.design.fitting.recording import jitter
from hangtime.design.fitting.trial import plain_try, replay
from hangtime.design.search import binary_places, roundest_first, tidy
from hangtime.profile.profile import Profile
from hangtime.profile.setting import Value
from hangtime.profile.settings import MAX_SPEED_PX, SETTINGS

MAX_ERROR_PX = 3
MAX_ERROR_SHARE = 0.08  # of a jump's height
ROUNDINGS_PX = (1, 1 / 2, 1 / 4, 1 / 10, 1 / 16)  # that data may have
FINE_ROUNDING_PX = 1 / 64  # allowed for in any other data
ATTEMPTS = 2  # at each model; a search can settle on the wrong side of a change of gravity
WORTHWHILE = 0.85  # a further setting must bring the spread down to this share
NEAR_ENOUGH = 2  # times the rounding
ROUND_VALUES = 3  # tried for each setting, within ROUND_REACH of its fitted value
ROUND_REACH = 0.06
MAX_ROUND_TRIES = 400


class Model(NamedTuple):
    """A kind of jump: the settings to be found, and switches."""

    free: tuple[str, ...] = ()
    fixed: tuple[tuple[str, Value], ...] = ()

    def plus(self, other: "Model") -> "Model":
        return Model(tuple(dict.fromkeys(self.free + other.free)), self.fixed + other.fixed)


class Result(NamedTuple):
    spread: float
    model: Model
    profile: Profile


RISE = ("jump.speed", "jump.gravity")
FALL = ("fall.gravity", "fall.max_speed")
SHAPES = (
    Model(RISE),
    Model((*RISE, "fall.gravity")),
    Model((*RISE, "fall.max_speed")),
    Model((*RISE, *FALL)),
    Model((*RISE, *FALL), (("fall.limit_slack", 0.5),)),
    Model((*RISE, *FALL, "jump.apex_speed")),
    Model((*RISE, *FALL, "jump.hold_frames")),
    Model((*RISE, "fall.max_speed", "jump.apex_speed", "jump.hold_frames")),
)
RELEASES = (
    Model(),
    Model(("jump.release_speed",)),
    Model(("fall.gravity",), (("jump.release_falls", True), ("jump.order", "move-first"))),
    Model(("fall.gravity",), (("jump.release_falls", True), ("jump.order", "gravity-first"))),
)


def errors(profile: Profile, leg: Leg) -> Iterator[float]:
    for (y, _), seen in zip(replay(profile, leg, plain_try(leg)), leg.y, strict=True):
        yield y - seen


def spread(profile: Profile, legs: Sequence[Leg], limit: float = math.inf) -> float:
    """The range of the errors, up to `limit`. Under 1, some rounding gives every recorded pixel."""
    low = high = 0.0
    for leg in legs:
        for error in errors(profile, leg):
            low, high = min(low, error), max(high, error)
            if high - low > limit:
                return high - low
    return high - low


def fullest(jumps: Sequence[Leg]) -> Leg:
    """The jump that shows the most."""
    return max(jumps, key=lambda leg: (not leg.let_go_early, leg.height, len(leg.y)))


def tolerance(leg: Leg) -> float:
    """The largest error, in px, at which a profile still counts as making this jump."""
    return max(MAX_ERROR_PX, MAX_ERROR_SHARE * leg.height)


def fit_approximately(jumps: Sequence[Leg], known: Mapping[str, object]) -> Profile:
    """Fit the fullest jump, and then add what a short one shows of letting go."""
    full = fullest(jumps)
    releases = RELEASES if full.let_go_early else RELEASES[:1]
    models = [shape.plus(release) for shape in SHAPES for release in releases]
    best = _Fitter([full], known).best_of(sorted(models, key=lambda model: len(model.free)))

    if short := [leg for leg in jumps if leg.let_go_early and leg is not full]:
        # At another pace it might be another kind of jump.
        tap = min(short, key=lambda leg: (abs((leg.pace or 0) - (full.pace or 0)), leg.height))
        fitter = _Fitter([full, tap], known, best)
        both = fitter.best_of([best.model.plus(release) for release in RELEASES])
        if both.spread < NEAR_ENOUGH * max(best.spread, fitter.rounding):
            return both.profile
    return best.profile


class _Fitter:
    def __init__(
        self, legs: Sequence[Leg], known: Mapping[str, object], start: Result | None = None
    ) -> None:
        self.legs, self.known = legs, known
        self.rounding = _rounding(legs[0])
        self.tolerance = tolerance(legs[0])
        self.ranges = _likely_ranges(legs[0])
        if start:
            for key in start.model.free:
                self.ranges[key] = start.profile[key] * 0.9, start.profile[key] * 1.1

    def best_of(self, models: Sequence[Model]) -> Result:
        best = self.fit(models[0], 0)
        for attempt, model in islice(product(range(ATTEMPTS), models), 1, None):
            if best.spread < self.rounding * (NEAR_ENOUGH if attempt else 1):
                break
            if attempt and best.spread > self.tolerance:
                break  # no kind of jump came near
            result = self.fit(model, attempt)
            if result.spread < max(best.spread * WORTHWHILE, self.rounding):
                best = result
        return best

    def fit(self, model: Model, seed: int) -> Result:
        def profile_of(values: Sequence[float]) -> Profile:
            free = {
                key: _allowed(key, value) for key, value in zip(model.free, values, strict=True)
            }
            return Profile({**free, **dict(model.fixed), **self.known})

        values = evolve(
            lambda values, limit: spread(profile_of(values), self.legs, limit),
            [self.ranges[key] for key in model.free],
            seed,
            hopeless=2 * self.tolerance,
        )
        profile = profile_of(values)
        if spread(profile, self.legs) < NEAR_ENOUGH * self.rounding:
            profile = self.rounded(profile, model)
        return Result(spread(profile, self.legs), model, profile)

    def rounded(self, profile: Profile, model: Model) -> Profile:
        """Games use round numbers, so take those if they explain the recording as well."""
        keys = [key for key in model.free if key not in self.known and not SETTINGS[key].is_whole]
        starts = [profile]
        if "jump.order" not in profile.own and "jump.speed" in keys:
            # The same arc in the other order has another speed, which may be the round one.
            starts.append(profile.replace(_moving_first(profile)))
        tries = [
            (start, values)
            for start in starts
            for values in product(*(_round_values(start[key]) for key in keys))
        ]
        tries.sort(key=lambda each: sum(map(binary_places, each[1])))
        limit = max(spread(profile, self.legs), self.rounding)
        for start, values in tries[:MAX_ROUND_TRIES]:
            trial = start.replace(dict(zip(keys, values, strict=True)))
            if spread(trial, self.legs, limit) < limit:
                return trial
        return profile


def _rounding(leg: Leg) -> float:
    for grain in ROUNDINGS_PX:
        if all(math.isclose(y, round(y / grain) * grain, abs_tol=1e-6) for y in leg.y):
            return grain
    return max(jitter(leg.y), FINE_ROUNDING_PX)


def _moving_first(profile: Profile) -> dict[str, Value]:
    if held := profile["jump.hold_frames"]:
        return {"jump.order": "move-first", "jump.hold_frames": held - 1}
    speed = max(profile["jump.speed"] - profile["jump.gravity"], 0)
    return {"jump.order": "move-first", "jump.speed": tidy(speed)}


def _round_values(value: float) -> list[float]:
    near = islice(roundest_first(value, value * ROUND_REACH), ROUND_VALUES)
    return [*(each for each in near if each <= MAX_SPEED_PX), value]


def _allowed(key: str, value: float) -> float:
    setting = SETTINGS[key]
    return min(max(round(value) if setting.is_whole else tidy(value), setting.low), setting.high)


def _likely_ranges(leg: Leg) -> dict[str, tuple[float, float]]:
    early = min(3, leg.rise_frames)
    speed = max(-leg.y[early - 1] / early, leg.height / leg.rise_frames)
    gravity = speed / leg.rise_frames
    fastest = max(*leg.moves, 1)
    return {
        "jump.speed": (speed * 0.8, speed * 1.2 + 2 * gravity),
        "jump.gravity": (gravity / 2, gravity * 3),
        "jump.release_speed": (0, speed),
        "jump.hold_frames": (0, leg.rise_frames),
        "jump.apex_speed": (0, speed / 2),
        "fall.gravity": (gravity / 2, gravity * 5),
        "fall.max_speed": (fastest - 1.5, fastest + 0.5),
    }
