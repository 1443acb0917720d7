"""The expert bot with the cards of the Mercenaries box."""

from collections import Counter

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.registry import expert_uses
from tests.resident_evil.position import P2, Position, Seat

HUNK, CLAIRE, CHRIS, JILL, WESKER, REBECCA = (f"mercenaries/CH-0{n}" for n in range(45, 51))
X10, X20, X30 = "Ammo x10", "Ammo x20", "Ammo x30"
BLADE, HAWK, BOW = "Reliable Blade", "Custom Lightning Hawk", "Hunting Bow"
SIDEARM, SHOTGUN, IBEX = "Custom Standard Sidearm", "Custom Pump-Action Shotgun", "Ibex Standard"
SNAKE, BOSS = "Venomous Snake", "Red Executioner"
STARTER = [*[X10] * 7, SIDEARM, BLADE, BLADE]
STRONG = [X30, X30, X30, X20, X20, HAWK, HAWK, BOW]
JUNK = {X10, BLADE}
RIVAL = Seat(hand=STARTER[:5], deck=STARTER[5:])
STRONG_RIVAL = Seat(hand=[HAWK, X30, X30, X20, X10], deck=STRONG, decorations=6)
EASY_PREY = [SNAKE] * 12


def settle(game):
    """The expert answers everything up to the next move."""
    while game.ending is None and game.asked != Ask.MOVE:
        game.expert_answers()
    return game


def lost(seat, player):
    before = Counter([*seat.hand, *seat.deck, *seat.discard])
    return sorted((before - Counter(player.cards)).elements())


def shoot(foe, *rivals, hand=(), discard=(), **options):
    seat = Seat(hand=[BOW, *hand], deck=STRONG, discard=discard)
    return settle(Position(seat, *rivals, mansion=[foe, *EASY_PREY], **options).explore(BOW))


@expert_uses("mercenaries/AC-042")
def test_expert_flees_an_infected_that_would_fell_it():
    seat = Seat(health=30, hand=["Fight or Flight"], deck=STARTER)
    game = settle(Position(seat, RIVAL, mansion=["J.J.", *EASY_PREY]).explore())
    assert (game.p1.status, game.p1.health) == ("standing", 30)


@expert_uses("mercenaries/AC-042")
def test_expert_keeps_fight_or_flight_when_it_would_fail_or_spoil_a_kill():
    for health in (100, 20):
        seat = Seat(health=health, hand=["Fight or Flight", BOW], deck=STARTER)
        game = settle(Position(seat, RIVAL, mansion=["Adjule", *EASY_PREY]).explore(BOW))
        assert (game.p1.hand, game.p1.attached) == (["Fight or Flight"], ["Adjule"])


@expert_uses("mercenaries/AC-042")
def test_expert_stops_a_rival_from_winning_with_fight_or_flight():
    explorer = Seat(health=50, hand=[BOW] * 3, deck=STARTER)
    holder = Seat(hand=["Fight or Flight"], deck=STARTER)
    game = settle(Position(explorer, holder, mansion=[BOSS, *EASY_PREY]).explore(BOW, BOW, BOW))
    assert game.ending is None


@expert_uses("mercenaries/AC-043")
def test_expert_borrows_the_best_weapon_to_finish_the_boss():
    seat = Seat(hand=["The Mercenaries", HAWK, X30, X10, X10], deck=STARTER)
    rival = Seat(hand=[BLADE, HAWK, X10, X10, X10], deck=STARTER)
    assert Position(seat, rival).expert_plays_turn().ending == "win"


@expert_uses("mercenaries/AC-044")
def test_expert_digs_with_boundless_battlefield_and_trashes_junk():
    seat = Seat(hand=["Boundless Battlefield", X10, X10, BLADE, X10], deck=STRONG)
    game = Position(seat, RIVAL, mansion=EASY_PREY).expert_plays_turn()
    assert JUNK & set(lost(seat, game.p1))
    assert not {X30, HAWK, BOW} & set(lost(seat, game.p1))


@expert_uses("mercenaries/AC-046")
def test_expert_plays_melee_to_feed_a_weapon_and_finish_the_boss():
    hand = ["Melee", HAWK, SHOTGUN, X30, X30]
    assert Position(Seat(hand=hand)).expert_plays_turn().ending == "win"


