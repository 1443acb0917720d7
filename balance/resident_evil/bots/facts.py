"""What a learned strategy is told of a position, as numbers of about `ONE`."""

from balance.compiled.masks import has
from balance.compiled.records import rule, slow_path
from balance.compiled.vectors import ONE
from balance.resident_evil.bots.network import MAX_LEANINGS, Attempt, MansionFacts, Opinion, Sample
from balance.resident_evil.engine.combos import combo_multiplier, combo_sum
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.queries import design_of, top_of, zone_of
from balance.resident_evil.engine.vocabulary import Counter, Kind, Mode, Place, Status

# So that no house rule takes the network far from what it has seen.
_MOST = 6 * ONE
# All rounds later than this after the clock look alike, since practice games stop soon after it.
_OVERTIME = 4
_LONGEST = 64
_NO_BATCH = -1


@rule
def _scaled(number: int, unit: int) -> int:
    return max(-_MOST, min(_MOST, number * (ONE // unit)))


@rule
def note_facts(game: Game, seat: int, opinion: Opinion) -> None:
    """Only what anyone at the table could know."""
    opinion.facts[0] = ONE
    _note_time(game, opinion)
    _note_character(game, seat, opinion)
    _note_deck(game, seat, opinion)
    _note_others(game, seat, opinion)


@rule
def _note_time(game: Game, opinion: Opinion) -> None:
    facts, mansion = opinion.facts, opinion.mansion
    if mansion.changes != game.mansion_changes:
        _look_at_mansion(game, mansion)
    now = min(game.round_number, game.clock + _OVERTIME)
    left = min(_LONGEST, game.clock - now)
    to_boss = 2 * mansion.above_boss + mansion.beside_boss
    turns_left = max(1, left + 1) * game.tables.rules.players
    facts[1] = _scaled(min(now, _LONGEST) - 12, 16)
    facts[2] = _scaled(max(0, 7 - now), 4)
    facts[3] = _scaled(left - 16, 16)
    facts[4] = _scaled(max(0, 8 - left), 8)
    facts[5] = _scaled(game.mansion.count - 20, 16)
    facts[6] = _scaled(mansion.mean_health - 30, 16)
    facts[7] = _scaled(mansion.above_boss, 16)
    facts[8] = min(2 * ONE, ONE // 2 * to_boss // turns_left)
    facts[9] = 2 * ONE * (mansion.above_boss == 0) // (1 + mansion.beside_boss)
    facts[10] = _scaled(game.lurking.count, 1)


@slow_path
def _look_at_mansion(game: Game, mansion: MansionFacts) -> None:
    """Players know which batch the boss is in, and where that batch's cards lie, but no more."""
    health = above = beside = 0
    boss_batch = _NO_BATCH
    for index in range(game.mansion.count):
        card = game.cards[game.mansion.cards[index]]
        design = game.tables.designs[card.design]
        health += design.health
        boss_batch = max(boss_batch, card.batch) if design.boss else boss_batch
    for index in range(game.mansion.count):
        same = game.cards[game.mansion.cards[index]].batch == boss_batch
        beside += same
        above = 0 if same else above + (beside > 0)
    mansion.changes = game.mansion_changes
    mansion.mean_health = health // max(1, game.mansion.count)
    mansion.above_boss, mansion.beside_boss = above, beside


@rule
def _note_character(game: Game, seat: int, opinion: Opinion) -> None:
    facts, player = opinion.facts, game.players[seat]
    facts[11] = _scaled(player.health - 64, 32)
    facts[12] = _scaled(player.max_health - player.health, 32)
    facts[13] = _scaled(max(0, 45 - player.health), 16)
    facts[14] = _scaled(player.level, 1)
    facts[15] = _scaled(min(player.decorations, 24), 8)
    facts[16] = _scaled(player.infection, 4)
    facts[17] = _scaled(player.turned, 1)
    facts[18] = _scaled(min(player.xp, 8), 4)
    facts[19] = facts[20] = facts[21] = 0
    if game.tables.rules.partners:
        partner = game.players[player.partner]
        facts[19] = _scaled(partner.health, 64)
        facts[20] = _scaled(partner.owned.damage, 64)
        facts[21] = _scaled(partner.owned.ammo_needed, 64)


@rule
def _note_deck(game: Game, seat: int, opinion: Opinion) -> None:
    facts, owned = opinion.facts, game.players[seat].owned
    part = ONE * ONE // max(5, owned.cards)
    facts[22] = _scaled(owned.cards - 14, 8)
    facts[23] = part // 16 - ONE
    facts[24] = _a_card(owned.gold, part) - ONE
    facts[25] = _a_card(owned.ammo, part) - ONE
    facts[26] = _a_card(owned.ammo_needed, part) - ONE
    facts[27] = _a_card(owned.damage, part) - ONE
    facts[28] = _a_card(owned.power, part) - 2 * ONE
    facts[29] = _a_card(32 * owned.spare_actions, part)
    facts[30] = _scaled(max(0, 80 - owned.gold), 32)
    facts[31] = _scaled(owned.ammo - owned.ammo_needed, 128)
    facts[32] = _scaled(owned.damage - 64, 128)
    facts[33] = _scaled(min(16, zone_of(game, seat, Place.DECK).count) - 5, 8)


@rule
def _a_card(total: int, part: int) -> int:
    """A deck's total for each card, with 8 as one."""
    return max(-_MOST, min(_MOST, total * part // (8 * ONE)))


@rule
def _note_others(game: Game, seat: int, opinion: Opinion) -> None:
    facts, player = opinion.facts, game.players[seat]
    power = cards = health = standing = best = infection = 0
    for other in range(game.tables.rules.players):
        them = game.players[other]
        if other != seat and them.status != Status.OUT:
            power, cards = power + them.owned.power, cards + them.owned.cards
            health, standing = health + them.health, standing + 1
            infection = max(infection, them.infection)
            if not has(player.allies, other):
                best = max(best, _score(game, other))
    lead = _score(game, seat) - best if standing > 0 else 0
    facts[34] = min(_MOST, ONE // 8 * power // max(1, cards)) - ONE
    facts[35] = _scaled(health // max(1, standing) - 64, 32)
    facts[36] = _scaled(game.tables.rules.players - 1 - standing, 1)
    facts[37] = 2 * ONE * lead // (6 + abs(lead))
    facts[38] = _scaled(infection, 4)
    facts[39] = 0
    if game.tables.rules.mode == Mode.MERCENARY:
        facts[39] = _scaled(combo_multiplier(game, player.team), 4)


@rule
def _score(game: Game, seat: int) -> int:
    player = game.players[seat]
    if game.tables.rules.mode != Mode.MERCENARY:
        return player.decorations
    return (
        player.decorations + combo_sum(game, player.team) * combo_multiplier(game, player.team)
    ) // 4


@rule
def note_hints(game: Game, seat: int, attempt: Attempt, sample: Sample) -> None:
    """For telling luck from skill when learning. Some are hidden, so no decision reads them."""
    hints, hand = sample.hints, zone_of(game, seat, Place.HAND)
    on_turn = seat == game.active
    gold = on_turn * game.turn.counters[Counter.GOLD]
    ammo = on_turn * game.turn.counters[Counter.AMMO]
    damage = actions = depth = 0
    for index in range(hand.count):
        design = design_of(game, hand.cards[index])
        gold, ammo = gold + design.gives.gold, ammo + design.gives.ammo
        damage, actions = damage + design.damage, actions + (design.kind == Kind.ACTION)
    for index in range(game.mansion.count - 1, -1, -1):
        depth = (
            game.mansion.count - index if design_of(game, game.mansion.cards[index]).boss else depth
        )
    can_explore = on_turn * min(1, game.turn.counters[Counter.EXPLORES])
    hints[0] = _scaled(gold * on_turn * min(1, game.turn.counters[Counter.BUYS]) - 32, 32)
    hints[1] = _scaled(ammo * can_explore - 32, 32)
    hints[2] = _scaled(damage * can_explore - 16, 32)
    hints[3] = _scaled(actions, 2)
    hints[4] = _scaled(can_explore, 1)
    hints[5] = _scaled(depth - 12, 8)
    hints[6] = 2 * ONE // (1 + depth)
    hints[7] = _scaled(design_of(game, top_of(game.mansion)).health - 32, 32)
    hints[8] = _scaled(max(0, game.round_number - game.clock), 4)
    hints[9] = 0
    for index in range(MAX_LEANINGS):
        leaning = attempt.leanings[index]
        hints[9] += (game.round_number < leaning.until_round) * max(0, leaning.score) // 8
