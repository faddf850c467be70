"""Whole commands, each in a fresh process, on small and large inputs."""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

from randomness import random_inputs

from benchmarks.harness import print_table, process_cost
from hangtime.replay import write_inputs

TRACES = Path(__file__).parents[1] / "tests" / "traces"
FIRST_STEP = """
import time
start = time.process_time()
import hangtime
hangtime.Actor().step()
print(time.process_time() - start)
"""
COMMANDS = [
    "--help",
    "arc",
    "profile smb",
    "design --height 48 --rise-frames 20 --min-height 16 -o jump.toml --force",
    "retime --fps 50 -o jump.toml --force",
    "fit nes.csv -o jump.toml --force",
    "compare nes smb modern",
    "chart",
    "level playground",
    "simulate --inputs 1000.csv",
    "simulate --inputs 100000.csv",
    "simulate --inputs 1000000.csv",
]


def main():
    runs = [subprocess.check_output([sys.executable, "-c", FIRST_STEP]) for _ in range(9)]
    rows = [["`import hangtime` and a first step", f"{min(map(float, runs)) * 1000:.0f}", ""]]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "nes.csv").write_bytes((TRACES / "nes" / "jump.csv").read_bytes())
        for frames in (1000, 100_000, 1_000_000):
            write_inputs(Path(folder, f"{frames}.csv"), random_inputs(random.Random(1), frames))
        for command in COMMANDS:
            words = [sys.executable, "-m", "hangtime", *command.split()]
            seconds, megabytes = process_cost(words, 1 if "000000" in command else 5, cwd=folder)
            shown = command.partition(" -o")[0]
            rows.append([f"`hangtime {shown}`", f"{seconds * 1000:,.0f}", f"{megabytes:.0f}"])
    print_table(["Command", "ms of CPU", "Peak MB"], rows)
