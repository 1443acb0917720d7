"""Answers whatever the rules ask. `decide` is the way in to all the bots."""

from balance.compiled.masks import has
from balance.compiled.randomness import below, start_stream
from balance.compiled.records import rule, slow_path
from balance.resident_evil.bots.appraisal import appraise_steps
from balance.resident_evil.bots.card_choices import card_to_give_up, is_a_simple_pick, pick_card
from balance.resident_evil.bots.deck import policy_of, update_deck_notes
from balance.resident_evil.bots.lookahead.guesses import typical_infected
from balance.resident_evil.bots.lookahead.pending_triggers import queue_listeners
from balance.resident_evil.bots.lookahead.walk import NO_STEPS, TO_THE_END, begin_walk, look_ahead
from balance.resident_evil.bots.mode_choices import partner_should_lead, pick_for_the_rules
from balance.resident_evil.bots.odds import odds_of, worth_of_adding, worth_of_several
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.bots.scratch import NO_USE
from balance.resident_evil.bots.tactics import choose_move, commit_loadout
from balance.resident_evil.bots.thoughts import note_worth
from balance.resident_evil.bots.turn_plan import clear_plan, damage_against, make_plan
from balance.resident_evil.bots.weapons import choose_loadout
from balance.resident_evil.engine.answers import list_answers
from balance.resident_evil.engine.combat import can_declare, total_ammo_needed
from balance.resident_evil.engine.effect_words import Hook, Variable
from balance.resident_evil.engine.effects import next_step
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.listeners import is_listened_for
from balance.resident_evil.engine.queries import design_of, zone_of
from balance.resident_evil.engine.state import Frame
from balance.resident_evil.engine.tables import Step
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    Ask,
    Counter,
    Phase,
    Place,
    StreamNumber,
)

_MOST_AT_ONCE = 4
_MOST_NUMBERS = 12
_EVERYONE = -1
_WORST = -(1 << 40)


@rule
def start_game(bot: Bot, seed: int, number: int) -> None:
    start_stream(bot.luck, seed, number, StreamNumber.BOTS)
    bot.stalls = bot.ready_round = 0


@rule
def decide(game: Game, bot: Bot) -> None:
    """Changes nothing in the game but the answer.

    The bots use the rules' own code to try things out, and must undo what they try. That code
    keeps its results in the battle's numbers, so those are put back here.
    """
    in_battle = game.battle.open and game.battle.armed and not game.battle.settled
    if in_battle:
        _save_battle(game, bot)
    _answer(game, bot)
    if in_battle:
        _restore_battle(game, bot)
    game.question.answered = True


@slow_path
def drop_plans(game: Game, bot: Bot) -> None:
    """Someone else has answered in its place, so what it meant to do next no longer holds."""
    bot.declined_turn = bot.passed_turn = bot.row.turn = bot.next_use = 0
    if game.question.ask == Ask.MOVE:
        bot.committed_to = 0
        for design in range(game.tables.design_count):
            bot.passed_over[design] = 0


@slow_path
def _save_battle(game: Game, bot: Bot) -> None:
    bot.saved_battle = game.battle
    for place in (Place.WEAPONS, Place.FOES):
        zone = zone_of(game, game.active, place)
        for index in range(zone.count):
            bot.saved_numbers[zone.cards[index]] = game.battle_numbers[zone.cards[index]]


@slow_path
def _restore_battle(game: Game, bot: Bot) -> None:
    game.battle = bot.saved_battle
    for place in (Place.WEAPONS, Place.FOES):
        zone = zone_of(game, game.active, place)
        for index in range(zone.count):
            game.battle_numbers[zone.cards[index]] = bot.saved_numbers[zone.cards[index]]


