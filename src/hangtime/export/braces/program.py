"""The part of the kernel that a library needs, with nothing in it left unused."""

import ast
from collections.abc import Iterable
from graphlib import TopologicalSorter
from pathlib import Path

from hangtime.errors import HangtimeError
from hangtime.export.job import Job
from hangtime.kernel.constants import ONE
from hangtime.specialise.fold import Program, calls_in, fold, names_in
from hangtime.specialise.source import kernel_functions

ENTRIES = ("step", "start", "put_at", "speed_across", "set_vx", "set_vy", "tile_at")
SHAPE_ENTRIES = ("left_of", "top_of")
MAX_RISE_PX = 1 << 20  # the kernel shifts a ramp's height left, and JavaScript has 53 bits


def program_for(job: Job) -> Program:
    """With the game's own tiles, `tile_at` is left for the target's template to supply."""
    terrain = job.terrain
    if (rise := max((shape.rise for shape in terrain.shapes), default=0)) > MAX_RISE_PX * ONE:
        raise HangtimeError(
            f"{job.world.name}: a ramp rises {rise // ONE:,} px, over an export's limit of "
            f"{MAX_RISE_PX:,}; split it into several"
        )
    entries = ENTRIES + SHAPE_ENTRIES * terrain.has_shapes
    program = fold(job.profile.rules, terrain, entries)
    if job.own_tiles is not None:
        del program["tile_at"]
    # Callees come first, so a parameter that is only passed on is found unread in its turn.
    for name, function in program.items():
        _return_directly(function)
        if name not in entries:
            _drop_unread_parameters(function, program)
    return program


def by_file(program: Program) -> dict[Path, list[ast.FunctionDef]]:
    """The functions of each of the kernel's files, with a file after those that it calls into."""
    functions: dict[Path, list[ast.FunctionDef]] = {}
    order: TopologicalSorter[Path] = TopologicalSorter()
    for name, function in program.items():
        path = kernel_functions()[name].path
        functions.setdefault(path, []).append(function)
        called = [kernel_functions()[each].path for each in calls_in(function) if each in program]
        order.add(path, *(each for each in called if each != path))
    return {path: functions[path] for path in order.static_order()}


def _return_directly(function: ast.FunctionDef) -> None:
    """Folding often leaves `gap = f()` and then `return gap`."""
    match function.body:
        case [*rest, ast.Assign([ast.Name(name)], value) as last, ast.Return(ast.Name(result))] if (
            name == result and names_in(function, ast.Load)[name] == 1
        ):
            function.body = [*rest, ast.copy_location(ast.Return(value), last)]


def _drop_unread_parameters(function: ast.FunctionDef, program: Program) -> None:
    parameters = function.args.args
    used = names_in(function, ast.Load) + names_in(function, ast.Store)
    unread = [index for index, each in enumerate(parameters) if each.arg not in used]
    calls = _calls_to(function.name, program.values()) if unread else []
    for index in reversed(unread):
        if not any(any(calls_in(call.args[index])) for call in calls):
            del parameters[index]
            for call in calls:
                del call.args[index]


def _calls_to(name: str, functions: Iterable[ast.FunctionDef]) -> list[ast.Call]:
    return [
        node
        for function in functions
        for node in ast.walk(function)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == name
    ]
