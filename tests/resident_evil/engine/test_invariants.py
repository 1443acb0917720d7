"""Whole games with bounds checks on, audited after every decision."""

from collections import Counter as Counted
from dataclasses import replace
from functools import cache

import pytest

from balance.compiled.records import copy_record
from balance.resident_evil.content.rulings import VALUES
from balance.resident_evil.engine.limits import MAX_CARDS
from balance.resident_evil.engine.vocabulary import (
    NOBODY,
    Ask,
    Counter,
    Ending,
    Kind,
    Place,
    Status,
)
from balance.resident_evil.engine.zones import move
from balance.resident_evil.simulator.kernel import Task, kernel
from balance.resident_evil.simulator.simulate import play
from tests.resident_evil.invariants import (
    Breach,
    audit_games,
    auditor,
    characters_dealt,
    new_audit,
    verdict,
)
from tests.resident_evil.position import Position, Seat
from tests.resident_evil.setups import CATALOG, CHARACTERS, make_setup, prepare
from tests.resident_evil.tour import MANSIONS, MODES, WAYS, label, tour, way_of

FULL_TABLES = [way for way in WAYS if way.players == 4 and way.teams == "free-for-all"]
RANDOM_TOUR = list(tour(len(CATALOG.scenarios), ["random"], ways=FULL_TABLES))


def seatings(setup):
    """A set-up for four, with each legal number of players and division into teams."""
    for way in WAYS:
        if way._replace(players=4, teams="free-for-all") == way_of(setup):
            yield replace(setup, players=setup.players[: way.players], teams=way.teams)


def reseat(prepared, setup):
    """Preparing each seating afresh would take many times longer than its games."""
    tables = prepared.job.game.tables
    tables.rules.players = len(setup.players)
    for number in range(len(setup.players)):
        tables.entrants[number].team = setup.team_of(number)


def audit_tour(setups, games, seatings=lambda setup: [setup]):
    """The breaches, and the characters dealt with each sort of inventory."""
    breaches, dealt = [], {"standard": set(), "custom": set()}
    for seed, setup in enumerate(setups):
        prepared = prepare(setup)
        for seated in seatings(setup):
            reseat(prepared, seated)
            audit = audit_games(prepared, seed, games)
            dealt[setup.players[0].inventory] |= characters_dealt(audit, prepared)
            if audit.breach:
                breaches.append(f"{verdict(audit)}: {label(seated)}")
    return breaches, dealt


def test_the_tour_visits_every_legal_way_to_play():
    visited = {way_of(seated) for setup in RANDOM_TOUR for seated in seatings(setup)}
    # Tables with and without Skills, times Partner on or off, times difficulties.
    expected = {"story": 7 * 2 * 5, "mercenary": 10 * 2 * 5, "versus": 6, "outbreak": 7 * 2 * 7}
    assert Counted(way.mode for way in visited) == expected


def test_the_tour_visits_every_value_of_every_axis():
    assert {setup.scenario.slug for setup in RANDOM_TOUR} == set(CATALOG.scenarios)
    assert {setup.mansion.slug for setup in RANDOM_TOUR} == set(MANSIONS)
    assert {setup.difficulty.slug for setup in RANDOM_TOUR} == set(CATALOG.difficulties)
    for name, values in VALUES.items():
        ruled = {getattr(setup.rulings, name.replace("-", "_")) for setup in RANDOM_TOUR}
        assert ruled == set(values)


def test_random_play_keeps_the_invariants():
    breaches, dealt = audit_tour(RANDOM_TOUR, games=10, seatings=seatings)
    assert breaches == []
    assert dealt["standard"] == dealt["custom"] == set(CHARACTERS)


def test_expert_and_novice_keep_the_invariants():
    # Random play seldom earns a level or kills a boss; these two do.
    breaches, dealt = audit_tour(tour(len(MANSIONS), ["expert", "novice"], seed=1), games=40)
    assert breaches == []
    assert dealt["standard"] | dealt["custom"] == set(CHARACTERS)


@pytest.mark.parametrize("mode", MODES)
def test_expert_and_novice_keep_the_invariants_of(mode):
    ways = [way for way in WAYS if way.mode == mode and not way.is_plain_story]
    breaches, _ = audit_tour(tour(6, ["expert", "novice"], seed=2, ways=ways), games=15)
    assert breaches == []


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
    assert audit.purchases == sum(counts["bought"].values())


