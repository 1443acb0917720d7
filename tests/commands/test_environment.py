"""The PettingZoo environment."""

from copy import deepcopy

import pytest
from pettingzoo.test import api_test, seed_test

import balance


# The library warns of any observation that is a dict, except in its own board games.
@pytest.mark.filterwarnings("ignore:Observation (space for each agent|is not a NumPy)")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"opponent": "expert", "goal": "compete", "partner": "on"},
        {"mode": "mercenary", "teams": "2v2", "skills": "on"},
        {"mode": "versus", "players": 3},
        {"mode": "outbreak"},
    ],
    ids=lambda options: options.get("mode", "story"),
)
def test_it_passes_the_librarys_own_test(options):
    env = balance.environment(**options)
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    api_test(env, num_cycles=300)


def test_it_passes_the_librarys_test_of_seeds():
    seed_test(lambda: balance.environment(opponent="novice"), num_cycles=50)


def test_the_experts_actions_play_the_sweeps_games_and_earn_its_wins(tmp_path):
    setup = {"scenario": "neophyte", "difficulty": "normal", "inventory": "standard"}
    setup |= {"goal": "compete", "seed": 4}
    games = balance.single_games(balance.sweep(games=2, no_report=True, out=tmp_path, **setup))
    env = balance.environment(**setup)
    for row in games.to_dict("records"):
        env.reset()
        earned = {}
        for agent in env.agent_iter():
            seen, earned[agent], over, _, _ = env.last()
            assert over or seen["action_mask"].sum() == len(env.game.choices)
            env.step(None if over else env.advice())
        assert earned == {"player_1": row["win_1"], "player_2": row["win_2"]}
        assert env.game.outcome.rounds == row["rounds"]


def test_a_deep_copy_goes_its_own_way():
    env = balance.environment(render_mode="ansi")
    env.reset(seed=1)
    before, twin = env.observe("player_1")["observation"], deepcopy(env)
    assert (twin.observe("player_1")["observation"] == before).all()
    twin.step(twin.advice())
    assert (twin.observe("player_1")["observation"] != before).any()
    assert (env.observe("player_1")["observation"] == before).all()


def test_an_action_keeps_its_meaning_and_an_illegal_one_is_refused():
    env, meanings = balance.environment(), {}
    env.reset(seed=1)
    for _ in range(150):
        for action, choice in env.actions.items():
            if choice.verb in ("buy", "play", "explore"):
                assert meanings.setdefault(action, choice) == choice
        env.step(env.advice())
    illegal = int(env.observe(env.agent_selection)["action_mask"].argmin())
    with pytest.raises(balance.InputError, match=f"action {illegal} is not legal"):
        env.step(illegal)
