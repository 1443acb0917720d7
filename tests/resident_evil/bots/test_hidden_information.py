"""Shuffling the cards that a player has not seen never changes what the bot chooses.

Every decision of a game is put to a twin too, in a copy whose hidden cards are shuffled. The twin
keeps a Bot of its own throughout, so no cache of its ever holds something worked out from the true
order: a leak that is noted now and acted on later still shows.
"""

from functools import cache
from pathlib import Path
from typing import Annotated

import numpy as np
import pytest

from balance.compiled.kernel import Kernel, digest_of
from balance.compiled.masks import has
from balance.compiled.randomness import Stream, below
from balance.compiled.records import copy_record, dtype_of, new_record, rule
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.limits import MAX_CARDS
from balance.resident_evil.engine.queries import design_of, is_in_use, top_of, zone_at, zone_of
from balance.resident_evil.engine.state import State, Zone
from balance.resident_evil.engine.vocabulary import Ask, Kind, Place
from balance.resident_evil.simulator.kernel import Job, Task, kernel, kernel_sources
from tests.resident_evil.setups import CHARACTERS, make_setup, prepare
from tests.resident_evil.tour import MANSIONS, MODES, PLAIN_STORY, WAYS, label, tour

_ANY_BATCH = -1


class Twin:
    job: Job  # first, so that the engine's kernel can be called on a Twin
    luck: Stream
    # The cards to shuffle together, and where each lies in its zone.
    count: int
    cards: Annotated[list[int], int, MAX_CARDS]
    positions: Annotated[list[int], int, MAX_CARDS]


@rule
def shuffle_unseen(twin: Twin) -> None:
    game = twin.job.game
    _shuffle_mansion(twin)
    for seat in range(game.tables.rules.players):
        deck, hand = zone_of(game, seat, Place.DECK), zone_of(game, seat, Place.HAND)
        _collect(twin, deck, deck.count, _ANY_BATCH)
        if seat != game.question.seat and not _shows_any(game, hand):
            _collect(twin, hand, hand.count, _ANY_BATCH)
        _shuffle_collected(twin)
    for pile in range(game.tables.pile_count):
        _collect(twin, game.piles[pile], game.piles[pile].count - 1, _ANY_BATCH)
        _shuffle_collected(twin)
    _collect(twin, game.infection_deck, game.infection_deck.count, _ANY_BATCH)
    _shuffle_collected(twin)
    if game.tables.rules.skills and game.turn.number == 0:
        _shuffle_draft(twin)


@rule
def _shuffle_draft(twin: Twin) -> None:
    """The packs in other hands, the others' picks, and the skills that nobody was dealt."""
    game = twin.job.game
    for seat in range(game.tables.rules.players):
        if not _shows_any(game, zone_of(game, seat, Place.STORED)):
            _collect_skills(twin, zone_of(game, seat, Place.STORED))
        if seat != game.question.seat:
            _collect_skills(twin, zone_of(game, seat, Place.ASIDE))
    _collect_skills(twin, game.outside)
    _shuffle_collected(twin)


@rule
def _collect_skills(twin: Twin, zone: Zone) -> None:
    for index in range(zone.count):
        if design_of(twin.job.game, zone.cards[index]).kind == Kind.SKILL:
            _note(twin, zone.cards[index], index)


@rule
def _note(twin: Twin, card: int, position: int) -> None:
    twin.cards[twin.count] = card
    twin.positions[twin.count] = position
    twin.count += 1


@rule
def _shuffle_mansion(twin: Twin) -> None:
    game = twin.job.game
    last_batch = _ANY_BATCH
    for index in range(game.mansion.count):
        batch = game.cards[game.mansion.cards[index]].batch
        if batch != last_batch:
            _collect(twin, game.mansion, game.mansion.count, batch)
            _shuffle_collected(twin)
        last_batch = batch


