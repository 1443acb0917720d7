"""The Partner Modification. Attaching cards is a rule card, so it is tested with the cards."""

from collections import Counter
from functools import partial

import pytest

from balance.compiled.records import copy_record
from balance.inputs.errors import InputError
from balance.resident_evil.engine.vocabulary import Ask
from balance.resident_evil.simulator.kernel import Task, kernel
from tests.resident_evil.position import P1, P2, PARTNER1, PARTNER2, IllegalMove, Position, Seat
from tests.resident_evil.setups import MERCENARIES, make_setup, prepare

position = partial(Position, scenario="partners-in-escape", partner=True)
AMMO, AMMO_30, KNIFE = "Ammo x10", "Ammo x30", "Combat Knife"
# Health 10, 30 and 50; damage 10, 20 and 40.
LURKER, HORDE, GARRADOR = "Lurker", "Zombie Horde", "Garrador"
STEVE, BILLY, CHRIS, YOKO = "alliance/CH-013", "alliance/CH-017", "promo/PR-001", "promo/PR-006"
MAIN_LEADS, PARTNER_LEADS = False, True
MATE = Seat()


def healths(player):
    return player.health, player.partner.health


def dealt(setup, number=0):
    job = copy_record(prepare(setup).job)
    job.task, job.first = Task.DEAL, number
    kernel()(job)
    return job.game


# Setting up.


def test_every_player_is_dealt_two_characters_that_nobody_else_has():
    game = dealt(make_setup(["random"] * 4, roster=MERCENARIES[:8], partner=True))
    pairs = [(player, game.players[player.partner]) for player in game.players[:4]]
    assert len({character.dealt for pair in pairs for character in pair}) == 8
    for _, partner in pairs:
        assert partner.health == partner.max_health == game.tables.designs[partner.dealt].health


def test_a_roster_too_small_for_the_partners_is_refused():
    with pytest.raises(InputError, match="too few characters to deal 8"):
        prepare(make_setup(["random"] * 4, roster=MERCENARIES[:7], partner=True))


def added_by_partners(mansion, mode):
    off, on = (make_setup(mansion=mansion, mode=mode, partner=on) for on in (False, True))
    assert not off.mansion_cards - on.mansion_cards
    return on.mansion_cards - off.mansion_cards


def test_the_alliance_mansion_gains_monks_reapers_and_guardians():
    extra = {"alliance/MA-035": 2, "alliance/MA-036": 2, "alliance/MA-037": 3}
    assert added_by_partners("alliance", "story") == Counter(extra)
    off, on = (dealt(make_setup(mansion="alliance", partner=on)) for on in (False, True))
    assert on.mansion.count - off.mansion.count == 7


@pytest.mark.parametrize(
    ("mansion", "mode"),
    [("alliance", "mercenary"), ("alliance", "outbreak"), ("premiere", "story")],
)
def test_other_modes_and_mansions_gain_nothing(mansion, mode):
    assert not added_by_partners(mansion, mode)


# Exploring.


def test_the_leader_is_named_after_the_weapons_and_before_the_reveal():
    game = position(Seat(hand=[KNIFE], partner=MATE), mansion=[GARRADOR]).explore(KNIFE)
    assert (game.asked, game.mansion[0]) == (Ask.PARTNER_LEADS, GARRADOR)


@pytest.mark.parametrize(("leader", "left"), [(MAIN_LEADS, (60, 100)), (PARTNER_LEADS, (100, 60))])
def test_the_leader_alone_takes_the_blow(leader, left):
    game = position(Seat(partner=MATE), mansion=[GARRADOR]).explore().answer(leader)
    assert healths(game.p1) == left


def test_the_main_character_leads_unless_the_partner_is_named_for_that_explore():
    # FAQ answer 4.
    game = position(Seat(partner=MATE), mansion=[GARRADOR, HORDE]).explore().answer(PARTNER_LEADS)
    game.end_turn().end_turn().explore().answer(MAIN_LEADS)
    assert healths(game.p1) == (80, 60)


