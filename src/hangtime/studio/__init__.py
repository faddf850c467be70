"""The studio. `workshop` is its model, which needs no display; `window` shows it."""

from hangtime.errors import HangtimeError


class NoDisplayError(HangtimeError):
    """There is nowhere to open a window."""
