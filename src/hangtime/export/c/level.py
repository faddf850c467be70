"""The level as C arrays."""

from collections.abc import Collection, Iterator
from operator import attrgetter

from hangtime.errors import HangtimeError
from hangtime.export.braces.declared import Type, fields_of
from hangtime.export.braces.layout import number_rows
from hangtime.export.braces.library import Library
from hangtime.export.braces.tiles import tile_rows
from hangtime.export.c.printer import CPrinter
from hangtime.kernel.constants import MAX_SPEED

MAX_CELLS = 1 << 23  # gcc takes about 100 bytes of memory for each
CELLS_PER_LINE = 1000  # C99 promises lines of 4095 characters
# What is left of 32 bits when a body and its probes have gone a frame past the level.
MAX_32_BIT_SPAN = (1 << 31) - 2 * MAX_SPEED


def tile_array(library: Library) -> str:
    terrain = library.terrain
    if terrain.columns * terrain.rows > MAX_CELLS:
        raise HangtimeError(
            f"{library.job.world.name}: {terrain.columns:,} x {terrain.rows:,} tiles is over the C "
            f"export's limit of {MAX_CELLS:,}; export a part of it, with --own-tiles for the game"
        )
    used = set(terrain.tiles)
    cells = {flags: f"{flags}," for flags in used}
    rows = "\n    ".join(tile_rows(terrain, cells, CELLS_PER_LINE))
    return (
        "/* By rows, inside a border one cell wide that stands for everything beyond. */\n"
        f"static const {_type_holding(max(used))} level_tiles[] = {{\n    {rows}\n}};"
    )


def level_arrays(library: Library, printer: CPrinter) -> str:
    """The shapes and their index, each part followed by a blank line."""
    parts = [
        "\n".join(_records(library, printer, name, record, fields))
        for name, record, fields in library.record_arrays()
    ]
    parts += [
        f"static const {_type_holding(max(numbers))} level_{name}[] = {{\n"
        f"{number_rows(numbers, printer.INDENT)}\n}};"
        for name, numbers in library.number_arrays().items()
    ]
    return "".join(f"{part}\n\n" for part in parts)


def _records(
    library: Library, printer: CPrinter, name: str, record: Type, fields: list[str]
) -> Iterator[str]:
    yield f"{printer.type_name(record)} {{"
    for each in fields:
        field = fields_of(record.name)[each]
        comment = field.comment and f" {printer.comment(field.comment)}"
        yield f"    {printer.variable(field.type, each)};{comment}"
    yield "};\n"
    yield f"static const {printer.type_name(record)} level_{name}[] = {{"
    rows = list(map(attrgetter(*fields), getattr(library.terrain, name)))
    for row in rows or [(0,) * len(fields)]:  # C has no empty arrays
        yield f"    {{{', '.join(map(_number, row))}}},"
    yield "};"


def _number(value: int) -> str:
    return f"{value:d}L" if abs(value) >> 15 else f"{value:d}"


def _type_holding(largest: int) -> str:
    return "uint8_t" if largest < 1 << 8 else "uint16_t" if largest < 1 << 16 else "int32_t"


def fits_32_bits(library: Library, helpers: Collection[str]) -> bool:
    """Whether every place in the level, and every distance across it, does."""
    terrain = library.terrain
    start_x, start_y = library.start_feet
    across = [0, start_x, terrain.left, terrain.left + terrain.columns * terrain.tile]
    down = [0, start_y, terrain.top, terrain.top + terrain.rows * terrain.tile]
    for shape in terrain.shapes:
        across += shape.min_x, shape.max_x
        down += shape.min_y, shape.max_y
    span = max(max(across) - min(across), max(down) - min(down))
    # The kernel also takes a shape's size from a place.
    largest = max((max(shape.width, shape.height) for shape in terrain.shapes), default=0)
    reach = library.job.profile.rules.reach + terrain.carry_reach + largest
    # Only ramps shift a position up.
    return span + reach <= MAX_32_BIT_SPAN and "shift_up" not in helpers
