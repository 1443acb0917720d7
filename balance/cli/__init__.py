"""The `balance` command: parse, call the API, print."""

import gc
import io
import sys

from balance.inputs.errors import InputError

_BAD_INPUT = 2
_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    # Imports make many objects and little garbage. Looking for it would slow a short run.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdout, sys.stderr):
        # Not every Windows code page can write "Licker β".
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        from balance.cli.commands import app

        app(prog_name="balance")
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(_BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    finally:
        # Nor need the interpreter look for any as it exits.
        gc.freeze()
