"""Playing, pausing, rewinding and replaying.

Going back keeps the inputs that came after. Playing on feeds them to the profile and the level as
they are now, until the player presses something and takes over.
"""

from collections.abc import Iterable
from enum import Enum, auto
from itertools import chain, takewhile

from hangtime.actor import Actor
from hangtime.clock import Clock
from hangtime.errors import HangtimeError
from hangtime.kernel.constants import JUMP, LEFT, RIGHT, SOLID
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.step import settle
from hangtime.level.world import World
from hangtime.picture import palette
from hangtime.picture.moment import Moment, Run, copy_of
from hangtime.picture.rivals import race
from hangtime.profile.profile import Profile
from hangtime.replay import Input
from hangtime.spawn import adapt, spawn
from hangtime.studio.race import Race
from hangtime.studio.take import IDLE, Take

SPEEDS = (1, 1 / 2, 1 / 4, 1 / 10)
REWIND_SPEED = 2
MAX_REPLAY_FRAMES = 1800  # of the latest play, so that tuning can run it again at once
LONGEST_JUMP_FRAMES = 180
RETRY_LEAD_S = 0.5  # before the last step on the ground
NOTHING_PLAYED = "Nothing has been played yet; run and jump a little first."


class Mode(Enum):
    RUNNING = auto()
    WAITING = auto()  # for the player to press something
    PAUSED = auto()


