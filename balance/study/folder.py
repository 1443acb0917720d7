"""Finds a run a folder of its own, and a result a file."""

import itertools
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from balance.errors import InputError

_REPORTS = Path("reports")
_LOCK = ".lock"
# The workers of a killed command hold its lock for a moment longer.
_SECONDS_FOR_A_LOCK = 2


def check_usable(out: Path | None) -> None:
    """Refuse a folder that is taken or cannot be written, leaving nothing behind."""
    try:
        if out and out.is_dir() and any(out.iterdir()):
            raise _taken(out)
    except OSError as error:
        raise _unwritable(out or _REPORTS, error) from None
    check_writable(out or _REPORTS)


def check_writable(folder: Path) -> None:
    try:
        nearest = next(p for p in (folder, *folder.absolute().parents) if _is_there(p))
        if not nearest.is_dir():
            raise InputError(f"{nearest} is a file, not a folder. Name a new or empty folder.")
        # Trying is the only test that holds on every file system.
        with tempfile.TemporaryDirectory(dir=nearest):
            pass
    except OSError as error:
        raise _unwritable(folder, error) from None


def check_new_file(path: Path) -> None:
    check_writable(path.parent)
    if _is_there(path):
        raise _exists(path)


def write_new_file(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise _exists(path) from None
    except OSError as error:
        raise _unwritable(path.parent, error) from None


def _exists(path: Path) -> InputError:
    return InputError(f"{path} already exists. Name a new file.")


def _is_there(path: Path) -> bool:
    return path.exists() or path.is_symlink()


def claim(out: Path | None, filename: str, command: str = "sweep") -> Path:
    """Create `filename` in the run's folder. Of two runs that race for it, one is refused."""
    try:
        folder = out or _new_folder(command)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / filename).touch(exist_ok=False)
    except FileExistsError:
        raise _taken(out or _REPORTS) from None
    except OSError as error:
        raise _unwritable(out or _REPORTS, error) from None
    return folder


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One command at a time plays into a folder. The lock cannot outlive its process."""
    from filelock import FileLock, Timeout

    try:
        held = FileLock(folder / _LOCK).acquire(timeout=_SECONDS_FOR_A_LOCK)
    except Timeout:
        raise InputError(
            f"another command is playing into {folder}. Wait for it to end, or stop it."
        ) from None
    except OSError as error:
        raise _unwritable(folder, error) from None
    with held:
        yield


def _new_folder(command: str) -> Path:
    name = f"{command}-{datetime.now():%Y%m%d-%H%M%S}"
    for attempt in itertools.count(1):
        folder = _REPORTS / (name if attempt == 1 else f"{name}-{attempt}")
        try:
            folder.mkdir(parents=True)
        except FileExistsError:
            continue
        break
    return folder


def _taken(folder: Path) -> InputError:
    return InputError(f"{folder} already holds files. Name a new or empty folder.")


def _unwritable(folder: Path, error: OSError) -> InputError:
    return InputError(
        f"cannot write to {folder} ({error.strerror}). Name a folder that you can write to."
    )
