"""Keeping the level checker's verdict up to date in the background."""

from hangtime.check import Report, check
from hangtime.errors import HangtimeError
from hangtime.level.world import World
from hangtime.profile.profile import Profile
from hangtime.studio.job import Job, Progress
from hangtime.studio.overlay import Overlay

SETTLE_S = 0.4  # without a change, before a check begins
TIMEOUT_S = 10


class Survey:
    """Holds a report only while it is true of the level and the profile in play."""

    def __init__(self) -> None:
        self.report: Report | None = None
        self.overlay: Overlay | None = None
        self.problem = ""
        self._subject: tuple[object, ...] = ()
        self._wait_s: float | None = None
        self._job: Job[Report] | None = None

    @property
    def status(self) -> str:
        return (self._job and self._job.status) or "starting"

    def update(self, dt: float, world: World, profile: Profile) -> None:
        subject = world, world.version, profile.rules
        if subject != self._subject:
            self._wait_s = SETTLE_S if self._subject else 0
            self._subject, self.report, self.overlay, self.problem = subject, None, None, ""
        if self._job:
            self._collect(self._job)
        if self.report and not self.overlay:
            self.overlay = Overlay(world, profile, self.report)
        if self._wait_s is None:
            return
        self._wait_s -= dt
        # Compiling happens once, if it is left to finish.
        if self._wait_s <= 0 and not self.status.startswith("compiling"):
            self.close()
            self._job, self._wait_s = Job(_check, world, profile), None

    def close(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = None

    def _collect(self, job: Job[Report]) -> None:
        try:
            report, problem = job.poll(), ""
        except HangtimeError as error:
            report, problem = None, str(error)
        if report or problem:
            self._job = None
            if self._wait_s is None:
                self.report, self.problem = report, problem


def _check(progress: Progress, world: World, profile: Profile) -> Report:
    return check(world, profile, timeout=TIMEOUT_S, area=True, jumps=True, progress=progress)
