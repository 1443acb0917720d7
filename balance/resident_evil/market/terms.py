"""The terms on which player 1 and the rivals play one variant of a set-up."""

from dataclasses import asdict, dataclass, replace

from balance.study.game import Cell

# The axis that tells the variants apart, and the one that the others are measured against.
TRIAL, BASELINE = "trial", "baseline"
# Many variants rest on one search for the rivals' strategy, so that gets this many budgets.
TABLE_BUDGETS = 2
_SETUP_KEY = "terms"


@dataclass(frozen=True)
class Terms:
    """Cards are given by their ids."""

    # Nobody may buy these, but for the one that player 1 is `allowed`.
    closed: tuple[str, ...] = ()
    allowed: str = ""
    # Player 1 alone may not buy this.
    barred: str = ""
    # Player 1 starts with a copy of this, and plays as if without.
    gift: str = ""


def on_terms(cell: Cell, name: str, terms: Terms) -> Cell:
    first, *rivals = cell.setup["players"]
    players = [first | {"gift": terms.gift or None}, *rivals]
    setup = cell.setup | {"players": players, _SETUP_KEY: asdict(terms)}
    return replace(cell, axes=cell.axes | {TRIAL: name}, setup=setup)


def terms_of(cell: Cell) -> Terms:
    return Terms(**cell.setup[_SETUP_KEY])