@rule
def _is_offered(game: Game, card: int) -> bool:
    options = game.question.options
    for index in range(options.count if game.question.ask == Ask.CARD else 0):
        if options.values[index] == card:
            return True
    return False


@rule
def _shows_any(game: Game, zone: Zone) -> bool:
    shown = False
    for index in range(zone.count):
        shown |= _is_offered(game, zone.cards[index])
    return shown


@rule
def _collect(twin: Twin, zone: Zone, count: int, batch: int) -> None:
    game = twin.job.game
    for index in range(count):
        card = zone.cards[index]
        known = has(game.cards[card].seen_by, game.question.seat) or is_in_use(game, card)
        in_batch = batch == _ANY_BATCH or game.cards[card].batch == batch
        if in_batch and not known and not _is_offered(game, card):
            _note(twin, card, index)


@rule
def _shuffle_collected(twin: Twin) -> None:
    for index in range(1, twin.count):
        other = below(twin.luck, index + 1)
        first, second = twin.cards[index], twin.cards[other]
        twin.cards[index], twin.cards[other] = second, first
        _swap(twin.job.game, first, twin.positions[index], second, twin.positions[other])
    twin.count = 0


@rule
def _swap(game: Game, first: int, first_at: int, second: int, second_at: int) -> None:
    """Marks stay with the position: that others looked is public, but not what they saw."""
    one, other = game.cards[first], game.cards[second]
    zone_at(game, one.owner, one.place).cards[first_at] = second
    zone_at(game, other.owner, other.place).cards[second_at] = first
    one.place, other.place = other.place, one.place
    one.owner, other.owner = other.owner, one.owner
    one.batch, other.batch = other.batch, one.batch
    one.seen_by, other.seen_by = other.seen_by, one.seen_by
    for seat in range(game.tables.rules.players):
        seen = zone_of(game, seat, Place.SEEN)
        for index in range(seen.count):
            if seen.cards[index] == first or seen.cards[index] == second:
                seen.cards[index] = first + second - seen.cards[index]


@cache
def shuffler():
    return Kernel(shuffle_unseen, digest_of([*kernel_sources(), Path(__file__)]), True)


class Seat:
    """A job, with plain views of what the loop needs: a record's attributes are too slow."""

    def __init__(self, record, job, plain):
        self.record, self.game, self.bot = record, job.game, job.bot
        self.job, self.question = plain, plain["game"]["question"]
        start = dtype_of(Job).fields["game"][1]
        end = start + dtype_of(State).itemsize
        self.state = np.frombuffer(record.base.data.cast("B"), np.uint8)[start:end]

    def run(self, task):
        self.job["task"] = task
        kernel()(self.record)


def seats_for(prepared):
    job, twin = copy_record(prepared.job), new_record(Twin)
    twin.job = prepared.job
    real = Seat(job, job, np.frombuffer(job.base.data.cast("B"), dtype_of(Job))[0])
    return real, Seat(twin, twin.job, np.frombuffer(twin.base.data.cast("B"), dtype_of(Job), 1)[0])


def expert(seat):
    seat.run(Task.DECIDE)
    return seat.question["answer"], seat.question["subject"]


def first_leak(prepared, seed, games, bot=expert):
    """Where the two first chose differently, if they did."""
    real, twin = seats_for(prepared)
    for number in range(games):
        real.job["seed"], real.job["first"] = seed, number
        real.run(Task.DEAL)
        real.run(Task.ADVANCE)
        while not real.job["game"]["ending"]:
            twin.state[:] = real.state
            shuffler()(twin.record)
            if bot(real) != bot(twin):
                asked = Ask(real.question["ask"]).name
                return f"{asked} in turn {real.game.turn.number} of game {number}, seed {seed}"
            real.run(Task.ADVANCE)
    return None


def with_roster(prepared, characters):
    designs = {card.id: design for design, card in enumerate(prepared.cards, start=1)}
    tables = prepared.job.game.tables
    tables.roster_count = len(characters)
    tables.roster[: len(characters)] = [designs[character] for character in characters]
    return prepared


