"""run.sqlite: all that is known about a run. Every other file is derived from it."""

import hashlib
import json
import os
import sqlite3
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from balance.core.cells import OWN_ANSWERS, Cell, Counts, add_counts
from balance.core.record import FORMAT_VERSION, Annotations, Guide, Header, PackedCounts, Record
from balance.core.scorecard import Scorecard
from balance.inputs.errors import InputError
from balance.inputs.shell import requoted
from balance.inputs.values import PathLike
from balance.runs.blocks import Block

FILENAME, PAGE = "run.sqlite", "report.html"

# Each block is committed as it arrives, unless that would take more than this part of the time.
_TIME_FOR_COMMITS = 0.1
# For another command's read or write.
_SECONDS_TO_WAIT = 120

_HEADER, _SCORECARD = TypeAdapter(Header), TypeAdapter(Scorecard)
_ANNOTATIONS, _GUIDE = TypeAdapter(Annotations), TypeAdapter(Guide)
_DAMAGE = (OSError, sqlite3.Error, zlib.error, json.JSONDecodeError, KeyError, ValidationError)

# Every BLOB is zlib-compressed JSON. Cells share most of their content, so each part of it is kept
# once, in `documents`, and `content` says which parts a cell used. A cell's spec names its
# scorecard, which is a document too.
_SCHEMA = """
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE cells (cell INTEGER PRIMARY KEY, spec BLOB NOT NULL);
CREATE TABLE documents (digest TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE content (
    cell INTEGER, part TEXT, digest TEXT NOT NULL, PRIMARY KEY (cell, part)
) WITHOUT ROWID;
CREATE TABLE blocks (
    cell INTEGER, first INTEGER, count INTEGER NOT NULL, counts BLOB NOT NULL,
    PRIMARY KEY (cell, first)
);
"""


