"""Worker processes that share a memory limit, and that stop at once when the caller does."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager

from hangtime.check.checker import DEFAULT_MEMORY_MB, MIN_MEMORY_MB


def share_out(levels: int, jobs: int | None, memory_mb: float | None) -> tuple[int, float]:
    """How many workers to start, and the megabytes for each. A limit given is never passed."""
    workers = min(levels, jobs or os.process_cpu_count() or 1)
    if memory_mb is None:
        return workers, max(DEFAULT_MEMORY_MB / workers, MIN_MEMORY_MB)
    while workers > 1 and memory_mb / workers < MIN_MEMORY_MB:
        workers -= 1
    return workers, memory_mb / workers


@contextmanager
def worker_pool(workers: int) -> Iterator[ProcessPoolExecutor]:
    others = set(multiprocessing.active_children())
    ignore_ctrl_c = signal.SIGINT, signal.SIG_IGN  # the caller hears it, and ends them
    with ProcessPoolExecutor(workers, initializer=signal.signal, initargs=ignore_ctrl_c) as pool:
        try:
            yield pool
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise
