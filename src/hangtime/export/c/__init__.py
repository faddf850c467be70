"""The `c` target: a header, a source file, and a program that replays an input file."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from hangtime.errors import HangtimeError
from hangtime.export.braces.declared import Type, fields_of
from hangtime.export.braces.layout import header_comment
from hangtime.export.braces.library import Constant, Library
from hangtime.export.c.level import fits_32_bits, level_arrays, tile_array
from hangtime.export.c.printer import IN_HEADER, CPrinter
from hangtime.export.job import Job, Output
from hangtime.export.names import DEFAULT_PREFIX
from hangtime.export.text import fill, library_name, snippets
from hangtime.kernel.constants import FAR

TEMPLATES = Path(__file__).with_name("templates")


def generate(job: Job) -> Output:
    library = Library(job)
    prefix, name = job.prefix or DEFAULT_PREFIX, library_name(job)
    printer = CPrinter(library.program, prefix, pit_is_variable=library.has_own_tiles)
    functions = printer.functions()
    start_x, start_y = library.start_feet
    values = {
        "name": name,
        "ht": prefix,
        "HT": prefix.upper(),
        "header": header_comment(job),
        "fps": f"{job.profile.fps:g}",
        "own_tiles": library.has_own_tiles,
        "shapes": len(library.terrain.shapes),
        "fits_32_bits": fits_32_bits(library, printer.helpers),
        "start_x": _position(start_x, prefix),
        "start_y": _position(start_y, prefix),
        "demo_pit": _position(library.terrain.pit, prefix),
        "columns": library.terrain.columns,
        "rows": library.terrain.rows,
        "public_constants": _definitions(library, printer, public=True),
        "private_constants": _definitions(library, printer, public=False),
        "body_fields": "\n".join(_body_fields(printer)),
        "body_defaults": "\n".join(_body_defaults()),
        "tiles": tile_array(library),
        "level": level_arrays(library, printer),
        "functions": functions,
    }
    helpers = {*printer.helpers, "shift_down"}  # the templates call that one
    values["helpers"] = snippets(fill(TEMPLATES / "helpers.c", values), helpers)
    templates = {f"{name}.h": "library.h", f"{name}.c": "library.c", "replay.c": "replay.c"}
    if library.has_own_tiles:
        templates["replay_tiles.c"] = "replay_tiles.c"
    files = {file: fill(TEMPLATES / template, values) for file, template in templates.items()}
    _refuse_clashes(prefix, files[f"{name}.h"], files[f"{name}.c"], files["replay.c"])
    return Output(files, "in that folder, run: gcc *.c -o replay && ./replay < inputs.csv")


def _definitions(library: Library, printer: CPrinter, *, public: bool) -> str:
    groups = []
    for heading, group in library.constant_groups().items():
        chosen = [each for each in group if (each.name in IN_HEADER) == public]
        # The header has its own FAR for each width of position.
        if chosen := [each for each in chosen if each.name != "FAR"]:
            lines = _commented((_definition(each, printer), each.comment) for each in chosen)
            groups.append("\n".join((f"/* {heading} */", *lines)))
    return "\n\n".join(groups)


def _definition(constant: Constant, printer: CPrinter) -> str:
    name, value = printer.constant(constant.name), constant.value
    if isinstance(value, tuple):
        items = ", ".join(f"{each}L" for each in value)
        return f"static const {printer.type_name(constant.type)} {name}[] = {{{items}}};"
    if constant.type.is_wide:
        return f"#define {name} {_position(value, printer.prefix)}"
    # An int may have only 16 bits.
    text = f"{value}L" if constant.type in (Type.FIXED, Type.INDEX) else str(value)
    return f"#define {name} {f'({text})' if value < 0 else text}"


def _position(value: int, prefix: str) -> str:
    return f"{prefix.upper()}_FAR" if value == FAR else f"(({prefix}_position){value}L)"


def _body_fields(printer: CPrinter) -> Iterator[str]:
    for name, field in fields_of("body").items():
        if field.opens_group:
            yield ""
        yield from _commented([(f"    {printer.variable(field.type, name)};", field.comment)])


def _body_defaults() -> Iterator[str]:
    for name, field in fields_of("body").items():
        yield f"    body->{name} = {str(field.default).lower()};"


def _commented(lines: Iterable[tuple[str, str]]) -> Iterator[str]:
    return (f"{code} /* {comment} */" if comment else code for code, comment in lines)


def _refuse_clashes(prefix: str, header_text: str, *sources: str) -> None:
    """The header's names must not be among those that the sources keep to themselves."""
    public = set(re.findall(rf"\b(?:{prefix}|{prefix.upper()})_\w+", header_text))
    definition = re.compile(r"^#define (\w+)|^static [\w *]+?(\w+)[(\[;]", re.MULTILINE)
    private = {found[1] or found[2] for source in sources for found in definition.finditer(source)}
    if clashes := sorted(public & private):
        raise HangtimeError(
            f"the prefix {prefix} makes the name {clashes[0]}, which the library already uses; "
            "choose another, like hero"
        )
