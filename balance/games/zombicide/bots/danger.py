"""What the zombies may do next, and so what each is worth dead."""

from balance.compiled.masks import bit, has, lowest, size_of, without_lowest
from balance.compiled.records import rule, slow_path
from balance.games.zombicide.bots.mind import HORIZON, WHOLE, Ripples
from balance.games.zombicide.bots.routes import escapes_to_spare
from balance.games.zombicide.engine.board import neighbours
from balance.games.zombicide.engine.figures import danger_level, spawn_token_count, zone_of
from balance.games.zombicide.engine.state import Game, Survivor
from balance.games.zombicide.engine.vocabulary import KINDS, NOWHERE, Effect, Feat, Kind, Level

# How many times his usual bounty the Necromancer is worth, when his escape or death would decide.
_DECISIVE = 6
# Of a landing that is certain, the part that a tile's centre fears from a card alone.
_ODD_LANDING = 6


@rule
def _count_triggers(game: Game) -> int:
    """Among the cards yet to come, which the discards give away. It returns their number."""
    menaces, deck, level = game.mind.menaces, game.hidden.zombies.face_down, danger_level(game)
    for kind in range(KINDS):
        menaces[kind].triggers = 0
    is_low = deck.count < 2 * spawn_token_count(game)
    cards = game.tables.zombie_card_count if is_low else deck.count
    for place in range(cards):
        card = game.tables.zombie_cards[place if is_low else deck.cards[place]]
        line = card.lines[level]
        if card.effect == Effect.EXTRA_ACTIVATION:
            menaces[card.kind].triggers += int(level > Level.BLUE)
        elif line.count:
            # Half as many again, since the cards before it drain the reserve too.
            runs_out = line.count * 3 // 2 > game.board.reserve[line.kind]
            menaces[line.kind].triggers += int(runs_out) + int(line.kind == Kind.RATZ)
    return cards


@rule
def _fear_extra_activations(game: Game) -> None:
    """Zombies that have just walked in bite at once if a card activates them."""
    traits, cards = game.mind.traits, _count_triggers(game)
    for kind in range(KINDS):
        menace, breed = game.mind.menaces[kind], game.tables.breeds[kind]
        chance = traits.foresight * menace.triggers * spawn_token_count(game) // cards
        if kind != Kind.DRAGON and kind != Kind.NECROMANCER:
            for steps in range(min(HORIZON, breed.actions * breed.zones_per_move) + 1):
                menace.at[steps] += traits.bite * breed.actions * chance // WHOLE


@slow_path
def size_up_zombies(game: Game) -> None:
    traits = game.mind.traits
    for kind in range(KINDS):
        menace, breed = game.mind.menaces[kind], game.tables.breeds[kind]
        is_tough = breed.min_damage > 1 or breed.ignores_mundane_weapons
        menace.bounty = traits.kill_tough if is_tough else traits.kill
        menace.at[0] = traits.bite * breed.actions * breed.wounds
        menace.at[1], menace.at[2] = traits.adjacent, 0
        if breed.actions > 1:
            menace.at[1], menace.at[2] = traits.bite + traits.adjacent, traits.runner_coming
        if breed.zones_per_move > 1:
            menace.at[1] = menace.at[2] = traits.ratz_coming
    abomination, dragon = game.mind.menaces[Kind.ABOMINATION], game.mind.menaces[Kind.DRAGON]
    abomination.bounty = traits.kill_abomination
    abomination.at[0] += traits.abomination_adjacent
    abomination.at[1], abomination.at[2] = traits.abomination_adjacent, traits.abomination_coming
    dragon.bounty = traits.drive_off_dragon
    dragon.at[0] = dragon.at[1] = 0
    game.mind.menaces[Kind.NECROMANCER].at[1] = 0
    _fear_extra_activations(game)
    for kind in range(KINDS):
        menace = game.mind.menaces[kind]
        for steps in range(HORIZON + 1):
            is_sure = steps < game.tables.breeds[kind].actions or kind == Kind.ABOMINATION
            menace.feared[steps] = (
                menace.at[steps] * (WHOLE if is_sure else traits.caution) // WHOLE
            )