@rule
def _answer(game: Game, bot: Bot) -> None:
    question = game.question
    bot.seat = question.seat
    player = game.players[question.seat]
    bot.entrant = player.entrant
    bot.friends = _EVERYONE if bot.cooperative else player.allies
    update_deck_notes(game, bot)
    bot.decision += 1
    bot.being_trashed = NO_CARD
    bot.plan_ready = False
    if policy_of(bot).random:
        question.answer = _choose_at_random(game, bot)
    elif question.ask == Ask.MOVE:
        question.answer = choose_move(game, bot)
    elif question.ask == Ask.WEAPON:
        question.answer = _next_weapon(game, bot)
    elif question.ask == Ask.X:
        question.answer = _choose_x(game, bot)
    elif question.ask == Ask.EXPLORES:
        question.answer = _choose_explores(game, bot)
    elif question.ask == Ask.ANOTHER_REVEAL:
        question.answer = _wants_another_reveal(game, bot)
    elif question.ask == Ask.PARTNER_LEADS:
        question.answer = partner_should_lead(game, bot)
    elif game.frames[game.depth - 1].phase != Phase.RUN_EFFECT:
        question.answer = pick_for_the_rules(game, game.frames[game.depth - 1].phase)
    else:
        question.answer = _answer_effect(game, bot, game.frames[game.depth - 1])


@rule
def _next_weapon(game: Game, bot: Bot) -> int:
    # Announcing the Explore may have shown the player what is coming.
    rethink = bot.committed_to != game.battle.number or is_listened_for(
        game, Hook.ANNOUNCES, bot.seat
    )
    if rethink and zone_of(game, bot.seat, Place.WEAPONS).count == 0:
        make_plan(game, bot)
        choose_loadout(game, bot, bot.plan, bot.loadout)
        commit_loadout(game, bot)
    while bot.committed_to == game.battle.number and bot.next_use < bot.battle_plan.use_count:
        use = bot.battle_plan.uses[bot.next_use]
        chosen = has(bot.battle_loadout.uses, bot.next_use) and not use.is_option
        bot.next_use += 1
        if chosen and can_declare(game, use.card):
            return use.card
    return NO_CARD


@rule
def _choose_x(game: Game, bot: Bot) -> int:
    """All that is not meant for another weapon's option."""
    spare = game.turn.counters[Counter.AMMO] - total_ammo_needed(game) + game.question.low
    reserved = 0
    if bot.committed_to == game.battle.number:
        for index in range(bot.battle_plan.use_count):
            use = bot.battle_plan.uses[index]
            if use.is_option and has(bot.battle_loadout.uses, index):
                reserved += use.ammo
    if reserved == 0:
        return game.question.high
    return max(game.question.low, min(game.question.high, spare - reserved))


@rule
def _choose_explores(game: Game, bot: Bot) -> int:
    if policy_of(bot).explore_from > 0:
        return 1
    make_plan(game, bot)
    odds = odds_of(game, bot, bot.plan.from_bottom)
    follow_up = bot.battle_loadout.follow_up if bot.committed_to == game.battle.number else 0
    free = _first_kill_is_free(game, bot)
    best, most = 1, 0
    for count in range(1, min(game.question.high, odds.candidates, _MOST_AT_ONCE) + 1):
        fought = max(1, count - free)
        worth = worth_of_several(game, bot, odds, fought, damage_against(game, fought))
        worth += (count - fought) * policy_of(bot).kill_worth
        worth += follow_up if count < game.question.high else 0
        note_worth(bot, count, NO_CARD, worth)
        if count == 1 or worth > most:
            best, most = count, worth
    return best


@rule
def _first_kill_is_free(game: Game, bot: Bot) -> bool:
    """Whether a lasting effect would defeat a typical Infected as it is revealed."""
    if not has(game.lasting_hooks, Hook.REVEALS):
        return False
    clear_plan(bot.trial)
    begin_walk(bot, 0, False)
    queue_listeners(game, bot, Hook.REVEALS, bot.seat, typical_infected(game), 0)
    look_ahead(game, bot, bot.trial, NO_STEPS, TO_THE_END)
    return bot.trial.worth >= policy_of(bot).kill_worth


