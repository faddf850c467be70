"""The JavaScript and C exports: time to export, time a step, and with --soak their exactness."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from export.probes import PROGRAMS, assert_follows, play, probe, run, scattered_actor
from randomness import ALL_TILES, LEGEND, SQUARE_TILES, random_inputs, random_rows

from benchmarks.harness import print_table, process_cost, side_by_side
from hangtime import World
from hangtime.export import export

FRAMES_A_CASE = 20_000
TIMED_STEPS = 10_000_000
PATTERN_FRAMES = 4096
STEPPED = [("nes", "nes"), ("smb", "smb"), ("modern", "flat"), ("modern", "playground")]

C_LOOP = """
#include "hangtime.h"
static const unsigned char pattern[] = {%(pattern)s};
int main(void)
{
    ht_body body;
    ht_spawn(&body, HT_START_X, HT_START_Y, 0);
    for (long frame = 0; frame < %(steps)d; frame++)
        if (ht_step(&body, pattern[frame %% sizeof pattern], 0) & HT_DIED)
            ht_respawn(&body, HT_START_X, HT_START_Y);
}
"""
JS_LOOP = """
import { Actor, EventKind } from "./hangtime.mjs";
const pattern = [%(pattern)s];
const actor = new Actor();
for (let frame = 0; frame < %(steps)d; frame++)
  if (actor.step(pattern[frame %% pattern.length]) & EventKind.DIED) actor.respawn();
"""


def repeated_level(tiles, columns, rows):
    """A random patch, repeated."""
    patch = [row.replace("@", ".") for row in random_rows(Random(0), tiles, 100, 20)]
    lines = [row * (columns // 100) for row in islice(cycle(patch), rows)]
    world = World.from_rows(lines, LEGEND)
    world.start = 24, -16
    return world


def time_exports(folder):
    levels = {
        "playground": "playground",
        "2,000 x 100 tiles, with slopes": repeated_level(ALL_TILES, 2000, 100),
        "4,000 x 1,000 tiles": repeated_level(SQUARE_TILES, 4000, 1000),
    }
    rows = []
    for name, level in levels.items():
        runs = {t: partial(export, "modern", level, t, folder, force=True) for t in PROGRAMS}
        rows.append([name, *(f"{1000 * s:.0f} ms" for s in side_by_side(runs, 3).values())])
    command = [sys.executable, "-m", "hangtime", "export", "--level", "playground"]
    command += ["-o", folder, "--force"]
    whole = [process_cost([*command, "--target", target], 3)[0] for target in PROGRAMS]
    rows.append(["playground, the whole command", *(f"{1000 * s:.0f} ms" for s in whole)])
    print_table(["Exporting `modern` on", *PROGRAMS], rows)


def time_steps(folder):
    """Whole processes, start-up included."""
    pattern = ",".join(str(each.buttons) for each in random_inputs(Random(0), PATTERN_FRAMES))
    for name, loop in ("loop.c", C_LOOP), ("loop.mjs", JS_LOOP):
        (folder / name).write_text(loop % {"pattern": pattern, "steps": TIMED_STEPS})
    rows = []
    for profile, level in STEPPED:
        for target in PROGRAMS:
            export(profile, level, target, folder, force=True)
        run(["gcc", "-O2", "loop.c", "hangtime.c", "-o", "loop"], folder)
        commands = ["node", folder / "loop.mjs"], [folder / "loop"]
        costs = [process_cost(command, 2)[0] / TIMED_STEPS for command in commands]
        rows.append([f"`{profile}` on `{level}`", *(f"{1e9 * cost:.0f} ns" for cost in costs)])
    print_table(["A step of", "Node", "gcc -O2"], rows)


def differences(seed):
    """What went wrong, for each target."""
    rng = Random(seed)
    actor = scattered_actor(rng)
    script = play(actor, rng, FRAMES_A_CASE)
    found = []
    with TemporaryDirectory() as scratch:
        for target in PROGRAMS:
            try:
                assert_follows(probe(target, actor, Path(scratch)), scratch, script)
            except AssertionError as error:
                found.append(f"{target}, seed {seed}: {error}")
    return found


def soak(frames, first_seed):
    seeds = range(first_seed, first_seed + max(frames // FRAMES_A_CASE, 1))
    with ProcessPoolExecutor() as pool:
        found = [line for lines in pool.map(differences, seeds) for line in lines]
    row = [len(seeds), f"{len(seeds) * FRAMES_A_CASE:,}", len(found)]
    print_table(["Profiles and levels", "Frames on each target", "Differences from Actor"], [row])
    if found:
        raise SystemExit("\n".join(found))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soak", type=int, metavar="FRAMES", help="compare so many with Actor")
    parser.add_argument("--seed", type=int, default=10_000, help="the soak's first")
    args = parser.parse_args()
    if args.soak:
        soak(args.soak, args.seed)
        return
    with TemporaryDirectory() as scratch:
        time_exports(Path(scratch))
        time_steps(Path(scratch))
