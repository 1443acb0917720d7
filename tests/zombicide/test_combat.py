"""The base game: attacks, skills, armor and Dragon Fire."""

from collections import Counter
from itertools import product
from math import comb

import pytest
from scipy.stats import chisquare

from balance.zombicide.engine import rounds
from balance.zombicide.engine.choices import roll
from balance.zombicide.engine.vocabulary import NO, YES, Skill, Verb
from tests.zombicide.position import (
    ABOMINATION,
    DRAGON,
    FATTY,
    NECROMANCER,
    RUNNER,
    SPECTRAL,
    WALKER,
    Position,
)


@pytest.mark.parametrize("accuracy", range(2, 7))
def test_every_roll_of_three_dice_gives_the_exact_binomial(accuracy):
    p, hits = Position(), Counter()
    for faces in product(range(1, 7), repeat=3):
        p.dice(*faces)
        hits[roll(p.game, 3, accuracy)] += 1
    good = 7 - accuracy
    assert hits == {k: comb(3, k) * good**k * (6 - good) ** (3 - k) for k in range(4)}


@pytest.mark.filterwarnings("ignore:overflow")
def test_the_random_dice_follow_the_binomial():
    game, rolls = Position().game, 2000
    hits = Counter(roll(game, 3, 5) for _ in range(rolls))
    expected = [rolls * comb(3, k) * 2 ** (3 - k) / 27 for k in range(4)]
    assert chisquare([hits[k] for k in range(4)], expected).pvalue > 0.001


def test_damage_does_not_add_up_and_melee_picks_its_targets_and_spares_friends():
    p = Position()
    ann, bob = p.survivor("s10", "great-sword"), p.survivor("s10")
    p.put("s10", WALKER, FATTY, RUNNER)
    p.answers(RUNNER)
    p.attack(ann, "s10", 5, 4, 1, 1, 1)
    assert (p.census(RUNNER), p.census(WALKER), bob.wounds) == ({}, {"s10": 1}, 0)
    p.attack(ann, "s10", 6, 6, 6, 6, 6)
    assert (p.census(FATTY), ann.xp) == ({"s10": 1}, 2)


@pytest.mark.parametrize(
    ("cards", "body", "skills", "dice"),
    [
        (("sword", "sword"), None, (), 4),
        (("sword", "axe"), None, (), 2),
        (("sword",), "sword", (), 4),
        (("sword", "dagger"), None, (), 3),
        (("dagger", "dagger"), None, (), 4),
        (("sword", "sword"), None, (Skill.DIE_MELEE,), 6),
        (("fireball",), None, (Skill.DIE_MELEE, Skill.DIE_COMBAT), 4),
        (("great-sword", "great-sword"), None, (), 5),
        (("great-sword", "great-sword"), None, (Skill.SWORDMASTER,), 10),
        ((None, None, "fireball", "fireball"), None, (), 0),
        ((None, None, "fireball", "fireball"), None, (Skill.SPELLBOOK,), 6),
    ],
)
def test_the_most_dice_in_one_attack(cards, body, skills, dice):
    ann = Position().survivor("s10", *cards, body=body, skills=skills)
    assert max((ann.weapons[n].dice for n in range(ann.weapon_count)), default=0) == dice


def test_range_and_sight_limit_a_shot():
    p = Position()
    ann = p.survivor("s13", "longbow")
    targets = {zone for zone in p.names if p.can(ann, Verb.ATTACK, zone)}
    assert targets == {"s10", "s11", "s12", "s14", "s15", "d", "s03", "s23"}


def test_shots_follow_the_priority_order_and_a_fatty_soaks_up_weak_ones():
    p = Position()
    ann, bob = p.survivor("s10", "fireball"), p.survivor("s10", "crossbow")
    p.put("s11", NECROMANCER, RUNNER, FATTY, WALKER)
    p.attack(ann, "s11", 6, 6, 6)
    assert (p.zone("s11").crowd, p.census(WALKER), p.zone("s10").noise) == (3, {}, 1)
    p.attack(bob, "s11", 4, 4)
    assert (p.zone("s11").crowd, p.census(NECROMANCER), p.zone("s10").noise) == (1, {"s11": 1}, 1)


def test_misses_strike_friends_for_the_weapons_damage_but_never_the_shooter():
    p = Position()
    ann, bob = p.survivor("s10", "crossbow", "fireball"), p.survivor("s11", body="chainmail")
    p.attack(ann, "s11", 1, 1, 4, 3)
    p.attack(ann, "s10", 1, 1, 1, weapon=1)
    assert (ann.wounds, bob.wounds) == (0, 2)


def test_point_blank_ignores_least_range_priority_and_friends():
    p = Position()
    ann, bob = p.survivor("s10", "crossbow", skills=[Skill.POINT_BLANK]), p.survivor("s10")
    p.put("s10", WALKER, RUNNER)
    p.answers(RUNNER)
    p.attack(ann, "s10", 6, 1)
    assert (p.census(RUNNER), bob.wounds) == ({}, 0)


