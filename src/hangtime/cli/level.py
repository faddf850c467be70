"""`hangtime level`"""

import json
from argparse import ArgumentParser, Namespace
from textwrap import fill, indent, shorten
from typing import TYPE_CHECKING, Any

from hangtime import extras
from hangtime.cli.level_options import add_level_options, reading_from
from hangtime.cli.options import add_force_option, add_profile_options, profile_from
from hangtime.files import refuse_to_replace
from hangtime.level.load import bundled_levels
from hangtime.level.reading import Reading, Use, amount, in_px
from hangtime.level.roles import ROLES, kind_for
from hangtime.profile.profile import Profile
from hangtime.units import Rect

if TYPE_CHECKING:
    from hangtime.picture import Picture

LINE_WIDTH = 100
CAPTION_WIDTH = 50
HINTS = {
    "start": "none; mark one, or add --start left, --start COLUMN,ROW or --start NAME",
    "goal": "none; mark one, or add --goal right, --goal COLUMN,ROW or --goal NAME",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "level",
        nargs="?",
        metavar="LEVEL",
        help="a text, TOML or Tiled file, or world.ldtk#Name; without one, list the bundled levels",
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_argument("--picture", metavar="F.png", help="draw what was taken for what")
    parser.add_argument("-o", "--output", metavar="F.toml", help="save it in Hangtime's own format")
    add_force_option(parser)
    add_profile_options(parser)
    add_level_options(parser)


def run(args: Namespace) -> int:
    if args.level is None:
        print("\n".join(bundled_levels()))
        return 0
    for path in (args.picture, args.output):
        if path:
            refuse_to_replace(path, args.force)
    reading = reading_from(args, args.level)
    if args.output:
        from hangtime.level.save import save_level

        save_level(reading.settled(), args.output, force=args.force)
    if args.picture:
        extras.require("studio", "a picture", "PIL")
        _draw(reading, profile_from(args)).save(args.picture, force=args.force)
    print(json.dumps(_facts(reading)) if args.json else _account(reading))
    return 0


def _facts(reading: Reading) -> dict[str, Any]:
    world = reading.world
    return {
        "level": world.name,
        "format": reading.format,
        "width": reading.size[0],
        "height": reading.size[1],
        "tile": world.tile,
        "origin": world.rect[:2],
        "solid_cells": reading.solid_cells,
        "start": world.start,
        "roles": [use._asdict() for use in reading.uses if use.role],
        "unused": [use._asdict() for use in reading.uses if not use.role],
        "markers": len(world.markers),
        "unclear": [
            {"problem": problem, "options": dict(choices)} for problem, choices in reading.questions
        ],
        "approximations": world.approximations,
        "notes": reading.notes,
        "files": [str(file) for file in reading.files if file.exists()],
    }


def _account(reading: Reading) -> str:
    world = reading.world
    lines = [
        f"{world.name}: {reading.format} level, {reading.size[0]} x {reading.size[1]} tiles of "
        f"{world.tile:g} px, {reading.solid_cells} solid cells",
        "",
    ]
    for role in (*ROLES, ""):
        sources = [_described(use) for use in reading.uses if use.role == role]
        if role == "start" and world.start:
            sources = [*sources, f"feet at {in_px(world.start)}"]
        if text := ", ".join(sources) or HINTS.get(role):
            lines.append(_entry(role or "no role", text))
    lines += [_entry("note", note) for note in reading.notes]
    lines += [_entry("inexact", line) for line in world.approximations]
    for question in reading.questions:
        lines += ["", "Other commands will stop with this:", indent(str(question), "  ")]
    return "\n".join(lines)


def _described(use: Use) -> str:
    count = amount(use.cells, use.objects)
    return f"{use.source} ({count})" if count else use.source


def _entry(heading: str, text: str) -> str:
    first = f"{heading:{max(map(len, ROLES)) + 2}}"
    return fill(
        text,
        LINE_WIDTH,
        initial_indent=first,
        subsequent_indent=" " * len(first),
        break_on_hyphens=False,
    )


def _draw(reading: Reading, profile: Profile) -> "Picture":
    """The level, with a body at its start to show the scale, over a legend of its sources."""
    from hangtime.picture import Picture, palette
    from hangtime.picture.blocks import flat_colour

    picture = Picture(reading.world)
    if start := reading.world.start:
        width, height = profile["body.width"], profile["body.height"]
        picture.body(Rect(start[0] - width / 2, start[1] - height, width, height))
    colours = {"start": palette.PLAYER, "moving": palette.PATH}
    entries = []
    for role in ROLES:
        sources = [use.source for use in reading.uses if use.role == role]
        if sources and role != "ignore":
            caption = shorten(f"{role}: {', '.join(sources)}", CAPTION_WIDTH, placeholder=" ...")
            entries.append((caption, colours.get(role) or flat_colour(kind_for([role]))))
    if reading.world.markers:
        entries.append(("marker", palette.MARKER))
    if reading.questions:
        entries.append(("roles are unclear: see hangtime level", palette.MUTED))
    picture.legend(entries)
    return picture
