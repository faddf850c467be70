"""One run from the start: every input, and the latest frames to rewind to."""

from bisect import bisect_right
from collections.abc import Iterable

from hangtime.picture.moment import Moment
from hangtime.replay import Input

MAX_HISTORY_FRAMES = 72_000  # twenty minutes at 60 Hz
FORGOTTEN_AT_ONCE = 1000  # frames
REST_FRAMES = 60  # standing this long ends a burst of play
IDLE = Input(0)


class Take:
    """Inputs may run ahead of the moments, as a future that is yet to be played."""

    def __init__(self, start: Moment, inputs: Iterable[Input] = ()) -> None:
        self.inputs = list(inputs)
        """`inputs[n]` leads from frame n to the next."""
        self.moments = [start]
        self._busy: list[int] = []  # frames on which the body was steered or in motion
        self._bursts: list[int] = []  # frames that such frames follow after a rest

    @property
    def first(self) -> int:
        return self.moments[0].body.frame

    @property
    def last(self) -> int:
        return self.moments[-1].body.frame

    def __getitem__(self, frame: int) -> Moment:
        return self.moments[frame - self.first]

    def between(self, first: int, last: int) -> list[Moment]:
        return self.moments[max(first - self.first, 0) : last - self.first + 1]

    def add(self, moment: Moment) -> None:
        """Note a frame, in place of any that was played there or later."""
        body = moment.body
        self.forget_after(body.frame - 1)
        self.moments.append(moment)
        if self.inputs[body.frame - 1] != IDLE or body.vx or not body.ground:
            if not self._busy or body.frame - self._busy[-1] > REST_FRAMES:
                self._bursts.append(body.frame - 1)
            self._busy.append(body.frame)
        if len(self.moments) > MAX_HISTORY_FRAMES + FORGOTTEN_AT_ONCE:
            del self.moments[:FORGOTTEN_AT_ONCE]
            del self._busy[: bisect_right(self._busy, self.first)]

    def forget_after(self, frame: int) -> None:
        del self.moments[frame - self.first + 1 :]
        del self._busy[bisect_right(self._busy, frame) :]
        del self._bursts[bisect_right(self._bursts, frame - 1) :]

    def trail(self, frame: int, length: int) -> list[Moment]:
        """The latest moments in motion, which outlast any time spent standing."""
        end = bisect_right(self._busy, frame)
        return [self[busy] for busy in self._busy[max(end - length, 0) : end]]

    def burst_until(self, frame: int) -> range:
        """The latest stretch of play up to a frame, from the rest before it. May be empty."""
        bursts, busy = bisect_right(self._bursts, frame - 1), bisect_right(self._busy, frame)
        if not busy:
            return range(frame, frame)
        return range(max(self._bursts[bursts - 1], self.first), self._busy[busy - 1] + 1)

    def end_with_rest(self, frame: int) -> None:
        """Drop idle inputs that follow a frame, and then wait long enough for a jump to end."""
        while len(self.inputs) > frame and self.inputs[-1] == IDLE:
            self.inputs.pop()
        self.forget_after(min(len(self.inputs), self.last))
        self.inputs += [IDLE] * REST_FRAMES
