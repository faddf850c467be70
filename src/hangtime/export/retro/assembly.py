"""What the two back ends share: names, comments, routines, and what the accumulator holds."""

from abc import ABC, abstractmethod
from itertools import count
from typing import ClassVar

from hangtime.export.retro.compiler.allocate import allocate
from hangtime.export.retro.compiler.operations import (
    ACCUMULATOR,
    Byte,
    Code,
    Goto,
    Immediate,
    Invoke,
    Operand,
    Operation,
    Step,
)
from hangtime.export.retro.compiler.ranges import BYTE_BITS
from hangtime.export.retro.compiler.words import TEMPORARY, Enter, Exit, Label, Note
from hangtime.export.retro.entries import Compiled
from hangtime.export.retro.lines import Instruction, Line, with_useful_notes
from hangtime.export.retro.parts import parts_of

COLUMN_SLOTS, ROW_SLOTS = (0, 2), (1, 3)  # where the tile look-up finds them, low byte first
# Names that the templates use, after the prefix.
RESERVED = (
    "work",
    "cell",
    "tile_at",
    "cell_at",
    "look_up",
    "level",
    "rows",
    "kinds",
    "column_hi",
    "row_hi",
)


class Assembly(ABC):
    """A compiled library, spelt for one processor."""

    CALL: ClassVar[str]
    JUMP: ClassVar[str]
    RETURN: ClassVar[str]
    BYTE_OPERATORS: ClassVar[tuple[str, ...]]
    """Those that pick a constant's bytes, from the lowest."""
    REGISTERS: ClassVar[str] = ""
    """Those that stand for the first slots."""
    OWN_TILE_AT: ClassVar[str]
    """What to call to reach the game's own look-up."""

    def __init__(
        self, compiled: Compiled, prefix: str, fraction_bytes: int, own_tiles: bool
    ) -> None:
        listing, liveness, unit = compiled
        self.prefix = prefix
        self.tile_at = f"{prefix}_{self.OWN_TILE_AT if own_tiles else 'tile_at'}"
        self.tables = listing.tables
        self.parts = list(parts_of(compiled, fraction_bytes))
        self.constants: dict[str, int] = {}
        """The named ones that the code uses."""
        self.working: dict[str, str] = {}
        """The address of each named byte of working memory."""
        self._values = listing.constants
        self._part_of = {byte: part for part in self.parts for byte in part.bytes}
        self._taken = {*RESERVED, *(part.name for part in self.parts)}
        self._taken |= {f"{part.name}_hi" for part in self.parts}
        self._names: dict[object, str] = {}
        self._bytes_of = listing.bytes_of
        pinned: dict[Byte, int] = {}
        for variable, slots in (unit.column, COLUMN_SLOTS), (unit.row, ROW_SLOTS):
            self._name(variable, variable.name)
            pinned |= zip(listing.bytes_of[variable], slots, strict=False)
        self.slots = allocate(listing, liveness, pinned)
        self._pinned = pinned

        self._routines: list[list[Line]] = []
        for routine in listing.code:
            self._name(routine, routine.name)
        for routine in dict.fromkeys([*listing.entries, *listing.code]):
            self._routine(self._names[routine], routine.docstring, listing.code[routine])

    @property
    def text(self) -> str:
        return "\n\n".join("\n".join(map(str, lines)) for lines in self._routines)

    @property
    def size(self) -> int:
        """Of the code and its tables, in bytes."""
        lines = (line for routine in self._routines for line in routine)
        code = sum(line.size for line in lines if isinstance(line, Instruction))
        return code + sum(map(len, self.tables.values()))

    # Names.

    def _name(self, owner: object, wanted: str) -> str:
        if owner not in self._names:
            spellings = (f"{wanted}{number if number > 1 else ''}" for number in count(1))
            name = next(each for each in spellings if each not in self._taken)
            self._taken.add(name)
            self._names[owner] = f"{self.prefix}_{name}"
        return self._names[owner]

    def working_name(self, byte: Byte) -> str:
        """Locals of one name share it where they also share their slots."""
        variable, own = byte.variable, self._bytes_of[byte.variable]
        if variable.name == TEMPORARY:
            return self._address(byte)
        if byte in self._pinned:
            name = self._names[variable] + "_hi" * byte.index
        else:
            name = self._name((variable.name, *map(self.slots.get, own)), variable.name)
            name += f"_{byte.index}" if len(own) > 1 else ""
        self.working[name] = self._address(byte)
        return name

    def _address(self, byte: Byte) -> str:
        return f"{self.prefix}_work+{self.slots[byte] - len(self.REGISTERS)}"

    @property
    def work_bytes(self) -> int:
        return max(max(self.slots.values()) + 1 - len(self.REGISTERS), 0)

    def immediate(self, immediate: Immediate) -> str:
        """By name, unless that would say nothing or not fit the assembler's numbers."""
        value, name, place = immediate
        sign, bare = ("-", name[1:]) if name and name[0] == "-" else ("", name)
        symbol = f"{sign}{self.prefix.upper()}_{bare}"
        if value is None:
            return symbol
        whole, widest = self._values.get(name or "", 0), len(self.BYTE_OPERATORS)
        is_padding = place > 0 and whole >> BYTE_BITS * place in (0, -1)
        if not bare or is_padding or abs(whole) >> BYTE_BITS * widest:
            return str(value) if value < 10 else f"${value:02X}"
        self.constants[bare] = -whole if sign else whole
        return symbol if whole == value and not place else self.BYTE_OPERATORS[place] + symbol

    # Routines.

    def _routine(self, name: str, docstring: tuple[str, ...], steps: list[Step]) -> None:
        """Any functions inside it are listed after it."""
        own, inner = _own_steps(steps)
        self._lines: list[Line | Note] = []
        labels = [step for step in own if isinstance(step, Label)]
        self._labels = {
            label: self.label(name, f"{label.name}{number}")
            for number, label in enumerate(labels, 1)
        }
        last = next((step for step in reversed(own) if not isinstance(step, Note)), None)
        self._exit = last if isinstance(last, Label) else None
        self.forget()
        for step in own:
            self._step(step)
        heading = [*(f"; {line}".rstrip() for line in docstring), f"{name}:"]
        lines = self.finish(self._closed(with_useful_notes(self._lines)))
        self._routines.append([*heading, *lines])
        for enter, body in inner:
            self._routine(self._names[id(enter)], enter.docstring, body)

    def _step(self, step: Step) -> None:
        match step:
            case Operation():
                self._operation(step)
            case Goto(label, test=None) if label is self._exit:
                self.emit(self.RETURN)
            case Goto(label, test=None):
                self.emit(self.JUMP, self._labels[label], 3)
            case Goto(label):
                self.branch(step, self._labels[label], label is self._exit)
            case Label():
                self._lines.append(f"{self._labels[step]}:")
                self.forget()
            case Invoke(routine):
                self.call(self._names[routine])
            case Enter(name):
                self.call(self._name(id(step), name))
            case Note():
                self._lines.append(step)

    def _closed(self, lines: list[Line]) -> list[Line]:
        """With a return at the end, no idle label, and a jump for each call before a return."""
        used = {line.operand.rpartition(",")[2] for line in lines if isinstance(line, Instruction)}
        if self._exit and self._labels[self._exit] not in used:
            lines.remove(f"{self._labels[self._exit]}:")
        closed: list[Line] = []
        for line in [*lines, Instruction(self.RETURN, "", 1)]:
            before = closed[-1] if closed else ""
            is_return = isinstance(line, Instruction) and line[:2] == (self.RETURN, "")
            if is_return and isinstance(before, Instruction) and before.mnemonic == self.CALL:
                closed[-1] = before._replace(mnemonic=self.JUMP)
            else:
                closed.append(line)
        return closed

    def emit(self, mnemonic: str, operand: str = "", size: int = 1, comment: str = "") -> None:
        self._lines.append(Instruction(mnemonic, operand, size, comment))

    def call(self, name: str) -> None:
        self.emit(self.CALL, name, 3)
        self.forget()

    # The accumulator.

    def forget(self) -> None:
        """Nothing is known of the registers from here on."""
        self.changed(sets_flags=False)

    def changed(self, sets_flags: bool = True) -> None:
        """The accumulator has a new value, whose sign and zero the flags may show."""
        self._held: set[object] = {ACCUMULATOR}
        self.flags_are_fresh = sets_flags

    def place(self, operand: Operand | None) -> object:
        """Equal for operands that are the same byte of the machine."""
        if isinstance(operand, Immediate):
            return ("value", operand.name if operand.value is None else operand.value)
        return self.slots.get(operand, operand) if isinstance(operand, Byte) else operand

    def holds(self, operand: Operand | None) -> bool:
        return self.place(operand) in self._held

    def overwritten(self, byte: Byte) -> None:
        self._held.discard(self.place(byte))

    def load(self, operand: Operand | None) -> None:
        if operand is not None and not self.holds(operand):
            self.read(operand)
            self._held.add(self.place(operand))

    def _operation(self, step: Operation) -> None:
        target = step.target
        if step.code is Code.MOVE and self.place(target) == self.place(step.first):
            return
        if isinstance(target, Byte) and self.in_place(step, target):
            self.overwritten(target)
            return
        if step.code is Code.MOVE:
            self.load(step.first)
        elif step.code is Code.TILE:
            self.call(self.tile_at)
        else:
            self.compute(step)
        if isinstance(target, Byte) and not self.holds(target):
            self.write(target)
            self._held.add(self.place(target))

    def step_by_one(self, step: Operation) -> str | None:
        """`inc` or `dec`, if that is all that it does."""
        if step.carry_is_read or self.place(step.second) != ("value", 1):
            return None
        return {Code.ADD: "inc", Code.SUBTRACT: "dec"}.get(step.code)

    def part_of(self, byte: Byte) -> tuple[str, int]:
        """The name of the part that a body's byte is in, and its index there."""
        part = self._part_of[byte]
        return f"{self.prefix}_{part.name}", part.bytes.index(byte)

    # What each processor spells for itself.

    @abstractmethod
    def label(self, routine: str, name: str) -> str: ...

    @abstractmethod
    def read(self, operand: Operand) -> None:
        """Load the accumulator, leaving the carry alone."""

    @abstractmethod
    def write(self, target: Byte) -> None:
        """Store the accumulator, leaving the flags alone."""

    @abstractmethod
    def in_place(self, step: Operation, target: Byte) -> bool:
        """Do it without the accumulator, if there is a way."""

    @abstractmethod
    def compute(self, step: Operation) -> None:
        """Leave its result in the accumulator."""

    @abstractmethod
    def branch(self, goto: Goto, label: str, is_exit: bool) -> None: ...

    def finish(self, lines: list[Line]) -> list[Line]:
        return lines


def _own_steps(steps: list[Step]) -> tuple[list[Step], list[tuple[Enter, list[Step]]]]:
    """A routine's steps, with the insides of each function that it enters set apart."""
    own: list[Step] = []
    inner: list[tuple[Enter, list[Step]]] = []
    depth = 0
    for step in steps:
        depth -= isinstance(step, Exit)
        if depth:
            inner[-1][1].append(step)
        elif not isinstance(step, Exit):
            own.append(step)
            if isinstance(step, Enter):
                inner.append((step, []))
        depth += isinstance(step, Enter)
    return own, inner
