"""Whole games, on the kernel with bounds checks."""

import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from balance.compiled.kernel import build_sources
from balance.compiled.records import copy_record
from balance.core.cells import add_counts
from balance.zombicide.content.catalog import THREATS, make_setup, rulings, shipped_quests
from balance.zombicide.engine import choices, rounds
from balance.zombicide.engine.vocabulary import KINDS, Ending, Event, Kind, Pile, Verb
from balance.zombicide.simulator import simulate
from balance.zombicide.simulator.kernel import Task, kernel_sources, run
from balance.zombicide.simulator.simulate import QuestSimulator
from tests.zombicide.position import TOWN, checked_kernel, dealt

OTHER_RULINGS = {name: list(ruling.values)[-1] for name, ruling in rulings().items()}
QUESTS = list(shipped_quests())


@pytest.fixture(autouse=True)
def _check_bounds(monkeypatch):
    monkeypatch.setattr(simulate, "kernel", checked_kernel)


def _play(games, *setup):
    return QuestSimulator(make_setup(*setup)).play(1, 0, games)


def _mask(flags):
    return sum(1 << int(number) for number in np.flatnonzero(flags))


def _check_figures(game):
    board, zones = game.board, game.board.zones
    assert (zones["zombies"] >= 0).all() and (board.reserve >= 0).all()
    assert (zones["zombies"].sum(0) + board.reserve == game.tables.zombie_types["miniatures"]).all()
    assert (zones["zombies"].sum(1) == zones["crowd"]).all() and not zones["arrived"].any()
    assert [_mask(zones["zombies"][:, kind]) for kind in range(KINDS)] == list(board.zones_of)
    assert board.infested == _mask(zones["crowd"])
    assert board.spawn_zones == _mask(zones["spawn_tokens"] > 0)
    assert board.zones_of[Kind.DRAGON] & ~game.tables.quest.centres == 0
    assert zones["bile"].sum() + board.bile_tokens == game.tables.rules.bile_tokens


def _check_survivors(game):
    team = game.survivors[: game.tables.team_size]
    alive = [seat for seat in range(len(team)) if game.living >> seat & 1]
    assert game.board.zones["survivors"].sum() == game.living
    assert game.board.history.deaths == len(team) - len(alive)
    for survivor in team[alive]:
        assert game.board.zones["survivors"][survivor["zone"]] >> survivor["seat"] & 1
        assert 0 <= survivor["wounds"] < 3 and survivor["actions"] >= 0
        assert survivor["level"] == (survivor["xp"] >= game.tables.rules.level_xp).sum() - 1
        assert int(survivor["skills"]).bit_count() == survivor["level"] + 1


def _check_cards(game):
    def cards_in(deck):
        return [c for pile in (deck.face_down, deck.discards) for c in pile.cards[: pile.count]]

    carried = game.survivors["gear"]["slots"][: game.tables.team_size].ravel()
    cards = [*cards_in(game.hidden.equipment), *carried[carried > 0]]
    searchable = np.flatnonzero(game.tables.cards["pile"][: game.tables.card_count] == Pile.SEARCH)
    assert len(set(cards)) == len(cards) and set(searchable[1:]) <= set(cards)
    assert sorted(cards_in(game.hidden.zombies)) == list(range(game.tables.zombie_card_count))


@pytest.mark.parametrize("bot", ["random", "expert"])
@pytest.mark.parametrize("quest", [*QUESTS, TOWN], ids=[*QUESTS, "town"])
def test_invariants_hold_after_every_round(quest, bot):
    for survivors, chosen in ((6, {}), (3, OTHER_RULINGS)):
        job = QuestSimulator(make_setup(quest, THREATS, survivors, bot, chosen)).job
        for number in range(5):
            job.task, job.first = Task.DEAL, number
            while job.task == Task.DEAL or job.game.board.ending == Ending.NOT_YET:
                checked_kernel()(job)
                job.task = Task.PLAY_ROUND
                assert not job.game.illegal
                _check_figures(job.game), _check_survivors(job.game), _check_cards(job.game)


