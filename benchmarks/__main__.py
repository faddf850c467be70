"""`python -m benchmarks` runs each benchmark; `python -m benchmarks NAME [OPTIONS]` runs one."""

import compileall
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent
ONLY_BY_NAME = ("soak", "fuzz")  # these take many minutes


def main():
    sys.path.append(str(HERE.parent / "tests"))  # for the seeded random cases
    compileall.compile_dir(HERE.parent / "src", quiet=1)  # as an install does
    names = [
        module.name
        for module in pkgutil.iter_modules([str(HERE)])
        if module.name not in ("__main__", "harness")
    ]
    chosen = [sys.argv.pop(1)] if sys.argv[1:] else [n for n in names if n not in ONLY_BY_NAME]
    for name in chosen:
        if name not in names:
            sys.exit(f"there is no benchmark {name}; choose from {', '.join(names)}")
        print(f"\n## {name}\n", flush=True)
        import_module(f"benchmarks.{name}").main()


if __name__ == "__main__":
    main()
