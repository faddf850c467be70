"""Fitting generated lines to the page."""

import re
import textwrap
from collections.abc import Iterable

from hangtime.export.job import Job
from hangtime.export.text import header

LINE_CHARS = 100
BREAKS = (r" (?=[?:] )", r" (?=\|\| )", r" (?=&& )", r"(?<=,) ", r" (?=[-+|] )")  # loosest first


def wrapped(line: str, hang: int = 4) -> list[str]:
    """A statement, broken at its loosest operators or commas if it is too long.

    >>> wrapped("f(" + "a" * 60 + ", " + "b" * 60 + ");")[1][:7]
    '    bbb'
    """
    if len(line) <= LINE_CHARS:
        return [line]
    places = [
        (line.count("(", 0, space.start()) - line.count(")", 0, space.start()), rank, space.start())
        for rank, pattern in enumerate(BREAKS)
        for space in re.finditer(rf"(?<=\S){pattern}", line)
    ]
    if not places:
        return [line]
    cuts = [place[2] for place in places if place[:2] == min(places)[:2]]
    cut = max((cut for cut in cuts if cut <= LINE_CHARS), default=cuts[0])
    indent = " " * (len(line) - len(line.lstrip()) + hang)
    return [*wrapped(line[:cut], 4), *wrapped(indent + line[cut + 1 :], 0)]


def block_comment(lines: list[str], opening: str = "/*") -> list[str]:
    if len(lines) == 1 and len(lines[0]) + len("/**  */") <= LINE_CHARS:
        return [f"{opening} {lines[0]} */"]
    return [opening, *(f" * {line}".rstrip() for line in _filled(lines)), " */"] if lines else []


def header_comment(job: Job) -> str:
    """The first lines inside a file's opening comment."""
    return "\n".join(block_comment(header(job))[1:-1])


def _filled(lines: Iterable[str]) -> list[str]:
    """Text that fits a comment."""
    return [
        part
        for line in lines
        for part in textwrap.wrap(line, LINE_CHARS - 3, subsequent_indent="    ") or [""]
    ]


def number_rows(numbers: Iterable[int], indent: str) -> str:
    text = ", ".join(map(str, numbers)) + ", "
    rows = re.findall(rf"(.{{0,{LINE_CHARS - len(indent) - 1}}},) ", text)
    return "\n".join(indent + row for row in rows)
