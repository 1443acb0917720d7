"""The order of a turn: skills, abilities, actions, items, ammo, Explores, purchases."""

from balance.compiled.masks import has, mask_of
from balance.compiled.records import rule
from balance.games.resident_evil.bots.aims import can_fight
from balance.games.resident_evil.bots.appraisal import (
    appraise_playing,
    appraise_steps,
    fighting_as_planned,
    take_bearings,
)
from balance.games.resident_evil.bots.deck import (
    best_purchase,
    is_stranded,
    more_listed_ammo,
    notes_on,
    worth_of_owning,
)
from balance.games.resident_evil.bots.foresight import foresee
from balance.games.resident_evil.bots.imagination import TO_THE_END
from balance.games.resident_evil.bots.loadout import choose_loadout
from balance.games.resident_evil.bots.mind import Mind
from balance.games.resident_evil.bots.odds import mean_damage, odds_of
from balance.games.resident_evil.bots.preferences import skill_to_train
from balance.games.resident_evil.bots.stalling import note_any_stalling
from balance.games.resident_evil.engine.attacks import must_explore
from balance.games.resident_evil.engine.formulas import holds
from balance.games.resident_evil.engine.listeners import (
    gather,
    gather_abilities,
    is_live,
    is_on,
    is_ready,
    is_spent,
    open_scope,
)
from balance.games.resident_evil.engine.moves import ammo_from, can_buy, can_play, first_ammo
from balance.games.resident_evil.engine.queries import face_of, kind_of, top_of, zone_of
from balance.games.resident_evil.engine.questions import merge_copies, offer
from balance.games.resident_evil.engine.state import Game, Options
from balance.games.resident_evil.engine.vocabulary import (
    NO_CARD,
    Counter,
    Hook,
    Kind,
    Move,
    Place,
    Variable,
)
from balance.games.resident_evil.engine.zones import append

_NO_ABILITY = -1
_PLAYED_FIRST = mask_of(Kind.ACTION, Kind.ITEM)


@rule
def choose_move(game: Game, mind: Mind) -> int:
    """Returns the move, and leaves its subject in the question."""
    move = _next_move(game, mind)
    mind.moves += move != Move.PLAY_ALL_AMMO and move != Move.BUY
    return move


@rule
def _next_move(game: Game, mind: Mind) -> int:
    question = game.question
    question.subject = skill_to_train(game) if game.tables.rules.skills else NO_CARD
    if question.subject != NO_CARD:
        return Move.TRAIN
    ability = _best_ability(game, mind)
    if ability != _NO_ABILITY:
        return _move_toward_ability(game, mind, ability)
    kinds = _kinds_in_hand(game)
    question.subject = _best_card(game, mind) if kinds & _PLAYED_FIRST else NO_CARD
    if question.subject != NO_CARD:
        return Move.PLAY
    has_ammo = has(kinds, Kind.AMMO)
    if has_ammo and not (_likes_a_full_hand(game, mind) and can_fight(game, mind)):
        return Move.PLAY_ALL_AMMO
    if can_fight(game, mind) and _plans_to_explore(game, mind):
        return _move_toward_exploring(game, mind, has_ammo)
    if has_ammo:
        return Move.PLAY_ALL_AMMO
    question.subject = _purchase(game, mind)
    return Move.BUY if question.subject != NO_CARD else Move.END_TURN


@rule
def _kinds_in_hand(game: Game) -> int:
    hand = zone_of(game, game.active, Place.HAND)
    kinds = 0
    for index in range(hand.count):
        kinds |= 1 << kind_of(game, hand.cards[index])
    return kinds


@rule
def _best_ability(game: Game, mind: Mind) -> int:
    """Those turned down whatever the plan wait for a move other than ammo or a purchase."""
    if not is_live(game, Hook.ACTIVATED, game.active):
        return _NO_ABILITY
    if mind.passed_turn == game.turn.serial and mind.passed_state == mind.moves:
        return _NO_ABILITY
    gather_abilities(game, mind.abilities)
    all_ready = True
    for index in range(mind.abilities.count):
        listener = mind.abilities.listeners[index]
        if is_ready(game, listener):
            open_scope(game, listener, mind.start)
            first_step = game.tables.effects[listener.effect].first_step
            if appraise_steps(game, mind, first_step, TO_THE_END) > 0:
                return index
        else:
            all_ready = False
    if all_ready and not mind.foreseen:
        mind.passed_turn, mind.passed_state = game.turn.serial, mind.moves
    return _NO_ABILITY


