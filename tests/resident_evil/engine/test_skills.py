"""The Skill System's own rules: the draft, and how XP is earned, spent and lost."""

from itertools import pairwise

import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.position import P1, P2, P3, IllegalMove, Position, Seat

BOW, SNAKE, GUNMAN = "Hunting Bow", "Venomous Snake", "Base Majini (Gun)"
EXTRA_EXPLORE = "Struggle for Survival"
TOUGH, RELOAD = "Toughness Lv. 2", "Smart Reload Lv. 2"  # 3 and 4 XP
SNAKES = [SNAKE] * 4


class Dealt(Position):
    """A game as the engine deals it."""

    def _lay_out(self, seats, mansion, outside):
        pass


def pass_packs(game, players):
    """Everyone takes the first card offered. Returns the packs seen, and each seat's picks."""
    packs, picks = [], [[] for _ in range(players)]
    for _ in range(4):
        packs.append([])
        for seat in range(players):
            assert (game.asked, game.asked_of) == (Ask.CARD, seat)
            packs[-1].append(game.options)
            picks[seat].append(game.options[0])
            game.answer(game.options[0])
    return packs, picks


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_packs_of_five_go_to_the_left_until_they_are_empty(players):
    game = Dealt(*[Seat()] * players, solo=True, skills=True)
    packs, _ = pass_packs(game, players)
    assert [len(pack) for pack in packs[0]] == [5] * players
    assert len({skill for pack in packs[0] for skill in pack}) == 5 * players
    for before, after in pairwise(packs):
        for seat in range(players):
            assert after[(seat + 1) % players] == before[seat][1:]


def test_each_player_keeps_three_of_their_five_picks_with_no_xp():
    game = Dealt(Seat(), Seat(), Seat(), skills=True)
    packs, picks = pass_packs(game, 3)
    for seat in range(3):
        picks[seat].append(packs[-1][seat - 1][1])
    kept = [[], [], []]
    for _ in range(9):
        seat = game.asked_of
        assert game.options == sorted(set(picks[seat]) - set(kept[seat]))
        kept[seat].append(game.options[-1])
        game.answer(game.options[-1])
    assert (game.asked, game.active) == (Ask.MOVE, P1)
    for seat, player in enumerate([game.p1, game.p2, game.p3]):
        assert (player.skills, player.xp) == (dict.fromkeys(kept[seat], 0), 0)
        assert (len(kept[seat]), len(player.hand), len(player.cards)) == (3, 5, 10)
    assert len([name for name in game.outside if " Lv. " in name]) == 30 - 9
    assert f"P3 keeps the skill {kept[P3][0]}." in game.story


def test_packs_are_dealt_at_random_from_all_thirty_skills():
    seen = {skill for seed in range(60) for skill in Dealt(skills=True, seed=seed).options}
    assert len(seen) == 30


def test_a_skill_from_another_pack_cannot_be_drafted():
    game = Dealt(skills=True)
    with pytest.raises(IllegalMove):
        game.answer(None)


def test_without_the_skill_system_there_is_no_draft_and_no_xp():
    game = Dealt()
    assert (game.asked, game.p1.skills) == (Ask.MOVE, {})
    assert Position(mansion=SNAKES).explore().p1.xp == 0


@pytest.mark.parametrize("mode", ["story", "mercenary", "outbreak"])
def test_an_explore_earns_1_xp_whether_it_is_won_or_lost(mode):
    for weapons in ([BOW], []):
        game = Position(Seat(hand=[BOW]), mansion=SNAKES, skills=True, mode=mode).explore(*weapons)
        assert (game.p1.xp, game.p2.xp) == (1, 0)


def test_an_explore_that_finds_no_infected_earns_xp_too():
    assert Position(mansion=["Hidden Treasure"], skills=True).explore().p1.xp == 1


def test_a_second_reveal_in_one_battle_earns_no_xp():
    seat = Seat(hand=[EXTRA_EXPLORE, BOW])
    for added, answer in [(False, 2), (True, True)]:
        game = Position(seat, mansion=SNAKES, skills=True, explores_may_be_added=added)
        game.play(EXTRA_EXPLORE).explore(BOW).answer(answer)
        assert (game.p1.attached, game.p1.xp) == ([SNAKE, SNAKE], 1)


def test_separate_explores_each_earn_xp():
    game = Position(Seat(hand=[EXTRA_EXPLORE]), mansion=SNAKES, skills=True).play(EXTRA_EXPLORE)
    assert game.explore().answer(1).explore().p1.xp == 2


