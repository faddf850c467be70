"""What a game holds: one body, in pixels, with a clock, events and snapshots."""

from contextlib import AbstractContextManager, nullcontext
from operator import attrgetter
from typing import Any, NamedTuple

from hangtime.buttons import ALL_BUTTONS
from hangtime.clock import Clock
from hangtime.errors import HangtimeError
from hangtime.events import Event, events_of
from hangtime.files import PathLike
from hangtime.kernel.constants import DIED, FINISHED, LEFT, MAX_SPEED, ONE, RIGHT, SOLID
from hangtime.kernel.control import is_elsewhere, put_at, set_vx, set_vy, speed_across
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import FIELDS, Body
from hangtime.level.sight import Moment, Sight
from hangtime.level.solid import Solid
from hangtime.level.world import Point, World
from hangtime.pose import Contacts, Pose, contacts_of, pose_of
from hangtime.profile.load import ProfileLike, load_profile
from hangtime.profile.profile import Profile
from hangtime.profile.watch import ProfileWatcher
from hangtime.spawn import adapt, as_world, feet_of, spawn
from hangtime.specialise.stepper import Stepper
from hangtime.units import Rect, to_fixed

_body_values = attrgetter(*FIELDS)


class Snapshot(NamedTuple):
    """An actor's own state. Restoring it changes neither the profile nor the world."""

    body: tuple[Any, ...]
    clock: tuple[float, int, int, int]
    previous: tuple[int, int]
    solids: Moment
    rules: Rules
    world_version: int


