"""A compiled entry point, cached on disk under a digest of its sources."""

import ctypes
import hashlib
import os
import pickle
import signal
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

import platformdirs

from balance.compiled.records import address_of

_DIGEST_BYTES = hashlib.sha256().digest_size
# numba's convention: (where to put the result, where to put an exception, arguments) -> status.
_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
_SUCCESS = (0, -2)


def digest_of(sources: Iterable[Path]) -> str:
    """Changes with any source, this package's included, but not with line endings."""
    digest = hashlib.sha256()
    for path in [*sorted(Path(__file__).parent.glob("*.py")), *sorted(sources)]:
        digest.update(path.read_bytes().replace(b"\r\n", b"\n") + b"\0")
    return digest.hexdigest()[:16]


class Kernel:
    """Calls `entry(record)` as machine code, with the GIL released."""

    def __init__(self, entry: Callable[[Any], None], digest: str, check_bounds: bool) -> None:
        self._entry = entry
        self._digest = digest
        self._check_bounds = check_bounds
        self._lock = threading.Lock()
        self._function: Any = None

    def __call__(self, record: Any) -> None:
        self.load()
        result, exception = ctypes.c_void_p(), ctypes.c_void_p()
        status = self._function(ctypes.byref(result), ctypes.byref(exception), address_of(record))
        if status not in _SUCCESS:
            raise IndexError("the kernel went out of bounds; run it uncompiled for a traceback")

    def load(self, on_compile: Callable[[], None] = lambda: None) -> None:
        with self._lock:
            if self._function is not None:
                return
            from numba.core.codegen import JITCPUCodegen

            self._codegen = JITCPUCodegen("balance")
            path = self._cache_path()
            built = _read(path)
            if built is None:
                on_compile()
                built = self._compile()
                _write(path, built)
            library, symbol = pickle.loads(built)
            self._library = self._codegen.unserialize_library(library)
            self._function = _ENTRY(self._library.get_pointer_to_function(symbol))

    def _compile(self) -> bytes:
        with _interruptible():
            from balance.compiled.linker import link

            return pickle.dumps(link(self._entry, self._check_bounds))

    def _cache_path(self) -> Path:
        versions = version("numba"), version("llvmlite")
        key = repr((self._digest, self._check_bounds, versions, self._codegen.magic_tuple()))
        folder = os.environ.get("BALANCE_CACHE") or platformdirs.user_cache_dir("tabletop-balance")
        return Path(folder) / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.kernel"


def _read(path: Path) -> bytes | None:
    """None for a missing or damaged file."""
    try:
        saved = path.read_bytes()
    except OSError:
        return None
    checksum, built = saved[:_DIGEST_BYTES], saved[_DIGEST_BYTES:]
    return built if hashlib.sha256(built).digest() == checksum else None


def _write(path: Path, built: bytes) -> None:
    """An unwritable cache only costs the next run a compile."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(hashlib.sha256(built).digest() + built)
        os.replace(file.name, path)


@contextmanager
def _interruptible() -> Iterator[None]:
    """Python sees no Ctrl-C while LLVM works, so let it end the process meanwhile."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    if not on_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
