"""Turning the folded kernel's syntax trees into words."""

import ast
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from hangtime.export.comments import Commentary
from hangtime.export.names import BUTTONS, constant_name, named_constants
from hangtime.export.retro.compiler.ranges import Range
from hangtime.export.retro.compiler.survey import TILE_LOOK_UP, Survey, quote
from hangtime.export.retro.compiler.words import (
    OPPOSITE,
    TEMPORARY,
    ZERO,
    Assign,
    Binary,
    Branch,
    Call,
    Counter,
    Enter,
    Exit,
    Expression,
    Jump,
    Label,
    Note,
    Number,
    PadMask,
    Read,
    Relation,
    Routine,
    TableEntry,
    TileFlags,
    Unit,
    Variable,
    binary,
    variables_in,
)
from hangtime.export.retro.compiler.writer import Writer
from hangtime.specialise.fold import Program, names_in
from hangtime.specialise.simplify import BUILTINS, origin_of
from hangtime.specialise.source import kernel_functions

# Each comparison as a relation, and whether its sides change places.
RELATIONS: dict[type[ast.cmpop], tuple[Relation, bool]] = {
    ast.Lt: ("<", False),
    ast.GtE: (">=", False),
    ast.Gt: ("<", True),
    ast.LtE: (">=", True),
    ast.Eq: ("==", False),
    ast.NotEq: ("!=", False),
}

type Deliver = Callable[["Scope", ast.expr], None]
"""Lowers the value of a `return` in the way that the caller wants it."""


@dataclass
class Library:
    """What the functions of one library share while they are lowered."""

    program: Program
    survey: Survey
    unit: Unit
    lengths: Range
    """The bounds of any `Fixed` that is worked out."""
    tile_flags: Range
    routines: dict[str, Routine] = field(default_factory=dict)

    def bounds(self, annotation: ast.expr | None) -> Range | None:
        return self.lengths if annotation and ast.unparse(annotation) == "Fixed" else None

    def parameters(self, name: str) -> list[Variable]:
        """All but the body, which is always at hand."""
        arguments = [each for each in self.program[name].args.args if each.arg != "body"]
        return [Variable(each.arg, bounds=self.bounds(each.annotation)) for each in arguments]

    def routine(self, name: str) -> Routine:
        """A function that is compiled once, whoever calls it."""
        if name not in self.routines:
            routine = Routine(name, tuple(Commentary(name).docstring), self.parameters(name))
            self.routines[name] = routine
            returns = self.program[name].returns
            result = Variable("result", bounds=self.bounds(returns))
            routine.result = None if isinstance(returns, ast.Constant) else result
            names: dict[str, Expression] = {each.name: Read(each) for each in routine.parameters}
            scope = Scope(self, Writer(routine.code), name, names)
            scope.run(lambda scope, value: scope.store(result, value, result.bounds))
        return self.routines[name]


