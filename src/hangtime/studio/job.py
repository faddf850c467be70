"""Slow work in another process, so that the window never waits for it."""

import multiprocessing
import pickle
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any, NamedTuple

from hangtime.errors import HangtimeError

type Progress = Callable[[str], None]


class _Status(NamedTuple):
    text: str


class Job[Result]:
    """Runs `work(progress, *arguments)`, on a copy of the arguments as they are now."""

    def __init__(self, work: Callable[..., Result], *arguments: Any) -> None:
        self.status = ""
        """What the work last said of its progress."""
        request = pickle.dumps((work, arguments))
        # A forked child would share the window's connection to the display.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self._process.start()
        far_end.close()
        # A large level fills the pipe before the child has started to read.
        self._sender = Thread(target=self._send, args=(request,), daemon=True)
        self._sender.start()

    def poll(self) -> Result | None:
        """What the work returned, once it has. Raises its `HangtimeError`."""
        while True:
            try:
                if not self._pipe.poll():  # on Windows, this too fails once the child is gone
                    return None
                message: Result | _Status | HangtimeError = self._pipe.recv()
            except (EOFError, OSError):
                message = HangtimeError("The work stopped early; the terminal may say why.")
            if isinstance(message, _Status):
                self.status = message.text
                continue
            self.cancel()
            if isinstance(message, HangtimeError):
                raise message
            return message

    def cancel(self) -> None:
        self._process.kill()
        self._process.join()
        self._sender.join()
        self._pipe.close()

    def _send(self, request: bytes) -> None:
        with suppress(OSError):  # cancelled
            self._pipe.send_bytes(request)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the studio hears Ctrl-C, and ends this
    work, arguments = pipe.recv()
    try:
        pipe.send(work(lambda text: pipe.send(_Status(text)), *arguments))
    except HangtimeError as error:
        pipe.send(error)
