"""Splitting words into bytes. It is plain about it, and leaves the savings to `tidy`."""

import ast
from collections.abc import Iterable, Sequence

from hangtime.export.retro.compiler.operations import (
    ACCUMULATOR,
    CARRY_BIT,
    Byte,
    Code,
    Goto,
    Immediate,
    Invoke,
    Listing,
    Operand,
    Operation,
    Step,
    Test,
)
from hangtime.export.retro.compiler.ranges import BYTE_BITS, BYTE_MASK, Range, range_of
from hangtime.export.retro.compiler.words import (
    TEMPORARY,
    Argument,
    Assign,
    Binary,
    Branch,
    Call,
    Expression,
    Instruction,
    Jump,
    Label,
    Number,
    PadMask,
    Read,
    Routine,
    TableEntry,
    TileFlags,
    Unit,
    Variable,
)

NOUGHT = Immediate(0)
BYTE_VALUES = range(BYTE_MASK + 1)
# The operation on the lowest byte, and that on the others.
BYTEWISE: dict[type[ast.operator], tuple[Code, Code]] = {
    ast.Add: (Code.ADD, Code.ADD_CARRY),
    ast.Sub: (Code.SUBTRACT, Code.SUBTRACT_BORROW),
    ast.BitAnd: (Code.AND, Code.AND),
    ast.BitOr: (Code.OR, Code.OR),
}


def split(unit: Unit) -> Listing:
    splitter = _Splitter()
    code = {routine: splitter.routine(routine) for routine in _callers_first(unit.entries)}
    arguments = [*splitter.storage(unit.column), *splitter.storage(unit.row)]
    return Listing(
        code, unit.entries, splitter.bytes_of, arguments, splitter.tables, splitter.constants
    )


def _callers_first(entries: Iterable[Routine]) -> list[Routine]:
    order: list[Routine] = []

    def visit(routine: Routine) -> None:
        if routine not in order:
            for each in reversed(routine.code):
                if isinstance(each, Call):
                    visit(each.routine)
            order.append(routine)

    for entry in reversed(list(entries)):
        visit(entry)
    return order[::-1]


