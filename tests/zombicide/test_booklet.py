"""No Rest for the Wicked."""

import pytest

from balance.zombicide.content.catalog import make_setup
from balance.zombicide.engine import rounds
from balance.zombicide.engine.board import make_noise
from balance.zombicide.engine.spawning import queue_draw, resolve_draws
from balance.zombicide.engine.vocabulary import (
    NOWHERE,
    Direction,
    Ending,
    Level,
    Skill,
    Style,
    Use,
    Verb,
)
from tests.zombicide.position import (
    ABOMINATION,
    BLANK,
    DRAGON,
    DRAGON_CARD,
    FATTY,
    NECROMANCER,
    ONE_RUNNER,
    RATZ,
    RATZ_CARD,
    RUNNER,
    SPECTRAL,
    THREATS,
    WALKER,
    Position,
    dealt,
)

# The uncompiled random streams wrap around, as they are meant to.
pytestmark = pytest.mark.filterwarnings("ignore:overflow")

STAY, NORTH, EAST, SOUTH, WEST = 2, 3, 4, 5, 6


def _draw(p, zone, *cards):
    p.stack(*cards)
    queue_draw(p.game, p.at(zone), False)
    resolve_draws(p.game)
    assert p.used_everything()


@pytest.mark.parametrize(
    ("threats", "cards"), [((), 54), (("dragon",), 62), (("spectral",), 66), (THREATS, 86)]
)
def test_threats_add_cards_and_the_dragon_brings_the_ballista(threats, cards):
    game = dealt(make_setup("the-shepherds", threats)).game
    extras = (game.tables.quest.start, 5) if "dragon" in threats else (NOWHERE, 0)
    assert game.hidden.zombies.face_down.count == cards
    assert (game.board.ballista, game.board.vulnerabilities) == extras


@pytest.mark.parametrize(("level", "found"), [(Level.BLUE, {}), (Level.YELLOW, {"s14": 1})])
def test_the_dragon_arrives_from_yellow_on_the_centre_of_the_cards_tile(level, found):
    p = Position()
    p.survivor("s10", level=level)
    _draw(p, "s03", DRAGON_CARD)
    assert p.census(DRAGON) == found


@pytest.mark.parametrize(("ruling", "tokens"), [("removes-token", 2), ("leaves-token", 3)])
def test_a_stomp_kills_every_zombie_for_no_xp(ruling, tokens):
    p = Position(stomped_necromancer=ruling)
    ann = p.survivor("s10", level=Level.YELLOW)
    p.put("s14", SPECTRAL, ABOMINATION, NECROMANCER)
    p.answers("s28")
    _draw(p, "s03", DRAGON_CARD)
    assert (p.zone("s14").crowd, ann.xp, len(p.tokens())) == (1, 7, tokens)


@pytest.mark.parametrize(
    ("face", "zone", "wounds"),
    [(1, "s11", 2), (STAY, "s11", 2), (NORTH, "s11", 2), (EAST, "s12", 0), (WEST, "s10", 0)],
)
def test_a_stomp_throws_survivors_clear_or_wounds_them_through_armor(face, zone, wounds):
    p = Position()
    ann = p.survivor("s11", body="plate-armor", level=Level.YELLOW)
    p.dice(face)
    _draw(p, "s20", DRAGON_CARD)
    assert (p.where(ann), ann.wounds) == (zone, wounds)


@pytest.mark.parametrize(("face", "zone"), [(STAY, None), (SOUTH, None), (EAST, "s12")])
def test_a_stomp_destroys_a_ballista_that_stays(face, zone):
    p = Position()
    p.survivor("s10", level=Level.YELLOW)
    p.board.ballista = p.at("s11")
    p.dice(face)
    _draw(p, "s20", DRAGON_CARD)
    assert p.board.ballista == (p.at(zone) if zone else NOWHERE)


