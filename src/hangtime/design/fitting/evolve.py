"""A search for the least cost that needs no slopes."""

import math
import random
from collections.abc import Callable, Sequence

MEMBERS_PER_VALUE = 7
MAX_GENERATIONS = 120
TRIAL_GENERATIONS = 6
SETTLED = 0.03  # the share of the best cost by which a converged population's middle is worse

type Cost = Callable[[Sequence[float], float], float]
"""Of some values. It is also told the cost to beat, and may give up past that."""


def evolve(
    cost: Cost, ranges: Sequence[tuple[float, float]], seed: int = 0, hopeless: float = math.inf
) -> list[float]:
    """Differential evolution, starting inside the ranges and free to leave them.

    It gives up if a few generations do not bring the cost below `hopeless`.

    >>> [round(value, 3) for value in evolve(lambda v, _: abs(v[0] - 3) + abs(v[1]), [(0, 9)] * 2)]
    [3.0, 0.0]
    """
    rng = random.Random(seed)
    size = MEMBERS_PER_VALUE * len(ranges)
    starts = ([rng.uniform(*each) for each in ranges] for _ in range(size))
    members = [(cost(values, math.inf), values) for values in starts]
    for generation in range(MAX_GENERATIONS):
        members.sort()
        if generation >= TRIAL_GENERATIONS and members[0][0] > hopeless:
            break
        if members[size // 2][0] <= members[0][0] * (1 + SETTLED):
            break
        for index, (old_cost, old) in enumerate(members):
            _, good = members[rng.randrange(size // 3)]
            (_, one), (_, other) = rng.sample(members, 2)
            stride = rng.uniform(0.4, 1)
            moves = zip(old, good, one, other, strict=True)
            values = [at + stride * (to - at + a - b) for at, to, a, b in moves]
            if (new_cost := cost(values, old_cost)) <= old_cost:
                members[index] = new_cost, values
    return min(members)[1]
