"""Cutting the free places into shafts: boxes in which every column is like every other."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from hangtime.check.proof.boxes import Box, Role
from hangtime.kernel.constants import FAR

type Span = tuple[int, int]
"""A top and a bottom, both included."""

type Spend = Callable[[int], None]
"""Is told of each few bytes that a proof keeps, and raises when memory or time runs out."""

EDGE = FAR // 2  # of the world
BOX_BYTES = 400
SHAFT_BYTES = 900


class Contents(NamedTuple):
    """What a body meets from the top of a shaft to its bottom."""

    top: int
    bottom: int
    floors: tuple[int, ...]
    springs: tuple[int, ...]
    footholds: tuple[Span, ...]
    carriers: tuple[Span, ...]
    goals: tuple[Span, ...]


class Opening(NamedTuple):
    """A stretch of a shaft's side that leads to another or, with none, is a wall."""

    side: int
    top: int
    bottom: int
    shaft: "Shaft | None"


@dataclass(slots=True, eq=False)
class Shaft:
    left: int
    right: int
    contents: Contents
    openings: list[Opening] = field(default_factory=list)

    @property
    def box(self) -> Box:
        return Box(self.left, self.contents.top, self.right, self.contents.bottom)


def cut_shafts(boxes: Iterable[tuple[Role, Box]], extent: Span, spend: Spend) -> list[Shaft]:
    """Sweep from left to right, between the top and the bottom of `extent`."""
    shafts: list[Shaft] = []
    previous: dict[Contents, Shaft] = {}
    previous_walls: list[Span] = []
    for left, right, spans in _strips(boxes, spend):
        current = {
            contents: previous.get(contents) or Shaft(left, right, contents)
            for contents in _free_runs(spans, extent)
        }
        ended = [shaft for contents, shaft in previous.items() if contents not in current]
        begun = [shaft for contents, shaft in current.items() if contents not in previous]
        for shaft in current.values():
            shaft.right = right
        walls = _joined(spans[Role.WALL])
        for side, facing, others, solid in (
            (1, ended, begun, walls),
            (-1, begun, ended, previous_walls),
        ):
            for shaft in facing:
                shaft.openings += _openings(shaft, side, others, solid)
        shafts += begun
        spend(SHAFT_BYTES * len(begun))
        previous, previous_walls = current, walls
    return shafts


def _strips(
    boxes: Iterable[tuple[Role, Box]], spend: Spend
) -> Iterator[tuple[int, int, dict[Role, list[Span]]]]:
    """Each range of x in which no box begins or ends, and the boxes there."""
    changes: defaultdict[int, list[tuple[bool, Role, Span]]] = defaultdict(list)
    for role, box in boxes:
        spend(BOX_BYTES)
        if box.right >= -EDGE and box.left < EDGE:
            changes[max(box.left, -EDGE)].append((True, role, (box.top, box.bottom)))
            changes[min(box.right + 1, EDGE)].append((False, role, (box.top, box.bottom)))
    spans: dict[Role, list[Span]] = {role: [] for role in Role}
    for left, end in pairwise(sorted({-EDGE, *changes, EDGE})):
        for begins, role, span in changes[left]:
            if begins:
                spans[role].append(span)
            else:
                spans[role].remove(span)
        yield left, end - 1, spans


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for top, bottom in sorted(spans):
        if joined and top <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(bottom, joined[-1][1])
        else:
            joined.append((top, bottom))
    return joined


def _within(spans: Iterable[Span], top: int, bottom: int) -> tuple[Span, ...]:
    return tuple((max(a, top), min(b, bottom)) for a, b in spans if a <= bottom and b >= top)


def _free_runs(spans: dict[Role, list[Span]], extent: Span) -> Iterator[Contents]:
    def safe(role: Role) -> list[int]:
        spoilt = spans[Role.NO_LANDING]
        return sorted({y for y, _ in spans[role] if not (spoilt and _within(spoilt, y, y))})

    floors, springs = safe(Role.FLOOR), safe(Role.SPRING)
    regions = [_joined(spans[role]) for role in (Role.FOOTHOLD, Role.CARRIER, Role.GOAL)]
    top, lowest = extent
    for blocked, last in [*_joined(spans[Role.WALL] + spans[Role.DEADLY]), (FAR, FAR)]:
        bottom = min(blocked - 1, lowest)
        if top <= bottom:
            yield Contents(
                top,
                bottom,
                tuple(y for y in floors if top <= y <= bottom),
                tuple(y for y in springs if top <= y <= bottom),
                *(_within(each, top, bottom) for each in regions),
            )
        top = max(top, last + 1)


def _openings(shaft: Shaft, side: int, others: list[Shaft], walls: list[Span]) -> Iterator[Opening]:
    top, bottom = shaft.contents[:2]
    for other in others:
        if other.contents.top <= bottom and other.contents.bottom >= top:
            span = max(top, other.contents.top), min(bottom, other.contents.bottom)
            yield Opening(side, *span, other)
    for span in _within(walls, top, bottom):
        yield Opening(side, *span, None)