def test_rubble_blocks_sight_searching_and_entry_but_can_be_left():
    p = Position(quest={"objectives": ("c",)})
    ann, bob = p.survivor("e", level=Level.YELLOW), p.survivor("d")
    p.dice(STAY)
    _draw(p, "s28", DRAGON_CARD)
    p.board.zones_of[DRAGON] = p.board.infested = p.zone("e").crowd = 0
    assert "e" not in p.named(p.zone("d").sight) and p.board.ending == Ending.NOT_YET
    assert not p.can(ann, Verb.SEARCH) and not p.can(bob, Verb.MOVE, "e")
    assert p.can(ann, Verb.MOVE, "d")


@pytest.mark.parametrize("objective", ["e", "f"])
def test_burying_or_cutting_off_an_objective_loses(objective):
    p = Position(quest={"objectives": (objective,)})
    p.survivor("s10", level=Level.YELLOW)
    _draw(p, "s28", DRAGON_CARD)
    assert p.board.ending == Ending.BURIED


@pytest.mark.parametrize(("rulings", "zone"), [({}, "e"), ({"rubble": "bars-all"}, "f")])
def test_rubble_holds_up_walkers_only_by_ruling_and_never_ratz(rulings, zone):
    p = Position(**rulings)
    p.survivor("s10")
    p.board.rubble = 1 << p.at("e")
    p.put("f", WALKER, RATZ)
    p.activate()
    assert (p.census(WALKER), p.census(RATZ)) == ({zone: 1}, {"d": 1})


@pytest.mark.parametrize(("rulings", "enters"), [({}, True), ({"rubble": "bars-all"}, False)])
def test_zombies_and_the_ballista_can_be_pushed_into_rubble_but_no_survivor(rulings, enters):
    p = Position(**rulings)
    ann = p.survivor("s14", "repulse", level=Level.YELLOW)
    p.board.rubble = 1 << p.at("e") | 1 << p.at("s13")
    p.put("d", WALKER)
    assert p.can(ann, Verb.ENCHANT, "d", Use.REPULSE, p.at("e")) == enters
    p.board.ballista = ann.zone
    p.dice(WEST, WEST)
    _draw(p, "s03", DRAGON_CARD)
    assert (p.where(ann), p.board.ballista) == ("s14", p.at("s13") if enters else NOWHERE)


def test_it_spews_diagonally_on_the_fullest_zone_and_those_zombies_wait():
    p = Position()
    team = [p.survivor(zone) for zone in ("s11", "c", "c", "s13", "s13", "s13")]
    p.put("s11", DRAGON)
    p.stack(DRAGON_CARD, ONE_RUNNER)
    p.activate()
    assert (p.census(RUNNER), p.census(DRAGON)) == ({"c": 1}, {"s11": 1})
    assert sum(survivor.wounds for survivor in team) == 0
    rounds.end_phase(p.game)
    p.stack(BLANK)
    p.activate()
    assert sum(survivor.wounds for survivor in team) == 2


def test_otherwise_it_flies_one_tile_toward_the_loudest_after_the_others_move():
    p = Position()
    p.survivor("s10"), p.survivor("f")
    make_noise(p.game, p.at("s10"))
    p.put("s14", DRAGON)
    p.put("s12", WALKER)
    p.put("s11", FATTY)
    p.activate()
    assert (p.census(DRAGON), p.census(WALKER), p.census(FATTY)) == ({"s11": 1}, {}, {"s10": 1})


def test_it_stays_while_everyone_is_in_a_vault():
    p = Position()
    p.survivor("violet vault")
    p.put("s14", DRAGON)
    p.activate()
    assert p.census(DRAGON) == {"s14": 1}


def test_another_dragon_card_activates_it():
    p = Position()
    p.survivor("f", level=Level.YELLOW)
    p.put("s11", DRAGON)
    _draw(p, "s20", DRAGON_CARD)
    assert p.census(DRAGON) == {"s14": 1}


