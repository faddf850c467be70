"""Text in generated files: headers, templates, and users' names kept harmless."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path, PureWindowsPath

from hangtime import __version__
from hangtime.export.job import Job
from hangtime.profile.settings import SETTINGS

MAX_NAME_CHARS = 60


def plain(name: str) -> str:
    r"""A user's name, cut down to what is harmless in a comment or a string on any target.

    >>> plain('Caf\u00e9 */ "2"\n</script>')
    'Caf_ __ _2____script_'
    """
    return re.sub(r"[^A-Za-z0-9 _.,()+#=-]", "_", name[:MAX_NAME_CHARS])


def short_name(name: str) -> str:
    """A level's or a profile's name without its folders, which mean nothing to a player."""
    return PureWindowsPath(name).name or name  # it takes either kind of slash


def library_name(job: Job) -> str:
    """The stem of the library's files."""
    return f"{job.prefix}_movement" if job.prefix else "hangtime"


def header(job: Job) -> list[str]:
    """What was exported, and the settings that repeat it. Lines for any target's comment."""
    profile = job.profile
    level = f'the level "{plain(short_name(job.world.name))}"'
    settings = [f"  {key} = {_toml(profile[key])}" for key in SETTINGS if profile.is_set(key)]
    return [
        f"Platformer movement, exported by Hangtime {__version__} from the profile "
        f'"{plain(short_name(profile.name))}"',
        f"for {level if job.own_tiles is None else "the game's own tiles"}. "
        f"It moves as the profile does in Python, frame for frame.",
        "To change it, change the profile and export again: some constants follow from others.",
        "",
        *(["The profile:", *settings] if settings else ["The profile has the default settings."]),
    ]


def _toml(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case str():
            return f'"{value}"'
        case tuple():
            rows = (", ".join(f"{k} = {_toml(v)}" for k, v in r._asdict().items()) for r in value)
            return f"[{', '.join(f'{{ {row} }}' for row in rows)}]"
    return str(value).removesuffix(".0")


def fill(template: Path, values: Mapping[str, object]) -> str:
    """A template with each `{{name}}` replaced. What is put in is never searched again.

    Lines from `{{if name}}` to `{{end}}` stay only if that value is true; `{{if not name}}` is
    the opposite. These do not nest.
    """

    def section(match: re.Match[str]) -> str:
        return match[3] if bool(values[match[2]]) != bool(match[1]) else ""

    text = template.read_text(encoding="utf-8")
    text = re.sub(r"(?ms)^\{\{if (not )?(\w+)\}\}\n(.*?)^\{\{end\}\}\n", section, text)
    return re.sub(r"\{\{(\w+)\}\}", lambda match: str(values[match[1]]), text)


def snippets(source: str, wanted: Collection[str]) -> str:
    """Of functions parted by blank lines, those with the wanted names, each with its blank line."""
    functions = source.strip().split("\n\n")
    names = [re.findall(r"(?m)^\w[^(]*?(\w+)\(", function)[0] for function in functions]
    return "".join(
        f"{text}\n\n" for name, text in zip(names, functions, strict=True) if name in wanted
    )