class Session:
    def __init__(self, profile: Profile, world: World) -> None:
        self.actor = Actor(profile, world)
        self.take = Take(Moment.of(self.actor))
        self.mode = Mode.RUNNING
        self.speed: float = SPEEDS[0]
        self.ghost: Run | None = None
        """The run that a replay is compared with."""
        self.racers: list[Run] = []
        self._race: Race | None = None
        self._clock = Clock()
        self._rewound_frames = 0.0
        self._down = 0  # buttons, with a tilted stick as left or right
        self._ignored = 0  # of those, until they are let go

    @property
    def frame(self) -> int:
        return self.actor.frame

    @property
    def now(self) -> Moment:
        return Moment(self.actor.body, self.actor.profile.rules)

    @property
    def lag(self) -> float:
        """How far behind `frame` to draw, from 0 to 1, for smooth motion at any speed."""
        moving = self.mode is Mode.RUNNING and not self.now.is_last and self.frame > self.take.first
        return 1 - self._clock.blend if moving else 0

    @property
    def has_future(self) -> bool:
        return self.frame < len(self.take.inputs)

    @property
    def is_racing(self) -> bool:
        return self._race is not None

    # Time.

    def update(self, dt: float, held: Input = IDLE) -> None:
        """Let `dt` seconds pass."""
        down = held.buttons | (RIGHT if held.stick > 0 else LEFT if held.stick < 0 else 0)
        pressed, self._down = down & ~self._down, down
        self._ignored &= down
        if self.now.is_last:
            if pressed & JUMP:
                self.retry()
            return
        if down & ~self._ignored and self.mode is not Mode.PAUSED:
            self._take_over()
            self.mode = Mode.RUNNING
        if self.mode is Mode.RUNNING:
            self._run(dt, held.buttons & ~self._ignored, held.stick)

    def _run(self, dt: float, buttons: int, stick: float) -> None:
        for _ in range(self._clock.advance(dt * self.speed, self.actor.profile.fps, buttons)):
            was_replaying = self.has_future
            held = Input(self._clock.next_buttons(), stick)
            if not was_replaying:
                self._record(held)
            self._step()
            if was_replaying and not self.has_future:
                self.mode = Mode.WAITING
            if self.mode is Mode.WAITING or self.now.is_last:
                break
        self._follow_race()

    def toggle_pause(self) -> None:
        self.mode = Mode.PAUSED if self.mode is Mode.RUNNING else Mode.RUNNING
        self._ignored = self._down if self.has_future else 0

    def slow_down(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def advance(self, held: Input = IDLE) -> None:
        """Pause, and play one frame with what is held or else with what was recorded."""
        self.mode = Mode.PAUSED
        if self.now.is_last:
            return
        if held != IDLE:
            self._take_over()
        if not self.has_future:
            self._record(held)
        self._step()
        self._follow_race()

    def step_back(self) -> None:
        self.mode = Mode.PAUSED
        self.seek(self.frame - 1)

    def rewind(self, dt: float) -> None:
        self._rewound_frames += dt * self.actor.profile.fps * self.speed * REWIND_SPEED
        frames, self._rewound_frames = divmod(self._rewound_frames, 1)
        self.seek(self.frame - int(frames))

    def seek(self, frame: int) -> None:
        """Go to a frame, or as near as the history and the inputs reach, and wait there."""
        frame = min(max(frame, self.take.first), len(self.take.inputs))
        moment = self.take[min(frame, self.take.last)]
        self.actor.body = self._adapted(moment, self.actor.profile.rules, self.actor.world)
        while self.frame < frame and not self.now.is_last:
            self._step()
        self._clock = Clock()
        if self.mode is Mode.RUNNING:
            self.mode = Mode.WAITING
        self._follow_race()

    def restart(self) -> None:
        """Go back to the start. The run so far stays until the player takes over."""
        start = self._spawned(self.actor.profile, self.actor.world)
        if self.take.first:
            self.take = Take(start, self.take.inputs)
        self.take.moments[0] = start
        self.ghost = None
        self.seek(0)

    def retry(self) -> None:
        """After a death, go back to a little before it. After a finish, start again."""
        grounded = self._last_grounded(self.frame - 1)
        frame = self._last_grounded(grounded - round(RETRY_LEAD_S * self.actor.profile.fps))
        if self.actor.dead and frame:
            self.seek(frame)
        else:
            self.restart()
        self._ignored = self._down & JUMP

    def last_footing(self) -> Moment:
        """Now or, during a short flight, the moment before it."""
        earliest = max(self.frame - LONGEST_JUMP_FRAMES, self.take.first)
        past = reversed(self.take.between(earliest, self.frame - 1))
        return next((each for each in chain([self.now], past) if each.body.ground), self.now)

    def _last_grounded(self, frame: int) -> int:
        while frame > self.take.first and not self.take[frame].body.ground:
            frame -= 1
        return max(frame, self.take.first)

    def _take_over(self) -> None:
        del self.take.inputs[self.frame :]
        self.take.forget_after(self.frame)
        self.ghost = None

    def _record(self, held: Input) -> None:
        self.take.inputs.append(IDLE if held == IDLE else held)  # hours of standing share one
        self.ghost = None

    def _step(self) -> None:
        self.actor.step(*self.take.inputs[self.frame])
        self.take.add(Moment.of(self.actor))

    # Replays and ghosts.

    def play_back(self, inputs: Iterable[Input]) -> None:
        """Play inputs from the start."""
        self.take = Take(self._spawned(self.actor.profile, self.actor.world), inputs)
        self.ghost = None
        self._play_from(0)

    def replay(self) -> None:
        """Play the latest inputs again, beside the run that they first gave."""
        if self.ghost is None:
            self._come_to_rest()
            moments = self.latest_play()
            self.ghost = Run("before", palette.MUTED, moments)
            self.take.end_with_rest(moments[-1].body.frame)
        self._play_from(self.ghost.moments[0].body.frame)

    def _come_to_rest(self) -> None:
        """Let a jump that is under way end, so that its ghost does not hang in the air."""
        if not self.has_future:
            for _ in range(LONGEST_JUMP_FRAMES):
                if self.actor.on_ground or self.now.is_last:
                    break
                self.advance()

    def latest_play(self) -> list[Moment]:
        burst = self.take.burst_until(self.take.last)[-MAX_REPLAY_FRAMES:]
        if not burst:
            raise HangtimeError(NOTHING_PLAYED)
        return self.take.between(burst[0], burst[-1])

    def ghosts_over(self, run: Run) -> list[Run]:
        """The earlier run and the racers, on all the frames of a run from this take."""
        ghosts = [self.ghost] if self.ghost else []
        if self.is_racing:
            first, last = run.moments[0], run.moments[-1]
            inputs = self.take.inputs[first.body.frame : last.body.frame]
            ghosts += race(self.actor.profile, self.actor.world, first, inputs)
        return ghosts

    def recording(self) -> list[Input]:
        """The inputs that led here or, back at the start, those of the whole run."""
        inputs = self.take.inputs[: self.frame or None]
        if all(held == IDLE for held in inputs):
            raise HangtimeError(NOTHING_PLAYED)
        return inputs

    def is_repeatable(self) -> bool:
        """Whether the recording leads here again, which tuning on the way may have spoilt."""
        actor = Actor(self.actor.profile, self.actor.world)
        for held in takewhile(lambda _: not actor.dead, self.take.inputs[: self.frame]):
            actor.step(*held)
        return (actor.frame, actor.position) == (self.frame, self.actor.position)

    def _play_from(self, frame: int) -> None:
        self.seek(frame)
        self.mode, self._ignored = Mode.RUNNING, self._down

    def toggle_race(self) -> None:
        self._race = None if self._race else Race(self.actor.profile, self.actor.world)
        self._follow_race()

    def _follow_race(self) -> None:
        profile, world = self.actor.profile, self.actor.world
        if self._race and not self._race.holds_for(profile, world):
            self._race = Race(profile, world)
        self.racers = self._race.runs_at(self.take, self.frame) if self._race else []

    # Changes.

    def use(self, profile: Profile | None = None, world: World | None = None) -> None:
        """Play on with another profile or level, or after the level was edited.

        A body with no room where it stands goes back to the start. With none there either,
        nothing changes and the error says so.
        """
        profile, world = profile or self.actor.profile, world or self.actor.world
        body = self._adapted(self.now, profile.rules, world)
        start = None if has_room(body, profile.rules, world) else self._spawned(profile, world)
        self.actor.profile = profile
        if world is not self.actor.world:
            self.actor.world = world
        self.actor.body = body
        if start:
            self.restart()
        elif self.ghost and self.frame > (first := self.ghost.moments[0].body.frame):
            mode, frame = self.mode, len(self.take.inputs) if self.now.is_last else self.frame
            self.take.forget_after(first)
            self.seek(frame)
            self.mode = mode
        self._follow_race()

    @staticmethod
    def _adapted(moment: Moment, rules: Rules, world: World) -> Body:
        body = copy_of(moment.body)
        adapt(body, moment.rules, rules, world)
        return body

    @staticmethod
    def _spawned(profile: Profile, world: World) -> Moment:
        return Moment(spawn(profile.rules, world), profile.rules)


def has_room(body: Body, rules: Rules, world: World) -> bool:
    probe = copy_of(body)
    settle(probe, rules, world.terrain)
    return not probe.inside & SOLID
