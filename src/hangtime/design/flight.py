"""Playing one jump in the kernel. Everything in this package measures through here."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from hangtime.kernel.constants import FAR, JUMP, ONE, RIGHT, RUN, Flags
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.step import step
from hangtime.level.world import World
from hangtime.profile.profile import Profile
from hangtime.spawn import spawn

MAX_FLIGHT_FRAMES = 10_000
MAX_RUN_UP_FRAMES = 10_000
ALTITUDE = FAR // 2
SPRINT = RIGHT | RUN
REMEMBERED_JUMPS = 64  # each stage of a design measures what the one before it found


class Peak(NamedTuple):
    """The top of a jump."""

    height: float  # px
    frame: int  # the first at that height


class Landing(NamedTuple):
    distance: float  # px
    frame: int


class Track:
    """An endless floor on which to try jumps."""

    def __init__(self) -> None:
        self.world = World.from_rows(["@", "#"], sides="endless")

    def run_up(self, rules: Rules, buttons: Flags = 0) -> Body:
        """A body on the floor, at the top speed that the buttons give it."""
        body = spawn(rules, self.world)
        top_speed = rules.sprint_speed if buttons & RUN and rules.sprint_speed else rules.run_speed
        for _ in range(MAX_RUN_UP_FRAMES if buttons else 0):
            step(body, buttons, 0, rules, self.world.terrain)
            if body.vx >= top_speed:
                break
        return body

    def on_edge(self, rules: Rules, buttons: Flags = 0) -> Body:
        """Like `run_up`, on the last speck of a ledge so high that no floor is ever reached."""
        body = self.run_up(rules, buttons)
        body.y -= ALTITUDE
        return body

    def in_air(self, rules: Rules) -> Body:
        """A body about to fall from that height."""
        body = spawn(rules, self.world, (0, 0))
        body.y -= ALTITUDE
        return body

    def fly(
        self, body: Body, rules: Rules, hold_frames: int | None = None, steering: Flags = 0
    ) -> Iterator[int]:
        """Jump, and give each frame's number once `body` has played it, up to the landing."""
        terrain = self.world.terrain
        for frame in range(1, MAX_FLIGHT_FRAMES + 1):
            held = hold_frames is None or frame <= hold_frames
            step(body, steering | JUMP if held else steering, 0, rules, terrain)
            yield frame
            if body.ground:
                return


def single_jump(profile: Profile) -> Rules:
    """Its rules without jumps in the air, which some profiles make while the button is held."""
    return profile.rules._replace(air_jumps=0)


def peak_of(
    profile: Profile, hold_frames: int | None = None, last_frame: int | None = None
) -> Peak:
    """The top of one standing jump. It stops there, so it works even if the fall never ends."""
    return _peak(single_jump(profile), hold_frames, last_frame)


def landing_of(profile: Profile, steering: Flags = 0) -> Landing:
    """The end of one held jump, from the top speed that the steering gives."""
    return _landing(single_jump(profile), steering)


@lru_cache(REMEMBERED_JUMPS)
def _peak(rules: Rules, hold_frames: int | None, last_frame: int | None) -> Peak:
    track = Track()
    body = track.run_up(rules)
    floor = top = body.y
    top_frame = 0
    for frame in islice(track.fly(body, rules, hold_frames), last_frame):
        if body.y >= top:
            break
        top, top_frame = body.y, frame
    return Peak((floor - top) / ONE, top_frame)


@lru_cache(REMEMBERED_JUMPS)
def _landing(rules: Rules, steering: Flags) -> Landing:
    track = Track()
    body = track.run_up(rules, steering)
    left = body.x
    frame = max(track.fly(body, rules, None, steering))
    return Landing((body.x - left) / ONE, frame)
