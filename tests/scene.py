"""A level and an actor that a test describes once and runs both ways round."""

from randomness import LEGEND, MIRRORED

from hangtime import Actor, Profile, World, load_profile
from hangtime.buttons import parse_buttons

PLAIN = Profile({"run.speed": 1.5, "jump.speed": 5, "jump.gravity": 0.25, "fall.max_speed": 6})


class Scene:
    """Takes and gives x, speeds and buttons as if it were never mirrored."""

    def __init__(self, mirrored, rows, settings=None, *, base=PLAIN, **options):
        rows = rows.split() if isinstance(rows, str) else rows
        width = max(map(len, rows))
        rows = [row.ljust(width, ".") for row in rows]
        self.side = -1 if mirrored else 1
        if mirrored:
            rows = [row[::-1].translate(MIRRORED) for row in rows]
        self.world = World.from_rows(rows, LEGEND, **options)
        self.actor = Actor(load_profile(base, settings), self.world)
        self.actor.facing = self.side
        self.events = []

    def across(self, x, width):
        return x if self.side > 0 else self.world.rect.width - x - width

    def add(self, x, y, width, height, kind="solid", path=(), rise=0, **options):
        path = [(self.across(to_x, width), to_y) for to_x, to_y in path]
        x, rise = self.across(x, width), rise * self.side
        return self.world.add_solid(x, y, width, height, kind, path=path, rise=rise, **options)

    def place(self, x, feet, vx=0, vy=0):
        _, _, width, height = self.actor.rect
        self.actor.position = self.across(x, width), feet - height
        self.actor.velocity = vx * self.side, vy

    def step(self, letters="-"):
        """One frame, and the kinds of its events."""
        if self.side < 0:
            letters = letters.translate(str.maketrans("LR", "RL"))
        kinds = [event.kind for event in self.actor.step(parse_buttons(letters))]
        self.events += kinds
        return kinds

    def hold(self, letters, frames):
        """Yields each frame's events."""
        for _ in range(frames):
            yield self.step(letters)

    def play(self, letters, frames):
        """The feet's height after each frame."""
        return [self.feet for _ in self.hold(letters, frames)]

    def until(self, letters, done, limit=600):
        """Hold the buttons until `done()`, or until the event of that name. Counts the frames."""
        for frame, kinds in enumerate(self.hold(letters, limit), 1):
            if done in kinds if isinstance(done, str) else done():
                return frame
        raise AssertionError(f"{done} never came")

    @property
    def x(self):
        return self.across(self.actor.x, self.actor.rect.width)

    @property
    def feet(self):
        return self.actor.y + self.actor.rect.height

    @property
    def vx(self):
        return self.actor.vx * self.side

    @property
    def vy(self):
        return self.actor.vy

    @property
    def on_ground(self):
        return self.actor.on_ground


def open_floor(columns=40, rows=14):
    """The floor's top is at 16 * rows, and the start is in the fifth column."""
    return ["." * columns] * (rows - 1) + ["....@".ljust(columns, ".")] + ["#" * columns]
