"""Building a target's output, and putting all of it in a folder or none of it."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hangtime.errors import HangtimeError
from hangtime.export.job import Build, Output
from hangtime.files import refuse_to_replace

BUILD_TIMEOUT_S = 120


class Exported(NamedTuple):
    files: list[Path]
    advice: str
    """How to try the demo or, if it is not built, what to install and run."""
    built: bool
    """False if the demo needs an assembler that is missing."""


def write_folder(folder: Path, output: Output, *, force: bool = False) -> Exported:
    """Files in the folder that the export does not make are left alone."""
    build = output.build
    names = [*output.files, *(build.products if build else ())]
    if folder.is_file():
        raise HangtimeError(f"{folder}: is a file; name a folder to export into")
    for name in names:
        if (folder / name).is_dir():
            raise HangtimeError(f"{folder / name}: is a folder; move it, or export somewhere else")
        refuse_to_replace(folder / name, force)

    files = {name: text.encode() for name, text in output.files.items()}
    missing = [words[0] for words in build.commands if not shutil.which(words[0])] if build else []
    advice = output.advice
    if build and missing:
        commands = " && ".join(" ".join(words) for words in build.commands)
        advice = (
            f"{' and '.join(build.products)} is not built, as {missing[0]} was not found; "
            f"install {build.package}, then run this in the folder: {commands}"
        )
    elif build:
        files |= _products(build, files)
    try:
        _swap_in(folder, files, names)
    except OSError as error:
        raise HangtimeError(
            f"{folder}: cannot be written ({error.strerror}); choose a folder that you can write to"
        ) from None
    return Exported([folder / name for name in files], advice, built=not missing)


def _products(build: Build, sources: dict[str, bytes]) -> dict[str, bytes]:
    with TemporaryDirectory() as scratch:
        for name, content in sources.items():
            Path(scratch, name).write_bytes(content)
        for words in build.commands:
            done = subprocess.run(
                words,
                cwd=scratch,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=BUILD_TIMEOUT_S,
            )
            if done.returncode:
                raise HangtimeError(
                    f"{' '.join(words)} failed, so nothing was written; check that {build.package} "
                    f"is up to date. It said: {(done.stderr or done.stdout).strip()}"
                )
        return {name: Path(scratch, name).read_bytes() for name in build.products}


def _swap_in(folder: Path, files: dict[str, bytes], replaced: list[str]) -> None:
    """Set the old files aside and move the new ones in. A failure undoes every move.

    An old demo goes even if no new one was built, as it would not match the sources.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".hangtime-", dir=folder) as scratch, ExitStack() as undo:

        def move(source: Path, destination: Path) -> None:
            source.replace(destination)
            undo.callback(destination.replace, source)

        for name, content in files.items():
            Path(scratch, name).write_bytes(content)
        for name in replaced:
            if os.path.lexists(folder / name):
                move(folder / name, Path(scratch, f"{name}.old"))
        for name in files:
            move(Path(scratch, name), folder / name)
        undo.pop_all()
