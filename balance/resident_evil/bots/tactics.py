"""The order of a turn: skills, abilities, actions, items, ammo, Explores, purchases."""

from balance.compiled.masks import has, mask_of
from balance.compiled.records import rule, slow_path
from balance.resident_evil.bots.appraisal import (
    appraise_playing,
    appraise_steps,
    ensure_plan,
    fighting_as_planned,
)
from balance.resident_evil.bots.deck import (
    best_purchase,
    is_stuck_unarmed,
    more_listed_ammo,
    notes_on,
    policy_of,
    worth_of_owning,
)
from balance.resident_evil.bots.learned import draws_to_explore, is_barred
from balance.resident_evil.bots.lookahead.walk import TO_THE_END
from balance.resident_evil.bots.mode_choices import skill_to_train
from balance.resident_evil.bots.odds import mean_damage, odds_of, reward_for_boss
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.bots.scratch import Loadout
from balance.resident_evil.bots.targets import can_fight
from balance.resident_evil.bots.thoughts import note_worth
from balance.resident_evil.bots.turn_plan import make_plan
from balance.resident_evil.bots.weapons import choose_loadout
from balance.resident_evil.engine.attacks import must_explore
from balance.resident_evil.engine.effect_words import Hook, Variable
from balance.resident_evil.engine.formulas import holds
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.listeners import (
    has_passive,
    is_listened_for,
    is_ready,
    is_spent,
    list_abilities,
    list_listeners,
    open_scope,
)
from balance.resident_evil.engine.moves import ammo_from, can_buy, can_play, first_ammo
from balance.resident_evil.engine.queries import character_of, design_of, kind_of, top_of, zone_of
from balance.resident_evil.engine.questions import merge_copies, offer
from balance.resident_evil.engine.vocabulary import NO_CARD, Counter, Kind, Move, Place
from balance.resident_evil.engine.zones import append

_NO_ABILITY = -1
_PLAYED_FIRST = mask_of(Kind.ACTION, Kind.ITEM)


@rule
def choose_move(game: Game, bot: Bot) -> int:
    """Returns the move, and leaves its subject in the question."""
    move = _next_move(game, bot)
    bot.moves += move != Move.PLAY_ALL_AMMO and move != Move.BUY
    if move == Move.BUY:
        for index in range(bot.playable.count):
            if kind_of(game, bot.playable.values[index]) == Kind.ACTION:
                bot.passed_over[game.cards[bot.playable.values[index]].design] = game.turn.serial
    return move


@rule
def _next_move(game: Game, bot: Bot) -> int:
    question = game.question
    question.subject = skill_to_train(game) if game.tables.rules.skills else NO_CARD
    if question.subject != NO_CARD:
        return Move.TRAIN
    ability = _best_ability(game, bot)
    if ability != _NO_ABILITY:
        return _move_toward_ability(game, bot, ability)
    kinds = _kinds_in_hand(game)
    bot.playable.count = 0
    question.subject = _best_card(game, bot) if kinds & _PLAYED_FIRST else NO_CARD
    if question.subject != NO_CARD:
        return Move.PLAY
    has_ammo = has(kinds, Kind.AMMO)
    if has_ammo and not (_likes_a_full_hand(game, bot) and can_fight(game, bot)):
        return Move.PLAY_ALL_AMMO
    if can_fight(game, bot) and _plans_to_explore(game, bot):
        return _move_toward_exploring(game, bot, has_ammo)
    if has_ammo:
        return Move.PLAY_ALL_AMMO
    question.subject = _purchase(game, bot)
    return Move.BUY if question.subject != NO_CARD else Move.END_TURN


@rule
def _kinds_in_hand(game: Game) -> int:
    hand = zone_of(game, game.active, Place.HAND)
    kinds = 0
    for index in range(hand.count):
        kinds |= 1 << kind_of(game, hand.cards[index])
    return kinds


