"""Streaming columns out of a CSV file as people save them."""

import csv
import re
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TextIO

from hangtime.errors import HangtimeError
from hangtime.files import PathLike, unreadable

SEPARATORS = ",;\t|"
MAX_TITLE_LINES = 100
MAX_LINE_CHARS = 100_000
_DECIMAL_COMMA = re.compile(r"[-+\N{MINUS SIGN}]?\d+,\d+")


def read_columns(
    path: PathLike, required: str, optional: Sequence[str] = ()
) -> Iterator[tuple[int, list[str | None]]]:
    """Each row's line number and its cells, required one first. An absent column gives None.

    The header is the first line that names the required column. `-` reads standard input.
    """
    try:
        source = sys.stdin.fileno() if path == "-" else path
        # Bytes that are not UTF-8 do no harm in a title or in a column that is ignored.
        with open(
            source, encoding="utf-8-sig", errors="replace", newline="", closefd=path != "-"
        ) as file:
            yield from _rows(path, _lines(path, file), [required, *optional])
    except OSError as error:
        raise unreadable(path, error) from None


def parse_number(cell: str) -> float:
    """A number with a decimal point or a decimal comma."""
    try:
        return float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        raise HangtimeError(f"{cell[:20]!r} is not a number; write one like -0.5") from None


def _lines(path: PathLike, file: TextIO) -> Iterator[str]:
    while line := file.readline(MAX_LINE_CHARS):
        if len(line) == MAX_LINE_CHARS:
            raise HangtimeError(
                f"{path}: has a line of over {MAX_LINE_CHARS:,} characters; give a CSV file with "
                "a row a frame"
            )
        yield line


def _find_header(path: PathLike, lines: Iterator[str], required: str) -> tuple[int, str, list[str]]:
    for number, line in enumerate(islice(lines, MAX_TITLE_LINES), 1):
        for separator in SEPARATORS:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            names = [cell.strip().lower() for cell in cells]
            if required in names:
                return number, separator, names
    raise HangtimeError(
        f"{path}: no header names a {required} column; begin with a line like frame,{required} "
        "and save the file as UTF-8 CSV"
    )


def _rows(
    path: PathLike, lines: Iterator[str], wanted: list[str]
) -> Iterator[tuple[int, list[str | None]]]:
    header_line, separator, names = _find_header(path, lines, wanted[0])
    for name in wanted:
        if names.count(name) > 1:
            raise HangtimeError(f"{path}, line {header_line}: two columns are {name}; rename one")
    columns = [names.index(name) if name in names else None for name in wanted]
    width = len(names)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            if not "".join(cells).strip():
                continue
            line = header_line + reader.line_num
            # With one column, a spreadsheet has no semicolon to write and no reason to quote.
            if width == 1 < len(cells) and _DECIMAL_COMMA.fullmatch(",".join(cells).strip()):
                cells = [",".join(cells)]
            if len(cells) != width:
                if "".join(cells[width:]).strip() or len(cells) <= (columns[0] or 0):
                    raise HangtimeError(
                        f"{path}, line {line}: has {len(cells)} cells but the header has {width}; "
                        f"part cells with {separator!r} and quote any that holds one"
                    )
                cells += [""] * (width - len(cells))
            yield line, [None if column is None else cells[column].strip() for column in columns]
    except csv.Error as error:
        line = header_line + reader.line_num
        raise HangtimeError(
            f"{path}, line {line}: {error}; close any open quote just before a separator"
        ) from None
