"""Every setting with its help: as a profile to print, and as the manual's reference tables."""

from itertools import groupby

import tomlkit

from hangtime.profile.load import FORMAT_VERSION
from hangtime.profile.profile import Profile
from hangtime.profile.save import toml_item
from hangtime.profile.settings import SETTINGS


def annotated_toml(profile: Profile) -> str:
    """A whole profile that needs no base. Settings left at their default are commented out."""
    lines = [f"format = {FORMAT_VERSION}"]
    if profile.description:
        lines.append(f"description = {_spelled(profile.description)}")
    for group, settings in groupby(SETTINGS.values(), key=lambda setting: setting.group):
        if group:
            lines += ["", f"[{group}]"]
        for setting in settings:
            line = f"{setting.key.rpartition('.')[2]} = {_spelled(profile[setting.key])}"
            line = line if profile.is_set(setting.key) else f"# {line}"
            unit = f"{setting.unit.replace('²', '^2')}. " if setting.unit.startswith("px") else ""
            lines.append(f"{line:36} # {unit}{setting.help}")
    return "\n".join(lines) + "\n"


def reference_tables() -> str:
    """Markdown, with a table for each group of settings."""
    lines = []
    for group, settings in groupby(SETTINGS.values(), key=lambda setting: setting.group):
        lines += [
            f"### {group or 'General'}",
            "",
            "| Key | Default | Takes | Does |",
            "|---|---|---|---|",
        ]
        for setting in settings:
            default = setting.follows or _spelled(setting.default)
            lines.append(f"| `{setting.key}` | `{default}` | {setting.allowed} | {setting.help} |")
        lines.append("")
    return "\n".join(lines)


def _spelled(value: object) -> str:
    return tomlkit.dumps({"value": toml_item(value)}).removeprefix("value = ").rstrip()
