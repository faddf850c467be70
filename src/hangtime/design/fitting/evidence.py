"""What a recording shows, taken either as exact or as rough."""

from hangtime.design.fitting.approximate import fullest
from hangtime.design.fitting.controls import button_lag
from hangtime.design.fitting.legs import find_legs
from hangtime.design.fitting.recording import Recording, with_steady_floor

MIN_JUMP_FRAMES = 4
MAX_JUMP_FRAMES = 600


class Evidence:
    """A recording whose y grows downward, with its buttons put in step, cut into legs."""

    def __init__(self, recording: Recording, *, is_clean: bool) -> None:
        self.notes: list[str] = []
        if not is_clean and len(recording.y) > 1:
            recording = recording._replace(y=with_steady_floor(recording.y))
        legs = find_legs(recording, is_clean=is_clean) if recording.y else []
        if lag := button_lag(recording.buttons, legs):
            self.notes.append(
                f"each jump starts {lag:+} frames from its press, so the buttons were shifted"
            )
            padded = [*[0] * max(lag, 0), *recording.buttons[max(-lag, 0) :], 0]
            recording = recording._replace(buttons=padded[: len(recording.y)])
            legs = find_legs(recording, is_clean=is_clean)
        self.recording, self.legs = recording, legs
        self.distinct_legs = list({leg._replace(start=0): leg for leg in legs}.values())
        jumps = [leg for leg in legs if leg.is_jump and len(leg.y) <= MAX_JUMP_FRAMES]
        self.jumps = jumps if any(len(leg.y) >= MIN_JUMP_FRAMES for leg in jumps) else []
        """None, unless one is long enough to learn from."""

    def note_if_never_held(self) -> None:
        if fullest(self.jumps).let_go_early:
            self.notes.append("no jump was held to its top, so the held jump is a guess")