@cache
def with_everything(mode):
    """Four players, and all that the mode allows."""
    teams = "2v2" if mode == "mercenary" else "free-for-all"
    extras = {"teams": teams, "skills": True, "partner": mode != "versus"}
    return prepare(make_setup(["expert"] * 4, mode=mode, **extras))


def check_after(corrupt, mode=None):
    """Corrupts a game at its first move."""
    job = copy_record((with_everything(mode) if mode else neophyte()).job)
    for job.task in (Task.DEAL, Task.ADVANCE):
        kernel()(job)
    while job.game.question.ask != Ask.MOVE:
        for job.task in (Task.DECIDE, Task.ADVANCE):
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


def second(game):
    return game.players[1]


def partner(game):
    return game.players[NOBODY + 2]


def skill(game):
    return game.cards[second(game).zones[Place.SKILLS].cards[0]]


def misplace(kind, owner, place):
    def corrupt(game):
        kinds = game.tables.designs["kind"][game.cards["design"][: game.card_count]].tolist()
        move(game, kinds.index(kind), owner, place)

    return corrupt


def forget_the_partner(game):
    second(game).partner, partner(game).status = NOBODY, Status.OUT


def win_unnoticed(game):
    second(game).decorations = game.players[0].falls = 3


MODE_CORRUPTIONS = {
    **{f"nothing in {mode}": (mode, lambda game: None, Breach.NONE) for mode in MODES},
    "negative XP": ("story", shift(partner, "xp", -1), Breach.XP),
    "XP without Skills": (None, shift(second, "xp", 1), Breach.XP),
    "an overfilled skill": ("story", shift(skill, "xp", 99), Breach.XP),
    "an overhealed Partner": ("story", shift(partner, "health", 1), Breach.HEALTH),
    "a Partner down alone": ("story", shift(partner, "status", 1), Breach.PARTNER),
    "a dead Partner's cards": ("story", forget_the_partner, Breach.PARTNER),
    "a Partner's hand": (
        "story",
        misplace(Kind.WEAPON, NOBODY + 2, Place.HAND),
        Breach.CARD_MISPLACED,
    ),
    "a combo in Story": ("story", misplace(Kind.INFECTED, 0, Place.COMBO), Breach.CARD_MISPLACED),
    "a stray lurker": ("story", misplace(Kind.INFECTED, 0, Place.LURKING), Breach.CARD_MISPLACED),
    "Infection in Story": ("story", shift(second, "infection", 1), Breach.INFECTION),
    "time added in Story": ("story", shift(lambda g: g, "clock", 1), Breach.CLOCK),
    "Story decided": ("story", shift(lambda g: g, "ending", Ending.DECIDED), Breach.ENDING),
    "a human at the limit": ("outbreak", shift(second, "infection", 10), Breach.INFECTION),
    "a spare symptom": ("outbreak", misplace(Kind.INFECTION, 1, Place.SYMPTOMS), Breach.INFECTION),
    "half turned": ("outbreak", shift(second, "turned", True), Breach.INFECTION),
    "a lost Infection": (
        "outbreak",
        shift(lambda g: g.infection_deck, "count", -1),
        Breach.CARD_LOST,
    ),
    "an early wipe": ("outbreak", shift(lambda g: g, "ending", Ending.WIPE), Breach.ENDING),
    "an unshared score": ("mercenary", shift(second, "decorations", 1), Breach.DECORATIONS),
    "overtime": ("mercenary", shift(lambda g: g, "round_number", 15), Breach.CLOCK),
    "time left": ("mercenary", shift(lambda g: g, "ending", Ending.DECIDED), Breach.CLOCK),
    "a win with no boss": ("mercenary", shift(lambda g: g, "ending", Ending.WIN), Breach.BOSSES),
    "a kill with no fall": ("versus", shift(second, "decorations", 1), Breach.DECORATIONS),
    "play after a third kill": ("versus", win_unnoticed, Breach.ENDING),
}


@pytest.mark.parametrize("name", MODE_CORRUPTIONS)
def test_the_audit_notices_in_a_mode(name):
    mode, corrupt, breach = MODE_CORRUPTIONS[name]
    assert check_after(corrupt, mode) == breach


def test_a_breach_in_mid_game_stops_the_audit_there():
    audit = new_audit(neophyte().job)
    # The audit expects no totals for a character, so buying this card puts them out.
    designs = audit.game.tables.designs
    wanted = [card.id for card in neophyte().cards].index("mercenaries/AM-006") + 1
    designs[wanted].kind = designs[audit.game.tables.roster[0]].kind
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
