"""Filing shapes in the terrain's buckets, so that a body meets only the ones near it."""

from array import array
from collections.abc import Iterator

from hangtime.kernel.constants import ONE
from hangtime.kernel.terrain import Shape, Terrain

MIN_BUCKET = 64 * ONE
TILES_PER_BUCKET = 4
# A platform can move a body on each axis, and lend it as much again.
CARRY_REACH_FRAMES = 4


class Buckets:
    """Keeps a terrain's shapes and linked lists. A change costs only the buckets it touches."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._free_links: list[int] = []
        self._free_shapes: list[int] = []
        shift = (max(TILES_PER_BUCKET * terrain.tile, MIN_BUCKET) - 1).bit_length()
        terrain.bucket_shift = shift
        terrain.bucket_columns = (terrain.columns * terrain.tile >> shift) + 1
        terrain.bucket_rows = (terrain.rows * terrain.tile >> shift) + 1
        terrain.margin = 5 << shift >> 2
        self._everything = terrain.bucket_columns * terrain.bucket_rows
        terrain.buckets = array("i", [0]) * (self._everything + 1)
        terrain.link_shape = [0]
        terrain.link_next = [0]
        self.slow_speed = 1 << shift >> 4
        """A frame. Near a faster platform a body looks at every shape, to be safe."""

    def add(self, shape: Shape) -> int:
        """File a shape by its bounds, and return its index."""
        terrain = self._terrain
        if self._free_shapes:
            index = self._free_shapes.pop()
            terrain.shapes[index] = shape
        else:
            index = len(terrain.shapes)
            terrain.shapes.append(shape)
        terrain.has_shapes = True
        terrain.kinds |= shape.flags
        for bucket in (*self._covered_by(shape), self._everything):
            self._link(bucket, index)
        return index

    def remove(self, index: int) -> None:
        shape = self._terrain.shapes[index]
        for bucket in (*self._covered_by(shape), self._everything):
            self._unlink(bucket, index)
        shape.flags = 0
        self._free_shapes.append(index)

    def follow(self, index: int) -> None:
        """Stretch a shape's bounds to where it is now. They never shrink, as bodies may lag."""
        shape = self._terrain.shapes[index]
        before = self._span(shape)
        shape.min_x = min(shape.min_x, shape.x)
        shape.min_y = min(shape.min_y, shape.y)
        shape.max_x = max(shape.max_x, shape.x + shape.width)
        shape.max_y = max(shape.max_y, shape.y + shape.height)
        if self._span(shape) != before:
            for bucket in set(self._covered_by(shape)).difference(self._within(*before)):
                self._link(bucket, index)

    def allow_for(self, speed: int) -> None:
        """Widen bodies' reach for a platform of this speed."""
        reach = CARRY_REACH_FRAMES * min(speed, self.slow_speed)
        self._terrain.carry_reach = max(self._terrain.carry_reach, reach)

    def _span(self, shape: Shape) -> tuple[range, range]:
        terrain = self._terrain

        def between(low: int, high: int, count: int) -> range:
            first = (low - terrain.margin) >> terrain.bucket_shift
            last = (high + terrain.margin) >> terrain.bucket_shift
            return range(min(max(first, 0), count - 1), min(max(last, 0), count - 1) + 1)

        return (
            between(shape.min_x - terrain.left, shape.max_x - terrain.left, terrain.bucket_columns),
            between(shape.min_y - terrain.top, shape.max_y - terrain.top, terrain.bucket_rows),
        )

    def _within(self, columns: range, rows: range) -> Iterator[int]:
        return (row * self._terrain.bucket_columns + column for row in rows for column in columns)

    def _covered_by(self, shape: Shape) -> Iterator[int]:
        return self._within(*self._span(shape))

    def _link(self, bucket: int, index: int) -> None:
        terrain = self._terrain
        if self._free_links:
            link = self._free_links.pop()
            terrain.link_shape[link] = index
            terrain.link_next[link] = terrain.buckets[bucket]
        else:
            link = len(terrain.link_next)
            terrain.link_shape.append(index)
            terrain.link_next.append(terrain.buckets[bucket])
        terrain.buckets[bucket] = link

    def _unlink(self, bucket: int, index: int) -> None:
        terrain = self._terrain
        previous, link = 0, terrain.buckets[bucket]
        while terrain.link_shape[link] != index:
            previous, link = link, terrain.link_next[link]
        if previous:
            terrain.link_next[previous] = terrain.link_next[link]
        else:
            terrain.buckets[bucket] = terrain.link_next[link]
        self._free_links.append(link)
