"""A game that people play, as a file: its seating and their moves, which are played again."""

import json
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path

from pydantic import TypeAdapter

from balance.commands.play.seating import Seating
from balance.inputs.errors import InputError
from balance.inputs.files import as_text
from balance.resident_evil.game import GAME
from balance.runs.store import digest
from balance.whole_file import write_whole

_FORMAT = 1


@dataclass
class SavedGame:
    # Each is what one command chose, and is undone as one.
    moves: list[list[str]]
    # Of the engine and the cards. With others, the moves would mean another game.
    digest: str
    seating: Seating = field(repr=False)
    format: int = _FORMAT


_FILE = TypeAdapter(SavedGame)


def digest_of(seating: Seating) -> str:
    return digest([GAME.engine_digest(), GAME.simulator(seating.setup).content()])


def new_path() -> Path:
    stem = f"play-{datetime.now():%Y%m%d-%H%M%S}"
    paths = (Path("reports", f"{stem}-{n}.json" if n else f"{stem}.json") for n in count())
    return next(path for path in paths if not path.exists())


def save(game: SavedGame, path: Path, overwrite: bool) -> None:
    try:
        write_whole(path, _FILE.dump_json(game), overwrite=overwrite)
    except FileExistsError:
        raise InputError(f"{path} already exists. Give another name.") from None
    except OSError as error:
        raise InputError(f"cannot write {path} ({error.strerror}). Give another name.") from None


def load(path: Path) -> SavedGame:
    changed = InputError(
        f"{path} was played with another version of the engine or the cards. Go on with it in "
        "that version, or start a new game."
    )
    try:
        table = json.loads(as_text(path.read_bytes()) or "")
        if table["format"] != _FORMAT:
            raise changed
        game = _FILE.validate_python(table)
        if game.digest != digest_of(game.seating):
            raise changed
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot read {path} ({error.strerror}). Name a saved game.") from None
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{path} is not a saved game. Name one that balance play wrote.") from None
    return game
