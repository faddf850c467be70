"""Making split code short: the few optimisations that matter on a processor of eight bits."""

import operator
from collections.abc import Callable, Iterator
from itertools import pairwise

from hangtime.export.retro.compiler.liveness import Liveness
from hangtime.export.retro.compiler.operations import (
    ACCUMULATOR,
    CARRY_BIT,
    COMMUTES,
    SETS_CARRY,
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
    bits_of,
)
from hangtime.export.retro.compiler.ranges import BYTE_BITS, BYTE_MASK
from hangtime.export.retro.compiler.words import Enter, Exit, Label, Note

ROUNDS = 2  # a third finds next to nothing
FEWEST_STEPS_APART = 20  # a shorter function is not worth a call
WITHOUT_CARRY = {Code.ADD_CARRY: Code.ADD, Code.SUBTRACT_BORROW: Code.SUBTRACT}
FOLDS: dict[Code, Callable[[int, int], int]] = {
    Code.ADD: operator.add,
    Code.SUBTRACT: operator.sub,
    Code.AND: operator.and_,
    Code.OR: operator.or_,
}
IDENTITIES = {Code.ADD: 0, Code.SUBTRACT: 0, Code.OR: 0, Code.AND: BYTE_MASK}


def tidy(listing: Listing, outputs: int) -> Liveness:
    """Improve the listing in place. `outputs` are the bytes of the body that the game reads."""
    code = listing.code
    for _ in range(ROUNDS):
        for routine in code:
            code[routine] = list(_Propagation().run(straighten(code[routine])))
        liveness = Liveness(listing, outputs)
        for routine in code:
            code[routine] = list(_wanted(code[routine], liveness.after[routine]))
    for routine in code:
        code[routine] = straighten(_without_short_calls(straighten(code[routine])))
    liveness = Liveness(listing, outputs)
    for routine in code:
        _pass_in_accumulator(code[routine], liveness.after[routine])
    return liveness


class _Propagation:
    """Reads through copies, and works out what constants decide, between one label and the next."""

    def __init__(self) -> None:
        self._copies: dict[Byte, Operand] = {}
        self._carry_is_clear = False

    def run(self, code: list[Step]) -> Iterator[Step]:
        for step in code:
            if isinstance(step, Label | Invoke):
                self._copies.clear()
            elif isinstance(step, Operation | Goto):
                step.first, step.second = self._source(step.first), self._source(step.second)
                if not (self._decide(step) if isinstance(step, Goto) else self._operate(step)):
                    continue
            yield step

    def _source(self, operand: Operand | None) -> Operand | None:
        return self._copies.get(operand, operand) if isinstance(operand, Byte) else operand

    def _decide(self, goto: Goto) -> bool:
        """Whether it can still be taken."""
        if goto.test is Test.LESS and self._carry_is_clear:
            goto.test = Test.NEGATIVE
        first, second = _known(goto.first), _known(goto.second)
        if goto.test is Test.BORROW and self._carry_is_clear:
            holds = False
        elif goto.test is Test.NEGATIVE and first is not None:
            holds = first > BYTE_MASK // 2
        elif goto.test is Test.EQUAL and first is not None and second is not None:
            holds = first == second
        else:
            return True
        goto.test = goto.first = goto.second = None
        return holds == goto.truth

    def _operate(self, step: Operation) -> bool:
        """Whether it still does anything."""
        if self._carry_is_clear:
            step.code = WITHOUT_CARRY.get(step.code, step.code)
        if step.code in COMMUTES and isinstance(step.first, Immediate):
            step.first, step.second = step.second, step.first
        result = _result(step)
        if step.code in SETS_CARRY:
            self._carry_is_clear = result is not None
        if result is not None:
            step.code, step.first, step.second = Code.MOVE, result, None
        target = step.target
        if not isinstance(target, Byte):
            return result is None
        if step.code is Code.MOVE and step.first == self._source(target):
            return False
        self._copies = {k: v for k, v in self._copies.items() if target not in (k, v)}
        if step.code is Code.MOVE and isinstance(step.first, Byte | Immediate):
            self._copies[target] = step.first
        return True


def _known(operand: Operand | None) -> int | None:
    return operand.value if isinstance(operand, Immediate) else None


