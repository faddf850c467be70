import numpy as np
import pytest
from numba.core.caching import CompileResultCacheImpl
from pygame import Vector2

from hangtime import Actor, Batch, Button, HangtimeError, World
from hangtime.compiled.jit import compile_source


def test_threads_share_out_the_bodies():
    buttons = np.random.default_rng(0).integers(0, 128, (30, 20_001))
    batches = [Batch("nes", "nes", 20_001, threads=threads) for threads in (1, 2)]
    for batch in batches:
        for frame in buttons:
            batch.step(frame)
    actor = Actor("nes", "nes")
    for frame in buttons:
        actor.step(frame[-1])
    assert np.array_equal(batches[0].bodies, batches[1].bodies)
    assert (batches[1].x[-1], batches[1].y[-1]) == actor.position


def test_a_batch_follows_a_changing_world_like_an_actor():
    world = World.from_rows(["......", "@.....", "......", "######"], y_up=True)
    lift = world.add_solid(0, 28, 32, 4)
    lift.move_by(0, 0)
    actor, batch = Actor("nes", world), Batch("nes", world, 2)
    for frame in range(60):
        if frame % 3 == 0:
            lift.move_by(1.5, 0.25)
        if frame == 40:
            world[2, 1] = "solid"
        actor.step()
        batch.step()
        assert (batch.x[1], batch.y[1], batch.dead[1]) == (actor.x, actor.y, actor.dead)
    assert actor.dead


def test_chosen_bodies_respawn():
    batch = Batch("nes", "nes", 3)
    batch.step([Button.LEFT, Button.JUMP, Button.RIGHT])
    assert list(batch.happened("jumped")) == [False, True, False]
    batch.respawn(batch.x > 124)
    batch.respawn([])
    assert list(batch.x) == [123, 124, 124]


def test_a_start_can_be_a_games_vector():
    batch = Batch("nes", "flat", 1, start=(50, -9))
    batch.respawn(start=Vector2(0, 0))
    assert (batch.x[0], batch.y[0]) == Actor("nes", "flat", start=(0, 0)).position


def test_it_compiles_where_no_cache_can_be_written(monkeypatch):
    monkeypatch.setattr(CompileResultCacheImpl, "_locator_classes", [])
    assert compile_source("def uncached(n): return n + 1", "uncached")(1) == 2


@pytest.mark.parametrize("inputs", [([1, 2],), (0.5,), ("R",), (0, [0, 2, 0])])
def test_bad_inputs_are_refused(inputs):
    with pytest.raises(HangtimeError, match="must be"):
        Batch("nes", "nes", 3).step(*inputs)