@rule
def _best_ability(game: Game, bot: Bot) -> int:
    """If all were rejected without a plan, playing ammo or buying cannot change that."""
    if not is_listened_for(game, Hook.ACTIVATED, game.active):
        return _NO_ABILITY
    if bot.passed_turn == game.turn.serial and bot.passed_state == bot.moves:
        return _NO_ABILITY
    list_abilities(game, bot.abilities)
    all_ready = True
    for index in range(bot.abilities.count):
        listener = bot.abilities.listeners[index]
        if is_ready(game, listener):
            open_scope(game, listener, bot.start)
            first_step = game.tables.effects[listener.effect].first_step
            worth = appraise_steps(game, bot, first_step, TO_THE_END)
            note_worth(bot, Move.ACTIVATE, index, worth)
            if worth > 0:
                return index
        else:
            all_ready = False
    if all_ready and not bot.plan_ready:
        bot.passed_turn, bot.passed_state = game.turn.serial, bot.moves
    return _NO_ABILITY


@rule
def _move_toward_ability(game: Game, bot: Bot, ability: int) -> int:
    """An ability that costs an action waits for the cards that give theirs back."""
    question = game.question
    # The trial is still that of the ability's appraisal.
    if bot.plan_ready and bot.trial.actions < bot.plan.actions:
        question.subject = _best_card(game, bot)
        if design_of(game, question.subject).gives.actions > 0:
            return Move.PLAY
    question.subject = ability
    return Move.ACTIVATE


@rule
def _best_card(game: Game, bot: Bot) -> int:
    """The action or item that helps most, those that give an action back first."""
    playable = bot.playable
    _list_playable(game, bot)
    for index in range(playable.count):
        if _is_obvious(game, bot, playable.values[index]):
            return playable.values[index]
    best = _most_helpful(game, bot, True)
    return best if best != NO_CARD else _most_helpful(game, bot, False)


@rule
def _most_helpful(game: Game, bot: Bot, giving_actions: bool) -> int:
    """Of the playable cards that give an action back, or of the rest."""
    best, most = NO_CARD, 0
    for index in range(bot.playable.count):
        card = bot.playable.values[index]
        is_action = kind_of(game, card) == Kind.ACTION
        if (is_action and design_of(game, card).gives.actions > 0) == giving_actions:
            # An action that changes nothing is played, and an item is kept.
            gain = _appraise_card(game, bot, card) + (is_action and not _must_wait(game, bot, card))
            note_worth(bot, Move.PLAY, card, gain)
            if gain > most:
                best, most = card, gain
    return best


@rule
def _list_playable(game: Game, bot: Bot) -> None:
    """Not an action that was passed over before a purchase: it could only draw or trash that."""
    hand, playable = zone_of(game, game.active, Place.HAND), bot.playable
    candidates = 0
    # Filtered by kind without an `if`, which the processor would mispredict on a shuffled hand.
    for index in range(hand.count):
        playable.values[candidates] = hand.cards[index]
        candidates += has(_PLAYED_FIRST, kind_of(game, hand.cards[index]))
    playable.count = 0
    for index in range(candidates):
        card = playable.values[index]
        if bot.passed_over[game.cards[card].design] != game.turn.serial and can_play(game, card):
            offer(playable, card)
    merge_copies(game, playable)


@rule
def _is_obvious(game: Game, bot: Bot, card: int) -> bool:
    """An action that can only help, and displaces nothing, needs no thought."""
    design = design_of(game, card)
    if (
        design.kind != Kind.ACTION
        or not notes_on(game, bot, card).harmless
        or is_listened_for(game, Hook.PLAYS, game.active)
        or _must_wait(game, bot, card)
    ):
        return False
    alone = bot.playable.count == 1 or design.gives.actions > 0
    return alone and not _holds_action_reader(game, bot)


@rule
def _must_wait(game: Game, bot: Bot, card: int) -> bool:
    """There is nothing for it to dig through, though a draw may yet bring a reshuffle."""
    return notes_on(game, bot, card).digs and zone_of(game, game.active, Place.DECK).count == 0


