"""A question that holds up the rest of the window."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect
from pygame_gui import (
    UI_SELECTION_LIST_DOUBLE_CLICKED_SELECTION,
    UI_SELECTION_LIST_NEW_SELECTION,
    UIManager,
)
from pygame_gui.elements import UISelectionList, UITextEntryLine

from hangtime.picture.palette import MUTED
from hangtime.studio.window.ink import Ink, printable
from hangtime.studio.window.theme import CARD, ERROR, HOVERED, SMALL_SIZE, TEXT_SIZE
from hangtime.studio.window.widgets import Button, select_all

WIDTH = 520
TABLE_WIDTH = 860
MARGIN = 24
LINE_HEIGHT = 32
LIST_HEIGHT = 194
TABLE_ROW_HEIGHT = 25
TABLE_KEY_WIDTH = 112
SCRIM = (110, 110, 120)  # multiplies what lies behind


class Answer(NamedTuple):
    label: str
    act: Callable[[str], object] = lambda _: None
    """Given the text that was typed."""


class Question(NamedTuple):
    """Enter gives the first answer, and Escape the last."""

    title: str
    message: str
    answers: Sequence[Answer]
    entry: str | None = None  # the first text of a field to type in
    suggestions: Sequence[str] = ()
    table: Sequence[tuple[str, str]] = ()
    problem: str = ""  # with the previous answer


class Dialog:
    def __init__(
        self,
        question: Question,
        manager: UIManager,
        ink: Ink,
        answer: Callable[[Answer, str], None],
    ) -> None:
        self.question = question
        self._manager, self._ink, self._answer = manager, ink, answer
        manager.set_focus_set(None)
        manager.clear_and_reset()
        self._width = ink.px((TABLE_WIDTH if question.table else WIDTH) - 2 * MARGIN)
        heights = self._heights()
        self._card = Rect(0, 0, self._width, sum(heights.values()))
        self._card.center = ink.screen.get_rect().center
        self._rows, top = {}, self._card.top
        for name, height in heights.items():
            self._rows[name] = Rect(self._card.left, top, self._width, max(height - ink.px(12), 0))
            top += height
        self._card.height -= ink.px(12)
        self._card.inflate_ip(ink.px(2 * MARGIN), ink.px(2 * MARGIN))
        if question.suggestions:
            UISelectionList(self._rows["list"], [*map(printable, question.suggestions)], manager)
        self._entry = self._make_entry()
        self.buttons = self._make_buttons()

    def _heights(self) -> dict[str, int]:
        ink, question = self._ink, self.question

        def paragraph(text: str) -> int:
            lines = ink.lettering(text, MUTED, TEXT_SIZE, "regular", self._width)
            return lines.get_height() if text else 0

        heights = {
            "title": ink.px(22),
            "message": paragraph(question.message),
            "table": ink.px(TABLE_ROW_HEIGHT) * -(-len(question.table) // 2),
            "list": ink.px(LIST_HEIGHT) if question.suggestions else 0,
            "entry": 0 if question.entry is None else ink.px(LINE_HEIGHT),
            "problem": paragraph(question.problem),
            "buttons": ink.px(LINE_HEIGHT),
        }
        return {name: height and height + ink.px(12) for name, height in heights.items()}

    def _make_entry(self) -> UITextEntryLine | None:
        if self.question.entry is None:
            return None
        entry = UITextEntryLine(self._rows["entry"], self._manager)
        entry.set_text(printable(self.question.entry))
        self._manager.set_focus_set(entry)
        select_all(entry)
        return entry

    def _make_buttons(self) -> dict[str, Button]:
        ink, row, buttons = self._ink, self._rows["buttons"], {}
        right = row.right
        for answer in self.question.answers:
            width = max(ink.width_of(answer.label) + ink.px(28), ink.px(84))
            rect = Rect(right - width, row.top, width, row.height)
            buttons[answer.label] = Button(self._manager, rect, answer.label, self._giver(answer))
            right -= width + ink.px(8)
        buttons[self.question.answers[0].label].show_state(is_on=True)
        return buttons

    def _giver(self, answer: Answer) -> Callable[[], None]:
        return lambda: self._answer(answer, self._entry.get_text() if self._entry else "")

    def handle(self, event: pygame.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        is_pick = event.type == UI_SELECTION_LIST_DOUBLE_CLICKED_SELECTION
        if self._entry and (is_pick or event.type == UI_SELECTION_LIST_NEW_SELECTION):
            self._entry.set_text(event.text)
        if is_pick or key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._giver(self.question.answers[0])()
        elif key == pygame.K_ESCAPE:
            self._giver(self.question.answers[-1])()
        else:
            self._manager.process_events(event)

    def draw(self, dt: float) -> None:
        ink, question, rows = self._ink, self.question, self._rows
        ink.screen.fill(SCRIM, special_flags=pygame.BLEND_RGB_MULT)
        ink.box(self._card, CARD, 10, HOVERED)
        title = ink.shortened(question.title, self._width, 17, "bold")
        ink.text(title, rows["title"].midleft, size=17, face="bold")
        for text, row, colour in (
            (question.message, "message", MUTED),
            (question.problem, "problem", ERROR),
        ):
            ink.text(text, rows[row].topleft, colour, anchor="topleft", width=self._width)
        self._draw_table(rows["table"])
        self._manager.update(dt)
        self._manager.draw_ui(ink.screen)

    def _draw_table(self, rect: Rect) -> None:
        ink, table = self._ink, self.question.table
        for index, (key, meaning) in enumerate(table):
            column, row = divmod(index, -(-len(table) // 2))
            x = rect.left + column * rect.width // 2
            y = rect.top + ink.px(TABLE_ROW_HEIGHT * (row + 0.5))
            ink.text(key, (x, y), size=SMALL_SIZE, face="mono")
            ink.text(meaning, (x + ink.px(TABLE_KEY_WIDTH), y), MUTED)
