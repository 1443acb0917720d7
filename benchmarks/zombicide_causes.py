"""Zombicide: controlled changes that explain two odd results of the expert."""

from dataclasses import replace

from scipy.stats import binomtest

from balance.zombicide.content.catalog import THREATS, make_setup, shipped_quests
from balance.zombicide.engine.vocabulary import NOWHERE
from balance.zombicide.simulator.simulate import QuestSimulator
from benchmarks.figures import Figure

_RATZ_CARDS = "241-252"


def _shepherds(*threats):
    return make_setup("the-shepherds", threats)


def _with_decks(setup, **decks):
    components = setup.components
    changed = components.model_copy(update={"decks": components.decks | decks})
    return QuestSimulator(replace(setup, components=changed))


def _recounted(deck, copies):
    return deck | {key: deck[key].model_copy(update={"copies": n}) for key, n in copies.items()}


def _without_ballista(setup):
    simulator = QuestSimulator(setup)
    simulator.job.game.tables.opening.ballista = NOWHERE
    return simulator


def _ratz_among_ordinary_cards():
    """Second copies of cards 5 to 24 stand in for the 20 cards of the other two threats."""
    setup = _shepherds("ratz")
    base = setup.components.decks["base"]
    return _with_decks(
        setup, base=_recounted(base, {key: base[key].copies + 1 for key in list(base)[4:24]})
    )


def _undiluted(ratz, specials):
    """With Ratz alone, 12 cards in 66 are Ratz, 6 Necromancers, 8 Double Spawns and 4 extras."""
    setup = _shepherds(*THREATS)
    decks = setup.components.decks
    return _with_decks(
        setup,
        base=_recounted(decks["base"], specials),
        ratz=_recounted(decks["ratz"], {_RATZ_CARDS: ratz}),
    )


def _black_book(**changes):
    return QuestSimulator(make_setup(shipped_quests()["the-black-book"] | changes))


def _experiments():
    """Each baseline, with its variants and whether they should be easier."""
    specials = {"41-46": 9, "47-54": 12, "37_38": 3}
    yield (
        ("Ratz", QuestSimulator(_shepherds("ratz"))),
        [("with 20 more ordinary cards", _ratz_among_ordinary_cards(), True)],
    )
    yield (
        ("all three", QuestSimulator(_shepherds(*THREATS))),
        [
            ("with 16 Ratz cards in 90", _undiluted(16, {}), False),
            ("with 18 Ratz and 26 special cards in 100", _undiluted(18, specials), False),
            ("without the Ballista", _without_ballista(_shepherds(*THREATS)), False),
        ],
    )
    yield (
        ("Dragon", QuestSimulator(_shepherds("dragon"))),
        [("without the Ballista", _without_ballista(_shepherds("dragon")), False)],
    )
    yield (
        ("The Black Book", _black_book()),
        [
            ("without the goal of Red", _black_book(goals=[["book", "all-artifacts"]]), True),
            ("without the green spawn zone", _black_book(green_spawn_zones=[]), True),
        ],
    )


def _wins(simulator, games):
    endings = simulator.play(1, 0, games)["ending"]
    span = binomtest(endings["win"], games).proportion_ci(method="wilson")
    return span, f"{endings['win'] / games:.1%} (lost to escapes {endings['overrun'] / games:.1%})"


def measure(scale):
    games = scale(10_000)
    for (name, baseline), variants in _experiments():
        before, old = _wins(baseline, games)
        for change, variant, is_easier in variants:
            after, new = _wins(variant, games)
            is_met = after.low > before.high if is_easier else after.high < before.low
            target = f"clearly {'above' if is_easier else 'below'} {old}"
            yield Figure(f"expert wins, {name} {change}", new, target, bool(is_met))
