"""The second intermediate form: operations on single bytes, joined by a carry."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from hangtime.export.retro.compiler.words import Enter, Exit, Label, Note, Routine, Variable


@dataclass(eq=False, slots=True)
class Byte:
    variable: Variable
    index: int  # 0 is the lowest
    bit: int  # stands for it in a set of bytes


class Immediate(NamedTuple):
    value: int | None  # None if only the assembler knows it
    name: str | None = None  # of the constant that it is a byte of
    place: int = 0  # in that constant, from its lowest byte


class Register(Enum):
    ACCUMULATOR = auto()


type Operand = Byte | Immediate | Register
ACCUMULATOR = Register.ACCUMULATOR
CARRY_BIT = 1


class Code(Enum):
    MOVE = auto()
    ADD = auto()
    ADD_CARRY = auto()
    SUBTRACT = auto()
    SUBTRACT_BORROW = auto()
    AND = auto()
    OR = auto()
    SIGN = auto()  # 0 or 255, after the first operand's top bit
    SHIFT = auto()  # the low byte of the pair (first, second), shifted right
    SHIFT_SIGNED = auto()  # the first operand, shifted right with its sign
    TABLE = auto()  # the entry that the first operand gives the index of
    TILE = auto()  # the low byte of a cell's flags
    TILE_HIGH = auto()  # straight after that, their high byte


SETS_CARRY = frozenset((Code.ADD, Code.ADD_CARRY, Code.SUBTRACT, Code.SUBTRACT_BORROW))
NEEDS_CARRY = frozenset((Code.ADD_CARRY, Code.SUBTRACT_BORROW))
COMMUTES = frozenset((Code.ADD, Code.ADD_CARRY, Code.AND, Code.OR))


@dataclass(slots=True)
class Operation:
    code: Code
    target: Byte | Register | None  # None if only the carry is wanted
    first: Operand | None = None
    second: Operand | None = None
    shift: int = 0
    table: str = ""
    carry_is_read: bool = True


class Test(Enum):
    EQUAL = auto()  # the two operands
    BORROW = auto()  # from the subtraction before it
    NEGATIVE = auto()  # the first operand or, with none, the subtraction before it
    LESS = auto()  # the first operand, as the top of a signed difference that may have overflowed


@dataclass(slots=True)
class Goto:
    """A jump, made if the test has that truth, or always if there is no test."""

    label: Label
    test: Test | None = None
    truth: bool = True
    first: Operand | None = None
    second: Operand | None = None


@dataclass(slots=True)
class Invoke:
    routine: Routine


type Step = Operation | Goto | Invoke | Label | Note | Enter | Exit


@dataclass
class Listing:
    """A whole library."""

    code: dict[Routine, list[Step]]
    """Each routine before those that it calls."""
    entries: list[Routine]
    bytes_of: dict[Variable, list[Byte]]
    tile_arguments: list[Byte]
    tables: dict[str, list[int]]
    constants: dict[str, int]


def bits_of(*operands: Operand | None) -> int:
    bits = 0
    for operand in operands:
        if isinstance(operand, Byte):
            bits |= operand.bit
    return bits