@pytest.mark.parametrize(
    ("ruling", "card", "skills", "left"),
    [
        ("ballista-only", "hammer", (), 5),
        ("any-damage-2", "hammer", (), 4),
        ("any-damage-2", "axe", (Skill.DAMAGE_MELEE,), 5),
    ],
)
def test_which_weapons_drive_it_off(ruling, card, skills, left):
    p = Position(vulnerability=ruling)
    p.put("s11", DRAGON)
    p.attack(p.survivor("s11", card, skills=skills), "s11", 6)
    assert (p.board.vulnerabilities, len(p.census(DRAGON))) == (left, left - 4)


def test_each_landing_shows_one_type_of_weapon_and_only_that_type_hurts_it():
    weapons = {
        Style.MELEE: ("hammer", 1),
        Style.RANGED: ("crossbow", 2),
        Style.MAGIC: ("inferno", 4),
    }
    shown = set()
    for state in range(12):
        for style, (card, dice) in weapons.items():
            p = Position()
            p.game.hidden.chance.state = state
            ann = p.survivor("s11" if style == Style.MELEE else "s10", card, level=Level.YELLOW)
            p.dice(*[STAY] * (style == Style.MELEE))
            _draw(p, "s20", DRAGON_CARD)
            shown.add(face_up := int(p.board.vulnerable_to))
            p.attack(ann, "s11", *[6] * dice)
            assert p.census(DRAGON) == ({} if style == face_up else {"s11": 1})
    assert shown == set(Style)


def test_it_can_be_shot_through_a_wall_but_nothing_beside_it_can():
    p = Position(vulnerability="any-damage-2")
    ann = p.survivor("b", "crossbow")
    p.put("s11", DRAGON, WALKER)
    p.attack(ann, "s11", 6, 6)
    assert (p.census(DRAGON), p.census(WALKER)) == ({}, {"s11": 1})


@pytest.mark.parametrize(("rulings", "rewards"), [({}, 2), ({"dragon_reward": "spare-only"}, 1)])
def test_each_hit_gives_an_xp_and_an_artifact_and_the_fifth_is_its_death(rulings, rewards):
    p = Position(**rulings)
    ann = p.survivor("s10")
    p.survivor("c", level=Level.YELLOW)
    for _ in range(5):
        _draw(p, "s20", DRAGON_CARD)
        rounds.begin_turn(p.game, ann)
        p.fire(ann, Direction.EAST, 3, 3, 3)
    _draw(p, "s20", DRAGON_CARD)
    assert (p.census(DRAGON), ann.xp, len(p.cards_of(ann))) == ({}, 5, rewards)


def test_the_ballista_example():
    """Hedges belong to another base box, so a row of rooms hides what the booklet's hedge hides."""
    quest = {
        "map": ["s00 s01 s02 s03 s04 s05", "s10 s11 a b c d", "s20 s21 f f f f"],
        "openings": [[[1, 2], [1, 3]], [[1, 3], [1, 4]], [[1, 4], [1, 5]]],
        "open_doors": [[[1, 1], [1, 2]], [[0, 5], [1, 5]], [[2, 1], [2, 2]]],
        "spawn_zones": ["s20"],
        "vaults": {},
    }
    p = Position(quest | {"doors": [], "green_doors": [], "green_spawn_zones": []})
    johannes, _megan = p.survivor("s10"), p.survivor("s05")
    p.put("s11", DRAGON)
    p.put("b", WALKER)
    p.put("c", ABOMINATION)
    p.put("d", WALKER, FATTY, RUNNER)
    # Johannes sees the Dragon and Megan the last room, so 3s hit there and nowhere else.
    p.fire(johannes, Direction.EAST, *(3, 1, 2), *(3, 3, 3), *(1, 3, 4), *(3, 3, 1))
    assert p.census(DRAGON) == p.census(ABOMINATION) == p.census(FATTY) == {}
    assert (p.census(WALKER), p.census(RUNNER)) == ({"b": 1}, {"d": 1})
    assert (johannes.xp, p.board.noisy) == (1 + 5 + 2, 0)


