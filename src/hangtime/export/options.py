"""Checking the options that fit an export to an existing game."""

import re
from collections.abc import Iterable, Mapping

from hangtime.buttons import Button
from hangtime.errors import HangtimeError, did_you_mean
from hangtime.export.names import BUTTONS
from hangtime.level.tile import KIND_NAMES, Kind

MAX_PREFIX_CHARS = 16
MAX_PAD_MASK = 0xFFFF
NEEDED_BUTTONS = ("left", "right", "jump")
BUTTON_NAMES = {name.lower(): Button[name] for name in BUTTONS}


def checked_prefix(prefix: str) -> str:
    """The word, without the underscore that targets put after it.

    >>> checked_prefix("hero_")
    'hero'
    """
    word = prefix.rstrip("_")
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", word) or len(word) > MAX_PREFIX_CHARS:
        raise HangtimeError(
            f"the prefix {prefix[:40]!r} cannot begin a name; use up to {MAX_PREFIX_CHARS} ASCII "
            "letters, digits and underscores, starting with a letter, like hero"
        )
    return word


def checked_pad(pad: Mapping[str, int]) -> dict[Button, int]:
    """Every button's bits. One that is not named is never down."""
    masks = dict.fromkeys(BUTTON_NAMES.values(), 0)
    for name, mask in pad.items():
        if not 0 < mask <= MAX_PAD_MASK:
            raise HangtimeError(
                f"the pad's {name} must be a mask from 1 to {MAX_PAD_MASK:#x}, got {mask}; "
                "bit 7 is 0x80"
            )
        masks[_named(name, BUTTON_NAMES, "button")] = mask
    if missing := [name for name in NEEDED_BUTTONS if not masks[BUTTON_NAMES[name]]]:
        raise HangtimeError(
            f"the pad has no {' or '.join(missing)}; name every button that it has, like "
            "left=0x02,right=0x01,jump=0x80"
        )
    return masks


def checked_kinds(kinds: bool | Kind | Iterable[str]) -> Kind | None:
    """True stands for every kind, and False for no look-up of the game's own.

    >>> checked_kinds(["one-way", "Hazard"])
    <Kind.SOLID|ONE_WAY|HAZARD: 7>
    """
    if isinstance(kinds, bool):
        return Kind(~Kind.EMPTY) if kinds else None
    if isinstance(kinds, Kind):
        return kinds | Kind.SOLID
    chosen = Kind.SOLID
    for name in kinds.split(",") if isinstance(kinds, str) else kinds:
        chosen |= _named(name, KIND_NAMES, "kind of whole tile")
    return chosen


def parse_numbers(texts: Iterable[str]) -> dict[str, int]:
    """Lists of NAME=NUMBER, with numbers as programmers of any target write them.

    >>> parse_numbers(["y=2, vy=$0A", "jump=0x80,left=%10"])
    {'y': 2, 'vy': 10, 'jump': 128, 'left': 2}
    """
    numbers = {}
    for pair in (pair for text in texts for pair in text.split(",")):
        name, _, number = (part.strip() for part in pair.partition("="))
        number = number.replace("$", "0x").replace("%", "0b")
        try:
            numbers[name.lower()] = int(number, 10 if number.isdigit() else 0)
        except ValueError:
            raise HangtimeError(
                f"{pair[:40]!r} is not NAME=NUMBER; write the number like 10, 0x0A or 0b1010"
            ) from None
    return numbers


def _named[T](name: str, choices: Mapping[str, T], what: str) -> T:
    key = name.strip().lower().replace("_", "-")
    if key not in choices:
        raise HangtimeError(f"{name[:40]!r} is not a {what}; {did_you_mean(key, choices)}")
    return choices[key]
