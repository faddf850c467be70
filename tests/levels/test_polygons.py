import math
import random

import pytest

from hangtime import World
from hangtime.level.editors.drawing import Outline
from hangtime.level.editors.polygons import cut


def random_outline(rng):
    """A star about the origin, so that it never crosses itself."""
    angles = sorted(rng.uniform(0, math.tau) for _ in range(rng.randint(3, 12)))
    radii = [rng.uniform(10, 80) for _ in angles]
    return Outline(
        tuple((r * math.cos(a), r * math.sin(a)) for a, r in zip(angles, radii, strict=True))
    )


def is_inside(points, x, y):
    sides = zip(points, points[1:] + points[:1], strict=True)
    crossings = (
        x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
        for (x0, y0), (x1, y1) in sides
        if (y0 > y) != (y1 > y)
    )
    return sum(crossings) % 2 == 1


def covers(piece, x, y, margin=0.0):
    share = (x - piece.x) / piece.width
    top = piece.y + abs(piece.rise) * (1 - share if piece.rise > 0 else share)
    return 0 <= share <= 1 and top - margin <= y <= piece.y + piece.height + margin


@pytest.mark.parametrize("seed", range(40))
def test_pieces_cover_any_polygon_and_the_engine_takes_them(seed):
    rng = random.Random(seed)
    outline = random_outline(rng)
    pieces, _ = cut([outline], 16, tops_only=False)
    world = World(8, 8)
    for piece in pieces:
        world.add_solid(*piece.rect, rise=piece.rise)
    for _ in range(300):
        x, y = rng.uniform(-80, 80), rng.uniform(-80, 80)
        if is_inside(outline.points, x, y):
            assert any(covers(piece, x, y, margin=0.5) for piece in pieces)


@pytest.mark.parametrize("seed", range(20))
def test_gentle_ground_with_walls_and_a_level_base_is_exact(seed):
    rng = random.Random(seed)
    points = [(0, 0)]
    for _ in range(8):
        run, (x, y) = rng.choice([0, 8, 20, 33]), points[-1]
        points.append((x + run, y + (rng.randint(-run, run) if run else rng.randint(-9, 9))))
    outline = Outline((*points, (points[-1][0], 300), (0, 300)))
    pieces, flaw = cut([outline], 16, tops_only=False)
    assert flaw == ""
    for _ in range(300):
        x, y = rng.uniform(-5, 200), rng.uniform(-80, 80)
        assert is_inside(outline.points, x, y) == any(covers(piece, x, y) for piece in pieces)
