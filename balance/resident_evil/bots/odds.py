"""What an Explore stands to win and lose."""

from balance.compiled.masks import has
from balance.compiled.records import rule, slow_path
from balance.resident_evil.bots.deck import notes_on, policy_of
from balance.resident_evil.bots.learned import opinion_of
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.bots.scratch import DAMAGE_STEP, DAMAGE_STEPS, Odds
from balance.resident_evil.bots.values import combo_gain, cost_of_damage, worth_of_scoring
from balance.resident_evil.engine.ending import WHOLE_WIN, share_by_decorations
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.queries import bottom_of, design_of, top_of
from balance.resident_evil.engine.vocabulary import Kind, Mode

_CERTAIN = 4096
_OVERDUE_DIVISOR = 4
# Larger than any weapon's effect is worth, so that a bot never explores below its threshold.
_BELOW_THRESHOLD = 1000


@rule
def reward(game: Game, bot: Bot, seat: int, card: int) -> int:
    """For defeating an Infected."""
    policy = policy_of(bot)
    design = design_of(game, card)
    if design.boss:
        return reward_for_boss(game, bot, seat, design.decorations)
    earned = policy.kill_worth + policy.decoration_worth * design.decorations
    if game.tables.rules.mode == Mode.MERCENARY:
        earned = worth_of_scoring(game, bot, combo_gain(game, bot, design.decorations))
    return earned + notes_on(game, bot, card).if_defeated


@slow_path
def reward_for_boss(game: Game, bot: Bot, seat: int, decorations: int) -> int:
    """A competing player does not want to end a game that they would lose."""
    policy = policy_of(bot)
    if game.bosses > 1:
        return policy.boss_worth // 2
    if bot.cooperative or not policy.stalls or game.round_number > policy.patience:
        return policy.boss_worth
    share = share_by_decorations(game, seat, decorations)
    return policy.boss_worth * share // WHOLE_WIN if share > 0 else -policy.boss_worth // 2


@rule
def penalty(game: Game, bot: Bot, card: int) -> int:
    """For failing against an Infected."""
    hit = cost_of_damage(game, bot, game.active, design_of(game, card).damage)
    return hit - notes_on(game, bot, card).if_survives


@rule
def worth_of_meeting(game: Game, bot: Bot, card: int, damage: int) -> int:
    """Of exploring into a known card."""
    design = design_of(game, card)
    worth = notes_on(game, bot, card).if_revealed
    if design.kind != Kind.INFECTED:
        return worth
    if damage >= design.health:
        return worth + reward(game, bot, game.active, card)
    return worth - penalty(game, bot, card)


@rule
def odds_of(game: Game, bot: Bot, from_bottom: bool) -> Odds:
    odds = bot.bottom_odds[bot.seat] if from_bottom else bot.odds[bot.seat]
    fresh = odds.mansion_changes == game.mansion_changes and odds.turn == game.turn.serial
    if not (fresh and odds.health == game.players[game.active].health):
        _refresh(game, bot, odds, from_bottom)
    return odds


@slow_path
def _refresh(game: Game, bot: Bot, odds: Odds, from_bottom: bool) -> None:
    odds.version += 1
    odds.turn = game.turn.serial
    odds.mansion_changes = game.mansion_changes
    if not (_worths_are_unchanged(game, bot, odds, from_bottom) and _catch_up(game, bot, odds)):
        _work_out(game, bot, odds)
    odds.taken = game.taken.count
    odds.share = _CERTAIN // max(1, odds.candidates)
    odds.progress = _progress(game, bot)
    worth, least = odds.worst, 0
    for step in range(bot.notes.top_step + 1):
        swing = odds.by_health[step].swing
        worth, least = worth + swing, min(least, swing)
        odds.worths[step] = worth
    odds.rising = least == 0


