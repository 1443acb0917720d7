"""The decisions of a learned strategy: what to buy, what to keep, and whether to explore.

With `noise`, each is drawn by its odds, as in practice. Without, the best is taken.
Weights are read through `int`, or their sums would overflow when this runs uncompiled.
"""

from balance.compiled.masks import has
from balance.compiled.randomness import below
from balance.compiled.records import rule, slow_path
from balance.compiled.vectors import ONE, PLACES, add_scaled, dot, multiply, rectify
from balance.resident_evil.bots.facts import note_facts, note_hints
from balance.resident_evil.bots.network import (
    A_CHARACTER,
    BOUGHT,
    COPIES_TO_ONE,
    EAGERNESS,
    EXPLORE_POINTS,
    FACTS,
    KEPT,
    MAX_LEANINGS,
    MAX_SAMPLE_SLOTS,
    MAX_SAMPLES,
    MOST_COPIES,
    OFFERED,
    QUANTILES,
    SCARCE,
    WEIGHED,
    Attempt,
    Network,
    Opinion,
)
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.bots.thoughts import note_fine_worth
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.limits import MAX_SEATS
from balance.resident_evil.engine.moves import price_of
from balance.resident_evil.engine.queries import character_of, design_of, top_of
from balance.resident_evil.engine.vocabulary import NO_CARD, NO_PILE, NOBODY, Counter, Move

_SCARCE_PILE = 2
# Beyond this, a score says how sure the network is, and no longer how much is at stake.
_SUREST = 8 * ONE
_NO_SCORE = 1 << 40


@rule
def _network(bot: Bot) -> Network:
    return bot.networks[bot.policies[bot.entrant].network]


@rule
def opinion_of(game: Game, bot: Bot) -> Opinion:
    """Forming one costs a quarter of a turn, so it lasts the turn, or until a decision repeats."""
    position = game.turn.serial * MAX_SEATS + bot.seat
    if bot.opinion.position != position:
        bot.opinion.position = position
        _form_opinion(game, bot)
    return bot.opinion


