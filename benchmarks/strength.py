"""How the bots fare against one another, competing on Neophyte in Majini Rock."""

from balance.analysis.intervals import rate, share
from balance.resident_evil.bots.strategies.book import built_in
from balance.resident_evil.engine.ending import WHOLE_WIN
from balance.resident_evil.simulate import play, prepare
from benchmarks.figures import Figure, interval
from tests.resident_evil.setups import make_setup

BEATS_NOVICE, BEATS_HOMEBODY, UNFINISHED = 0.70, 0.90, 0.01
THRESHOLDS = range(5, 81, 5)
# A threshold is chosen on one seed and scored on another, so that luck is not counted twice.
_SEARCH_SEED, _SEED = 1, 2
_GAMES = 10_000


def bot(name, **changes):
    return built_in(name, make_setup(goal="compete")).model_copy(update=changes)


def homebody():
    """The expert, but waiting for more damage than any hand deals."""
    return bot("expert", explore_from=9999)


def duel(first, second, games, seed=_SEED):
    return play(prepare(make_setup(goal="compete"), [first, second]), seed, 0, games)


def share_of(counts, player="1"):
    total, squares = (
        counts[key].get(player, 0) for key in ("player_share", "player_share_squared")
    )
    return share(total, squares, counts["totals"]["games"], WHOLE_WIN)


def unfinished_rate(counts):
    return rate(counts["ending"]["unfinished"], counts["totals"]["games"])


def best_novice(games):
    def novices_share(novice):
        return share_of(duel(bot("expert"), novice, games, _SEARCH_SEED), "2").value

    return max((bot("novice", explore_from=damage) for damage in THRESHOLDS), key=novices_share)


def measure(scale):
    games = scale(_GAMES)
    expert, novice = bot("expert"), best_novice(scale(_GAMES // 4))
    for name, first, second, target in [
        (
            f"expert against novice exploring from {novice.explore_from}",
            expert,
            novice,
            BEATS_NOVICE,
        ),
        ("expert against a bot that never explores", expert, homebody(), BEATS_HOMEBODY),
        ("novice against random", bot("novice"), bot("random"), 0.5),
    ]:
        won = share_of(duel(first, second, games))
        yield Figure(
            name, interval(won), f"over {target:.0%}", won.low > target, f"{games:,} games"
        )
    left = unfinished_rate(duel(expert, expert, games))
    name, target = "expert's games unfinished", f"under {UNFINISHED:.0%}"
    yield Figure(name, interval(left), target, left.high < UNFINISHED, f"{games:,} games")
