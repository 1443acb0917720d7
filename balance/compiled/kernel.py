"""A compiled entry point, cached on disk under a digest of its sources."""

import ctypes
import hashlib
import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import balance.whole_file
from balance.compiled.cache import cache_path, one_at_a_time, read_cached, write_cached

CHECK_BOUNDS = os.environ.get("NUMBA_BOUNDSCHECK") == "1"

# With bounds checks a rule has numba's convention, and returns a status.
_SUCCESS = (0, -2)
# numba's settings with these in their names cannot change a kernel, and differ from run to run.
_IDLE_SETTINGS = ("THREAD", "CACHE", "CUDA", "GDB", "YAML")
# Strings are matched so that a # inside one is not taken for a comment.
_COMMENT_OR_STRING = re.compile(
    r"""
      \#.*
    | \"\"\" (?: [^"\\]+ | \\[\s\S] | "(?!"") )*+ \"\"\"
    | ''' (?: [^'\\]+ | \\[\s\S] | '(?!'') )*+ '''
    | " (?: [^"\\]+ | \\[\s\S] )*+ "
    | ' (?: [^'\\]+ | \\[\s\S] )*+ '
    """,
    re.VERBOSE,
)
# Stands for a line break inside a string. Python's source cannot hold it.
_BREAK = "\0"


def build_sources() -> list[Path]:
    """This package, and what it imports."""
    return [*sorted(Path(__file__).parent.rglob("*.py")), Path(balance.whole_file.__file__)]


def digest_of(sources: Iterable[Path]) -> str:
    """Covers this package too. Line endings and the order of `sources` do not count."""
    digest = hashlib.sha256()
    for path in [*build_sources(), *sorted(sources)]:
        text = path.read_text("utf-8")
        digest.update((code_of(text) if path.suffix == ".py" else text).encode() + b"\0")
    return digest.hexdigest()[:16]


def code_of(source: str) -> str:
    """Without comments, docstrings and blank lines. Parsing would slow every start."""
    kept: list[str] = []
    for line in _COMMENT_OR_STRING.sub(_on_one_line, source).split("\n"):
        text = line.strip()
        is_string = text.startswith('"""') and text.endswith('"""')
        is_docstring = is_string and (not kept or kept[-1].endswith(":"))
        if text and not is_docstring:
            kept.append(line.rstrip())
    return "\n".join(kept).replace(_BREAK, "\n")


def _on_one_line(match: re.Match[str]) -> str:
    return "" if match[0].startswith("#") else match[0].replace("\n", _BREAK)


class Kernel:
    """Calls `entry(record)` as machine code, with the GIL released."""

    def __init__(
        self,
        entry: Callable[[Any], None],
        digest: str,
        check_bounds: bool,
        branches: Path | None = None,
    ) -> None:
        """`branches` is a file that a `CountingKernel` wrote."""
        self._entry = entry
        self._digest = digest
        self._check_bounds = check_bounds
        # Bounds checks are branches too, which were never counted.
        self._branches = None if check_bounds else branches
        self._lock = threading.Lock()
        self._function: Any = None

    def __call__(self, record: Any) -> None:
        self.load()
        address = record.base.ctypes.data
        if not self._check_bounds:
            self._function(address)
            return
        result, exception = ctypes.c_void_p(), ctypes.c_void_p()
        if self._function(ctypes.byref(result), ctypes.byref(exception), address) not in _SUCCESS:
            raise IndexError("the kernel went out of bounds; run it uncompiled for a traceback")

    def load(self, on_compile: Callable[[], None] = lambda: None) -> None:
        with self._lock:
            if self._function is not None:
                return
            from balance.compiled.machine_code import Loaded

            self._code = Loaded(self._built(on_compile))
            pointers = [ctypes.c_void_p] * (3 if self._check_bounds else 1)
            self._function = self._code.function(ctypes.c_int32, *pointers)

    def _built(self, on_compile: Callable[[], None]) -> bytes:
        path = self._cache_path()
        if built := read_cached(path):
            return built
        from balance.compiled.branches import Weights

        on_compile()
        with one_at_a_time(path):
            if not (built := read_cached(path)):
                built = self._compile(self._branches and Weights(self._branches))
                write_cached(path, built)
        return built

    def _compile(self, guide: Any) -> bytes:
        with _interruptible():
            from balance.compiled.linker import link

            return link(self._entry, self._check_bounds, guide)

    def _cache_path(self) -> Path:
        from balance.compiled.machine_code import processor

        versions = sys.version_info[:2], version("numba"), version("llvmlite")
        compiler = versions, processor(), _numba_settings()
        key = repr((self._digest, self._check_bounds, compiler))
        odds = self._branches.read_bytes() if self._branches else b""
        return cache_path(key.encode() + odds, "kernel")


class CountingKernel(Kernel):
    """Counts its branches as it runs. It holds addresses of this process, so it is never cached."""

    def __init__(self, entry: Callable[[Any], None]) -> None:
        from balance.compiled.branches import Counters

        super().__init__(entry, digest="", check_bounds=False)
        self.counters = Counters()

    def _built(self, on_compile: Callable[[], None]) -> bytes:
        return self._compile(self.counters)


def _numba_settings() -> list[tuple[str, str]]:
    """Such as NUMBA_DEBUGINFO."""
    return sorted(
        (name, value)
        for name, value in os.environ.items()
        if name.startswith("NUMBA_") and not any(word in name for word in _IDLE_SETTINGS)
    )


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
