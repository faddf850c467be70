"""Everything that goes into a JavaScript or a C library, before it is put into words."""

import ast
from array import array
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from hangtime.export.braces.declared import Type, constant_groups, fields_of
from hangtime.export.braces.infer import type_of_constant
from hangtime.export.braces.program import program_for
from hangtime.export.job import Job
from hangtime.export.names import BUTTONS, EVENTS, KINDS, named_constants
from hangtime.kernel import constants
from hangtime.kernel.constants import MAX_SPEED, ONE
from hangtime.kernel.terrain import ARRAY_FIELDS, NUMBER_FIELDS
from hangtime.spawn import feet_of

PUBLIC = (*BUTTONS, *KINDS, *EVENTS)
# What the templates use, whether or not the kernel does.
TEMPLATE_CONSTANTS = (
    *("FRACTION_BITS", "ONE", "MAX_SPEED", "FAR", "WIDTH", "HEIGHT"),
    *("LEVEL_LEFT", "LEVEL_TOP", "LEVEL_TILE"),
)
TEMPLATE_SHAPE_FIELDS = ("flags", "x", "y", "width", "height", "uphill", "rise")


class Constant(NamedTuple):
    name: str
    type: Type
    value: Any  # a number or a tuple of them
    comment: str


class Library:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.terrain = job.terrain
        self.program = program_for(job)
        self.has_own_tiles = job.own_tiles is not None
        tree = ast.Module(list(self.program.values()))
        self._named = named_constants(tree)
        self._attributes = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}

    @property
    def start_feet(self) -> tuple[int, int]:
        return feet_of(self.job.start, self.job.profile.rules)

    def constant_groups(self) -> dict[str, list[Constant]]:
        """The constants that are public or in use, by heading."""
        wanted = {*self._named, *PUBLIC, *TEMPLATE_CONSTANTS}
        wanted |= {"LEVEL_KINDS"} if self.has_own_tiles else {"LEVEL_COLUMNS", "LEVEL_ROWS"}
        if self.has_own_tiles:
            wanted.discard("LEVEL_PIT")  # the game sets it
        groups = {
            heading or "Units.": [self._of_kernel(name, note) for name, note in group.items()]
            for heading, group in constant_groups().items()
        }
        groups["The profile. Speeds are per frame, and rates per frame per frame."] = list(
            self._of_profile()
        )
        groups["The level."] = [
            _described(f"LEVEL_{name.upper()}", "terrain", name, getattr(self.terrain, name))
            for name in NUMBER_FIELDS
        ]
        kept = {title: [c for c in group if c.name in wanted] for title, group in groups.items()}
        return {title: group for title, group in kept.items() if group}

    def _of_kernel(self, name: str, comment: str) -> Constant:
        pad = {button.name: mask for button, mask in (self.job.pad or {}).items()}
        value = pad.get(name, getattr(constants, name))
        if name in pad and not value:
            comment = "not on the pad"
        return Constant(name, type_of_constant(name), value, comment)

    def _of_profile(self) -> Iterator[Constant]:
        rules = self.job.profile.rules
        for name, value in rules._asdict().items():
            if name.upper() in self._named:
                value = self._named[name.upper()].value  # a table of one value has become it
            if isinstance(value, tuple):
                value = value[: rules.last_row + 1]
            yield _described(name.upper(), "rules", name, value)

    def number_arrays(self) -> Mapping[str, "array[int]"]:
        """The terrain's, other than its tiles, that the program reads."""
        arrays = {name: getattr(self.terrain, name) for name in ARRAY_FIELDS if name != "tiles"}
        return {
            name: numbers
            for name, numbers in arrays.items()
            if name in self._attributes and not fields_of("terrain")[name].type.is_record
        }

    def record_arrays(self) -> Iterator[tuple[str, Type, list[str]]]:
        """The name and type of each array of records that is read, and the fields that are."""
        read = self._attributes | {*TEMPLATE_SHAPE_FIELDS}
        for name, field in fields_of("terrain").items():
            if field.type.is_record and name in self._attributes:
                yield (
                    name,
                    field.type,
                    [each for each in fields_of(field.type.name) if each in read],
                )


def _described(name: str, record: str, field_name: str, value: Any) -> Constant:
    field = fields_of(record)[field_name]
    notes = [field.comment] if field.comment else []
    if field.type in (Type.FIXED, Type.POSITION):
        values = value if isinstance(value, tuple) else (value,)
        notes.insert(0, ", ".join(map(_in_pixels, values)))
    return Constant(name, field.type, value, ": ".join(notes))


def _in_pixels(length: int) -> str:
    return "no limit" if length in (MAX_SPEED, constants.FAR) else f"{length / ONE:.7g} px"
