"""pygame_gui's widgets, each calling a function in place of posting an event.

Its methods lack annotations, and mypy excuses that only where they are named through their class.
"""

from collections.abc import Callable

import pygame
from pygame import Rect
from pygame_gui import UIManager
from pygame_gui.core import ObjectID
from pygame_gui.elements import UIButton, UIHorizontalSlider, UITextEntryLine

from hangtime.picture.palette import Colour
from hangtime.studio.window.ink import Ink
from hangtime.studio.window.theme import HOVERED

TRACK_HEIGHT = 4


class Button(UIButton):
    def __init__(
        self, manager: UIManager, rect: Rect, text: str, act: Callable[[], object], style: str = ""
    ) -> None:
        identity = ObjectID(class_id=f"@{style}") if style else None
        super().__init__(rect, text, manager, object_id=identity, command=lambda: act())

    def show_state(self, is_on: bool, is_enabled: bool = True) -> None:
        if is_enabled and not self.is_enabled:
            UIButton.enable(self)
        elif self.is_enabled and not is_enabled:
            UIButton.disable(self)
        if self.held or not is_enabled:
            return
        if is_on and (self.pressed or not self.is_selected):  # a click leaves it looking plain
            UIButton.select(self)
        elif self.is_selected and not is_on:
            UIButton.unselect(self)

    def set_shown(self, is_shown: bool) -> None:
        if is_shown and not self.visible:
            UIButton.show(self)
        elif self.visible and not is_shown:
            UIButton.hide(self)


class Slider(UIHorizontalSlider):
    """Runs from 0 to 1, and jumps to a click anywhere on its track."""

    def __init__(self, manager: UIManager, rect: Rect, slide: Callable[[float], None]) -> None:
        super().__init__(rect, 0.0, (0.0, 1.0), manager)
        self._slide = slide
        self._mouse_x: int | None = None  # while it is dragged
        self._place: float | None = None  # that has not been acted on yet

    @property
    def is_held(self) -> bool:
        return self._mouse_x is not None

    def handle(self, event: pygame.Event) -> None:
        """Follows events, not the mouse's latest place, so that a quick click is not lost."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if self.is_enabled and self.rect.inflate(0, self.rect.height).collidepoint(event.pos):
                self._mouse_x = event.pos[0]
                if not (self.sliding_button and self.sliding_button.rect.collidepoint(event.pos)):
                    self._aim(event.pos[0])
        elif self.is_held and event.type == pygame.MOUSEMOTION and event.pos[0] != self._mouse_x:
            self._aim(event.pos[0])
        elif self.is_held and event.type == pygame.MOUSEBUTTONUP:
            self._act()
            self._mouse_x = None

    def update(self, time_delta: float) -> None:
        super().update(time_delta)
        self._act()

    def draw_track(self, ink: Ink, colour: Colour) -> None:
        track = Rect(0, 0, self.rect.width, ink.px(TRACK_HEIGHT))
        track.center = int(self.rect.centerx), int(self.rect.centery)
        ink.box(track, HOVERED, TRACK_HEIGHT / 2)
        track.width = self.scroll_position + self.sliding_button_width // 2
        ink.box(track, colour, TRACK_HEIGHT / 2)

    def _aim(self, x: int) -> None:
        self._mouse_x = x
        along = x - self.rect.left - self.sliding_button_width / 2
        self._place = min(max(along / self.scrollable_width, 0), 1)

    def _act(self) -> None:
        if (place := self._place) is not None:
            self._place = None
            self.set_current_value(place)
            self._slide(place)


class Field(UITextEntryLine):
    """Hands over what was typed on Enter or on losing the focus. Escape drops it."""

    def __init__(self, manager: UIManager, rect: Rect, commit: Callable[[str], None]) -> None:
        super().__init__(rect, manager, object_id=ObjectID(class_id="@number"))
        self._commit = commit
        self._shown = ""

    def show_text(self, text: str) -> None:
        if not self.is_focused and text != self.get_text():
            self.set_text(text)
        self._shown = text

    def process_event(self, event: pygame.Event) -> bool:
        if self.is_focused and event.type == pygame.KEYDOWN:
            if event.key == pygame.K_ESCAPE:
                self.set_text(self._shown)
            if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_TAB, pygame.K_ESCAPE):
                self.ui_manager.set_focus_set(None)
                return True
        is_consumed = super().process_event(event)
        if is_consumed and event.type == pygame.MOUSEBUTTONUP and self.get_text() == self._shown:
            select_all(self)
        return is_consumed

    def unfocus(self) -> None:
        UITextEntryLine.unfocus(self)
        if (text := self.get_text()) != self._shown:
            self.set_text(self._shown)
            self._commit(text)


def select_all(entry: UITextEntryLine) -> None:
    entry.select_range = [0, len(entry.get_text())]
    entry.edit_position = len(entry.get_text())
    entry.cursor_has_moved_recently = True
