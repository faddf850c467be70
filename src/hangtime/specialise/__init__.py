"""The kernel's syntax tree, cut down to one profile and one level.

`fold` is the front end of every export. `python` turns its result back into Python, which is how
`Actor.step` avoids paying for mechanics that are off.
"""