@slow_path
def _form_opinion(game: Game, bot: Bot) -> None:
    opinion, network = bot.opinion, _network(bot)
    opinion.version += 1
    opinion.shopped = False
    opinion.keep_noise, opinion.least_score = _gumbel_noise(bot), _NO_SCORE
    note_facts(game, bot.seat, opinion)
    multiply(opinion.first_totals, opinion.facts, network.first)
    _count_cards(game, bot)
    owned = 0
    # Listed without an `if`, which the processor would mispredict.
    for slot in range(bot.notes.slot_count):
        opinion.owned[owned] = slot
        owned += opinion.copies[slot] > 0
    for index in range(owned):
        slot = opinion.owned[index]
        factor = int(opinion.copies[slot]) * (ONE // COPIES_TO_ONE)
        add_scaled(opinion.first_totals, network.cards[slot].owning, factor)
    rectify(opinion.first, opinion.first_totals)
    multiply(opinion.second_totals, opinion.first, network.second)
    add_scaled(opinion.second_totals, network.second_bias, ONE)
    rectify(opinion.second, opinion.second_totals)
    score = (dot(opinion.second, network.exploring) >> PLACES) + int(network.explore_bias)
    opinion.explore_worth = EAGERNESS * EXPLORE_POINTS * score >> PLACES
    bot.practice.recording = False
    if has(bot.practice.learners, bot.entrant):
        _begin_sample(game, bot)


@rule
def _count_cards(game: Game, bot: Bot) -> None:
    """A Partner and its cards count as the player's."""
    copies, notes = bot.opinion.copies, bot.notes
    partner = game.players[bot.seat].partner
    own, theirs = game.players[bot.seat].owned.copies, game.players[partner].owned.copies
    for slot in range(notes.slot_count):
        copies[slot] = min(MOST_COPIES, own[notes.slots[slot]] + theirs[notes.slots[slot]])
    copies[_slot_of(game, bot, character_of(game, bot.seat))] = A_CHARACTER
    if partner != NOBODY:
        copies[_slot_of(game, bot, character_of(game, partner))] = A_CHARACTER // 2


@rule
def _slot_of(game: Game, bot: Bot, card: int) -> int:
    return bot.notes.designs[game.cards[card].design].slot


@rule
def _is_scarce(game: Game, card: int) -> bool:
    pile = design_of(game, card).pile
    return pile != NO_PILE and game.piles[pile].count <= _SCARCE_PILE


@rule
def _buy_score(game: Game, bot: Bot, card: int) -> int:
    slot = _slot_of(game, bot, card)
    weights, copies = _network(bot).cards[slot], int(bot.opinion.copies[slot])
    score: int = (dot(bot.opinion.second, weights.buying) >> PLACES) + int(weights.buy_bias)
    score += copies * int(weights.buy_per_copy) // COPIES_TO_ONE
    score += (copies > 0) * int(weights.buy_if_owned)
    score += _is_scarce(game, card) * int(weights.buy_if_scarce)
    if bot.practice.recording:
        attempt = bot.practice.games[bot.practice.game].attempts[bot.entrant]
        score += leaning_for(attempt, slot, game.round_number)
    return score


@rule
def is_barred(game: Game, bot: Bot, card: int) -> bool:
    learned = bot.policies[bot.entrant].learned
    return learned and _network(bot).cards[_slot_of(game, bot, card)].barred != 0


@slow_path
def top_price(game: Game, bot: Bot) -> int:
    """Of the cards that it may buy."""
    most = 0
    for slot in range(bot.notes.slot_count):
        design = game.tables.designs[bot.notes.slots[slot]]
        if design.in_market > 0 and _network(bot).cards[slot].barred == 0:
            most = max(most, design.cost)
    return most


@slow_path
def learned_purchase(game: Game, bot: Bot) -> int:
    """Adding Gumbel noise to each score and taking the best draws them by their odds."""
    practice, gold = bot.practice, game.turn.counters[Counter.GOLD]
    opinion = opinion_of(game, bot)
    if opinion.shopped:
        _form_opinion(game, bot)
    opinion.shopped = True
    offers = 0
    for pile in range(game.tables.pile_count):
        card = opinion.offers[offers] = top_of(game.piles[pile])
        offers += card != NO_CARD and price_of(game, bot.seat, card) <= gold
    best, most = NO_CARD, _gumbel_noise(bot)
    for index in range(offers):
        card = opinion.offers[index]
        if not is_barred(game, bot, card):
            _mark(game, bot, card, OFFERED + SCARCE * _is_scarce(game, card))
            score = _buy_score(game, bot, card)
            note_fine_worth(bot, Move.BUY, card, bot.policies[bot.entrant].horizon * score)
            score += _gumbel_noise(bot)
            best, most = card if score > most else best, max(most, score)
    if best != NO_CARD:
        _mark(game, bot, best, BOUGHT)
    if practice.recording:
        practice.samples[practice.count - 1].shopped = True
    return best


@slow_path
def worth_of_learned_gain(game: Game, bot: Bot, card: int) -> int:
    """Of a card that joins the player's own deck."""
    opinion_of(game, bot)
    return _in_points(bot, -_SUREST if is_barred(game, bot, card) else _buy_score(game, bot, card))


@slow_path
def worth_of_learned_keeping(game: Game, bot: Bot, card: int) -> int:
    """For an item or a one-use weapon, this is what decides whether to use it now."""
    opinion, slot = opinion_of(game, bot), _slot_of(game, bot, card)
    known = opinion.keeping[slot]
    if known.version != opinion.version:
        weights, copies = _network(bot).cards[slot], int(opinion.copies[slot])
        score = (dot(opinion.second, weights.keeping) >> PLACES) + int(weights.keep_bias)
        score += copies * int(weights.keep_per_copy) // COPIES_TO_ONE
        score += (copies == 1) * int(weights.keep_if_last)
        score += bot.policies[bot.entrant].hoarding + opinion.keep_noise - _gumbel_noise(bot)
        known.version, known.score = opinion.version, score
        _mark(game, bot, card, WEIGHED + KEPT * (known.score > 0))
        if bot.practice.recording and known.score < opinion.least_score:
            opinion.least_score = known.score
            bot.practice.samples[bot.practice.count - 1].least_wanted = slot
    return _in_points(bot, known.score)


@rule
def _in_points(bot: Bot, score: int) -> int:
    return bot.policies[bot.entrant].horizon * max(-_SUREST, min(_SUREST, score)) >> PLACES


@slow_path
def draws_to_explore(game: Game, bot: Bot, worth: int) -> bool:
    """With noise. `worth` is that of the best loadout, the network's part included."""
    practice = bot.practice
    opinion_of(game, bot)
    if practice.recording and practice.samples[practice.count - 1].weighed_exploring:
        _form_opinion(game, bot)
    explores = ONE * worth + EXPLORE_POINTS * _logistic_noise(bot) > 0
    if practice.recording:
        sample = practice.samples[practice.count - 1]
        sample.weighed_exploring, sample.explored = True, explores
        sample.explore_worth = worth - bot.opinion.explore_worth
    return explores


@rule
def _gumbel_noise(bot: Bot) -> int:
    noise = bot.policies[bot.entrant].noise
    return noise * int(bot.gumbel[below(bot.luck, QUANTILES)]) >> PLACES if noise > 0 else 0


@rule
def _logistic_noise(bot: Bot) -> int:
    return _gumbel_noise(bot) - _gumbel_noise(bot)


@slow_path
def leaning_for(attempt: Attempt, slot: int, round_number: int) -> int:
    score = 0
    for index in range(MAX_LEANINGS):
        leaning = attempt.leanings[index]
        score += (leaning.slot == slot and round_number <= leaning.until_round) * leaning.score
    return score


@rule
def room_for_samples(bot: Bot) -> int:
    return min(MAX_SAMPLES, MAX_SAMPLE_SLOTS // bot.notes.slot_count) - bot.practice.count


@slow_path
def _begin_sample(game: Game, bot: Bot) -> None:
    practice, slots = bot.practice, bot.notes.slot_count
    if room_for_samples(bot) == 0:
        return
    sample = practice.samples[practice.count]
    sample.game, sample.entrant = practice.game, bot.entrant
    sample.round_number = game.round_number
    sample.shopped = sample.weighed_exploring = False
    for index in range(FACTS):
        sample.facts[index] = bot.opinion.facts[index]
    note_hints(game, bot.seat, practice.games[practice.game].attempts[bot.entrant], sample)
    for slot in range(slots):
        practice.copies[practice.count * slots + slot] = bot.opinion.copies[slot]
        practice.marks[practice.count * slots + slot] = 0
    practice.count += 1
    practice.recording = True


@rule
def _mark(game: Game, bot: Bot, card: int, marks: int) -> None:
    if bot.practice.recording:
        row = (bot.practice.count - 1) * bot.notes.slot_count
        bot.practice.marks[row + _slot_of(game, bot, card)] |= marks