@rule
def _move_toward_ability(game: Game, mind: Mind, ability: int) -> int:
    """An ability that costs an action waits for the cards that give theirs back."""
    question = game.question
    # The trial is still that of the ability's appraisal.
    if mind.foreseen and mind.trial.actions < mind.plan.actions:
        question.subject = _best_card(game, mind)
        if face_of(game, question.subject).icons.actions > 0:
            return Move.PLAY
    question.subject = ability
    return Move.ACTIVATE


@rule
def _best_card(game: Game, mind: Mind) -> int:
    """The action or item that helps most, those that give an action back first."""
    playable = mind.playable
    _list_playable(game, playable)
    for index in range(playable.count):
        if _is_obvious(game, mind, playable.values[index]):
            return playable.values[index]
    best = _most_helpful(game, mind, True)
    return best if best != NO_CARD else _most_helpful(game, mind, False)


@rule
def _most_helpful(game: Game, mind: Mind, giving_actions: bool) -> int:
    """Of the playable cards that give an action back, or of the rest."""
    best, most = NO_CARD, 0
    for index in range(mind.playable.count):
        card = mind.playable.values[index]
        is_action = kind_of(game, card) == Kind.ACTION
        if (is_action and face_of(game, card).icons.actions > 0) == giving_actions:
            # An action that changes nothing is played, and an item is kept.
            gain = _appraise_card(game, mind, card) + is_action
            if gain > most:
                best, most = card, gain
    return best


@rule
def _list_playable(game: Game, playable: Options) -> None:
    hand = zone_of(game, game.active, Place.HAND)
    candidates = 0
    # Kinds are sifted first with no branch, which a shuffled hand would mispredict.
    for index in range(hand.count):
        playable.values[candidates] = hand.cards[index]
        candidates += has(_PLAYED_FIRST, kind_of(game, hand.cards[index]))
    playable.count = 0
    for index in range(candidates):
        if can_play(game, playable.values[index]):
            offer(playable, playable.values[index])
    merge_copies(game, playable)


@rule
def _is_obvious(game: Game, mind: Mind, card: int) -> bool:
    """An action that can only help, and displaces nothing, needs no thought."""
    face = face_of(game, card)
    if (
        face.kind != Kind.ACTION
        or not notes_on(game, mind, card).harmless
        or is_live(game, Hook.PLAYS, game.active)
    ):
        return False
    alone = mind.playable.count == 1 or face.icons.actions > 0
    return alone and not _holds_action_reader(game, mind)


@rule
def _appraise_card(game: Game, mind: Mind, card: int) -> int:
    take_bearings(game, mind)
    reconsider = kind_of(game, card) == Kind.ACTION and _holds_action_reader(game, mind)
    if reconsider:
        fighting_as_planned(game, mind)
        _foresee_as_if_played(game, mind, card)
    gain = appraise_playing(game, mind, card)
    mind.foreseen = not reconsider
    return gain


@rule
def _foresee_as_if_played(game: Game, mind: Mind, card: int) -> None:
    """For weapons that care how many actions are on the table."""
    play, played = zone_of(game, game.active, Place.PLAY), zone_of(game, game.active, Place.PLAYED)
    if played.count < len(played.cards):
        append(play, card)
        append(played, card)
        foresee(game, mind)
        play.count -= 1
        played.count -= 1
        mind.plan.rearmed = True


@rule
def _holds_action_reader(game: Game, mind: Mind) -> bool:
    hand = zone_of(game, game.active, Place.HAND)
    for index in range(hand.count):
        if notes_on(game, mind, hand.cards[index]).reads_actions:
            return True
    return False


@rule
def _likes_a_full_hand(game: Game, mind: Mind) -> bool:
    character = top_of(zone_of(game, game.active, Place.CHARACTER))
    levelled = game.players[game.active].level == face_of(game, character).levels
    return levelled and notes_on(game, mind, character).reads_hand


