"""What an Explore stands to win and lose."""

from balance.compiled.masks import has
from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.bots.deck import notes_on, style_of
from balance.games.resident_evil.bots.mind import DAMAGE_STEP, DAMAGE_STEPS, Mind, Odds
from balance.games.resident_evil.bots.stakes import combo_gain, pain, worth_of_scoring
from balance.games.resident_evil.engine.ending import WHOLE_WIN, share_by_decorations
from balance.games.resident_evil.engine.queries import bottom_of, face_of, top_of
from balance.games.resident_evil.engine.state import Game
from balance.games.resident_evil.engine.vocabulary import Kind, Mode

_CERTAIN = 4096
_SLOW_TO_DESPAIR = 4
# Below its threshold, no card that a weapon would draw tempts a bot to explore.
_NEVER_MIND_THE_TEXT = 1000


@rule
def reward(game: Game, mind: Mind, seat: int, card: int) -> int:
    """For defeating an Infected."""
    style = style_of(mind)
    face = face_of(game, card)
    if face.boss:
        return reward_for_boss(game, mind, seat, face.decorations)
    earned = style.kill_worth + style.decoration_worth * face.decorations
    if game.tables.rules.mode == Mode.MERCENARY:
        earned = worth_of_scoring(game, mind, combo_gain(game, mind, face.decorations))
    return earned + notes_on(game, mind, card).if_defeated


@slow_path
def reward_for_boss(game: Game, mind: Mind, seat: int, decorations: int) -> int:
    """A competing player does not want to end a game that they would lose."""
    style = style_of(mind)
    if game.bosses > 1:
        return style.boss_worth // 2
    if mind.cooperative or not style.stalls or game.round_number > style.patience:
        return style.boss_worth
    share = share_by_decorations(game, seat, decorations)
    return style.boss_worth * share // WHOLE_WIN if share > 0 else -style.boss_worth // 2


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
    odds = mind.bottom_odds[mind.seat] if from_bottom else mind.odds[mind.seat]
    fresh = odds.mansion_changes == game.mansion_changes and odds.turn == game.turn.serial
    if not (fresh and odds.health == game.players[game.active].health):
        _refresh(game, mind, odds, from_bottom)
    return odds


@slow_path
def _refresh(game: Game, mind: Mind, odds: Odds, from_bottom: bool) -> None:
    odds.version += 1
    odds.turn = game.turn.serial
    odds.mansion_changes = game.mansion_changes
    if not (_keeps_its_stakes(game, mind, odds, from_bottom) and _catch_up(game, mind, odds)):
        _work_out(game, mind, odds)
    odds.taken = game.taken.count
    odds.share = _CERTAIN // max(1, odds.candidates)
    odds.progress = _progress(game, mind)
    worth, least = odds.worst, 0
    for step in range(mind.top_step + 1):
        swing = odds.by_health[step].swing
        worth, least = worth + swing, min(least, swing)
        odds.worths[step] = worth
    odds.rising = least == 0


@rule
def _keeps_its_stakes(game: Game, mind: Mind, odds: Odds, from_bottom: bool) -> bool:
    """Whether each candidate is worth what it was. Either way, the present stakes are noted."""
    explorer = game.players[game.active]
    boss_reward = reward_for_boss(game, mind, game.active, mind.boss_decorations)
    same = odds.explorer == game.active and odds.boss_reward == boss_reward
    same = same and odds.health == explorer.health and odds.max_health == explorer.max_health
    same = same and odds.mansion_upsets == game.mansion_upsets
    odds.explorer, odds.boss_reward = game.active, boss_reward
    odds.health, odds.max_health = explorer.health, explorer.max_health
    odds.mansion_upsets, odds.from_bottom = game.mansion_upsets, from_bottom
    return same and mind.steady_rewards and not (from_bottom or explorer.turned)


@rule
def _catch_up(game: Game, mind: Mind, odds: Odds) -> bool:
    """Strike off the candidates that have been taken. Returns whether the top card is one."""
    for index in range(odds.taken, game.taken.count):
        card = game.taken.cards[index]
        if odds.counted[card] == odds.census:
            odds.counted[card] = 0
            _add_candidates(game, mind, odds, card, -1)
    return odds.counted[top_of(game.mansion)] == odds.census


@slow_path
def _work_out(game: Game, mind: Mind, odds: Odds) -> None:
    """The next card is the one seen there, or else any unseen card of its batch."""
    mansion = game.mansion
    first = bottom_of(mansion) if odds.from_bottom else top_of(mansion)
    odds.census += 1
    odds.candidates = odds.total_damage = odds.worst = 0
    for step in range(mind.top_step + 1):
        prey = odds.by_health[step]
        prey.count = prey.reward = prey.swing = 0
    if has(game.cards[first].seen_by, mind.seat):
        odds.counted[first] = odds.census
        _add_candidates(game, mind, odds, first, 1)
    else:
        _add_batch(game, mind, odds, game.cards[first].batch)


@rule
def _progress(game: Game, mind: Mind) -> int:
    """Any Explore brings the boss nearer, which matters more as the clock runs down."""
    style, clock = style_of(mind), game.tables.rules.round_limit
    elapsed = min(game.round_number, clock)
    urgency = style.haste * elapsed * elapsed // (clock * clock)
    # In the end any risk beats waiting for a hand that the deck cannot deal.
    overdue = max(0, game.round_number - style.patience)
    return style.progress_worth + urgency + overdue + overdue * overdue // _SLOW_TO_DESPAIR


