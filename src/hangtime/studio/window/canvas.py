"""The level on the stage: the camera, and the picture, painted in chunks that are kept."""

from functools import lru_cache
from itertools import product

from pygame import Rect, Surface

from hangtime.kernel.constants import ONE
from hangtime.level.grid import Cell
from hangtime.level.world import World
from hangtime.picture.camera import Camera, usual_zoom
from hangtime.picture.painter import Area
from hangtime.picture.picture import MAX_ZOOM, Picture
from hangtime.studio.overlay import Overlay
from hangtime.studio.window.ink import Place, surface_of

CHUNK_PX = 256
KEPT_CHUNKS = 200
ZOOM_STEP = 1.25


class Canvas:
    """Places in the level are the kernel's: fixed point, with y down."""

    def __init__(self, rect: Rect, world: World, body_height: float) -> None:
        self.rect = rect
        self._body_height = body_height
        self._subject: tuple[object, ...] = ()
        self._chunk = lru_cache(KEPT_CHUNKS)(self._paint_chunk)
        self._overlay: Overlay | None = None
        self.camera = Camera(*rect.size, (0, 0, 0, 0), endless=False)
        self.zoom = 1.0
        self.show(world, 0, None)

    def show(self, world: World, zoom_step: int, overlay: Overlay | None) -> None:
        subject = world, world.version, zoom_step, overlay
        if subject == self._subject:
            return
        usual = usual_zoom(world, self._body_height, self.rect.height)
        tile_px = min(usual * ZOOM_STEP**zoom_step, MAX_ZOOM) * world.tile
        zoom = (int(tile_px) or tile_px) / world.tile
        self._subject, self._overlay = subject, overlay
        self._picture = Picture.of_size(world, (1, 1), zoom)
        self._chunk.cache_clear()
        old, growth, self.zoom = self.camera, zoom / self.zoom, zoom
        self.camera = Camera.over(self._picture.painter, *self.rect.size)
        self.camera.left = round((old.left + old.width / 2) * growth - old.width / 2)
        self.camera.top = round((old.top + old.height / 2) * growth - old.height / 2)

    def draw(self, screen: Surface, frame: float) -> None:
        left, top, right, bottom = area = self.camera.area
        columns = range(left // CHUNK_PX, (right - 1) // CHUNK_PX + 1)
        rows = range(top // CHUNK_PX, (bottom - 1) // CHUNK_PX + 1)
        x, y = self.rect.left - left, self.rect.top - top
        for column, row in product(columns, rows):
            screen.blit(self._chunk(column, row), (x + column * CHUNK_PX, y + row * CHUNK_PX))
        for image, corner in self._picture.painter.movers_in(area, frame):
            screen.blit(surface_of(image), self.rect.move(corner))

    def place(self, x: float, y: float) -> Place:
        """On the screen."""
        scale, camera = self.zoom / ONE, self.camera
        return x * scale - camera.left + self.rect.left, y * scale - camera.top + self.rect.top

    def area(self, x: float, y: float, width: float, height: float) -> Area:
        """In the camera's pixels. A box keeps its size as it moves."""
        scale = self.zoom / ONE
        left, bottom = int(x * scale + 0.5), int((y + height) * scale + 0.5)
        return (
            left,
            bottom - max(round(height * scale), 2),
            left + max(round(width * scale), 2),
            bottom,
        )

    def box(self, x: float, y: float, width: float, height: float) -> Rect:
        """On the screen."""
        left, top, right, bottom = self.area(x, y, width, height)
        rect = Rect(left - self.camera.left, top - self.camera.top, right - left, bottom - top)
        return rect.move(self.rect.topleft)

    def cell_at(self, place: Place) -> Cell:
        terrain, scale = self._picture.painter.world.terrain, self.zoom / ONE
        left, top = self.place(terrain.left, terrain.top)
        size = terrain.tile * scale
        return int((place[0] - left) // size), int((place[1] - top) // size)

    def _paint_chunk(self, column: int, row: int) -> Surface:
        left, top, picture = column * CHUNK_PX, row * CHUNK_PX, self._picture.copy()
        picture.show((left, top, left + CHUNK_PX, top + CHUNK_PX))
        if self._overlay:
            self._overlay.paint(picture)
        return surface_of(picture.image)
