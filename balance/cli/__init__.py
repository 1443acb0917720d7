"""The `balance` command: parse, call the API, print."""

import io
import sys

from balance.errors import InputError

_BAD_INPUT = 2
_INTERRUPTED = 130


def main() -> None:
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
