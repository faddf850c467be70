"""The rows of buttons, and the timeline."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect
from pygame_gui import UIManager

from hangtime.picture.palette import ACCENT, MUTED, TEXT, mixed
from hangtime.studio.window.commands import Command, Commands
from hangtime.studio.window.ink import Ink
from hangtime.studio.window.theme import CHOSEN, ERROR, HOVERED, SMALL_SIZE, WELL
from hangtime.studio.window.widgets import Button
from hangtime.studio.workshop import Workshop

BUTTON_HEIGHT = 28
BUTTON_PADDING = 11
GAP = 4
GROUP_GAP = 14
SHORTEST_TIMELINE_S = 10
CLOCK_WIDTH = 116


class Buttons:
    """Every button that stands for a command."""

    def __init__(
        self, manager: UIManager, ink: Ink, commands: Commands, run: Callable[[Command], None]
    ) -> None:
        self._manager, self._ink, self._commands, self._run = manager, ink, commands, run
        self.by_name: dict[str, Button] = {}

    def add(self, name: str, rect: Rect) -> Button:
        command = self._commands[name]
        style = "" if command.label.isascii() else "symbol"
        act = partial(self._run, command)
        self.by_name[name] = Button(self._manager, rect, command.label, act, style)
        return self.by_name[name]

    def add_row(self, groups: Sequence[Sequence[str]], **anchor: tuple[int, int]) -> Rect:
        """Place a row as `Surface.get_rect` would, and return its bounds."""
        ink, rects, left = self._ink, {}, 0
        for group in groups:
            for name in group:
                width = ink.width_of(self._commands[name].label) + ink.px(2 * BUTTON_PADDING)
                rects[name] = Rect(left, 0, width, ink.px(BUTTON_HEIGHT))
                left += width + ink.px(GAP)
            left += ink.px(GROUP_GAP - GAP)
        row = Rect(0, 0, left - ink.px(GROUP_GAP), ink.px(BUTTON_HEIGHT)).move_to(**anchor)
        for name, rect in rects.items():
            self.add(name, rect.move(row.topleft))
        return row

    def refresh(self) -> None:
        for name, button in self.by_name.items():
            command = self._commands[name]
            button.show_state(command.is_on(), command.is_enabled())

    def command_at(self, place: tuple[int, int]) -> Command | None:
        for name, button in self.by_name.items():
            if button.visible and button.rect.collidepoint(place):
                return self._commands[name]
        return None


class Timeline:
    """The whole history, to click or drag along."""

    def __init__(self, workshop: Workshop, ink: Ink, rect: Rect) -> None:
        self._shop, self._ink, self._bounds = workshop, ink, rect
        self.rect = Rect(rect.topleft, (rect.width - ink.px(CLOCK_WIDTH), rect.height))
        self._is_held = False

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._is_held = self.rect.inflate(self._ink.px(12), 0).collidepoint(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._is_held = False
        if self._is_held and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            frames = self._frames()
            along = (event.pos[0] - self.rect.left) / self.rect.width
            self._shop.session.seek(frames.start + round(along * len(frames)))

    def draw(self, is_recording: bool) -> None:
        ink, session = self._ink, self._shop.session
        take, colour = session.take, ERROR if is_recording else ACCENT
        ink.box(self._span(self._frames().start, self._frames().stop, 6), WELL, 3)
        ink.box(self._span(take.first, len(take.inputs), 6), HOVERED, 3)
        ink.box(self._span(take.first, session.frame, 6), mixed(CHOSEN, colour, 0.6), 3)
        if ghost := session.ghost:
            first, last = ghost.moments[0].body.frame, ghost.moments[-1].body.frame
            ink.box(self._span(first, last, 2).move(0, ink.px(8)), ghost.colour)
        ink.box(self._span(session.frame, session.frame, 18).inflate(ink.px(4), 0), TEXT, 2)
        minutes, seconds = divmod(session.frame / self._shop.profile.fps, 60)
        clock = f"{minutes:.0f}:{seconds:04.1f}  #{session.frame}"
        colour = ERROR if is_recording else MUTED
        ink.text(
            clock, self._bounds.midright, colour, anchor="midright", size=SMALL_SIZE, face="mono"
        )

    def _frames(self) -> range:
        take = self._shop.session.take
        shortest = round(SHORTEST_TIMELINE_S * self._shop.profile.fps)
        return range(take.first, max(len(take.inputs), take.first + shortest))

    def _span(self, first: int, last: int, height: float) -> Rect:
        frames = self._frames()
        left, right = (
            self.rect.left + self.rect.width * (frame - frames.start) // len(frames)
            for frame in (first, last)
        )
        return Rect(left, 0, right - left, self._ink.px(height)).move_to(centery=self.rect.centery)
