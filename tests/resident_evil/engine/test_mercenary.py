"""Mercenary Mode's own rules: teams, the clock, combos, elimination and the set-up."""

from collections import Counter
from dataclasses import replace

import pytest

import balance
from balance.compiled.records import copy_record
from balance.resident_evil.content.setup import PlayerSetup
from balance.resident_evil.engine.vocabulary import Ask, Place
from balance.resident_evil.simulator.kernel import Task, kernel
from tests.resident_evil.position import P1, P2, P3, P4, IllegalMove, Position, Seat
from tests.resident_evil.setups import make_setup, prepare, replay

BOW, LONGBOW, EXTRA_EXPLORE = "Hunting Bow", "Longbow", "Struggle for Survival"
SNAKE, GANADO, BOSS = "Venomous Snake", "Los Ganados", "Red Executioner"
ZOMBIE, KIPEPEO, LICKER = "alliance/MA-027", "Kipepeo (Las Plagas)", "Licker β"
CHRIS = "mercenaries/CH-047"  # Level 1 at 2 decorations
PAIRS, ONE_AGAINST_THREE = (0, 1, 0, 1), (0, 1, 1, 1)
ARCHER = Seat(hand=[BOW])
X10, X20 = "Ammo x10", "Ammo x20"


def mercenary(*seats, mansion=(SNAKE,) * 6, **options):
    return Position(*seats, mansion=mansion, mode="mercenary", **options)


def idle(game, turns):
    for _ in range(turns):
        game.end_turn()
    return game


def dealt(setup, number=0):
    """The game as it is laid out, and a function that counts the names in one of its zones."""
    prepared = prepare(setup)
    job = copy_record(prepared.job)
    job.task, job.first = Task.DEAL, number
    kernel()(job)

    def names(zone):
        designs = [job.game.cards[card].design for card in zone.cards[: zone.count]]
        return Counter(prepared.cards[design - 1].name for design in designs)

    return job.game, names


# Combos


def test_a_kill_joins_the_combo_and_is_worth_nothing_yet():
    game = mercenary(ARCHER).explore(BOW).end_turn()
    assert (game.p1.combo, game.p1.attached, game.p1.decorations) == ([SNAKE], [], 0)
    assert game.p2.combo == []


def test_the_rulebooks_combo_of_1_and_1_and_3_scores_15():
    game = mercenary(Seat(hand=[BOW, LONGBOW]), mansion=[ZOMBIE, KIPEPEO, LICKER])
    for _ in range(3):
        idle(game.explore(BOW, LONGBOW), 2)
    assert (len(game.p1.combo), game.p1.decorations) == (3, 0)
    game.end_turn()
    assert (game.p1.combo, game.p1.decorations, game.p2.decorations) == ([], 15, 0)
    assert "  defeats Licker β: the combo is 3 long\n" in game.story
    assert "  scores a combo of 3 for 15: decorations now 15\n" in game.story


def test_the_team_buries_a_scored_combo_in_the_order_it_likes():
    for order in ([SNAKE, GANADO, LICKER], [LICKER, SNAKE, GANADO]):
        game = mercenary(Seat(combo=[SNAKE, GANADO, LICKER]), mansion=[]).end_turn()
        assert game.asked_of == P1
        assert game.answer(*order[:2]).mansion == [BOSS, *order]
        assert (game.asked, game.active) == (Ask.MOVE, P2)


def test_combos_add_up_and_each_starts_afresh():
    game = idle(mercenary(Seat(hand=[BOW], combo=[SNAKE] * 2)), 2)
    assert idle(game.explore(BOW), 3).p1.decorations == 4 + 1


def test_each_kill_of_a_turn_lengthens_the_combo():
    game = mercenary(Seat(hand=[EXTRA_EXPLORE, BOW])).play(EXTRA_EXPLORE).explore(BOW).answer(2)
    assert idle(game, 3).p1.decorations == 2 * 2


def test_a_lost_battle_ends_the_combo_only_in_a_turn_without_a_kill():
    seat = Seat(hand=[EXTRA_EXPLORE, BOW], combo=[SNAKE])
    game = mercenary(seat).explore()
    assert (game.p1.combo, game.end_turn().p1.decorations) == ([SNAKE], 1)
    game = mercenary(seat).play(EXTRA_EXPLORE).explore(BOW).answer(1).explore().end_turn()
    assert (game.p1.combo, game.p1.decorations) == ([SNAKE] * 2, 0)


