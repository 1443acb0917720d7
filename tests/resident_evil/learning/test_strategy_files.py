import pytest

from balance import InputError
from balance.resident_evil.bots.policy.files import for_market, read_strategy, strategy_file
from balance.resident_evil.bots.policy.strategy import BuyLine, Risk, Strategy
from balance.resident_evil.learning.adapting import unadapted
from balance.resident_evil.learning.buy_list import imitation
from balance.resident_evil.learning.practice import Practice, Problem
from balance.resident_evil.text.strategy_text import summarise
from benchmarks.tables import in_own_mode
from tests.resident_evil.setups import CATALOG, make_setup, prepare

SETUP = in_own_mode("neophyte")
MARKET = CATALOG.market(SETUP.scenario)
ID = {card.name: card.id for card in MARKET.values()}

# Every key of format 1, which every later version must read to the same effect.
FORMAT_1 = """
format = 1
trained_on = "the kitchen table"
random = false
trashes = true
buys_actions = true
stalls = false
explore_from = 25
standard = 13
horizon = 5
keep_gold = 50
keep_damage = 10
ammo_cover = 90
cards_per_action = 6
buy = [{ card = "hunting-bow", copies = 2, from_round = 3, until_round = 20 }, "AMMO X30"]

[risk]
boss_worth = 900
kill_worth = 70
decoration_worth = 9
progress_worth = 4
haste = 3
health_worth = 15
fall_cost = 140
infection_cost = 1400
patience = 50
"""


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return for_market(read_strategy(tmp_path / "mine.toml", CATALOG), MARKET)[0]

    return read


def test_numbers_may_be_in_quotes(read):
    assert read('format = "1"\nhorizon = "5"') == Strategy(horizon=5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_is_read_whole(read, encoding):
    assert read(FORMAT_1.replace("\n", "\r\n"), encoding) == Strategy(
        trained_on="the kitchen table", stalls=False, explore_from=25, standard=13, horizon=5,
        keep_gold=50, keep_damage=10, ammo_cover=90, cards_per_action=6,
        buy=(
            BuyLine(card=ID["Hunting Bow"], copies=2, from_round=3, until_round=20),
            BuyLine(card=ID["Ammo x30"]),
        ),
        risk=Risk(
            boss_worth=900, kill_worth=70, decoration_worth=9, progress_worth=4, haste=3,
            health_worth=15, fall_cost=140, infection_cost=1400, patience=50,
        ),
    )  # fmt: skip


def test_what_is_written_reads_back(read):
    listed = imitation(Practice(Problem(SETUP)), unadapted(SETUP), 1)
    strategy = listed.model_copy(update={"trained_on": 'a "quoted" \\ β'})
    names = {card.id: card.name for card in MARKET.values()}
    assert read(strategy_file(strategy, names, "Two\n\nlines")) == strategy


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('buy = ["Hunting Bwo"]', "buy line 1: unknown card 'Hunting Bwo'. Did you mean Hunting"),
        (
            'buy = [{ crad = "Melee" }]',
            "key buy line 1 crad: unknown key 'crad'. Did you mean card",
        ),
        ("buy = [{ copies = 2 }]", "key buy line 1 card is missing"),
        ('buy = [{ card = "Melee", copies = -1 }]', "copies: -1 won't do"),
        ('buy = [{ card = "Melee", from_round = 9, until_round = 3 }]', "Swap them"),
        ('buy = "Melee"', "key buy: write it like buy = ["),
        ("buy = [" + '"Melee",' * 61 + "]", "at most 60"),
        ("fall_cost = 3", "move it under a line that says [risk]"),
        ('[risk]\nbuy = ["Melee"]', "move it above"),
        ("horizon = 2.5", "key horizon: 2.5 won't do"),
        ("format = 2", "Upgrade balance"),
        ("", "sets no option"),
        ("buy = [Melee]", "not valid TOML"),
    ],
)
def test_a_fault_is_named_with_its_file_and_fix(read, text, message):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert "mine.toml" in str(refusal.value)
    assert message in str(refusal.value)


def test_the_summary_says_what_to_buy_trash_and_risk(read):
    text = "\n".join(summarise(read(FORMAT_1), prepare(SETUP)))
    assert "1. Hunting Bow (100 gold): until you own 2, from round 3, not after round 20" in text
    assert "2. Ammo x30 (60 gold): any number" in text
    assert "shed Ammo x10" in text
    assert "Keep at least 50 gold and 10 weapon damage" in text
    assert "Explore whenever you can deal 25 damage" in text


def test_the_summary_tells_only_a_player_with_rivals_to_spare_the_boss():
    def text(players):
        return " ".join(summarise(Strategy(), prepare(make_setup(players, goal="compete"))))

    assert "kill the boss unless" in text(["expert"] * 2)
    assert "kill the boss unless" not in text(["expert"])


def test_the_summary_of_a_fearless_strategy_names_no_damage():
    fearless = Strategy(risk=Risk(progress_worth=9_999))
    assert "explore with any hand." in " ".join(summarise(fearless, prepare(SETUP)))


def test_the_summary_names_a_second_damage_only_if_a_fall_changes_it():
    def text(fall_cost):
        return " ".join(summarise(Strategy(risk=Risk(fall_cost=fall_cost)), prepare(SETUP)))

    assert "could fell you" in text(2_000)
    assert "could fell you" not in text(0)


@pytest.mark.parametrize(("standard", "explained"), [(12, False), (35, True)])
def test_the_summary_says_when_ammo_is_both_bought_and_shed(read, standard, explained):
    strategy = read(f'standard = {standard}\nbuy = ["Ammo x30"]')
    assert ("even for Ammo" in " ".join(summarise(strategy, prepare(SETUP)))) == explained


def test_the_summarys_damage_rises_with_caution():
    def advice(health_worth):
        risk = Risk(health_worth=health_worth, fall_cost=0, progress_worth=0)
        return "\n".join(summarise(Strategy(risk=risk), prepare(SETUP)))

    infected = [CATALOG.cards[card] for card in SETUP.mansion.cards]
    weakest = min(card.health for card in infected if card.kind == "infected")
    toughest = max(card.health for card in infected if card.damage)
    assert f"about {weakest} damage" in advice(0)
    assert f"about {toughest} damage" in advice(9999)
