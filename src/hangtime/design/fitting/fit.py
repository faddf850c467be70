"""Recovering a profile from a recorded jump."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from hangtime.design.fitting.approximate import errors, fit_approximately, fullest, tolerance
from hangtime.design.fitting.controls import control_settings, presses
from hangtime.design.fitting.evidence import MAX_JUMP_FRAMES, MIN_JUMP_FRAMES, Evidence
from hangtime.design.fitting.exact import Changes, fit_exactly, replays
from hangtime.design.fitting.legs import ROUNDING_PX
from hangtime.design.fitting.recording import Recording, check_columns, points_up, read_recording
from hangtime.design.fitting.trial import best_try, profile_for, replay
from hangtime.design.search import binary_places, largest
from hangtime.errors import HangtimeError
from hangtime.files import PathLike
from hangtime.profile.load import ProfileLike, load_profile
from hangtime.profile.profile import Profile
from hangtime.profile.settings import SETTINGS

PACE_FRAMES = 8  # over which a top speed is averaged, to see through rounding
# fmt: off
ARC_SETTINGS = (
    "jump.speed", "jump.gravity", "jump.order", "jump.rows", "jump.hold_frames",
    "jump.release_speed", "jump.release_falls", "jump.apex_gravity", "jump.apex_speed",
    "fall.gravity", "fall.first_gravity", "fall.max_speed", "fall.limit_slack", "fall.start_speed",
)
"""All that shape a jump in the open."""
# fmt: on


class Fit(NamedTuple):
    profile: Profile
    max_error: float
    """The furthest, in px, that the profile's jumps stray from the recorded ones. 0 is exact."""
    rms_error: float
    jumps: int
    """How many the error was measured over."""
    notes: tuple[str, ...]
    """What was assumed or left out."""


class _Found(NamedTuple):
    arc: Profile  # of ARC_SETTINGS alone
    evidence: Evidence
    errors: list[list[float]]  # on each frame of each jump


def fit(
    recording: Recording | PathLike,
    base: ProfileLike | None = None,
    *,
    known: Mapping[str, object] | None = None,
    y_up: bool | None = None,
) -> Fit:
    """The plainest profile that jumps as recorded: exactly so, if the recording is clean.

    `base` supplies what a jump cannot show, like the body's size. `known` settings are not fitted.
    Which way y points is seen from the motion, unless `y_up` says.

    >>> found = fit(Recording([50, 50, 47, 45, 44, 44, 45, 47, 50, 50]))
    >>> found.profile["jump.speed"], found.profile["jump.gravity"], found.max_error
    (4, 1, 0.0)
    """
    if not isinstance(recording, Recording):
        recording = read_recording(recording)
    known = Profile(known or {}).own
    start = Profile(known) if base is None else load_profile(base, known)
    notes = list(recording.notes)
    recording = _upright(recording, start["scale"], y_up, notes)
    found = _fit_clean(recording, start, known) or _fit_rough(recording, start, known)
    arc, evidence, by_jump = found
    notes += evidence.notes
    if arc["jump.rows"] and base is None:
        notes.append("jump.rows depend on the running, which is not fitted; a base can supply it")

    changes = control_settings(evidence.recording, evidence.legs) | arc.own
    if base is None and (top_speed := _top_speed(recording.x)):
        changes["run.speed"] = min(top_speed, largest(start))
    profile = _on_base(start, arc, {**changes, **known})
    misses = [abs(error) * start["scale"] for each in by_jump for error in each]
    rms = math.hypot(*misses) / math.sqrt(len(misses))
    return Fit(profile, max(misses), rms, len(by_jump), tuple(notes))


def _upright(recording: Recording, scale: float, y_up: bool | None, notes: list[str]) -> Recording:
    """With y downward, at scale 1."""
    check_columns(recording)
    if y_up is None and (y_up := points_up(recording.y)):
        notes.append("y was taken to grow upward")
    down = (-1 if y_up else 1) / scale
    buttons = [int(each) for each in recording.buttons]
    return recording._replace(
        y=[float(y) * down for y in recording.y],
        vy=[float(vy) * down for vy in recording.vy],
        x=[float(x) / scale for x in recording.x],
        buttons=buttons if presses(buttons) else (),
    )


def _fit_clean(recording: Recording, base: Profile, known: Changes) -> _Found | None:
    evidence = Evidence(recording, is_clean=True)
    if not evidence.jumps:
        return None
    legs, own = evidence.distinct_legs, _arc_of(base)
    no_errors = [[0.0]] * len(evidence.jumps)
    if base.is_set("jump.speed") and replays(own, legs):
        return _Found(own, evidence, no_errors)
    if not (arc := _exact_arc(evidence, base, _of_arc(known))):
        return None
    evidence.note_if_never_held()
    return _Found(_with_unseen(arc, own, lambda trial: replays(trial, legs)), evidence, no_errors)


