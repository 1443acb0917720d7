"""Python functions as bots, `balance.start`, and what a run keeps of their games."""

import random
from functools import partial

import pandas as pd
import pytest

import balance
from balance import InputError

ONE_CELL = {"scenario": "neophyte", "difficulty": "hard", "inventory": "standard"}
NAMES = ["bot", "opponent"]


def sweep(folder, **options):
    usual = {"games": 30, "no_report": True, "quiet": True, "out": folder}
    return balance.sweep(**usual | options)


def defer(game):
    return None


def parrot(game):
    """Looks at all there is, and then gives the expert's answer as its own."""
    assert game.view.me.seat and game.question
    return str(game.advice())


def erratic(game):
    """Nothing could repeat its games but the answers that a run stores."""
    return random.SystemRandom().choice(game.choices) if game.view.round == 3 else None


@pytest.mark.parametrize(
    "setup",
    [
        ONE_CELL,
        {"mode": "mercenary", "scenario": "neophyte", "teams": "2v2", "skills": "on"},
        {"mode": "versus", "scenario": "neophyte", "inventory": "standard", "opponent": "casual"},
        ONE_CELL | {"mode": "outbreak", "difficulty": "normal", "partner": "on", "goal": "compete"},
    ],
    ids=["story", "mercenary", "versus", "outbreak"],
)
def test_a_bot_that_always_defers_gives_exactly_the_experts_results(setup, tmp_path):
    expert = sweep(tmp_path / "expert", bot="expert", **setup)
    own = sweep(tmp_path / "own", bot=defer, **setup)
    assert set(own.results["bot"]) == {"defer"}
    assert own.record.counts == expert.record.counts
    pd.testing.assert_frame_equal(
        own.results.drop(columns=NAMES), expert.results.drop(columns=NAMES)
    )


def test_looking_and_repeating_the_advice_changes_nothing_either(tmp_path):
    run = sweep(tmp_path, bot=["expert", parrot], games=4, **ONE_CELL)
    assert run.record.counts[0] == run.record.counts[1]


def test_its_answers_are_played_and_only_for_its_own_seat(tmp_path):
    def idle(game):
        return "end turn" if "end turn" in game.choices else None

    run = sweep(tmp_path, opponent=idle, goal="compete", **ONE_CELL)
    games = balance.single_games(run)
    assert (games["score_2"] == 0).all() and (games["score_1"] > 0).all()


def test_functions_and_objects_are_named_and_meet_in_a_ladder_and_a_comparison(tmp_path):
    class Mine:
        def __call__(self, game):
            return None

    def expert(game):
        return None

    small = {"games": 4, "no_report": True, "quiet": True}
    bots = [Mine(), expert, lambda game: None, partial(defer), "novice"]
    ladder = balance.ladder(bot=bots, out=tmp_path / "ladder", **small)
    played = set(ladder.run.results["bot"]) | set(ladder.run.results["opponent"])
    assert played == {"Mine", "expert-2", "lambda", "defer", "novice"}
    found = balance.compare(bot=["expert", defer], out=tmp_path / "compare", **small, **ONE_CELL)
    assert list(found.results["difference"]) == [0]
    assert balance.replay(found) == balance.replay(found.run.folder)


def test_a_lambda_plays_in_other_processes(tmp_path):
    options = {"bot": lambda game: game.choices[-1] if game.view.round < 3 else None, "games": 4}
    here = sweep(tmp_path / "threads", **options, **ONE_CELL)
    there = sweep(tmp_path / "processes", backend="processes", **options, **ONE_CELL)
    assert here.record.counts == there.record.counts


def test_a_run_replays_its_very_games_without_the_function(tmp_path):
    run = sweep(tmp_path, bot=erratic, no_report=False, **ONE_CELL)
    games, (row,) = balance.single_games(run), run.results.to_dict("records")
    assert games["rounds"].mean() == pytest.approx(row["mean_rounds"])
    assert (games["ending"] == "win").mean() == pytest.approx(row["win_rate"])
    story = balance.replay(run, number=7, explain=True)
    assert f"round {games['rounds'][7]}" in story[1]
    assert any("The expert would choose" in line for line in story)
    assert "A Python function of your own" in run.page.read_text("utf-8")
    with pytest.raises(InputError, match="cannot keep a Python function"):
        balance.sweep(resume=tmp_path, games=60)


