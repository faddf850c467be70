"""The 6502, for ca65. X holds the body's index throughout, and working bytes are on page zero."""

from hangtime.export.retro.assembly import Assembly
from hangtime.export.retro.compiler.operations import (
    Byte,
    Code,
    Goto,
    Immediate,
    Operand,
    Operation,
    Test,
)
from hangtime.export.retro.compiler.ranges import BYTE_BITS, BYTE_MASK
from hangtime.export.retro.lines import Instruction, Line

MNEMONICS = {
    Code.ADD: "adc",
    Code.ADD_CARRY: "adc",
    Code.SUBTRACT: "sbc",
    Code.SUBTRACT_BORROW: "sbc",
    Code.AND: "and",
    Code.OR: "ora",
}
FIRST_CARRY = {Code.ADD: "clc", Code.SUBTRACT: "sec"}
# The branch for when a test fails, and for when it holds.
BRANCHES = {
    Test.EQUAL: ("bne", "beq"),
    Test.BORROW: ("bcs", "bcc"),
    Test.NEGATIVE: ("bpl", "bmi"),
    Test.LESS: ("bpl", "bmi"),
}
OPPOSITES = {a: b for pair in BRANCHES.values() for a, b in (pair, pair[::-1])}
BRANCH_REACH = range(-128, 128)


class Mos6502(Assembly):
    CALL, JUMP, RETURN = "jsr", "jmp", "rts"
    BYTE_OPERATORS = "<", ">", "^"
    OWN_TILE_AT = "tile_at"

    def label(self, routine: str, name: str) -> str:
        return f"@{name}"

    def _use(self, mnemonic: str, operand: Operand | None) -> None:
        if isinstance(operand, Immediate):
            self.emit(mnemonic, f"#{self.immediate(operand)}", 2)
        elif isinstance(operand, Byte) and operand in self.slots:
            self.emit(mnemonic, self.working_name(operand), 2)
        elif isinstance(operand, Byte):
            name, index = self.part_of(operand)
            self.emit(mnemonic, f"{name}{'_hi' * index},x", 3)

    def read(self, operand: Operand) -> None:
        self._use("lda", operand)
        self.changed()

    def write(self, target: Byte) -> None:
        self._use("sta", target)

    def in_place(self, step: Operation, target: Byte) -> bool:
        mnemonic = self.step_by_one(step)
        if not mnemonic or self.place(step.first) != self.place(target):
            return False
        self._use(mnemonic, target)
        self.flags_are_fresh = False
        return True

    def compute(self, step: Operation) -> None:
        code = step.code
        if code is Code.SHIFT:
            self._shift(step.first, step.second, step.shift)
        elif code is Code.TILE_HIGH:
            self.emit("tya")
        elif code is Code.SIGN:
            self.load(step.first)
            self.emit("ora", "#$7F", 2)
            self.emit("bmi", "*+4", 2)
            self.emit("lda", "#0", 2, "extend the sign")
        elif code is Code.SHIFT_SIGNED:
            sign = Immediate(0x80 >> step.shift)
            self._shift(Immediate(0), step.first, step.shift)
            self._use("eor", sign)
            self.emit("sec")
            self._use("sbc", sign)
        elif code is Code.TABLE:
            self.load(step.first)
            self._look_up(step.table)
        elif code is Code.SUBTRACT and step.target is None:
            self._compare(step.first, step.second)
            return
        else:
            self.load(step.first)
            if code in FIRST_CARRY:
                self.emit(FIRST_CARRY[code])
            self._use(MNEMONICS[code], step.second)
        self.changed()

    def _compare(self, first: Operand | None, second: Operand | None) -> None:
        self.load(first)
        self._use("cmp", second)
        self.flags_are_fresh = False

    def _shift(self, high: Operand | None, low: Operand | None, bits: int) -> None:
        nought = self.place(Immediate(0))
        if nought in (self.place(high), self.place(low)):
            is_right = self.place(high) == nought
            self.load(low if is_right else high)
            for _ in range(bits if is_right else BYTE_BITS - bits):
                self.emit("lsr" if is_right else "asl", "a")
            return
        # Merge the wanted bits of both bytes into one, and rotate that by a table.
        self.load(high)
        self._use("eor", low)
        self._use("and", Immediate((1 << bits) - 1))
        self._use("eor", low)
        table = f"rotated_by_{bits}"
        self.tables[table] = [n * 0x101 >> bits & BYTE_MASK for n in range(BYTE_MASK + 1)]
        self._look_up(table)

    def _look_up(self, table: str) -> None:
        self.emit("tay")
        self.emit("lda", f"{self.prefix}_{table},y", 3)

    def branch(self, goto: Goto, label: str, is_exit: bool) -> None:
        assert goto.test
        if goto.test is Test.LESS:
            self.emit("bvc", "*+4", 2)
            self.emit("eor", "#$80", 2, "the true sign, after an overflow")
            self.changed(sets_flags=False)
        elif goto.test is Test.EQUAL and self.place(goto.second) != self.place(Immediate(0)):
            self._compare(goto.first, goto.second)
        elif goto.first:
            self.load(goto.first)
            if not self.flags_are_fresh:
                self.emit("ora", "#0", 2)
                self.flags_are_fresh = True
        self.emit(BRANCHES[goto.test][goto.truth], label, 2)

    def finish(self, lines: list[Line]) -> list[Line]:
        """A branch that cannot reach its label becomes one over a jump."""
        while far := _far_branches(lines):
            for index, branch in reversed(far):
                over = Instruction(OPPOSITES[branch.mnemonic], "*+5", 2)
                lines[index : index + 1] = over, Instruction("jmp", branch.operand, 3)
        return lines


def _far_branches(lines: list[Line]) -> list[tuple[int, Instruction]]:
    address = 0
    labels, branches = {}, []
    for index, line in enumerate(lines):
        if isinstance(line, str):
            labels[line.removesuffix(":")] = address
            continue
        address += line.size
        if line.mnemonic in OPPOSITES and line.operand.startswith("@"):
            branches.append((index, line, address))
    return [
        (i, line) for i, line, end in branches if labels[line.operand] - end not in BRANCH_REACH
    ]
