"""The search and its confirmation, on coins."""

import pytest

import balance
from balance.commands.tune import search
from balance.commands.tune.details import Parameter, Target
from balance.commands.tune.findings import conclusion, tuning_findings
from balance.commands.tune.plan import Tuning
from balance.commands.tune.result import Tuned
from balance.commands.tune.search import estimate, search_and_confirm
from tests.coin_game import CoinGame, CoinOptions, plan_coins, with_odds
from tests.runs.commands import resume_coins


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    usual, folder = search.cache_path, tmp_path_factory.mktemp("cache")
    monkeypatch.setattr(search, "cache_path", lambda *key: folder / usual(*key).name)


class CoinTuning(CoinOptions):
    command = "tune"


def request_for(tmp_path, odds, target, game=None, **options):
    flags = {"games": 2000, "quiet": True, "out": tmp_path, "workers": 1}
    plan = plan_coins(game or CoinGame(), flags | options, CoinTuning)
    goal = [Target("win_rate", target, options.get("margin", 0.03))]

    def cells_of(values):
        return [with_odds(plan.grid.cells[0], *values)]

    parameters = [Parameter("odds", 50, odds, 10)]
    return Tuning(plan, plan.options, "patch", parameters, [goal], cells_of, lambda _: {})


def tune(request):
    return Tuned(balance.open_run(search_and_confirm(request)))


@pytest.mark.parametrize(
    ("odds", "target", "answer", "verdict", "words"),
    [
        ([10, 20, 30], 0.488, 20, "met", "is met by odds = 20"),
        ([40, 50, 60], 0.875, 50, "met", "already met"),
        ([10, 20, 30], 0.9, 30, "out of reach", "widen the range"),
        ([10, 40], 0.6, 40, "out of reach", "between two steps"),
    ],
)
def test_verdicts(tmp_path, odds, target, answer, verdict, words):
    found = tune(request_for(tmp_path, odds, target, margin=0.05))
    assert (found.values, found.verdict) == ({"odds": answer}, verdict)
    assert words in conclusion(found)


def test_the_answer_is_confirmed_on_other_games(tmp_path):
    found = tune(request_for(tmp_path, [10, 20], 0.488, games=200))
    chosen = found.response[found.response["chosen"]].iloc[0]
    assert found.results["games"][0] == 200
    assert chosen["level"] != found.results["level"][0]
    assert found.verdict == "inconclusive" and "more --games" in conclusion(found)


def test_adapting_confirms_over_five_searches(tmp_path):
    request = request_for(tmp_path, [10, 20], 0.488, adapt=True, games=500)
    found = tune(request)
    assert list(found.results["searches"]) == [5, 5]
    played = found.response["games"].sum() + found.results["games"].sum()
    assert estimate(request).total_games == pytest.approx(played, abs=10)


class StoppedCoins(CoinGame):
    """It counts its games, and stops as if by Ctrl+C when it has played enough."""

    played, most = 0, 10**9

    def play(self, prepared, seed, first, count):
        self.played += count
        if self.played > self.most:
            raise KeyboardInterrupt
        return super().play(prepared, seed, first, count)


def test_a_stopped_search_goes_on_from_its_last_pass(tmp_path, capsys):
    game = StoppedCoins()
    request = request_for(tmp_path / "a", [10, 20, 30], 0.488, game, games=500)
    game.most = 3000
    with pytest.raises(KeyboardInterrupt):
        tune(request)
    assert "The same command will go on" in capsys.readouterr().err
    game.played, game.most = 0, 10**9
    resumed = tune(request)
    assert 1000 < game.played <= resumed.response["games"].sum() + 1000 - 2000
    whole = tune(request_for(tmp_path / "b", [10, 20, 30], 0.488, CoinGame("two"), games=500))
    assert whole.response.equals(resumed.response) and whole.results.equals(resumed.results)


@pytest.mark.parametrize(("odds", "end", "bound"), [(0, "level_low", 0), (100, "level_high", 1)])
def test_a_rate_stays_between_0_and_1_and_a_miss_is_not_called_tuned(tmp_path, odds, end, bound):
    found = tune(request_for(tmp_path, [odds], 0.5, games=100))
    assert found.results[end][0] == bound
    assert tuning_findings(found.run).title.endswith("tuning for 50.0%")


def test_an_extended_run_keeps_the_command_of_its_search(tmp_path):
    searched = tune(request_for(tmp_path, [10, 20], 0.488, games=200))
    first = searched.run.record.header.command
    for games in (300, 400):
        found = Tuned(resume_coins(tmp_path, games=games))
        assert found.response.equals(searched.response) and found.results["games"][0] == games
        again = f"balance sweep --resume RUN_DIR --games {games}"
        assert found.run.record.header.command.splitlines() == [first, again]