def test_a_bolt_skips_its_own_zone_stops_at_a_door_and_takes_no_skill():
    p = Position()
    ann = p.survivor("s20", skills=[Skill.DIE_COMBAT, Skill.ROLL_COMBAT, Skill.FREE_COMBAT])
    p.board.ballista = ann.zone
    for zone in ("s20", "s10", "a"):
        p.put(zone, SPECTRAL, SPECTRAL)
    p.fire(ann, Direction.NORTH, 2, 2, 3)
    assert (p.census(SPECTRAL), ann.actions) == ({"s20": 2, "s10": 1, "a": 2}, 1)


def test_a_bolt_that_misses_kills_a_survivor():
    p = Position()
    ann, bob = p.survivor("s10"), p.survivor("s12", body="plate-armor")
    p.fire(ann, Direction.EAST, 6, 6, 1)
    assert not p.is_alive(bob)


def test_a_bolt_is_neither_combat_nor_noise_and_so_keeps_its_operator_invisible():
    p = Position()
    ann = p.survivor("s10")
    p.game.invisible = 1 << ann.seat
    p.put("s11", WALKER)
    p.fire(ann, Direction.EAST, 6, 6, 6)
    assert p.game.invisible == 1 << ann.seat


def test_moving_the_ballista_costs_two_and_no_skill_helps():
    p = Position()
    ann = p.survivor("s10", skills=[Skill.SLIPPERY, Skill.FREE_MOVE])
    p.put("s10", WALKER)
    assert not p.can(p.survivor("s11"), Verb.MOVE_BALLISTA, "s12")
    p.do(ann, Verb.MOVE_BALLISTA, "s11")
    assert (ann.actions, p.where(ann), p.board.ballista) == (0, "s11", p.at("s11"))


@pytest.mark.parametrize(
    ("card", "dice", "xp"),
    [("hammer", 1, 0), ("short-bow", 1, 0), ("mana-blast", 1, 1), ("orcish-crossbow", 2, 1)],
)
def test_only_spells_and_vault_weapons_kill_spectral_walkers(card, dice, xp):
    p = Position()
    ann = p.survivor("s10", card)
    p.put("s10", SPECTRAL)
    p.attack(ann, "s10", *[6] * dice)
    assert ann.xp == xp


def test_spectral_walkers_act_as_walkers_and_screen_from_bows():
    p = Position()
    ann = p.survivor("s10", "crossbow")
    p.put("s11", SPECTRAL, WALKER, FATTY)
    p.attack(ann, "s11", 6, 6)
    p.activate()
    assert (p.census(WALKER), p.census(FATTY), p.census(SPECTRAL)) == ({}, *[{"s10": 1}] * 2)


@pytest.mark.parametrize(("ruling", "reaches"), [("2", True), ("1", False)])
def test_mana_blasts_range(ruling, reaches):
    p = Position(mana_blast_range=ruling)
    assert p.can(p.survivor("s10", "mana-blast"), Verb.ATTACK, "s12") == reaches


@pytest.mark.parametrize(
    ("start", "end", "wounds"),
    [("s13", "s11", 0), ("s11", "s10", 0), ("s10", "s10", 1), ("c", "a", 0)],
)
def test_ratz_move_two_zones_or_attack(start, end, wounds):
    p = Position()
    ann = p.survivor("s10")
    p.put(start, RATZ)
    p.activate()
    assert (p.census(RATZ), ann.wounds) == ({end: 1}, wounds)


def test_ratz_keep_their_destination_when_they_see_another():
    p = Position()
    p.survivor("s13"), p.survivor("s20"), p.survivor("s20")
    p.put("s22", RATZ, RATZ)
    p.zone("s22").open_to &= ~(1 << p.at("s23"))
    p.activate()
    assert p.census(RATZ) == {"s11": 2}