def test_without_a_partner_nobody_is_asked_who_leads():
    game = position(Seat(), mansion=[GARRADOR]).explore()
    assert (game.asked, game.p1.health) == (Ask.MOVE, 60)


def test_the_leader_takes_all_the_damage_of_several_infected_and_none_spills_over():
    seat = Seat(hand=[AMMO_30] * 2 + ["Riot Shotgun"], partner=Seat(health=10))
    game = position(seat, mansion=[GARRADOR, HORDE]).play_ammo()
    game.explore("Riot Shotgun").answer(PARTNER_LEADS, 2)
    assert (game.p1.health, game.p1.partner) == (100, None)


def test_both_characters_weapons_add_up_from_one_pool_of_ammo():
    seat = Seat(hand=[AMMO_30, AMMO, "Handgun"], partner=Seat(attached=["Handgun"]))
    game = position(seat, mansion=["alliance/MA-027"]).play_ammo()
    game.explore("Handgun", "Handgun").answer(PARTNER_LEADS)
    assert (game.damage, game.ammo, game.p1.decorations) == (20, 0, 1)
    assert (game.p1.attached, game.p1.partner.attached) == (["Zombie (Male)"], ["Handgun"])


def test_a_partners_weapon_needs_its_ammo():
    game = position(Seat(hand=[AMMO], partner=Seat(attached=["Handgun"]))).play_ammo()
    with pytest.raises(IllegalMove):
        game.explore("Handgun")


def test_a_partners_weapon_works_once_a_turn():
    seat = Seat(hand=[AMMO_30] * 4, partner=Seat(attached=["Riot Shotgun"]))
    game = position(seat, mansion=[HORDE] * 3).play_ammo()
    game.explore("Riot Shotgun").answer(MAIN_LEADS, 1)
    assert (game.p1.attached, game.explores, game.ammo) == ([HORDE], 1, 60)
    with pytest.raises(IllegalMove):
        game.explore("Riot Shotgun")


def test_a_partners_weapon_stays_and_works_again_next_turn():
    game = position(Seat(partner=Seat(attached=["Survival Knife"])), mansion=[LURKER] * 2)
    for _ in range(2):
        game.explore("Survival Knife").answer(MAIN_LEADS).end_turn().end_turn()
    assert (game.p1.attached, game.p1.cards) == ([LURKER] * 2, [])


def test_a_one_use_weapon_is_lost_from_a_partner_too():
    game = position(Seat(partner=Seat(attached=["Flash Grenade"])), mansion=[HORDE])
    before = len(game.pile("Flash Grenade"))
    game.explore("Flash Grenade").answer(MAIN_LEADS)
    assert (game.p1.partner.attached, len(game.pile("Flash Grenade"))) == ([], before + 1)


def test_mansion_text_about_the_explorer_hits_the_main_character_whoever_leads():
    game = position(Seat(partner=MATE), mansion=["Wasp"]).explore().answer(PARTNER_LEADS)
    assert healths(game.p1) == (80, 100)


# Health.


def test_a_partner_at_0_is_gone_for_good_and_its_cards_are_trashed():
    seat = Seat(hand=[AMMO_30], partner=Seat(BILLY, health=40, attached=["Handgun", "Partners"]))
    game = position(seat, mansion=[GARRADOR])
    before = len(game.pile("Partners"))
    game.explore().answer(PARTNER_LEADS)
    assert (game.p1.partner, game.p1.cards) == (None, [AMMO_30])
    assert (len(game.pile("Partners")), game.pile("Handgun")[-1]) == (before + 1, "Handgun")
    assert "Billy Coen" in game.outside
    assert game.end_turn().end_turn().p1.partner is None


def test_a_partners_death_costs_the_main_character_nothing_and_ends_no_game():
    seat = Seat(hand=[AMMO_30], partner=Seat(health=10))
    game = position(seat, mansion=[GARRADOR], solo=True).explore().answer(PARTNER_LEADS)
    assert (game.ending, game.p1.status, game.p1.max_health) == (None, "standing", 100)
    assert game.play_ammo().gold == 30


