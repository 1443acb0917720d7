"""Picks the game that a command or a run is about, and imports only that one."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from balance.core.game import Coach
from balance.inputs.axes import Names
from balance.inputs.errors import InputError
from balance.inputs.names import fold
from balance.inputs.options import blame, flag
from balance.runs import store
from balance.runs.plan import CONTROLS, read_study

RESIDENT_EVIL, ZOMBICIDE = "resident-evil", "zombicide"

_NAMES = Names.of("game", (RESIDENT_EVIL, ZOMBICIDE))
_OF_ANY_GAME = (*CONTROLS, "precision", "figure", "margin")


def game_for(study: Path | None, flags: Mapping[str, Any], comparing: bool = False) -> Coach:
    """The one that the flags or else the study file name. The other's options are refused."""
    saved = read_study(study) if study else {}
    given = {fold(key): (f"{study}, key {key}", value) for key, value in saved.items()}
    given |= {fold(key): (flag(key), value) for key, value in flags.items() if value is not None}
    origin, name = given.get("game", ("", RESIDENT_EVIL))
    with blame(origin):
        game = _load(_NAMES.find(str(name)), comparing)
    known = set(map(fold, (*game.options, *_OF_ANY_GAME)))
    for key, (origin, _) in given.items():
        if key not in known:
            _refuse_if_anothers(game, key, origin)
    return game


def game_of(folder: Path) -> Coach:
    store.check_is_a_run(folder)
    with store.reading(folder) as run:
        return _load(run.header.game)


def rows_of(game: str, kind: str) -> list[dict[str, Any]]:
    """What `balance list` prints."""
    with blame("--game"):
        name = _NAMES.find(game)
    if name == ZOMBICIDE:
        from balance.games.zombicide import listing as zombicide

        return zombicide.rows_of(kind)

    from balance.games.resident_evil.content.catalog import load_catalog
    from balance.games.resident_evil.text import listing

    return listing.rows_of(load_catalog(), kind)


def _refuse_if_anothers(game: Coach, key: str, origin: str) -> None:
    for other in _NAMES.keys:
        if other != game.name and key in map(fold, _load(other).options):
            raise InputError(
                f"{origin}: that is an option of {other}, and the game is {game.name}. "
                f"Remove it, or give --game {other}."
            )


def _load(name: str, comparing: bool = False) -> Coach:
    if name == ZOMBICIDE:
        from balance.games.zombicide.game import Zombicide

        return Zombicide()

    from balance.games.resident_evil.game import ResidentEvil
    from balance.games.resident_evil.grid.layout import Defaults

    return ResidentEvil(Defaults(one_cell=True), adds_printed=True) if comparing else ResidentEvil()
