"""All that the studio holds apart from its widgets: the documents, the play, and undo."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hangtime.errors import HangtimeError
from hangtime.files import write_file
from hangtime.level.grid import Cell
from hangtime.level.tile import Tile
from hangtime.level.world import World
from hangtime.picture.film import gif
from hangtime.picture.moment import Run
from hangtime.picture.palette import PLAYER
from hangtime.picture.rivals import presets_at
from hangtime.profile.profile import Profile
from hangtime.replay import Input
from hangtime.spawn import spawn
from hangtime.studio.documents import Document, LevelDocument, ProfileDocument, holds
from hangtime.studio.history import Edit, History
from hangtime.studio.job import Job, Progress
from hangtime.studio.session import Session, has_room
from hangtime.studio.survey import Survey

POLL_S = 0.25
NOTICE_S = 3.0
READING_S_PER_LETTER = 0.05


class Notice(NamedTuple):
    text: str
    is_error: bool = False


class Workshop:
    def __init__(self, level: LevelDocument, profile: ProfileDocument) -> None:
        self.level = level
        self.document = profile
        """The one of `profiles` that is in play."""
        self.session = Session(profile.profile, level.world)
        self.profiles = [profile]
        """Each keeps its own changes while another is in play."""
        self._scale: float = profile.profile["scale"]
        self._add_presets()
        self.survey: Survey | None = None
        self.notice: Notice | None = None
        self._notice_s = self._poll_s = 0.0
        self.history = History(self._put_back)
        self._gifs: list[Job[str]] = []
        self._mention_notes()

    @property
    def profile(self) -> Profile:
        return self.document.profile

    @property
    def world(self) -> World:
        return self.level.world

    @property
    def unsaved(self) -> list[ProfileDocument | LevelDocument]:
        return [each for each in self._documents if each.is_unsaved]

    @property
    def problems(self) -> list[str]:
        return [each.problem for each in self._documents if each.problem]

    @property
    def is_writing(self) -> bool:
        return bool(self._gifs)

    @property
    def _documents(self) -> list[ProfileDocument | LevelDocument]:
        return [*self.profiles, self.level]

    def update(self, dt: float) -> None:
        """Look after files, background work and notices."""
        self._notice_s -= dt
        if self._notice_s <= 0:
            self.notice = None
        self._poll_s -= dt
        if self._poll_s <= 0:
            self._poll_s = POLL_S
            self.reload_changed()
            self._gifs = [job for job in self._gifs if not self._has_reported(job)]
        if self.survey:
            self.survey.update(dt, self.world, self.profile)

    def close(self) -> None:
        if self.survey:
            self.survey.close()
        for job in self._gifs:
            job.cancel()

    def say(self, text: str, *, is_error: bool = False) -> None:
        self.notice = Notice(text, is_error)
        self._notice_s = max(NOTICE_S, len(text) * READING_S_PER_LETTER)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show bad input as a notice, and carry on."""
        try:
            yield
        except HangtimeError as error:
            self.say(str(error), is_error=True)

    # Choosing what to play.

    def _add_presets(self) -> None:
        """List the user's files and then every preset, as one may have been saved as a file."""
        presets = {each.name: each for each in self.profiles if not each.path}
        for preset in presets_at(self._scale):
            if preset.name not in presets:
                presets[preset.name] = ProfileDocument(preset)
        files = [each for each in self.profiles if each.path]
        self.profiles = files + [presets[name] for name in sorted(presets)]

    def choose(self, document: ProfileDocument) -> None:
        self.session.use(document.profile)
        self.document = document

    def cycle(self, way: int = 1) -> None:
        """Go to the next profile whose body has room in the level."""
        index, skipped = self.profiles.index(self.document), []
        for step in range(1, len(self.profiles) + 1):
            document = self.profiles[(index + step * way) % len(self.profiles)]
            try:
                self.choose(document)
                break
            except HangtimeError:
                skipped.append(document.name)
        if skipped:
            self.say(f"Skipped {', '.join(skipped)}: the body is too big for this level's start.")
        else:
            self.say(": ".join(filter(None, [self.document.name, _description(self.profile)])))

    def open_profile(self, path: Path) -> None:
        opened = (each for each in self.profiles if each.path == path.absolute())
        document = next(opened, None) or ProfileDocument(path)
        self.choose(document)
        if document not in self.profiles:
            self.profiles.insert(0, document)

    def open_level(self, level: LevelDocument) -> None:
        self.session = Session(self.profile, level.world)
        self.level = level
        self.history.forget_painting()
        self._mention_notes()

    def _mention_notes(self) -> None:
        if self.level.is_approximate:
            self.say(
                "Parts of this level were assumed or approximated; `hangtime level` lists them."
            )

    # Editing. Changes up to `history.end_gesture` are undone together.

    @property
    def profile_before_gesture(self) -> Profile:
        """What a drag should build on, so that dragging back undoes all that it did."""
        return self.history.gesture.profiles.get(self.document, self.profile)

    def tune(self, profile: Profile) -> None:
        if profile != self.profile:
            self._replace_profile(self.document, profile)

    def _replace_profile(self, document: ProfileDocument, profile: Profile) -> None:
        if document is self.document:
            self.session.use(profile)
        self.history.gesture.profiles.setdefault(document, document.profile)
        document.profile = profile

    def paint(self, cells: Iterable[Cell], tile: Tile) -> None:
        """Cells that would wall in the player or the start are left as they are."""
        world, version = self.world, self.world.version
        for cell in cells:
            if holds(world, cell) and (before := world[cell]) != tile:
                self.level.paint(cell, tile)
                if self._has_room():
                    self.history.gesture.tiles.setdefault(cell, before)
                else:
                    self.level.paint(cell, before)
                    self.say("That tile would wall in the player or the start.")
        if world.version != version:
            self.session.use()

    def _has_room(self) -> bool:
        try:
            spawn(self.profile.rules, self.world)
        except HangtimeError:
            return False
        return has_room(*self.session.now, self.world)

    def _put_back(self, edit: Edit) -> Edit:
        tiles = {cell: self.world[cell] for cell in edit.tiles if holds(self.world, cell)}
        inverse = Edit({document: document.profile for document in edit.profiles}, tiles)
        for document, profile in edit.profiles.items():
            self.session.use(profile)
            self.document, document.profile = document, profile
        for cell, tile in edit.tiles.items():
            self.level.paint(cell, tile)
        if tiles:
            with self.reporting():  # the tiles are back, even if the body now has no room
                self.session.use()
        return inverse

    # Files.

    def reload_changed(self) -> None:
        for document in self.profiles:
            # What mends a broken profile may be a new base, which is not watched yet.
            if document.has_changed_on_disk() or document.problem:
                with self._reloading(document, document.name):
                    document.reload(partial(self._adopt, document))
        if self.level.has_changed_on_disk():
            with self._reloading(self.level, self.level.name):
                self.level.reload(self._enter)

    def _adopt(self, document: ProfileDocument, profile: Profile) -> None:
        self.history.end_gesture()
        self._replace_profile(document, profile)
        self.history.end_gesture()

    def _enter(self, world: World) -> None:
        spawn(self.profile.rules, world)  # a level that cannot be started is broken
        self.session.use(world=world)

    @contextmanager
    def _reloading(self, document: Document, name: str) -> Iterator[None]:
        try:
            yield
        except HangtimeError as error:
            document.problem = str(error)
        else:
            document.problem = ""
            self.say(f"Reloaded {name}")

    def save_profile(self, document: ProfileDocument, path: Path, *, force: bool) -> None:
        document.save(path, force=force)
        self._add_presets()
        self.session.use(self.profile)

    def save_gif(self, path: Path, *, force: bool) -> None:
        """Film the latest play, with its ghosts, in the background."""
        lead = Run(self.profile.name, PLAYER, self.session.latest_play())
        runs = [lead, *self.session.ghosts_over(lead)]
        self._gifs.append(Job(_write_gif, self.world, runs, self.profile.fps, path, force))

    def _has_reported(self, job: Job[str]) -> bool:
        with self.reporting():
            if (path := job.poll()) is None:
                return False
            self.say(f"Saved {path}")
        return True

    # The checker.

    def toggle_survey(self) -> None:
        if self.survey:
            self.survey.close()
        self.survey = None if self.survey else Survey()

    def play_route(self) -> None:
        if not (self.survey and self.survey.report and self.survey.report.inputs):
            raise HangtimeError("There is no route to play; turn Check on and let it find one.")
        self.session.play_back(map(Input, self.survey.report.inputs))


def _description(profile: Profile) -> str:
    return profile.description or (_description(profile.base) if profile.base else "")


def _write_gif(
    _: Progress, world: World, runs: list[Run], fps: float, path: Path, force: bool
) -> str:
    write_file(path, gif(world, runs, fps), force=force)
    return str(path)
