"""The first intermediate form: whole numbers of any size, branches and labels."""

import ast
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hangtime.export.retro.compiler.ranges import BYTE_MASK, Range
from hangtime.specialise.simplify import ARITHMETIC

TEMPORARY = "temp"  # the name of any variable that the kernel does not name
UNKNOWN = Range(0, -1)  # until `narrow` has run

type Operator = type[ast.operator]
type Relation = Literal["<", ">=", "==", "!="]
OPPOSITE: dict[Relation, Relation] = {"<": ">=", ">=": "<", "==": "!=", "!=": "=="}


@dataclass(eq=False)
class Variable:
    name: str
    is_field: bool = False
    bounds: Range | None = None
    """What its type promises of any sum that is stored in it."""
    range: Range = UNKNOWN
    """Of all that it ever holds."""


@dataclass(frozen=True)
class Number:
    value: int
    name: str | None = None  # begins with "-" for the negative of a named constant

    @property
    def range(self) -> Range:
        return Range(self.value, self.value)


@dataclass(frozen=True)
class PadMask:
    """A button's bits, which are left for the assembler to fill in."""

    name: str
    range = Range(0, BYTE_MASK)


@dataclass(frozen=True)
class Argument:
    """The byte that the game passes in the accumulator."""

    range = Range(0, BYTE_MASK)


@dataclass(frozen=True)
class Read:
    variable: Variable
    range: Range = UNKNOWN


@dataclass(frozen=True)
class Binary:
    op: Operator
    left: "Expression"
    right: "Expression"
    range: Range = UNKNOWN


@dataclass(frozen=True)
class TableEntry:
    name: str
    values: tuple[int, ...]
    index: "Expression"

    @property
    def range(self) -> Range:
        return Range(min(self.values), max(self.values))


@dataclass(frozen=True)
class TileFlags:
    """What is in the cell that `Unit.column` and `Unit.row` name."""

    range: Range


type Expression = Number | PadMask | Argument | Read | Binary | TableEntry | TileFlags
ZERO = Number(0)


class Counter(NamedTuple):
    """The variable that a loop counts with, and the furthest that it goes."""

    variable: Variable
    limit: Expression


@dataclass(eq=False)
class Label:
    name: str
    counter: Counter | None = None  # at the top of a loop


class Assign(NamedTuple):
    target: Variable
    value: Expression
    bounds: Range | None = None


class Branch(NamedTuple):
    relation: Relation
    left: Expression
    right: Expression
    label: Label


class Jump(NamedTuple):
    label: Label


class Call(NamedTuple):
    routine: "Routine"


class Note(NamedTuple):
    """A comment: one of the kernel's own or, with a depth, the statement that follows."""

    text: str
    depth: int | None = None


class Enter(NamedTuple):
    """Begins a function that has one caller. It is optimised in place, and listed apart."""

    name: str
    docstring: tuple[str, ...]


class Exit(NamedTuple):
    """Ends what `Enter` began."""


type Instruction = Assign | Branch | Jump | Label | Call | Note | Enter | Exit


@dataclass(eq=False)
class Routine:
    name: str
    docstring: tuple[str, ...] = ()
    parameters: list[Variable] = field(default_factory=list)
    result: Variable | None = None
    code: list[Instruction] = field(default_factory=list)


@dataclass
class Unit:
    """A whole library."""

    fields: dict[str, Variable]
    column: Variable
    row: Variable
    entries: list[Routine] = field(default_factory=list)


def binary(op: Operator, left: Expression, right: Expression) -> Expression:
    """An operation, with any constants in a chain of sums gathered into one."""
    match left, right:
        case Number(0), Number(value, str(name)) if op is ast.Sub:
            return Number(-value, name[1:] if name[0] == "-" else f"-{name}")
        case Number(first), Number(second):
            return Number(ARITHMETIC[op](first, second))
        case _, Number(0) if op in (ast.Add, ast.Sub, ast.BitOr, ast.LShift, ast.RShift):
            return left
        case Binary(ast.Add | ast.Sub as inner, rest, Number() as first), Number() if op in (
            ast.Add,
            ast.Sub,
        ):
            return binary(inner, rest, binary(ast.Add if inner is op else ast.Sub, first, right))
        case _, Number(value, None) if value < 0 and op in (ast.Add, ast.Sub):
            return Binary(ast.Sub if op is ast.Add else ast.Add, left, Number(-value))
    return Binary(op, left, right)


def variables_in(value: Expression) -> set[Variable]:
    match value:
        case Read(variable):
            return {variable}
        case Binary(_, left, right):
            return variables_in(left) | variables_in(right)
        case TableEntry(index=index):
            return variables_in(index)
    return set()
