"""Reproduce the figures in docs/performance.md.

python -m benchmarks                 the timings
python -m benchmarks all             those and the soaks, which take about two hours
python -m benchmarks NAME [OPTIONS]  one of them
"""

import compileall
import sys
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[1]
TIMINGS = ["engine", "commands", "levels", "design", "studio", "checker", "export", "retro"]
SOAKS = ["soak", "export --soak 2000000", "retro --soak 150", "checker --soundness 3000", "fuzz"]


def main():
    sys.path.append(str(ROOT / "tests"))  # for the seeded random cases
    compileall.compile_dir(ROOT / "src", quiet=1)  # as an install does
    names = dict.fromkeys(job.split()[0] for job in TIMINGS + SOAKS)
    match sys.argv[1:]:
        case []:
            jobs = map(str.split, TIMINGS)
        case ["all"]:
            jobs = map(str.split, TIMINGS + SOAKS)
        case [name, *_] as words if name in names:
            jobs = [words]
        case _:
            sys.exit(f"{__doc__}\nThe names are {', '.join(names)}.")
    for words in jobs:
        print(f"\n## {' '.join(words)}\n", flush=True)
        sys.argv = words
        import_module(f"benchmarks.{words[0]}").main()


if __name__ == "__main__":
    main()
