"""The one exception that bad input raises."""

from collections.abc import Iterable


class HangtimeError(ValueError):
    """Bad input. The message names the place, the cause and the mend."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """The mend for a misspelt name: the nearest real one."""
    from difflib import get_close_matches

    nearest = get_close_matches(word[:100], list(choices), n=1, cutoff=0)
    return f"did you mean {nearest[0]}?" if nearest else "there are none to choose from"
