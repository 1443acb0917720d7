"""Tells a game again, with each decision's alternatives and what the bot thought of them."""

from collections import defaultdict

from balance.resident_evil.engine.vocabulary import Ask
from balance.resident_evil.simulator.narration import seat_name
from balance.resident_evil.simulator.summary import story_of
from balance.resident_evil.stepping.cards import Cards
from balance.resident_evil.stepping.choices import Answer, question_of
from balance.resident_evil.stepping.own_bots import Answerers, by_seat
from balance.resident_evil.stepping.reasons import alternatives, opinion_of
from balance.resident_evil.stepping.stepper import Stepper

_KEY = (
    "Each decision is marked with >. Worths are the bot's own points, and doing nothing is 0.\n"
    "Its usual order is abilities, cards, ammo, Explores and purchases, and it weighs each only "
    "when it comes to it."
)


def explained(cards: Cards, answerers: Answerers, seed: int, number: int) -> list[str]:
    stepper, notes = Stepper(cards), defaultdict[int, list[str]](list)
    stepper.deal(seed, number)
    own, prepared = by_seat(stepper, answerers), cards.prepared

    def explaining(stepper: Stepper) -> Answer | None:
        answerer = own.get(stepper.asked_seat)
        answer = answerer(stepper) if answerer else None
        notes[int(stepper.game.log.count)] += _explanation(stepper, answer)
        return answer

    stepper.seat((), dict.fromkeys(range(len(prepared.setup.players)), explaining))
    stepper.go_on()
    return story_of(
        stepper.job, prepared.cards, prepared.setup, {**notes, 0: [*_KEY.splitlines(), ""]}
    )


def _explanation(stepper: Stepper, own: Answer | None) -> list[str]:
    choices = list(dict.fromkeys(stepper.choices.values()))
    if len(choices) == 1:
        return []
    opinion = opinion_of(stepper)
    chosen = f"{opinion.choice}."
    if own is not None:
        chosen = f"{stepper.choices[own]}. The expert would choose: {chosen}"
    is_usual = stepper.game.question.ask in (Ask.MOVE, Ask.WEAPON)
    asked = "" if is_usual else f', asked "{question_of(stepper.game, stepper.cards)}"'
    lines = [f"    > {seat_name(stepper.asked_seat)}{asked}: {chosen} {opinion.reason}"]
    return lines + [f"      {line}" for line in alternatives(opinion, choices)]