def test_one_action_or_the_rounds_end_reloads_a_pair():
    p = Position()
    ann = p.survivor("s10", "hand-crossbow", "hand-crossbow", skills=[Skill.EXTRA_ACTION])
    p.attack(ann, "s11", 1, 1, 1, 1, weapon=1)
    assert not p.can(ann, Verb.ATTACK, "s11", 1)
    p.do(ann, Verb.RELOAD, means=1)
    p.attack(ann, "s11", 1, 1, 1, 1, weapon=1)
    rounds.end_phase(p.game)
    assert p.can(ann, Verb.ATTACK, "s11", 1)


def test_plenty_of_arrows_rerolls_a_bow_and_the_second_roll_stands():
    p = Position()
    ann = p.survivor("s10", "short-bow", "crossbow", "plenty-of-arrows")
    p.put("s11", WALKER)
    p.answers(YES)
    p.attack(ann, "s11", 6, 1)
    p.attack(ann, "s11", 1, 1, weapon=1)
    assert p.census(WALKER) == {"s11": 1}


@pytest.mark.parametrize(
    ("card", "skills", "faces", "kills"),
    [
        ("short-bow", [Skill.ROLL_RANGED], [2], 1),
        ("short-bow", [Skill.ROLL_RANGED, Skill.ROLL_COMBAT], [1], 0),
        ("sword", [Skill.SIX_EARNS_A_DIE], [6, 1, 6, 4], 3),
        ("axe", [Skill.BARBARIAN, Skill.DIE_COMBAT], [4, 4, 4, 1, 1], 3),
        ("short-bow", [Skill.IRON_RAIN], [3, 3, 3, 3], 4),
    ],
)
def test_skills_against_four_walkers(card, skills, faces, kills):
    p = Position()
    ann = p.survivor("s10", card, skills=skills)
    p.put("s10", *[WALKER] * 4)
    p.attack(ann, "s10", *faces)
    assert ann.xp == kills


@pytest.mark.parametrize(("skills", "xp"), [((), 0), ((Skill.DAMAGE_MELEE,), 5)])
def test_the_abomination_needs_damage_3(skills, xp):
    p = Position()
    ann = p.survivor("s10", "hammer", skills=skills)
    p.put("s10", ABOMINATION)
    p.attack(ann, "s10", 6)
    assert ann.xp == xp


def test_free_actions_pay_only_for_their_own_sort():
    p = Position()
    ann = p.survivor("s10", "axe", "mana-blast", skills=[Skill.FREE_MAGIC, Skill.FREE_COMBAT])
    left = []
    for weapon in (1, 0, 0, 1):
        p.attack(ann, "s10", 1, weapon=weapon)
        left.append(int(ann.actions))
    assert left == [3, 3, 2, 1]


def test_bloodlust_charges_two_zones_and_hit_and_run_gets_away():
    p = Position()
    ann = p.survivor("s10", "axe", skills=[Skill.BLOODLUST, Skill.HIT_AND_RUN])
    p.put("s12", WALKER, WALKER, WALKER)
    assert not p.can(ann, Verb.CHARGE, "s11")
    p.do(ann, Verb.CHARGE, "s12")
    p.attack(ann, "s12", 4)
    p.do(ann, Verb.MOVE, "s13")
    assert ann.actions == 2


@pytest.mark.parametrize(
    ("hand", "body", "skills", "reroll", "faces", "wounds"),
    [
        (None, "leather-armor", (), [], [5, 4], 1),
        ("shield", None, (), [], [4, 3], 1),
        ("shield", "plate-armor", (), [YES], [3, 1, 1, 1], 2),
        ("shield", "plate-armor", (), [NO], [3, 1], 1),
        ("chainmail", None, (), [], [], 2),
        (None, None, (Skill.IRON_HIDE,), [], [5, 4], 1),
        (None, "chainmail", (Skill.IRON_HIDE,), [], [3, 2], 1),
    ],
)
def test_armor_against_two_hits(hand, body, skills, reroll, faces, wounds):
    p = Position()
    ann = p.survivor("s10", hand, body=body, skills=skills)
    p.put("s10", WALKER, FATTY)
    p.dice(*faces)
    p.answers(*reroll)
    p.activate()
    assert (ann.wounds, p.game.set_dice.count) == (wounds, 0)


def test_no_armor_stops_the_abomination():
    p = Position()
    ann = p.survivor("s10", body="plate-armor")
    p.put("s10", ABOMINATION)
    p.dice(6)
    p.activate()
    assert ann.wounds == 1


def test_dragon_fire_kills_everything_but_the_dragon_in_silence():
    p = Position()
    ann, bob, caught = (
        p.survivor("s10", "dragon-bile"),
        p.survivor("s10", "torch"),
        p.survivor("s11"),
    )
    p.put("s11", ABOMINATION, SPECTRAL, DRAGON)
    assert not p.can(bob, Verb.THROW_TORCH, "s11") and not p.can(ann, Verb.THROW_BILE, "s12")
    p.do(ann, Verb.THROW_BILE, "s11")
    p.do(bob, Verb.THROW_TORCH, "s11")
    assert (p.zone("s11").crowd, p.census(DRAGON), bob.xp, ann.xp) == (1, {"s11": 1}, 6, 0)
    assert not p.is_alive(caught) and p.cards_of(ann) == p.cards_of(bob) == []
    assert p.board.noisy == p.board.bile_zones == 0
