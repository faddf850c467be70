"""A box or a ramp that lies off the tile grid, and may move."""

from typing import TYPE_CHECKING, NamedTuple

from hangtime.errors import HangtimeError
from hangtime.kernel.constants import MOVING, ONE
from hangtime.kernel.paths import left_of, top_of
from hangtime.kernel.terrain import Shape
from hangtime.level.route import Route
from hangtime.level.tile import Kind
from hangtime.units import Rect, to_fixed

if TYPE_CHECKING:
    from hangtime.level.world import World


class Place(NamedTuple):
    """Where the game last put a solid, in fixed point."""

    x: int
    y: int
    jumps: int = 0  # how often it was put somewhere without sweeping


class Solid:
    """Made by `World.add_solid`. Despite the name it can be of any `Kind`."""

    def __init__(
        self, world: "World", indices: list[int], kind: Kind, name: str, route: Route | None
    ) -> None:
        self.kind = kind
        self.name = name
        self.route = route
        self.key = world.edits
        """Unique in its world, and the same in a pickled copy."""
        self.indices = indices
        """Of its shapes in the terrain, its own first. Empty once it is removed."""
        self.shape: Shape = world.terrain.shapes[indices[0]]
        self.home = Place(self.shape.x, self.shape.y)
        self._world = world

    def __repr__(self) -> str:
        return f"<Solid {self.name or self.kind.name} {tuple(self.rect)}>"

    @property
    def rect(self) -> Rect:
        """Where it is now or, if it has a path, on frame 0."""
        return self.rect_at(0)

    @property
    def rise(self) -> float:
        """How much higher a ramp's right end is than its left, in px."""
        return self.shape.uphill * self.shape.rise / ONE

    def rect_at(self, frame: float) -> Rect:
        """Where it is on a frame, such as `actor.frame`, or between two."""
        whole, blend = int(frame // 1), frame % 1
        terrain, shape = self._world.terrain, self.shape
        x, y = (
            edge(terrain, shape, whole) * (1 - blend) + edge(terrain, shape, whole + 1) * blend
            for edge in (left_of, top_of)
        )
        return self._world.rect_of(x, y, shape.width, shape.height)

    def move_to(self, x: float, y: float, *, sweep: bool = True) -> None:
        """Give it a new place. On its next step each body is carried or pushed by the move.

        With `sweep=False` it simply appears there, as when a lift wraps round the screen.
        """
        world, shape = self._world, self.shape
        if not self.indices:
            raise HangtimeError(f"{self} was removed; add a new solid to move")
        if shape.period or shape.rise:
            cause = "follows a path" if shape.period else "is a ramp"
            raise HangtimeError(f"{self} {cause}, so the game cannot move it; use a plain box")
        jumps = world.places.get(self.key, self.home).jumps + (not sweep)
        place = Place(to_fixed(x, "x"), world.flip(to_fixed(y, "y"), shape.height), jumps)
        if self.key not in world.places:
            for index in self.indices:
                world.terrain.shapes[index].flags |= MOVING
            world.terrain.kinds |= MOVING
            world.buckets.allow_for(world.buckets.slow_speed)
            world.note_edit()
        world.places[self.key] = place
        world.version += 1
        self.show_at(place)
        for index in self.indices:
            world.buckets.follow(index)

    def show_at(self, place: Place, moved_x: int = 0, moved_y: int = 0) -> None:
        """Put its shapes where the kernel is to find them, as having just made a move."""
        dx, dy = place.x - self.shape.x, place.y - self.shape.y
        is_fast = max(abs(moved_x), abs(moved_y)) > self._world.buckets.slow_speed
        for index in self.indices:
            shape = self._world.terrain.shapes[index]
            shape.x += dx
            shape.y += dy
            shape.moved_x, shape.moved_y, shape.fast = moved_x, moved_y, is_fast

    def move_by(self, dx: float, dy: float) -> None:
        x, y, _, _ = self._world.rect_of(self.shape.x, self.shape.y, 0, self.shape.height)
        self.move_to(x + dx, y + dy)