def test_a_turn_without_an_explore_earns_nothing_and_xp_carries_over():
    assert Position(Seat(xp=2), skills=True).end_turn().end_turn().p1.xp == 2


def test_a_skill_takes_exactly_its_requirement_and_costs_no_action():
    game = Position(Seat(xp=8, untrained=[TOUGH, RELOAD]), skills=True).train(TOUGH)
    assert (game.p1.skills, game.p1.xp) == ({TOUGH: 3, RELOAD: 0}, 5)
    game.train(RELOAD)
    assert (game.p1.skills, game.p1.xp, game.actions) == ({TOUGH: 3, RELOAD: 4}, 1, 1)


def test_a_skill_takes_no_part_payment_and_no_surplus():
    for seat in (Seat(xp=2, untrained=[TOUGH]), Seat(xp=9, skills=[TOUGH])):
        with pytest.raises(IllegalMove):
            Position(seat, skills=True).train(TOUGH)


def test_xp_on_one_skill_cannot_pay_for_another():
    with pytest.raises(IllegalMove):
        Position(Seat(skills=[RELOAD], untrained=[TOUGH]), skills=True).train(TOUGH)


def test_a_skill_works_only_once_it_is_filled():
    seat = Seat(xp=3, untrained=[TOUGH])
    assert Position(seat, mansion=SNAKES, skills=True).explore().p1.health == 90
    assert Position(seat, mansion=SNAKES, skills=True).train(TOUGH).explore().p1.health == 100


def test_the_xp_of_an_explore_can_be_spent_after_it_but_not_during_it():
    seat = Seat(xp=2, untrained=[TOUGH])
    game = Position(seat, mansion=SNAKES, skills=True).explore().train(TOUGH)
    assert (game.p1.skills, game.p1.xp, game.p1.health) == ({TOUGH: 3}, 0, 90)
    game = Position(seat, mansion=["Treasure Map"], skills=True).explore()
    assert (game.asked, game.p1.xp) == (Ask.MAY, 3)


def test_a_skill_for_the_start_of_a_turn_waits_for_the_next_one():
    game = Position(Seat(xp=4, untrained=[RELOAD]), skills=True).train(RELOAD)
    assert (game.gold, game.end_turn().gold, game.end_turn().gold) == (0, 0, 10)


def test_a_skill_that_loses_xp_is_off_until_what_it_lacks_is_put_back():
    rival = Seat(xp=1, skills=[TOUGH])
    for refills, health in [(False, 90), (True, 100)]:
        game = Position(Seat(), rival, mansion=[GUNMAN, SNAKE], skills=True).explore()
        assert (game.p2.skills, game.p2.xp) == ({TOUGH: 2}, 1)
        game.end_turn()
        if refills:
            assert (game.train(TOUGH).p2.skills, game.p2.xp) == ({TOUGH: 3}, 0)
        assert game.explore().p2.health == health


def test_a_skill_cannot_be_filled_on_another_players_turn():
    game = Position(Seat(xp=5), Seat(xp=5, untrained=[TOUGH]), skills=True)
    with pytest.raises(IllegalMove):
        game.train(TOUGH)


def test_a_fall_keeps_all_xp():
    seat = Seat(health=10, xp=2, skills=[RELOAD])
    game = Position(seat, mansion=SNAKES, skills=True).explore()
    assert (game.p1.status, game.active) == ("fallen", P2)
    game.end_turn().end_turn()
    assert (game.active, game.p1.xp, game.p1.skills, game.gold) == (P1, 3, {RELOAD: 4}, 10)


def test_a_face_down_character_loses_no_xp():
    seat = Seat(health=10, skills=[RELOAD])
    game = Position(seat, mansion=[SNAKE, GUNMAN], skills=True).explore().explore()
    assert game.p1.skills == {RELOAD: 4}


def test_xp_is_narrated():
    game = Position(Seat(xp=3, untrained=[TOUGH]), mansion=[GUNMAN], skills=True)
    story = game.train(TOUGH).explore().story
    assert "  puts 3 XP on Toughness Lv. 2\n  explores\n  gets +1 XP: now 1\n" in story
    assert "  [Base Majini (Gun)] P1 loses 1 XP from Toughness Lv. 2\n" in story


def test_the_expert_drafts_and_trains():
    game = Dealt(skills=True)
    while game.asked != Ask.MOVE:
        game.expert_answers()
    assert len(game.p1.skills) == len(game.p2.skills) == 3
    game = Position(Seat(xp=7, untrained=[TOUGH, RELOAD]), skills=True).expert_plays_turn()
    assert game.p1.skills == {TOUGH: 3, RELOAD: 4}
