"""Whole games with bounds checks on, audited after every decision."""

from functools import cache

import pytest

from balance.compiled.records import copy_record
from balance.resident_evil.engine.limits import MAX_CARDS
from balance.resident_evil.engine.vocabulary import Counter, Ending, Place
from balance.resident_evil.kernel import Task, kernel
from balance.resident_evil.rulings import VALUES
from balance.resident_evil.simulate import play, prepare
from tests.resident_evil.invariants import (
    Breach,
    audit_games,
    auditor,
    characters_dealt,
    new_audit,
    verdict,
)
from tests.resident_evil.position import Position, Seat
from tests.resident_evil.setups import CATALOG, CHARACTERS, make_setup
from tests.resident_evil.tour import MANSIONS, label, tour

RANDOM_TOUR = list(tour(len(CATALOG.scenarios), ["random"]))


def audit_tour(setups, games):
    """The breaches, and the characters dealt with each sort of inventory."""
    breaches, dealt = [], {"standard": set(), "custom": set()}
    for seed, setup in enumerate(setups):
        prepared = prepare(setup)
        audit = audit_games(prepared, seed, games)
        dealt[setup.players[0].inventory] |= characters_dealt(audit, prepared)
        if audit.breach:
            breaches.append(f"{verdict(audit)}: {label(setup)}")
    return breaches, dealt


def test_the_tour_visits_every_value_of_every_axis():
    assert {setup.scenario.slug for setup in RANDOM_TOUR} == set(CATALOG.scenarios)
    assert {setup.mansion.slug for setup in RANDOM_TOUR} == set(MANSIONS)
    assert {setup.difficulty.slug for setup in RANDOM_TOUR} == set(CATALOG.difficulties)
    assert {len(setup.players) for setup in RANDOM_TOUR} == {1, 2, 3, 4}
    for name, values in VALUES.items():
        ruled = {getattr(setup.rulings, name.replace("-", "_")) for setup in RANDOM_TOUR}
        assert ruled == set(values)


def test_random_play_keeps_the_invariants():
    breaches, dealt = audit_tour(RANDOM_TOUR, games=30)
    assert breaches == []
    assert dealt["standard"] == dealt["custom"] == set(CHARACTERS)


def test_expert_and_novice_keep_the_invariants():
    # Random play seldom earns a level or kills a boss; these two do.
    breaches, dealt = audit_tour(tour(len(MANSIONS), ["expert", "novice"], seed=1), games=40)
    assert breaches == []
    assert dealt["standard"] | dealt["custom"] == set(CHARACTERS)


def test_burying_seen_cards_at_random_comes_to_an_end():
    # Too rare in random play for the tour to meet it.
    mansion = ["Yawn", "Wasp", "Antivirus", "Zombie Cop"]
    game = Position(Seat(hand=["Wesker's Secret"]), mansion=mansion)
    game.play("Wesker's Secret").answer("Antivirus")
    assert not game.raw.capped


@cache
def neophyte():
    return prepare(make_setup())


def test_the_audit_plays_the_same_games_as_a_sweep():
    audit = audit_games(neophyte(), 3, 20)
    counts = play(neophyte(), 3, 0, 20)
    assert {e.name.lower(): audit.endings[e] for e in list(Ending)[1:]} == counts["ending"]
    assert audit.game.observed.bought.sum() == sum(counts["bought"].values())


def check_after(corrupt):
    job = copy_record(neophyte().job)
    for job.task in (Task.DEAL, Task.ADVANCE):
        kernel()(job)
    corrupt(job.game)
    audit = new_audit(job)
    audit.check_only = True
    auditor()(audit)
    return Breach(audit.breach)


def hand(game):
    return game.players[1].zones[Place.HAND]


def card_in_hand(game):
    return game.cards[hand(game).cards[0]]


def counters(game):
    return game.turn.counters


def shift(part, field, change):
    def corrupt(game):
        part(game)[field] += change

    return corrupt


def repeat_a_card(game):
    hand(game).cards[0] = hand(game).cards[1]


CORRUPTIONS = {
    "nothing": (lambda game: None, Breach.NONE),
    "a lost card": (shift(hand, "count", -1), Breach.CARD_LOST),
    "a repeated card": (repeat_a_card, Breach.CARD_TWICE),
    "a wrong place": (shift(card_in_hand, "place", 1), Breach.CARD_MISLABELLED),
    "a wrong owner": (shift(card_in_hand, "owner", -1), Breach.CARD_MISLABELLED),
    "negative gold": (shift(counters, Counter.GOLD, -1), Breach.NEGATIVE_COUNTER),
    "negative ammo": (shift(counters, Counter.AMMO, -1), Breach.NEGATIVE_COUNTER),
    "too much health": (shift(lambda g: g.players[1], "health", 1), Breach.HEALTH),
    "negative health": (shift(lambda g: g.players[1], "health", -999), Breach.HEALTH),
    "a free decoration": (shift(lambda g: g.players[1], "decorations", 1), Breach.DECORATIONS),
    "a wrong total": (shift(lambda g: g.players[1].owned, "gold", 10), Breach.OWNED_TOTALS),
    "a wrong copy": (shift(lambda g: g.players[1].owned.copies, 2, 1), Breach.OWNED_TOTALS),
    "a spare boss": (shift(lambda g: g, "bosses", 1), Breach.BOSSES),
    "an early win": (shift(lambda g: g, "ending", Ending.WIN), Breach.BOSSES),
    "an illegal move": (shift(lambda g: g, "illegal", True), Breach.ILLEGAL_MOVE),
    "a cap": (shift(lambda g: g, "capped", True), Breach.CAPPED),
}


@pytest.mark.parametrize("name", CORRUPTIONS)
def test_the_audit_notices(name):
    corrupt, breach = CORRUPTIONS[name]
    assert check_after(corrupt) == breach


def test_a_breach_in_mid_game_stops_the_audit_there():
    audit = new_audit(neophyte().job)
    # The engine keeps no totals for a character, so buying this card puts them out.
    faces = audit.game.tables.faces
    wanted = [card.id for card in neophyte().cards].index("mercenaries/AM-006") + 1
    faces[wanted].kind = faces[audit.game.tables.roster[0]].kind
    audit.count = 5
    auditor()(audit)
    assert Breach(audit.breach) == Breach.OWNED_TOTALS
    assert audit.decisions > 0
    assert audit.game.ending == Ending.NOT_YET


def test_the_audit_has_bounds_checks_on():
    def overrun(game):
        hand(game).cards[0] = MAX_CARDS

    with pytest.raises(IndexError):
        check_after(overrun)
