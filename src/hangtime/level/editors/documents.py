"""Parsing editors' files. Tiled's XML comes out in the shape of its JSON, so one reader serves."""

import json
import os
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from hangtime.errors import HangtimeError
from hangtime.files import read_text
from hangtime.level.budget import check_limit
from hangtime.level.editors.record import MAX_NAMED, Record

# Each takes some hundreds of bytes once it is parsed.
MAX_XML_ELEMENTS = 1_500_000  # tags and attributes
MAX_JSON_ELEMENTS = 3_000_000  # tables, lists and texts
MAX_DEPTH = 100

_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
_LISTS = {
    ("map", "tileset"): "tilesets",
    ("tileset", "tile"): "tiles",
    ("objectgroup", "object"): "objects",
    ("properties", "property"): "properties",
    ("data", "chunk"): "chunks",
    **{(parent, tag): "layers" for parent in ("map", "group") for tag in _LAYER_TYPES},
}


def read_document(path: Path) -> Record:
    text = read_text(path).lstrip()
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
