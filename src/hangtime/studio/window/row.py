"""One knob in the sidebar."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import Rect
from pygame_gui import UIManager

from hangtime.picture.palette import ACCENT, MUTED, TEXT, Colour
from hangtime.profile.profile import Profile
from hangtime.studio.knobs import Knob, format_value
from hangtime.studio.window.ink import Ink
from hangtime.studio.window.layout import side_by_side
from hangtime.studio.window.theme import FAINT, KNOB_SIZE, SMALL_SIZE
from hangtime.studio.window.widgets import Button, Field, Slider

FIELD_WIDTH = 64


class Row:
    """A slider and a field, or else a button for each option."""

    def __init__(
        self,
        knob: Knob,
        manager: UIManager,
        ink: Ink,
        rect: Rect,
        room: Rect,
        set_to: Callable[[Any], None],
    ) -> None:
        self.knob, self.rect, self._ink = knob, rect, ink
        self._colour: Colour = TEXT
        self.options: dict[Any, Button] = {}
        self.slider: Slider | None = None
        self.field: Field | None = None
        if knob.options:
            places = side_by_side(room, len(knob.options), ink.px(2))
            for option, place in zip(knob.options, places, strict=True):
                text = option if isinstance(option, str) else "on" if option else "off"
                self.options[option] = Button(
                    manager, place, text, partial(set_to, option), "option"
                )
        else:
            field = room.move_to(width=ink.px(FIELD_WIDTH), right=room.right)
            track = Rect(room.left, 0, field.left - room.left - ink.px(8), ink.px(KNOB_SIZE))
            track.centery = room.centery
            self.slider = Slider(manager, track, lambda place: set_to(knob.value_at(place)))
            self.field = Field(manager, field, set_to)

    def show(self, profile: Profile, saved: Profile) -> None:
        knob = self.knob
        value = knob.read(profile)
        self._colour = MUTED if knob.caveat(profile) else TEXT
        if value != self._read_saved(saved):
            self._colour = ACCENT
        for option, button in self.options.items():
            button.show_state(option == value)
        if self.slider and self.field:
            self.field.show_text(format_value(value))
            if not self.slider.is_held:
                self.slider.set_current_value(max(knob.place_of(value or 0), 0), warn=False)

    def _read_saved(self, saved: Profile) -> Any:
        try:
            return self.knob.read(saved)
        except IndexError:  # a row of a table that has grown since
            return None

    def draw(self) -> None:
        ink = self._ink
        ink.text(self.knob.label, self.rect.midleft, self._colour, size=SMALL_SIZE)
        if self.slider:
            self.slider.draw_track(ink, FAINT if self._colour == MUTED else ACCENT)

    def kill(self) -> None:
        for widget in filter(None, [self.slider, self.field, *self.options.values()]):
            widget.kill()