def test_a_bot_may_look_ahead_in_copies_and_its_games_repeat(tmp_path):
    def searcher(game):
        if game.view.round > 1 or "end turn" not in game.choices:
            return None

        def rounds(choice):
            twin = game.copy()
            twin.choose(choice)
            return twin.play_out().rounds

        return min(game.choices[:2], key=rounds)

    first, second = (sweep(tmp_path / name, bot=searcher, games=3, **ONE_CELL) for name in "ab")
    assert first.record.counts == second.record.counts


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda game: "buy the boss", "the bot lambda, in game 0: 'buy the boss' is not a legal"),
        (lambda game: 0, "0 is not a legal answer for P1 in round 1"),
        (lambda game: game.choose(None), "cannot move the real game on"),
        (lambda game: game.play_out(), "cannot move the real game on"),
        (object(), "--bot: this object won't do.*__call__"),
    ],
)
def test_a_bad_bot_gets_one_clear_message(bot, message, tmp_path):
    with pytest.raises(InputError, match=message) as raised:
        sweep(tmp_path / "run", bot=bot, **ONE_CELL)
    assert "--resume" not in str(raised.value)


def test_a_bots_own_exception_is_passed_on(tmp_path):
    with pytest.raises(ZeroDivisionError) as raised:
        sweep(tmp_path, bot=lambda game: 1 / 0, **ONE_CELL)
    assert raised.value.__notes__ == ["The bot lambda was playing game 0."]


def test_a_function_is_refused_where_it_would_not_be_called():
    with pytest.raises(InputError, match="but not in evolve"):
        balance.evolve(opponent=defer)
    with pytest.raises(InputError, match="tuned practises"):
        balance.sweep(bot="tuned", opponent=defer, dry_run=True)
    with pytest.raises(InputError, match="Speed Mini-Game bot 'defer'"):
        balance.sweep(mode="speed", bot=defer, games=1)


def test_following_the_advice_plays_that_game_of_the_sweep(tmp_path):
    games = balance.single_games(sweep(tmp_path, seed=9, games=4, **ONE_CELL))
    game, movers = balance.start(seed=9, number=3, **ONE_CELL), set()
    while not game.over:
        movers.add(game.view.me.seat)
        game.choose(game.advice())
    assert movers == {"P1", "P2"}
    assert game.outcome.row().items() <= games.iloc[3].to_dict().items()
    assert game.choices == []
    with pytest.raises(InputError, match="the game is over"):
        game.choose(None)


@pytest.mark.parametrize(
    ("options", "seats"),
    [
        ({"opponent": "novice"}, {"P1"}),
        ({"opponent": defer}, {"P1"}),
        ({"play_as": "P2", "character": "Hunk"}, {"P2"}),
        ({"players": 3, "play_as": ["P1", "P3"], "bot": "novice"}, {"P1", "P3"}),
    ],
)
def test_bots_play_the_seats_that_are_not_yours(options, seats):
    game, movers = balance.start(**options), set()
    assert "character" not in options or game.view.me.card.name == "Hunk"
    while game.view.round < 3:
        movers.add(game.view.me.seat)
        game.choose(None)
    assert movers == seats


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"difficulty": "easy,hard"}, "--difficulty: balance start plays one set-up"),
        ({"mode": "speed"}, "Speed Mini-Game"),
        ({"game": "zombicide"}, "plays only resident-evil"),
        ({"play_as": "P3"}, "--play-as: .*P3"),
        ({"games": 5}, "--games: a single game has no use for it"),
    ],
)
def test_start_refuses(options, message):
    with pytest.raises(InputError, match=message):
        balance.start(**options)
