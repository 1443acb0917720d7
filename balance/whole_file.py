"""Writes a file whole or not at all."""

import os
import uuid
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, data: bytes, *, overwrite: bool) -> None:
    """After any failure, `path` is as it was, and the OSError names it. Its folder is made."""
    # The draft's name is short, so that any name which fits can be written.
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    unfinished = [draft]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not overwrite:
            # Of two commands that race for the name, one is refused.
            path.touch(exist_ok=False)
            unfinished.append(path)
        draft.replace(path)
        unfinished.clear()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        for leftover in unfinished:
            with suppress(OSError):
                leftover.unlink()
