"""Files that only save time: a missing, damaged or unwritable one costs the work again."""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

_DIGEST_BYTES = hashlib.sha256().digest_size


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
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(hashlib.sha256(data).digest() + data)
        os.replace(file.name, path)
