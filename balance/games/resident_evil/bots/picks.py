"""Which card to pick, where all that matters is what then befalls it.

Appraising a card is dear, and losing one can only harm the turn. So the cards are tried in the
order of what their moves are worth by themselves, until none of the rest could do better.
"""

from balance.compiled.masks import mask_of
from balance.compiled.records import rule
from balance.games.resident_evil.bots.appraisal import appraise_steps
from balance.games.resident_evil.bots.guesses import worth_of_purpose
from balance.games.resident_evil.bots.mind import Mind
from balance.games.resident_evil.engine.choices import conclude
from balance.games.resident_evil.engine.queries import is_held
from balance.games.resident_evil.engine.state import Game
from balance.games.resident_evil.engine.tables import Step
from balance.games.resident_evil.engine.vocabulary import NO_CARD, Destination, Operation, Place

_TRIED = -(1 << 40)
_UNBOUNDED = mask_of(Place.FOES, Place.WEAPONS, Place.WIELDED)


@rule
def is_a_simple_pick(game: Game, step: Step) -> bool:
    """A card that joins the hand, or leaves a battle, could help the turn by any amount."""
    purpose = game.tables.steps[step.purpose]
    moves = purpose.operation == Operation.MOVE or purpose.operation == Operation.GAIN
    helps = purpose.value == Destination.HAND or step.cards.places & _UNBOUNDED != 0
    return step.plain and not step.contested and moves and not helps


@rule
def pick_card(game: Game, mind: Mind, step: Step) -> int:
    options = game.question.options
    count = options.count - step.optional
    purpose = game.tables.steps[step.purpose]
    for index in range(count):
        mind.hopes[index] = worth_of_purpose(game, mind, options.values[index], purpose)
    best, most = NO_CARD, 0 if step.optional else _TRIED
    # What the last card earned beyond its hope, from effects that it set off, the next may too.
    bonus = 0
    for tried in range(count):
        index = _most_hopeful(mind, count)
        card, hope = options.values[index], mind.hopes[index]
        mind.hopes[index] = _TRIED
        if tried > 0 and hope + bonus <= most:
            break
        if not (step.optional or is_held(game, card, mind.seat, Place.HAND)) and hope > most:
            return card
        worth = appraise_steps(game, mind, conclude(mind.start, step, card), step.purpose)
        bonus = max(0, worth - hope)
        if worth > most:
            best, most = card, worth
    return best


@rule
def _most_hopeful(mind: Mind, count: int) -> int:
    best = 0
    for index in range(1, count):
        best = index if mind.hopes[index] >= mind.hopes[best] else best
    return best
