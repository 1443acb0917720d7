"""Simulated rates against exact answers, and what a game's luck may depend on."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import permutations, product
from math import comb
from typing import NamedTuple

import pytest
from scipy.stats import chisquare

from balance.compiled.records import copy_record
from balance.core.cells import add_counts
from balance.resident_evil.content.setup import PlayerSetup
from balance.resident_evil.engine.vocabulary import Event, Place
from balance.resident_evil.simulator.kernel import Task, kernel
from balance.resident_evil.simulator.simulate import play
from tests.resident_evil.setups import CATALOG, MERCENARIES, make_setup, prepare
from tests.resident_evil.tour import label, tour

BOSS, JIM = "Red Executioner", "promo/PR-004"


class Opening(NamedTuple):
    """Piles are listed from the bottom."""

    characters: tuple
    hands: list
    mansion: list
    market: list


def openings(setup, games, seed=1):
    prepared = prepare(setup)
    names = ["", *(card.name for card in prepared.cards)]
    job = copy_record(prepared.job)
    job.seed, game = seed, job.game
    designs, piles = game.cards["design"], list(game.piles[: game.tables.pile_count])
    seats = [list(player.zones) for player in game.players[: len(setup.players)]]

    def read(zone):
        return [names[design] for design in designs[zone["cards"][: zone["count"]]].tolist()]

    for job.first in range(games):
        for job.task in (Task.DEAL, Task.ADVANCE):
            kernel()(job)
        yield Opening(
            tuple(read(zones[Place.CHARACTER])[0] for zones in seats),
            [read(zones[Place.HAND]) for zones in seats],
            read(game.mansion),
            [read(pile) for pile in piles],
        )


@cache
def many_openings():
    return list(openings(make_setup(scenario="first-timer"), 4000))


def fits(observations, weights):
    """Whether a chi-squared test at the 0.1% level accepts these relative chances."""
    seen = Counter(observations)
    scale = seen.total() / sum(weights.values())
    if not seen.keys() <= weights.keys():
        return False
    expected = [weight * scale for weight in weights.values()]
    return chisquare([seen[outcome] for outcome in weights], expected).pvalue > 0.001


def uniform(outcomes):
    return dict.fromkeys(outcomes, 1)


def ammo_in(hand):
    return hand.count("Ammo x10")


# Five cards from seven Ammo and three weapons.
AMMO_WAYS = {ammo: comb(7, ammo) * comb(3, 5 - ammo) for ammo in range(2, 6)}


def test_the_opening_hand_is_hypergeometric():
    ammo = [ammo_in(hand) for opening in many_openings() for hand in opening.hands]
    assert fits(ammo, AMMO_WAYS)
    # The sample is large enough to tell this from drawing with replacement.
    assert not fits(ammo, {n: comb(5, n) * 7**n * 3 ** (5 - n) for n in AMMO_WAYS})


def test_two_opening_hands_are_independent():
    pairs = [tuple(map(ammo_in, opening.hands)) for opening in many_openings()]
    assert fits(pairs, {(a, b): AMMO_WAYS[a] * AMMO_WAYS[b] for a in AMMO_WAYS for b in AMMO_WAYS})


def test_the_boss_is_as_likely_to_lie_anywhere():
    assert fits([opening.mansion.index(BOSS) for opening in many_openings()], uniform(range(30)))


def test_every_deal_of_two_different_characters_is_as_likely():
    names = [CATALOG.cards[character].name for character in MERCENARIES]
    deals = [opening.characters for opening in many_openings()]
    assert fits(deals, uniform(permutations(names, 2)))


def test_a_mixed_pile_shows_each_card_in_proportion_to_its_copies():
    piles = CATALOG.piles(CATALOG.scenarios["first-timer"])
    shotguns = ("premiere/WE-013", "premiere/WE-014")
    copies = {CATALOG.cards[card].name: CATALOG.cards[card].copies for card in shotguns}
    assert fits([opening.market[piles.index(shotguns)][-1] for opening in many_openings()], copies)


def test_starting_cards_leave_a_mixed_pile_before_it_is_shuffled():
    # Two of the nine Handguns are dealt, which leaves seven with the one Burst-Fire.
    tops = [opening.market[4][-1] for opening in many_openings()]
    assert fits(tops, {"Handgun": 7, "Burst-Fire Handgun": 1})


def events_of(job, number):
    """Plays one more game on a job, whatever it has played before."""
    log = job.game.log
    job.first, job.count, log.on, log.count = number, 1, True, 0
    kernel()(job)
    return log.events[: log.count].copy()


def test_jims_coin_is_fair_and_has_no_memory():
    job = prepare(replace(make_setup(), players=(PlayerSetup("novice", JIM),))).job
    tosses = []
    for number in range(400):
        events = events_of(job, number)
        tosses += events["amount"][events["event"] == Event.TOSSED].tolist()
    assert len(tosses) > 1000
    assert fits(tosses, uniform([0, 1]))
    assert fits(zip(tosses[::2], tosses[1::2], strict=False), uniform(product([0, 1], repeat=2)))


@pytest.mark.parametrize("bot", ["random", "novice", "expert"])
def test_a_game_is_the_same_whatever_was_played_before_it(bot):
    for setup in tour(4, [bot], seed=3):
        fresh = prepare(setup).job
        used = copy_record(fresh)
        for number in range(25):
            alone, in_batch = events_of(copy_record(fresh), number), events_of(used, number)
            assert alone.tobytes() == in_batch.tobytes(), f"game {number} of {label(setup)}"


@pytest.mark.parametrize("bot", ["random", "novice", "expert"])
def test_counts_add_up_to_the_same_however_games_are_batched(bot):
    prepared = prepare(make_setup((bot, bot)))
    pieces = {}
    for first, count in [(31, 29), (0, 1), (1, 30)]:
        add_counts(pieces, play(prepared, 5, first, count))
    whole = play(prepared, 5, 0, 60)
    assert {k: v for k, v in pieces.items() if v} == {k: v for k, v in whole.items() if v}
    assert play(prepared, 6, 0, 60) != whole


def luck_of(setup):
    return [
        (opening.characters, opening.mansion, list(map(ammo_in, opening.hands)))
        for opening in openings(setup, 20)
    ]


@pytest.mark.parametrize(
    "change",
    [{"scenario": "first-timer"}, {"scenario": "classic-horror"}, {"difficulty": "hard"}],
    ids=str,
)
def test_a_game_is_a_matched_pair_across_set_ups(change):
    assert luck_of(make_setup(**change)) == luck_of(make_setup())