@rule
def _appraise_card(game: Game, bot: Bot, card: int) -> int:
    ensure_plan(game, bot)
    reconsider = kind_of(game, card) == Kind.ACTION and _holds_action_reader(game, bot)
    if reconsider:
        fighting_as_planned(game, bot)
        _plan_as_if_played(game, bot, card)
    gain = appraise_playing(game, bot, card)
    bot.plan_ready = not reconsider
    return gain


@rule
def _plan_as_if_played(game: Game, bot: Bot, card: int) -> None:
    """For weapons that care how many actions are on the table."""
    play, played = zone_of(game, game.active, Place.PLAY), zone_of(game, game.active, Place.PLAYED)
    if played.count < len(played.cards):
        append(play, card)
        append(played, card)
        make_plan(game, bot)
        play.count -= 1
        played.count -= 1
        bot.plan.uses_changed = True


@rule
def _holds_action_reader(game: Game, bot: Bot) -> bool:
    hand = zone_of(game, game.active, Place.HAND)
    for index in range(hand.count):
        if notes_on(game, bot, hand.cards[index]).reads_actions:
            return True
    return False


@rule
def _likes_a_full_hand(game: Game, bot: Bot) -> bool:
    character = character_of(game, game.active)
    levelled = game.players[game.active].level == design_of(game, character).levels
    return levelled and notes_on(game, bot, character).reads_hand


@rule
def _plans_to_explore(game: Game, bot: Bot) -> bool:
    """Once turned down, it is weighed again only if more than a purchase has happened."""
    state = _state_of_turn(game)
    declined = bot.declined_turn == game.turn.serial and bot.declined_state == state
    # A purchase can bring a card's demand to explore into force.
    if declined and not must_explore(game):
        return False
    make_plan(game, bot)
    choose_loadout(game, bot, bot.plan, bot.loadout)
    _note_reach_of_the_boss(game, bot, bot.loadout)
    target = bot.loadout.target_card
    note_worth(bot, Move.EXPLORE if target == NO_CARD else Move.ATTACK, target, bot.loadout.worth)
    bot.thoughts.damage = bot.loadout.damage
    if must_explore(game) or _is_worth_exploring(game, bot):
        return True
    bot.declined_turn = 0 if _counts_gains(game, bot) else game.turn.serial
    bot.declined_state = state
    return False


@rule
def _is_worth_exploring(game: Game, bot: Bot) -> bool:
    armed = bot.plan.use_count > 0 or bot.plan.damage >= bot.notes.least_health
    if armed and policy_of(bot).noise > 0:
        return draws_to_explore(game, bot, bot.loadout.worth)
    return bot.loadout.worth > 0


@rule
def _state_of_turn(game: Game) -> int:
    """Grows whenever a card is played or drawn, an effect is used, or the player explores."""
    hand = zone_of(game, game.active, Place.HAND)
    played = zone_of(game, game.active, Place.PLAYED)
    return hand.count + 2 * played.count + game.spent_count + game.turn.explored * len(hand.cards)


@rule
def _move_toward_exploring(game: Game, bot: Bot, has_ammo: bool) -> int:
    question = game.question
    bot.thoughts.will_explore = True
    if has_ammo and _needs_more_ammo(game, bot):
        question.subject = _richest_ammo(game)
        return Move.PLAY
    if not has_ammo and _should_buy_first(game, bot):
        question.subject = _purchase(game, bot)
        if question.subject != NO_CARD:
            return Move.BUY
    commit_loadout(game, bot)
    question.subject = bot.loadout.target_card
    return Move.EXPLORE if question.subject == NO_CARD else Move.ATTACK


@rule
def commit_loadout(game: Game, bot: Bot) -> None:
    bot.committed_to = game.battle.number
    bot.battle_plan = bot.plan
    bot.battle_loadout = bot.loadout
    bot.next_use = 0


