"""Everything that a key or a button can do. The bars and the list of keys are made from this."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from hangtime.studio.session import Mode
from hangtime.studio.window.controls import Controls
from hangtime.studio.window.filing import Filing
from hangtime.studio.window.view import View
from hangtime.studio.workshop import Workshop

COMMAND_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_META
KEY_NAMES = {pygame.K_RETURN: "Enter", pygame.K_KP_ENTER: "Enter", pygame.K_KP_MINUS: "-"}
KEY_NAMES |= dict.fromkeys((pygame.K_EQUALS, pygame.K_KP_PLUS), "+")
PAD_COMMANDS = {
    pygame.CONTROLLER_BUTTON_START: "pause",
    pygame.CONTROLLER_BUTTON_BACK: "restart",
    pygame.CONTROLLER_BUTTON_Y: "replay",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "next",
}


class Command(NamedTuple):
    label: str
    key: str
    help: str
    act: Callable[[], object]
    is_on: Callable[[], bool] = lambda: False
    is_enabled: Callable[[], bool] = lambda: True
    repeats: bool = False  # while its key is held


type Commands = dict[str, Command]


def command_for(event: pygame.Event, commands: Commands) -> Command | None:
    if event.type == pygame.CONTROLLERBUTTONDOWN:
        return commands.get(PAD_COMMANDS.get(event.button, ""))
    name = KEY_NAMES.get(event.key) or pygame.key.name(event.key).title()
    prefix = "Ctrl+" if event.mod & COMMAND_MODIFIERS else ""
    by_key = {command.key: command for command in commands.values()}
    by_key["Ctrl+Shift+Z"] = commands["redo"]
    # Shift also runs, so a key that has no other meaning with it keeps its own.
    shifted = by_key.get(f"{prefix}Shift+{name}") if event.mod & pygame.KMOD_SHIFT else None
    return shifted or by_key.get(prefix + name)


def time_commands(shop: Workshop, view: View, controls: Controls, filing: Filing) -> Commands:
    def record() -> None:
        view.recording = not view.recording
        if view.recording:
            shop.session.play_back(())
        else:
            filing.save_replay()

    return {
        "restart": Command("Restart", "R", "Go back to the start.", lambda: shop.session.restart()),
        "back": Command(
            "◀", ",", "Go back one frame.", lambda: shop.session.step_back(), repeats=True
        ),
        "pause": Command(
            "Pause",
            "P",
            "Pause, or play on.",
            lambda: shop.session.toggle_pause(),
            lambda: shop.session.mode is not Mode.RUNNING,
        ),
        "advance": Command(
            "▶",
            ".",
            "Play one frame, with the keys that are held.",
            lambda: shop.session.advance(controls.held),
            repeats=True,
        ),
        "slow": Command(
            "Slow",
            "M",
            "Slow motion: a half, a quarter, a tenth.",
            lambda: shop.session.slow_down(),
            lambda: shop.session.speed < 1,
        ),
        "replay": Command(
            "Replay",
            "Enter",
            "Replay your latest moves beside their ghost.",
            lambda: shop.session.replay(),
            lambda: shop.session.ghost is not None,
        ),
        "record": Command(
            "Record",
            "Ctrl+R",
            "Record from the start; again to save it.",
            record,
            lambda: view.recording,
        ),
    }


def view_commands(shop: Workshop, view: View) -> Commands:
    def switch(label: str, key: str, help: str, name: str) -> Command:
        def toggle() -> None:
            setattr(view, name, not getattr(view, name))

        return Command(label, key, help, toggle, lambda: getattr(view, name))

    return {
        "arcs": switch("Arcs", "V", "Show where jumps from here would go.", "arcs"),
        "trail": switch("Trail", "T", "Leave a dot a frame.", "trail"),
        "race": Command(
            "Race",
            "G",
            "Race the presets on the same inputs.",
            lambda: shop.session.toggle_race(),
            lambda: shop.session.is_racing,
        ),
        "check": Command(
            "Check",
            "C",
            "Keep checking that the level can be finished.",
            shop.toggle_survey,
            lambda: shop.survey is not None,
        ),
        "route": Command("Play route", "Ctrl+Enter", "Play the checker's route.", shop.play_route),
        "paint": switch("Paint", "B", "Paint tiles; the right button erases.", "painting"),
        "closer": Command("", "+", "Zoom in.", lambda: view.zoom_by(1), repeats=True),
        "further": Command("", "-", "Zoom out.", lambda: view.zoom_by(-1), repeats=True),
    }


def document_commands(shop: Workshop, filing: Filing) -> Commands:
    return {
        "next": Command("▶", "Tab", "Go to the next preset.", shop.cycle),
        "previous": Command("◀", "Shift+Tab", "Go to the previous preset.", lambda: shop.cycle(-1)),
        "undo": Command(
            "Undo",
            "Ctrl+Z",
            "Undo tuning or painting.",
            shop.history.undo,
            is_enabled=lambda: bool(shop.history.done),
        ),
        "redo": Command(
            "Redo",
            "Ctrl+Y",
            "Redo.",
            shop.history.redo,
            is_enabled=lambda: bool(shop.history.undone),
        ),
        "open": Command("Open", "Ctrl+O", "Open a level, a profile or a replay.", filing.open),
        "save": Command("Save", "Ctrl+S", "Save the profile, with its comments.", filing.save),
        "save as": Command("Save as", "Ctrl+Shift+S", "Save it as another file.", filing.save_as),
        "save level": Command("Save level", "Ctrl+L", "Save the level.", filing.save_level),
        "save replay": Command(
            "Save replay", "Ctrl+E", "Save this run's inputs.", filing.save_replay
        ),
        "save gif": Command("Save GIF", "Ctrl+G", "Film your latest moves.", filing.save_gif),
        "quit": Command("", "Ctrl+Q", "Quit.", filing.quit),
    }
