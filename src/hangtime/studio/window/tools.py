"""The mouse on the stage: dragging the apex, painting tiles, panning and zooming."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import pygame
from pygame import Rect, Surface
from pygame_gui import UIManager

from hangtime.level.grid import Cell
from hangtime.level.tile import TILES
from hangtime.level.world import World
from hangtime.picture.palette import TEXT
from hangtime.picture.picture import Picture
from hangtime.studio.documents import holds
from hangtime.studio.knobs import format_value, reshape
from hangtime.studio.window.ink import Ink, surface_of
from hangtime.studio.window.stage import Stage
from hangtime.studio.window.theme import ARC_COLOURS, CARD, HOVERED
from hangtime.studio.window.view import View
from hangtime.studio.window.widgets import Button
from hangtime.studio.workshop import Workshop

GRAB_RADIUS = 12
SLOWEST_DRAG_SPEED = 1  # px a frame; turns a sideways drag into frames even if the body crawls
SWATCH_SIZE = 34
ICON_SIZE = 22

type Mouse = tuple[int, int]


class Tools:
    def __init__(
        self, shop: Workshop, view: View, manager: UIManager, ink: Ink, stage: Stage
    ) -> None:
        self._shop, self._view, self._ink, self._stage = shop, view, ink, stage
        self._drag: Callable[[Mouse], None] | None = None
        self._pending: Mouse | None = None  # several motions in one draw are acted on once
        self._is_shaping = False
        size, pad = ink.px(SWATCH_SIZE), ink.px(4)
        self._tray = Rect(0, 0, (size + pad) * len(TILES) + pad, size + 2 * pad)
        self._tray.topleft = stage.rect.left + ink.px(12), stage.rect.top + ink.px(12)
        self.swatches: dict[str, Button] = {}
        for index, name in enumerate(TILES):
            rect = Rect(
                self._tray.left + pad + index * (size + pad), self._tray.top + pad, size, size
            )
            self.swatches[name] = Button(manager, rect, "", partial(setattr, view, "brush", name))
        self._icons = {name: _icon(name, ink.px(ICON_SIZE)) for name in TILES}

    @property
    def bottom(self) -> int:
        """Of what it covers at the top of the stage."""
        return self._tray.bottom if self._view.painting else self._stage.rect.top

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and self._is_on_stage(event.pos):
            self._drag = self._begin(event.button, event.pos)
            self._pending = event.pos if self._drag and not self._is_shaping else None
        elif event.type == pygame.MOUSEMOTION and self._drag:
            self._pending = event.pos
        elif event.type == pygame.MOUSEBUTTONUP:
            self.update()
            self._drag, self._is_shaping = None, False
        elif event.type == pygame.MOUSEWHEEL and self._is_on_stage(pygame.mouse.get_pos()):
            self._view.zoom_by(event.y)

    def update(self) -> None:
        if self._drag and self._pending:
            with self._shop.reporting():
                self._drag(self._pending)
        self._pending = None
        for name, swatch in self.swatches.items():
            swatch.set_shown(self._view.painting)
            swatch.show_state(name == self._view.brush)

    def _is_on_stage(self, mouse: Mouse) -> bool:
        on_tray = self._view.painting and self._tray.collidepoint(mouse)
        return self._stage.rect.collidepoint(mouse) and not on_tray

    def _is_on_apex(self, mouse: Mouse) -> bool:
        apex = None if self._view.painting else self._stage.apex
        return apex is not None and math.dist(mouse, apex) <= self._ink.px(GRAB_RADIUS)

    def _begin(self, button: int, mouse: Mouse) -> Callable[[Mouse], None] | None:
        if button > pygame.BUTTON_RIGHT:  # the wheel
            return None
        if button == pygame.BUTTON_LEFT and self._is_on_apex(mouse):
            return self._begin_shaping(mouse)
        if self._view.painting and button != pygame.BUTTON_MIDDLE:
            return self._begin_stroke(
                mouse, self._view.brush if button == pygame.BUTTON_LEFT else "empty"
            )
        return self._begin_pan(mouse)

    def _begin_shaping(self, start: Mouse) -> Callable[[Mouse], None] | None:
        """Up is height and along is time. Both land on whole numbers."""
        shop, stage, arc = self._shop, self._stage, self._stage.forecaster.held
        if arc is None:
            return None
        speed = max(arc.apex.vx, SLOWEST_DRAG_SPEED) * stage.facing
        self._is_shaping = True

        def drag(mouse: Mouse) -> None:
            zoom = stage.canvas.zoom
            height = max(round(arc.height + (start[1] - mouse[1]) / zoom), 1)
            frames = max(round(arc.rise_frames + (mouse[0] - start[0]) / zoom / speed), 1)
            shop.tune(reshape(shop.profile_before_gesture, height=height, rise_frames=frames))

        return drag

    def _begin_stroke(self, start: Mouse, brush: str) -> Callable[[Mouse], None]:
        last = self._stage.canvas.cell_at(start)

        def drag(mouse: Mouse) -> None:
            nonlocal last
            cell = self._stage.canvas.cell_at(mouse)
            self._shop.paint(_cells_between(last, cell), TILES[brush])
            last = cell

        return drag

    def _begin_pan(self, start: Mouse) -> Callable[[Mouse], None]:
        def drag(mouse: Mouse) -> None:
            nonlocal start
            camera = self._stage.canvas.camera
            camera.left += start[0] - mouse[0]
            camera.top += start[1] - mouse[1]
            start = mouse

        return drag

    def draw(self, mouse: Mouse) -> None:
        """What goes under the widgets."""
        ink, stage = self._ink, self._stage
        ink.screen.set_clip(stage.rect)
        if self._view.painting:
            self._draw_brush(mouse)
        if (
            stage.apex
            and (arc := stage.forecaster.held)
            and (self._is_shaping or self._is_on_apex(mouse))
        ):
            ink.dots([stage.apex], ARC_COLOURS["held"], 7)
            text = f"{format_value(arc.height)} px in {arc.rise_frames} frames"
            ink.tag(text, midbottom=(stage.apex[0], stage.apex[1] - ink.px(14)))
        ink.screen.set_clip(None)

    def draw_icons(self) -> None:
        """What goes over the widgets."""
        for name, icon in self._icons.items() if self._view.painting else ():
            self._ink.screen.blit(icon, icon.get_rect(center=self.swatches[name].rect.center))

    def _draw_brush(self, mouse: Mouse) -> None:
        ink, canvas, world = self._ink, self._stage.canvas, self._shop.world
        if self._is_on_stage(mouse) and holds(world, cell := canvas.cell_at(mouse)):
            rect = canvas.box(*world.box_in_kernel(world.cell_rect(*cell)))
            pygame.draw.rect(ink.screen, TEXT, rect, ink.px(2))
        ink.box(self._tray, CARD, 8, HOVERED)
        pointed = (name for name, each in self.swatches.items() if each.rect.collidepoint(mouse))
        place = self._tray.right + ink.px(6), self._tray.centery
        ink.tag(next(pointed, self._view.brush), midleft=place)


def _cells_between(start: Cell, end: Cell) -> Iterator[Cell]:
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down), 1)
    for step in range(steps + 1):
        yield start[0] + round(across * step / steps), start[1] + round(down * step / steps)


def _icon(name: str, size: int) -> Surface:
    world = World(1, 1, tile=size)
    world[0, 0] = name
    return surface_of(Picture(world, zoom=1).image)
