"""What an Explore may be spent on, and how an attack on a character is settled."""

from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.combat import base_damage, update_battle
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.health import hurt
from balance.resident_evil.engine.history import log_event
from balance.resident_evil.engine.listeners import has_passive
from balance.resident_evil.engine.queries import character_of, is_partner, is_standing, zone_of
from balance.resident_evil.engine.questions import offer
from balance.resident_evil.engine.state import Frame, Options
from balance.resident_evil.engine.vocabulary import NO_CARD, Counter, Event, Mode, Phase, Place


@rule
def can_explore(game: Game) -> bool:
    """The Mansion is closed to the Infected, and while an Infected lies face up."""
    is_open = game.mansion.count > 0 and game.lurking.count == 0
    able = game.turn.counters[Counter.EXPLORES] > 0 and not game.players[game.active].turned
    return is_open and able


@rule
def must_explore(game: Game) -> bool:
    """The rules ask for one Explore a turn, and a card for as long as its passive holds.

    An attack on a face-up Infected counts, and one on a character does not.
    """
    if game.turn.counters[Counter.EXPLORES] == 0 or game.players[game.active].turned:
        return False
    lurks = game.lurking.count > 0
    owed = game.turn.explored == game.turn.attacks and (lurks or game.tables.rules.must_explore)
    owed = owed or has_passive(game, Hook.MUST_EXPLORE, game.active, NO_CARD)
    return owed and (lurks or game.mansion.count > 0)


@slow_path
def can_attack(game: Game, card: int) -> bool:
    explores = game.turn.counters[Counter.EXPLORES]
    if game.cards[card].place == Place.LURKING:
        return explores > 0 and not game.players[game.active].turned
    if game.cards[card].place != Place.CHARACTER or explores <= must_explore(game):
        return False
    seat = game.cards[card].owner
    return is_foe(game, seat) and not has_passive(game, Hook.FORBID_ATTACK, game.active, card)


@rule
def is_foe(game: Game, seat: int) -> bool:
    """Whether the mode sets the active player against a character."""
    if seat == game.active or is_partner(seat) or not is_standing(game, seat):
        return False
    across = game.players[seat].turned != game.players[game.active].turned
    return across or game.tables.rules.mode == Mode.VERSUS


@slow_path
def hit_character(game: Game, frame: Frame) -> None:
    """Damage that does not kill stays on the target."""
    update_battle(game)
    battle = game.battle
    battle.settled = True
    frame.phase = Phase.COUNTERATTACK
    # A weapon's effect may have brought it down already.
    if is_standing(game, battle.target):
        log_event(game, Event.HIT, frame.seat, battle.target_card, battle.damage)
        game.history.damage += battle.damage
        hurt(game, battle.target, battle.damage, _hardest_hitter(game))


@rule
def _hardest_hitter(game: Game) -> int:
    """The weapon that the damage is put down to, or with none, the character."""
    weapons = zone_of(game, game.active, Place.WEAPONS)
    best, most = character_of(game, game.active), 0
    for index in range(weapons.count):
        card = weapons.cards[index]
        if game.battle_numbers[card].damage > most:
            best, most = card, game.battle_numbers[card].damage
    return best


@rule
def counterattack(game: Game, frame: Frame) -> None:
    """A target that is still standing strikes back, unarmed."""
    target = game.battle.target
    frame.phase = Phase.STRIKE
    frame.card = character_of(game, target)
    frame.amount = base_damage(game, target) if is_standing(game, target) else 0


@slow_path
def list_targets(game: Game, targets: Options) -> None:
    """All that an Explore could be spent on. NO_CARD stands for the Mansion."""
    targets.count = 0
    if can_explore(game):
        offer(targets, NO_CARD)
    for index in range(game.lurking.count):
        if can_attack(game, game.lurking.cards[index]):
            offer(targets, game.lurking.cards[index])
    if game.tables.rules.has_attacks:
        for seat in range(game.tables.rules.players):
            if can_attack(game, character_of(game, seat)):
                offer(targets, character_of(game, seat))
