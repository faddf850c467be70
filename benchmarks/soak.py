"""The tests' invariants, over ten million frames of random levels, profiles and inputs."""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import invariants

from benchmarks.harness import print_table

# Each check's share of the frames, and how many it plays for a seed.
PLAN = {
    invariants.never_inside_a_solid: (0.3, 500),
    invariants.never_out_of_a_sealed_room: (0.1, 500),
    invariants.mirror_images_move_alike: (0.15, 500),
    invariants.only_lasting_fields_and_nearby_shapes_matter: (0.1, 500),
    invariants.snapshots_and_pickles_replay_alike: (0.02, 200),
    invariants.specialised_step_equals_plain: (0.2, 5000),
    partial(invariants.batch_equals_actor, bodies=1): (0.13, 30_000),
}


def failure(check, frames, seed):
    try:
        check(seed, frames)
    except AssertionError:
        return seed
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=10_000_000)
    parser.add_argument("--seed", type=int, default=10_000, help="the first")
    args = parser.parse_args()
    rows = []
    with ProcessPoolExecutor() as pool:
        for check, (share, frames) in PLAN.items():
            start = time.monotonic()
            seeds = range(args.seed, args.seed + max(round(args.frames * share / frames), 1))
            results = pool.map(partial(failure, check, frames), seeds)
            failed = [seed for seed in results if seed is not None]
            name = getattr(check, "func", check).__name__
            took = f"{time.monotonic() - start:.0f}"
            rows.append([name, len(seeds), f"{len(seeds) * frames:,}", failed[:9] or "none", took])
    print_table(["Invariant", "Cases", "Frames, at most", "Failing seeds", "Seconds"], rows)