def test_a_partner_goes_face_down_with_the_main_character_and_comes_back_as_it_was():
    # Open question 42.
    seat = Seat(health=10, deck=[AMMO] * 5, partner=Seat(health=50, attached=[KNIFE]))
    game = position(seat, mansion=[GARRADOR, "Guardian of Insanity"])
    game.explore().answer(MAIN_LEADS)
    assert (game.active, game.p1.status, game.p1.partner.status) == (P2, "fallen", "fallen")
    game.explore().end_turn()
    assert (healths(game.p1), game.p1.partner.max_health) == ((80, 50), 100)
    assert (game.p1.partner.status, game.p1.partner.attached) == ("standing", [KNIFE])


def test_a_living_partner_does_not_keep_a_player_in_the_game():
    seat = Seat(max_health=20, partner=MATE)
    game = position(seat, mansion=[GARRADOR]).explore().answer(MAIN_LEADS).end_turn()
    assert (game.ending, game.shares, game.p1.partner.status) == ("last_standing", [0, 1], "out")


def test_a_herb_can_heal_a_partner():
    seat = Seat(hand=["Green Herb"], health=50, partner=Seat(health=50))
    assert healths(position(seat).play("Green Herb").answer(PARTNER1).p1) == (50, 70)


# Levels and effects.


@pytest.mark.parametrize(("decorations", "level"), [(3, 0), (4, 1), (7, 1), (8, 2)])
def test_a_partner_levels_by_the_main_characters_decorations(decorations, level):
    game = position(Seat(decorations=decorations, partner=Seat(STEVE)))
    assert game.p1.partner.level == level


def test_a_kill_levels_a_partner_whose_ability_is_then_the_players_to_use():
    seat = Seat(hand=["Survival Knife"], partner=Seat(BILLY))
    game = position(seat, mansion=[LURKER])
    game.explore("Survival Knife").answer(MAIN_LEADS).activate()
    assert (game.p1.partner.level, game.buys, game.p1.discard) == (1, 2, [AMMO])


def test_in_a_team_a_partner_levels_by_the_teams_score():
    seats = [Seat(partner=Seat(BILLY)), Seat(), Seat(combo=[LURKER]), Seat()]
    game = position(*seats, mode="mercenary", teams=(0, 1, 0, 1))
    assert game.end_turn().end_turn().end_turn().p1.partner.level == 1


def test_a_partners_effect_works_while_the_main_character_leads():
    # Open question 43. At level 2 Krauser adds 10 for each card in hand.
    seat = Seat(hand=[AMMO] * 3, decorations=6, partner=Seat("alliance/CH-014"))
    assert position(seat, mansion=[HORDE]).explore().answer(MAIN_LEADS).p1.attached == [HORDE]


def test_a_character_that_heals_itself_does_not_heal_the_other():
    game = position(Seat(health=30, decorations=4, partner=Seat(STEVE, health=30)))
    assert healths(game.p1) == (30, 40)
    game = position(Seat(STEVE, health=30, decorations=4, partner=Seat(health=30)))
    assert healths(game.p1) == (40, 30)


@pytest.mark.parametrize(("leader", "left"), [(MAIN_LEADS, (60, 90)), (PARTNER_LEADS, (100, 60))])
def test_a_partner_that_takes_less_damage_shields_only_itself(leader, left):
    game = position(Seat(decorations=4, partner=Seat(CHRIS)), mansion=[GARRADOR])
    assert healths(game.explore().answer(leader).p1) == left


def test_yoko_as_a_partner_saves_herself():
    game = position(Seat(decorations=4, partner=Seat(YOKO, health=10)), mansion=[GARRADOR])
    game.explore().answer(PARTNER_LEADS, True)
    assert (healths(game.p1), game.p1.max_health) == ((100, 50), 100)


# Outbreak Mode: open question 44.


def test_a_player_has_one_infection_level():
    game = position(Seat(partner=MATE), mode="outbreak").end_turn()
    assert (game.p1.infection, game.p1.partner.infection) == (1, 0)


def test_a_partner_cannot_be_attacked():
    seats = Seat("Zombie C"), Seat(partner=MATE)
    assert position(*seats, mode="outbreak").attack(P2).explores == 0
    with pytest.raises(IllegalMove):
        position(*seats, mode="outbreak").attack(PARTNER2)


