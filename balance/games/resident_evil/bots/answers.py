"""Answers whatever the rules ask."""

from balance.compiled.masks import has
from balance.compiled.records import rule
from balance.games.resident_evil.bots.appraisal import appraise_steps
from balance.games.resident_evil.bots.deck import size_up_deck, style_of
from balance.games.resident_evil.bots.echoes import echo_event
from balance.games.resident_evil.bots.foresight import (
    clear,
    damage_against,
    damage_with_one_more_foe,
    foresee,
)
from balance.games.resident_evil.bots.guesses import typical_infected
from balance.games.resident_evil.bots.imagination import NO_STEPS, TO_THE_END, begin_walk, imagine
from balance.games.resident_evil.bots.loadout import choose_loadout
from balance.games.resident_evil.bots.mind import NO_ARM, Mind
from balance.games.resident_evil.bots.odds import odds_of, worth_of_adding, worth_of_several
from balance.games.resident_evil.bots.picks import is_a_simple_pick, pick_card
from balance.games.resident_evil.bots.preferences import partner_should_lead, pick_for_the_rules
from balance.games.resident_evil.bots.shedding import card_to_shed
from balance.games.resident_evil.bots.tactics import arm_for_battle, choose_move
from balance.games.resident_evil.bots.whims import choose_at_random
from balance.games.resident_evil.engine.choices import conclude
from balance.games.resident_evil.engine.combat import can_declare, total_ammo_needed
from balance.games.resident_evil.engine.listeners import is_live
from balance.games.resident_evil.engine.queries import face_of, zone_of
from balance.games.resident_evil.engine.state import Frame, Game
from balance.games.resident_evil.engine.tables import Step
from balance.games.resident_evil.engine.vocabulary import (
    NO_CARD,
    Ask,
    Counter,
    Hook,
    Phase,
    Place,
    Variable,
)

_MOST_AT_ONCE = 4
_MOST_NUMBERS = 12
_EVERYONE = -1
_WORST = -(1 << 40)


@rule
def decide(game: Game, mind: Mind) -> None:
    question = game.question
    mind.seat = question.seat
    player = game.players[question.seat]
    mind.entrant = player.entrant
    mind.friends = _EVERYONE if mind.cooperative else player.allies
    size_up_deck(game, mind)
    mind.decision += 1
    mind.doomed = NO_CARD
    mind.foreseen = False
    mind.shown = question.ask == Ask.CARD
    if style_of(mind).random:
        question.answer = choose_at_random(game, mind.aims)
    elif question.ask == Ask.MOVE:
        question.answer = choose_move(game, mind)
    elif question.ask == Ask.WEAPON:
        question.answer = _next_weapon(game, mind)
    elif question.ask == Ask.X:
        question.answer = _choose_x(game, mind)
    elif question.ask == Ask.EXPLORES:
        question.answer = _choose_explores(game, mind)
    elif question.ask == Ask.ANOTHER_REVEAL:
        question.answer = _wants_another_reveal(game, mind)
    elif question.ask == Ask.PARTNER_LEADS:
        question.answer = partner_should_lead(game, mind)
    elif game.frames[game.depth - 1].phase != Phase.RUN_EFFECT:
        question.answer = pick_for_the_rules(game, game.frames[game.depth - 1].phase)
    else:
        question.answer = _answer_effect(game, mind, game.frames[game.depth - 1])
    question.answered = True


@rule
def _next_weapon(game: Game, mind: Mind) -> int:
    # Announcing the Explore may have shown the player what is coming.
    rethink = mind.armed_for != game.battle.number or is_live(game, Hook.ANNOUNCES, mind.seat)
    if rethink and zone_of(game, mind.seat, Place.WEAPONS).count == 0:
        foresee(game, mind)
        choose_loadout(game, mind, mind.plan, mind.loadout)
        arm_for_battle(game, mind)
    while mind.armed_for == game.battle.number and mind.next_arm < mind.battle_plan.arm_count:
        arm = mind.battle_plan.arms[mind.next_arm]
        chosen = has(mind.battle_loadout.arms, mind.next_arm) and not arm.is_option
        mind.next_arm += 1
        if chosen and can_declare(game, arm.card):
            return arm.card
    return NO_CARD


@rule
def _choose_x(game: Game, mind: Mind) -> int:
    """All that is not meant for another weapon's option."""
    spare = game.turn.counters[Counter.AMMO] - total_ammo_needed(game) + game.question.low
    reserved = 0
    for index in range(mind.battle_plan.arm_count if mind.armed_for == game.battle.number else 0):
        arm = mind.battle_plan.arms[index]
        if arm.is_option and has(mind.battle_loadout.arms, index):
            reserved += arm.ammo
    if reserved == 0:
        return game.question.high
    return max(game.question.low, min(game.question.high, spare - reserved))


