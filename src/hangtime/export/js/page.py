"""The demo: one file with the library inside it, as a page on disk may not import modules."""

import html
import json
import re
from collections.abc import Sequence
from pathlib import Path

from hangtime.export.braces.library import Library
from hangtime.export.text import fill, short_name
from hangtime.picture import palette

PARTS = {"style": "page.css", "input": "input.js", "drawing": "drawing.js", "game": "game.js"}


def page(library: Library, modules: Sequence[str], templates: Path) -> str:
    job, rules = library.job, library.job.profile.rules
    colours = {
        name.lower(): palette.to_hex(colour)
        for name, colour in vars(palette).items()
        if name.isupper() and isinstance(colour[0], int)
    }
    values = {
        "profile": _as_text(short_name(job.profile.name)),
        "level": _as_text(short_name(job.world.name)),
        "colours": json.dumps(colours, indent=2),
        "colour_variables": " ".join(f"--{name}: {value};" for name, value in colours.items()),
        "own_tiles": library.has_own_tiles,
        "columns": job.world.columns,
        "rows": job.world.rows,
        "endless": json.dumps(job.world.edges.sides != "wall"),
        "can_run": rules.sprint_speed,
        "can_dash": rules.dash_speed,
        "modules": "\n".join(map(_as_script, modules)),
    }
    parts = {name: fill(templates / file, values).strip() for name, file in PARTS.items()}
    return fill(templates / "index.html", values | parts)


def _as_text(name: str) -> str:
    return html.escape(name).encode("ascii", "xmlcharrefreplace").decode()


def _as_script(module: str) -> str:
    """A module that takes its imports from `globalThis.hangtime`, and adds its exports to it."""
    exported = ", ".join(re.findall(r"(?m)^export \w+ (\w+)", module))
    source = re.sub(r"(?m)^import (\{.*\}) from .*;$", r"const \1 = hangtime;", module)
    return (
        f'<script type="module">\n{source}\n'
        f"globalThis.hangtime = {{ ...globalThis.hangtime, {exported} }};\n</script>"
    )
