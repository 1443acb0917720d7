"""What a move or an answer is worth, with the choices that follow it made well."""

from balance.compiled.records import rule
from balance.resident_evil.bots.foresight import begin_walk, imagine_own_effects
from balance.resident_evil.bots.imagination import imagine, imagine_drawing
from balance.resident_evil.bots.loadout import ACTION_WORTH, worth_of_plan
from balance.resident_evil.bots.mind import Mind
from balance.resident_evil.engine.queries import face_of
from balance.resident_evil.engine.state import Game
from balance.resident_evil.engine.vocabulary import NO_CARD, Hook, Kind

_MOST_VARIANTS = 10
_NOT_YET = -1_000_000_000


@rule
def appraise_effect(game: Game, mind: Mind, position: int) -> int:
    """The plan's worth after an effect runs on from a step, with the variables in `mind.start`."""
    return _best_variant(game, mind, position, NO_CARD)


@rule
def appraise_playing(game: Game, mind: Mind, card: int) -> int:
    return _best_variant(game, mind, 0, card)


@rule
def _best_variant(game: Game, mind: Mind, position: int, played: int) -> int:
    best = _NOT_YET
    variant, breadth = 0, 1
    while variant < min(breadth, _MOST_VARIANTS):
        worth = _try_variant(game, mind, position, played, variant, False)
        if mind.walk.tossed:
            worth = (worth + _try_variant(game, mind, position, played, variant, True)) // 2
        best = max(best, worth)
        breadth = max(breadth, mind.walk.breadth)
        variant += 1
    return best


@rule
def _try_variant(
    game: Game, mind: Mind, position: int, played: int, variant: int, heads: bool
) -> int:
    mind.trial = mind.plan
    begin_walk(mind, variant, heads)
    if played == NO_CARD:
        mind.walk.scope = mind.start
        imagine(game, mind, mind.trial, position)
    else:
        _imagine_playing(game, mind, played)
    return worth_of_plan(game, mind, mind.trial)


@rule
def _imagine_playing(game: Game, mind: Mind, card: int) -> None:
    plan = mind.trial
    face = face_of(game, card)
    mind.walk.moved[card] = mind.walk.number
    if face.kind == Kind.ACTION:
        # The plan had counted on this card.
        plan.worth += ACTION_WORTH * (plan.actions > 0)
        plan.actions = max(0, plan.actions - 1)
        plan.action_cards -= 1
    plan.gold += face.icons.gold
    plan.ammo += face.icons.ammo
    plan.actions += face.icons.actions
    plan.buys += face.icons.buys
    plan.explores += face.icons.explores
    imagine_drawing(game, mind, plan, game.active, face.icons.cards)
    imagine_own_effects(game, mind, plan, card, 1 << Hook.PLAYED)
