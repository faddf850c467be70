"""The buttons, and the letters that stand for them in input files."""

from enum import IntFlag

from hangtime.errors import HangtimeError
from hangtime.kernel import constants

LETTERS = "LRUDJBX"  # in the order of their bits
ALL_BUTTONS = (1 << len(LETTERS)) - 1


class Button(IntFlag):
    NONE = 0
    LEFT = constants.LEFT
    RIGHT = constants.RIGHT
    UP = constants.UP
    DOWN = constants.DOWN
    JUMP = constants.JUMP
    RUN = constants.RUN
    DASH = constants.DASH


def parse_buttons(letters: str) -> int:
    """The buttons that a text like `RJ` holds. `-` is none.

    >>> format_buttons(parse_buttons("j + r"))
    'RJ'
    """
    buttons = 0
    for letter in letters.upper():
        if letter in LETTERS:
            buttons |= 1 << LETTERS.index(letter)
        elif not letter.isspace() and letter not in "-+–—":  # noqa: RUF001 (autocorrect's dashes)
            raise HangtimeError(
                f"{letter!r} in {letters[:20]!r} is not a button; use L R U D, "
                "J (jump), B (run), X (dash), or - for none"
            )
    return buttons


def format_buttons(buttons: int) -> str:
    return "".join(letter for bit, letter in enumerate(LETTERS) if buttons >> bit & 1) or "-"