def test_a_rivals_kill_does_not_keep_a_combo_alive():
    game = mercenary(ARCHER, Seat(combo=[SNAKE] * 2)).explore(BOW)
    assert (game.end_turn().p2.decorations, game.end_turn().p2.decorations) == (0, 4)


def test_an_event_does_not_keep_a_combo_alive():
    game = mercenary(Seat(combo=[SNAKE] * 2), mansion=["Rock Trap"]).explore().end_turn()
    assert game.p1.decorations == 4


def test_a_skipped_turn_ends_a_combo():
    game = mercenary(ARCHER, Seat(combo=[SNAKE] * 2), mansion=["Zombie Butcher"])
    game.explore(BOW).answer(P2).end_turn()
    assert (game.active, game.p2.combo, game.p2.decorations) == (P1, [], 4)


def test_a_free_kill_joins_the_combo():
    barry = Seat("mercenaries/CH-051", decorations=7, hand=[BOW])
    game = mercenary(barry, mansion=[GANADO, SNAKE]).explore(BOW)
    assert (game.p1.combo, game.p1.attached) == ([GANADO, SNAKE], [])


def test_an_open_combo_counts_neither_for_levels_nor_as_attached():
    game = mercenary(Seat(CHRIS, hand=[BOW], combo=[SNAKE] * 4), mansion=["Los Ganados (Female)"])
    assert (game.explore(BOW).foe_health, game.p1.level) == (10, 0)


def test_killing_red_executioner_does_not_end_the_game():
    game = mercenary(Seat(hand=[BOW] * 3), mansion=[BOSS, SNAKE]).explore(BOW, BOW, BOW).end_turn()
    assert (game.ending, game.p1.combo) == (None, [BOSS])


def test_an_empty_mansion_cannot_be_explored_until_a_combo_refills_it():
    def emptied(**options):
        game = mercenary(Seat(hand=[BOW] * 4), mansion=[BOSS], **options)
        return game.explore(BOW, BOW, BOW, BOW).end_turn()

    with pytest.raises(IllegalMove):
        emptied().explore()
    assert idle(emptied(must_explore=True), 2).mansion == [BOSS]


# Teams


@pytest.mark.parametrize("teams", [None, PAIRS, ONE_AGAINST_THREE])
def test_everyone_has_one_turn_a_round_in_seat_order(teams):
    game = mercenary(*[Seat()] * 4, teams=teams)
    turns = [(game.end_turn().active, game.round_number) for _ in range(5)]
    assert turns == [(P2, 1), (P3, 1), (P4, 1), (P1, 2), (P2, 2)]


@pytest.mark.parametrize(
    ("teams", "sides"), [("free-for-all", [1, 1, 1, 1]), ("2v2", [2, 2]), ("1v3", [1, 3])]
)
def test_teams_are_dealt_whoever_starts(teams, sides):
    for number in range(4):
        game, _ = dealt(make_setup(("expert",) * 4, mode="mercenary", teams=teams), number)
        seated = [int(player.team) for player in game.players[:4]]
        assert sorted(Counter(seated).values()) == sides
        assert teams != "2v2" or seated[:2] == seated[2:]


def test_teammates_feed_one_combo():
    game = mercenary(*[ARCHER] * 4, teams=PAIRS)
    for _ in range(3):
        game.explore(BOW).end_turn()
    assert (game.p1.combo, game.p3.combo, game.p4.combo) == ([SNAKE] * 2, [SNAKE] * 2, [SNAKE])


@pytest.mark.parametrize("killer", [P2, P3, P4])
def test_one_kill_a_round_by_any_member_keeps_the_combo(killer):
    game = mercenary(
        Seat(), replace(ARCHER, combo=[SNAKE]), ARCHER, ARCHER, teams=ONE_AGAINST_THREE
    )
    idle(idle(game, killer).explore(BOW), 4 - killer)
    assert (game.round_number, game.p2.combo) == (2, [SNAKE] * 2)
    assert (idle(game, 3).p2.decorations, game.end_turn().p2.decorations) == (0, 4)


def test_teammates_share_decorations_and_level_up_together():
    seats = [Seat(CHRIS, combo=[SNAKE] * 2), Seat(CHRIS), Seat(CHRIS), Seat()]
    game = idle(mercenary(*seats, teams=PAIRS), 3)
    players = (game.p1, game.p2, game.p3)
    assert [(p.decorations, p.level) for p in players] == [(4, 1), (0, 0), (4, 1)]
    assert "\n  scores a combo of 2 for 4: decorations now 4\n" in game.story


