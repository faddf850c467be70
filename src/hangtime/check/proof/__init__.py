"""Proving a goal out of reach, by showing that even a more able body could not get there.

That body moves sideways at top speed from a standstill, turns at once, falls as fast as it likes,
and keeps rising along a ceiling. Whatever has no simple bound, like a ramp or a lift, becomes a
region that it can jump from anywhere in. `moves` bounds its flights, `boxes` and `shafts` lay out
where it fits, and `flood` finds everywhere that it gets to.
"""
