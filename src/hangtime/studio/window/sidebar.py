"""The profile: a tab a page of knobs, with help for whatever is under the mouse."""

from functools import partial
from typing import Any

import pygame
from pygame import Rect
from pygame_gui import UIManager
from pygame_gui.elements import UIButton

from hangtime.picture.palette import ACCENT, MUTED, TEXT
from hangtime.profile.profile import Profile
from hangtime.studio.knobs import SHAPE_PAGE, Knob, pages_of
from hangtime.studio.window.bars import BUTTON_HEIGHT, GAP, Buttons
from hangtime.studio.window.commands import Command
from hangtime.studio.window.ink import Ink
from hangtime.studio.window.layout import TOOLBAR_HEIGHT, side_by_side
from hangtime.studio.window.portrait import Portrait
from hangtime.studio.window.row import Row
from hangtime.studio.window.theme import CARD, PANEL, RULE, SMALL_SIZE
from hangtime.studio.window.view import View
from hangtime.studio.window.widgets import Button
from hangtime.studio.workshop import Workshop

MARGIN = 14
TAB_HEIGHT = 26
TABS_PER_LINE = 6
ROW_HEIGHT = 29
LABEL_GAP = 14
CONTROL_HEIGHT = 23
HELP_HEIGHT = 98
USUAL_HELP = "Every change acts at once. Point at a setting to see what it does."


