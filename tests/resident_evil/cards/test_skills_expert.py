"""The expert bot with skills, and with the cards that read XP."""

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.registry import expert_uses
from tests.resident_evil.position import P2, Position, Seat

X10, X20, X30 = "Ammo x10", "Ammo x20", "Ammo x30"
BLADE, BOW, LONGBOW = "Reliable Blade", "Hunting Bow", "Longbow"
HAWK, RIFLE, PISTOL = "Custom Lightning Hawk", "Custom Bolt-Action Rifle", "premiere/WE-009"
SNAKE, JJ, BIG_MAN, NEMESIS = "Venomous Snake", "J.J.", "Big Man Majini", "Nemesis T-Type"
STRONG = [X30, X30, X30, X20, X20, HAWK, HAWK, BOW]
RIVAL = Seat(hand=[X10] * 5, deck=[X10, X10, BLADE, BLADE, PISTOL])


def facing(foe, *skills, deck=STRONG, **seat):
    return Position(Seat(skills=skills, deck=deck, **seat), RIVAL, mansion=[foe] * 12, skills=True)


def settle(game):
    """The expert answers everything up to the next move."""
    while game.ending is None and game.asked != Ask.MOVE:
        game.expert_answers()
    return game


@expert_uses("mercenaries/SK-004")
def test_expert_takes_the_larger_heal():
    game = facing(SNAKE, "Medic Lv. 1", health=40, hand=["First Aid Spray"])
    assert settle(game.play("First Aid Spray")).p1.health == 80


@expert_uses("mercenaries/SK-005")
def test_expert_trashes_only_junk_after_a_heal():
    for discard, left in [([HAWK, BLADE], [HAWK]), ([HAWK], [HAWK])]:
        game = facing(SNAKE, "Medic Lv. 2", health=40, hand=["First Aid Spray"], discard=discard)
        assert settle(game.play("First Aid Spray")).p1.discard == left


@expert_uses("mercenaries/SK-006", "mercenaries/SK-029")
def test_expert_takes_a_free_explore_and_uses_it():
    for skill in ("Medic Lv. 3", "Handgun Technique Lv. 2"):
        game = facing(SNAKE, skill, hand=[PISTOL, PISTOL, X20, X20]).expert_plays_turn()
        assert game.p1.attached == [SNAKE, SNAKE]


@expert_uses("mercenaries/SK-008")
def test_expert_spends_luck_on_a_felling_blow_and_not_on_a_scratch():
    assert settle(facing(JJ, "Luck Lv. 2", health=40).explore()).p1.health == 40
    assert settle(facing(SNAKE, "Luck Lv. 2").explore()).p1.health == 90


@expert_uses("mercenaries/SK-010", "mercenaries/SK-012")
def test_expert_spends_toughness_on_an_effect_that_would_fell_it():
    for skill in ("Toughness Lv. 1", "Toughness Lv. 3"):
        game = facing(NEMESIS, skill, health=20).end_turn().explore()
        assert settle(game).p1.health == 20


@expert_uses("mercenaries/SK-012")
def test_expert_turns_a_hit_on_the_rival_whom_it_would_fell():
    seats = [Seat(hand=[BOW]), Seat(health=20, skills=["Toughness Lv. 3"]), Seat(health=15)]
    game = Position(*seats, mansion=["Los Illuminados (Bow)"], skills=True)
    game = settle(game.explore(BOW).answer(True, P2))
    assert (game.p2.health, game.p3.status) == (20, "fallen")


@expert_uses("mercenaries/SK-010", "mercenaries/SK-012")
def test_expert_keeps_toughness_when_the_effect_is_welcome():
    for skill, xp in [("Toughness Lv. 1", 2), ("Toughness Lv. 3", 4)]:
        game = facing("Los Ganados (Handscythe)", skill, hand=[BOW]).explore(BOW)
        assert settle(game).p1.skills == {skill: xp}


@expert_uses("mercenaries/SK-009")
def test_expert_trains_luck_3_only_once_it_has_something_to_copy():
    for xp, on_luck in [(5, 0), (8, 5)]:
        game = facing(JJ, xp=xp, untrained=["Luck Lv. 3", "Toughness Lv. 2"]).expert_plays_turn()
        assert game.p1.skills == {"Luck Lv. 3": on_luck, "Toughness Lv. 2": 3}


@expert_uses("mercenaries/SK-013")
def test_expert_pays_health_for_cards_unless_it_would_fall():
    for health, uses in [(100, True), (10, False)]:
        game = facing(BIG_MAN, "Reversal Lv. 1", health=health, hand=[HAWK, X10])
        assert ("[Reversal Lv. 1] P1 draws" in game.expert_plays_turn().story) == uses
        assert game.p1.status == "standing"


@expert_uses("mercenaries/SK-014")
def test_expert_pays_health_to_trash_junk_only_when_it_can_spare_it():
    for health, discard, blades in [(100, [BLADE] * 2, 0), (20, [BLADE] * 2, 2)]:
        game = facing(JJ, "Reversal Lv. 2", health=health, discard=discard).expert_plays_turn()
        assert (game.p1.cards.count(BLADE), game.p1.status) == (blades, "standing")
    game = facing(JJ, "Reversal Lv. 2", discard=[HAWK]).expert_plays_turn()
    assert "[Reversal Lv. 2]" not in game.story


@expert_uses("mercenaries/SK-015")
def test_expert_turns_its_wounds_into_a_kill_and_keeps_the_skill_when_unhurt():
    game = facing(JJ, "Reversal Lv. 3", health=60, hand=[BOW]).expert_plays_turn()
    assert game.p1.attached == [JJ]
    game = facing(SNAKE, "Reversal Lv. 3", hand=[BOW]).expert_plays_turn()
    assert (game.p1.attached, game.p1.skills) == ([SNAKE], {"Reversal Lv. 3": 4})


