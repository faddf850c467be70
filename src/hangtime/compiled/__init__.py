"""Plain functions under Numba: `records` holds their data, and `jit` compiles them."""
