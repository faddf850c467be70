"""The studio. `workshop` is its model, which needs no display; `window` shows it."""

from hangtime.errors import HangtimeError


class NoWindowError(HangtimeError):
    """There is no display to open the window on, or no library to open it with."""
