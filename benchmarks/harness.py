"""Timing side by side, and printing the result."""

import subprocess
import sys
import time

from conftest import SHARED_LEVELS

REAL_LEVELS = SHARED_LEVELS if SHARED_LEVELS.is_dir() else None
"""Other people's levels, where the tests find them too."""

# A child's peak memory counts its parent's, so a small parent starts it.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


def side_by_side(contenders, rounds=7, clock=time.process_time):
    """The least seconds that each function took. They take turns, so that load hits all alike."""
    best = dict.fromkeys(contenders, float("inf"))
    for _ in range(rounds):
        for name, run in contenders.items():
            start = clock()
            run()
            best[name] = min(best[name], clock() - start)
    return best


def process_cost(command, rounds=1, **options):
    """The least CPU seconds and peak megabytes of a fresh process."""
    launch = [sys.executable, "-S", "-c", LAUNCHER, *command]
    outputs = [subprocess.check_output(launch, **options) for _ in range(rounds)]
    return min(tuple(map(float, output.split())) for output in outputs)


def print_table(header, rows):
    for cells in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, cells)) + " |")
    print(flush=True)
