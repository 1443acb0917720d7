"""A learned bot's play as a buy list, for a report, with how much that list loses."""

from pydantic import TypeAdapter

from balance.compiled.cache import cache_path, read_cached, write_cached
from balance.compiled.jobs import run_games
from balance.resident_evil.bots.policy.strategy import LearnedStrategy, Strategy
from balance.resident_evil.engine.ending import WHOLE_WIN
from balance.resident_evil.engine.vocabulary import Ending
from balance.resident_evil.learning.buy_list import imitation, polished
from balance.resident_evil.learning.practice import Batch, Practice, Problem, learning_digest
from balance.resident_evil.simulator.kernel import kernel
from balance.resident_evil.simulator.simulate import Prepared, prepare
from balance.stats.intervals import Estimate, wilson

# Few, since every run makes a list for each of its scenarios. `evolve` takes far more.
POLISHING_GAMES, SCORING_GAMES = 2_500, 600
# Users' seeds are never negative, so no figure of the results comes from these games.
_SCORING_SEED = -2
_ADVICE = TypeAdapter(tuple[Strategy, str])


def advice_from(prepared: Prepared, player: int) -> tuple[Strategy, str]:
    """For a player with a learned strategy: the list, and a sentence on what it loses."""
    setup, strategies = prepared.setup, prepared.strategies
    learned = strategies[player]
    assert isinstance(learned, LearnedStrategy)
    ours = [each for each in setup.side_of(player) if strategies[each] == learned]
    fixed = {each: strategy for each, strategy in enumerate(strategies) if each not in ours}
    practice = Practice(Problem(setup, fixed))
    ids = [card.id for card in prepared.cards]
    key = learning_digest(), practice.digest(), ids, learned, POLISHING_GAMES, SCORING_GAMES
    path = cache_path(repr(key).encode(), "advice")
    if saved := read_cached(path):
        return _ADVICE.validate_json(saved)
    batch = Batch(seed=0, first=0, games=POLISHING_GAMES)
    listed = polished(practice, [imitation(practice, learned, batch.seed)], learned, batch)
    following = prepare(setup, [fixed.get(each, listed) for each in range(len(strategies))])
    scores = _score(following, player), _score(prepared, player)
    advice = listed, loss_in_words(*scores, SCORING_GAMES, setup.is_to_clear)
    write_cached(path, _ADVICE.dump_json(advice))
    return advice


def _score(prepared: Prepared, player: int) -> Estimate:
    tally = run_games(kernel(), prepared.job, _SCORING_SEED, 0, SCORING_GAMES).tally
    if prepared.setup.is_to_clear:
        wins: float = sum(tally.lengths[Ending.WIN].games)
    else:
        wins = sum(tally.player_shares[p].total for p in prepared.setup.side_of(player)) / WHOLE_WIN
    return wilson(wins / SCORING_GAMES, SCORING_GAMES)


def loss_in_words(listed: Estimate, learned: Estimate, games: int, is_to_clear: bool) -> str:
    ours, theirs = (f"{e.value:.0%} [{e.low:.0%}, {e.high:.0%}]" for e in (listed, learned))
    points = round(100 * (learned.value - listed.value))
    loss = f"about {points} points" if listed.high < learned.low else "little, if anything"
    return (
        f"This sums up a bot that also weighs its deck, its health and the clock. Following it "
        f"loses {loss}: in {games:,} games it {'won' if is_to_clear else 'took a win share of'} "
        f"{ours}, where the bot {'won' if is_to_clear else 'took'} {theirs}."
    )
