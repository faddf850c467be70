"""A body's fields as the game sees them: whole pixels, and each byte of fraction apart."""

from collections.abc import Iterator
from typing import NamedTuple

from hangtime.export.retro.compiler.operations import Byte
from hangtime.export.retro.entries import Compiled
from hangtime.kernel.constants import Fixed, Position
from hangtime.kernel.state import Body

FRACTION_SUFFIXES = ("_sub", "_subsub")  # 256ths, then 65536ths


class Part(NamedTuple):
    """Bytes of a body that go together: a field's whole pixels, or one byte of its fraction."""

    name: str
    field: str
    bytes: list[Byte]


def parts_of(compiled: Compiled, fraction_bytes: int) -> Iterator[Part]:
    """Those that last from one call to the next."""
    for name, field in compiled.unit.fields.items():
        own = compiled.listing.bytes_of.get(field, [])
        fraction = fraction_bytes if Body.__annotations__[name] in (Fixed, Position) else 0
        parts = [Part(name, name, own[fraction:])]
        for index, suffix in zip(reversed(range(fraction)), FRACTION_SUFFIXES, strict=False):
            parts.append(Part(name + suffix, name, own[index : index + 1]))
        yield from (p for p in parts if any(b.bit & compiled.liveness.kept for b in p.bytes))
