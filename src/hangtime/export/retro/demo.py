"""What the two demos share: a library that keeps their time, and the tables that draw a level."""

from dataclasses import replace

from hangtime.design import retime
from hangtime.errors import HangtimeError
from hangtime.export.job import Job
from hangtime.export.retro.compiler.ranges import BYTE_MASK
from hangtime.export.retro.library import Machine, Source
from hangtime.export.retro.picture import GLYPHS, Picture, shown_kind
from hangtime.export.text import library_name
from hangtime.kernel.constants import ONE, ONE_WAY

LARGEST_FIGURE_PX = 64  # a side: the NES has eight sprites a line, and 64 in all


def libraries(job: Job, machine: Machine) -> dict[str, Source]:
    """By file stem. The last is the demo's, which takes one step in each video frame."""
    sources, fps = {library_name(job): Source(job, machine)}, machine.fps
    if job.profile.fps != fps:
        try:
            retimed = Source(replace(job, profile=retime(job.profile, fps)), machine)
        except HangtimeError as error:
            raise HangtimeError(
                f"once it is retimed for the demo's {fps} Hz, {error}, or leave it as it is with "
                f"--set fps={fps}"
            ) from None
        sources[f"{library_name(job)}_{fps}hz"] = retimed
    return sources


def figure_size(source: Source) -> tuple[int, int]:
    """Of the player as it is drawn, in px."""
    rules = source.fit.rules
    width, height = (-(-size // ONE) for size in (rules.width, rules.height))
    return min(width, LARGEST_FIGURE_PX), min(height, LARGEST_FIGURE_PX)


def row_records(picture: Picture) -> list[tuple[int, int]]:
    """For each row of squares, its row of tiles plus one, and the kinds that show in it."""
    return [(row + 1, BYTE_MASK if is_top else BYTE_MASK - ONE_WAY) for row, is_top in picture.rows]


def demo_values(source: Source, picture: Picture, library: str, look_up: str) -> dict[str, object]:
    """For the templates of both demos."""
    data, glyphs = source.dialect.data, list(GLYPHS)
    width, height = figure_size(source)
    return source.values() | {
        "library": library,
        "look_up": look_up if source.own_tiles else "",
        "picture_left": picture.left,
        "picture_top": picture.top,
        "width": width,
        "height": height,
        "squares_across": len(picture.columns),
        "square_columns": data(b for each in picture.columns for b in each.to_bytes(2, "little")),
        "glyph_of": data(glyphs.index(shown_kind(flags)) for flags in range(BYTE_MASK + 1)),
    }
