"""Opening, saving and quitting: asking for names, and before anything is replaced or lost."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Protocol

from hangtime.errors import HangtimeError
from hangtime.files import read_toml
from hangtime.level.load import bundled_levels, levels_in, read_level
from hangtime.level.roles import ROLES_FILE
from hangtime.replay import read_inputs, write_inputs
from hangtime.studio.documents import LevelDocument, ProfileDocument
from hangtime.studio.window.dialog import Answer, Question
from hangtime.studio.workshop import Workshop

SUGGESTED_SUFFIXES = (".toml", ".txt", ".tmx", ".tmj", ".json", ".ldtk", ".csv")
MAX_SUGGESTIONS = 200
MAX_PROBLEM_LETTERS = 400  # leaves a dialog's buttons on the screen
QUOTES = "\"'"  # which file managers put round a path that they copy
CANCEL = Answer("Cancel")

type Then = Callable[[], object]


class Writer(Protocol):
    def __call__(self, path: Path, *, force: bool) -> None: ...


def _nothing() -> None:
    pass


class Filing:
    def __init__(self, workshop: Workshop) -> None:
        self._shop = workshop
        self.question: Question | None = None
        """What the window should be asking."""
        self.wants_to_quit = False

    def answer(self, answer: Answer, text: str) -> None:
        """An answer that does not work brings the question back, with the reason."""
        question, self.question = self.question, None
        try:
            answer.act(text)
        except HangtimeError as error:
            if question:
                entry = None if question.entry is None else text
                self.question = question._replace(
                    entry=entry, problem=str(error)[:MAX_PROBLEM_LETTERS]
                )

    # Opening.

    def open(self) -> None:
        self._offer([*_contents_of(Path()), *bundled_levels()])

    def _offer(self, names: Sequence[str]) -> None:
        message = "A level, a profile, a replay or a folder. You can also drop one on the window."
        answers = [Answer("Open", self.open_named), CANCEL]
        self.question = Question("Open", message, answers, entry="", suggestions=names)

    def open_named(self, name: str) -> None:
        shop, path = self._shop, _path_from(name)
        if os.path.isdir(path):
            self._offer(_contents_of(Path(os.path.normpath(path))))
        elif path.suffix.lower() == ".csv":
            shop.session.play_back(read_inputs(path))
        elif path.suffix.lower() == ".toml" and "rows" not in read_toml(path):  # a level has rows
            shop.open_profile(path)
        elif len(levels := levels_in(path)) > 1:
            self._offer(levels)
        else:
            level = LevelDocument(partial(read_level, str(path)))
            self._after_saving([shop.level], lambda: shop.open_level(level))

    def quit(self) -> None:
        self._after_saving(self._shop.unsaved, lambda: setattr(self, "wants_to_quit", True))

    def _after_saving(
        self, documents: Sequence[ProfileDocument | LevelDocument], then: Then
    ) -> None:
        """Ask about each that has unsaved changes."""
        if not documents:
            then()
            return
        document, go_on = documents[0], partial(self._after_saving, documents[1:], then)
        if not document.is_unsaved:
            go_on()
            return
        save = (
            self.save_level
            if isinstance(document, LevelDocument)
            else partial(self.save, document=document)
        )
        self.question = Question(
            f"Save the changes to {document.name}?",
            "They are lost otherwise.",
            [Answer("Save", lambda _: save(go_on)), Answer("Discard", lambda _: go_on()), CANCEL],
        )

    # Saving.

    def save(self, then: Then = _nothing, document: ProfileDocument | None = None) -> None:
        document = document or self._shop.document
        self._shop.reload_changed()  # an edit made a moment ago must not be written over
        if document.path and not document.problem:
            self._write(partial(self._shop.save_profile, document), document.path, then, force=True)
        else:
            self.save_as(then, document)

    def save_as(self, then: Then = _nothing, document: ProfileDocument | None = None) -> None:
        document = document or self._shop.document
        name = _unused(document.path or Path(f"my-{document.name}.toml"))
        message = "Load it in a game with hangtime.Actor(name, world), or pass it as --profile."
        if document.problem:
            message = f"{document.name} has an error, so it is left as it is. Save a copy instead."
        self._ask_name(
            "Save the profile", message, name, partial(self._shop.save_profile, document), then
        )

    def save_level(self, then: Then = _nothing) -> None:
        level = self._shop.level
        name = level.saved_as or _unused(Path(f"{Path(level.name).stem}-edited.toml"))
        message = "A .toml file holds any level. A .txt file holds one of plain tiles."
        self._ask_name("Save the level", message, name, level.save, then)

    def save_replay(self) -> None:
        session = self._shop.session
        inputs = session.recording()
        message = f"{len(inputs):,} frames from the start, for simulate, render and this studio."
        if not session.is_repeatable():
            message += (
                " The profile or the level changed along the way, so these inputs will lead"
                " somewhere else; record again for a true copy."
            )

        def write(path: Path, *, force: bool) -> None:
            write_inputs(path, inputs, force=force)

        self._ask_name("Save the replay", message, _unused(Path("replay.csv")), write)

    def save_gif(self) -> None:
        seconds = len(self._shop.session.latest_play()) / self._shop.profile.fps
        message = f"Your latest {seconds:.1f} s of play, with any ghosts."
        name = _unused(Path("hangtime.gif"))
        self._ask_name("Save a GIF", message, name, self._shop.save_gif)

    def _ask_name(
        self, title: str, message: str, name: Path, write: Writer, then: Then = _nothing
    ) -> None:
        def save(text: str) -> None:
            path = _path_from(text)
            if os.path.isdir(path):
                raise HangtimeError("Type the name of a file.")
            path = path if path.suffix else Path(f"{path}{name.suffix}")
            if not os.path.lexists(path):
                self._write(write, path, then, force=False)
                return
            rename = Answer("Rename", lambda _: self._ask_name(title, message, path, write, then))
            replace = Answer("Replace", lambda _: self._write(write, path, then, force=True))
            self.question = Question(
                f"Replace {path.name}?", f"{path} already exists.", [rename, replace, CANCEL]
            )

        where = f"{message}\nIn {Path.cwd()}, unless you name another folder."
        self.question = Question(title, where, [Answer("Save", save), CANCEL], entry=str(name))

    def _write(self, write: Writer, path: Path, then: Then, *, force: bool) -> None:
        write(path, force=force)
        self._shop.say(f"Saving {path}" if self._shop.is_writing else f"Saved {path}")
        then()


def _path_from(text: str) -> Path:
    name = text.strip().strip(QUOTES)
    if not name.isprintable():
        raise HangtimeError("Type the name of a file.")
    return Path(os.path.expanduser(name))


def _unused(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in chain([path], numbered) if not os.path.lexists(each))


def _contents_of(folder: Path) -> list[str]:
    """Its folders, the one above among them, and then the files that might be opened."""
    paths = sorted(path for path in folder.glob("[!.]*") if path.name != ROLES_FILE)
    folders = [
        os.path.join(path, "") for path in [folder / os.pardir, *paths] if os.path.isdir(path)
    ]
    files = [str(path) for path in paths if path.suffix.lower() in SUGGESTED_SUFFIXES]
    return folders[:MAX_SUGGESTIONS] + files[:MAX_SUGGESTIONS]