@expert_uses("mercenaries/SK-016")
def test_expert_upgrades_its_ammo():
    game = facing(JJ, "Smart Reload Lv. 1", hand=[X10], deck=[X10] * 6).expert_plays_turn()
    assert (game.p1.cards.count(X10), game.p1.cards.count(X20)) == (6, 1)


@expert_uses("mercenaries/SK-018")
def test_expert_keeps_its_best_weapon_for_the_next_turn():
    game = facing(SNAKE, "Smart Reload Lv. 3", hand=[BOW], deck=[X10] * 9).expert_plays_turn()
    assert (game.p1.attached, BOW in game.p1.hand) == ([SNAKE], True)


@expert_uses("mercenaries/SK-019")
def test_expert_names_the_type_of_the_weapon_that_it_could_not_load():
    for weapon, ammo in [(HAWK, [X30]), (RIFLE, [X30, X10])]:
        game = facing(BIG_MAN, "Weapon Master Lv. 1", hand=[weapon, *ammo]).expert_plays_turn()
        assert game.p1.attached == [BIG_MAN]


@expert_uses("mercenaries/SK-021")
def test_expert_repeats_the_weapon_whose_text_adds_damage():
    game = facing("Red Executioner", "Weapon Master Lv. 3", hand=[BOW, LONGBOW])
    assert settle(game.explore(LONGBOW, BOW)).damage == 65


@expert_uses("mercenaries/SK-023", "mercenaries/SK-024")
def test_expert_takes_the_bonus_that_kills_a_giant():
    for skill in ("Giant Killing Lv. 2", "Giant Killing Lv. 3"):
        assert settle(facing(BIG_MAN, skill, hand=[BOW]).explore(BOW)).p1.attached == [BIG_MAN]


@expert_uses("mercenaries/SK-026")
def test_expert_spends_spare_xp_to_trash_only_junk():
    game = facing(JJ, "Maximizer Lv. 2", xp=3, hand=[BLADE, HAWK]).expert_plays_turn()
    assert (BLADE in game.p1.cards, game.p1.cards.count(HAWK)) == (False, 3)
    game = facing(JJ, "Maximizer Lv. 2", xp=3, hand=[HAWK]).expert_plays_turn()
    assert game.p1.cards.count(HAWK) == 3


@expert_uses("mercenaries/SK-027")
def test_expert_spends_xp_on_a_weapon_only_for_a_kill():
    game = facing(JJ, "Maximizer Lv. 3", xp=4, hand=[BOW]).expert_plays_turn()
    assert game.p1.attached == [JJ]
    seat = Seat(skills=["Maximizer Lv. 3"], xp=4, hand=[BOW], deck=STRONG)
    game = Position(seat, RIVAL, mansion=[SNAKE] * 12, skills=True).expert_plays_turn()
    assert (game.p1.attached, game.p1.xp) == ([SNAKE], 5)


@expert_uses("mercenaries/WE-046")
def test_expert_spends_xp_on_the_hawk_only_for_a_kill():
    game = facing(JJ, xp=2, hand=[HAWK, X20, X20]).expert_plays_turn()
    assert (game.p1.attached, game.p1.xp) == ([JJ], 2)
    game = facing(SNAKE, xp=2, hand=[HAWK, X20, X20]).expert_plays_turn()
    assert (game.p1.attached, game.p1.xp) == ([SNAKE], 3)


@expert_uses("mercenaries/WE-047")
def test_expert_counts_on_the_rifles_bonus():
    for xp, kills in [(3, [JJ]), (2, [])]:
        game = facing(JJ, xp=xp, health=40, hand=[RIFLE, X30, X20]).expert_plays_turn()
        assert (game.p1.attached, game.p1.status) == (kills, "standing")


@expert_uses("mercenaries/WE-045")
def test_expert_earns_xp_with_the_machine_gun():
    game = facing(SNAKE, hand=["Custom Full-Bore Machine Gun", X30]).expert_plays_turn()
    assert (game.p1.attached, game.p1.xp) == ([SNAKE], 2)


@expert_uses("mercenaries/AC-045")
def test_expert_plays_coup_de_grace_to_reach_a_kill():
    game = facing(JJ, xp=5, health=40, hand=["Coup de Grâce", RIFLE, X30, X20])
    assert game.expert_plays_turn().p1.attached == [JJ]
    game = facing(BIG_MAN, xp=10, health=20, hand=["Coup de Grâce", LONGBOW])
    assert game.expert_plays_turn().p1.attached == [BIG_MAN]


@expert_uses("mercenaries/AC-048")
def test_expert_backstabs_the_rival_who_has_xp_to_lose():
    rival = Seat(hand=RIVAL.hand, deck=RIVAL.deck, skills=["Toughness Lv. 2"])
    seat = Seat(hand=["Backstab", LONGBOW], deck=STRONG, skills=["Luck Lv. 1"])
    game = Position(seat, RIVAL, rival, mansion=[SNAKE] * 12, skills=True).expert_plays_turn()
    assert (game.p3.skills, game.p1.xp) == ({"Toughness Lv. 2": 2}, 2)


@expert_uses("mercenaries/AC-049")
def test_expert_spends_spare_xp_on_a_card():
    game = facing(SNAKE, xp=3, hand=["Battle Hardened"]).play("Battle Hardened")
    assert (settle(game).p1.xp, game.p1.hand) == (2, [X30])