def _encode(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _unpack(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


class _Blocks:
    _db: sqlite3.Connection

    def games_played(self, cell: int) -> int:
        """A cell's blocks are saved in order, so it has all the games below this."""
        query = "SELECT first + count FROM blocks WHERE cell = ? ORDER BY first DESC LIMIT 1"
        return max((end for (end,) in self._db.execute(query, (cell,))), default=0)

    def counts(self, cell: int, games: range = range(sys.maxsize)) -> Counts:
        """Of the blocks that start among these games."""
        query = "SELECT counts FROM blocks WHERE cell = ? AND first >= ? AND first < ?"
        counts: Counts = {}
        for (blob,) in self._db.execute(query, (cell, games.start, games.stop)):
            add_counts(counts, _unpack(blob))
        return counts

    def blocks(self, cell: int) -> Iterator[tuple[Block, Counts]]:
        query = "SELECT first, count, counts FROM blocks WHERE cell = ? ORDER BY first"
        for first, count, blob in self._db.execute(query, (cell,)):
            yield Block(cell, first, count), _unpack(blob)

    def own_answers(self, cell: int, games: range) -> dict[str, int]:
        """Of the blocks that hold any of these games."""
        query = (
            "SELECT body FROM blocks JOIN content USING (cell) JOIN documents USING (digest)"
            " WHERE cell = ? AND first < ? AND first + count > ? AND part = ? || first"
        )
        rows = self._db.execute(query, (cell, games.stop, games.start, f"{OWN_ANSWERS}/"))
        return {label: answer for (body,) in rows for label, answer in _unpack(body).items()}


class Writer(_Blocks):
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._documents: set[str] = set()
        self._next_commit = 0.0

    def save_header(self, header: Header) -> None:
        meta = {"format_version": FORMAT_VERSION, **asdict(header)}
        rows = ((key, json.dumps(value)) for key, value in meta.items())
        self._db.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", rows)

    def save_cells(self, cells: list[Cell], setup_type: Any) -> None:
        setups = TypeAdapter(setup_type)
        shared = {id(cell.scorecard): cell.scorecard for cell in cells}
        keys = {place: self._save_document(asdict(card)) for place, card in shared.items()}
        for number, cell in enumerate(cells):
            setup = setups.dump_python(cell.setup, mode="json")
            spec = _encode(vars(cell) | {"scorecard": keys[id(cell.scorecard)], "setup": setup})
            self._db.execute("INSERT INTO cells VALUES (?, ?)", (number, zlib.compress(spec)))

    def _save_document(self, value: Any) -> str:
        key = digest(value)
        if key not in self._documents:
            body = zlib.compress(_encode(value))
            self._db.execute("INSERT OR IGNORE INTO documents VALUES (?, ?)", (key, body))
            self._documents.add(key)
        return key

    def save_content(self, cell: int, content: dict[str, Any]) -> None:
        for part, value in content.items():
            key = self._save_document(value)
            self._db.execute("INSERT OR REPLACE INTO content VALUES (?, ?, ?)", (cell, part, key))

    def save_block(self, block: Block, counts: Counts) -> None:
        """Own bots' answers are kept apart, since they grow with the games."""
        if answers := counts.pop(OWN_ANSWERS, None):
            self.save_content(block.cell, {f"{OWN_ANSWERS}/{block.first}": answers})
        row = (block.cell, block.first, block.count, zlib.compress(_encode(counts)))
        self._db.execute("INSERT INTO blocks VALUES (?, ?, ?, ?)", row)
        if (started := time.monotonic()) >= self._next_commit:
            self._db.commit()
            self._next_commit = started + (time.monotonic() - started) / _TIME_FOR_COMMITS


@contextmanager
def writing(folder: Path) -> Iterator[Writer]:
    """What was saved is kept, whatever stops the run, unless the fault is in the writing."""
    try:
        with _connected(folder) as db:
            try:
                yield Writer(db)
            except (InputError, KeyboardInterrupt):
                db.commit()
                raise
            db.commit()
    except sqlite3.Error as error:
        raise InputError(
            f"cannot write {folder / FILENAME} ({error}). Free some space, or make it writable."
        ) from None


def create(folder: Path, header: Header, cells: list[Cell], setup_type: Any) -> None:
    """All or nothing."""
    try:
        with _connected(folder) as db:
            db.executescript("BEGIN;" + _SCHEMA)
            writer = Writer(db)
            writer.save_header(header)
            writer.save_cells(cells, setup_type)
            db.commit()
    except sqlite3.Error as error:
        raise InputError(
            f"cannot write {folder / FILENAME} ({error}). Free some space, delete the folder, "
            "and run the command again."
        ) from None


@contextmanager
def _connected(folder: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(folder / FILENAME, timeout=_SECONDS_TO_WAIT)) as db:
            yield db
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise
        raise InputError(
            f"{folder / FILENAME} is locked by another program, such as a database viewer. "
            "Close it there, and try again."
        ) from None


class Reader(_Blocks):
    def __init__(self, db: sqlite3.Connection, folder: Path) -> None:
        self._db, self.folder = db, folder
        meta = {key: json.loads(value) for key, value in db.execute("SELECT key, value FROM meta")}
        if (version := meta.pop("format_version")) > FORMAT_VERSION:
            raise InputError(
                f"{folder} is in run format {version}, and this balance reads up to "
                f"{FORMAT_VERSION}. Upgrade balance."
            )
        if version < FORMAT_VERSION:
            raise InputError(
                f"{folder} is in run format {version}, from before the first release. "
                f"Play it again: {meta['command']}"
            )
        meta["command"] = requoted(meta["command"])
        self.header = _HEADER.validate_python(meta)

    def cells(self, setup_type: Any) -> list[Cell]:
        """With None for their type, the set-ups are left out. A report needs none of them."""
        scorecard, setups, cells = cache(self._scorecard), TypeAdapter(setup_type), []
        for (blob,) in self._db.execute("SELECT spec FROM cells ORDER BY cell"):
            spec = _unpack(blob)
            setup = setup_type and setups.validate_python(spec["setup"])
            cells.append(Cell(**spec | {"scorecard": scorecard(spec["scorecard"]), "setup": setup}))
        return cells

    def _scorecard(self, key: str) -> Scorecard:
        bodies = dict(self._db.execute("SELECT * FROM documents WHERE digest = ?", (key,)))
        return _SCORECARD.validate_python(_unpack(bodies[key]))

    def content_digests(self, cell: int) -> dict[str, str]:
        return dict(self._db.execute("SELECT part, digest FROM content WHERE cell = ?", (cell,)))

    def record(self) -> Record:
        cells = self.cells(None)
        counts = PackedCounts(map(self.counts, range(len(cells))))
        names = {card: name for _, part in self._parts("names") for card, name in part.items()}
        annotations = [
            (cell, _ANNOTATIONS.validate_python({name: part}))
            for name in vars(Annotations())
            for cell, part in self._parts(name)
        ]
        guides = [_GUIDE.validate_python(part) for _, part in self._parts("guide")]
        return Record(self.header, cells, counts, names, annotations=annotations, guides=guides)

    def _parts(self, name: str) -> list[tuple[int, Any]]:
        """Each version of a part of the content, with the first cell that used it."""
        rows = self._db.execute(
            "SELECT first, body FROM documents JOIN (SELECT digest, MIN(cell) AS first"
            " FROM content WHERE part = ? GROUP BY digest) USING (digest) ORDER BY first",
            (name,),
        )
        return [(cell, _unpack(body)) for cell, body in rows]


def run_folder(run_dir: PathLike) -> Path:
    """A file in the folder is just as clear, and so is a command's result, which holds its run."""
    path = Path(os.path.expanduser(getattr(run_dir, "run", run_dir)))
    return path.parent if path.name in (FILENAME, PAGE, "results.csv") else path


def check_is_a_run(folder: Path) -> None:
    if not os.path.isfile(folder / FILENAME):
        raise InputError(
            f"{folder} is not a run folder: it has no {FILENAME}. "
            "Give a folder that balance sweep made, such as one under reports/."
        )


@contextmanager
def reading(folder: Path) -> Iterator[Reader]:
    check_is_a_run(folder)
    path = folder / FILENAME
    try:
        # Not opened read-only, so that SQLite can roll back what a killed run left half written.
        with _connected(folder) as db:
            if not db.execute("SELECT name FROM sqlite_master").fetchone():
                raise InputError(
                    f"{folder} was stopped before its run began. Delete it, and run the command "
                    "again."
                )
            yield Reader(db, folder)
    except _DAMAGE as error:
        raise InputError(
            f"{path} cannot be read as a run ({error}). Restore it, or run the sweep again."
        ) from None
