"""The level checker: its speed, how many real levels it decides, and its soundness.

    python -m benchmarks checker [--levels FOLDER] [--peer COMMAND]
    python -m benchmarks checker --soundness 2000

FOLDER holds `text/smb/*.txt` from the Video Game Level Corpus, and any other levels to try.
`COMMAND PASSES FILE...` must solve the files that many times, and print the least CPU seconds that
its searches took in one pass.
"""

import argparse
import csv
import shlex
import subprocess
import sys
import time
from collections import Counter
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median

from check.puzzles import compare_with_brute_force, escapes_from_estimate

from benchmarks.harness import REAL_LEVELS, print_table, process_cost, side_by_side
from hangtime import HangtimeError, Tile, World, load_level, load_profile
from hangtime.check import check
from hangtime.kernel.constants import GOAL
from hangtime.level.load import read_level

MARIO_SOLIDS = "XS?Q<>[]Bb"
PEER_PASSES = 30  # the first ones warm it up
TIMEOUT_S = 10
HURDLES = (
    "....................",
    "........##......#...",
    "........##....#.#...",
    "#####..######.#.####",
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", type=Path, default=REAL_LEVELS)
    parser.add_argument("--peer", type=shlex.split)
    parser.add_argument("--soundness", type=int, metavar="CASES")
    parser.add_argument("--only", choices=("mario", "others"))
    args = parser.parse_args()
    if args.soundness:
        soundness(args.soundness)
        return
    if args.levels and args.only != "others":
        mario(sorted(args.levels.glob("text/smb/*.txt")), args.peer)
    if args.levels and args.only != "mario":
        others(args.levels)
    if not args.only:
        lengths()


def finish_all(worlds, profile):
    for world in worlds:
        assert check(world, profile, engine="compiled").verdict == "finishable"


def mario(files, peer):
    worlds = [load_level(file, solid=MARIO_SOLIDS, start="left", goal="right") for file in files]
    warm = side_by_side({"": partial(finish_all, worlds, load_profile("smb"))})[""]
    command = [sys.executable, "-m", "hangtime", "check", "--profile", "smb"]
    command += ["--solid", MARIO_SOLIDS, "--start", "left", "--goal", "right"]
    commands = {"Hangtime": command} | ({"peer": [*peer, "1"]} if peer else {})
    cold = {name: [] for name in commands}
    for file in files:
        for name, words in commands.items():
            cold[name].append(process_cost([*words, str(file)], rounds=3)[0])
    warm = {"Hangtime": warm}
    if peer:
        warm["peer"] = float(subprocess.check_output([*peer, str(PEER_PASSES), *files]))
    print_table(
        (f"{len(files)} Mario levels", "warm, all (ms)", "cold, median (ms)", "cold, worst (ms)"),
        [
            (name, *(f"{s * 1e3:.1f}" for s in (warm[name], median(times), max(times))))
            for name, times in cold.items()
        ],
    )


def with_start_and_goal(folder, file, solid_source):
    """The level's own start and goal where it has them, and otherwise its two ends."""
    roles = {}
    if file.startswith("text/"):
        roles["solid"] = solid_source.rpartition(" ")[2]
        roles |= {"one_way": "TM"} if "kidicarus" in file else {}
        roles |= {"ladder": "|", "ignore": "@"} if "megaman" in file else {}
    elif read_level(folder / file).questions:
        roles["solid"] = solid_source.split()[1]
    world = load_level(folder / file, **roles)
    start, goal = ("bottom", "top") if "kidicarus" in file else ("left", "right")
    roles |= {} if world.start else {"start": start}
    roles |= {} if world.terrain.kinds & GOAL else {"goal": goal}
    try:
        return load_level(folder / file, **roles)
    except HangtimeError:  # a room walled all round has no open edge
        world = load_level(folder / file, **roles | {"goal": None})
        world[last_open_cell(world)] = "goal"
        return world


def last_open_cell(world):
    cells = product(range(world.columns), range(world.rows))
    return max(cell for cell in cells if world[cell] == Tile())


def others(folder):
    """The levels that `facts.csv` lists, with profiles scaled to their tiles."""
    rows, decided, tried = [], Counter(), 0
    with (folder / "facts.csv").open() as facts:
        listed = [row for row in csv.DictReader(facts) if "formats/" not in row["file"]]
    for row in listed:
        if row["file"].startswith("text/smb/"):
            continue
        try:
            world = with_start_and_goal(folder, row["file"], row["solid_source"])
            profiles = [load_profile(name).scaled(world.tile / 16) for name in ("smb", "modern")]
            reports = [
                check(world, each, timeout=TIMEOUT_S, engine="compiled") for each in profiles
            ]
        except HangtimeError as error:
            print(error, file=sys.stderr)
            continue
        tried += 1
        decided.update(i for i, report in enumerate(reports) if report.verdict != "unknown")
        rows.append((row["file"], *(f"{each.verdict} {each.seconds:.2f}" for each in reports)))
    rows.append((f"decided, of {tried}", decided[0], decided[1]))
    print_table(("level", "smb (s)", "modern (s)"), rows)


def lengths():
    profile = load_profile("smb")
    runs = {}
    for repeats in (10, 100, 1000):
        world = World.from_rows([row * repeats for row in HURDLES])
        world.start_in(0, 2)
        world[world.columns - 1, 2] = "goal"
        runs[world.columns] = partial(finish_all, [world], profile)
    times = side_by_side(runs, rounds=3)
    print_table(("columns", "warm (ms)"), [(n, f"{s * 1e3:.2f}") for n, s in times.items()])


def soundness(cases):
    """Any wrong verdict stops it."""
    since = time.process_time()
    answers = Counter(compare_with_brute_force(seed, 8000) for seed in range(cases))
    places = narrowed = estimated = 0
    for seed in range(cases):
        escapes, tried, is_narrow = escapes_from_estimate(seed, room=20_000)
        assert not escapes, f"seed {seed}: a body got to {escapes[0]}"
        places += tried
        estimated += tried > 0
        narrowed += is_narrow
    print_table(
        (f"{cases} small and {cases} wild levels", "count"),
        [
            ("finishable, as brute force says", answers[True, False]),
            ("impossible by the over-estimate, as brute force says", answers[False, True]),
            ("impossible by trying every state, as brute force says", answers[False, False]),
            ("too large for brute force", answers[None, True] + answers[None, False]),
            ("wild levels whose over-estimate was ready in time", estimated),
            ("those in which it rules something out", narrowed),
            ("real states there, all inside the over-estimate", places),
            ("CPU seconds", round(time.process_time() - since)),
        ],
    )
