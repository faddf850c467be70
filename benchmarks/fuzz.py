"""Feed each reader damaged files. Anything but a result or a `HangtimeError` is a fault.

python -m benchmarks fuzz [READER...] [--seconds 600] [--seed 0]
"""

import argparse
import random
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

from levels.damage import READERS, damage, lay_out

from benchmarks.harness import print_table
from hangtime import HangtimeError

MEMORY_CAP_BYTES = 1 << 30
HANG_CPU_SECONDS = 10  # a level right at the limits takes several


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", choices=READERS, metavar="READER")
    parser.add_argument("--seconds", type=float, default=600, help="of CPU, for each reader")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP_BYTES, MEMORY_CAP_BYTES))
    signal.signal(signal.SIGPROF, _hang)
    rows = [fuzz(name, args.seconds, args.seed) for name in args.readers or READERS]
    print_table(["Reader", "CPU s", "Files", "Refused", "Kinds of fault"], rows)
    sys.exit(any(row[-1] for row in rows))


def fuzz(name, seconds, seed):
    """The first case of each kind of fault is kept, in a folder that is named on stderr."""
    reader, rng = READERS[name], random.Random(seed)
    faults, tried, refused = set(), 0, 0
    began = time.process_time()
    with tempfile.TemporaryDirectory() as scratch:
        folder = lay_out(Path(scratch))
        while time.process_time() < began + seconds:
            tried += 1
            with damage(rng, folder, reader):
                signal.setitimer(signal.ITIMER_PROF, HANG_CPU_SECONDS)
                try:
                    reader.read(rng, folder)
                except HangtimeError:
                    refused += 1
                except Exception as error:
                    _keep(error, folder, faults)
                signal.setitimer(signal.ITIMER_PROF, 0)
    return name, round(time.process_time() - began), f"{tried:,}", f"{refused:,}", len(faults)


def _hang(*_):
    raise RuntimeError(f"still running after {HANG_CPU_SECONDS} s")


def _keep(error, folder, faults):
    frames = traceback.extract_tb(error.__traceback__)
    last = [frame for frame in frames if "hangtime" in Path(frame.filename).parts][-1:]
    kind = type(error), *((frame.filename, frame.name) for frame in last)
    if kind not in faults:
        faults.add(kind)
        kept = shutil.copytree(folder, tempfile.mkdtemp(prefix="fuzz-"), dirs_exist_ok=True)
        print(f"{kept}:", *traceback.format_exception(error, limit=-4), file=sys.stderr, flush=True)
