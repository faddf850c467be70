"""Adding words to a routine: the forms that take several instructions, or a temporary."""

import ast

from hangtime.export.retro.compiler.words import (
    TEMPORARY,
    Assign,
    Branch,
    Expression,
    Instruction,
    Jump,
    Label,
    Number,
    Operator,
    Read,
    Variable,
    binary,
)


class Writer:
    def __init__(self, code: list[Instruction]) -> None:
        self._code = code

    def add(self, *instructions: Instruction) -> None:
        self._code += instructions

    def copy(self, value: Expression) -> Read:
        variable = Variable(TEMPORARY)
        self.add(Assign(variable, value))
        return Read(variable)

    def simple(self, value: Expression) -> Expression:
        """Cheap to use more than once."""
        return value if isinstance(value, Number | Read) else self.copy(value)

    def choose(
        self,
        target: Variable,
        sides: tuple[Expression, Expression],
        if_less: Expression,
        if_not: Expression,
    ) -> None:
        otherwise, end = Label("else"), Label("end")
        self.add(Branch(">=", *sides, otherwise), Assign(target, if_less), Jump(end))
        self.add(otherwise, Assign(target, if_not), end)

    def arithmetic(self, op: Operator, left: Expression, right: Expression) -> Expression | None:
        """With shifts and masks where they will do. None if the processors have no way."""
        if op in (ast.Add, ast.Sub, ast.BitAnd, ast.BitOr):
            return binary(op, left, right)
        if not isinstance(right, Number) or right.value <= 0:
            return None
        bits = [Number(bit) for bit in range(right.value.bit_length()) if right.value >> bit & 1]
        if op is ast.Mult:
            left = self.simple(left)
            product = binary(ast.LShift, left, bits[0])
            for bit in bits[1:]:
                product = binary(ast.Add, product, binary(ast.LShift, left, bit))
            return product
        if op is ast.FloorDiv and len(bits) == 1:
            return binary(ast.RShift, left, bits[0])
        if op is ast.Mod and len(bits) == 1:
            return binary(ast.BitAnd, left, Number(right.value - 1))
        return binary(op, left, right)
