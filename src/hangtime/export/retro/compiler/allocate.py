"""Giving each working byte a slot, which it shares with bytes that are never live beside it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from hangtime.export.retro.compiler.liveness import Liveness
from hangtime.export.retro.compiler.operations import (
    Byte,
    Code,
    Goto,
    Invoke,
    Listing,
    Operation,
    Step,
)
from hangtime.export.retro.compiler.words import Label

LOOP_WEIGHT = 2  # most sweeps enter one row or none


class _Group:
    """Bytes that will share a slot."""

    def __init__(self, members: list[Byte], clashes: int, weight: int, slot: int | None) -> None:
        self.members, self.clashes, self.weight, self.slot = members, clashes, weight, slot
        self.bits = sum(byte.bit for byte in members)

    def clashes_with(self, other: "_Group") -> bool:
        return bool(self.clashes & other.bits or other.clashes & self.bits)


def allocate(listing: Listing, liveness: Liveness, pinned: Mapping[Byte, int]) -> dict[Byte, int]:
    """Slots from 0 up, the lowest for the busiest bytes. The body's own bytes get none."""
    weights: Counter[Byte] = Counter(dict.fromkeys(pinned, 0))
    copies: Counter[tuple[Byte, Byte]] = Counter()
    clashes: defaultdict[Byte, int] = defaultdict(int)
    for step, live, weight in _weighted(listing, liveness):
        target = step.target if isinstance(step, Operation) else None
        for operand in (target, step.first, step.second):
            if isinstance(operand, Byte) and not operand.bit & liveness.kept:
                weights[operand] += weight
        if isinstance(step, Operation) and isinstance(target, Byte):
            if step.code is Code.MOVE and isinstance(step.first, Byte):
                copies[target, step.first] += weight
                live &= ~step.first.bit
            clashes[target] |= live & ~target.bit

    groups = {b: _Group([b], clashes[b], weights[b], pinned.get(b)) for b in weights}
    for (target, source), _ in copies.most_common():
        if target in groups and source in groups:
            _merge(groups, groups[target], groups[source])
    _colour(list(dict.fromkeys(groups.values())))
    return {byte: group.slot or 0 for byte, group in groups.items()}


def _weighted(listing: Listing, liveness: Liveness) -> Iterator[tuple[Operation | Goto, int, int]]:
    """Each step, what is live after it, and a guess at how often it runs."""
    calls = Counter(listing.entries)
    for routine, code in listing.code.items():
        loops: list[Step] = []
        for step, live in zip(code, liveness.after[routine], strict=True):
            weight = calls[routine] * LOOP_WEIGHT ** len(loops)
            if isinstance(step, Label) and step.counter:
                loops.append(step)
            elif isinstance(step, Invoke):
                calls[step.routine] += weight
            elif isinstance(step, Operation | Goto):
                yield step, live, weight
                if isinstance(step, Goto) and step.label in loops:
                    loops.remove(step.label)


def _merge(groups: dict[Byte, _Group], first: _Group, second: _Group) -> None:
    """Sharing a slot makes the copy between them vanish."""
    if first is second or first.clashes_with(second) or None not in (first.slot, second.slot):
        return
    merged = _Group(
        first.members + second.members,
        first.clashes | second.clashes,
        first.weight + second.weight,
        second.slot if first.slot is None else first.slot,
    )
    groups.update(dict.fromkeys(merged.members, merged))


def _colour(groups: list[_Group]) -> None:
    occupants: defaultdict[int, _Group] = defaultdict(lambda: _Group([], 0, 0, None))
    for group in sorted(groups, key=lambda group: (group.slot is None, -group.weight)):
        if group.slot is None:
            group.slot = 0
            while group.clashes_with(occupants[group.slot]):
                group.slot += 1
        occupants[group.slot].bits |= group.bits
        occupants[group.slot].clashes |= group.clashes
