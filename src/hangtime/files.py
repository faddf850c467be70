"""Reading users' files within a size limit, and writing them whole or not at all."""

import glob
import os
import tomllib
from pathlib import Path
from typing import Any

from hangtime.errors import HangtimeError

type PathLike = str | os.PathLike[str]

MAX_FILE_BYTES = 64 << 20
MAX_TOML_BYTES = 32 << 20


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe or a device reports no size, so it gets the whole allowance.
            size = os.fstat(file.fileno()).st_size or limit
            data = file.read(size + 1) if size <= limit else None
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    if data is None or len(data) > limit:
        raise HangtimeError(f"{path}: is over the limit of {limit >> 20} MB; split it up")
    return data


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """UTF-8 text, without any byte-order mark and with Unix line ends."""
    try:
        text = read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise HangtimeError(f"{path}, line {line}: is not UTF-8 text; save it as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path, limit: int = MAX_TOML_BYTES) -> dict[str, Any]:
    text = read_text(path, limit)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise HangtimeError(f"{path}: nests too deeply; remove the extra brackets") from None
    except ValueError as error:
        raise HangtimeError(
            f'{path}: {error}; TOML lines look like [section], key = 1.5 or key = "text"'
        ) from None


def with_suffixes(path: Path) -> list[str]:
    """The files that a name without its suffix may mean. Windows and macOS hide suffixes."""
    return glob.glob(glob.escape(str(path)) + ".*")


def unreadable(path: PathLike, error: Exception) -> HangtimeError:
    return HangtimeError(f"{path}: cannot be read ({_cause(error)}); check the name and the folder")


def _cause(error: Exception) -> object:
    return getattr(error, "strerror", None) or error


def refuse_to_replace(path: PathLike, force: bool) -> None:
    if os.path.isdir(path):
        raise HangtimeError(f"{path}: cannot be written, as it is a folder; name a file in it")
    if not force and os.path.lexists(path):
        raise HangtimeError(
            f"{path}: already exists; choose another name, or replace it with --force"
        )


def write_file(path: PathLike, content: str | bytes, *, force: bool = False) -> None:
    """Write through a temporary file, so that a failure leaves any old file whole."""
    refuse_to_replace(path, force)
    data = content.encode() if isinstance(content, str) else content
    try:
        target = Path(os.path.realpath(path))
        scratch = target.parent / f".hangtime-{os.urandom(6).hex()}.tmp"
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # a pipe or a device has nothing to keep, and must stay one
            return
        try:
            with scratch.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                scratch.chmod(target.stat().st_mode)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise HangtimeError(
            f"{path}: cannot be written ({_cause(error)}); choose a plain name in a folder that "
            "exists and that you can write to"
        ) from None
