"""The Skill System: the draft, XP, and the skills that turn an Infected's effect aside."""

from balance.compiled.masks import has
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.effect_words import Hook, Variable
from balance.resident_evil.engine.formulas import within_limits
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.history import count_use, log_event, log_in_full
from balance.resident_evil.engine.limits import MAX_SKILLS
from balance.resident_evil.engine.listeners import announce, register_hooks
from balance.resident_evil.engine.queries import (
    controller_of,
    design_of,
    holder_of,
    is_standing,
    is_waiting,
    missing_xp,
    zone_of,
)
from balance.resident_evil.engine.questions import pick_from
from balance.resident_evil.engine.stack import pop, push
from balance.resident_evil.engine.state import Frame, Scope
from balance.resident_evil.engine.vocabulary import NO_CARD, NOBODY, Event, Kind, Phase, Place
from balance.resident_evil.engine.zones import any_outside, move, move_all

DRAFT_PACK = 5
_KEPT_WITH_A_PARTNER = 2


@slow_path
def start_draft(game: Game) -> None:
    """Each pack lies in a seat's stored zone, and the cards picked are set aside."""
    for seat in range(game.tables.rules.players):
        for _ in range(DRAFT_PACK):
            move(game, any_outside(game, Kind.SKILL), seat, Place.STORED)
    push(game, Phase.DRAFT, 0, NO_CARD).amount = 0


@slow_path
def draft(game: Game, frame: Frame) -> None:
    """`frame.amount` counts the picks: first from the packs, then of the skills to keep."""
    players = game.tables.rules.players
    seat, passes = frame.amount % players, frame.amount // players
    kept = _KEPT_WITH_A_PARTNER if game.tables.rules.partners else MAX_SKILLS
    if passes == DRAFT_PACK + kept:
        for anyone in range(players):
            move_all(game, zone_of(game, anyone, Place.ASIDE), 0, Place.OUTSIDE)
        pop(game)
        return
    pack = zone_of(game, (seat - passes) % players, Place.STORED)
    card = pick_from(game, seat, pack if passes < DRAFT_PACK else zone_of(game, seat, Place.ASIDE))
    if is_waiting(game):
        return
    frame.amount += 1
    if passes < DRAFT_PACK:
        move(game, card, seat, Place.ASIDE)
    else:
        keep_skill(game, seat, card)


@rule
def keep_skill(game: Game, seat: int, card: int) -> None:
    """With a Partner, the second skill is the Partner's."""
    player = game.players[seat]
    holder = player.partner if player.skill_count > 0 and player.partner != NOBODY else seat
    player.skills[player.skill_count].card = card
    player.skills[player.skill_count].ever_trained = False
    player.skill_count += 1
    move(game, card, holder, Place.SKILLS)
    log_event(game, Event.KEPT_SKILL, holder, card, 0)


@rule
def gain_xp(game: Game, seat: int, amount: int) -> None:
    character = game.players[seat]
    if game.tables.rules.skills and amount != 0 and is_standing(game, seat):
        character.xp = max(0, within_limits(character.xp + amount))
        log_in_full(game, Event.XP, seat, NO_CARD, amount, character.xp, 0)


@rule
def can_train(game: Game, card: int) -> bool:
    """A skill is filled in one move, from the XP of the character that has it."""
    holder = game.cards[card].owner
    if game.cards[card].place != Place.SKILLS or controller_of(game, holder) != game.active:
        return False
    return 0 < missing_xp(game, card) <= game.players[holder].xp


@slow_path
def train(game: Game, card: int) -> None:
    holder = game.cards[card].owner
    count_use(game, card)
    log_event(game, Event.TRAINED, holder, card, missing_xp(game, card))
    game.players[holder].xp -= missing_xp(game, card)
    game.cards[card].xp = design_of(game, card).xp
    register_hooks(game, card, holder)
    player = game.players[game.active]
    for index in range(player.skill_count):
        player.skills[index].ever_trained |= player.skills[index].card == card


@slow_path
def drain(game: Game, card: int, amount: int) -> int:
    """Returns the skill, if it had any XP to lose."""
    taken = min(amount, game.cards[card].xp)
    if taken <= 0:
        return NO_CARD
    game.cards[card].xp -= taken
    log_event(game, Event.DRAINED, holder_of(game, card), card, taken)
    return card


@slow_path
def expose(game: Game, frame: Frame, seat: int, on_character: int) -> None:
    """The first time that an Infected's effect reaches someone, their skills may divert it."""
    if not has(frame.exposed, seat):
        frame.exposed |= 1 << seat
        frame.diverted_to[seat] = seat
        frame.amount = on_character
        announce(game, Hook.WOULD_SUFFER, seat, frame.card, game.depth - 1)


@slow_path
def divert(game: Game, scope: Scope, other: int) -> None:
    pending = game.frames[scope.values[Variable.DETAIL]]
    pending.diverted_to[scope.values[Variable.PLAYER]] = other
    log_event(game, Event.DIVERTED, scope.values[Variable.PLAYER], pending.card, other)
