"""Where each field lies in the Z80's sprite block."""

from collections.abc import Mapping
from types import MappingProxyType

from hangtime.errors import HangtimeError, did_you_mean
from hangtime.export.retro.parts import FRACTION_SUFFIXES, Part
from hangtime.kernel.state import FIELDS

CLASSIC: Mapping[str, int] = MappingProxyType({"x": 0x00, "y": 0x02, "vy": 0x0A})
REST = "rest"  # among the offsets: where the fields that are not named begin
BLOCK_BYTES = 128  # as far as IX reaches
NAMES = (*(field + suffix for field in FIELDS for suffix in ("", *FRACTION_SUFFIXES)), REST)


def lay_out(parts: list[Part], offsets: Mapping[str, int]) -> dict[str, int]:
    """Each part's offset. Those that are not named follow the last that is.

    A name that this profile has no use for is passed over, so that one set of offsets serves
    while a profile is tuned.
    """
    offsets = offsets or CLASSIC
    for name, offset in offsets.items():
        if name not in NAMES:
            choices = [*(part.name for part in parts), REST]
            raise HangtimeError(f"a body has no field {name[:40]!r}; {did_you_mean(name, choices)}")
        if not 0 <= offset < BLOCK_BYTES:
            raise HangtimeError(
                f"the offset {name} = {offset} is out of IX's reach; use 0 to {BLOCK_BYTES - 1}"
            )
    placed: dict[str, int] = {}
    owners: dict[int, str] = {}

    def place(part: Part, offset: int) -> None:
        placed[part.name] = offset
        for byte in range(offset, offset + len(part.bytes)):
            if byte in owners:
                raise HangtimeError(
                    f"the fields {owners[byte]} and {part.name} overlap at offset {byte}; move one "
                    "(x and y take two bytes each)"
                )
            if byte >= BLOCK_BYTES:
                raise HangtimeError(
                    f"the field {part.name} would lie at offset {byte}, past IX's reach of "
                    f"{BLOCK_BYTES - 1}; lower the offsets, or place the others with {REST}=N"
                )
            owners[byte] = part.name

    for part in parts:
        if part.name in offsets:
            place(part, offsets[part.name])
    offset = offsets.get(REST, max(owners, default=-1) + 1)
    for part in parts:
        if part.name not in placed:
            while owners.keys() & range(offset, offset + len(part.bytes)):
                offset += 1
            place(part, offset)
    return placed