@expert_uses("mercenaries/AC-047")
def test_expert_trashes_two_ammo_x10_with_anticipation():
    seat = Seat(hand=["Anticipation", X10, X10, X30, HAWK], deck=STRONG)
    game = Position(seat, RIVAL, mansion=["J.J."] * 6).expert_plays_turn()
    assert lost(seat, game.p1) == [X10, X10]


@expert_uses("mercenaries/AC-047")
def test_expert_does_not_feed_good_cards_to_anticipation():
    seat = Seat(hand=["Anticipation", X30, X30, HAWK, BOW], deck=STARTER)
    assert lost(seat, Position(seat, RIVAL, mansion=EASY_PREY).expert_plays_turn().p1) == []


@expert_uses("mercenaries/AC-048")
def test_expert_backstabs_the_rival():
    seat = Seat(hand=["Backstab", HAWK, X30, X10, X10], deck=STARTER)
    game = Position(seat, RIVAL, mansion=EASY_PREY).expert_plays_turn()
    assert len(game.p2.hand) == 4


@expert_uses("mercenaries/AC-049")
def test_expert_swaps_junk_and_keeps_its_best_cards_with_battle_hardened():
    seat = Seat(hand=["Battle Hardened", BLADE, BLADE, X30, BOW], deck=[X20, X20, X10] * 3)
    game = settle(Position(seat, RIVAL, mansion=["Militia (Bow)"] * 12).expert_answers())
    assert game.p1.hand == [X20, X20, X30, BOW]


@expert_uses("mercenaries/AC-050")
def test_expert_resuscitates_itself():
    seat = Seat(health=10, hand=["Resuscitate"], deck=STARTER)
    assert settle(Position(seat, RIVAL, mansion=EASY_PREY).explore()).p1.status == "standing"


@expert_uses("mercenaries/AC-050")
def test_expert_resuscitates_an_ally_but_not_a_rival():
    seats = Seat(health=10, deck=STRONG), Seat(hand=["Resuscitate"], deck=STARTER)
    for goal, status in [("clear", "standing"), ("compete", "fallen")]:
        assert settle(Position(*seats, mansion=EASY_PREY, goal=goal).explore()).p1.status == status


@expert_uses("mercenaries/AC-051")
def test_expert_plays_tear_gas_to_finish_the_boss():
    seat = Seat(hand=["Tear Gas", HAWK, SHOTGUN, X30, X30, X20], deck=STARTER)
    assert Position(seat, RIVAL).expert_plays_turn().ending == "win"


@expert_uses("mercenaries/AM-006")
def test_expert_upgrades_ammo_x20_unless_there_is_no_ammo_x30_left():
    seat = Seat(hand=[BOW, X20], deck=STARTER)
    for supply, discard, gone in [(5, [X30], [X20]), (0, [], [])]:
        game = Position(seat, RIVAL, mansion=EASY_PREY).empty_pile(X30, leave=supply)
        settle(game.play(X20).explore(BOW))
        assert (game.p1.discard, lost(seat, game.p1)) == (discard, gone)


@expert_uses("mercenaries/AM-007")
def test_expert_puts_ammo_x30_back_on_a_weak_deck():
    game = Position(Seat(hand=[X30], deck=STARTER), RIVAL, mansion=EASY_PREY)
    assert X30 in settle(game.play(X30).end_turn()).p1.hand


@expert_uses("mercenaries/IT-005")
def test_expert_sprays_when_hurt_and_not_at_full_health():
    for health, after, gone in [(20, 70, ["First Aid Spray"]), (100, 100, [])]:
        seat = Seat(health=health, hand=["First Aid Spray", BOW, X10, X10, X10], deck=STARTER)
        game = Position(seat, RIVAL, mansion=EASY_PREY).expert_plays_turn()
        assert (game.p1.health, lost(seat, game.p1)) == (after, gone)


@expert_uses("mercenaries/WE-043")
def test_expert_boosts_ibex_standard_to_finish_the_boss():
    seat = Seat(hand=[IBEX, BOW, BOW, X20, X10], deck=STARTER)
    assert Position(seat, RIVAL).expert_plays_turn().ending == "win"


