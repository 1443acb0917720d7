"""What the zombies may do next, and so what each is worth dead."""

from balance.compiled.masks import bit, has, lowest, size_of, without_lowest
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.board import danger_level, neighbours, spawn_token_count, zone_of
from balance.zombicide.engine.bot_state import HORIZON, WHOLE, Surroundings
from balance.zombicide.engine.bots.routes import escapes_to_spare
from balance.zombicide.engine.game import Game
from balance.zombicide.engine.state import Survivor
from balance.zombicide.engine.vocabulary import KINDS, NOWHERE, Effect, Feat, Kind, Level

# The Necromancer's worth is multiplied by this when his escape or death would decide the quest.
_DECISIVE = 6
# While the Dragon is off the board only a card can bring it, so a landing is less likely.
_FIRST_LANDING_DIVISOR = 6


@rule
def _count_triggers(game: Game) -> int:
    """Counts the cards to come that would activate each kind, and returns how many are to come.

    Players could work this out from the discards. The deck's order is not used.
    """
    zombie_values, deck = game.bot.zombie_values, game.hidden.zombies.face_down
    level = danger_level(game)
    for kind in range(KINDS):
        zombie_values[kind].triggers = 0
    is_low = deck.count < 2 * spawn_token_count(game)
    cards = game.tables.zombie_card_count if is_low else deck.count
    for place in range(cards):
        card = game.tables.zombie_cards[place if is_low else deck.cards[place]]
        line = card.lines[level]
        if card.effect == Effect.EXTRA_ACTIVATION:
            zombie_values[card.kind].triggers += int(level > Level.BLUE)
        elif line.count:
            # Half as many again, since the cards before it drain the reserve too.
            runs_out = line.count * 3 // 2 > game.board.reserve[line.kind]
            zombie_values[line.kind].triggers += int(runs_out) + int(line.kind == Kind.RATZ)
    return cards


@rule
def _add_extra_activations(game: Game) -> None:
    """Zombies that have just walked in bite at once if a card activates them."""
    policy, cards = game.bot.policy, _count_triggers(game)
    for kind in range(KINDS):
        zombie_value, zombie_type = game.bot.zombie_values[kind], game.tables.zombie_types[kind]
        chance = policy.extra_activation * zombie_value.triggers * spawn_token_count(game) // cards
        if kind != Kind.DRAGON and kind != Kind.NECROMANCER:
            for steps in range(min(HORIZON, zombie_type.actions * zombie_type.zones_per_move) + 1):
                zombie_value.at[steps] += policy.bite * zombie_type.actions * chance // WHOLE


@slow_path
def value_zombies(game: Game) -> None:
    policy = game.bot.policy
    for kind in range(KINDS):
        zombie_value, zombie_type = game.bot.zombie_values[kind], game.tables.zombie_types[kind]
        is_tough = zombie_type.min_damage > 1 or zombie_type.ignores_mundane_weapons
        zombie_value.kill_worth = policy.kill_tough if is_tough else policy.kill
        zombie_value.at[0] = policy.bite * zombie_type.actions * zombie_type.wounds
        zombie_value.at[1], zombie_value.at[2] = policy.adjacent, 0
        if zombie_type.actions > 1:
            zombie_value.at[1] = policy.bite + policy.adjacent
            zombie_value.at[2] = policy.runner_coming
        if zombie_type.zones_per_move > 1:
            zombie_value.at[1] = zombie_value.at[2] = policy.ratz_coming
    abomination = game.bot.zombie_values[Kind.ABOMINATION]
    abomination.kill_worth = policy.kill_abomination
    abomination.at[0] += policy.abomination_adjacent
    abomination.at[1], abomination.at[2] = policy.abomination_adjacent, policy.abomination_coming
    dragon = game.bot.zombie_values[Kind.DRAGON]
    dragon.kill_worth = policy.drive_off_dragon
    dragon.at[0] = dragon.at[1] = 0
    game.bot.zombie_values[Kind.NECROMANCER].at[1] = 0
    _add_extra_activations(game)
    for kind in range(KINDS):
        zombie_value = game.bot.zombie_values[kind]
        for steps in range(HORIZON + 1):
            is_sure = steps < game.tables.zombie_types[kind].actions or kind == Kind.ABOMINATION
            zombie_value.avoidable[steps] = (
                zombie_value.at[steps] * (WHOLE if is_sure else policy.likely_danger) // WHOLE
            )