# The clock and the result


@pytest.mark.parametrize(("players", "teams"), [(2, None), (3, None), (4, PAIRS)])
def test_one_clock_gives_everyone_15_turns(players, teams):
    game = idle(mercenary(*[Seat()] * players, teams=teams), 15 * players - 1)
    assert (game.ending, game.round_number) == (None, 15)
    assert game.end_turn().ending == "decided"
    assert "Time ran out after round 15." in game.story


def test_a_combo_that_is_open_when_time_runs_out_is_scored_unless_ruled_lost():
    for scored, decorations, shares in [(True, 9, [1, 0]), (False, 0, [0, 1])]:
        seats = [Seat(hand=[BOW], combo=[SNAKE] * 2), Seat(decorations=8)]
        game = idle(mercenary(*seats, round_limit=1, open_combo_scores=scored).explore(BOW), 2)
        assert (game.p1.decorations, game.shares) == (decorations, shares)


def test_a_combo_that_is_open_when_one_team_is_left_follows_the_same_ruling():
    for scored, decorations in [(True, 4), (False, 0)]:
        game = mercenary(Seat(health=10), Seat(combo=[SNAKE] * 2), open_combo_scores=scored)
        assert (game.explore().p2.decorations, game.shares) == (decorations, [0, 1])


def test_a_combo_that_breaks_in_the_last_round_is_always_scored():
    game = mercenary(Seat(), Seat(combo=[SNAKE, GANADO]), round_limit=1, open_combo_scores=False)
    assert (idle(game, 2).p2.decorations, game.shares) == (4, [0, 1])


def test_a_winning_team_splits_the_win():
    ahead, behind = Seat(decorations=5, health=10), Seat(decorations=4)
    for teams, seats, shares in [
        (PAIRS, [behind, ahead, behind, ahead], [0, 1 / 2, 0, 1 / 2]),
        (ONE_AGAINST_THREE, [ahead, behind, behind, behind], [1, 0, 0, 0]),
        (ONE_AGAINST_THREE, [behind, ahead, ahead, ahead], [0, 1 / 3, 1 / 3, 1 / 3]),
    ]:
        assert idle(mercenary(*seats, teams=teams, round_limit=1), 4).shares == shares


def test_a_tie_goes_to_the_team_with_the_healthiest_character():
    seats = [Seat(health=10), Seat(health=80, max_health=80), Seat(health=90), Seat(health=80)]
    assert idle(mercenary(*seats, teams=PAIRS, round_limit=1), 4).shares == [1 / 2, 0, 1 / 2, 0]


def test_teams_that_are_still_tied_split_the_win():
    game = idle(mercenary(*[Seat()] * 4, teams=ONE_AGAINST_THREE, round_limit=1), 4)
    assert game.shares == [1 / 2, 1 / 6, 1 / 6, 1 / 6]


# Elimination


def test_a_fall_is_final_and_the_last_team_wins_whatever_the_score():
    game = mercenary(Seat(health=10, decorations=50)).explore()
    assert (game.p1.status, game.ending, game.shares) == ("out", "last_standing", [0, 1])
    assert "One team was left in round 1." in game.story


def test_a_wiped_out_teams_combo_goes_under_the_mansion_unscored():
    game = mercenary(Seat(health=10, combo=[LICKER] * 2), Seat(), Seat(), mansion=[SNAKE]).explore()
    assert (game.ending, game.p1.combo, game.p1.decorations) == (None, [], 0)
    assert (game.mansion[0], sorted(game.mansion[1:])) == (BOSS, [LICKER, LICKER, SNAKE])


def test_a_wiped_out_team_cannot_win_on_decorations():
    game = mercenary(Seat(health=10, decorations=50), Seat(), Seat(decorations=1), round_limit=2)
    assert idle(game.explore(), 4).shares == [0, 0, 1]


def test_an_eliminated_players_cards_leave_play():
    game = mercenary(Seat(health=10, discard=[BOW]), ARCHER, Seat(discard=[X10]),
                     mansion=[SNAKE, "Los Ganados (Pitchfork)"])  # fmt: skip
    on_sale = game.pile(BOW)
    assert (game.explore().explore(BOW).options, game.pile(BOW)) == ([X10], on_sale)