@rule
def _add_batch(game: Game, mind: Mind, odds: Odds, batch: int) -> None:
    """Copies are counted first, so that each face is weighed once."""
    faces = 0
    for index in range(game.mansion.count):
        card = game.mansion.cards[index]
        label = game.cards[card]
        if label.batch == batch and not has(label.seen_by, mind.seat):
            odds.counted[card] = odds.census
            odds.samples[faces] = card
            faces += mind.copies[label.face] == 0
            mind.copies[label.face] += 1
    for index in range(faces):
        face = game.cards[odds.samples[index]].face
        _add_candidates(game, mind, odds, odds.samples[index], mind.copies[face])
        mind.copies[face] = 0


@rule
def _add_candidates(game: Game, mind: Mind, odds: Odds, card: int, copies: int) -> None:
    face = face_of(game, card)
    notes = notes_on(game, mind, card)
    prey = odds.by_health[notes.health_step]
    odds.candidates += copies
    prey.count += copies
    odds.worst += copies * notes.if_revealed
    if face.kind == Kind.INFECTED:
        earned, lost = reward(game, mind, game.active, card), penalty(game, mind, card)
        prey.reward += copies * earned
        prey.swing += copies * (earned + lost)
        odds.total_damage += copies * face.damage
        odds.worst -= copies * lost


@rule
def mean_damage(odds: Odds) -> int:
    return odds.total_damage // max(1, odds.candidates)


@rule
def worth_of_exploring(game: Game, mind: Mind, damage: int, from_bottom: bool) -> int:
    threshold = style_of(mind).explore_from
    if threshold > 0:
        short = damage - threshold - _NEVER_MIND_THE_TEXT
        return damage + DAMAGE_STEP if damage >= threshold else short
    odds = odds_of(game, mind, from_bottom)
    total = odds.worths[min(mind.top_step, max(0, damage) // DAMAGE_STEP)]
    return total * odds.share // _CERTAIN + odds.progress


@rule
def worth_of_a_second(game: Game, mind: Mind, odds: Odds, damage: int) -> int:
    """What a second Explore adds to a battle. A search for the best arms asks this many times."""
    memo = odds.pair_worths[max(0, min(DAMAGE_STEPS - 1, damage // DAMAGE_STEP))]
    if memo.version != odds.version:
        memo.version = odds.version
        memo.value = _weigh_a_second(game, mind, odds, max(0, damage))
    return memo.value


@slow_path
def _weigh_a_second(game: Game, mind: Mind, odds: Odds, damage: int) -> int:
    """Where it may be added after the first reveal, it is added only when it pays."""
    if not game.tables.rules.explores_may_be_added:
        one = worth_of_exploring(game, mind, damage, odds.from_bottom)
        return worth_of_several(game, mind, odds, 2, damage) - one
    total = 0
    for step in range(min(mind.top_step, damage // DAMAGE_STEP) + 1):
        prey = odds.by_health[step]
        if prey.count > 0:
            spare, prize = damage - step * DAMAGE_STEP, prey.reward // prey.count
            blow = mean_damage(odds) if step > 0 else 0
            total += prey.count * max(0, worth_of_adding(game, mind, odds, spare, prize, blow))
    return total // max(1, odds.candidates)


@slow_path
def worth_of_adding(game: Game, mind: Mind, odds: Odds, spare: int, prize: int, blow: int) -> int:
    """Of one more reveal, in a battle that is won so far with `spare` damage left over.

    A miss forfeits the `prize` for those already beaten, and they strike with `blow` too.
    """
    misses = 0
    for step in range(spare // DAMAGE_STEP + 1, mind.top_step + 1):
        misses += odds.by_health[step].count
    alone = mean_damage(odds)
    harm = pain(game, mind, game.active, alone + blow) - pain(game, mind, game.active, alone)
    worth = worth_of_exploring(game, mind, spare, odds.from_bottom)
    return worth - (prize + harm) * misses // max(1, odds.candidates)


@slow_path
def worth_of_several(game: Game, mind: Mind, odds: Odds, count: int, damage: int) -> int:
    """Of revealing `count` cards into one battle, treated as drawn with replacement."""
    budget = min(DAMAGE_STEPS - 1, damage // DAMAGE_STEP)
    within = 0
    for step in range(budget + 1):
        within += odds.by_health[step].count if step <= mind.top_step else 0
        odds.chances[step] = _CERTAIN * within // max(1, odds.candidates) if count > 1 else _CERTAIN
    for _ in range(count - 2):
        _add_one_more(mind, odds, budget)
    earned = wins = 0
    for step in range(min(budget, mind.top_step) + 1):
        earned += odds.by_health[step].reward * odds.chances[budget - step]
        wins += odds.by_health[step].count * odds.chances[budget - step]
    whole = _CERTAIN * max(1, odds.candidates)
    lost = pain(game, mind, game.active, count * mean_damage(odds))
    return (count * earned - (whole - wins) * lost) // whole + count * odds.progress


@rule
def _add_one_more(mind: Mind, odds: Odds, budget: int) -> None:
    """`chances[n]` is the chance that the cards so far have at most n steps of health."""
    for total in range(budget, -1, -1):
        chance = 0
        for step in range(min(total, mind.top_step) + 1):
            chance += odds.by_health[step].count * odds.chances[total - step]
        odds.chances[total] = chance // max(1, odds.candidates)
