"""What health, Infection, XP, time and a Partner's cards are worth."""

from balance.compiled.masks import has
from balance.compiled.records import rule, slow_path
from balance.resident_evil.bots.deck import notes_on, policy_of
from balance.resident_evil.bots.records import HEALTH_UNIT, Bot
from balance.resident_evil.bots.scratch import TeamScores
from balance.resident_evil.engine.combos import combo_multiplier, combo_sum
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.ending import WHOLE_WIN, living_member, share_by_decorations
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.health import FALL_PENALTY
from balance.resident_evil.engine.infection import can_be_infected
from balance.resident_evil.engine.limits import MAX_AMOUNT
from balance.resident_evil.engine.listeners import has_passive
from balance.resident_evil.engine.queries import (
    controller_of,
    design_of,
    holder_of,
    is_human,
    is_partner,
    kind_of,
    missing_xp,
    zone_of,
)
from balance.resident_evil.engine.transfers import partner_limit
from balance.resident_evil.engine.vocabulary import NOBODY, Kind, Mode, Place

_ELIMINATION = 1500
_A_PARTNER = 250
_NEEDED_XP = 25
_SPARE_XP = 4
_A_ROUND = 30
_A_STEP_TOWARD_WINNING = 60
# A card on the Partner is there every turn, and one in the deck about every third.
_ALWAYS_AT_HAND = 3
# How many more kills a combo that is kept alive may hope for, and their usual decorations.
_KILLS_AHEAD = 3
_USUAL_DECORATIONS = 2
# How far a lead may yet swing, in decorations.
_LEAST_SWING, _USUAL_SWING = 4, 16


@rule
def worth_to_bot(bot: Bot, seat: int, worth: int) -> int:
    """What a gain for a player is worth to the one deciding."""
    return worth if has(bot.friends, seat) else -(worth * bot.rivalry) // 64


@rule
def cost_of_damage(game: Game, bot: Bot, seat: int, damage: int) -> int:
    policy = policy_of(bot)
    health = game.players[seat].health
    if damage <= 0 or (damage < health and not game.tables.rules.infected_stay):
        return max(0, damage) * policy.health_worth // HEALTH_UNIT
    return _cost_of_serious_damage(game, bot, seat, damage)


@slow_path
def _cost_of_serious_damage(game: Game, bot: Bot, seat: int, damage: int) -> int:
    policy, health = policy_of(bot), game.players[seat].health
    cost = min(damage, health) * policy.health_worth // HEALTH_UNIT
    if damage >= health:
        return cost + policy.fall_cost + _elimination_risk(game, seat)
    # What is not beaten must be fought again, so a wound is part of the way to a fall.
    return cost + _elimination_risk(game, seat) * damage // (2 * health)


@rule
def _elimination_risk(game: Game, seat: int) -> int:
    """Of a fall, beyond the turn that it costs. Each fall brings elimination nearer."""
    rules = game.tables.rules
    if is_partner(seat) or rules.mode == Mode.VERSUS or game.players[seat].turned:
        return _A_PARTNER
    falls_left = max(0, game.players[seat].max_health - 1) // FALL_PENALTY
    return _ELIMINATION >> (0 if rules.falls_are_final else min(8, 3 * falls_left))


@slow_path
def cost_of_infection(game: Game, bot: Bot, seat: int, change: int) -> int:
    """Each level costs more than the one before."""
    if not can_be_infected(game, seat):
        return 0
    if _wins_by_turning(game, bot, seat):
        return -change * _A_STEP_TOWARD_WINNING
    level = game.players[seat].infection
    cost = _cost_of_level(game, bot, max(0, level + change)) - _cost_of_level(game, bot, level)
    rules = game.tables.rules
    if rules.falls_are_final and level + change >= rules.infection_limit:
        # Otherwise a certain end would be preferred to the risk of a fall.
        return max(cost, cost_of_damage(game, bot, seat, MAX_AMOUNT))
    return cost


@rule
def _wins_by_turning(game: Game, bot: Bot, seat: int) -> bool:
    """The last human ends Outbreak Mode by turning, which suits one who is ahead."""
    if bot.cooperative or game.tables.rules.mode != Mode.OUTBREAK or game.tables.rules.players == 1:
        return False
    for other in range(game.tables.rules.players):
        if other != seat and is_human(game, other):
            return False
    return share_by_decorations(game, seat, 0) == WHOLE_WIN


@rule
def _cost_of_level(game: Game, bot: Bot, level: int) -> int:
    levels_left = max(0, game.tables.rules.infection_limit - level)
    return 2 * policy_of(bot).infection_cost // (2 + 3 * levels_left)