@pytest.mark.parametrize("bot", ["random", "novice", "expert"])
@pytest.mark.parametrize("survivors", [1, 2, 6])
def test_no_bot_breaks_a_rule_or_a_bound(bot, survivors):
    for quest in QUESTS:
        for chosen in ({}, OTHER_RULINGS):
            assert _play(60, quest, THREATS, survivors, bot, chosen)["totals"]["games"] == 60


def test_random_play_takes_every_sort_of_action():
    job = QuestSimulator(make_setup(TOWN | {"start": "d"}, THREATS, 6, "random")).job
    verbs, job.game.log.on = set(), True
    for _ in range(40):
        job.count, job.game.log.count = 10, 0
        checked_kernel()(job)
        events = job.game.log.events[: job.game.log.count]
        verbs |= set(events["what"][events["event"] == Event.ACTION])
    assert not job.game.illegal and verbs == set(Verb)


def test_the_kernel_does_check_bounds():
    job = dealt(make_setup(TOWN))
    job.task, job.game.survivors["zone"] = Task.PLAY_ROUND, 1000
    with pytest.raises(IndexError):
        checked_kernel()(job)


def test_the_cache_key_covers_all_that_the_kernel_imports():
    script = """
import sys, balance.zombicide.simulator.kernel
ours = [module for name, module in sys.modules.items() if name.startswith("balance.")]
print(*(module.__file__ for module in ours), sep="\\n")
"""
    lines = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    files = {Path(line) for line in lines if not line.endswith("__init__.py")}
    assert Path(rounds.__file__) in files and files <= {*kernel_sources(), *build_sources()}


def test_counts_do_not_depend_on_how_games_are_batched():
    simulator, pieces = QuestSimulator(make_setup("the-black-book", THREATS)), {}
    for first in range(0, 60, 3):
        add_counts(pieces, simulator.play(7, first, 3))
    assert pieces == simulator.play(7, 0, 60) != simulator.play(8, 0, 60)


@pytest.mark.filterwarnings("ignore:overflow")
def test_the_uncompiled_source_plays_the_same_round():
    job = dealt(make_setup("the-shepherds", THREATS, 3))
    job.task = Task.PLAY_ROUND
    checked_kernel()(job)
    plain = copy_record(job)
    checked_kernel()(job), run(plain)
    assert plain.game.board == job.game.board and (plain.game.survivors == job.game.survivors).all()


def _all_but_the_answer(game):
    """`paths` is left out too, since it is only a cache."""
    skipped = ("bot", "action", "own_layout", "partner_layout", "paths", "log")
    return {name: game[name].tobytes() for name in game.dtype.names if name not in skipped}


@pytest.mark.filterwarnings("ignore:overflow")
@pytest.mark.parametrize("bot", ["random", "expert"])
def test_deciding_changes_nothing_but_the_answer(bot, monkeypatch):
    called = set()

    def watch(module, name):
        decide = getattr(module, name)

        def watched(game, *arguments):
            before = _all_but_the_answer(game)
            result = decide(game, *arguments)
            assert _all_but_the_answer(game) == before, name
            called.add(name)
            return result

        monkeypatch.setattr(module, name, watched)

    action = "choose_at_random" if bot == "random" else "choose_action"
    watch(rounds, "prepare_turn"), watch(rounds, action)
    watch(choices, "answer"), watch(choices, "lay_out")
    job = QuestSimulator(make_setup("the-shepherds", THREATS, 3, bot)).job
    job.seed, job.count = 1, 1
    run(job)
    assert called == {"prepare_turn", action, "answer", "lay_out"}


def test_a_game_that_reaches_the_cap_is_unfinished():
    simulator = QuestSimulator(make_setup("the-shepherds"))
    simulator.job.game.tables.rules.round_cap = 1
    counts = simulator.play(1, 0, 20)
    assert counts["ending"]["unfinished"] == counts["totals"]["capped"] == 20