@rule
def _worths_are_unchanged(game: Game, bot: Bot, odds: Odds, from_bottom: bool) -> bool:
    """Whether each candidate is worth what it was. Also notes what that depends on."""
    explorer = game.players[game.active]
    boss_reward = reward_for_boss(game, bot, game.active, bot.notes.boss_decorations)
    same = odds.explorer == game.active and odds.boss_reward == boss_reward
    same = same and odds.health == explorer.health and odds.max_health == explorer.max_health
    same = same and odds.mansion_reorders == game.mansion_reorders
    odds.explorer, odds.boss_reward = game.active, boss_reward
    odds.health, odds.max_health = explorer.health, explorer.max_health
    odds.mansion_reorders, odds.from_bottom = game.mansion_reorders, from_bottom
    return same and bot.notes.steady_rewards and not (from_bottom or explorer.turned)


@rule
def _catch_up(game: Game, bot: Bot, odds: Odds) -> bool:
    """Remove the candidates that have been taken. Returns whether the top card is one."""
    for index in range(odds.taken, game.taken.count):
        card = game.taken.cards[index]
        if odds.counted[card] == odds.listing:
            odds.counted[card] = 0
            _add_candidates(game, bot, odds, card, -1)
    return odds.counted[top_of(game.mansion)] == odds.listing


@slow_path
def _work_out(game: Game, bot: Bot, odds: Odds) -> None:
    """The next card is the one seen there, or else any unseen card of its batch."""
    mansion = game.mansion
    first = bottom_of(mansion) if odds.from_bottom else top_of(mansion)
    odds.listing += 1
    odds.candidates = odds.total_damage = odds.worst = 0
    for step in range(bot.notes.top_step + 1):
        group = odds.by_health[step]
        group.count = group.reward = group.swing = 0
    if has(game.cards[first].seen_by, bot.seat):
        odds.counted[first] = odds.listing
        _add_candidates(game, bot, odds, first, 1)
    else:
        _add_batch(game, bot, odds, game.cards[first].batch)


@rule
def _progress(game: Game, bot: Bot) -> int:
    """Any Explore brings the boss nearer, which matters more as the clock runs down."""
    policy, clock = policy_of(bot), game.tables.rules.round_limit
    if policy.learned:
        worth = opinion_of(game, bot).explore_worth
    else:
        elapsed = min(game.round_number, clock)
        worth = policy.progress_worth + policy.haste * elapsed * elapsed // (clock * clock)
    # In the end any risk beats waiting for a hand that the deck cannot deal.
    overdue = max(0, game.round_number - policy.patience)
    return worth + overdue + overdue * overdue // _OVERDUE_DIVISOR


@rule
def _add_batch(game: Game, bot: Bot, odds: Odds, batch: int) -> None:
    """Copies are counted first, so that each design is weighed once."""
    designs = 0
    for index in range(game.mansion.count):
        card = game.mansion.cards[index]
        instance = game.cards[card]
        if instance.batch == batch and not has(instance.seen_by, bot.seat):
            odds.counted[card] = odds.listing
            odds.samples[designs] = card
            designs += bot.copies[instance.design] == 0
            bot.copies[instance.design] += 1
    for index in range(designs):
        design = game.cards[odds.samples[index]].design
        _add_candidates(game, bot, odds, odds.samples[index], bot.copies[design])
        bot.copies[design] = 0


@rule
def _add_candidates(game: Game, bot: Bot, odds: Odds, card: int, copies: int) -> None:
    design = design_of(game, card)
    notes = notes_on(game, bot, card)
    group = odds.by_health[notes.health_step]
    odds.candidates += copies
    group.count += copies
    odds.worst += copies * notes.if_revealed
    if design.kind == Kind.INFECTED:
        earned, lost = reward(game, bot, game.active, card), penalty(game, bot, card)
        group.reward += copies * earned
        group.swing += copies * (earned + lost)
        odds.total_damage += copies * design.damage
        odds.worst -= copies * lost


@rule
def mean_damage(odds: Odds) -> int:
    return odds.total_damage // max(1, odds.candidates)