def test_a_player_who_turns_loses_their_partner():
    seat = Seat(infection=9, partner=Seat(attached=["Handgun"]))
    game = position(seat, mode="outbreak").end_turn()
    assert (game.p1.turned, game.p1.partner) == (True, None)
    assert "Handgun" not in game.p1.cards


# With Skills.

with_skills = partial(position, skills=True)
# They take 3 and 4 XP.
TOUGHNESS, RELOAD = "Toughness Lv. 2", "Smart Reload Lv. 2"


def test_the_draft_leaves_each_character_one_skill():
    job = copy_record(prepare(make_setup(["random"] * 3, skills=True, partner=True)).job)
    for job.task in (Task.DEAL, Task.ADVANCE):
        kernel()(job)
    while job.game.turn.number == 0:
        for job.task in (Task.DECIDE, Task.ADVANCE):
            kernel()(job)
    for seat, player in enumerate(job.game.players[:3]):
        kept = player.skills["card"][: player.skill_count]
        assert job.game.cards["owner"][kept].tolist() == [seat, player.partner]


@pytest.mark.parametrize("leader", [MAIN_LEADS, PARTNER_LEADS])
def test_each_character_earns_its_own_xp_from_an_explore(leader):
    # Forum answer 4.
    game = with_skills(Seat(xp=2, partner=MATE), mansion=[LURKER]).explore().answer(leader)
    assert (game.p1.xp, game.p1.partner.xp) == (3, 1)


def test_a_skill_is_filled_from_its_own_characters_xp():
    seat = Seat(xp=4, untrained=[RELOAD], partner=Seat(xp=5, untrained=[TOUGHNESS]))
    game = with_skills(seat).train(TOUGHNESS)
    assert (game.p1.xp, game.p1.partner.xp, game.p1.partner.skills) == (4, 2, {TOUGHNESS: 3})
    assert (game.train(RELOAD).p1.xp, game.p1.partner.xp) == (0, 2)


@pytest.mark.parametrize(("own", "partners", "skill"), [(9, 2, TOUGHNESS), (3, 9, RELOAD)])
def test_one_character_cannot_pay_for_the_others_skill(own, partners, skill):
    seat = Seat(xp=own, untrained=[RELOAD], partner=Seat(xp=partners, untrained=[TOUGHNESS]))
    with pytest.raises(IllegalMove):
        with_skills(seat).train(skill)


@pytest.mark.parametrize(("leader", "left"), [(MAIN_LEADS, (60, 100)), (PARTNER_LEADS, (100, 70))])
def test_a_partners_toughness_is_its_own(leader, left):
    game = with_skills(Seat(partner=Seat(skills=[TOUGHNESS])), mansion=[GARRADOR])
    assert healths(game.explore().answer(leader).p1) == left


def test_a_partners_skill_works_until_it_leaves_the_game_with_the_partner_and_its_xp():
    seat = Seat(partner=Seat(health=10, xp=5, skills=[RELOAD]))
    game = with_skills(seat, mansion=[GARRADOR])
    assert game.gold == 10
    game.explore().answer(PARTNER_LEADS).end_turn().end_turn()
    assert (game.active, game.gold, game.p1.xp, game.p1.skills) == (P1, 0, 1, {})
    assert RELOAD in game.outside


# The expert.


@pytest.mark.parametrize(("own", "mates", "left"), [(20, 100, (20, 60)), (100, 20, (60, 20))])
def test_the_expert_sends_ahead_whoever_would_survive(own, mates, left):
    game = position(Seat(health=own, partner=Seat(health=mates)), mansion=[GARRADOR] * 8)
    assert healths(game.explore().expert_answers().p1) == left


def test_the_expert_fires_its_partners_weapon():
    seat = Seat(hand=[AMMO_30] * 2, partner=Seat(attached=["Telescopic Sight Rifle", KNIFE]))
    game = position(seat, mansion=[*[HORDE] * 4, "Red Executioner", *[HORDE] * 4])
    assert game.expert_plays_turn().p1.attached == [HORDE]
