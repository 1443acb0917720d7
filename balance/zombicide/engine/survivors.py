"""What changes on a Survivor's dashboard: experience, cards and wounds."""

from balance.compiled.masks import bit, has, lowest, without_lowest
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.choices import ask, ask_for_layouts, roll, wants_reroll
from balance.zombicide.engine.ending import finish
from balance.zombicide.engine.equipment import armor_roll, card_in, fits_body, update_equipment
from balance.zombicide.engine.game import Game, log_event
from balance.zombicide.engine.state import Dashboard, Survivor, pop, pull, push
from balance.zombicide.engine.vocabulary import (
    BODY,
    NO_CARD,
    NOBODY,
    SLOTS,
    Ask,
    Ending,
    Event,
    Feat,
    Level,
    Pile,
    Skill,
    Use,
)


@rule
def gain_xp(game: Game, survivor: Survivor, xp: int) -> None:
    survivor.xp += xp
    thresholds = game.tables.rules.level_xp
    while survivor.level < Level.RED and survivor.xp >= thresholds[survivor.level + 1]:
        reach_level(game, survivor, survivor.level + 1)


@slow_path
def reach_level(game: Game, survivor: Survivor, level: int) -> None:
    """The new skill works at once, even in the middle of a turn."""
    survivor.level = level
    skill = ask(game, Ask.WHICH_SKILL, survivor.skill_options[level], survivor.seat, 0)
    log_event(game, Event.SKILL, survivor.seat, survivor.zone, skill, level)
    survivor.skills |= bit(skill)
    survivor.unused_skills |= bit(skill)
    survivor.actions += int(skill == Skill.EXTRA_ACTION)
    update_equipment(game, survivor)
    if level == Level.RED:
        game.board.feats |= bit(Feat.RED_LEVEL)


@rule
def offer(game: Game, survivor: Survivor, card: int) -> None:
    """Put a new card on the table. `rearrange` must follow."""
    log_event(game, Event.FIND, survivor.seat, survivor.zone, card, 0)
    push(game.offered, card)


@slow_path
def rearrange(game: Game, survivor: Survivor, partner: int) -> None:
    """Share out the cards of one or two Survivors and any on offer. The rest are discarded."""
    _lay_on_table(game, survivor)
    if partner != NOBODY:
        _lay_on_table(game, game.survivors[partner])
    ask_for_layouts(game, survivor, partner)
    equip(game, survivor, game.own_layout)
    if partner != NOBODY:
        equip(game, game.survivors[partner], game.partner_layout)
    while game.offered.count:
        _discard_for_xp(game, survivor, pop(game.offered))


@rule
def _lay_on_table(game: Game, survivor: Survivor) -> None:
    for slot in range(SLOTS):
        if survivor.gear.slots[slot] != NO_CARD:
            push(game.offered, survivor.gear.slots[slot])


@rule
def equip(game: Game, survivor: Survivor, layout: Dashboard) -> None:
    """Take the layout's cards from the table."""
    for slot in range(SLOTS):
        card = layout.slots[slot]
        if card != NO_CARD:
            found = pull(game.offered, card)
            if not found or (slot == BODY and not fits_body(survivor, game.tables.cards[card])):
                game.illegal = True
                card = NO_CARD
        if slot <= BODY and card != NO_CARD and card != survivor.gear.slots[slot]:
            log_event(game, Event.HOLD, survivor.seat, survivor.zone, card, slot)
        survivor.gear.slots[slot] = card
    update_equipment(game, survivor)


@rule
def discard(game: Game, survivor: Survivor, slot: int) -> None:
    card = survivor.gear.slots[slot]
    survivor.gear.slots[slot] = NO_CARD
    update_equipment(game, survivor)
    _discard_for_xp(game, survivor, card)


@rule
def _discard_for_xp(game: Game, survivor: Survivor, card: int) -> None:
    put_away(game, card)
    gain_xp(game, survivor, game.tables.cards[card].xp)


@rule
def put_away(game: Game, card: int) -> None:
    """Starting and Vault cards never join the deck."""
    if game.tables.cards[card].pile == Pile.SEARCH:
        push(game.hidden.equipment.discards, card)


@slow_path
def share_hits(game: Game, victims: int, hits: int, sure_hits: int) -> None:
    """The players share out every hit before any armor is rolled. Sure hits get no roll."""
    for left in range(hits + sure_hits, 0, -1):
        victim = game.survivors[ask(game, Ask.WHO_IS_HIT, victims, int(left > hits), left)]
        if left > hits:
            victim.sure_hits += 1
        else:
            victim.hits += 1
    _resolve_hits(game, victims, 1)


@slow_path
def friendly_fire(game: Game, victims: int, misses: int, damage: int) -> None:
    for _ in range(misses):
        game.survivors[ask(game, Ask.WHO_IS_SHOT, victims, 0, damage)].hits += 1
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
    log_event(game, Event.SAVE, survivor.seat, survivor.zone, saves, hits)
    return saves


@rule
def wound(game: Game, survivor: Survivor, wounds: int) -> None:
    survivor.wounds += wounds
    log_event(game, Event.WOUND, survivor.seat, survivor.zone, survivor.wounds, wounds)
    if survivor.wounds >= game.tables.rules.wounds_to_die:
        die(game, survivor)


@slow_path
def die(game: Game, survivor: Survivor) -> None:
    log_event(game, Event.DEATH, survivor.seat, survivor.zone, 0, 0)
    game.living &= ~bit(survivor.seat)
    game.board.zones[survivor.zone].survivors &= ~bit(survivor.seat)
    game.board.history.deaths += 1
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