@rule
def value_necromancer(game: Game) -> None:
    if game.board.zones_of[Kind.NECROMANCER]:
        spare, kill_worth = escapes_to_spare(game), game.bot.policy.kill_necromancer
        decides = spare == 0 or has(game.bot.feats_wanted, Feat.KILL_NECROMANCER)
        game.bot.zombie_values[Kind.NECROMANCER].kill_worth = kill_worth * (
            _DECISIVE if decides else 1
        )


@rule
def find_surroundings(game: Game, surroundings: Surroundings, zones: int) -> None:
    surroundings.within[0] = edge = zones
    for steps in range(1, HORIZON + 1):
        edge = neighbours(game, edge) & ~zones
        zones |= edge
        surroundings.within[steps] = zones


@rule
def centre_on(game: Game, zone: int) -> None:
    """Sets `bot.around` to the zone's surroundings."""
    bot = game.bot
    if not has(bot.surroundings_known, zone):
        bot.surroundings_known |= bit(zone)
        find_surroundings(game, bot.surroundings[zone], bit(zone))
    bot.around = bot.surroundings[zone]


@rule
def steps_from(surroundings: Surroundings, zone: int) -> int:
    """HORIZON + 1 for any zone beyond. No rule is called more often, so it has no loop."""
    within = surroundings.within
    return HORIZON + 1 - (within[0] >> zone & 1) - (within[1] >> zone & 1) - (within[2] >> zone & 1)


@rule
def exposure(game: Game, survivor: Survivor, zone: int) -> int:
    """How much of a zone's danger would be this Survivor's to bear, in hundredths.

    `bot.around` must be centred on the zone.
    """
    bot, policy = game.bot, game.bot.policy
    part = WHOLE + policy.danger_per_wound * survivor.wounds
    if has(bot.near_done.within[0], zone):
        part = part * policy.shared_danger // WHOLE
    helpers, zones = 0, bot.around.within[1] & bot.near_waiting.within[0]
    while zones:
        helpers += size_of(game.board.zones[lowest(zones)].survivors & bot.waiting_survivors)
        zones = without_lowest(zones)
    return part * WHOLE // (WHOLE + policy.teammate_help * helpers)


@rule
def danger(game: Game, survivor: Survivor, exposed: int) -> int:
    """The cost of ending the turn in the zone that `bot.around` is centred on."""
    bot, total = game.bot, 0
    zones = bot.around.within[HORIZON] & game.board.infested
    while zones:
        zone, steps = game.board.zones[lowest(zones)], steps_from(bot.around, lowest(zones))
        zones, kinds = without_lowest(zones), zone.kinds
        while kinds:
            kind = lowest(kinds)
            kinds = without_lowest(kinds)
            # Teammates cannot be relied on to kill the Abomination.
            alone = WHOLE + bot.policy.danger_per_wound * survivor.wounds
            part = alone if kind == Kind.ABOMINATION else exposed
            total += zone.zombies[kind] * bot.zombie_values[kind].avoidable[steps] * part
    return total // WHOLE


@rule
def landing_danger(game: Game, zone: int) -> int:
    """The Dragon lands only on the centre of a tile."""
    quest, stomp = game.tables.quest, game.bot.policy.stomp
    if not has(quest.centres, zone) or game.board.vulnerabilities == 0:
        return 0
    dragon = zone_of(game, Kind.DRAGON)
    if dragon == NOWHERE:
        return stomp // _FIRST_LANDING_DIVISOR if danger_level(game) > Level.BLUE else 0
    team = game.bot.near_done.within[0] | bit(zone)
    return 0 if quest.places[dragon].around & team else stomp


@rule
def worth_dead(game: Game, kind: int, zone: int, exposed: int) -> int:
    """Its `kill_worth`, plus the harm that it would do to the team and to this Survivor."""
    bot, zombie_value = game.bot, game.bot.zombie_values[kind]
    harm = zombie_value.at[steps_from(bot.near_done, zone)] * WHOLE
    harm = max(
        harm, zombie_value.at[steps_from(bot.near_waiting, zone)] * bot.policy.teammate_danger
    )
    harm += zombie_value.avoidable[steps_from(bot.around, zone)] * exposed
    return (
        zombie_value.kill_worth + bot.xp_worth * game.tables.zombie_types[kind].xp + harm // WHOLE
    )
