"""Noticing that a profile's file has been saved, to tune a jump inside a running game."""

import sys
from pathlib import Path

from hangtime.errors import HangtimeError
from hangtime.profile.load import load_profile
from hangtime.profile.profile import Profile


class ProfileWatcher:
    """Watches a profile's own file and those of its bases, and keeps changes made in code."""

    def __init__(self, profile: Profile) -> None:
        if profile.path is None:
            raise HangtimeError(
                f"{profile.name} has no file to watch; save one with "
                "hangtime profile modern -o jump.toml, and pass its path"
            )
        self._path = profile.path
        self._changes = profile.changes
        self._files = profile.files
        self._stamps = self._read_stamps()

    def changed(self) -> Profile | None:
        """The profile, if it was saved since the last look. A broken save is reported once."""
        stamps, self._stamps = self._stamps, self._read_stamps()
        if stamps == self._stamps:
            return None
        try:
            profile = load_profile(self._path, self._changes)
        except HangtimeError as error:
            print(f"hangtime: {error} (keeping the last good profile)", file=sys.stderr)
            return None
        if profile.files != self._files:
            self._files = profile.files
            self._stamps = self._read_stamps()
        return profile

    def _read_stamps(self) -> list[tuple[int, int] | None]:
        return [file_stamp(path) for path in self._files]


def file_stamp(path: Path) -> tuple[int, int] | None:
    """Something that differs after a save. None while the file is missing."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
