"""Files that only save time: a missing, damaged or unwritable one costs the work again."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import platformdirs
from filelock import FileLock

from balance.whole_file import write_whole

_DIGEST_BYTES = hashlib.sha256().digest_size
# Far longer than any build. A process that holds on beyond it may have been suspended.
_SECONDS_TO_WAIT = 600


def cache_path(key: bytes, suffix: str) -> Path:
    folder = os.environ.get("BALANCE_CACHE") or platformdirs.user_cache_dir("tabletop-balance")
    return Path(folder) / f"{hashlib.sha256(key).hexdigest()[:24]}.{suffix}"


def read_cached(path: Path) -> bytes | None:
    """None for a missing or damaged file."""
    try:
        saved = path.read_bytes()
    except OSError:
        return None
    checksum, data = saved[:_DIGEST_BYTES], saved[_DIGEST_BYTES:]
    return data if hashlib.sha256(data).digest() == checksum else None


def write_cached(path: Path, data: bytes) -> None:
    with suppress(OSError):
        write_whole(path, hashlib.sha256(data).digest() + data, overwrite=True)


def forget(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


@contextmanager
def one_at_a_time(path: Path) -> Iterator[None]:
    """Waits while another process makes this file. The lock cannot outlive its process."""
    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(path.with_suffix(".lock"), timeout=_SECONDS_TO_WAIT))
        yield
