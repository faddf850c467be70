"""Undo and redo, a gesture at a time."""

from collections.abc import Callable
from dataclasses import dataclass, field

from hangtime.level.grid import Cell
from hangtime.level.tile import Tile
from hangtime.profile.profile import Profile
from hangtime.studio.documents import ProfileDocument


@dataclass(slots=True)
class Edit:
    """What one gesture replaced."""

    profiles: dict[ProfileDocument, Profile] = field(default_factory=dict)
    tiles: dict[Cell, Tile] = field(default_factory=dict)


class History:
    def __init__(self, put_back: Callable[[Edit], Edit]) -> None:
        """`put_back` restores what an edit holds, and returns what that replaced."""
        self._put_back = put_back
        self.gesture = Edit()
        """The one under way."""
        self.done: list[Edit] = []
        self.undone: list[Edit] = []

    def end_gesture(self) -> None:
        if self.gesture != Edit():
            self.done.append(self.gesture)
            self.gesture, self.undone = Edit(), []

    def undo(self) -> None:
        self.end_gesture()
        self._move(self.done, self.undone)

    def redo(self) -> None:
        self.end_gesture()
        self._move(self.undone, self.done)

    def forget_painting(self) -> None:
        self.end_gesture()
        self.done = [edit for edit in self.done if edit.profiles]
        self.undone = [edit for edit in self.undone if edit.profiles]

    def _move(self, source: list[Edit], target: list[Edit]) -> None:
        if source:
            target.append(self._put_back(source[-1]))
            source.pop()  # only now, as an edit that cannot be put back must stay
