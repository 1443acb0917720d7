"""The expert: spends cards for the score, and watches who is ahead."""

from balance.compiled.records import rule
from balance.games.resident_evil.speed.ending import (
    decorations_for,
    infected_left,
    lead_of,
    unplayed,
)
from balance.games.resident_evil.speed.hands import damage_of, size_of, spare_ammo, whole_hand
from balance.games.resident_evil.speed.legality import (
    may_kill,
    may_mulligan,
    may_reload,
    target_health,
)
from balance.games.resident_evil.speed.state import Game, Player
from balance.games.resident_evil.speed.vocabulary import HAND_SIZE, MANSIONS, Action

# What a kill is worth, in twentieths of a decoration. Tuned by playing the novice.
_PER_DECORATION = 20
_PER_CARD = 10
_PER_WASTED_DAMAGE = 2
_PER_WASTED_AMMO = 1
_PER_STRANDED_AMMO = 1
_DECISIVE = 1 << 30
_NO_KILL = -2 * _DECISIVE
# A mulligan makes every discard an unplayed card again, so it is cheap only early on.
_FEW_DISCARDS = HAND_SIZE


@rule
def choose_as_expert(game: Game, seat: int) -> None:
    player = game.players[seat]
    if _choose_best_kill(game, seat):
        player.move.action = Action.KILL
    elif may_mulligan(game, player) and _wants_mulligan(game, seat):
        player.move.action = Action.MULLIGAN
    elif may_reload(game, player):
        player.move.action = Action.RELOAD
    else:
        player.move.action = Action.PASS


@rule
def _wants_mulligan(game: Game, seat: int) -> bool:
    """Later on it is the last resort of a player who would not win by waiting."""
    player = game.players[seat]
    if player.discard.count <= _FEW_DISCARDS:
        return True
    return not may_reload(game, player) and lead_of(game, seat) <= 0


@rule
def _choose_best_kill(game: Game, seat: int) -> bool:
    """Writes its target and cards into the player's move. False if there is no kill."""
    player = game.players[seat]
    best = _NO_KILL
    for mansion in range(MANSIONS):
        for cards in range(whole_hand(player) + 1):
            if may_kill(game, player, mansion, cards):
                worth = _worth_of_kill(game, seat, mansion, cards)
                if worth > best:
                    best = worth
                    player.move.mansion, player.move.cards = mansion, cards
    return best != _NO_KILL


@rule
def _worth_of_kill(game: Game, seat: int, mansion: int, cards: int) -> int:
    player = game.players[seat]
    health = target_health(game, mansion)
    decorations, spent = decorations_for(health), size_of(cards)
    if spent == unplayed(player) or infected_left(game) == 1:
        final_lead = lead_of(game, seat) + decorations + spent
        if final_lead != 0:
            return final_lead + (_DECISIVE if final_lead > 0 else -_DECISIVE)
    return (
        _PER_DECORATION * decorations
        + _PER_CARD * spent
        - _PER_WASTED_DAMAGE * (damage_of(game, player, cards) - health)
        - _PER_WASTED_AMMO * spare_ammo(game, player, cards)
        - _PER_STRANDED_AMMO * _stranded_ammo(game, player, cards)
    )


@rule
def _stranded_ammo(game: Game, player: Player, cards: int) -> int:
    """The ammo left after playing `cards`, beyond what all the weapons left would cost."""
    ammo = spare_ammo(game, player, whole_hand(player) & ~cards) - player.reload_ammo
    for place in range(player.inventory.count):
        card = game.tables.resources[player.inventory.cards[place]]
        ammo += card.ammo - card.cost
    return max(0, ammo)
