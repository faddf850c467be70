"""Parsing editors' files into tables whose values are checked as they are read.

Tiled's XML comes out in the shape of its JSON, so that one reader serves both.
"""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from reprlib import repr as brief
from typing import Any
from xml.etree import ElementTree

from hangtime.errors import HangtimeError
from hangtime.files import read_text
from hangtime.level.budget import check_limit
from hangtime.level.world import Point
from hangtime.units import MAX_COORDINATE_PX

# Each takes some hundreds of bytes once it is parsed.
MAX_XML_ELEMENTS = 1_500_000  # tags and attributes
MAX_JSON_ELEMENTS = 3_000_000  # tables, lists and texts
MAX_DEPTH = 100
MAX_NAMED = 100_000  # objects in a level, or tiles in a tileset
MAX_WHOLE = 1 << 32

_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
_LISTS = {
    ("map", "tileset"): "tilesets",
    ("tileset", "tile"): "tiles",
    ("objectgroup", "object"): "objects",
    ("properties", "property"): "properties",
    ("data", "chunk"): "chunks",
    **{(parent, tag): "layers" for parent in ("map", "group") for tag in _LAYER_TYPES},
}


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


def read_document(path: Path) -> Record:
    text = read_text(path).lstrip()
    if not text:
        raise HangtimeError(f"{path}: is empty; save it again from its editor")
    is_xml = text.startswith("<")
    _check_before_parsing(path, text, is_xml=is_xml)
    try:
        fields = _from_xml(ElementTree.fromstring(text)) if is_xml else json.loads(text)
    except RecursionError:
        raise too_deep(str(path)) from None
    except (ElementTree.ParseError, ValueError) as error:
        language = "XML" if is_xml else "JSON"
        raise Record({}, str(path)).damaged(f"is not valid {language} ({error})") from None
    if not isinstance(fields, dict):
        raise HangtimeError(f"{path}: is not from Tiled or LDtk; open a map or a project")
    return Record(fields, str(path))


def linked_file(owner: Record, key: str, folder: Path) -> Path:
    """The file that a field names, which must be there."""
    path = folder / owner.text(key).replace("\\", "/")
    if not os.path.isfile(path):
        raise HangtimeError(
            f"{owner.place}: needs {owner.text(key)}, which is not there; copy it with the level, "
            "or mend the link in the editor"
        )
    return path


def too_deep(place: str) -> HangtimeError:
    return HangtimeError(f"{place}: nests over {MAX_DEPTH} deep; flatten its groups or properties")


def _check_before_parsing(path: Path, text: str, *, is_xml: bool) -> None:
    def count(*marks: str) -> int:
        return sum(map(text.count, marks))

    if not is_xml:
        check_limit(str(path), count("{", "[", '",'), MAX_JSON_ELEMENTS, "tables, lists and texts")
        return
    if count("<!ENTITY", "<!ATTLIST"):
        raise HangtimeError(
            f"{path}: declares XML entities or attributes, which can expand without limit and "
            "which Tiled never writes; remove the DOCTYPE"
        )
    if count("<", "=") > MAX_XML_ELEMENTS:
        raise HangtimeError(
            f"{path}: holds over {MAX_XML_ELEMENTS:,} elements; split it up or, in Tiled, "
            "set the tile layer format to CSV"
        )
    check_limit(str(path), count("<layer", "<group", "<object"), MAX_NAMED, "layers and objects")


def _from_xml(element: ElementTree.Element, depth: int = 0) -> dict[str, Any]:
    if depth > MAX_DEPTH:
        raise RecursionError
    tag = element.tag
    fields: dict[str, Any] = dict(element.attrib)
    if tag in _LAYER_TYPES or not depth:
        fields["type"] = _LAYER_TYPES.get(tag, tag)
    if tag in ("data", "chunk"):
        plain = [tile.get("gid", "0") for tile in element.findall("tile")]
        fields["data"] = ",".join(plain) or element.text or ""
    elif tag == "property":
        fields.setdefault("value", (element.text or "").strip())
    lists: dict[str, list[Any]] = {}
    for child in element:
        if key := _LISTS.get((tag, child.tag)):
            lists.setdefault(key, []).append(_from_xml(child, depth + 1))
        elif child.tag in ("properties", "data"):
            fields |= _from_xml(child, depth + 1)
        elif child.tag in ("polygon", "polyline"):
            points = (point.partition(",") for point in child.get("points", "").split())
            fields[child.tag] = [{"x": x, "y": y} for x, _, y in points]
        elif child.tag in ("ellipse", "capsule", "point"):
            fields[child.tag] = True
        elif child.tag == "image":
            fields |= {f"image{side}": child.get(side) for side in ("width", "height")}
        elif child.tag in ("tileset", "object", "objectgroup", "tileoffset", "text"):
            fields[child.tag] = _from_xml(child, depth + 1)
    return fields | lists
