"""The rules of one frame, written once. Start reading at `step.py`.

This source runs as plain Python, is compiled by Numba, and is translated to other languages, so
its functions keep to a small subset: integers and booleans, attributes, array look-ups, `if`,
bounded `while`, calls to each other, `abs`, `min` and `max`. Nothing allocates or raises.

Lengths are 16.16 fixed point and y grows downward. A box includes its left and top edges but not
its right and bottom ones, so touching is not overlapping. A bare `1` beside a length is the
smallest step there is.
"""