@expert_uses("mercenaries/WE-044")
def test_expert_passes_junk_to_a_rival_with_the_custom_shotgun():
    seat = Seat(hand=[SHOTGUN, X30, X30], deck=STRONG, discard=[HAWK, BLADE])
    assert Position(seat, STRONG_RIVAL, mansion=EASY_PREY).expert_plays_turn().p2.discard == [BLADE]


@expert_uses("mercenaries/WE-048")
def test_expert_holds_an_action_back_so_that_its_bows_finish_the_boss():
    seat = Seat(hand=[BOW, BOW, BOW, "Melee", X10], deck=[X10] * 8)
    assert Position(seat, RIVAL).expert_plays_turn().ending == "win"


@expert_uses("mercenaries/WE-049")
def test_expert_sacrifices_the_sidearm_to_finish_the_boss():
    seat = Seat(hand=[SIDEARM, BOW, BOW, X10, X10], deck=STARTER)
    assert Position(seat, RIVAL).expert_plays_turn().ending == "win"


@expert_uses("mercenaries/WE-049")
def test_expert_keeps_its_only_gun_when_the_boost_changes_nothing():
    seat = Seat(hand=[SIDEARM, X10, X10, X10, X10], deck=[X10] * 5)
    game = Position(seat, RIVAL, mansion=[SNAKE] * 30).expert_plays_turn()
    assert (game.p1.attached, lost(seat, game.p1)) == ([SNAKE], [])


@expert_uses("mercenaries/WE-050")
def test_expert_cashes_in_a_blade_that_its_deck_has_outgrown():
    seat = Seat(hand=[BLADE, BOW, X30, X10, X10], deck=STRONG)
    assert lost(seat, Position(seat, RIVAL, mansion=EASY_PREY).expert_plays_turn().p1) == [BLADE]


@expert_uses(HUNK)
def test_expert_hunk_cuts_a_fatal_blow_and_takes_a_scratch():
    for health, foe, after in [(20, "Adjule", 20), (90, "Chicken", 85)]:
        seat = Seat(HUNK, decorations=3, health=health, deck=STRONG)
        assert settle(Position(seat, RIVAL, mansion=[foe, *EASY_PREY]).explore()).p1.health == after


@expert_uses(CLAIRE)
def test_expert_claire_gives_up_her_buy_to_finish_the_boss():
    seat = Seat(CLAIRE, decorations=3, hand=[HAWK, HAWK, X30, X20, X10], deck=STARTER)
    assert Position(seat, RIVAL).expert_plays_turn().ending == "win"


@expert_uses(CLAIRE)
def test_expert_claire_keeps_her_buy_with_no_weapon_in_hand():
    seat = Seat(CLAIRE, decorations=3, hand=[X30, X20, X10, X10, X10], deck=STARTER)
    assert settle(Position(seat, RIVAL, mansion=EASY_PREY)).buys == 1


@expert_uses(CHRIS)
def test_expert_chris_trashes_junk_and_nothing_better():
    for discard, gone in [([HAWK, BLADE, X30], [BLADE]), ([HAWK, X30], [])]:
        seat = Seat(CHRIS, decorations=2, hand=[BOW], deck=[*STRONG, X10, X10], discard=discard)
        game = settle(Position(seat, RIVAL, mansion=EASY_PREY).explore(BOW))
        assert lost(seat, game.p1) == gone


@expert_uses(JILL)
def test_expert_jill_taxes_a_rival_but_not_an_ally():
    jill = Seat(JILL, decorations=5, hand=[X10] * 5, deck=STARTER)
    for goal, ammo in [("compete", 10), ("clear", 20)]:
        game = Position(jill, STRONG_RIVAL, mansion=EASY_PREY, goal=goal).expert_plays_turn()
        assert game.active == P2
        assert game.play(X30, X30).explore(HAWK).ammo == ammo


@expert_uses(WESKER)
def test_expert_wesker_explores_with_a_full_hand_and_cuts_the_damage():
    seat = Seat(WESKER, decorations=7, hand=[BOW, X10, X10, X10, X10], deck=STARTER)
    game = Position(seat, RIVAL, mansion=["Big Man Majini", *EASY_PREY]).expert_plays_turn()
    assert (game.p1.health, game.mansion[-1]) == (110, "Big Man Majini")