@rule
def _wants_another_reveal(game: Game, bot: Bot) -> bool:
    """Only with damage to spare, since a miss also forfeits those already beaten."""
    if policy_of(bot).explore_from > 0:
        return False
    make_plan(game, bot)
    plan = bot.plan
    spare = damage_against(game, 1) - plan.foe_health
    if spare < 0 or (plan.foe_reward > 0 and _faces_the_last_boss(game)):
        return False
    odds = odds_of(game, bot, plan.from_bottom)
    worth = worth_of_adding(game, bot, odds, spare, plan.foe_reward, plan.foe_damage)
    # The last Explore may do more in a battle of its own, with the weapons that are left.
    is_last = game.turn.counters[Counter.EXPLORES] == 1 and bot.committed_to == game.battle.number
    kept = bot.battle_loadout.follow_up if is_last else 0
    note_worth(bot, 1, NO_CARD, worth)
    note_worth(bot, 0, NO_CARD, kept)
    return worth > kept


@rule
def _faces_the_last_boss(game: Game) -> bool:
    foes = zone_of(game, game.active, Place.FOES)
    bosses = 0
    for index in range(foes.count):
        bosses += design_of(game, foes.cards[index]).boss
    return 0 < bosses == game.bosses


@rule
def _answer_effect(game: Game, bot: Bot, frame: Frame) -> int:
    """Try each answer, and preview the rest of the effect."""
    question = game.question
    option = _planned_option(game, bot, frame) if question.ask == Ask.MAY else NO_USE
    if option != NO_USE:
        return has(bot.battle_loadout.uses, option)
    if game.tables.effects[frame.effect].hook == Hook.WOULD_TRASH:
        bot.being_trashed = frame.scope.values[Variable.CARD]
    bot.start = frame.scope
    step = game.tables.steps[frame.step]
    if question.ask == Ask.MAY or question.ask == Ask.NUMBER:
        return _best_number(game, bot, step)
    if question.ask == Ask.CARD:
        card = card_to_give_up(game, bot, frame.step)
        if card != NO_CARD:
            return card
        if is_a_simple_pick(game, step):
            return pick_card(game, bot, step)
    return _best_option(game, bot, step)


@rule
def _best_number(game: Game, bot: Bot, step: Step) -> int:
    """A tie goes to declining, or else to the highest number."""
    question = game.question
    stride = 1 + (question.high - question.low) // _MOST_NUMBERS
    best = most = 0
    answer = question.high
    while answer >= question.low:
        worth = appraise_steps(game, bot, next_step(bot.start, step, answer), TO_THE_END)
        note_worth(bot, answer, NO_CARD, worth)
        if answer == question.high or worth > most or (worth == most and question.ask == Ask.MAY):
            best, most = answer, worth
        answer -= stride
    return best


@rule
def _best_option(game: Game, bot: Bot, step: Step) -> int:
    """A tie goes to the last option, which is no card where that is allowed."""
    options = game.question.options
    # If the rest is the same whichever card it is, only what happens to the card counts.
    alone = step.plain and not step.contested
    last = step.purpose if alone else TO_THE_END
    best, most = options.values[0], _WORST
    for index in range(options.count - 1, -1, -1):
        answer = options.values[index]
        following = next_step(bot.start, step, answer)
        idle = alone and answer == NO_CARD
        worth = 0 if idle else appraise_steps(game, bot, following, last)
        note_worth(bot, answer, NO_CARD, worth)
        if worth > most:
            best, most = answer, worth
    return best


@rule
def _planned_option(game: Game, bot: Bot, frame: Frame) -> int:
    """Weapons' options are chosen together, as one may be worthless without another."""
    if (
        game.tables.effects[frame.effect].hook != Hook.USED
        or bot.committed_to != game.battle.number
    ):
        return NO_USE
    for index in range(bot.battle_plan.use_count):
        use = bot.battle_plan.uses[index]
        if use.is_option and use.card == frame.scope.values[Variable.THIS]:
            return index
    return NO_USE


@slow_path
def _choose_at_random(game: Game, bot: Bot) -> int:
    """The `random` bot: any legal answer, each as likely as another."""
    list_answers(game, bot.answers)
    chosen = bot.answers.listed[below(bot.luck, bot.answers.count)]
    game.question.subject = chosen.subject
    return chosen.low + below(bot.luck, chosen.high - chosen.low + 1)
