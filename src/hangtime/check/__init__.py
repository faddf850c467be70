"""Can this level be finished with this jump? Start reading at `checker.py`."""

from hangtime.check.checker import check
from hangtime.check.many import check_many
from hangtime.check.report import Jump, Report, Target, Verdict

__all__ = ["Jump", "Report", "Target", "Verdict", "check", "check_many"]