class Scope:
    """One copy of a function, being added to some routine's code."""

    def __init__(
        self,
        library: Library,
        code: Writer,
        name: str,
        names: dict[str, Expression],
        depth: int = 0,
    ) -> None:
        self._library = library
        self._code = code
        self._name = name
        self._names = names
        self._depth = depth
        self._commentary = Commentary(name)
        self._end = Label("done")
        self._loop_ends: list[Label] = []
        self._deliver: Deliver | None = None
        self._line = library.program[name].lineno

    def run(self, deliver: Deliver | None = None) -> None:
        self._deliver = deliver
        self._block(self._library.program[self._name].body)
        self._code.add(self._end)

    # Statements.

    def _block(self, statements: Iterable[ast.stmt]) -> None:
        for node in statements:
            self._line = node.lineno
            self._code.add(
                *map(Note, self._commentary.before(node)), Note(quote(node), self._depth)
            )
            self._statement(node)

    def _indented(self, statements: Iterable[ast.stmt]) -> None:
        self._depth += 1
        self._block(statements)
        self._depth -= 1

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Assign([target], value):
                variable = self._variable(target)
                self.store(variable, value, variable.bounds)
            case ast.AugAssign(target, op, value):
                variable = self._variable(target)
                self.store(variable, ast.BinOp(target, op, value), variable.bounds)
            case ast.If(test, body, orelse):
                self._either(test, lambda: self._indented(body), lambda: self._otherwise(orelse))
            case ast.While(test, body):
                self._loop(test, body)
            case ast.Break():
                self._code.add(Jump(self._loop_ends[-1]))
            case ast.Return(value):
                if value and self._deliver:
                    self._deliver(self, value)
                elif value:
                    self._value(value)
                self._code.add(Jump(self._end))
            case ast.Expr(value):
                self._value(value)
            case _:
                raise self._untranslatable(node)

    def _otherwise(self, statements: list[ast.stmt]) -> None:
        self._code.add(Note("else:", self._depth))
        self._indented(statements)

    def _either(self, test: ast.expr, then: Callable[[], None], other: Callable[[], None]) -> None:
        otherwise, end = Label("else"), Label("end")
        self._jump_if(test, False, otherwise)
        then()
        self._code.add(Jump(end), otherwise)
        other()
        self._code.add(end)

    def _loop(self, test: ast.expr, body: list[ast.stmt]) -> None:
        top, end = Label("while", self._counter(test)), Label("end")
        self._code.add(top)
        self._jump_if(test, False, end)
        self._loop_ends.append(end)
        self._indented(body)
        self._code.add(Jump(top), self._loop_ends.pop())

    def _counter(self, test: ast.expr) -> Counter:
        """A loop must count by ones towards a limit, which is what bounds its counter."""
        match test:
            case ast.BoolOp(ast.And(), [first, *_]):
                return self._counter(first)
            case ast.Compare(ast.Name() as counter, [op], [ast.Name() | ast.Constant() as limit]):
                overshoot = Number(isinstance(op, ast.LtE) - isinstance(op, ast.GtE))
                furthest = binary(ast.Add, self._value(limit), overshoot)
                return Counter(self._variable(counter), furthest)
        raise self._untranslatable(test)

    def _variable(self, node: ast.expr) -> Variable:
        match node:
            case ast.Attribute(ast.Name("body"), name):
                return self._library.unit.fields[name]
            case ast.Name(name):
                read = self._names.setdefault(name, Read(Variable(name)))
                if isinstance(read, Read):
                    return read.variable
        raise self._untranslatable(node)

    # Values.

    def store(self, target: Variable, node: ast.expr, bounds: Range | None = None) -> None:
        match node:
            case ast.IfExp(test, first, second):
                self._either(
                    test,
                    lambda: self.store(target, first, bounds),
                    lambda: self.store(target, second, bounds),
                )
            case ast.BinOp(ast.Name() as left, op, ast.IfExp(test, first, second)):
                ways = ast.BinOp(left, op, first), ast.BinOp(left, op, second)
                self.store(target, ast.IfExp(test, *ways), bounds)
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
                self.store(target, ast.IfExp(node, ast.Constant(1), ast.Constant(0)))
            case ast.Call(ast.Name("abs"), [operand]):
                value = self._code.simple(self._value(operand))
                self._code.choose(target, (value, ZERO), binary(ast.Sub, ZERO, value), value)
            case ast.Call(ast.Name("min" | "max" as name), [left, right]):
                a, b = map(self._code.simple, self._values([left, right]))
                self._code.choose(target, (a, b), *((a, b) if name == "min" else (b, a)))
            case ast.Call(ast.Name(name), arguments) if self._is_copied(name):
                bounds = self._library.bounds(self._library.program[name].returns) or bounds
                self._expand(name, arguments, lambda s, value: s.store(target, value, bounds))
            case _:
                self._code.add(Assign(target, self._value(node), bounds))

    def _value(self, node: ast.expr) -> Expression:
        match node:
            case ast.Constant(int(value)):
                return self._constant(node, value)
            case ast.Name(name):
                return self._names[name]
            case ast.Attribute():
                return Read(self._variable(node))
            case ast.UnaryOp(ast.USub(), operand):
                return binary(ast.Sub, ZERO, self._value(operand))
            case ast.BinOp(left, op, right):
                if result := self._code.arithmetic(type(op), *self._values([left, right])):
                    return result
            case ast.Subscript(ast.Constant(tuple(values)) as table, index):
                return TableEntry(str(constant_name(table)).lower(), values, self._value(index))
            case ast.Call(ast.Name(name), arguments) if name not in BUILTINS:
                return self._call(name, arguments)
            case ast.Call() | ast.IfExp() | ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
                return self._stored(TEMPORARY, node)
        raise self._untranslatable(node)

    def _stored(self, name: str, node: ast.expr) -> Read:
        variable = Variable(name)
        self.store(variable, node)
        return Read(variable)

    def _values(self, nodes: list[ast.expr]) -> list[Expression]:
        """In order, so that a call among them cannot change what was read before it."""
        values: list[Expression] = []
        for node in nodes:
            written = self._library.survey.fields_written(node) if values else set()
            values = [self._code.copy(each) if _reads(each, written) else each for each in values]
            values.append(self._value(node))
        return values

    def _constant(self, node: ast.expr, value: int) -> Expression:
        name, origin = constant_name(node), origin_of(node)
        if name in BUTTONS:
            return PadMask(name)
        if origin and not name and named_constants(origin).keys() & BUTTONS:
            return self._value(origin)
        if isinstance(origin, ast.UnaryOp):
            return self._value(origin)
        return Number(int(value), name)

    # Conditions.

    def _jump_if(self, node: ast.expr, truth: bool, label: Label) -> None:
        """Go to the label if the node has that truth. Otherwise, go on."""
        past = Label("then")
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                self._jump_if(operand, not truth, label)
            case ast.BoolOp(op, [*firsts, last]):
                deciding = isinstance(op, ast.Or)
                for each in firsts:
                    self._jump_if(each, deciding, label if deciding == truth else past)
                self._jump_if(last, truth, label)
            case ast.Compare(left, ops, others):
                values = self._values([left, *others])
                for index, comparison in enumerate(ops, 1):
                    relation, swapped = RELATIONS[type(comparison)]
                    a, b = values[index - 1 : index + 1][:: -1 if swapped else 1]
                    self._code.add(Branch(OPPOSITE[relation], a, b, past if truth else label))
                if truth:
                    self._code.add(Jump(label))
            case ast.Call(ast.Name(name), arguments) if self._is_small(name):
                self._expand(
                    name, arguments, lambda s, value: s._jump_if(value, truth, label), apart=False
                )
            case _:
                self._code.add(Branch("!=" if truth else "==", self._value(node), ZERO, label))
        self._code.add(past)

    # Calls.

    def _is_copied(self, name: str) -> bool:
        return name not in (TILE_LOOK_UP, *BUILTINS) and not self._library.survey.is_shared(name)

    def _is_small(self, name: str) -> bool:
        return self._is_copied(name) and self._library.survey.is_small(name)

    def _call(self, name: str, arguments: list[ast.expr]) -> Expression:
        library = self._library
        if name == TILE_LOOK_UP:
            cell = library.unit.column, library.unit.row
            self._code.add(*map(Assign, cell, self._values(arguments)))
            return self._code.copy(TileFlags(library.tile_flags))
        if not self._is_copied(name):
            return self._call_shared(library.routine(name), arguments)
        match library.program[name].body:
            case [ast.Return(ast.expr() as value)]:
                return self._callee(name, arguments)._value(value)
        return self._stored(name, ast.Call(ast.Name(name), arguments))

    def _call_shared(self, routine: Routine, arguments: list[ast.expr]) -> Expression:
        for parameter, value in zip(routine.parameters, self._passed(arguments), strict=True):
            self._code.add(Assign(parameter, value, parameter.bounds))
        self._code.add(Call(routine))
        return self._code.copy(Read(routine.result)) if routine.result else ZERO

    def _passed(self, arguments: list[ast.expr]) -> list[Expression]:
        return self._values([each for each in arguments if ast.unparse(each) != "body"])

    def _callee(self, name: str, arguments: list[ast.expr]) -> "Scope":
        """An argument stands in for its parameter, unless either can change or it is reused."""
        library = self._library
        function = library.program[name]
        reads, writes = names_in(function, ast.Load), names_in(function, ast.Store)
        parameters = library.parameters(name)
        names: dict[str, Expression] = {}
        for parameter, value in zip(parameters, self._passed(arguments), strict=True):
            if (
                writes[parameter.name]
                or _reads(value, library.survey.fields_written_by(name))
                or (reads[parameter.name] > 1 and isinstance(value, Binary | TableEntry))
            ):
                self._code.add(Assign(parameter, value, parameter.bounds))
                value = Read(parameter)
            names[parameter.name] = value
        return Scope(library, self._code, name, names, self._depth + 1)

    def _expand(
        self, name: str, arguments: list[ast.expr], deliver: Deliver, apart: bool = True
    ) -> None:
        callee = self._callee(name, arguments)
        match self._library.program[name].body:
            case [ast.Return(ast.expr() as value)]:
                deliver(callee, value)
            case _ if apart and self._library.survey.is_used_once(name):
                self._code.add(Enter(name, tuple(callee._commentary.docstring)))
                callee.run(deliver)
                self._code.add(Exit())
            case _:
                callee.run(deliver)

    def _untranslatable(self, node: ast.AST) -> NotImplementedError:
        path = kernel_functions()[self._name].path
        return NotImplementedError(
            f"{path.name}, line {self._line}: the 8-bit targets cannot translate "
            f"`{ast.unparse(ast.fix_missing_locations(node))}`"
        )


def _reads(value: Expression, fields: set[str]) -> bool:
    return any(each.is_field and each.name in fields for each in variables_in(value))
