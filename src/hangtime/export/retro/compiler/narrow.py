"""Finding the range of every value, which gives its width, and dropping what the ranges decide.

Ranges cannot see that two places are close together, or that a counter is never pushed past its
setting. For those the bounds of the value's type are trusted.
"""

from dataclasses import replace

from hangtime.export.retro.compiler.ranges import Range, range_of
from hangtime.export.retro.compiler.words import (
    OPPOSITE,
    Assign,
    Binary,
    Branch,
    Call,
    Counter,
    Enter,
    Exit,
    Expression,
    Instruction,
    Jump,
    Label,
    Number,
    Read,
    Relation,
    Routine,
    TableEntry,
    Unit,
    Variable,
    binary,
)

PATIENT_PASSES = 2  # a field that still grows after these is taken to fill its bounds
MAX_PASSES = 20

type Facts = dict[Variable, Range]
"""What is known at one point. A field that is missing has its whole range."""


def narrow(unit: Unit, unlimited: int) -> None:
    """`unlimited` is the constant that stands for "at once", which no bounds hold."""
    analysis = _Analysis(unlimited)
    for count in range(MAX_PASSES):
        if not analysis.visit(unit.entries, patient=count < PATIENT_PASSES):
            break
    else:
        raise NotImplementedError("a value in the kernel grows without bound; give it a type")
    for routine, code in analysis.code.items():
        routine.code = code


class _Analysis:
    def __init__(self, unlimited: int) -> None:
        self._unlimited = unlimited
        self.code: dict[Routine, list[Instruction]] = {}
        self._arguments: dict[Routine, list[Range]] = {}
        self._loops: dict[Label, Facts] = {}
        self._constants: dict[Variable, Number] = {}

    def visit(self, entries: list[Routine], patient: bool) -> bool:
        """Go through everything once, and say whether anything was learnt."""
        self._patient, self._learnt = patient, False
        self.code = {}
        for routine in entries:
            self._call(routine)
        return self._learnt

    def _call(self, routine: Routine) -> None:
        arguments = [parameter.range for parameter in routine.parameters]
        if routine not in self.code or arguments != self._arguments[routine]:
            self._arguments[routine] = arguments
            self.code[routine] = self._walk(
                routine.code, dict(zip(routine.parameters, arguments, strict=True))
            )

    def _walk(self, code: list[Instruction], first: Facts) -> list[Instruction]:
        facts: Facts | None = first  # None where nothing leads
        arrivals: dict[Label, Facts] = {}
        kept: list[Instruction] = []

        def go(label: Label, known: Facts) -> None:
            if label.counter:
                self._go_round(label, known)
            else:
                arrivals[label] = _join(arrivals[label], known) if label in arrivals else known

        for each in code:
            match each:
                case Label() if each in arrivals:
                    facts = arrivals[each] if facts is None else _join(facts, arrivals[each])
                case Enter() | Exit():
                    pass
                case _ if facts is None:
                    continue
                case Label(counter=Counter(variable, limit)):
                    facts = self._enter_loop(each, variable, limit, facts)
                case Assign():
                    each = self._assign(each, facts)
                case Call(routine):
                    self._call(routine)
                    facts = {key: known for key, known in facts.items() if not key.is_field}
                    if routine.result:
                        facts[routine.result] = routine.result.range
                case Jump(label):
                    go(label, facts)
                    facts = None
                case Branch(relation, left, right, label):
                    sides = self._value(left, facts), self._value(right, facts)
                    taken = _supposing(relation, *sides, facts)
                    facts = _supposing(OPPOSITE[relation], *sides, facts)
                    if taken is None:
                        continue
                    go(label, taken)
                    each = Jump(label) if facts is None else Branch(relation, *sides, label)
            kept.append(each)
        return kept

    def _enter_loop(self, top: Label, counter: Variable, limit: Expression, facts: Facts) -> Facts:
        span = facts[counter].hull(self._value(limit, facts).range)
        self._loops[top] = _join(facts, self._loops.get(top, facts)) | {counter: span}
        return dict(self._loops[top])

    def _go_round(self, top: Label, facts: Facts) -> None:
        before = self._loops[top]
        for variable, known in list(before.items()):
            after = known.hull(facts.get(variable, variable.range))
            if after != known and top.counter and variable is not top.counter.variable:
                before[variable], self._learnt = after, True

    def _assign(self, assign: Assign, facts: Facts) -> Assign:
        target, value = assign.target, self._value(assign.value, facts)
        known = value.range
        bounds = target.bounds if target.is_field else assign.bounds
        is_unlimited = known.high == self._unlimited and not target.is_field
        if bounds and not is_unlimited and not known.within(bounds).is_empty:
            known = known.within(bounds)
        if isinstance(value, Number):
            self._constants[target] = value
        facts[target] = known
        whole = known if target.range.is_empty else known.hull(target.range)
        if whole != target.range:
            self._learnt = True
            is_runaway = target.is_field and not self._patient
            target.range = whole.hull(bounds) if is_runaway and bounds else whole
        return Assign(target, value)

    def _value(self, value: Expression, facts: Facts) -> Expression:
        match value:
            case Read(variable):
                known = facts.get(variable, variable.range)
                if known.is_single:
                    named = self._constants.get(variable)
                    return named if named and named.value == known.low else Number(known.low)
                return Read(variable, known)
            case Binary(op, left, right):
                value = binary(op, self._value(left, facts), self._value(right, facts))
                if isinstance(value, Binary):
                    known = range_of(value.op, value.left.range, value.right.range)
                    return Number(known.low) if known.is_single else replace(value, range=known)
            case TableEntry(name, values, index):
                index = self._value(index, facts)
                reached = values[max(index.range.low, 0) : index.range.high + 1]
                if len(set(reached)) == 1:
                    return Number(reached[0])
                return TableEntry(name, values[: index.range.high + 1], index)
        return value


def _join(first: Facts, second: Facts) -> Facts:
    joined = first | second
    for variable, known in first.items():
        other = second.get(variable)
        if other is not known and other:
            joined[variable] = known.hull(other)
    for variable in first.keys() ^ second.keys():
        if variable.is_field:
            del joined[variable]
    return joined


def _supposing(
    relation: Relation, left: Expression, right: Expression, facts: Facts
) -> Facts | None:
    """What is known where the relation holds, or None if it cannot."""
    a, b = left.range, right.range
    match relation:
        case "<":
            a, b = Range(a.low, min(a.high, b.high - 1)), Range(max(b.low, a.low + 1), b.high)
        case ">=":
            a, b = Range(max(a.low, b.low), a.high), Range(b.low, min(b.high, a.high))
        case "==":
            a = b = a.within(b)
        case "!=":
            a, b = _without(a, b), _without(b, a)
    if a.is_empty or b.is_empty:
        return None
    sides = (left, a), (right, b)
    return facts | {side.variable: known for side, known in sides if isinstance(side, Read)}


def _without(known: Range, other: Range) -> Range:
    if not other.is_single:
        return known
    return Range(known.low + (known.low == other.low), known.high - (known.high == other.low))
