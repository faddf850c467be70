"""Replaying legs in the kernel under a trial profile."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hangtime.design.fitting.legs import Leg
from hangtime.design.flight import Track
from hangtime.design.rows import as_standing
from hangtime.kernel.constants import BEFORE_ANY_JUMP, JUMP, ONE, STANDING_JUMP
from hangtime.kernel.step import step
from hangtime.profile.profile import Profile


class Try(NamedTuple):
    """What the recording leaves open about a leg."""

    held: Sequence[bool]
    unseen_frames: int = 0  # of a drop, before the first recorded move


def row_index(profile: Profile, leg: Leg) -> int | None:
    """Which of `jump.rows` is in force during a leg, if any."""
    rows = enumerate(profile["jump.rows"])
    return max((index for index, row in rows if (leg.pace or 0) >= row.from_speed), default=None)


def profile_for(profile: Profile, leg: Leg) -> Profile:
    index = row_index(profile, leg)
    return profile if index is None else as_standing(profile, profile["jump.rows"][index])


def replay(profile: Profile, leg: Leg, attempt: Try) -> Iterator[tuple[float, float]]:
    """The y and vy after each of the leg's frames. The profile's rows are not looked at."""
    track, rules, floor = Track(), profile.rules, leg.floor
    terrain = track.world.terrain
    body = track.on_edge(rules) if leg.is_jump else track.in_air(rules)
    body.jump_row = BEFORE_ANY_JUMP if leg.pace is None else STANDING_JUMP
    for _ in range(attempt.unseen_frames):
        step(body, 0, 0, rules, terrain)
    origin = body.y
    for held in attempt.held:
        step(body, JUMP if held else 0, 0, rules, terrain)
        y = (body.y - origin) / ONE
        yield (min(y, floor) if body.vy >= 0 else y), body.vy / ONE


def plain_try(leg: Leg) -> Try:
    """The recorded buttons or, if there are none, jump held throughout."""
    if not leg.is_jump:
        return Try([False] * len(leg.y))
    # A buffered press starts a jump even if the button is up again by then.
    return Try([True, *leg.held[1:]] if leg.held else [True] * len(leg.y))


def best_try(profile: Profile, leg: Leg) -> tuple[int, Try]:
    """The most frames of a leg that the profile can match exactly, and how."""

    def matched(attempt: Try) -> tuple[int, Try]:
        frames = enumerate(zip(replay(profile, leg, attempt), leg.y, strict=True))
        return next((index for index, ((y, _), seen) in frames if y != seen), len(leg.y)), attempt

    frames, attempt = best = matched(plain_try(leg))
    if frames == len(leg.y) or (leg.is_jump and leg.held):
        return best
    if leg.is_jump:
        # Letting go shows on that frame or, if gravity comes after the move, on the next.
        holds = [hold for hold in (frames, frames - 1) if hold > 0]
        others = [Try([frame < hold for frame in range(len(leg.y))]) for hold in holds]
    else:
        others = [attempt._replace(unseen_frames=1)]
    return max([best, *map(matched, others)], key=lambda result: result[0])