@rule
def worth_of_exploring(game: Game, bot: Bot, damage: int, from_bottom: bool) -> int:
    threshold = policy_of(bot).explore_from
    if threshold > 0:
        short = damage - threshold - _BELOW_THRESHOLD
        return damage + DAMAGE_STEP if damage >= threshold else short
    odds = odds_of(game, bot, from_bottom)
    total = odds.worths[min(bot.notes.top_step, max(0, damage) // DAMAGE_STEP)]
    return total * odds.share // _CERTAIN + odds.progress


@rule
def worth_of_a_second(game: Game, bot: Bot, odds: Odds, damage: int) -> int:
    """What a second Explore adds to a battle. Cached, as each loadout asks it."""
    memo = odds.pair_worths[max(0, min(DAMAGE_STEPS - 1, damage // DAMAGE_STEP))]
    if memo.version != odds.version:
        memo.version = odds.version
        memo.value = _weigh_a_second(game, bot, odds, max(0, damage))
    return memo.value


@slow_path
def _weigh_a_second(game: Game, bot: Bot, odds: Odds, damage: int) -> int:
    """Where it may be added after the first reveal, it is added only when it pays."""
    if not game.tables.rules.explores_may_be_added:
        one = worth_of_exploring(game, bot, damage, odds.from_bottom)
        return worth_of_several(game, bot, odds, 2, damage) - one
    total = 0
    for step in range(min(bot.notes.top_step, damage // DAMAGE_STEP) + 1):
        group = odds.by_health[step]
        if group.count > 0:
            spare, prize = damage - step * DAMAGE_STEP, group.reward // group.count
            hit = mean_damage(odds) if step > 0 else 0
            total += group.count * max(0, worth_of_adding(game, bot, odds, spare, prize, hit))
    return total // max(1, odds.candidates)


@slow_path
def worth_of_adding(game: Game, bot: Bot, odds: Odds, spare: int, prize: int, hit: int) -> int:
    """Of one more reveal, in a battle that is won so far with `spare` damage left over.

    A miss forfeits the `prize` for those already beaten, and they strike with `hit` too.
    """
    misses = 0
    for step in range(spare // DAMAGE_STEP + 1, bot.notes.top_step + 1):
        misses += odds.by_health[step].count
    alone = mean_damage(odds)
    harm = cost_of_damage(game, bot, game.active, alone + hit) - cost_of_damage(
        game, bot, game.active, alone
    )
    worth = worth_of_exploring(game, bot, spare, odds.from_bottom)
    return worth - (prize + harm) * misses // max(1, odds.candidates)


@slow_path
def worth_of_several(game: Game, bot: Bot, odds: Odds, count: int, damage: int) -> int:
    """Of revealing `count` cards into one battle, treated as drawn with replacement."""
    budget = min(DAMAGE_STEPS - 1, damage // DAMAGE_STEP)
    within = 0
    for step in range(budget + 1):
        within += odds.by_health[step].count if step <= bot.notes.top_step else 0
        odds.chances[step] = _CERTAIN * within // max(1, odds.candidates) if count > 1 else _CERTAIN
    for _ in range(count - 2):
        _add_one_more(bot, odds, budget)
    earned = wins = 0
    for step in range(min(budget, bot.notes.top_step) + 1):
        earned += odds.by_health[step].reward * odds.chances[budget - step]
        wins += odds.by_health[step].count * odds.chances[budget - step]
    whole = _CERTAIN * max(1, odds.candidates)
    lost = cost_of_damage(game, bot, game.active, count * mean_damage(odds))
    return (count * earned - (whole - wins) * lost) // whole + count * odds.progress


@rule
def _add_one_more(bot: Bot, odds: Odds, budget: int) -> None:
    """`chances[n]` is the chance that the cards so far have at most n steps of health."""
    for total in range(budget, -1, -1):
        chance = 0
        for step in range(min(total, bot.notes.top_step) + 1):
            chance += odds.by_health[step].count * odds.chances[total - step]
        odds.chances[total] = chance // max(1, odds.candidates)