@expert_uses(REBECCA)
def test_expert_rebecca_buys_junk_for_a_rival_with_a_spare_buy():
    seat = Seat(REBECCA, decorations=3, hand=[BOW], deck=STRONG)
    game = Position(seat, STRONG_RIVAL, mansion=EASY_PREY).expert_plays_turn()
    assert game.p2.discard in ([X10], [BLADE])


@expert_uses(REBECCA)
def test_expert_rebecca_keeps_a_good_purchase():
    seat = Seat(REBECCA, decorations=3, hand=[X30] * 3, deck=STARTER)
    game = settle(Position(seat, RIVAL, mansion=EASY_PREY).play(X30, X30, X30).buy(HAWK))
    assert game.p1.discard == [HAWK]


@expert_uses("mercenaries/MA-073")
def test_expert_gives_town_majinis_ammo_to_the_leader():
    trailing = Seat(hand=STRONG_RIVAL.hand, deck=STRONG)
    assert shoot("Town Majini", trailing, STRONG_RIVAL).p3.discard == [X10]


@expert_uses("mercenaries/MA-074")
def test_expert_aims_shovel_majini_away_from_its_own_good_hand():
    rival = Seat(hand=[HAWK, X30, X20], deck=STRONG)
    game = shoot("Town Majini (Shovel)", rival, hand=[X30, HAWK])
    assert (game.p1.hand, game.p2.hand) == ([X30, HAWK], [X10, X30, HAWK])


@expert_uses("mercenaries/MA-080")
def test_expert_passes_only_junk_to_the_leader_for_chainsaw_majini():
    assert shoot("Chainsaw Majini", STRONG_RIVAL, discard=[HAWK, BLADE, BOW]).p2.discard == [BLADE]


@expert_uses("mercenaries/MA-088")
def test_expert_sends_junk_to_a_rival_and_a_good_card_to_an_ally():
    assert shoot("Tribal Majini (Bow)", STRONG_RIVAL).p2.discard in ([X10], [BLADE])
    gift = shoot("Tribal Majini (Bow)", RIVAL, goal="clear").p2.discard
    assert len(gift) == 1 and gift[0] not in JUNK


@expert_uses("mercenaries/MA-094")
def test_expert_trashes_its_own_junk_or_a_rivals_best_card_for_pitchfork_ganado():
    game = shoot("Los Ganados (Pitchfork)", RIVAL, discard=[HAWK, BLADE])
    assert game.p1.discard == [HAWK]
    game = shoot("Los Ganados (Pitchfork)", Seat(deck=STARTER, discard=[X10, BOW]), discard=[HAWK])
    assert (game.p1.discard, game.p2.discard) == ([HAWK], [X10])


@expert_uses("mercenaries/MA-096")
def test_expert_shoots_a_rival_but_not_an_ally_for_bow_illuminado():
    for goal, health in [("compete", 80), ("clear", 100)]:
        game = shoot("Los Illuminados (Bow)", RIVAL, goal=goal)
        assert (game.p1.health, game.p2.health) == (100, health)


@expert_uses("mercenaries/MA-098")
def test_expert_gives_away_junk_for_base_shield_majini():
    assert shoot("Base Majini (Shield)", STRONG_RIVAL, discard=[HAWK, BLADE]).p2.discard == [BLADE]


@expert_uses("mercenaries/MA-098")
def test_expert_does_not_give_ammo_x30_to_a_rival_with_a_starting_deck():
    assert shoot("Base Majini (Shield)", RIVAL, discard=[HAWK, X30]).p2.discard == []


@expert_uses("mercenaries/AC-044")
def test_expert_keeps_junk_in_hand_for_the_trashing_that_follows_the_discards():
    seat = Seat(hand=["Boundless Battlefield", X10, X10, BOW, BOW], deck=[X30] * 8)
    game = Position(seat, RIVAL, mansion=["Big Man Majini"] * 10).play("Boundless Battlefield")
    assert settle(game).p1.cards == [X10, *[X30] * 8, "Boundless Battlefield", BOW, BOW]