class _Splitter:
    def __init__(self) -> None:
        self.bytes_of: dict[Variable, list[Byte]] = {}
        self.tables: dict[str, list[int]] = {}
        self.constants: dict[str, int] = {}
        self._last_bit = CARRY_BIT
        self._code: list[Step] = []

    def routine(self, routine: Routine) -> list[Step]:
        self._code = []
        for each in routine.code:
            self._instruction(each)
        return self._code

    def storage(self, variable: Variable, width: int = 0) -> list[Byte]:
        if variable not in self.bytes_of:
            indices = range(width or variable.range.width)
            self.bytes_of[variable] = [Byte(variable, i, self._last_bit << i + 1) for i in indices]
            self._last_bit <<= len(indices)
        return self.bytes_of[variable]

    def _temporary(self, width: int) -> list[Byte]:
        return self.storage(Variable(TEMPORARY), width)

    def _instruction(self, each: Instruction) -> None:
        match each:
            case Assign(target, value):
                self._store(self.storage(target), value)
            case Branch("<" | ">=" as relation, left, right, label):
                self._jump_if_less(left, right, relation == "<", label)
            case Branch(relation, left, right, label):
                self._jump_if_equal(left, right, relation == "==", label)
            case Jump(label):
                self._code.append(Goto(label))
            case Call(routine):
                self._code.append(Invoke(routine))
            case _:
                self._code.append(each)

    # Values.

    def _bytes(self, value: Expression, count: int) -> Sequence[Operand]:
        """The lowest bytes of a value, in two's complement."""
        match value:
            case Number(number, name):
                self.constants |= {name: number} if name else {}
                return [Immediate(_byte(number, i), name, i) for i in range(count)]
            case PadMask(name):
                return [Immediate(None, name), *[NOUGHT] * (count - 1)]
            case Argument():
                return [ACCUMULATOR]
            case Read(variable, known):
                own = self.storage(variable)[: known.width if known.low >= 0 else None]
            case _:
                own = self._temporary(min(count, value.range.width))
                self._compute(own, value)
        return self._extended(own, value.range, count)

    def _extended(self, own: Sequence[Operand], known: Range, count: int) -> Sequence[Operand]:
        if count <= len(own):
            return own[:count]
        sign: Operand = NOUGHT if known.low >= 0 else Immediate(BYTE_MASK)
        if known.low < 0 <= known.high:
            [sign] = self._temporary(1)
            self._code.append(Operation(Code.SIGN, sign, own[-1]))
        return [*own, *[sign] * (count - len(own))]

    def _store(self, targets: Sequence[Byte], value: Expression) -> None:
        if isinstance(value, Binary | TableEntry | TileFlags):
            own = targets[: value.range.width]
            self._compute(own, value)
            self._move(targets, self._extended(own, value.range, len(targets)))
        else:
            self._move(targets, self._bytes(value, len(targets)))

    def _move(self, targets: Sequence[Byte], sources: Sequence[Operand]) -> None:
        for target, source in zip(targets, sources, strict=True):
            self._code.append(Operation(Code.MOVE, target, source))

    def _compute(self, targets: Sequence[Byte], value: Binary | TableEntry | TileFlags) -> None:
        match value:
            case TileFlags():
                self._code += map(Operation, (Code.TILE, Code.TILE_HIGH), targets)
            case TableEntry(name, values, index):
                [place] = self._temporary(1)
                self._store([place], index)
                self._look_up(targets, name, values, place)
            case Binary(ast.RShift, left, Number(bits)):
                self._shift_right(targets, left, bits)
            case Binary(ast.LShift, left, Number(bits)):
                self._shift_left(targets, left, bits)
            case Binary(ast.FloorDiv, left, Number(divisor)) if _suits_tables(left.range, divisor):
                self._move(targets, self._divide_by_tables(left, divisor, len(targets)))
            case Binary(ast.FloorDiv | ast.Mod as op, left, Number(divisor)):
                quotient, remainder = self._divide(left, divisor)
                self._store(targets, remainder if op is ast.Mod else quotient)
            case Binary(op, left, right):
                self._chain(op, targets, left, right)

    def _look_up(
        self, targets: Sequence[Byte], name: str, values: Sequence[int], index: Operand
    ) -> None:
        for i, target in enumerate(targets):
            table = f"{name}_table_{i}"
            entries = [_byte(each, i) for each in values]
            self.tables[table] = max(entries, self.tables.get(table, []), key=len)
            self._code.append(Operation(Code.TABLE, target, index, table=table))

    def _chain(
        self,
        op: type[ast.operator],
        targets: Sequence[Byte | None],
        left: Expression,
        right: Expression,
    ) -> None:
        self._bytewise(op, targets, *(self._bytes(side, len(targets)) for side in (left, right)))

    def _bytewise(
        self,
        op: type[ast.operator],
        targets: Sequence[Byte | None],
        firsts: Sequence[Operand],
        seconds: Sequence[Operand],
    ) -> None:
        for i, target in enumerate(targets):
            self._code.append(Operation(BYTEWISE[op][i > 0], target, firsts[i], seconds[i]))

    def _shift_right(self, targets: Sequence[Byte], value: Expression, bits: int) -> None:
        whole, rest = divmod(bits, BYTE_BITS)
        sources = self._bytes(value, max(value.range.width, whole + len(targets)))[whole:]
        for i, target in enumerate(targets):
            if rest == 0:
                self._move([target], [sources[i]])
            elif i + 1 == len(sources) and value.range.low < 0:
                self._code.append(Operation(Code.SHIFT_SIGNED, target, sources[i], shift=rest))
            else:
                high = [*sources, NOUGHT][i + 1]
                self._code.append(Operation(Code.SHIFT, target, high, sources[i], shift=rest))

    def _shift_left(self, targets: Sequence[Byte], value: Expression, bits: int) -> None:
        whole, rest = divmod(bits, BYTE_BITS)
        sources = [*[NOUGHT] * (whole + 1), *self._bytes(value, max(len(targets) - whole, 1))]
        for i, target in reversed(list(enumerate(targets))):
            low, high = sources[i : i + 2]
            if rest == 0 or i < whole:
                self._move([target], [high])
            else:
                self._code.append(Operation(Code.SHIFT, target, high, low, shift=BYTE_BITS - rest))

    def _divide_by_tables(self, value: Expression, divisor: int, width: int) -> list[Byte]:
        """The high byte gives the quotient so far, and the low byte how many multiples follow."""
        dropped = _zero_bytes(divisor)
        divisor >>= dropped * BYTE_BITS
        low, high = self._bytes(value, dropped + 2)[dropped:]
        pages = [int.from_bytes([byte, 0], signed=True) for byte in BYTE_VALUES]
        quotient, [spare], past = self._temporary(width), self._temporary(1), Label("end")
        self._look_up(quotient, f"{divisor}s_before", [(at - 1) // divisor for at in pages], high)
        self._look_up([spare], f"first_{divisor}", [-at % divisor for at in pages], high)
        self._bytewise(ast.Sub, [spare], [low], [spare])
        self._code.append(Goto(past, Test.BORROW))
        self._look_up([spare], f"{divisor}s_up_to", [n // divisor + 1 for n in BYTE_VALUES], spare)
        self._bytewise(ast.Add, quotient, [spare, NOUGHT], quotient)
        self._code.append(past)
        return quotient

    def _divide(self, value: Expression, divisor: int) -> tuple[Expression, Expression]:
        """Long division, unrolled. Multiples of the divisor first lift the value to 0 or more."""
        lift = -(value.range.low // divisor)
        most = value.range.high + lift * divisor
        rest = Variable("remainder", range=Range(0, most))
        quotient = Variable("quotient", range=Range(0, most // divisor))
        self._store(self.storage(rest), Binary(ast.Add, value, Number(lift * divisor), rest.range))
        self._store(self.storage(quotient), Number(0))
        found = Read(quotient, quotient.range)
        for bit in reversed(range(quotient.range.high.bit_length())):
            part, past = Number(divisor << bit), Label("end")
            left = Read(rest, Range(0, min(most, 2 * part.value - 1)))
            self._jump_if_less(left, part, True, past)
            self._chain(ast.Sub, self.storage(rest)[: left.range.width], left, part)
            self._chain(ast.BitOr, self.storage(quotient), found, Number(1 << bit))
            self._code.append(past)
        lowered = range_of(ast.Sub, found.range, Range(lift, lift))
        remainder = Read(rest, Range(0, divisor - 1))
        return Binary(ast.Sub, found, Number(lift), lowered), remainder

    # Conditions.

    def _jump_if_less(self, left: Expression, right: Expression, truth: bool, label: Label) -> None:
        both = left.range.hull(right.range)
        if both.low >= 0:
            self._chain(ast.Sub, [None] * both.width, left, right)
            self._code.append(Goto(label, Test.BORROW, truth))
            return
        [top] = self._temporary(1)
        self._chain(ast.Sub, [*[None] * (both.width - 1), top], left, right)
        fits = range_of(ast.Sub, left.range, right.range).signed_width <= both.width
        self._code.append(Goto(label, Test.NEGATIVE if fits else Test.LESS, truth, top))

    def _jump_if_equal(
        self, left: Expression, right: Expression, truth: bool, label: Label
    ) -> None:
        width = left.range.hull(right.range).width
        firsts, seconds = self._bytes(left, width), self._bytes(right, width)
        if right.range == (0, 0):
            merged = firsts[0]
            for each in firsts[1:]:
                [target] = self._temporary(1)
                self._code.append(Operation(Code.OR, target, merged, each))
                merged = target
            self._code.append(Goto(label, Test.EQUAL, truth, merged, NOUGHT))
            return
        past = Label("end")
        for first, second in zip(firsts[:-1], seconds[:-1], strict=True):
            self._code.append(Goto(past if truth else label, Test.EQUAL, False, first, second))
        self._code += Goto(label, Test.EQUAL, truth, firsts[-1], seconds[-1]), past


def _suits_tables(dividend: Range, divisor: int) -> bool:
    """Without the divisor's low bytes of zeros, it is a byte and the dividend a signed word."""
    bits = _zero_bytes(divisor) * BYTE_BITS
    shifted = range_of(ast.RShift, dividend, Range(bits, bits))
    return divisor >> bits <= BYTE_MASK and shifted.signed_width <= 2


def _zero_bytes(number: int) -> int:
    return ((number & -number).bit_length() - 1) // BYTE_BITS


def _byte(number: int, index: int) -> int:
    return number >> index * BYTE_BITS & BYTE_MASK
