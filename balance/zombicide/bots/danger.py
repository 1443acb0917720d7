"""What the zombies may do next, and so what each is worth dead."""

from balance.compiled.masks import bit, has, lowest, size_of, without_lowest
from balance.compiled.records import rule
from balance.zombicide.bots.mind import HORIZON, WHOLE, Ripples
from balance.zombicide.bots.routes import escapes_to_spare
from balance.zombicide.engine.board import neighbours
from balance.zombicide.engine.figures import danger_level, zone_of
from balance.zombicide.engine.state import Game, Survivor
from balance.zombicide.engine.vocabulary import KINDS, NOWHERE, Feat, Kind, Level

# How many times his usual bounty the Necromancer is worth, when his escape or death would decide.
_DECISIVE = 6
# Of a landing that is certain, the part that a tile's centre fears from a card alone.
_ODD_LANDING = 6


@rule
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
def steps_from(ripples: Ripples, zone: int) -> int:
    """HORIZON + 1 for any zone beyond."""
    steps = 0
    for ripple in range(HORIZON + 1):
        steps += int(not has(ripples.within[ripple], zone))
    return steps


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
            total += zone.zombies[kind] * mind.menaces[kind].at[steps] * part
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
    harm += menace.at[steps_from(mind.around, zone)] * exposed
    return menace.bounty + mind.xp_worth * game.tables.breeds[kind].xp + harm // WHOLE
