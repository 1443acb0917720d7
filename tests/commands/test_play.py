"""`balance play`: whole games in a pseudo-terminal, and then each of its commands."""

import json
import re
import sys

import pytest
from typer.testing import CliRunner

import balance
from balance import InputError
from balance.cli.commands import app
from balance.commands.play import review
from balance.commands.play.game_in_play import open_game
from balance.commands.play.options import PlayOptions
from balance.resident_evil.stepping.live_game import Game
from tests.resident_evil.position import Position, Seat
from tests.resident_evil.stepping.games import at

HAWK = "Custom Lightning Hawk"


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(review, "_PASSES", ((4, 2), (20, 2)))


def play(flags, *typed):
    text = "".join(f"{line}\n" for line in typed)
    result = CliRunner().invoke(app, ["play", *flags.split()], input=text, catch_exceptions=False)
    assert result.exit_code == 0
    return " ".join(result.stdout.split())


def opened(**options):
    return open_game(PlayOptions.parse(options))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
@pytest.mark.parametrize(
    "flags",
    [
        "--partner on",
        "--mode mercenary --skills on",
        "--mode versus --play-as all --inventory custom",
        "--mode outbreak --opponent novice",
    ],
)
def test_a_whole_game_in_a_terminal(flags):
    import pexpect

    command = ["-m", "balance", "play", "--seed", "2", "--budget", "200", *flags.split()]
    child = pexpect.spawn(
        sys.executable, command, encoding="utf-8", timeout=300, dimensions=(50, 400)
    )
    child.delaybeforesend, moves = None, 0
    while (met := child.expect(["\n> $", "press Enter. $", pexpect.EOF])) < 2:
        if met == 1:
            child.sendline()
            continue
        moves += 1
        if re.search("Round 1[ :]", child.before) and "end turn" in child.before:
            child.sendline("end")
        elif moves > 60:
            child.sendline("auto")
        else:
            child.sendline("hint")
            child.expect(r"would choose: (.*?)\. (It|That|Nothing|This) .*\n> $")
            child.sendline(child.match[1])
    child.close()
    assert child.exitstatus == 0, child.before
    assert moves > 30
    assert "Final deck" in child.before
    assert re.search(r'Round 1: \w+ chose "end turn", and the expert', child.before)


def test_undo_takes_back_a_move_or_a_whole_auto():
    game = opened(seed=3)
    first = Game(game.stepper).view
    game.choose("play all ammo")
    second = Game(game.stepper).view
    game.leave_turn_to_expert()
    assert game.stepper.game.turn.number > 1
    game.undo()
    assert Game(game.stepper).view == second != first
    assert game.undo() == ["play all ammo"] and Game(game.stepper).view == first
    with pytest.raises(InputError, match="no move"):
        game.undo()


def test_a_game_goes_on_from_its_file_without_its_house_rules_file(tmp_path):
    rules = tmp_path / "cheap.toml"
    rules.write_text('[[card]]\nname = "Hunting Bow"\ncost = 10\n')
    moves = "all", "buy bow", "auto", "auto"
    whole = play("--seed 3 --rules cheap.toml --save whole.json", *moves, "log")
    assert "--resume part.json" in play("--seed 3 --rules cheap.toml --save part.json", *moves[:2])
    rules.unlink()
    resumed = play("--resume part.json", *moves[2:], "log")
    assert "buys Hunting Bow for 10" in whole
    assert resumed.rpartition("P1 is ")[2].replace("part", "whole") == whole.rpartition("P1 is ")[2]


def test_mistakes_at_the_prompt_cost_nothing(tmp_path):
    (tmp_path / "taken").write_text("mine")
    typed = (
        "banana",
        "99",
        "²",
        "play",
        "undo",
        "show nothing",
        "save taken",
        "[/bold]",
        "show hawk",
    )
    printed = play("--seed 3 --save game.json", *typed, "help", "market", "mansion", "deck", "look")
    for words in ("is no choice now", "Type a number from 1 to", "Type more of it", "no move of"):
        assert words in printed
    assert "aken already exists" in printed and (tmp_path / "taken").read_text() == "mine"
    assert "ammo 40, damage 40" in printed
    assert json.loads((tmp_path / "game.json").read_text())["moves"] == []


def test_a_file_that_cannot_be_resumed_says_why(tmp_path):
    play("--seed 3 --save game.json", "all")
    table = json.loads((tmp_path / "game.json").read_text())
    for text, message in [
        (json.dumps(table | {"digest": "other"}), "another version"),
        (json.dumps(table | {"moves": [["buy the boss"]]}), "'buy the boss' is not legal"),
        (json.dumps(table)[:500], "not a saved game"),
        ("[]", "not a saved game"),
    ]:
        (tmp_path / "bad.json").write_text(text)
        with pytest.raises(InputError, match=message):
            opened(resume="bad.json")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"resume": "none.json"}, "cannot read none.json"),
        ({"resume": "none.json", "seed": 4}, "remove --seed"),
        ({"save": "."}, "already exists"),
        ({"round": 20}, "The clock is --rounds"),
        ({"replay": "."}, "not a run folder"),
    ],
)
def test_play_refuses(options, message):
    with pytest.raises(InputError, match=message):
        opened(**options)


@pytest.mark.parametrize("bot", ["expert", "novice"])
def test_a_replay_is_taken_over_as_it_stood(bot):
    setup = {"scenario": "neophyte", "difficulty": "normal", "inventory": "standard"}
    run = balance.sweep(bot=bot, games=4, no_report=True, out="run", **setup)
    story = balance.replay(run, number=3)
    game = Game(opened(replay="run", number=3, round=6).stepper)
    # In game 3 player 1 sits second.
    assert (game.view.round, game.view.me.seat) == (6, "P2")
    turn = next(at for at, line in enumerate(story) if line.startswith("Round 6, P2"))
    assert game.log[-2:] == story[turn : turn + 2]
    while game.advice().verb != "buy":
        game.choose(None)
    assert "It rates each card" in game.opinion().reason
    if bot == "expert":
        assert f"round {game.play_out().rounds}," in story[1]
    with pytest.raises(InputError, match="--round: "):
        opened(replay="run", round=150)


def test_the_review_measures_a_choice_against_the_experts():
    """Only this hand can kill the boss, and the clock ends with this round."""
    seat = Seat(hand=["Ammo x30"] * 3 + [HAWK] * 2)
    position = Position(seat, mansion=["Red Executioner"], goal="clear", round_limit=1).play_ammo()
    stepper = at(position.buy("Ammo x30"))._stepper
    found = review.measure(stepper, stepper.answer_for("end turn"), seed=-1, games=50)
    assert found.where == 'Round 1: P1 chose "end turn", and the expert "explore".'
    assert found.win.value == -100
    # The expert kills it now, and any other game can only kill it later.
    assert found.rounds.low > 0
    assert "100.0 points lower" in review._verdict(found)
