"""A member added to one of the engine's enums, at any position, cannot change a rule unnoticed."""

import ast
from pathlib import Path

import pytest

from balance.compiled.masks import has, mask_of
from balance.resident_evil.engine import effect_words as words
from balance.resident_evil.engine import vocabulary
from balance.resident_evil.engine.effect_words import Hook, Symbol, Variable
from balance.resident_evil.engine.vocabulary import FromZero, Kind, Phase, Place

ENUMS = {enum.__name__: enum for enum in FromZero.__subclasses__()}
GAME = Path(vocabulary.__file__).parents[1]
_ORDERINGS = ast.Lt | ast.LtE | ast.Gt | ast.GtE
# `advance` runs each of these by name.
_LONE_PHASES = mask_of(
    Phase.ANNOUNCE_REVEAL, Phase.APPLY_DAMAGE, Phase.FALL, Phase.TRASH, Phase.APPLY_HEAL,
    Phase.REACH_INFECTION_LIMIT, Phase.RETURN_INFECTION_CARDS, Phase.BURY_COMBO, Phase.DRAFT,
    Phase.RESOLVE_ACTION,
)  # fmt: skip
SECTIONS = {
    Hook: [
        words.OWN_TRIGGERS,
        words.PLAYER_TRIGGERS,
        words.CARD_TRIGGERS,
        words.PASSIVE_AMOUNTS,
        words.PASSIVE_SWITCHES,
    ],
    Symbol: [words.WITH_NO_OPERAND, words.WITH_ONE_OPERAND, words.WITH_TWO_OPERANDS],
    Place: [vocabulary.PLAYER_PLACES, vocabulary.TABLE_PLACES],
    Phase: [
        vocabulary.EFFECT_PHASES,
        vocabulary.TURN_PHASES,
        vocabulary.BATTLE_PHASES,
        _LONE_PHASES,
    ],
}


def ordered_operands(node):
    match node:
        case ast.Compare(left, operators, rest) if any(
            isinstance(o, _ORDERINGS) for o in operators
        ):
            return [left, *rest]
        case ast.Call(ast.Name("range"), arguments):
            return arguments
    return []


def test_no_code_compares_members_by_order():
    folders = ("engine", "bots", "compiler", "simulator")
    found = [
        f"{path.name}:{node.lineno}"
        for folder in folders
        for path in (GAME / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        for operand in ordered_operands(node)
        if ast.unparse(operand).partition(".")[0] in (*ENUMS, "Stage")
    ]
    assert found == [], "Name the set of members, and use `has`."


@pytest.mark.parametrize("enum", SECTIONS)
def test_each_member_is_in_one_section(enum):
    strays = [m.name for m in enum if sum(has(part, m) for part in SECTIONS[enum]) != 1]
    assert strays == [], "Widen the section that is named below the enum."


def test_every_member_fits_a_mask():
    assert max(map(len, ENUMS.values())) <= 63


ZEROS = (
    "Kind.BLANK WeaponType.UNTYPED Destination.NOWHERE Group.ONE Status.OUT Ending.NOT_YET "
    "Ask.NOTHING Limit.NONE Variable.UNUSED Operation.STOP Pick.ASK Place.CHARACTER"
)


@pytest.mark.parametrize("name", ZEROS.split())
def test_what_a_zeroed_record_means_stays_first(name):
    enum, member = name.split(".")
    assert ENUMS[enum][member] == 0


def test_an_effects_own_variables_come_last():
    assert max(Variable) == Variable.FIRST_FREE


def test_choose_kind_offers_the_four_kinds_of_a_deck():
    assert mask_of(Kind.ACTION, Kind.WEAPON, Kind.AMMO, Kind.ITEM) == vocabulary.DECK_KINDS
