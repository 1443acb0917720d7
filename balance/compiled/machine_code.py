"""Machine code for this processor: writing it, and running it. Running it needs no numba."""

import ctypes
from typing import Any

from llvmlite import binding as llvm

ENTRY = "entry"

llvm.initialize_native_target()
llvm.initialize_native_asmprinter()


def processor() -> tuple[str, str, str]:
    return (
        llvm.get_process_triple(),
        llvm.get_host_cpu_name(),
        llvm.get_host_cpu_features().flatten(),
    )


def target_machine() -> Any:
    triple, name, features = processor()
    return llvm.Target.from_triple(triple).create_target_machine(name, features, opt=3, jit=True)


class Loaded:
    """Its function lasts as long as it does."""

    def __init__(self, code: bytes) -> None:
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()

    def function(self, returned: Any, *arguments: Any) -> Any:
        return ctypes.CFUNCTYPE(returned, *arguments)(self._engine.get_function_address(ENTRY))
