"""The `js` target: an ES module with types, a page to play on, and a replayer for Node."""

from collections.abc import Iterator
from pathlib import Path

from hangtime.clock import MAX_CATCH_UP_S
from hangtime.export.braces.declared import Type, fields_of
from hangtime.export.braces.layout import header_comment, wrapped
from hangtime.export.braces.library import Constant, Library
from hangtime.export.job import Job, Output
from hangtime.export.js.level import legend_entries, legend_of, picture, world_entries
from hangtime.export.js.page import page
from hangtime.export.js.printer import JsPrinter
from hangtime.export.names import BUTTONS, EVENTS, KINDS
from hangtime.export.text import fill, library_name, snippets
from hangtime.units import MAX_COORDINATE_PX, exact_decimal

TEMPLATES = Path(__file__).with_name("templates")
NAMESPACES = {"Button": BUTTONS, "Kind": KINDS, "EventKind": EVENTS}


def generate(job: Job) -> Output:
    library = Library(job)
    values = _values(library)
    name = library_name(job)
    files = {
        f"{name}.mjs": fill(TEMPLATES / "library.mjs", values),
        f"{name}.d.mts": fill(TEMPLATES / "library.d.mts", values),
        "replay.mjs": fill(TEMPLATES / "replay.mjs", values),
    }
    scripts = [files[f"{name}.mjs"]]
    if library.has_own_tiles:
        files["replay_tiles.mjs"] = fill(TEMPLATES / "replay_tiles.mjs", values)
        scripts.append(files["replay_tiles.mjs"])
    files["index.html"] = page(library, scripts, TEMPLATES)
    return Output(files, "open index.html to play, or run: node replay.mjs < inputs.csv")


def _values(library: Library) -> dict[str, object]:
    job, terrain = library.job, library.terrain
    printer = JsPrinter(library.program, pit_is_variable=library.has_own_tiles)
    functions = printer.functions()
    legend = legend_of(terrain)
    start_x, start_y = library.start_feet
    return {
        "name": library_name(job),
        "header": header_comment(job),
        "fps": str(job.profile.fps).removesuffix(".0"),
        "max_catch_up_s": MAX_CATCH_UP_S,
        "max_coordinate_px": MAX_COORDINATE_PX,
        "own_tiles": library.has_own_tiles,
        "shapes": terrain.has_shapes,
        "start_x": exact_decimal(start_x),
        "start_y": exact_decimal(start_y),
        "columns": terrain.columns,
        "rows": terrain.rows,
        "demo_pit": exact_decimal(terrain.pit),
        "constants": "\n\n".join(_constants(library)),
        "namespaces": "\n".join(_namespaces("export const {} = Object.freeze({{ {} }});", "{}")),
        "namespace_types": "\n".join(_namespaces("export const {}: Bits<{}>;", '"{}"', " | ")),
        "body_fields": "\n".join(_body_fields()),
        "body_types": "\n".join(_body_types()),
        "legend": legend_entries(legend, "Kind." * library.has_own_tiles),
        "picture": picture(terrain, legend),
        "world": "".join(f"{line}\n" for line in world_entries(library)),
        "helpers": snippets(fill(TEMPLATES / "helpers.mjs", {}), printer.helpers),
        "functions": functions,
    }


def _constants(library: Library) -> Iterator[str]:
    for heading, group in library.constant_groups().items():
        yield "\n".join((f"// {heading}", *map(_definition, group)))


def _definition(constant: Constant) -> str:
    value = list(constant.value) if isinstance(constant.value, tuple) else constant.value
    return _commented(f"const {constant.name} = {value};", constant.comment)


def _namespaces(declaration: str, item: str, between: str = ", ") -> Iterator[str]:
    for namespace, names in NAMESPACES.items():
        yield from wrapped(declaration.format(namespace, between.join(map(item.format, names))), 2)


def _body_fields() -> Iterator[str]:
    for name, field in fields_of("body").items():
        code = f"    {name}: {str(field.default).lower()},"
        yield "\n" * field.opens_group + _commented(code, field.comment)


def _body_types() -> Iterator[str]:
    for name, field in fields_of("body").items():
        if field.comment:
            yield f"  /** {field.comment} */"
        yield f"  {name}: {'boolean' if field.type is Type.BOOL else 'number'};"


def _commented(code: str, comment: str) -> str:
    return f"{code} // {comment}" if comment else code
