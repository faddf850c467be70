import invariants
import pytest


@pytest.mark.parametrize(
    ("check", "seeds"),
    [
        (invariants.never_inside_a_solid, range(200)),
        (invariants.never_out_of_a_sealed_room, range(150)),
        (invariants.mirror_images_move_alike, [*range(200), 527]),
        (invariants.snapshots_and_pickles_replay_alike, range(60)),
        (invariants.only_lasting_fields_and_nearby_shapes_matter, [*range(100), 10149, 11320]),
        (invariants.specialised_step_equals_plain, range(30)),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_invariant(check, seeds):
    for seed in seeds:
        check(seed)


@pytest.mark.parametrize("seed", range(6))
def test_batch_equals_actor(seed):
    invariants.batch_equals_actor(seed)
