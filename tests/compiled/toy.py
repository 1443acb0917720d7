"""A kernel that compiles in a moment, with its sources in a folder that tests may edit."""

import importlib
import sys
from itertools import count

from balance.compiled.kernel import Kernel, digest_of
from balance.compiled.records import new_record

_PART = """
from balance.compiled.records import rule

@rule
def bonus() -> int:
    return 1
"""
_ENTRY = """
from typing import Annotated

from balance.compiled.records import rule
from .part import bonus

class Box:
    slot: int
    values: Annotated[list[int], int, 4]
    beyond: int

@rule
def run(box: Box) -> None:
    box.values[box.slot] = 10 + bonus()
"""
_packages = count()


class Toy:
    def __init__(self, folder):
        self.folder = folder
        self.sources = [folder / "entry.py", folder / "part.py"]
        self.compiles = 0
        folder.mkdir()
        for path, text in zip(self.sources, (_ENTRY, _PART), strict=True):
            path.write_text(text)

    def edit(self, name, old, new):
        path = self.folder / name
        path.write_text(path.read_text().replace(old, new))

    def run(self, slot=0, check_bounds=False):
        """As a new process would: the sources are read afresh, and only the disk is shared."""
        module = self._import()
        kernel = Kernel(module.run, digest_of(self.sources), check_bounds)
        kernel.load(self._count_compile)
        box = new_record(module.Box)
        box.slot = slot
        kernel(box)
        return box

    def _count_compile(self):
        self.compiles += 1

    def _import(self):
        name = f"toy_kernel_{next(_packages)}"
        sys.modules[name] = type(sys)(name)
        sys.modules[name].__path__ = [str(self.folder)]
        return importlib.import_module(f"{name}.entry")
