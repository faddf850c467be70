"""Recovering a profile from a recording. `fit.py` tells the story."""
