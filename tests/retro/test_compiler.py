"""The compiler's parts that no level exercises in full."""

import ast
from itertools import product
from random import Random

import pytest

from hangtime.export import export
from hangtime.export.retro import fit
from hangtime.export.retro.compiler.ranges import Range, range_of
from hangtime.specialise.simplify import ARITHMETIC


@pytest.mark.parametrize("op", ARITHMETIC, ids=lambda op: op.__name__)
def test_a_range_holds_every_result(op):
    rng = Random(1)
    for _ in range(200):
        left, right = (Range(*sorted(rng.choices(range(-20, 20), k=2))) for _ in range(2))
        if op in (ast.FloorDiv, ast.Mod, ast.LShift, ast.RShift):
            right = Range(*[rng.randint(1, 9)] * 2)
        known = range_of(op, left, right)
        pairs = product(range(left.low, left.high + 1), range(right.low, right.high + 1))
        assert all(known.low <= ARITHMETIC[op](*pair) <= known.high for pair in pairs)


def test_what_cannot_be_translated_is_named_by_its_line(monkeypatch, tmp_path):
    def fold_with_a_product(*arguments, **options):
        program = fold(*arguments, **options)
        [product] = ast.parse("body.vx *= body.vy").body
        program["start"].body.append(ast.copy_location(product, program["start"].body[0]))
        return program

    fold = fit.fold
    monkeypatch.setattr(fit, "fold", fold_with_a_product)
    with pytest.raises(NotImplementedError, match=r"step\.py, line \d+: .*`body.vx \* body.vy`"):
        export("nes", "nes", "nes", tmp_path)
