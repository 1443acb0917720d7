"""Hits, armor, wounds and death."""

from balance.compiled.masks import bit, has, lowest, without_lowest
from balance.compiled.records import rule, slow_path
from balance.games.zombicide.engine.arms import armor_roll, card_in
from balance.games.zombicide.engine.choices import ask, wants_reroll
from balance.games.zombicide.engine.figures import finish
from balance.games.zombicide.engine.inventory import put_away
from balance.games.zombicide.engine.log import note
from balance.games.zombicide.engine.luck import roll
from balance.games.zombicide.engine.state import Game, Survivor
from balance.games.zombicide.engine.vocabulary import (
    BODY,
    NO_CARD,
    SLOTS,
    Ending,
    Happening,
    Question,
    Use,
)


@slow_path
def share_hits(game: Game, victims: int, hits: int, sure_hits: int) -> None:
    """The players share out every hit before any armor is rolled. Sure hits get no roll."""
    for left in range(hits + sure_hits, 0, -1):
        victim = game.survivors[ask(game, Question.WHO_IS_HIT, victims, int(left > hits), left)]
        if left > hits:
            victim.sure_hits += 1
        else:
            victim.hits += 1
    _resolve_hits(game, victims, 1)


@slow_path
def friendly_fire(game: Game, victims: int, misses: int, damage: int) -> None:
    for _ in range(misses):
        game.survivors[ask(game, Question.WHO_IS_SHOT, victims, 0, damage)].hits += 1
    _resolve_hits(game, victims, damage)


@rule
def _resolve_hits(game: Game, victims: int, wounds_each: int) -> None:
    while victims:
        victim = game.survivors[lowest(victims)]
        victims = without_lowest(victims)
        landed = victim.sure_hits + victim.hits - _saves(game, victim, victim.hits)
        victim.hits = victim.sure_hits = 0
        if landed:
            wound(game, victim, landed * wounds_each)


@rule
def _saves(game: Game, survivor: Survivor, hits: int) -> int:
    needed = armor_roll(game, survivor)
    if needed == 0 or hits == 0:
        return 0
    saves = roll(game, hits, needed)
    has_both = has(survivor.holds, Use.SHIELD) and card_in(game, survivor, BODY).use == Use.ARMOR
    if has_both and wants_reroll(game, saves, hits, needed):
        saves = roll(game, hits, needed)
    note(game, Happening.SAVE, survivor.seat, survivor.zone, saves, hits)
    return saves


@rule
def wound(game: Game, survivor: Survivor, wounds: int) -> None:
    survivor.wounds += wounds
    note(game, Happening.WOUND, survivor.seat, survivor.zone, survivor.wounds, wounds)
    if survivor.wounds >= game.tables.rules.wounds_to_die:
        die(game, survivor)


@slow_path
def die(game: Game, survivor: Survivor) -> None:
    note(game, Happening.DEATH, survivor.seat, survivor.zone, 0, 0)
    game.living &= ~bit(survivor.seat)
    game.board.zones[survivor.zone].survivors &= ~bit(survivor.seat)
    game.board.progress.deaths += 1
    for slot in range(SLOTS):
        if survivor.gear.slots[slot] != NO_CARD:
            put_away(game, survivor.gear.slots[slot])
            survivor.gear.slots[slot] = NO_CARD
    if game.living == 0:
        finish(game, Ending.WIPE)


@rule
def kill_all(game: Game, victims: int) -> None:
    while victims:
        die(game, game.survivors[lowest(victims)])
        victims = without_lowest(victims)
