"""Turning the keyboard and any gamepads into the game's input."""

from contextlib import suppress
from types import MappingProxyType

import pygame
from pygame._sdl2 import controller

from hangtime.kernel.constants import DASH, DOWN, JUMP, LEFT, RIGHT, RUN, UP
from hangtime.replay import Input

KEYS = MappingProxyType(
    {
        LEFT: (pygame.K_LEFT, pygame.K_a),
        RIGHT: (pygame.K_RIGHT, pygame.K_d),
        UP: (pygame.K_UP, pygame.K_w),
        DOWN: (pygame.K_DOWN, pygame.K_s),
        JUMP: (pygame.K_SPACE, pygame.K_z),
        RUN: (pygame.K_LSHIFT, pygame.K_RSHIFT),
        DASH: (pygame.K_x,),
    }
)
PAD_BUTTONS = MappingProxyType(
    {
        pygame.CONTROLLER_BUTTON_DPAD_LEFT: LEFT,
        pygame.CONTROLLER_BUTTON_DPAD_RIGHT: RIGHT,
        pygame.CONTROLLER_BUTTON_DPAD_UP: UP,
        pygame.CONTROLLER_BUTTON_DPAD_DOWN: DOWN,
        pygame.CONTROLLER_BUTTON_A: JUMP,
        pygame.CONTROLLER_BUTTON_X: RUN,
        pygame.CONTROLLER_BUTTON_B: DASH,
    }
)
REWIND_KEY = pygame.K_BACKSPACE
REWIND_PAD_BUTTON = pygame.CONTROLLER_BUTTON_LEFTSHOULDER

AXIS_RANGE = 32_767
DEAD_ZONE = 0.2
FULL_TILT = 0.9  # worn sticks never reach their rim
VERTICAL_TILT = 0.5  # from here the stick holds up or down
STICK_STEPS = 128


class Controls:
    def __init__(self) -> None:
        controller.init()
        self.keys: set[int] = set()
        """Those that are down."""
        self._pads: dict[int, controller.Controller] = {}
        self._pad_buttons: set[int] = set()
        self._axes: dict[int, float] = {}
        self._tapped = 0  # buttons pressed since the latest `read`, even if let go again

    @property
    def is_rewinding(self) -> bool:
        return REWIND_KEY in self.keys or REWIND_PAD_BUTTON in self._pad_buttons

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.KEYDOWN:
                self.keys.add(event.key)
            case pygame.KEYUP:
                self.keys.discard(event.key)
            case pygame.CONTROLLERBUTTONDOWN:
                self._pad_buttons.add(event.button)
            case pygame.CONTROLLERBUTTONUP:
                self._pad_buttons.discard(event.button)
            case pygame.CONTROLLERAXISMOTION:
                self._axes[event.axis] = event.value / AXIS_RANGE
            case pygame.CONTROLLERDEVICEADDED:  # also sent for each that is there at the start
                with suppress(pygame.error):  # unplugged again already
                    self._pads[event.device_index] = controller.Controller(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED | pygame.WINDOWFOCUSLOST:
                self.release_all()
        if event.type in (pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN):
            self._tapped |= self.held.buttons

    def release_all(self) -> None:
        self.keys.clear()
        self._pad_buttons.clear()
        self._axes.clear()

    @property
    def held(self) -> Input:
        buttons = sum(button for button, keys in KEYS.items() if not self.keys.isdisjoint(keys))
        for pad_button in self._pad_buttons:
            buttons |= PAD_BUTTONS.get(pad_button, 0)
        if abs(vertical := self._axes.get(pygame.CONTROLLER_AXIS_LEFTY, 0)) > VERTICAL_TILT:
            buttons |= DOWN if vertical > 0 else UP
        across = self._axes.get(pygame.CONTROLLER_AXIS_LEFTX, 0)
        tilt = min(max(abs(across) - DEAD_ZONE, 0) / (FULL_TILT - DEAD_ZONE), 1)
        steps = round(tilt * STICK_STEPS)
        return Input(buttons, (steps if across > 0 else -steps) / STICK_STEPS)

    def read(self) -> Input:
        """What is held, and anything that was tapped between two draws."""
        held, tapped, self._tapped = self.held, self._tapped, 0
        return held._replace(buttons=held.buttons | tapped)
