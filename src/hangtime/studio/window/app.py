"""The window's loop: events in, a picture out."""

import pygame

from hangtime.picture.figure import figure
from hangtime.picture.palette import PLAYER
from hangtime.studio.window.commands import (
    COMMAND_MODIFIERS,
    Command,
    command_for,
    document_commands,
    time_commands,
    view_commands,
)
from hangtime.studio.window.controls import Controls
from hangtime.studio.window.dialog import Answer, Dialog, Question
from hangtime.studio.window.filing import Filing
from hangtime.studio.window.ink import surface_of
from hangtime.studio.window.layout import SMALLEST_SIZE, USUAL_SIZE
from hangtime.studio.window.panels import Panels
from hangtime.studio.window.theme import make_manager
from hangtime.studio.window.view import View
from hangtime.studio.workshop import Workshop

FEWEST_DRAWS_HZ, MOST_DRAWS_HZ = 60, 144
BACKGROUND_DRAWS_HZ = 30
KEY_REPEAT_MS = 350, 35  # the wait, and then the interval
ICON_PX = 64
DESKTOP_SHARE = 0.8  # the most of a large screen that the window opens on
PLAY_KEYS = (
    ("← → or A D", "Move. So does a gamepad's stick or pad."),
    ("↑ ↓ or W S", "Climb, aim a dash, fall fast."),
    ("Space or Z", "Jump; with down, drop through. Gamepad A."),
    ("Shift", "Run. Gamepad X."),
    ("X", "Dash. Gamepad B."),
    ("Backspace", "Hold to rewind. Gamepad left shoulder."),
    ("drag, wheel", "Pan and zoom, or move the jump's apex."),
)


class App:
    def __init__(self, workshop: Workshop, size: tuple[int, int] | None = None) -> None:
        self.shop = workshop
        self.view = View()
        self.filing = Filing(workshop)
        self.window = pygame.Window("Hangtime", size or _opening_size(), resizable=True)
        self.window.minimum_size = SMALLEST_SIZE
        self.window.get_surface()  # which sets the pixel format for what follows
        self.window.set_icon(surface_of(figure(ICON_PX, ICON_PX, PLAYER)))
        self._controls = Controls()
        self.commands = {
            **time_commands(workshop, self.view, self._controls, self.filing),
            **view_commands(workshop, self.view),
            **document_commands(workshop, self.filing),
            "keys": Command("Keys", "F1", "List the keys.", self._list_keys),
        }
        self._lay_out()

    def run(self) -> None:
        clock = pygame.Clock()
        refresh_hz = pygame.display.get_desktop_refresh_rates()[0]
        rate = min(max(refresh_hz, FEWEST_DRAWS_HZ), MOST_DRAWS_HZ)
        try:
            while not self.filing.wants_to_quit or self.shop.is_writing:
                self.tick(clock.tick(rate if self.window.focused else BACKGROUND_DRAWS_HZ) / 1000)
        finally:
            self.shop.close()

    def tick(self, dt: float) -> None:
        if not pygame.key.get_repeat()[0]:  # a field turns it off as it loses the focus
            pygame.key.set_repeat(*KEY_REPEAT_MS)
        for event in pygame.event.get():
            self.handle(event)
        if self.window.get_surface().get_size() != self.panels.size:
            self._lay_out()
        self.shop.update(dt)
        session, held = self.shop.session, self._controls.read()
        if self._controls.is_rewinding:
            session.rewind(dt)
        elif not self.dialog:
            session.update(dt, held)
        self.panels.update(dt)
        self._follow_question()
        is_replayed = session.has_future and session.frame > 0 and not held.buttons
        self.panels.draw((session.take.inputs[session.frame - 1] if is_replayed else held).buttons)
        if self.dialog:
            self.dialog.draw(dt)
        self.window.flip()

    def _lay_out(self) -> None:
        screen = self.window.get_surface()
        self.panels = Panels(screen, self.shop, self.view, self.commands, self._run)
        self._dialog_manager = make_manager(self.panels.size, self.panels.ink.scale)
        self.dialog: Dialog | None = None

    def _follow_question(self) -> None:
        question = self.filing.question
        if question is None:
            self.dialog = None
        elif not self.dialog or self.dialog.question is not question:
            self._controls.release_all()
            self.dialog = Dialog(
                question, self._dialog_manager, self.panels.ink, self.filing.answer
            )

    def handle(self, event: pygame.Event) -> None:
        is_press = event.type in (pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN)
        if event.type == pygame.QUIT:
            self._run(self.commands["quit"])
        elif self.dialog:
            self.dialog.handle(event)
            if event.type == pygame.MOUSEBUTTONUP:  # it may end a drag that the question broke into
                self.panels.handle(event)
        elif event.type == pygame.DROPFILE:
            with self.shop.reporting():
                self.filing.open_named(event.file)
        elif is_press and not self.panels.sidebar.is_typing:
            self._press(event)
        else:
            self.panels.handle(event)
        if not is_press:
            self._controls.handle(event)
        self._follow_question()

    def _press(self, event: pygame.Event) -> None:
        is_key = event.type == pygame.KEYDOWN
        is_repeat = is_key and event.key in self._controls.keys
        command = command_for(event, self.commands)
        if not (is_key and event.mod & COMMAND_MODIFIERS):
            self._controls.handle(event)
        if command and (command.repeats or not is_repeat):
            self._run(command)

    def _run(self, command: Command) -> None:
        with self.shop.reporting():
            command.act()

    def _list_keys(self) -> None:
        table = [*PLAY_KEYS, *((each.key, each.help) for each in self.commands.values())]
        self.filing.question = Question("Keys", "", [Answer("Close")], table=table)


def _opening_size() -> tuple[int, int]:
    """The usual size: larger on a large screen, and smaller on one that it would not fit."""
    width, height = pygame.display.get_desktop_sizes()[0]
    fit = min(width / USUAL_SIZE[0], height / USUAL_SIZE[1])
    scale = min(fit, max(fit * DESKTOP_SHARE // 0.25 * 0.25, 1))
    return round(USUAL_SIZE[0] * scale), round(USUAL_SIZE[1] * scale)
