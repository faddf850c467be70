"""How one body sees the solids that the game moves, so that it meets each move just once."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from hangtime.kernel.nearby import bucket_at, outruns_bucket
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.level.solid import Place, Solid
from hangtime.level.world import World

BEHIND = -1  # as a version: never the world's


class Moment(NamedTuple):
    """Where the solids were, part of the way from one of the game's draws to the next."""

    before: Mapping[int, Place]
    after: Mapping[int, Place]
    blend: float = 1

    def place_of(self, solid: Solid) -> Place:
        old, new = (each.get(solid.key, solid.home) for each in (self.before, self.after))
        if old.jumps != new.jumps:
            return new
        x = old.x + round((new.x - old.x) * self.blend)
        y = old.y + round((new.y - old.y) * self.blend)
        return Place(x, y, new.jumps)


class Sight:
    """A body's own record. The world keeps only where each solid is now."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.version = world.version
        """The world's, when there is nothing to catch up with."""
        self._edits = world.edits
        self.forget()

    def forget(self) -> None:
        """Take the solids as they are, with no move left to meet."""
        self.seen = self.previous = self._draw = self._now()
        self._aim: Moment | None = None
        self._restored: Moment | None = None

    def restore(self, seen: Moment, version: int) -> None:
        """The game may put its solids back before this, after it, or never.

        So the next step takes each one to have come from the nearer of two places: where it was
        seen then, or where it is now.
        """
        self.forget()
        self._restored = seen if self._world.places else None
        self.version = BEHIND if self._restored else version
        self._edits = self._world.edits if version == self._world.version else BEHIND

    def begin_draw(self) -> None:
        if self._world.places:
            self._draw = Moment(self._draw.after, self._world.places.copy())

    def aim(self, blend: float) -> None:
        """The next step falls this far through the draw, so it meets this much of its moves."""
        if self._world.places:
            self._aim = self._draw._replace(blend=blend)

    def notice_edits(self) -> bool:
        """Whether tiles or solids have come or gone since the last time of asking."""
        edits, self._edits = self._edits, self._world.edits
        return edits != self._edits

    def near(self, body: Body, rules: Rules) -> list[Solid] | None:
        """The moved solids that a body could meet, or None if it could meet any."""
        world, terrain = self._world, self._world.terrain
        if not world.places:
            return []
        if outruns_bucket(body, rules, terrain):
            return None
        solids = []
        link = bucket_at(body, terrain)
        while link:
            index, link = terrain.link_shape[link], terrain.link_next[link]
            if terrain.shapes[index].fast:
                return None
            if (solid := world.solid_of_shape.get(index)) and solid.key in world.places:
                solids.append(solid)
        return solids

    def advance(self) -> list[Moment]:
        """Move on by a step, and return where its moves may have begun."""
        origins = [self.seen, self._restored] if self._restored else [self.seen]
        self.previous, self.seen = self.seen, self._aim or self._now()
        self.version = self._world.version if self.seen.blend == 1 else BEHIND
        self._aim = self._restored = None
        return origins

    @contextmanager
    def showing(self, solids: Iterable[Solid] | None, origins: list[Moment]) -> Iterator[None]:
        """Meanwhile the kernel finds these solids, or all, where they were seen, and moving."""
        world = self._world
        shown = set(world.moved_solids if solids is None else solids)
        if any([self._show(solid, origins) for solid in shown]):  # noqa: C419 (each must be shown)
            # A fast solid can shove the body within reach of any other.
            for solid in set(world.moved_solids) - shown:
                self._show(solid, origins)
                shown.add(solid)
        try:
            yield
        finally:
            for solid in shown:
                solid.show_at(world.places[solid.key])

    def _show(self, solid: Solid, origins: list[Moment]) -> bool:
        place = self.seen.place_of(solid)
        starts = [moment.place_of(solid) for moment in origins]
        moves = [
            (place.x - start.x, place.y - start.y) if start.jumps == place.jumps else (0, 0)
            for start in starts
        ]
        solid.show_at(place, *min(moves, key=lambda move: sum(map(abs, move)), default=(0, 0)))
        return solid.shape.fast

    def _now(self) -> Moment:
        places = self._world.places.copy()
        return Moment(places, places)