@rule
def price_necromancer(game: Game) -> None:
    if game.board.zones_of[Kind.NECROMANCER]:
        spare, bounty = escapes_to_spare(game), game.mind.traits.kill_necromancer
        decides = spare == 0 or has(game.mind.feats_wanted, Feat.KILL_NECROMANCER)
        game.mind.menaces[Kind.NECROMANCER].bounty = bounty * (_DECISIVE if decides else 1)


@rule
def spread(game: Game, ripples: Ripples, zones: int) -> None:
    ripples.within[0] = edge = zones
    for steps in range(1, HORIZON + 1):
        edge = neighbours(game, edge) & ~zones
        zones |= edge
        ripples.within[steps] = zones


@rule
def centre_on(game: Game, zone: int) -> None:
    """Spread `mind.around` from the zone."""
    mind = game.mind
    if not has(mind.ripples_known, zone):
        mind.ripples_known |= bit(zone)
        spread(game, mind.ripples[zone], bit(zone))
    mind.around = mind.ripples[zone]


@rule
def steps_from(ripples: Ripples, zone: int) -> int:
    """HORIZON + 1 for any zone beyond. It is the hottest rule, so it has no loop."""
    within = ripples.within
    return HORIZON + 1 - (within[0] >> zone & 1) - (within[1] >> zone & 1) - (within[2] >> zone & 1)


@rule
def exposure(game: Game, survivor: Survivor, zone: int) -> int:
    """How much of a zone's danger would be this Survivor's to bear, in hundredths.

    `mind.around` must be spread from the zone.
    """
    mind, traits = game.mind, game.mind.traits
    part = WHOLE + traits.frailty * survivor.wounds
    if has(mind.settled.within[0], zone):
        part = part * traits.shared_danger // WHOLE
    helpers, zones = 0, mind.around.within[1] & mind.waiting.within[0]
    while zones:
        helpers += size_of(game.board.zones[lowest(zones)].survivors & mind.waiting_survivors)
        zones = without_lowest(zones)
    return part * WHOLE // (WHOLE + traits.trust * helpers)


@rule
def danger(game: Game, survivor: Survivor, exposed: int) -> int:
    """Of ending the turn in the zone that `mind.around` is spread from."""
    mind, total = game.mind, 0
    zones = mind.around.within[HORIZON] & game.board.infested
    while zones:
        zone, steps = game.board.zones[lowest(zones)], steps_from(mind.around, lowest(zones))
        zones, kinds = without_lowest(zones), zone.kinds
        while kinds:
            kind = lowest(kinds)
            kinds = without_lowest(kinds)
            # Teammates will not be clearing the Abomination away.
            alone = WHOLE + mind.traits.frailty * survivor.wounds
            part = alone if kind == Kind.ABOMINATION else exposed
            total += zone.zombies[kind] * mind.menaces[kind].feared[steps] * part
    return total // WHOLE


@rule
def fear_of_landing(game: Game, zone: int) -> int:
    """The Dragon lands only on the centre of a tile."""
    quest, stomp = game.tables.quest, game.mind.traits.stomp
    if not has(quest.centres, zone) or game.board.vulnerabilities == 0:
        return 0
    dragon = zone_of(game, Kind.DRAGON)
    if dragon == NOWHERE:
        return stomp // _ODD_LANDING if danger_level(game) > Level.BLUE else 0
    team = game.mind.settled.within[0] | bit(zone)
    return 0 if quest.places[dragon].around & team else stomp


@rule
def worth_dead(game: Game, kind: int, zone: int, exposed: int) -> int:
    """Its bounty, and the harm that it would do to the team and, by `exposed`, to oneself."""
    mind, menace = game.mind, game.mind.menaces[kind]
    harm = menace.at[steps_from(mind.settled, zone)] * WHOLE
    harm = max(harm, menace.at[steps_from(mind.waiting, zone)] * mind.traits.cover)
    harm += menace.feared[steps_from(mind.around, zone)] * exposed
    return menace.bounty + mind.xp_worth * game.tables.breeds[kind].xp + harm // WHOLE
