"""What an Explore stands to win and lose."""

from balance.compiled.records import rule
from balance.resident_evil.bots.deck import notes_on, style_of
from balance.resident_evil.bots.mind import DAMAGE_STEP, DAMAGE_STEPS, Mind, Odds
from balance.resident_evil.engine.ending import WHOLE_WIN, share_by_decorations
from balance.resident_evil.engine.health import FALL_PENALTY
from balance.resident_evil.engine.queries import bottom_of, face_of, has, top_of
from balance.resident_evil.engine.state import Game
from balance.resident_evil.engine.vocabulary import Kind

_VICTORY = 1500
_ELIMINATION = 1500
_RIVALRY = 70  # percent of a rival's loss that counts as a gain
_CERTAIN = 4096


@rule
def care(game: Game, mind: Mind, seat: int, worth: int) -> int:
    """What a gain for a player is worth to the one deciding."""
    if seat == mind.seat or mind.cooperative:
        return worth
    return -(worth * _RIVALRY) // (100 * max(1, game.tables.rules.players - 1))


@rule
def pain(game: Game, mind: Mind, seat: int, damage: int) -> int:
    style = style_of(game, mind)
    player = game.players[seat]
    if damage <= 0 or damage < player.health:
        return max(0, damage) * style.health_worth // 10
    # Each fall brings the last one nearer.
    falls_left = max(0, player.max_health - 1) // FALL_PENALTY
    risk = _ELIMINATION // (1 + falls_left) ** 3
    return player.health * style.health_worth // 10 + style.fall_cost + risk


@rule
def reward(game: Game, mind: Mind, seat: int, card: int) -> int:
    """For defeating an Infected. A competing player does not want to end a lost game."""
    style = style_of(game, mind)
    face = face_of(game, card)
    if not face.boss or game.bosses > 1:
        earned = style.kill_worth + style.decoration_worth * face.decorations
        return earned + notes_on(game, mind, card).if_defeated + face.boss * _VICTORY // 4
    if mind.cooperative or game.round_number > style.patience:
        return _VICTORY
    share = share_by_decorations(game, seat, face.decorations)
    return _VICTORY * share // WHOLE_WIN if share > 0 else -_VICTORY // 2


@rule
def penalty(game: Game, mind: Mind, card: int) -> int:
    """For failing against an Infected."""
    hit = pain(game, mind, game.active, face_of(game, card).damage)
    return hit - notes_on(game, mind, card).if_survives


@rule
def worth_of_meeting(game: Game, mind: Mind, card: int, damage: int) -> int:
    """Of exploring into a known card."""
    face = face_of(game, card)
    worth = notes_on(game, mind, card).if_revealed
    if face.kind != Kind.INFECTED:
        return worth
    if damage >= face.health:
        return worth + reward(game, mind, game.active, card)
    return worth - penalty(game, mind, card)


@rule
def odds_of(game: Game, mind: Mind, from_bottom: bool) -> Odds:
    odds = mind.odds
    fresh = odds.mansion_changes == game.mansion_changes and odds.turn == game.turn.number
    fresh = fresh and odds.seat == mind.seat and odds.from_bottom == from_bottom
    if not (fresh and odds.health == game.players[game.active].health):
        odds.seat = mind.seat
        odds.turn = game.turn.number
        odds.mansion_changes = game.mansion_changes
        odds.health = game.players[game.active].health
        odds.from_bottom = from_bottom
        _work_out(game, mind, odds)
    return odds


@rule
def _work_out(game: Game, mind: Mind, odds: Odds) -> None:
    """The next card is the one seen there, or else any unseen card of its batch."""
    mansion = game.mansion
    first = bottom_of(mansion) if odds.from_bottom else top_of(mansion)
    known = has(game.cards[first].seen_by, mind.seat)
    odds.candidates = odds.mean_damage = 0
    odds.top_step = -1
    _reach(odds, 0)
    worst = 0
    for index in range(mansion.count):
        card = mansion.cards[index]
        unseen = not has(game.cards[card].seen_by, mind.seat)
        alike = unseen and game.cards[card].batch == game.cards[first].batch
        if card == first or (alike and not known):
            worst += _add_candidate(game, mind, odds, card)
    candidates = max(1, odds.candidates)
    odds.mean_damage //= candidates
    for step in range(odds.top_step + 1):
        worst += odds.worths[step]
        odds.worths[step] = worst // candidates + _progress(game, mind)


@rule
def _progress(game: Game, mind: Mind) -> int:
    """Any Explore brings the boss nearer, which matters more as the game drags on."""
    style = style_of(game, mind)
    return style.progress_worth + max(0, game.round_number - style.patience)


@rule
def _reach(odds: Odds, step: int) -> None:
    while odds.top_step < step:
        odds.top_step += 1
        odds.counts[odds.top_step] = odds.rewards[odds.top_step] = odds.worths[odds.top_step] = 0


@rule
def _add_candidate(game: Game, mind: Mind, odds: Odds, card: int) -> int:
    """Returns what the card is worth to someone who deals no damage."""
    face = face_of(game, card)
    odds.candidates += 1
    if face.kind != Kind.INFECTED:
        odds.counts[0] += 1
        return notes_on(game, mind, card).if_revealed
    step = min(DAMAGE_STEPS - 1, (face.health + DAMAGE_STEP - 1) // DAMAGE_STEP)
    _reach(odds, step)
    earned, lost = reward(game, mind, game.active, card), penalty(game, mind, card)
    odds.counts[step] += 1
    odds.rewards[step] += earned
    odds.worths[step] += earned + lost
    odds.mean_damage += face.damage
    return notes_on(game, mind, card).if_revealed - lost


@rule
def worth_of_exploring(game: Game, mind: Mind, damage: int, from_bottom: bool) -> int:
    threshold = style_of(game, mind).explore_from
    if threshold > 0:
        return damage + DAMAGE_STEP if damage >= threshold else damage - threshold
    odds = odds_of(game, mind, from_bottom)
    return odds.worths[min(odds.top_step, max(0, damage) // DAMAGE_STEP)]


@rule
def worth_of_several(game: Game, mind: Mind, odds: Odds, count: int, damage: int) -> int:
    """Of revealing `count` cards into one battle, treated as drawn with replacement."""
    budget = min(DAMAGE_STEPS - 1, damage // DAMAGE_STEP)
    for step in range(budget + 1):
        odds.chances[step] = _CERTAIN
    for _ in range(count - 1):
        _add_one_more(odds, budget)
    earned = wins = 0
    for step in range(min(budget, odds.top_step) + 1):
        earned += odds.rewards[step] * odds.chances[budget - step]
        wins += odds.counts[step] * odds.chances[budget - step]
    whole = _CERTAIN * max(1, odds.candidates)
    lost = pain(game, mind, game.active, count * odds.mean_damage)
    return (count * earned - (whole - wins) * lost) // whole + count * _progress(game, mind)


@rule
def _add_one_more(odds: Odds, budget: int) -> None:
    """`chances[n]` is the chance that the cards so far have at most n steps of health."""
    for total in range(budget, -1, -1):
        chance = 0
        for step in range(min(total, odds.top_step) + 1):
            chance += odds.counts[step] * odds.chances[total - step]
        odds.chances[total] = chance // max(1, odds.candidates)