@pytest.mark.parametrize("fallen", [P1, P3])
def test_a_team_plays_on_with_its_combo_and_wins_with_its_fallen(fallen):
    seats = [replace(ARCHER, combo=[GANADO]), Seat(), ARCHER, Seat()]
    seats[fallen] = replace(seats[fallen], health=10)
    game = mercenary(*seats, teams=PAIRS, round_limit=3)
    for seat in (P1, P3):
        game.explore() if seat == fallen else game.explore(BOW).end_turn()
        game.end_turn()
    assert (game.round_number, game.p1.combo) == (2, [GANADO, SNAKE])
    while game.asked == Ask.MOVE:
        game.end_turn()
    assert (game.asked_of, game.p1.decorations) == (P1 + P3 - fallen, 4)
    assert f"P{fallen + 1} scores" not in game.story
    game.answer(SNAKE)
    while game.ending is None:
        game.end_turn()
    assert game.shares == [1 / 2, 0, 1 / 2, 0]


def test_the_game_ends_when_only_teammates_are_left():
    game = mercenary(Seat(health=10), Seat(), Seat(), Seat(), teams=ONE_AGAINST_THREE).explore()
    assert (game.ending, game.shares) == ("last_standing", [0, 1 / 3, 1 / 3, 1 / 3])


def test_nobody_wins_if_every_team_is_wiped_out_at_once():
    game = mercenary(Seat(health=20), Seat(health=20), mansion=["Nemesis T-Type"]).explore()
    assert (game.ending, game.shares) == ("wipe", [0, 0])


def test_infection_is_tracked_only_with_the_outbreak_mansion():
    assert mercenary(infectious=True).end_turn().p1.infection == 1
    assert mercenary().end_turn().p1.infection == 0


def test_a_player_who_reaches_10_infection_is_out_and_does_not_turn():
    game = mercenary(Seat(infection=9), Seat(), Seat(), infectious=True).end_turn()
    assert (game.p1.status, game.p1.turned, idle(game, 2).active) == ("out", False, P2)


# The set-up

BONUSES = {"Time Bonus +1": 1, "Time Bonus +2": 1, "Time Bonus +3": 1, "Combo Bonus": 2}
TAKEN_OUT = {
    "premiere": {
        "Rocket Launcher Case": 1, "Gatling Gun Case": 1, "Nemesis T-Type": 1, "Yellow Herb": 3,
        "Uroboros Aheri": 1, "Hunter": 2, "El Gigante": 1,
    },
    "alliance": {
        "Garrador": 2, "Albert Wesker": 1, "Proto Tyrant": 1, "Iron Maiden": 2,
        "Collapsing Floor Traps": 1, "Laser Targeting Device": 1,
    },
    "outbreak": {
        "Laser Trap": 1, "Kevlar Jacket": 1, "Tyrant T-002": 1, "Rock Trap": 1, "Lisa Trevor": 1,
        "Antivirus": 2,
    },
    "nightmare": {
        "Treasure Map": 2, "Hidden Treasure": 2, "P.R.L. 412": 1, "Osmund Saddler": 1,
        "Bitores Mendez": 1,
    },
    "the-cult": {},
    "tribal-technology": {},
    "majini-rock": {},
}  # fmt: skip
GUN, SHOTGUN = "Custom Full-Bore Machine Gun", "Custom Pump-Action Shotgun"
IBEX, RIFLE, BLADE = "Ibex Standard", "Custom Bolt-Action Rifle", "Reliable Blade"
INVENTORIES = {
    "Albert Wesker": {SHOTGUN: 2, X20: 1, X10: 7},
    "Barry Burton": {IBEX: 1, RIFLE: 1, X20: 1, X10: 7},
    "Chris Redfield": {IBEX: 1, SHOTGUN: 1, RIFLE: 1, X10: 7},
    "Claire Redfield": {IBEX: 1, "Melee": 2, X20: 1, X10: 6},
    "Hunk": {GUN: 1, IBEX: 1, "Backstab": 1, "Battle Hardened": 1, X10: 6},
    "Jack Krauser": {BOW: 1, "Melee": 1, BLADE: 4, X10: 4},
    "Jill Valentine": {GUN: 1, BLADE: 2, SHOTGUN: 1, X20: 1, X10: 5},
    "Rebecca Chambers": {GUN: 2, "Tear Gas": 1, "Resuscitate": 1, X20: 1, X10: 5},
}