def _result(step: Operation) -> Operand | None:
    """What it gives, if that takes no work and leaves no carry."""
    code, first, second = step.code, _known(step.first), _known(step.second)
    if code is Code.SIGN and first is not None:
        return Immediate(BYTE_MASK if first > BYTE_MASK // 2 else 0)
    if second is None:
        return None
    if IDENTITIES.get(code) == second:
        return step.first
    if code is Code.AND and second == 0:
        return Immediate(0)
    if first is not None and code is Code.SHIFT:
        return Immediate((first << BYTE_BITS | second) >> step.shift & BYTE_MASK)
    if first is not None and code in FOLDS and 0 <= FOLDS[code](first, second) <= BYTE_MASK:
        return Immediate(FOLDS[code](first, second))
    return None


def _wanted(code: list[Step], live_after: list[int]) -> Iterator[Step]:
    for step, live in zip(code, live_after, strict=True):
        if isinstance(step, Operation):
            step.carry_is_read = step.code in SETS_CARRY and bool(live & CARRY_BIT)
            if not bits_of(step.target) & live:
                if not step.carry_is_read and step.code is not Code.TILE:
                    continue
                step.target = None
        yield step


def straighten(code: list[Step]) -> list[Step]:
    """Without jumps to jumps, jumps over jumps, idle jumps, idle labels and unreachable steps."""
    size = None
    while size != (size := len(code)):
        _thread(code)
        code = _without_idle_jumps(_reachable(code))
    return code


def _jump_target(step: Step | None) -> Label | None:
    """Where it goes, if it is a jump with no test."""
    return step.label if isinstance(step, Goto) and not step.test else None


def _thread(code: list[Step]) -> None:
    leads_to: dict[Label, Label] = {}
    following = None
    for step in reversed(code):
        if isinstance(step, Label):
            following = leads_to[step] = following or step
        elif not isinstance(step, Note):
            target = _jump_target(step)
            following = leads_to.get(target, target) if target else None
    for step in code:
        if isinstance(step, Goto):
            step.label = leads_to[step.label]


def _reachable(code: list[Step]) -> list[Step]:
    targets = {step.label for step in code if isinstance(step, Goto)}
    kept: list[Step] = []
    is_reached = True
    for step in code:
        if isinstance(step, Label):
            if step not in targets:
                continue
            is_reached = True
        if is_reached or isinstance(step, Enter | Exit):
            kept.append(step)
        if _jump_target(step):
            is_reached = False
    return kept


def _without_idle_jumps(code: list[Step]) -> list[Step]:
    places = [place for place, step in enumerate(code) if not isinstance(step, Note)]
    steps = [*(code[place] for place in places), None, None]
    idle = set()
    for index, place in enumerate(places):
        step, following, third = steps[index : index + 3]
        if not isinstance(step, Goto) or place in idle:
            continue
        if following is step.label:
            idle.add(place)
        elif step.test and third is step.label and (beyond := _jump_target(following)):
            step.label, step.truth = beyond, not step.truth
            idle.add(places[index + 1])
    return [step for place, step in enumerate(code) if place not in idle]


def _without_short_calls(code: list[Step]) -> list[Step]:
    kept: list[Step] = []
    starts: list[int] = []
    for step in code:
        if isinstance(step, Enter):
            starts.append(len(kept))
        elif isinstance(step, Exit):
            start = starts.pop()
            inner = kept[start + 1 :]
            if sum(isinstance(each, Operation | Goto) for each in inner) < FEWEST_STEPS_APART:
                del kept[start]
                continue
        kept.append(step)
    return kept


def _pass_in_accumulator(code: list[Step], live_after: list[int]) -> None:
    """A byte that only the next step reads need not be stored."""
    steps = [pair for pair in zip(code, live_after, strict=True) if not isinstance(pair[0], Note)]
    for (maker, _), (user, live) in pairwise(steps):
        if not isinstance(maker, Operation) or not isinstance(user, Operation | Goto):
            continue
        byte = maker.target
        if not isinstance(byte, Byte) or user.first is user.second:
            continue
        if isinstance(user, Goto):
            may_swap, is_rewritten = user.test is Test.EQUAL, False
        else:
            may_swap, is_rewritten = user.code in COMMUTES, user.target is byte
        if may_swap and user.second is byte:
            user.first, user.second = user.second, user.first
        if user.first is byte and (is_rewritten or not live & byte.bit):
            is_sign = isinstance(user, Goto) and user.test is Test.NEGATIVE
            if is_sign and maker.code is Code.SUBTRACT:
                maker.target = user.first = None  # a comparison sets the sign as well
            else:
                maker.target = user.first = ACCUMULATOR
