"""Decoding a layer's cells, without ever unpacking more than its size calls for."""

import base64
import json
import sys
import zlib
from array import array
from collections.abc import Sequence
from typing import Any

from hangtime.errors import HangtimeError
from hangtime.level.budget import check_limit
from hangtime.level.editors.documents import Record
from hangtime.level.world import MAX_CELLS, MAX_SIDE_TILES

MAX_LAYER_CELLS = 100_000_000
BYTES_A_CELL = 4
ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def check_sizes(document: Record, sizes: Sequence[tuple[int, int]]) -> None:
    """Refuse the columns and rows that a file claims, before any are decoded."""
    for columns, rows in sizes:
        if columns * rows > MAX_CELLS or max(columns, rows) > MAX_SIDE_TILES:
            raise HangtimeError(
                f"{document.place}: {columns:,} x {rows:,} tiles is over the limit of "
                f"{MAX_CELLS:,} in all and {MAX_SIDE_TILES:,} a side; split the level"
            )
    total = sum(columns * rows for columns, rows in sizes)
    check_limit(document.place, total, MAX_LAYER_CELLS, "cells in all its layers")


def decode_cells(layer: Record, data: Any, count: int) -> array[int]:
    """From a list, or from text in the encoding that the layer states."""
    encoding = layer.text("encoding", "csv")
    if not isinstance(data, str):
        cells = _from_numbers(layer, data)
    elif encoding == "base64":
        cells = _from_base64(layer, data, count)
    elif encoding == "csv":
        _check_count(layer, data.strip().rstrip(",").count(",") + bool(data.strip()), count)
        cells = _from_numbers(layer, data)
    else:
        raise layer.damaged(f"has the unknown encoding {encoding}")
    _check_count(layer, len(cells), count)
    return cells


def _check_count(layer: Record, found: int, count: int) -> None:
    if found != count:
        amount = "more" if found > count else f"{found:,}"
        raise layer.damaged(f"its size calls for {count:,} cells, but its data holds {amount}")


def _from_numbers(layer: Record, data: Any) -> array[int]:
    try:
        return array(
            "I", json.loads(f"[{data.strip().rstrip(',')}]") if type(data) is str else data
        )
    except (TypeError, ValueError, OverflowError, RecursionError):
        raise layer.damaged("its cells must be whole numbers of 0 or more") from None


def _from_base64(layer: Record, text: str, count: int) -> array[int]:
    compression = layer.text("compression")
    limit = (count + 1) * BYTES_A_CELL  # enough to tell that there is too much
    try:
        data = base64.b64decode(text)
        if compression in ("zlib", "gzip"):
            data = zlib.decompressobj(ZLIB_OR_GZIP).decompress(data, limit)
        elif compression == "zstd":
            data = _from_zstandard(data, limit)
        elif compression:
            raise ValueError(f"unknown compression {compression}")
        cells = array("I", data)
    except (ValueError, zlib.error) as error:
        raise layer.damaged(f"its data cannot be decoded ({error})") from None
    if sys.byteorder == "big":
        cells.byteswap()
    return cells


def _from_zstandard(data: bytes, limit: int) -> bytes:
    import zstandard

    try:
        return zstandard.ZstdDecompressor().stream_reader(data).read(limit)
    except zstandard.ZstdError as error:
        raise ValueError(error) from None
