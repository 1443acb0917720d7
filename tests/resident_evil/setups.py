"""Set-ups for tests."""

from balance.compiled.jobs import run_games
from balance.resident_evil.bots.policy.strategy import load_strategy
from balance.resident_evil.cell_setup import CellSetup
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.content.rulings import Rulings
from balance.resident_evil.content.setup import (
    MERCENARY_CLOCK,
    PlayerSetup,
    Setup,
    default_round_limit,
)
from balance.resident_evil.learning.adapting import unadapted
from balance.resident_evil.simulator import simulate
from balance.resident_evil.simulator.kernel import kernel
from balance.resident_evil.simulator.narration import narrate
from balance.runs import store

CATALOG = load_catalog()
CHARACTERS = tuple(card.id for card in CATALOG.cards.values() if card.kind == "character")
MERCENARIES = tuple(card for card in CHARACTERS if card.startswith("mercenaries/"))


def make_setup(
    bots=("expert", "expert"),
    mansion="majini-rock",
    scenario="neophyte",
    difficulty="normal",
    inventory="standard",
    roster=MERCENARIES,
    goal="clear",
    catalog=CATALOG,
    mode="story",
    teams="free-for-all",
    skills=False,
    partner=False,
    **rulings,
):
    clock = default_round_limit(catalog.mansions[mansion], len(bots))
    return Setup(
        catalog=catalog,
        mansion=catalog.mansions[mansion],
        scenario=catalog.scenarios[scenario],
        difficulty=catalog.difficulties[difficulty],
        players=tuple(PlayerSetup(bot, None, inventory) for bot in bots),
        roster=roster,
        goal=goal if mode in ("story", "outbreak") else "compete",
        round_limit=MERCENARY_CLOCK if mode == "mercenary" else clock,
        rulings=Rulings(**rulings),
        mode=mode,
        teams=teams,
        skills=skills,
        partner=partner,
    )


def built_in(bot, setup):
    """The expert is the shipped model as it is, without the search that a run would add."""
    return unadapted(setup) if bot == "expert" else load_strategy(bot)


def prepare(setup, strategies=None, extras=()):
    """By default, with the players' own bots."""
    strategies = strategies or [built_in(player.bot, setup) for player in setup.players]
    return simulate.prepare(setup, strategies, extras)


def replay(prepared, seed, number):
    """Every move of one game, as the kernel of a sweep plays it."""
    job = run_games(kernel(), prepared.job, seed, number, 1, logged=True)
    return narrate(job.game, prepared.cards, prepared.setup)


def stored_cells(run):
    """With their set-ups, which opening a run leaves as JSON."""
    with store.reading(run.folder) as reader:
        return reader.cells(CellSetup)
