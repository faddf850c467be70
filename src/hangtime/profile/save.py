"""Writing a profile as TOML, keeping the comments and order of a file that is already there."""

import os
from collections.abc import Iterator, MutableMapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from hangtime.errors import HangtimeError
from hangtime.files import read_bytes, read_text, refuse_to_replace, write_file
from hangtime.profile.load import FORMAT_VERSION, MAX_PROFILE_BYTES
from hangtime.profile.profile import Profile, checked
from hangtime.profile.setting import Value
from hangtime.profile.settings import SETTINGS

type Table = MutableMapping[str, Any]


def save_profile(profile: Profile, path: Path, *, force: bool = False) -> None:
    refuse_to_replace(path, force)
    template = path if os.path.isfile(path) else profile.path
    text = to_toml(profile, path, template)
    if template and os.path.isfile(template) and b"\r\n" in read_bytes(template, MAX_PROFILE_BYTES):
        text = text.replace("\n", "\r\n")
    write_file(path, text, force=force)


def to_toml(profile: Profile, path: Path | None = None, template: Path | None = None) -> str:
    """The text of a file at `path`, laid out like the file at `template`."""
    base, values = _base_and_values(profile, path)
    document = _layout(template)
    header = {"format": FORMAT_VERSION, "base": base}
    if profile.description and not profile.is_preset:
        header["description"] = profile.description
    wanted = {key: value for key, value in header.items() if value}
    wanted |= {key: values[key] for key in SETTINGS if key in values}

    for table, name, key in list(_entries(document)):
        if key in wanted:
            if not _says(table[name], key, value := wanted.pop(key)):
                table[name] = toml_item(value)
        elif key != "description":
            del table[name]
    for key, value in wanted.items():
        group, _, name = key.rpartition(".")
        _section(document, group)[name] = toml_item(value)
    return tomlkit.dumps(document)


def _base_and_values(profile: Profile, path: Path | None) -> tuple[str, dict[str, Value]]:
    """The nearest base that the file can name, and everything set on top of that."""
    values: dict[str, Value] = {}
    layer: Profile | None = profile
    while layer is not None:
        if layer.is_preset:
            return layer.name, values
        if layer is not profile and path and layer.path and _can_name(layer.path, path):
            return Path(os.path.relpath(layer.path, path.parent)).as_posix(), values
        values = layer.own | values
        layer = layer.base
    return "", values


def _can_name(base: Path, path: Path) -> bool:
    """A file cannot be its own base, and no relative path leads to another drive."""
    return base.resolve() != path.resolve() and base.anchor == path.absolute().anchor


def _layout(template: Path | None) -> tomlkit.TOMLDocument:
    try:
        text = read_text(template, MAX_PROFILE_BYTES) if template else ""
        # tomlkit would join a new line on to an unfinished last one.
        return tomlkit.parse(text and text.removesuffix("\n") + "\n")
    except (HangtimeError, TOMLKitError):
        return tomlkit.document()  # gone, or not TOML: there is no layout to keep


def _entries(document: Table) -> Iterator[tuple[Table, str, str]]:
    """Each value's table, its name there, and its dotted key."""
    for group, value in document.items():
        if isinstance(value, MutableMapping):
            yield from ((value, name, f"{group}.{name}".lower()) for name in value)
        else:
            yield document, group, group.lower()


def _section(document: Table, group: str) -> Table:
    if not group:
        return document
    name = next((name for name in document if name.lower() == group), group)
    section: Table = document.setdefault(name, tomlkit.table())
    return section


def _says(item: Any, key: str, value: object) -> bool:
    """Whether the user's own spelling already means this value."""
    plain = item.unwrap() if hasattr(item, "unwrap") else item
    try:
        return bool((checked(key, plain) if key in SETTINGS else plain) == value)
    except HangtimeError:
        return False


def toml_item(value: object) -> object:
    if not isinstance(value, tuple):
        return value
    rows = tomlkit.array()
    for row in value:
        table = tomlkit.inline_table()
        table.update(row._asdict())
        rows.append(table)
    return rows.multiline(bool(value))
