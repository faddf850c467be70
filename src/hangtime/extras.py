"""Saying which extra to install when an optional library is missing."""

from hangtime.errors import HangtimeError


def require(extra: str, purpose: str, *modules: str) -> None:
    from importlib.util import find_spec

    if missing := [module for module in modules if find_spec(module) is None]:
        raise HangtimeError(
            f"{purpose} needs the {extra} extra ({missing[0]} is not installed); "
            f'in Hangtime\'s folder, run: pip install ".[{extra}]"'
        )
