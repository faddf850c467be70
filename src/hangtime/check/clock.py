"""The time limit, and telling the caller how things stand."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

type Progress = Callable[[str], None]

PROGRESS_INTERVAL_S = 0.05
COMPILING = "compiling the search, which is done once and takes about 20 s"


class OutOfTimeError(Exception):
    pass


class Clock:
    def __init__(self, timeout_s: float, progress: Progress | None) -> None:
        self.activity = "searching"
        self.limit_s = timeout_s
        self._progress = progress
        self._started_s = self._reported_s = monotonic()

    @property
    def elapsed_s(self) -> float:
        return monotonic() - self._started_s

    def tick(self) -> None:
        if self.elapsed_s >= self.limit_s:
            raise OutOfTimeError
        self.report(f"{self.activity} ({self.elapsed_s:.0f} s)")

    def report(self, activity: str) -> None:
        is_due = monotonic() - self._reported_s >= PROGRESS_INTERVAL_S
        if self._progress and (is_due or activity == COMPILING):
            self._reported_s = monotonic()
            self._progress(activity)

    @contextmanager
    def paused(self) -> Iterator[None]:
        since_s = monotonic()
        yield
        self._started_s += monotonic() - since_s

    @contextmanager
    def share(self, fraction: float, activity: str) -> Iterator[None]:
        """Give a block part of the time that is left. If that runs out, only the block ends."""
        before = self.limit_s, self.activity
        now_s = self.elapsed_s
        self.limit_s, self.activity = now_s + (self.limit_s - now_s) * fraction, activity
        try:
            yield
        except OutOfTimeError:
            pass
        finally:
            self.limit_s, self.activity = before
