import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from hangtime.cli.main import main

SHARED_LEVELS = Path(__file__).parents[2] / "shared" / "levels"


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Runs `hangtime` in this process: `cli("arc", "--json").out`."""

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def no_display_left_open():
    """pygame keeps its first video driver, whatever a later test asks for."""
    yield
    if pygame := sys.modules.get("pygame"):
        pygame.display.quit()


@pytest.fixture(scope="session")
def shared_levels():
    """Other people's levels, which are kept outside the project."""
    if not SHARED_LEVELS.is_dir():
        pytest.skip("the third-party levels are absent")
    return SHARED_LEVELS


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With HANGTIME_NO_SKIPS set, a test that lacks a program fails."""
    report = yield
    if report.skipped and os.environ.get("HANGTIME_NO_SKIPS"):
        reason = report.longrepr[2]
        if "third-party levels" not in reason:
            report.outcome, report.longrepr = "failed", reason
    return report