def _fit_rough(recording: Recording, base: Profile, known: Changes) -> _Found:
    evidence = Evidence(recording, is_clean=False)
    if not evidence.jumps:
        raise HangtimeError(
            f"{recording.name}: holds no jump of {MIN_JUMP_FRAMES} to {MAX_JUMP_FRAMES} frames; "
            "record y on every frame, with some standing before and after"
        )
    evidence.note_if_never_held()

    def misses(trial: Profile) -> list[list[float]]:
        return [[*errors(trial, leg)] for leg in evidence.distinct_legs if leg.is_jump]

    arc = fit_approximately(evidence.jumps, _of_arc(known))
    fitted = misses(arc)
    arc = _with_unseen(arc, _arc_of(base), lambda trial: misses(trial) == fitted)
    return _Found(arc, evidence, _errors_by_jump(evidence, arc))


def _of_arc(settings: Changes) -> Changes:
    return {key: value for key, value in settings.items() if key in ARC_SETTINGS}


def _arc_of(base: Profile) -> Profile:
    return Profile({key: base[key] for key in ARC_SETTINGS if base.is_set(key)})


def _with_unseen(arc: Profile, base: Profile, fits: Callable[[Profile], bool]) -> Profile:
    """Keep each of the base's settings on which the recording has no bearing."""
    for key, value in base.own.items():
        # Without x, a recording cannot object to rows that would overrule its jump.
        if key not in arc.own and key != "jump.rows" and fits(trial := arc.replace({key: value})):
            arc = trial
    return arc


def _exact_arc(evidence: Evidence, base: Profile, pinned: Changes) -> Profile | None:
    """The same motion can often be had in either order. Take the one that the data favours."""
    recording, legs = evidence.recording, evidence.distinct_legs
    orders = [pinned["jump.order"]] if "jump.order" in pinned else SETTINGS["jump.order"].choices
    arcs = [arc for order in orders if (arc := fit_exactly(legs, {**pinned, "jump.order": order}))]

    def wrong_speeds(arc: Profile) -> int:
        leg = next(leg for leg in legs if leg.is_jump)
        profile = profile_for(arc, leg)
        replayed = replay(profile, leg, best_try(profile, leg)[1])
        return sum(
            vy != seen for (_, vy), seen in zip(replayed, recording.vy[leg.start :], strict=False)
        )

    def doubt(arc: Profile) -> tuple[int, int, bool, int]:
        overrules = base.is_set("jump.order") and arc["jump.order"] != base["jump.order"]
        return wrong_speeds(arc), len(arc.own), overrules, binary_places(arc["jump.speed"])

    arcs.sort(key=doubt)
    if len(arcs) > 1 and doubt(arcs[0])[:2] == doubt(arcs[1])[:2]:
        order, speed = arcs[1]["jump.order"], arcs[1]["jump.speed"]
        evidence.notes.append(f'jump.order = "{order}" with jump.speed = {speed:g} fits as well')
    return arcs[0] if arcs else None


def _errors_by_jump(evidence: Evidence, arc: Profile) -> list[list[float]]:
    """Rounded data cannot tell apart running jumps, or taps with no buttons; those are left out."""
    recording, jumps, notes = evidence.recording, evidence.jumps, evidence.notes
    full = fullest(jumps)
    worst, frame = max((abs(error), frame) for frame, error in enumerate(errors(arc, full)))
    if worst > tolerance(full):
        raise HangtimeError(
            f"{recording.name}, row {full.start + frame + 1} of the data: the nearest profile is "
            f"{worst:.1f} px out; record a jump in the open, with no ceiling, dash or moving camera"
        )
    every = ([*errors(arc, leg)] for leg in jumps)
    kept = [each for each in every if max(map(abs, each)) <= max(2 * worst, ROUNDING_PX)]
    if len(kept) < len(jumps):
        notes.append(f"{len(jumps) - len(kept)} of {len(jumps)} jumps differ, and were left out")
    return kept


def _top_speed(x: Sequence[float]) -> float:
    spans = zip(x, x[PACE_FRAMES:], strict=False)
    return max((abs(after - before) / PACE_FRAMES for before, after in spans), default=0)


def _on_base(base: Profile, arc: Profile, changes: Changes) -> Profile:
    """The base with the changes, and with whatever of its own jump the fitted one lacks undone."""
    profile = base.replace(changes)
    for key in ARC_SETTINGS:
        if profile[key] != arc[key]:
            profile = profile.replace({key: arc[key]})
    return profile
