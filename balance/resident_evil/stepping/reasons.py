"""Says why a compiled bot chose as it did, from the worths that it noted while choosing."""

from dataclasses import dataclass
from typing import Any

from balance.compiled.vectors import ONE
from balance.resident_evil.bots.records import Policy
from balance.resident_evil.engine.attacks import must_explore
from balance.resident_evil.engine.vocabulary import Ask, Move, Phase
from balance.resident_evil.stepping.choices import Answer, Choice
from balance.resident_evil.stepping.stepper import Stepper
from balance.resident_evil.stepping.view import mansion_of

_FIGHTING = ("explore", "attack")
_SHOPPING = ("buy", "end turn")
_MISTAKE = "This bot makes mistakes on purpose."
_BY_QUESTION = {
    Ask.WEAPON: "It uses the best set of weapons for its ammo.",
    Ask.X: "It fires all the ammo that no other weapon needs.",
}
_BY_PHASE = {
    Phase.DRAFT: "It takes the skill with the most power for its XP.",
    Phase.BURY_COMBO: "It puts the weakest card back first, to meet it soonest.",
    Phase.RETURN_INFECTION_CARDS: "It gives back the card that would do least if it turned.",
}


@dataclass(frozen=True)
class Opinion:
    choice: Choice
    reason: str
    # In the bot's own points, for the choices that it weighed. Doing nothing is worth 0.
    worths: dict[Choice, float]


def opinion_of(stepper: Stepper) -> Opinion:
    bot, choices, choice = stepper.job.bot, stepper.choices, stepper.choices[stepper.advice]
    policy = bot.policies[bot.entrant]
    noted: Any = bot.thoughts.noted[: bot.thoughts.count]
    worths = {
        choices[answer]: worth / ONE
        for value, subject, worth in noted.tolist()
        if (answer := Answer(value, subject)) in choices
    }
    if policy.random:
        return Opinion(choice, "It chooses at random.", {})
    if stepper.game.question.ask == Ask.MOVE:
        if Answer(Move.END_TURN) in choices and choice.verb in _SHOPPING and worths:
            worths[choices[Answer(Move.END_TURN)]] = 0
        reasons = [_of_move(policy, choice, worths), _of_exploring(stepper, policy, choice, worths)]
        if policy.explore_from:
            worths = {each: worth for each, worth in worths.items() if each.verb not in _FIGHTING}
    else:
        reasons = [_of_answer(stepper, worths)]
    ranked = sorted(worths.items(), key=lambda item: -item[1])
    return Opinion(choice, " ".join(filter(None, reasons)), dict(ranked))


def _of_move(policy: Policy, choice: Choice, worths: dict[Choice, float]) -> str:
    can_afford = any(each.verb == "buy" for each in worths)
    best = max([0, *(worth for each, worth in worths.items() if each.verb == "buy")])
    if policy.noise and can_afford and worths.get(choice, best) < best:
        return _MISTAKE
    waiting = (each for each, worth in worths.items() if each.verb == "activate" and worth > 0)
    match choice.verb:
        case "train":
            return "It trains the skill with the most power for its XP."
        case "play all ammo":
            return "It plays its ammo before it explores or buys."
        case "play" if choice.card and choice.card.kind == "ammo":
            return "It plays only the ammo that it needs, to keep a full hand for the battle."
        case "play" if any(waiting):
            return "That gives its action back, so it comes before the ability, which costs one."
        case "play" if choice not in worths:
            return "That card can only help."
        case "play" | "activate":
            return "That helps this turn. Abilities go first, then cards that give an action back."
        case "buy" if worths.get(choice, 0) > 0:
            return "It rates each card by what it would do for its deck."
        case "buy" if policy.learned:
            return "It wants that card for its decorations, or for what an effect will do with it."
        case "buy":
            return "That is the first card on its buy list that it can afford and still wants."
        case "end turn" if can_afford:
            return "It rates each card that it can afford against buying nothing."
        case "end turn":
            return "Nothing that it could still do would help."
    return ""


def _of_exploring(
    stepper: Stepper, policy: Policy, choice: Choice, worths: dict[Choice, float]
) -> str:
    weighed = next((each for each in worths if each.verb in _FIGHTING), None)
    if weighed is None:
        could = any(each.verb in _FIGHTING for each in stepper.choices.values())
        turned_down = could and choice.verb in _SHOPPING
        return "It has already turned down a battle with this hand." if turned_down else ""
    thoughts, game = stepper.job.bot.thoughts, stepper.game
    damage, reasons = int(thoughts.damage), []
    if weighed.verb == "attack":
        reasons.append(f"It can attack with {damage} damage.")
    elif damage:
        cards = mansion_of(game, stepper.cards, stepper.asked_seat).next
        stronger = sum(card.kind == "infected" and card.health > damage for card in cards)
        reasons.append(
            f"It can explore with {damage} damage, and {stronger} of the {len(cards)} cards that "
            "may be on top of the Mansion have more health."
        )
    elif thoughts.will_explore:
        reasons.append("It will explore, though with no damage.")
    else:
        reasons.append("It has no damage to explore with.")
    if policy.explore_from:
        reasons.append(f"This bot wants {policy.explore_from} damage.")
    if thoughts.spares_boss:
        reasons.append("It holds back, since killing the boss now would lose it the game.")
    if must_explore(game):
        reasons.append("It must explore.")
    elif policy.noise and damage and thoughts.will_explore != (worths[weighed] > 0):
        reasons.append(_MISTAKE)
    if thoughts.will_explore and choice.verb == "buy":
        reasons.append("It buys first, since that helps the battle, or a fall would forfeit it.")
    return " ".join(reasons)


def _of_answer(stepper: Stepper, worths: dict[Choice, float]) -> str:
    game = stepper.game
    ask, phase = Ask(game.question.ask), Phase(game.frames[game.depth - 1].phase)
    if reason := _BY_QUESTION.get(ask) or _BY_PHASE.get(phase):
        return reason
    if worths:
        return "It compares what each answer would lead to."
    if ask == Ask.CARD:
        return "It picks all the cards that must go together, to do the turn least harm."
    if ask == Ask.MAY:
        return "It settled this with its choice of weapons."
    if ask == Ask.ANOTHER_REVEAL:
        return "It has no damage to spare, already faces the boss, or never takes that risk."
    return "This bot reveals one card at a time."


def alternatives(opinion: Opinion, choices: list[Choice]) -> list[str]:
    """A line with the worths, and one with the choices that it did not weigh."""
    worths = ", ".join(f"{choice} {round(worth):+}" for choice, worth in opinion.worths.items())
    unweighed = [each for each in choices if each not in opinion.worths and each != opinion.choice]
    purchases = [each for each in unweighed if each.verb == "buy"]
    names = ("any purchase" if len(purchases) > 1 and c in purchases else c for c in unweighed)
    others = ", ".join(dict.fromkeys(names))
    return [
        *([f"Worth: {worths}."] if worths else []),
        *([f"Not weighed: {others}."] if others else []),
    ]
