"""Checked access to the tables in an editor's file."""

from collections.abc import Mapping
from reprlib import repr as brief
from typing import Any

from hangtime.errors import HangtimeError
from hangtime.level.budget import check_limit
from hangtime.level.world import Point
from hangtime.units import MAX_COORDINATE_PX

MAX_WHOLE = 1 << 32
MAX_NAMED = 100_000  # objects in a level, or tiles in a tileset


class Record:
    """A table that knows its place, so that a wrong value is blamed on it. XML's are all text."""

    def __init__(self, fields: Mapping[str, Any], place: str) -> None:
        self.fields = fields
        self.place = place

    def __contains__(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def damaged(self, cause: str) -> HangtimeError:
        return HangtimeError(f"{self.place}: {cause}; mend it, or save it again from its editor")

    def text(self, key: str, default: str = "") -> str:
        value = self.fields.get(key)
        if not isinstance(value, str | None):
            raise self._wrong(key, "text")
        # JSON can spell half a character, which nothing could print or save.
        return value.encode(errors="replace").decode() if value else default

    def number(self, key: str, default: float | None = None) -> float:
        value = as_number(self.fields[key] if key in self else default)
        if value is None:
            raise self._wrong(key, f"a number within {MAX_COORDINATE_PX:,} of 0")
        return value

    def whole(self, key: str, default: int | None = None, least: int = -MAX_WHOLE) -> int:
        value = as_number(self.fields[key] if key in self else default, MAX_WHOLE - 1)
        if value is None or value % 1 or value < least:
            bound = f" of {least} or more" if least > -MAX_WHOLE else ""
            raise self._wrong(key, f"a whole number{bound}")
        return int(value)

    def flag(self, key: str) -> bool:
        return self.fields.get(key) in (True, "1", "true")

    def pair(self, key: str, default: Point | None = None) -> Point:
        values = self.values(key) or default or ()
        if len(values) != 2:
            raise self._wrong(key, "two numbers")
        point = Record(dict(zip("xy", values, strict=True)), f"{self.place}, {key}")
        return point.number("x"), point.number("y")

    def values(self, key: str) -> list[Any]:
        value = self.fields.get(key)
        if not isinstance(value, list | None):
            raise self._wrong(key, "a list")
        return value or []

    def record(self, key: str) -> "Record":
        value = self.fields.get(key)
        if not isinstance(value, dict | None):
            raise self._wrong(key, "a table")
        return Record(value or {}, self.place)

    def records(self, key: str, noun: str = "", called: str = "name") -> list["Record"]:
        """With a `noun`, each is blamed as that and its `called` field, like "layer Ground"."""
        tables = self.values(key)
        if not all(isinstance(table, dict) for table in tables):
            raise self._wrong(key, "a list of tables")
        if not noun:
            return [Record(table, self.place) for table in tables]
        check_limit(self.place, len(tables), MAX_NAMED, key)
        names = (table.get(called) for table in tables)
        return [
            Record(table, f"{self.place}, {noun} {name if isinstance(name, str | int) else number}")
            for number, (table, name) in enumerate(zip(tables, names, strict=True), 1)
        ]

    def _wrong(self, key: str, need: str) -> HangtimeError:
        if key not in self:
            return self.damaged(f"has no {key}")
        return self.damaged(f"{key} must be {need}, got {brief(self.fields[key])}")


def as_number(value: Any, limit: float = MAX_COORDINATE_PX) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if -limit <= number <= limit and not isinstance(value, bool) else None
