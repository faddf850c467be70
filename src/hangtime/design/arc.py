"""Measuring a jump on level ground."""

from collections.abc import Mapping
from typing import NamedTuple

from hangtime.design.flight import MAX_FLIGHT_FRAMES, SPRINT, Track
from hangtime.errors import HangtimeError
from hangtime.kernel.constants import AIR_JUMPED, ONE, RIGHT
from hangtime.kernel.state import Body
from hangtime.profile.load import ProfileLike, load_profile
from hangtime.profile.profile import Profile


class Point(NamedTuple):
    """The state after a frame, in px from the place of take-off. y grows downward."""

    frame: int
    x: float
    y: float
    vx: float
    vy: float


class Arc(NamedTuple):
    """One jump, from the press to the landing."""

    points: tuple[Point, ...]
    """The take-off as frame 0, with the speed that the jump gives, and then each frame."""
    fps: float

    @property
    def height(self) -> float:
        return abs(self.apex.y)

    @property
    def apex(self) -> Point:
        """The first point at the greatest height."""
        return min(self.points, key=lambda point: point.y)

    @property
    def rise_frames(self) -> int:
        return self.apex.frame

    @property
    def fall_frames(self) -> int:
        return self.air_frames - self.rise_frames

    @property
    def air_frames(self) -> int:
        """From the press to the landing, both counted."""
        return self.points[-1].frame

    @property
    def distance(self) -> float:
        return self.points[-1].x


class Measures(NamedTuple):
    """The jumps by which a profile is judged."""

    standing: Arc
    tap: Arc
    running: Arc


def measure_all(profile: ProfileLike, hold_frames: int | None = None) -> Measures:
    profile = load_profile(profile)
    return Measures(
        measure(profile, hold_frames), measure(profile, 1), measure(profile, hold_frames, True)
    )


def measure(
    profile: ProfileLike = "modern",
    hold_frames: int | None = None,
    running: bool = False,
    *,
    sprint: bool = True,
    steer: bool = False,
) -> Arc:
    """Play a jump with the button down for `hold_frames`, or throughout.

    `running` takes off at top speed, and `steer` from rest; both then hold right.
    `sprint=False` leaves the run button up, for profiles that have a walk and a run.

    >>> arc = measure("nes")
    >>> arc.height, arc.rise_frames, arc.air_frames
    (45.0, 9, 19)
    """
    profile = load_profile(profile)
    if hold_frames is not None and hold_frames < 1:
        raise HangtimeError(f"jump must be held for at least 1 frame, got {hold_frames}")
    steering = (SPRINT if sprint else RIGHT) if running or steer else 0
    track = Track()
    body = track.run_up(profile.rules, steering if running else 0)
    left, top = body.x, body.y

    def point(frame: int) -> Point:
        return Point(
            frame, (body.x - left) / ONE, (body.y - top) / ONE, body.vx / ONE, body.vy / ONE
        )

    points = [point(0)]
    holds_end = max(hold_frames or 0, profile.rules.hold_frames) + 1
    for frame in track.fly(body, profile.rules, hold_frames, steering):
        points.append(point(frame))
        is_weightless = points[-2].vy == points[-1].vy <= 0 and not body.events & AIR_JUMPED
        if is_weightless and frame > holds_end:
            break  # it would drift on to the last frame
    if not body.ground:
        raise HangtimeError(f"{profile.name}: the jump never lands; {_why_aloft(body, profile)}")
    points[0] = points[0]._replace(vy=-profile.rules.jump_speed[body.jump_row] / ONE)
    return Arc(tuple(points), profile.fps)


def without_twins(arcs: Mapping[str, Arc], *, sideways: bool) -> dict[str, Arc]:
    """Arcs that would hide each other in a picture, as one with all their names."""
    names: dict[tuple[object, ...], list[str]] = {}
    for name, arc in arcs.items():
        path = tuple((sideways and point.x, point.y) for point in arc.points)
        names.setdefault(path, []).append(name)
    return {" = ".join(twins): arcs[twins[0]] for twins in names.values()}


def _why_aloft(body: Body, profile: Profile) -> str:
    if body.events & AIR_JUMPED:
        return (
            'with jump.air_jumps = inf and jump.trigger = "held", a held button flies, so change '
            "one of them or hold the button for a set number of frames"
        )
    if body.vy < 0:
        mend = "jump.gravity"
    else:
        mend = "fall.max_speed" if body.vy >= profile.rules.fall_speed else "fall.gravity"
    return f"it is still in the air after {MAX_FLIGHT_FRAMES:,} frames, so raise {mend}"
