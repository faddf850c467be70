"""The same movement as source for other machines, translated from the kernel's own Python."""

from hangtime.export.folder import Exported
from hangtime.export.targets import TARGETS, export

__all__ = ["TARGETS", "Exported", "export"]
