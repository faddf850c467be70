"""A fixed-step clock: turns a game's uneven draws into whole frames."""

import math
from dataclasses import dataclass

from hangtime.errors import HangtimeError
from hangtime.kernel.constants import DASH, JUMP

MAX_CATCH_UP_S = 0.25  # the rest of a longer stall is dropped
ROUNDING_FRAMES = 1e-6  # sums of float seconds fall a hair short of whole frames
EDGE_BUTTONS = JUMP | DASH  # those for which a fresh press matters


@dataclass(slots=True)
class Clock:
    owed_frames: float = 0.0
    down: int = 0  # buttons, at the latest draw
    delivered: int = 0  # buttons, in the latest frame
    pressed: int = 0  # buttons with a press that no frame has had yet
    drawn_frames: float = 0.0  # how long the latest draw took

    def advance(self, dt: float, fps: float, buttons: int) -> int:
        """Note a draw's seconds and buttons, and return how many frames are now due."""
        if math.isnan(dt) or dt < 0:
            raise HangtimeError(f"dt must be 0 or more seconds, got {dt}")
        self.pressed |= buttons & ~self.down
        self.down = buttons
        self.drawn_frames = min(dt * fps, max(MAX_CATCH_UP_S * fps, 1))
        self.owed_frames += self.drawn_frames
        frames = int(self.owed_frames + ROUNDING_FRAMES)
        self.owed_frames -= frames
        return frames

    def share_of_draw(self, later_frames: int) -> float:
        """How far through the latest draw a due frame falls, given how many are due after it."""
        frames_early = later_frames + self.owed_frames
        if frames_early < ROUNDING_FRAMES:
            return 1
        return max(1 - frames_early / self.drawn_frames, 0)

    def next_buttons(self) -> int:
        """The buttons for a frame that is due. Every press reaches a frame, however short."""
        # A button let go and pressed again between two frames shows as up first.
        again = self.pressed & self.delivered & EDGE_BUTTONS
        self.delivered = (self.down | self.pressed) & ~again
        self.pressed = again
        return self.delivered

    @property
    def blend(self) -> float:
        """How far the time is from the latest frame to the next, from 0 to 1."""
        return max(self.owed_frames, 0.0)
