"""A profile and a level being edited, each following its files on disk."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from types import MappingProxyType

from hangtime.level.grid import Cell
from hangtime.level.load import read_level
from hangtime.level.reading import Reading
from hangtime.level.save import save_level
from hangtime.level.tile import Tile
from hangtime.level.world import World
from hangtime.profile.load import ProfileLike, load_profile
from hangtime.profile.profile import Profile
from hangtime.profile.watch import file_stamp


class Document:
    def __init__(self, files: Iterable[Path]) -> None:
        self.problem = ""
        """Why its files could not be read after their latest change."""
        self._watch(files)

    def has_changed_on_disk(self) -> bool:
        """Since this was last asked."""
        before = self._stamps
        self._watch(before)
        return self._stamps != before

    def _watch(self, files: Iterable[Path]) -> None:
        self._stamps = {path: file_stamp(path) for path in files}


class ProfileDocument(Document):
    def __init__(
        self, source: ProfileLike, overrides: Mapping[str, object] = MappingProxyType({})
    ) -> None:
        """`overrides`, as from the command line, are no work of the user's to lose."""
        self._on_disk = load_profile(source)
        self.profile = self.saved = load_profile(self._on_disk, overrides)
        super().__init__(self.profile.files)

    @property
    def path(self) -> Path | None:
        return self._on_disk.path

    @property
    def name(self) -> str:
        return self.path.name if self.path else self._on_disk.name

    @property
    def is_unsaved(self) -> bool:
        return self.profile is not self.saved and self.profile != self.saved

    def reload(self, use: Callable[[Profile], None]) -> None:
        """Offer the file's profile to `use`, with every change that the file has not overtaken."""
        fresh = load_profile(self.path or self._on_disk)

        def carried_over(profile: Profile) -> Profile:
            changes = {
                key: value
                for key, value in profile.own.items()
                if value != self._on_disk.own.get(key) == fresh.own.get(key)
            }
            return load_profile(fresh, changes)

        saved = carried_over(self.saved)
        use(carried_over(self.profile))
        self._on_disk, self.saved = fresh, saved
        self._watch(fresh.files)

    def save(self, path: Path, *, force: bool) -> None:
        self.profile.save(path, force=force)
        self.profile = self.saved = self._on_disk = load_profile(path)
        self.problem = ""
        self._watch(self.profile.files)


class LevelDocument(Document):
    def __init__(self, read: Callable[[], Reading]) -> None:
        self._read = read
        reading = read()
        self.world = reading.settled()
        self.is_approximate = bool(reading.notes or self.world.approximations)
        self.name = Path(self.world.name).name
        self.saved_as: Path | None = None
        self._painted_over: dict[Cell, Tile] = {}
        super().__init__(reading.files)

    @property
    def is_unsaved(self) -> bool:
        return bool(self._painted_over)

    def paint(self, cell: Cell, tile: Tile) -> None:
        _paint(self.world, self._painted_over, cell, tile)

    def reload(self, use: Callable[[World], None]) -> None:
        """Offer the files' level to `use`, with the unsaved tiles painted on it again."""
        reading = self._read()
        self._watch(reading.files)
        world = reading.settled()
        painted_over: dict[Cell, Tile] = {}
        for cell in self._painted_over:
            _paint(world, painted_over, cell, self.world[cell])
        use(world)
        self.world, self._painted_over = world, painted_over

    def save(self, path: Path, *, force: bool) -> None:
        """From now on it follows that file."""
        save_level(self.world, path, force=force)
        self._read = partial(read_level, path, tile=self.world.tile)
        self.name, self.saved_as = path.name, path
        self.problem, self._painted_over = "", {}
        self._watch([path])


def holds(world: World, cell: Cell) -> bool:
    return 0 <= cell[0] < world.columns and 0 <= cell[1] < world.rows


def _paint(world: World, painted_over: dict[Cell, Tile], cell: Cell, tile: Tile) -> None:
    if holds(world, cell):
        if painted_over.setdefault(cell, world[cell]) == tile:
            del painted_over[cell]
        world[cell] = tile