class Actor:
    """A body that runs and jumps.

    >>> from hangtime import Button
    >>> player = Actor("nes", "nes")
    >>> [event.kind.value for event in player.step(Button.RIGHT | Button.JUMP)]
    ['jumped']
    >>> player.x, player.y, player.vy
    (125.0, 197.0, -9.0)
    """

    def __init__(
        self,
        profile: ProfileLike = "modern",
        world: World | PathLike = "flat",
        *,
        start: Point | None = None,
        frame: int = 0,
        watch: bool = False,
    ) -> None:
        """`start` is the middle of the feet. `frame` sets the phase of moving platforms.

        With `watch`, `update` reloads the profile whenever its file is saved.
        """
        self._profile = load_profile(profile)
        self._watcher = ProfileWatcher(self._profile) if watch else None
        self._clock = Clock()
        self._enter(as_world(world))
        self.body = spawn(self._profile.rules, self._world, start, frame)
        """The kernel's state, in fixed point."""
        self._start = None if start is None else (start[0], start[1])  # a game's vector may change
        self._previous = self.body.x, self.body.y

    def __repr__(self) -> str:
        return f"<Actor {self._profile.name} at ({self.x:g}, {self.y:g}), {self.pose}>"

    # Playing.

    def step(self, buttons: int = 0, stick: float = 0) -> tuple[Event, ...]:
        """Play exactly one frame. `stick`, from -1 to 1, steers in place of left and right."""
        body = self.body
        if type(buttons) is not int:
            buttons = int(buttons)
        tilt = stick_to_fixed(stick) if stick else 0
        if self._sight.version != self._world.version:
            return self._step_in_changed_world(buttons, tilt)
        self._stepper.step(body, buttons, tilt)
        return events_of(body, self._profile.rules, self._world) if body.events else ()

    def update(
        self,
        dt: float,
        buttons: int = 0,
        *,
        left: bool = False,
        right: bool = False,
        up: bool = False,
        down: bool = False,
        jump: bool = False,
        run: bool = False,
        dash: bool = False,
        stick: float = 0,
    ) -> tuple[Event, ...]:
        """Play the frames that `dt` seconds make due, and return all their events."""
        if self._watcher and self._profile.path and (saved := self._watcher.changed()):
            self.profile = saved
        held = int(buttons) & ALL_BUTTONS
        for bit, is_down in enumerate((left, right, up, down, jump, run, dash)):
            if is_down:
                held |= 1 << bit
        if held & (LEFT | RIGHT):
            stick = 0  # a pad that lies idle seldom reads exactly 0
        events: tuple[Event, ...] = ()
        outcomes = 0
        self._sight.begin_draw()
        due = self._clock.advance(dt, self._profile.fps, held)
        for later_frames in reversed(range(due)):
            self._previous = self.body.x, self.body.y
            self._sight.aim(self._clock.share_of_draw(later_frames))
            events += self.step(self._clock.next_buttons(), stick)
            self._drawn_frame = self.body.frame
            outcomes |= self.body.events & (DIED | FINISHED)
        self.body.events |= outcomes
        return events

    def _step_in_changed_world(self, buttons: int, tilt: int) -> tuple[Event, ...]:
        body, rules, sight = self.body, self._profile.rules, self._sight
        if sight.notice_edits():
            self._stepper.follow_terrain()
            body.inside |= SOLID  # have the kernel look at what the body is in now
        origins, near = sight.advance(), sight.near(body, rules)
        with nullcontext() if near == [] else sight.showing(near, origins):
            self._stepper.step(body, buttons, tilt)
            return events_of(body, rules, self._world) if body.events else ()

    def _solids_as_seen(self) -> AbstractContextManager[None]:
        """Between steps the game's solids may be ahead of the body, which is still to meet them."""
        return self._sight.showing(self._sight.near(self.body, self._profile.rules), [])

    # Place and speed.

    @property
    def x(self) -> float:
        """The left edge, in px."""
        return self.body.x / ONE

    @x.setter
    def x(self, x: float) -> None:
        self.position = x, self.y

    @property
    def y(self) -> float:
        """The top edge, in px; the bottom edge if the world's y points up."""
        return float(self._world.flip(self.body.y, self._profile.rules.height)) / ONE

    @y.setter
    def y(self, y: float) -> None:
        self.position = self.x, y

    @property
    def position(self) -> Point:
        return self.x, self.y

    @position.setter
    def position(self, position: Point) -> None:
        rules = self._profile.rules
        x = to_fixed(position[0], "x")
        y = self._world.flip(to_fixed(position[1], "y"), rules.height)
        if is_elsewhere(self.body, rules, x, y):
            self._sight.forget()
            self._previous = x, y
        with self._solids_as_seen():
            put_at(self.body, rules, self._world.terrain, x, y)

    @property
    def feet(self) -> Point:
        """The middle of the bottom edge, as `respawn` takes it."""
        return self._world.rect_of(*feet_of(self.body, self._profile.rules), 0, 0)[:2]

    @property
    def vx(self) -> float:
        """In px a frame. In the air it includes any speed that a moving floor has lent."""
        return speed_across(self.body) / ONE

    @vx.setter
    def vx(self, vx: float) -> None:
        set_vx(self.body, to_fixed(vx, "vx", MAX_SPEED // ONE))

    @property
    def vy(self) -> float:
        """In px a frame, along the world's y."""
        return (-self.body.vy if self._world.y_up else self.body.vy) / ONE

    @vy.setter
    def vy(self, vy: float) -> None:
        down = to_fixed(-vy if self._world.y_up else vy, "vy", MAX_SPEED // ONE)
        with self._solids_as_seen():
            set_vy(self.body, self._profile.rules, self._world.terrain, down)

    @property
    def velocity(self) -> Point:
        return self.vx, self.vy

    @velocity.setter
    def velocity(self, velocity: Point) -> None:
        self.vx, self.vy = velocity

    def respawn(self, start: Point | None = None) -> None:
        """Begin afresh with the middle of the feet at `start`, or as at first. Time goes on."""
        old = self.body
        feet = self._start if start is None else start
        self.body = spawn(self._profile.rules, self._world, feet, old.frame)
        self.body.jump_down, self.body.dash_down = old.jump_down, old.dash_down
        self._sight.forget()
        self._previous = self.body.x, self.body.y

    # What a game draws and animates.

    @property
    def frame(self) -> int:
        return self.body.frame

    @property
    def rect(self) -> Rect:
        rules = self._profile.rules
        return self._world.rect_of(self.body.x, self.body.y, rules.width, rules.height)

    @property
    def draw_rect(self) -> Rect:
        """`rect` between the last two frames of `update`, for smooth motion on any display."""
        body, rules, lag = self.body, self._profile.rules, self.frame - self.draw_frame
        x = body.x + (self._previous[0] - body.x) * lag
        y = body.y + (self._previous[1] - body.y) * lag
        return self._world.rect_of(x, y, rules.width, rules.height)

    @property
    def draw_frame(self) -> float:
        """The moment that `draw_rect` shows."""
        if self._drawn_frame != self.frame:
            return self.frame
        return self.frame - 1 + self._clock.blend

    def draw_rect_of(self, solid: Solid) -> Rect:
        """Where to draw a solid, on a path or moved by the game, to match `draw_rect`."""
        if solid.key not in self._world.places:
            return solid.rect_at(self.draw_frame)
        old, new = self._sight.previous.place_of(solid), self._sight.seen.place_of(solid)
        lag = (self.frame - self.draw_frame) * (old.jumps == new.jumps)
        x, y = new.x + (old.x - new.x) * lag, new.y + (old.y - new.y) * lag
        return self._world.rect_of(x, y, solid.shape.width, solid.shape.height)

    @property
    def facing(self) -> int:
        """-1 for left, 1 for right."""
        return self.body.facing

    @facing.setter
    def facing(self, facing: int) -> None:
        self.body.facing = -1 if facing < 0 else 1

    @property
    def on_ground(self) -> bool:
        return self.body.ground != 0

    @property
    def contacts(self) -> Contacts:
        with self._solids_as_seen():
            return contacts_of(self.body, self._profile.rules, self._world.terrain)

    @property
    def pose(self) -> Pose:
        return pose_of(self.body, self._profile.rules)

    @property
    def events(self) -> tuple[Event, ...]:
        """Those of the latest frame."""
        return events_of(self.body, self._profile.rules, self._world)

    @property
    def dead(self) -> bool:
        """Whether the latest `step` or `update` ended hurt, crushed or in the pit."""
        return self.body.events & DIED != 0

    @property
    def finished(self) -> bool:
        """Whether the latest `step` or `update` reached a goal."""
        return self.body.events & FINISHED != 0

    # Swapping and saving.

    @property
    def profile(self) -> Profile:
        """Assign a preset's name, a path or a `Profile`. The feet stay where they are."""
        return self._profile

    @profile.setter
    def profile(self, profile: ProfileLike) -> None:
        old, self._profile = self._profile.rules, load_profile(profile)
        self._stepper = Stepper(self._profile.rules, self._world.terrain)
        if self._watcher and self._profile.path:
            self._watcher = ProfileWatcher(self._profile)
        self._adapt_from(old)

    def _adapt_from(self, old: Rules) -> None:
        body, (x, y) = self.body, self._previous
        x, y = x - body.x, y - body.y
        with self._solids_as_seen():
            adapt(body, old, self._profile.rules, self._world)
        self._previous = body.x + x, body.y + y

    @property
    def world(self) -> World:
        """Assign another to go through a door. The actor keeps its place; see `respawn`."""
        return self._world

    @world.setter
    def world(self, world: World | PathLike) -> None:
        position, vy = self.position, self.vy
        self._enter(as_world(world))
        self._start = None
        self.body.events = self.body.coyote_frames = 0
        self.body.vy = to_fixed(-vy if self._world.y_up else vy)
        self.body.carry_x = self.body.carry_y = 0
        self.position = position

    def _enter(self, world: World) -> None:
        self._world = world
        self._sight = Sight(world)
        self._stepper = Stepper(self._profile.rules, world.terrain)
        self._drawn_frame = -1

    def snapshot(self) -> Snapshot:
        clock = self._clock
        return Snapshot(
            _body_values(self.body),
            (clock.owed_frames, clock.down, clock.delivered, clock.pressed),
            self._previous if self._drawn_frame == self.frame else (self.body.x, self.body.y),
            self._sight.seen,
            self._profile.rules,
            self._sight.version,
        )

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot, which can be used any number of times."""
        self.body = Body(*snapshot.body)
        self._clock = Clock(*snapshot.clock)
        self._previous = snapshot.previous
        self._drawn_frame = self.frame
        self._sight.restore(snapshot.solids, snapshot.world_version)
        if snapshot.rules is not self._profile.rules:
            self._adapt_from(snapshot.rules)
        self._stepper.follow_terrain()


def stick_to_fixed(stick: float) -> int:
    if not -1.001 <= stick <= 1.001:  # some pads overshoot a little
        raise HangtimeError(f"stick must be from -1 to 1, got {stick}")
    return max(-ONE, min(round(stick * ONE), ONE))