# With as many in its roster as it has players, each set-up is sure to deal all of them.
SETUPS = list(tour(3 * len(MANSIONS), ["expert"], 2, [w for w in PLAIN_STORY if w.players > 1]))
_TURNS = iter(CHARACTERS * 4)
ROSTERS = [[next(_TURNS) for _ in setup.players] for setup in SETUPS]


def test_the_set_ups_seat_every_character():
    assert {character for roster in ROSTERS for character in roster} == set(CHARACTERS)


@pytest.mark.parametrize("number", range(len(SETUPS)), ids=[s.scenario.slug for s in SETUPS])
def test_the_expert_chooses_alike_however_the_unseen_cards_lie(number):
    prepared = with_roster(prepare(SETUPS[number]), ROSTERS[number])
    assert first_leak(prepared, number, games=4) is None, label(SETUPS[number])


@pytest.mark.parametrize("mode", MODES)
def test_the_expert_chooses_alike_in(mode):
    ways = [way for way in WAYS if way.mode == mode and not way.is_plain_story]
    for seed, setup in enumerate(tour(6, ["expert"], seed=3, ways=ways)):
        assert first_leak(prepare(setup), seed, games=2) is None, label(setup)


@cache
def outbreak_with_skills():
    return prepare(make_setup(mode="outbreak", skills=True))


@cache
def mixed_market():
    return prepare(make_setup(scenario="first-timer"))


def own(game, place):
    return game.players[game.question.seat].zones[place]


def rivals(game, place):
    return game.players[1 - game.question.seat].zones[place]


def designs_in(game, zone):
    return game.cards["design"][zone.cards[: zone.count]].tolist()


SECRETS = {
    "the Mansion's top": lambda game: designs_in(game, game.mansion)[-1:],
    "their deck's top": lambda game: designs_in(game, own(game, Place.DECK))[-1:],
    "a rival's hand": lambda game: sorted(designs_in(game, rivals(game, Place.HAND))),
    "a mixed pile": lambda game: [designs_in(game, pile) for pile in game.piles[4:6]],
}


@pytest.mark.parametrize("secret", SECRETS)
def test_a_bot_is_caught_looking_at(secret):
    def cheat(seat):
        return SECRETS[secret](seat.game), expert(seat)

    assert first_leak(mixed_market(), 0, 1, cheat)


MODE_SECRETS = {
    "the Infection deck's top": lambda game: designs_in(game, game.infection_deck)[-1:],
    "the next pack": lambda game: [
        designs_in(game, p.zones[Place.STORED]) for p in game.players[:2]
    ],
    "a rival's picks": lambda game: designs_in(game, rivals(game, Place.ASIDE)),
    "the skills not dealt": lambda game: sorted(designs_in(game, game.outside)),
}


@pytest.mark.parametrize("secret", MODE_SECRETS)
def test_in_the_other_modes_a_bot_is_caught_looking_at(secret):
    def cheat(seat):
        return MODE_SECRETS[secret](seat.game), expert(seat)

    assert first_leak(outbreak_with_skills(), 0, 1, cheat)


def test_the_expert_is_caught_if_it_is_slipped_the_next_infected():
    def cheat(seat):
        card = seat.game.cards[top_of(seat.game.mansion)]
        seen_by, card.seen_by = card.seen_by, 1 << seat.game.question.seat
        choice = expert(seat)
        card.seen_by = seen_by
        return choice

    assert first_leak(mixed_market(), 0, 1, cheat)


def test_a_leak_is_caught_though_it_reaches_a_choice_only_through_a_cache():
    def cheat(seat):
        # No real card has this face, so its notes are a cache that nothing else writes.
        cached = seat.bot.notes.designs[-1]
        remembered, cached.text_worth = cached.text_worth, top_of(seat.game.mansion)
        return remembered, expert(seat)

    assert first_leak(mixed_market(), 0, 1, cheat)