@rule
def _needs_more_ammo(game: Game, bot: Bot) -> bool:
    x_ammo = False
    for index in range(bot.plan.use_count):
        x_ammo |= bot.plan.uses[index].x_ammo > 0
    return x_ammo or bot.loadout.ammo > game.turn.counters[Counter.AMMO]


@rule
def _richest_ammo(game: Game) -> int:
    hand = zone_of(game, game.active, Place.HAND)
    best = first_ammo(game)
    for index in range(hand.count):
        card = hand.cards[index]
        richer = ammo_from(game, game.active, card) > ammo_from(game, game.active, best)
        if kind_of(game, card) == Kind.AMMO and richer:
            best = card
    return best


@rule
def _should_buy_first(game: Game, bot: Bot) -> bool:
    """A battle can bring gold, so buying waits, unless it helps now or a fall may forfeit it."""
    seat = game.active
    if has_passive(game, Hook.GAIN_INTO_HAND, seat, NO_CARD) or _hears(game, bot, Hook.GAINS):
        return True
    if _counts_gains(game, bot):
        return True
    return game.players[seat].health <= 2 * mean_damage(odds_of(game, bot, bot.plan.from_bottom))


@rule
def _counts_gains(game: Game, bot: Bot) -> bool:
    for index in range(bot.plan.use_count):
        if notes_on(game, bot, bot.plan.uses[index].card).reads_gains:
            return True
    return False


@rule
def _hears(game: Game, bot: Bot, hook: int) -> bool:
    if not is_listened_for(game, hook, game.active):
        return False
    list_listeners(game, hook, game.active, bot.listeners)
    return bot.listeners.count > 0


@rule
def _purchase(game: Game, bot: Bot) -> int:
    if game.turn.counters[Counter.BUYS] == 0:
        return NO_CARD
    card = best_purchase(game, bot, game.turn.counters[Counter.GOLD])
    if card == NO_CARD and not bot.cooperative and _hears(game, bot, Hook.BUYS):
        return _junk_to_pass_on(game, bot)
    if card == NO_CARD and is_stuck_unarmed(game, bot):
        return more_listed_ammo(game, bot)
    return card


@rule
def _junk_to_pass_on(game: Game, bot: Bot) -> int:
    """A card that is worth buying only for what an effect then does with it."""
    listener = bot.listeners.listeners[0]
    effect = game.tables.effects[listener.effect]
    if is_spent(game, listener.effect, listener.seat, listener.card, listener.lasting):
        return NO_CARD
    best, most = NO_CARD, 0
    for pile in range(game.tables.pile_count):
        card = top_of(game.piles[pile])
        if (
            card != NO_CARD
            and can_buy(game, card)
            and not is_barred(game, bot, card)
            and worth_of_owning(game, bot, card, bot.seat) < 0
        ):
            open_scope(game, listener, bot.start)
            bot.start.values[Variable.CARD] = card
            if holds(game, bot.start, effect.formula):
                worth = appraise_steps(game, bot, effect.first_step, TO_THE_END)
                if worth > most:
                    best, most = card, worth
    return best


@rule
def _note_reach_of_the_boss(game: Game, bot: Bot, loadout: Loadout) -> None:
    """Notes when a bot first could kill the boss, and the turns in which it holds back to win."""
    if 0 < bot.notes.boss_health <= loadout.most_damage:
        bot.ready_round = bot.ready_round if bot.ready_round else game.round_number
        if not bot.cooperative:
            _note_if_held_back(game, bot, loadout)


@slow_path
def _note_if_held_back(game: Game, bot: Bot, loadout: Loadout) -> None:
    held_back = loadout.worth <= 0 or loadout.damage < bot.notes.boss_health
    losing = reward_for_boss(game, bot, game.active, bot.notes.boss_decorations) < 0
    bot.thoughts.spares_boss = held_back and losing
    if held_back and losing and bot.stalled_turn != game.turn.serial:
        bot.stalled_turn = game.turn.serial
        bot.stalls += 1
