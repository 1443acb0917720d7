"""Answers to the questions that the rules ask."""

from balance.compiled.masks import bit, lowest, size_of, without_lowest
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.bots.fighting import most_dangerous
from balance.zombicide.engine.bots.inventory import hands_worth
from balance.zombicide.engine.bots.random_bot import any_of
from balance.zombicide.engine.bots.routes import fullest_zone, nearest, route
from balance.zombicide.engine.equipment import armor_roll, card_in
from balance.zombicide.engine.game import Game
from balance.zombicide.engine.state import Survivor
from balance.zombicide.engine.vocabulary import (
    DIE_FACES,
    NO,
    NO_CARD,
    NOWHERE,
    YES,
    Ask,
    Kind,
    Skill,
    Style,
)

# Larger than any other consideration.
_FIRST_OF_ALL = 1000


@slow_path
def answer(game: Game, question: int, options: int, subject: int, amount: int) -> int:
    if game.bot.policy.at_random:
        return any_of(game, options)
    if question == Ask.WHICH_ZOMBIE:
        return most_dangerous(options)
    if question == Ask.REROLL:
        return YES if subject * DIE_FACES < amount else NO
    if question == Ask.WHICH_ROOM:
        return lowest(options)
    best, most, left = lowest(options), 0, options
    while left:
        worth = _option_worth(game, question, lowest(left), subject, amount)
        if left == options or worth > most:
            best, most = lowest(left), worth
        left = without_lowest(left)
    return best


@rule
def _option_worth(game: Game, question: int, option: int, subject: int, amount: int) -> int:
    if question == Ask.WHO_IS_HIT:
        return _ability_to_take_hit(game, game.survivors[option], subject == 0, amount)
    if question == Ask.WHO_IS_SHOT:
        return _ability_to_take_hit(game, game.survivors[option], True, 1)
    if question == Ask.WHO_STARTS_WITH:
        return _gain_from(game, game.survivors[option], subject)
    if question == Ask.WHICH_SKILL:
        return _skill_worth(game.survivors[subject], option)
    if question == Ask.WHERE_TO_SPEW:
        return -game.board.zones[option].crowd
    steps = route(game, fullest_zone(game)).steps[option]
    if question == Ask.WHICH_TOKEN:
        return _crowding(game, option) - steps - route(game, game.bot.goal).steps[option]
    # Which way: the Necromancer toward the team, and any other zombie away from it.
    return -steps if subject == Kind.NECROMANCER else steps


@rule
def _crowding(game: Game, zone: int) -> int:
    """The gain from one token less here: Necromancers escape fast between close spawn zones."""
    others, spacing = game.board.spawn_zones & ~bit(zone), game.bot.policy.spacing
    if spacing == 0 or game.board.zones[zone].spawn_tokens > 1:
        return 0
    if size_of(others) < 2:
        return -_FIRST_OF_ALL
    way = route(game, zone)
    neighbour = nearest(way, others)
    return 0 if neighbour == NOWHERE else spacing - way.steps[neighbour]


@rule
def _hits_to_spare(game: Game, survivor: Survivor) -> int:
    taken = survivor.wounds + survivor.hits + survivor.sure_hits
    return game.tables.rules.wounds_to_die - 1 - taken


@rule
def _ability_to_take_hit(game: Game, survivor: Survivor, blockable: bool, hits_left: int) -> int:
    """Spread the hits, armor first. If somebody must die, one Survivor takes them all."""
    spare = _hits_to_spare(game, survivor)
    if not game.bot.policy.shares_hits_well:
        return spare
    needed = armor_roll(game, survivor) if blockable else 0
    saves = DIE_FACES + 1 - needed if needed else 0
    if spare < 0:
        return _FIRST_OF_ALL
    room, victims = 0, game.board.zones[survivor.zone].survivors
    while victims:
        room += max(0, _hits_to_spare(game, game.survivors[lowest(victims)]))
        victims = without_lowest(victims)
    if hits_left > room:
        return saves * 2 - spare
    return 3 * spare + 2 * saves if spare else -1


@rule
def _gain_from(game: Game, survivor: Survivor, card: int) -> int:
    """How much this card would improve the Survivor's hands."""
    cards, held = game.tables.cards, card_in(game, survivor, 0)
    before = hands_worth(game, survivor, held, cards[NO_CARD])
    return hands_worth(game, survivor, held, cards[card]) - before


@rule
def _skill_worth(survivor: Survivor, skill: int) -> int:
    """Roughly, the dice that it adds to a turn with the weapons now in hand."""
    worth = _FIRST_OF_ALL if skill == Skill.DAMAGE_MELEE else 0
    for number in range(survivor.weapon_count):
        weapon = survivor.weapons[number]
        worth = max(worth, _dice_added(skill, weapon.style, weapon.dice))
    return worth


@rule
def _dice_added(skill: int, style: int, dice: int) -> int:
    """The dice that a skill adds to a turn with this weapon, in tenths."""
    if skill == Skill.FREE_MELEE + style or skill == Skill.FREE_COMBAT:
        return 10 * dice
    if skill == Skill.DIE_MELEE + style or skill == Skill.DIE_COMBAT:
        return 25
    if skill == Skill.ROLL_MELEE + style or skill == Skill.ROLL_COMBAT:
        return 8 * dice
    return 5 * dice if skill == Skill.BLOODLUST and style == Style.MELEE else 1
