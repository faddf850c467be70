"""Reading profiles: presets, TOML files with a `base`, and `key=value` assignments."""

import os
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from hangtime.errors import HangtimeError, did_you_mean
from hangtime.files import PathLike, read_text, read_toml, with_suffixes
from hangtime.profile.profile import Profile, checked
from hangtime.profile.setting import Value

FORMAT_VERSION = 1
HEADER_KEYS = ("format", "base", "description")
MAX_BASES = 16
MAX_PROFILE_BYTES = 1 << 20
PRESETS = Path(__file__).with_name("presets")

type ProfileLike = Profile | PathLike


def preset_names() -> list[str]:
    return sorted(path.stem for path in PRESETS.iterdir() if path.suffix == ".toml")


def load_profile(profile: ProfileLike, changes: Mapping[str, object] | None = None) -> Profile:
    """A preset by name or a TOML file by path, with any settings changed.

    >>> load_profile("nes", {"jump.gravity": 2})["jump.gravity"]
    2
    """
    if not isinstance(profile, Profile | str | os.PathLike):
        raise HangtimeError(
            f"a profile is a preset's name, a path or a Profile, not a {type(profile).__name__}; "
            'start from a preset, as in load_profile("modern", {"jump.speed": 6})'
        )
    loaded = profile if isinstance(profile, Profile) else _load(profile, Path(), ())
    return loaded.replace(changes) if changes else loaded


def parse_assignments(assignments: Iterable[str]) -> dict[str, Value]:
    """Settings from texts like `jump.speed=6`. A value is TOML, but text needs no quotes."""
    changes = {}
    for assignment in assignments:
        key, equals, text = (part.strip().lower() for part in assignment.partition("="))
        try:
            if not equals:
                raise HangtimeError("has no value; write it like jump.speed=6")
            changes[key] = checked(key, _parse_value(text))
        except HangtimeError as error:
            raise HangtimeError(f"--set {assignment}: {error}") from None
    return changes


def _parse_value(text: str) -> object:
    for parse in (float, lambda text: tomllib.loads(f"value = {text}")["value"]):
        try:
            return parse(text)
        except (ValueError, RecursionError):
            continue
    return text


def flatten(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Dotted keys, in lower case, and their values."""
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from ((f"{key}.{name}".lower(), each) for name, each in value.items())
        else:
            yield key.lower(), value


def _load(source: PathLike, folder: Path, children: tuple[Path, ...]) -> Profile:
    presets = preset_names()
    is_preset = isinstance(source, str) and source.lower() in presets
    path = PRESETS / f"{str(source).lower()}.toml" if is_preset else folder / source
    if not os.path.exists(path):
        place = f"{_place(children[-1], 'base')}: base " if children else ""
        names = with_suffixes(path) or presets
        mend = "check the name and the folder." if path.suffix else did_you_mean(path.name, names)
        raise HangtimeError(
            f"{place}{source}: is neither a file nor a preset; {mend} "
            f"The presets are {', '.join(presets)}"
        )
    if len(children) > MAX_BASES or any(path.resolve() == child.resolve() for child in children):
        raise HangtimeError(
            f"{children[-1]}: its base leads back to itself or past {MAX_BASES} others; "
            'end the chain with a preset, like base = "modern"'
        )

    values: dict[str, Any] = {}
    for key, value in flatten(read_toml(path, MAX_PROFILE_BYTES)):
        try:
            if key in values:
                raise HangtimeError(f"{key} is set twice; keep one")
            values[key] = _checked_header(key, value) if key in HEADER_KEYS else checked(key, value)
        except HangtimeError as error:
            raise HangtimeError(f"{_place(path, key)}: {error}") from None
    header = {key: values.pop(key) for key in HEADER_KEYS if key in values}
    base = _load(header["base"], path.parent, (*children, path)) if "base" in header else None
    try:
        return Profile(
            values,
            base=base,
            name=path.stem,
            description=header.get("description", ""),
            path=None if is_preset else path.absolute(),
            is_preset=is_preset,
        )
    except HangtimeError as error:
        raise HangtimeError(f"{path}: {error}") from None


def _checked_header(key: str, value: object) -> object:
    if key == "format":
        if not isinstance(value, int | float):
            raise HangtimeError(f"format must be a number; write format = {FORMAT_VERSION}")
        if value != FORMAT_VERSION:
            raise HangtimeError(
                f"this Hangtime reads format {FORMAT_VERSION} only; upgrade it to open this file"
            )
        return value
    if not isinstance(value, str) or "\0" in value:
        raise HangtimeError(f"{key} must be text; put it in quotes")
    if key == "description":
        return value
    if not value:
        raise HangtimeError("base is empty; name a preset or a file, or remove the line")
    return value.replace("\\", "/")  # a file from Windows must open anywhere


def _place(path: Path, key: str) -> str:
    """The file and, as far as a look at its lines can tell, where the key is set."""
    section = ""
    for number, line in enumerate(read_text(path).lower().split("\n"), 1):
        name = line.partition("#")[0].partition("=")[0].replace(" ", "").replace('"', "").strip()
        if name.startswith("["):
            section = name.strip("[]")
        if key in (section, f"{section}.{name}".lstrip(".")):
            return f"{path}, line {number}"
    return str(path)