@pytest.mark.parametrize("mansion", TAKEN_OUT)
def test_each_mansion_loses_its_listed_cards_and_gains_the_bonuses(mansion):
    def deck(mode):
        game, names = dealt(make_setup(mansion=mansion, mode=mode))
        return names(game.mansion)

    assert deck("story") - deck("mercenary") == TAKEN_OUT[mansion]
    assert deck("mercenary") - deck("story") == BONUSES


def test_each_character_starts_with_their_custom_inventory():
    setup, seen = make_setup(("expert",) * 4, mode="mercenary", inventory="custom"), {}
    for number in range(12):
        game, names = dealt(setup, number)
        for player in game.players[:4]:
            (character,) = names(player.zones[Place.CHARACTER])
            seen[character] = names(player.zones[Place.DECK])
    assert seen == INVENTORIES


def test_custom_inventories_come_out_of_the_piles():
    krauser = PlayerSetup("expert", "mercenaries/CH-044", "custom")
    claire = PlayerSetup("expert", "mercenaries/CH-046", "custom")
    game, names = dealt(replace(make_setup(mode="mercenary"), players=(krauser, claire)))
    market = sum(map(names, game.piles[: game.tables.pile_count]), Counter())
    assert (market["Melee"], market[BOW], market[X10]) == (5 - 3, 5 - 1, 28 - 10)


def test_a_replay_names_the_teams_and_the_winners():
    setup = make_setup(("expert",) * 4, mode="mercenary", teams="2v2", inventory="custom")
    lines = replay(prepare(setup), 0, 0)
    assert [line[-8:] for line in lines if " bot" in line] == ["team 1).", "team 2)."] * 2
    assert [line.endswith("and wins.") for line in lines[-4:]] in ([1, 0, 1, 0], [0, 1, 0, 1])


# One turn for each team


def seats_in_turn(game, turns):
    return [(game.round_number, game.active, game.end_turn())[:2] for _ in range(turns)]


def in_rotation(*seats, teams):
    return mercenary(*seats, *[Seat()] * (4 - len(seats)), teams=teams, members_take_turns=True)


def test_in_rotation_the_three_take_their_teams_one_turn_by_turns():
    assert seats_in_turn(in_rotation(teams=ONE_AGAINST_THREE), 8) == [
        (1, P1), (1, P2), (2, P1), (2, P3), (3, P1), (3, P4), (4, P1), (4, P2),
    ]  # fmt: skip


def test_in_rotation_the_teams_alternate_wherever_the_lone_player_sits():
    assert seats_in_turn(in_rotation(teams=(1, 0, 1, 1)), 6) == [
        (1, P1), (1, P2), (2, P3), (2, P2), (3, P4), (3, P2),
    ]  # fmt: skip


def test_in_rotation_two_pairs_go_round_the_table_in_two_rounds():
    turns = seats_in_turn(in_rotation(teams=PAIRS), 5)
    assert turns == [(1, P1), (1, P2), (2, P3), (2, P4), (3, P1)]


def test_in_rotation_a_member_who_is_out_costs_the_team_no_turn():
    game = in_rotation(Seat(), Seat(health=5), teams=ONE_AGAINST_THREE).end_turn().explore()
    assert [seat for _, seat in seats_in_turn(game, 6)] == [P1, P3, P1, P4, P1, P3]


def test_in_rotation_each_team_has_fifteen_turns():
    game = idle(in_rotation(teams=ONE_AGAINST_THREE), 29)
    assert game.ending is None
    assert game.end_turn().ending == "decided"


def test_in_rotation_a_combo_is_scored_when_the_next_member_kills_nothing():
    game = in_rotation(Seat(), ARCHER, teams=ONE_AGAINST_THREE).end_turn().explore(BOW)
    assert idle(game, 2).p2.combo == [SNAKE]
    assert (game.end_turn().p2.combo, game.p4.decorations) == ([], 1)


@pytest.mark.parametrize("reading", ["all-members", "one-member"])
def test_a_report_of_teams_says_which_reading_it_used(reading, tmp_path):
    ruling = {"team-turns": reading} if reading == "one-member" else None
    options = {"scenario": "quick-tactics", "difficulty": "normal", "games": 20, "quiet": True}
    run = balance.sweep(mode="mercenary", teams="1v3", ruling=ruling, out=tmp_path, **options)
    (caveat,) = run.caveats
    assert f"team-turns={reading}" in caveat
    assert caveat in (tmp_path / "report.html").read_text("utf-8")
    turns_a_round = run.results["turns"][0] / 20 / run.results["mean_rounds"][0]
    assert turns_a_round > 3 if reading == "all-members" else turns_a_round < 2.2
