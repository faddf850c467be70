"""A level as it was read: its world, and what was taken for what."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from hangtime.errors import HangtimeError
from hangtime.level.world import Point, World


class Use(NamedTuple):
    """Something in a level's file, and the role that it was given."""

    role: str  # empty if it has none
    source: str  # such as "layer Ground"
    cells: int = 0
    objects: int = 0


class Question(NamedTuple):
    """A role that the level leaves unclear."""

    problem: str
    choices: tuple[tuple[str, str], ...]  # an option that would settle it, and what it would take

    def __str__(self) -> str:
        width = max((len(option) for option, _ in self.choices), default=0)
        lines = [f"  {option:{width}}  {meaning}".rstrip() for option, meaning in self.choices]
        return "\n".join([self.problem, *lines])


class Reading:
    def __init__(self, world: World, format: str) -> None:
        self.world = world
        self.format = format
        self.size = world.columns, world.rows
        """In the file's own tiles, which need not be square."""
        self.solid_cells = 0
        """Cells that were given the solid role, whatever their shape."""
        self.files: list[Path] = []
        """Every file that bears on the level, and the roles file even if there is none yet."""
        self.uses: list[Use] = []
        self.questions: list[Question] = []
        self.notes: list[str] = []
        """What was assumed, where that could surprise."""

    def settled(self) -> World:
        """The world, unless its roles are unclear."""
        if self.questions:
            raise HangtimeError(f"{self.world.name}: " + "\n".join(map(str, self.questions)))
        return self.world


def quoted(name: str) -> str:
    """A name as it can be typed in the shells of Windows and Unix alike, where that is possible.

    >>> print(quoted("Ground"), quoted("Don't Touch"), quoted("$#"))
    Ground "Don't Touch" '$#'
    """
    if name.replace("_", "").replace(",", "").isalnum():
        return name
    if not re.search(r'["$`!]|\\\\|\\$', name):
        return f'"{name}"'
    return "'" + name.replace("'", "'\\''") + "'"


def amount(cells: int, objects: int) -> str:
    """
    >>> amount(1200, 1)
    '1,200 cells and 1 object'
    """
    counts = {"cell": cells, "object": objects}
    return " and ".join(f"{n:,} {noun}{'s' * (n != 1)}" for noun, n in counts.items() if n)


def in_px(point: Point) -> str:
    """As `--start` takes it.

    >>> in_px((48.0, 822.6670074))
    '48,822.667px'
    """
    return ",".join(f"{round(value, 4):.15g}" for value in point) + "px"


@contextmanager
def blaming(level: str, part: str = "") -> Iterator[None]:
    """Put the level, and the part of it, at the head of any error."""
    try:
        yield
    except HangtimeError as error:
        cause = str(error).removeprefix(f"{level}: ")
        raise HangtimeError(f"{level}, {part}: {cause}" if part else f"{level}: {cause}") from None
