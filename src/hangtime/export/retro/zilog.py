"""The Z80, for pasmo. IX points to the body, and HL at working memory.

The four busiest slots are registers. IY and the shadow registers are never touched.
"""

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
from hangtime.export.retro.compiler.words import TEMPORARY

MNEMONICS = {
    Code.ADD: "add a,",
    Code.ADD_CARRY: "adc a,",
    Code.SUBTRACT: "sub ",
    Code.SUBTRACT_BORROW: "sbc a,",
    Code.AND: "and ",
    Code.OR: "or ",
}
# The condition for when a test fails, and for when it holds.
CONDITIONS = {
    Test.EQUAL: ("nz", "z"),
    Test.BORROW: ("nc", "c"),
    Test.NEGATIVE: ("p", "m"),
    Test.LESS: ("p", "m"),
}


class Zilog(Assembly):
    CALL, JUMP, RETURN = "call", "jp", "ret"
    REGISTERS = "ecdb"  # which puts a tile's column in DE and its row in BC
    BYTE_OPERATORS = "low ", "high "  # pasmo's numbers have 16 bits
    OWN_TILE_AT = "look_up"  # it saves the registers first

    def label(self, routine: str, name: str) -> str:
        return f"{routine}_{name}"

    def forget(self) -> None:
        super().forget()
        self._pointed_at: int | None = None  # the slot that HL holds the address of

    def _register(self, operand: Operand | None) -> str | None:
        slot = self.slots.get(operand) if isinstance(operand, Byte) else None
        return self.REGISTERS[slot] if slot is not None and slot < len(self.REGISTERS) else None

    def _is_in_memory(self, operand: Operand | None) -> bool:
        return operand in self.slots and not self._register(operand)

    def _spelt(self, operand: Operand | None) -> tuple[str, int, str]:
        """The operand, the bytes that it adds to an instruction, and a comment that names it."""
        if isinstance(operand, Immediate):
            return self.immediate(operand), 1, ""
        if not isinstance(operand, Byte):
            return "a", 0, ""
        if operand not in self.slots:
            name, index = self.part_of(operand)
            return f"(ix+{name}{'+1' * index})", 2, ""
        if register := self._register(operand):
            return register, 0, self._about(operand)
        slot = self.slots[operand]
        if self._pointed_at in (slot - 1, slot + 1):
            self.emit("inc" if self._pointed_at == slot - 1 else "dec", "hl")
        elif self._pointed_at != slot:
            self.emit("ld", f"hl,{self.working_name(operand)}", 3)
        self._pointed_at = slot
        return "(hl)", 0, self._about(operand)

    def _about(self, byte: Byte) -> str:
        name = byte.variable.name
        return "" if name == TEMPORARY else f"{name}, byte {byte.index}" if byte.index else name

    def _use(self, start: str, operand: Operand | None, end: str = "") -> None:
        text, size, comment = self._spelt(operand)
        mnemonic, _, operands = f"{start}{text}{end}".partition(" ")
        self.emit(mnemonic, operands, 1 + size, comment)

    def _is_far(self, operand: Operand | None) -> bool:
        """In memory, and not where HL points."""
        return self._is_in_memory(operand) and self.place(operand) != self._pointed_at

    def read(self, operand: Operand) -> None:
        if isinstance(operand, Byte) and self._is_far(operand):
            self.emit("ld", f"a,({self.working_name(operand)})", 3)
        else:
            self._use("ld a,", operand)
        self.changed(sets_flags=False)

    def write(self, target: Byte) -> None:
        if self._is_far(target):
            self.emit("ld", f"({self.working_name(target)}),a", 3)
        else:
            self._use("ld ", target, ",a")

    def in_place(self, step: Operation, target: Byte) -> bool:
        source = step.first
        if (mnemonic := self.step_by_one(step)) and self.place(source) == self.place(target):
            self._use(f"{mnemonic} ", target)
            self.flags_are_fresh = False
            return True
        if step.code is not Code.MOVE or self.holds(source) or self._is_far(source):
            return False
        if register := self._register(target):
            text, size, _ = self._spelt(source)
            self.emit("ld", f"{register},{text}", 1 + size, self._about(target))
            return True
        if self._is_far(target) or not (isinstance(source, Immediate) or self._register(source)):
            return False
        text, size, _ = self._spelt(source)
        place, more, comment = self._spelt(target)
        self.emit("ld", f"{place},{text}", 1 + size + more, comment)
        return True

    def compute(self, step: Operation) -> None:
        code = step.code
        if code is Code.SHIFT:
            self._shift(step.first, step.second, step.shift)
            self.changed(sets_flags=False)
            return
        self.load(step.first)
        if code is Code.SUBTRACT and step.target is None:
            self._use("cp ", step.second)
            self.flags_are_fresh = False
            return
        if code is Code.TILE_HIGH:
            self.emit("ld", "a,h")
        elif code is Code.SIGN:
            self.emit("rla")
            self.emit("sbc", "a,a", comment="extend the sign")
        elif code is Code.SHIFT_SIGNED:
            for _ in range(step.shift):
                self.emit("sra", "a", 2)
        elif code is Code.TABLE:
            self._look_up(f"{self.prefix}_{step.table}")
        elif mnemonic := self.step_by_one(step):
            self.emit(mnemonic, "a")
        else:
            self._use(MNEMONICS[code], step.second)
        self.changed(sets_flags=code not in (Code.TILE_HIGH, Code.TABLE))

    def _look_up(self, table: str) -> None:
        self.emit("add", f"a,low {table}", 2)
        self.emit("ld", "l,a")
        self.emit("adc", f"a,high {table}", 2)
        self.emit("sub", "l")
        self.emit("ld", "h,a")
        self.emit("ld", "a,(hl)")
        self._pointed_at = None

    def _shift(self, high: Operand | None, low: Operand | None, bits: int) -> None:
        """Merge the wanted bits of both bytes into one, and rotate that."""
        from_high = (1 << bits) - 1
        nought = self.place(Immediate(0))
        if self.place(high) == nought:
            self.load(low)
            self._use("and ", Immediate(BYTE_MASK - from_high))
        elif self.place(low) == nought:
            self.load(high)
            self._use("and ", Immediate(from_high))
        else:
            self.load(high)
            self._use("xor ", low)
            self._use("and ", Immediate(from_high))
            self._use("xor ", low)
        for _ in range(min(bits, BYTE_BITS - bits)):
            self.emit("rrca" if 2 * bits <= BYTE_BITS else "rlca")

    def branch(self, goto: Goto, label: str, is_exit: bool) -> None:
        assert goto.test
        self.load(goto.first)
        if goto.test is Test.LESS:
            self.emit("jp", "po,$+5", 3)
            self.emit("xor", "$80", 2, "the true sign, after an overflow")
            self.changed(sets_flags=False)
        elif goto.test is Test.EQUAL and self.place(goto.second) != self.place(Immediate(0)):
            self._use("cp ", goto.second)
            self.flags_are_fresh = False
        elif goto.first and not self.flags_are_fresh:
            self.emit("or", "a")
            self.flags_are_fresh = True
        condition = CONDITIONS[goto.test][goto.truth]
        if is_exit:
            self.emit("ret", condition)
        else:
            self.emit("jp", f"{condition},{label}", 3)
