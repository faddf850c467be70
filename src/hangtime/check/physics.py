"""The one call by which the checker moves a body. `compiled` gives it a compiled form."""

from hangtime.kernel.state import Body
from hangtime.specialise.stepper import Stepper

type Physics = Stepper
"""In compiled code, the rules and the terrain."""


def advance(physics: Physics, body: Body, buttons: int) -> None:
    physics.step(body, buttons, 0)
