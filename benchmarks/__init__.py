"""Speed, memory and long soaks. `python -m benchmarks` prints every figure in the docs."""
