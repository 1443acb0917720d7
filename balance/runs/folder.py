"""Finds a run a folder of its own, and a result a file."""

import errno
import itertools
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from balance.inputs.errors import InputError
from balance.whole_file import write_whole

_REPORTS = Path("reports")
_LOCK = ".lock"
# The workers of a killed command hold its lock for a moment longer.
_SECONDS_FOR_A_LOCK = 2
# SQLite opens no file whose path, with its journal's ending, is over 512 bytes.
_LONGEST_PATH = 480
_FIXES: dict[int | None, str] = {
    errno.ENAMETOOLONG: "Give a shorter name: most disks allow 255 bytes for each part of a path.",
    **dict.fromkeys(
        (errno.ENOSPC, errno.EDQUOT, errno.EFBIG), "Make room on that disk, or use another."
    ),
}


def check_usable(out: Path | None) -> None:
    """Refuse a folder that is taken or cannot be written, leaving nothing behind."""
    try:
        if out and out.is_dir() and any(out.iterdir()):
            raise _taken(out)
    except OSError as error:
        raise _unwritable(out or _REPORTS, error) from None
    check_writable(out or _REPORTS)
    if out and len(os.fsencode(out.resolve())) > _LONGEST_PATH:
        raise InputError(
            f"the full path of {out} is over {_LONGEST_PATH} bytes long. Give a shorter one."
        )


def check_writable(folder: Path) -> None:
    try:
        nearest = next(filter(os.path.lexists, (folder.absolute(), *folder.absolute().parents)))
        if not nearest.is_dir():
            raise InputError(f"{nearest} is a file, not a folder. Name a new or empty folder.")
        # Trying is the only test that holds on every file system.
        with tempfile.TemporaryDirectory(dir=nearest) as trial:
            for name in folder.absolute().relative_to(nearest).parts:
                Path(trial, name).mkdir(exist_ok=True)
    except OSError as error:
        raise _unwritable(folder, error) from None


def check_new_file(path: Path) -> None:
    if os.path.lexists(path):
        raise _exists(path)
    # Where a folder of that name can be made, so can the file.
    check_writable(path)


def write_new_file(path: Path, data: bytes) -> None:
    check_new_file(path)
    try:
        write_whole(path, data, overwrite=False)
    except FileExistsError:
        raise _exists(path) from None
    except OSError as error:
        raise _unwritable(path, error) from None


def _exists(path: Path) -> InputError:
    return InputError(f"{path} already exists. Name a new file.")


def claim(out: Path | None, filename: str, command: str) -> Path:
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


def _unwritable(path: Path, error: OSError) -> InputError:
    fix = _FIXES.get(error.errno, "Name a folder that you can write to.")
    return InputError(f"cannot write to {path} ({error.strerror}). {fix}")