@slow_path
def worth_of_xp(game: Game, seat: int, change: int) -> int:
    """XP is precious until a character has enough for all its skills."""
    skills = zone_of(game, seat, Place.SKILLS)
    needed = 0
    for index in range(skills.count):
        needed += missing_xp(game, skills.cards[index])
    held = game.players[seat].xp
    useful = min(needed, max(0, held + change)) - min(needed, held)
    return _NEEDED_XP * useful + _SPARE_XP * (change - useful)


@rule
def worth_of_draining(game: Game, skill: int, amount: int) -> int:
    """To its holder, who must pay that XP again."""
    taken = min(amount, game.cards[skill].xp)
    return worth_of_xp(game, holder_of(game, skill), -taken) - taken * _NEEDED_XP // 2


@slow_path
def worth_of_time(game: Game, bot: Bot, rounds: int) -> int:
    """More of it suits a team that is behind, or that has the longest combo running."""
    own = game.players[bot.seat].team
    behind, longest = False, True
    for team in range(game.tables.rules.players):
        if team != own and living_member(game, team) != NOBODY:
            behind |= _projected_score(game, team) >= _projected_score(game, own)
            longest &= combo_multiplier(game, own) > combo_multiplier(game, team)
    return rounds * (_A_ROUND if behind or longest else -_A_ROUND)


@rule
def _projected_score(game: Game, team: int) -> int:
    return game.players[team].decorations + combo_sum(game, team) * combo_multiplier(game, team)


@slow_path
def worth_of_scoring(game: Game, bot: Bot, decorations: int) -> int:
    """In Mercenary Mode. Points matter by how far they move the chance of winning: a team that
    is safely ahead has only its life to lose, and one that is behind must gamble."""
    scores = bot.scores
    if scores.decision != bot.decision:
        scores.decision = bot.decision
        _project_scores(game, scores)
    score, best = scores.own, scores.best_rival
    swing = _LEAST_SWING + max(0, game.clock - game.round_number) + (score + best) // 4
    lead = score - best
    worth = policy_of(bot).decoration_worth * decorations
    return worth * _USUAL_SWING // swing * (swing + abs(lead) - lead) // (swing + abs(lead))


@rule
def _project_scores(game: Game, scores: TeamScores) -> None:
    own = game.players[game.active].team
    scores.own, scores.best_rival = _projected_score(game, own), 0
    for team in range(game.tables.rules.players):
        if team != own and living_member(game, team) != NOBODY:
            scores.best_rival = max(scores.best_rival, _projected_score(game, team))


@slow_path
def combo_gain(game: Game, bot: Bot, decorations: int) -> int:
    """In decorations: what one more kill adds now, and what it lets later kills add."""
    team = game.players[game.active].team
    combo = bot.combo
    if combo.turn != game.turn.serial or combo.cards != zone_of(game, team, Place.COMBO).count:
        combo.turn = game.turn.serial
        combo.cards = zone_of(game, team, Place.COMBO).count
        combo.decorations = combo_sum(game, team)
        combo.multiplier = combo_multiplier(game, team)
    ahead = max(0, min(_KILLS_AHEAD, game.clock - game.round_number))
    gain = combo.decorations + decorations * (combo.multiplier + 1)
    gain += ahead * (decorations + _USUAL_DECORATIONS) // 2
    if not game.players[team].combo_extended:
        gain += ahead * (combo.decorations + _USUAL_DECORATIONS * combo.multiplier) // 2
    return gain


@rule
def worth_on_partner(game: Game, bot: Bot, card: int) -> int:
    design = design_of(game, card)
    notes = notes_on(game, bot, card)
    if design.kind != Kind.WEAPON:
        return notes.if_attached
    return (
        design.power if notes.one_use else _ALWAYS_AT_HAND * policy_of(bot).horizon * design.power
    )


@slow_path
def worth_of_equipping(game: Game, bot: Bot, card: int, partner: int) -> int:
    """Minus the worth of the card that would have to make room."""
    if not _suits(game, card, partner):
        return -MAX_AMOUNT
    attached = zone_of(game, partner, Place.ATTACHED)
    worth = worth_on_partner(game, bot, card)
    if attached.count < partner_limit(game, controller_of(game, partner)):
        return worth
    least = MAX_AMOUNT
    for index in range(attached.count):
        least = min(least, worth_on_partner(game, bot, attached.cards[index]))
    return worth - least - 1


@rule
def _suits(game: Game, card: int, partner: int) -> bool:
    """Whether a Partner may hold a card and, if it is a weapon, use it."""
    if has_passive(game, Hook.FORBID_ATTACHING, partner, card):
        return False
    instance = game.cards[card]
    place, owner = instance.place, instance.owner
    instance.place, instance.owner = Place.ATTACHED, partner
    forbidden = has_passive(game, Hook.FORBID_WEAPON, partner, card)
    instance.place, instance.owner = place, owner
    return not forbidden or kind_of(game, card) != Kind.WEAPON