class Sidebar:
    def __init__(
        self, shop: Workshop, view: View, manager: UIManager, ink: Ink, rect: Rect, buttons: Buttons
    ) -> None:
        self._shop, self._view, self._manager, self._ink = shop, view, manager, ink
        self._rect, self._inner = rect, rect.inflate(-2 * ink.px(MARGIN), 0)
        self._header = self._inner.move_to(height=ink.px(TOOLBAR_HEIGHT))
        arrow = Rect(0, 0, ink.px(BUTTON_HEIGHT), ink.px(BUTTON_HEIGHT))
        buttons.add("previous", arrow.move_to(midleft=self._header.midleft))
        buttons.add("next", arrow.move_to(midright=self._header.midright))
        footer = self._inner.move_to(height=arrow.height, bottom=rect.bottom - ink.px(8))
        names = "undo", "redo", "save", "save as"
        for name, place in zip(names, side_by_side(footer, len(names), ink.px(GAP)), strict=True):
            buttons.add(name, place)
        self._help = footer.move_to(height=ink.px(HELP_HEIGHT), bottom=footer.top - ink.px(8))
        self._portrait = Portrait(ink)
        self._pages: dict[str, list[Knob]] = {}
        self._profile: Profile | None = None
        self._is_stale = True
        self.tabs: dict[str, Button] = {}
        self.rows: dict[str, Row] = {}

    @property
    def is_typing(self) -> bool:
        return any(row.field and row.field.is_focused for row in self.rows.values())

    def handle(self, event: pygame.Event) -> None:
        self._is_stale |= event.type == pygame.MOUSEBUTTONUP
        for row in self.rows.values():
            if row.slider:
                row.slider.handle(event)

    def refresh(self) -> None:
        """Bring the widgets in line with the profile."""
        profile, view = self._shop.profile, self._view
        if profile is not self._profile:
            self._profile, self._is_stale = profile, True
            self._pages = pages_of(profile)
        if list(self._pages) != list(self.tabs):
            self._make_tabs()
        shown = [row.knob.setting for row in self.rows.values()]
        if shown != [knob.setting for knob in self._pages[view.page]]:
            self._make_rows()
        if self._is_stale:
            for row in self.rows.values():
                row.show(profile, self._shop.document.saved)
        self._is_stale = False
        for name, tab in self.tabs.items():
            tab.show_state(name == view.page)

    def _make_tabs(self) -> None:
        ink, pages = self._ink, self._pages
        for tab in self.tabs.values():
            UIButton.kill(tab)
        self.tabs = {}
        line = self._inner.move_to(height=ink.px(TAB_HEIGHT), top=self._header.bottom + ink.px(6))
        for index, name in enumerate(pages):
            row, column = divmod(index, TABS_PER_LINE)
            place = side_by_side(line.move(0, row * line.height), TABS_PER_LINE, 0)[column]
            turn = partial(setattr, self._view, "page", name)
            self.tabs[name] = Button(self._manager, place, name, turn, "tab")
        if self._view.page not in pages:
            self._view.page = SHAPE_PAGE

    def _make_rows(self) -> None:
        for row in self.rows.values():
            row.kill()
        self._is_stale, self.rows = True, {}
        ink, knobs = self._ink, self._pages[self._view.page]
        top = int(max(tab.rect.bottom for tab in self.tabs.values())) + ink.px(10)
        height = min(ink.px(ROW_HEIGHT), (self._help.top - top) // len(knobs))
        labels = max(ink.width_of(knob.label, SMALL_SIZE) for knob in knobs) + ink.px(LABEL_GAP)
        room = Rect(0, 0, self._inner.width - labels, ink.px(CONTROL_HEIGHT))
        for index, knob in enumerate(knobs):
            rect = self._inner.move_to(height=height, top=top + index * height)
            controls, set_to = room.move_to(midright=rect.midright), partial(self._set, knob)
            self.rows[knob.label] = Row(knob, self._manager, ink, rect, controls, set_to)

    def _set(self, knob: Knob, value: Any) -> None:
        self._is_stale = True
        with self._shop.reporting():
            is_typed = isinstance(value, str) and not knob.options
            base = self._shop.profile_before_gesture
            if is_typed:
                value = knob.parse(value, base, self._shop.world.tile)
            self._shop.tune(knob.write(base, value))
            if is_typed:
                self._shop.history.end_gesture()

    def draw(self, mouse: tuple[int, int], command: Command | None) -> None:
        ink, document = self._ink, self._shop.document
        ink.box(self._rect, PANEL)
        ink.box(self._rect.move_to(width=1), RULE)
        ink.box(self._rect.move_to(height=1, top=self._header.bottom - 1), RULE)
        name = ink.shortened(document.name, self._header.width - ink.px(100), 15, "bold")
        title = ink.text(name, self._header.center, anchor="center", size=15, face="bold")
        if document.is_unsaved:
            ink.dots([(title.right + ink.px(10), title.centery)], ACCENT, 3.5)
        for row in self.rows.values():
            row.draw()
        if self._view.page == SHAPE_PAGE:
            top = max(row.rect.bottom for row in self.rows.values()) + ink.px(10)
            room = self._inner.move_to(top=top, height=self._help.top - top - ink.px(8))
            self._portrait.draw(room, document.profile, document.saved, self._shop.world.tile)
        self._draw_help(*self._help_for(mouse, command))

    def _help_for(self, mouse: tuple[int, int], command: Command | None) -> tuple[str, str, str]:
        """A title, an explanation and the small print."""
        rows = self.rows.values()
        held = [row for row in rows if row.slider and row.slider.is_held]
        for row in held or [row for row in rows if row.rect.collidepoint(mouse)]:
            setting = row.knob.setting
            return setting.key, setting.help, row.knob.caveat(self._shop.profile) or setting.allowed
        return (command.key, command.help, "") if command else ("", USUAL_HELP, "")

    def _draw_help(self, title: str, text: str, note: str) -> None:
        ink = self._ink
        ink.box(self._help, CARD, 6)
        inner = self._help.inflate(-ink.px(20), -ink.px(14))
        write = partial(ink.text, anchor="topleft", size=SMALL_SIZE, width=inner.width)
        top = (
            write(title, inner.topleft, ACCENT, face="mono").bottom + ink.px(1)
            if title
            else inner.top
        )
        write(text, (inner.left, top), TEXT if title else MUTED)
        write(note, inner.bottomleft, MUTED, anchor="bottomleft")