@rule
def _plans_to_explore(game: Game, mind: Mind) -> bool:
    """Once turned down, it is weighed again only if more than a purchase has happened."""
    state = _state_of_turn(game)
    declined = mind.declined_turn == game.turn.serial and mind.declined_state == state
    # A purchase can bring a card's demand to explore into force.
    if declined and not must_explore(game):
        return False
    foresee(game, mind)
    choose_loadout(game, mind, mind.plan, mind.loadout)
    note_any_stalling(game, mind, mind.loadout)
    if mind.loadout.worth > 0 or must_explore(game):
        return True
    mind.declined_turn = 0 if _counts_gains(game, mind) else game.turn.serial
    mind.declined_state = state
    return False


@rule
def _state_of_turn(game: Game) -> int:
    """Grows whenever a card is played or drawn, an effect is used, or the player explores."""
    hand = zone_of(game, game.active, Place.HAND)
    played = zone_of(game, game.active, Place.PLAYED)
    return hand.count + 2 * played.count + game.spent_count + game.turn.explored * len(hand.cards)


@rule
def _move_toward_exploring(game: Game, mind: Mind, has_ammo: bool) -> int:
    question = game.question
    if has_ammo and _needs_more_ammo(game, mind):
        question.subject = _richest_ammo(game)
        return Move.PLAY
    if not has_ammo and _should_buy_first(game, mind):
        question.subject = _purchase(game, mind)
        if question.subject != NO_CARD:
            return Move.BUY
    arm_for_battle(game, mind)
    question.subject = mind.loadout.aim
    return Move.EXPLORE if question.subject == NO_CARD else Move.ATTACK


@rule
def arm_for_battle(game: Game, mind: Mind) -> None:
    mind.armed_for = game.battle.number
    mind.battle_plan = mind.plan
    mind.battle_loadout = mind.loadout
    mind.next_arm = 0


@rule
def _needs_more_ammo(game: Game, mind: Mind) -> bool:
    flexible = False
    for index in range(mind.plan.arm_count):
        flexible |= mind.plan.arms[index].flexible > 0
    return flexible or mind.loadout.ammo > game.turn.counters[Counter.AMMO]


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
def _should_buy_first(game: Game, mind: Mind) -> bool:
    """A battle can bring gold, so buying waits, unless it helps now or a fall may forfeit it."""
    seat = game.active
    if is_on(game, Hook.GAIN_INTO_HAND, seat, NO_CARD) or _hears(game, mind, Hook.GAINS):
        return True
    if _counts_gains(game, mind):
        return True
    return game.players[seat].health <= 2 * mean_damage(odds_of(game, mind, mind.plan.from_bottom))


@rule
def _counts_gains(game: Game, mind: Mind) -> bool:
    for index in range(mind.plan.arm_count):
        if notes_on(game, mind, mind.plan.arms[index].card).reads_gains:
            return True
    return False


@rule
def _hears(game: Game, mind: Mind, hook: int) -> bool:
    if not is_live(game, hook, game.active):
        return False
    gather(game, hook, game.active, mind.aids)
    return mind.aids.count > 0


@rule
def _purchase(game: Game, mind: Mind) -> int:
    if game.turn.counters[Counter.BUYS] == 0:
        return NO_CARD
    card = best_purchase(game, mind, game.turn.counters[Counter.GOLD])
    if card == NO_CARD and not mind.cooperative and _hears(game, mind, Hook.BUYS):
        return _junk_to_pass_on(game, mind)
    if card == NO_CARD and is_stranded(game, mind):
        return more_listed_ammo(game, mind)
    return card


@rule
def _junk_to_pass_on(game: Game, mind: Mind) -> int:
    """A card that is worth buying only for what an effect then does with it."""
    listener = mind.aids.listeners[0]
    effect = game.tables.effects[listener.effect]
    if is_spent(game, listener.effect, listener.seat, listener.card, listener.lasting):
        return NO_CARD
    best, most = NO_CARD, 0
    for pile in range(game.tables.pile_count):
        card = top_of(game.piles[pile])
        if (
            card != NO_CARD
            and can_buy(game, card)
            and worth_of_owning(game, mind, card, mind.seat) < 0
        ):
            open_scope(game, listener, mind.start)
            mind.start.values[Variable.CARD] = card
            if holds(game, mind.start, effect.formula):
                worth = appraise_steps(game, mind, effect.first_step, TO_THE_END)
                if worth > most:
                    best, most = card, worth
    return best
