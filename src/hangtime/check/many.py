"""Checking many levels, here or on an executor."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Unpack

from hangtime.check.checker import Options, check
from hangtime.check.report import Report
from hangtime.files import PathLike
from hangtime.level.world import World
from hangtime.profile.profile import Profile

if TYPE_CHECKING:
    from concurrent.futures import Executor


def check_many(
    levels: Iterable[World | PathLike],
    profile: Profile | PathLike = "modern",
    *,
    executor: "Executor | None" = None,
    **options: Unpack[Options],
) -> Iterator[Report]:
    """A report on each level, in order. The options are those of `check`, and apply to each.

    With no executor the levels are checked one by one, as their reports are asked for. With one
    they are all submitted at once, and those not yet begun are cancelled if you stop early.
    """
    if isinstance(levels, str):
        levels = [levels]
    job = partial(check, profile=profile, **options)
    return executor.map(job, levels) if executor else map(job, levels)
