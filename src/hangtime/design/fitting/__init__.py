"""Recovering a profile from a recording. Start at `fit.py`."""
