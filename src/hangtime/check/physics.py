"""The one call by which the checker moves a body. `compiled` has a stand-in for it."""

from collections.abc import Callable

from hangtime.kernel.state import Body

type Physics = Callable[[Body, int, int], None]
"""A step that knows its rules and terrain. Compiled code passes those two instead."""


def advance(physics: Physics, body: Body, buttons: int) -> None:
    physics(body, buttons, 0)
