"""All the panels, laid out for one size of window."""

from collections.abc import Callable

import pygame
from pygame import Surface

from hangtime.picture.palette import ACCENT, MUTED
from hangtime.studio.window.bars import Buttons, Timeline
from hangtime.studio.window.captions import Captions
from hangtime.studio.window.commands import Command, Commands
from hangtime.studio.window.ink import Ink
from hangtime.studio.window.instruments import MARGIN, draw_instruments, draw_keys
from hangtime.studio.window.layout import lay_out
from hangtime.studio.window.sidebar import Sidebar
from hangtime.studio.window.stage import Stage
from hangtime.studio.window.theme import PANEL, RULE, make_manager
from hangtime.studio.window.tools import Tools
from hangtime.studio.window.view import View
from hangtime.studio.workshop import Workshop

TOOLBAR = (
    ("arcs", "trail", "race", "check", "paint"),
    ("open", "save level", "save replay", "save gif"),
    ("keys",),
)
TRANSPORT = ("restart",), ("back", "pause", "advance", "slow"), ("replay", "record")


class Panels:
    def __init__(
        self,
        screen: Surface,
        shop: Workshop,
        view: View,
        commands: Commands,
        run: Callable[[Command], None],
    ) -> None:
        self._shop, self._view = shop, view
        self.size = screen.get_size()
        self._layout = layout = lay_out(self.size)
        self.ink = ink = Ink(screen, layout.scale)
        self.manager = manager = make_manager(self.size, layout.scale)
        self.buttons = Buttons(manager, ink, commands, run)
        self._toolbar = layout.toolbar.inflate(-2 * ink.px(MARGIN), 0)
        self._title_end = self.buttons.add_row(TOOLBAR, midright=self._toolbar.midright).left
        transport = layout.transport.inflate(-2 * ink.px(MARGIN), 0)
        used = self.buttons.add_row(TRANSPORT, midleft=transport.midleft).width + ink.px(18)
        rest = transport.move_to(width=transport.width - used, right=transport.right)
        self.timeline = Timeline(shop, ink, rest)
        self.stage = Stage(shop, view, ink, layout.stage)
        self.tools = Tools(shop, view, manager, ink, self.stage)
        self.sidebar = Sidebar(shop, view, manager, ink, layout.sidebar, self.buttons)
        self._captions = Captions(shop, ink, layout.stage, self.buttons)

    def handle(self, event: pygame.Event) -> None:
        is_consumed = self.manager.process_events(event)
        self.sidebar.handle(event)
        self.timeline.handle(event)
        if not (is_consumed and event.type == pygame.MOUSEBUTTONDOWN):
            self.tools.handle(event)
        if event.type == pygame.MOUSEBUTTONUP:
            self._shop.history.end_gesture()

    def update(self, dt: float) -> None:
        self.manager.update(dt)
        self.tools.update()
        self.sidebar.refresh()
        self.buttons.refresh()

    def draw(self, lit_buttons: int) -> None:
        ink, layout, mouse = self.ink, self._layout, pygame.mouse.get_pos()
        self.stage.draw()
        self.tools.draw(mouse)
        self._captions.draw(self.stage.canvas, self.tools.bottom)
        ink.box(layout.toolbar, PANEL)
        ink.box(layout.keys.union(layout.transport), PANEL)
        ink.box(layout.toolbar.move_to(height=1, bottom=layout.toolbar.bottom), RULE)
        ink.box(layout.keys.move_to(height=1), RULE)
        self._draw_title()
        draw_keys(ink, layout.keys, lit_buttons)
        draw_instruments(ink, layout.instruments, self._shop.session)
        self.timeline.draw(self._view.recording)
        self.sidebar.draw(mouse, self.buttons.command_at(mouse))
        self.manager.draw_ui(ink.screen)
        self.tools.draw_icons()

    def _draw_title(self) -> None:
        ink, level, y = self.ink, self._shop.level, self._toolbar.centery
        left = ink.text("Hangtime", self._toolbar.midleft, size=16, face="bold").right + ink.px(12)
        name = ink.shortened(level.name, self._title_end - left - ink.px(28))
        right = ink.text(name, (left, y + ink.px(1)), MUTED).right
        if level.is_unsaved:
            ink.dots([(right + ink.px(10), y + ink.px(1))], ACCENT, 3.5)
