"""The presets as ghosts, playing the player's inputs."""

from collections import deque

from hangtime.level.world import World
from hangtime.picture.moment import Moment, Run
from hangtime.picture.rivals import Rival, line_up, presets_at
from hangtime.profile.profile import Profile
from hangtime.studio.take import Take

TRAIL_FRAMES = 40
KEYFRAME_FRAMES = 32


class Race:
    """Lines the rivals up with the player whenever play begins after a rest."""

    def __init__(self, profile: Profile, world: World) -> None:
        self._profile = profile
        self._world = world
        self._conditions = _conditions(profile, world)
        self._start: Moment | None = None
        self._racers: list[_Racer] = []

    def holds_for(self, profile: Profile, world: World) -> bool:
        return self._conditions == _conditions(profile, world)

    def runs_at(self, take: Take, frame: int) -> list[Run]:
        start = take[take.burst_until(frame).start]
        if start is not self._start:
            self._start = start
            self._racers = list(map(_Racer, line_up(self._profile, self._world, start)))
        return [racer.run_to(take, frame) for racer in self._racers]


def _conditions(profile: Profile, world: World) -> tuple[object, ...]:
    rivals = [each.rules for each in presets_at(profile["scale"]) if each.rules != profile.rules]
    return rivals, world, world.version


class _Racer:
    """Keeps a snapshot now and then, and plays forward from one to go back."""

    def __init__(self, rival: Rival) -> None:
        self._actor, self._colour = rival
        self._first = self._actor.frame
        self._keyframes = [self._actor.snapshot()]
        self._trail = deque([Moment.of(self._actor)], TRAIL_FRAMES)

    def run_to(self, take: Take, frame: int) -> Run:
        actor = self._actor
        if frame < actor.frame:
            kept = max(frame - self._first - TRAIL_FRAMES, 0) // KEYFRAME_FRAMES + 1
            del self._keyframes[kept:]
            actor.restore(self._keyframes[-1])
            self._trail = deque([Moment.of(actor)], TRAIL_FRAMES)
        while actor.frame < frame and not self._trail[-1].is_last:
            actor.step(*take.inputs[actor.frame])
            self._trail.append(Moment.of(actor))
            if (actor.frame - self._first) % KEYFRAME_FRAMES == 0:
                self._keyframes.append(actor.snapshot())
        return Run(actor.profile.name, self._colour, list(self._trail))