def _until_chance_matters(job):
    """The events of the next round, up to the first that may depend on something hidden."""
    job.game.log.on, job.game.log.count = True, 0
    checked_kernel()(job)
    events = job.game.log.events[: job.game.log.count].tolist()
    open_verbs = (Verb.MOVE, Verb.PASS, Verb.TRADE, Verb.RELOAD, Verb.CHARGE, Verb.MOVE_BALLISTA)
    for number, (event, _, _, verb, _) in enumerate(events):
        if event == Event.ZOMBIE_PHASE or (event == Event.ACTION and verb not in open_verbs):
            return events[: number + 1]
    return events


@pytest.mark.parametrize("quest", QUESTS)
def test_bots_see_nothing_hidden(quest):
    rng, compared = np.random.default_rng(1), 0
    for number in range(8):
        job = dealt(make_setup(quest, THREATS), number)
        job.task = Task.PLAY_ROUND
        while job.game.board.ending == Ending.NOT_YET:
            other = copy_record(job)
            hidden = other.game.hidden
            hidden.dice.state = hidden.chance.state = rng.integers(2**62)
            for deck in (hidden.equipment, hidden.zombies):
                rng.shuffle(deck.face_down.cards[: deck.face_down.count])
            rng.shuffle(hidden.secrets)
            assert _until_chance_matters(other) == _until_chance_matters(job)
            compared += 1
    assert compared > 40


@pytest.mark.parametrize("quest", QUESTS)
def test_the_expert_clearly_beats_the_novice(quest):
    games = 600
    expert, novice = (_play(games, quest, (), 6, bot)["ending"] for bot in ("expert", "novice"))
    # Ten points is over three standard errors of the difference.
    assert expert["win"] - novice["win"] > games / 10
    assert expert["unfinished"] < games / 100
    assert quest != "the-shepherds" or expert["win"] >= games / 2


def test_the_expert_uses_dragon_fire_and_the_ballista_and_hunts():
    expert, novice = (_play(100, "the-shepherds", THREATS, 6, bot) for bot in ("expert", "novice"))
    for name in ("dragon_fires", "ballista_shots"):
        assert expert["totals"][name] > novice["totals"][name] == 0
    for name in ("necromancers_killed", "dragons_driven_off"):
        assert expert["totals"][name] > novice["totals"][name] > 0
    armored = _play(100, "the-shepherds", THREATS, 6, "novice", {"vulnerability": "ballista-only"})
    assert armored["totals"]["dragons_driven_off"] == 0


@pytest.mark.parametrize("quest", QUESTS)
def test_a_hit_on_the_dragon_earns_a_vault_weapon_while_one_is_left(quest):
    simulator, rewards = QuestSimulator(make_setup(quest, ("dragon",))), 0
    for number in range(20):
        left = {"Inferno", "Orcish Crossbow"}
        for line, following in pairwise(simulator.replay(1, number)):
            if left and (hit := re.match(r"    (.+) drives the Dragon off", line)):
                assert following in [f"    {hit[1]} gets {weapon}." for weapon in left]
                rewards += 1
            left -= {weapon for weapon in left if line.endswith(f" gets {weapon}.")}
    assert rewards > 0


@pytest.mark.parametrize("bot", ["random", "expert"])
def test_a_replay_tells_the_game_that_was_counted(bot):
    simulator = QuestSimulator(make_setup("big-game-hunting", THREATS, 6, bot))
    for number in range(5):
        story, counts = simulator.replay(1, number), simulator.play(1, number, 1)
        assert story[0] == story[-1]
        assert story[-1].endswith(f"in round {counts['totals']['rounds']}.")
        assert (
            sum(bool(re.match("    .* dies in ", x)) for x in story) == counts["totals"]["deaths"]
        )