@pytest.mark.parametrize(("ruling", "new"), [("wait", "s15"), ("activate", "s13")])
def test_a_ratz_card_activates_the_swarms_even_at_blue(ruling, new):
    p = Position(new_ratz=ruling)
    p.survivor("s10")
    p.put("s12", RATZ)
    _draw(p, "s15", RATZ_CARD)
    assert p.census(RATZ) == {"s10": 1, new: 2}


@pytest.mark.parametrize(("ruling", "wounds"), [("activates", 2), ("ignored", 1)])
def test_running_out_of_ratz(ruling, wounds):
    p = Position(ratz_shortage=ruling)
    ann = p.survivor("s10")
    p.put("s10", RATZ)
    p.board.reserve[RATZ] = 0
    _draw(p, "s15", RATZ_CARD)
    assert ann.wounds == wounds


def test_the_priority_table():
    p, order = Position(), [DRAGON, RATZ, SPECTRAL, ABOMINATION, RUNNER, NECROMANCER]
    ann = p.survivor("s10")
    p.put("s11", *order)
    for number, kind in enumerate(order):
        rounds.begin_turn(p.game, ann)
        p.fire(ann, Direction.EAST, 6, 1, 1)
        assert (p.census(kind), p.zone("s11").crowd) == ({}, len(order) - number - 1)
    assert ann.xp == 10


@pytest.mark.parametrize(("ruling", "xp"), [("on", 0), ("off", 1)])
def test_the_dragon_screens_by_ruling(ruling, xp):
    p = Position(dragon_screen=ruling)
    ann = p.survivor("s10", "short-bow")
    p.put("s11", DRAGON, WALKER)
    p.attack(ann, "s11", 6)
    assert ann.xp == xp


def test_a_closed_door_holds_ratz_up():
    p = Position()
    p.survivor("c")
    p.put("s11", RATZ)
    p.activate()
    assert p.census(RATZ) == {"s10": 1}


@pytest.mark.parametrize(("rulings", "end"), [({}, "s11"), ({"ratz_path": "stops"}, "s12")])
def test_ratz_run_past_a_survivor_short_of_their_destination(rulings, end):
    p = Position(**rulings)
    near = p.survivor("s12")
    p.survivor("s10"), p.survivor("s10")
    p.put("s13", RATZ)
    p.activate()
    assert (p.census(RATZ), near.wounds) == ({end: 1}, 0)


def test_dragon_fire_kills_spectral_walkers():
    p = Position()
    ann = p.survivor("s10", "dragon-bile", "torch")
    p.put("s11", SPECTRAL, SPECTRAL)
    p.do(ann, Verb.THROW_BILE, "s11")
    p.do(ann, Verb.THROW_TORCH, "s11")
    assert (p.census(SPECTRAL), ann.xp) == ({}, 2)


def test_no_enchantment_moves_the_dragon():
    p = Position()
    ann = p.survivor("s10", "repulse")
    p.put("s11", DRAGON, WALKER)
    p.do(ann, Verb.ENCHANT, "s11", Use.REPULSE, p.at("s12"))
    assert (p.census(DRAGON), p.census(WALKER)) == ({"s11": 1}, {"s12": 1})


def test_the_dragon_adds_to_the_cost_of_leaving_its_zone():
    p = Position()
    ann = p.survivor("s11")
    p.put("s11", DRAGON)
    p.do(ann, Verb.MOVE, "s10")
    assert ann.actions == 1


def test_a_landing_after_a_flight_is_a_stomp_too():
    p = Position()
    ann = p.survivor("e", body="plate-armor")
    p.put("s14", DRAGON)
    p.dice(STAY)
    p.activate()
    assert (p.census(DRAGON), ann.wounds, p.named(p.board.rubble)) == ({"e": 1}, 2, {"e"})
