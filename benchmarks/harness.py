"""Timing side by side, and printing the result."""

import os
import subprocess
import time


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
    costs = []
    for _ in range(rounds):
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise RuntimeError(f"{command} failed")
        costs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(costs)


def print_table(header, rows):
    for cells in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, cells)) + " |")
    print(flush=True)