@rule
def _choose_explores(game: Game, mind: Mind) -> int:
    if style_of(mind).explore_from > 0:
        return 1
    foresee(game, mind)
    odds = odds_of(game, mind, mind.plan.from_bottom)
    follow_up = mind.battle_loadout.follow_up if mind.armed_for == game.battle.number else 0
    free = _first_kill_is_free(game, mind)
    best, most = 1, 0
    for count in range(1, min(game.question.high, odds.candidates, _MOST_AT_ONCE) + 1):
        fought = max(1, count - free)
        worth = worth_of_several(game, mind, odds, fought, damage_against(game, fought))
        worth += (count - fought) * style_of(mind).kill_worth
        worth += follow_up if count < game.question.high else 0
        if count == 1 or worth > most:
            best, most = count, worth
    return best


@rule
def _first_kill_is_free(game: Game, mind: Mind) -> bool:
    """Whether an effect lies in wait that would defeat a typical Infected as it is revealed."""
    if not has(game.lasting_hooks, Hook.REVEALS):
        return False
    clear(mind.trial)
    begin_walk(mind, 0, False)
    echo_event(game, mind, Hook.REVEALS, mind.seat, typical_infected(game), 0)
    imagine(game, mind, mind.trial, NO_STEPS, TO_THE_END)
    return mind.trial.worth >= style_of(mind).kill_worth


@rule
def _wants_another_reveal(game: Game, mind: Mind) -> bool:
    """Only with damage to spare, since a miss also forfeits those already beaten."""
    if style_of(mind).explore_from > 0:
        return False
    foresee(game, mind)
    plan = mind.plan
    spare = damage_with_one_more_foe(game) - plan.foe_health
    if spare < 0 or (plan.foe_reward > 0 and _faces_the_last_boss(game)):
        return False
    odds = odds_of(game, mind, plan.from_bottom)
    worth = worth_of_adding(game, mind, odds, spare, plan.foe_reward, plan.foe_damage)
    # The last Explore may do more in a battle of its own, with the weapons that are left.
    is_last = game.turn.counters[Counter.EXPLORES] == 1 and mind.armed_for == game.battle.number
    return worth > (mind.battle_loadout.follow_up if is_last else 0)


@rule
def _faces_the_last_boss(game: Game) -> bool:
    foes = zone_of(game, game.active, Place.FOES)
    bosses = 0
    for index in range(foes.count):
        bosses += face_of(game, foes.cards[index]).boss
    return 0 < bosses == game.bosses


@rule
def _answer_effect(game: Game, mind: Mind, frame: Frame) -> int:
    """Try each answer, and imagine the rest of the effect."""
    question = game.question
    option = _planned_option(game, mind, frame) if question.ask == Ask.MAY else NO_ARM
    if option != NO_ARM:
        return has(mind.battle_loadout.arms, option)
    if game.tables.effects[frame.effect].hook == Hook.WOULD_TRASH:
        mind.doomed = frame.scope.values[Variable.CARD]
    mind.start = frame.scope
    step = game.tables.steps[frame.step]
    if question.ask == Ask.MAY or question.ask == Ask.NUMBER:
        return _best_number(game, mind, step)
    if question.ask == Ask.CARD:
        card = card_to_shed(game, mind, frame.step)
        if card != NO_CARD:
            return card
        if is_a_simple_pick(game, step):
            return pick_card(game, mind, step)
    return _best_option(game, mind, step)


@rule
def _best_number(game: Game, mind: Mind, step: Step) -> int:
    """A tie goes to declining, or else to the highest number."""
    question = game.question
    stride = 1 + (question.high - question.low) // _MOST_NUMBERS
    best = most = 0
    answer = question.high
    while answer >= question.low:
        worth = appraise_steps(game, mind, conclude(mind.start, step, answer), TO_THE_END)
        if answer == question.high or worth > most or (worth == most and question.ask == Ask.MAY):
            best, most = answer, worth
        answer -= stride
    return best


@rule
def _best_option(game: Game, mind: Mind, step: Step) -> int:
    """A tie goes to the last option, which is no card where that is allowed."""
    options = game.question.options
    # If the rest is the same whichever card it is, only what befalls the card counts.
    alone = step.plain and not step.contested
    last = step.purpose if alone else TO_THE_END
    best, most = options.values[0], _WORST
    for index in range(options.count - 1, -1, -1):
        answer = options.values[index]
        following = conclude(mind.start, step, answer)
        idle = alone and answer == NO_CARD
        worth = 0 if idle else appraise_steps(game, mind, following, last)
        if worth > most:
            best, most = answer, worth
    return best


@rule
def _planned_option(game: Game, mind: Mind, frame: Frame) -> int:
    """Weapons' options are chosen together, as one may be worthless without another."""
    if game.tables.effects[frame.effect].hook != Hook.USED or mind.armed_for != game.battle.number:
        return NO_ARM
    for index in range(mind.battle_plan.arm_count):
        arm = mind.battle_plan.arms[index]
        if arm.is_option and arm.card == frame.scope.values[Variable.THIS]:
            return index
    return NO_ARM
