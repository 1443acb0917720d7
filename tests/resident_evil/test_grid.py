from pathlib import Path

import pytest

import balance
from balance.resident_evil.adapter import build_setup
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.content.setup import PlayerSetup

SIMS = sorted((Path(__file__).parents[2] / "sims").glob("*.toml"))
HUNK, BARRY = "mercenaries/CH-045", "mercenaries/CH-051"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def grid(study=None, **options):
    return balance.sweep(study, dry_run=True, **options).grid


def values(axis, study=None, **options):
    return list(dict.fromkeys(cell.axes[axis] for cell in grid(study, **options).cells))


def setup(**options):
    return build_setup(load_catalog(), grid(**options).cells[0])


def test_the_default_sweep():
    assert len(grid().cells) == 10 * 4 * 2
    first = setup()
    assert (first.mansion.slug, first.goal, first.round_limit) == ("majini-rock", "clear", 30)
    assert first.players == (PlayerSetup("expert", None, "standard"),) * 2
    assert first.roster == tuple(f"mercenaries/CH-0{number}" for number in range(44, 52))
    assert first.rotate_seats


def test_the_first_mansion_picks_scenarios_and_roster_for_all():
    cells = grid(mansion="premiere,majini-rock").cells
    assert len({cell.axes["scenario"] for cell in cells}) == 5
    assert {card.split("/")[0] for cell in cells for card in cell.setup["roster"]} == {"premiere"}
    assert values("scenario", mansion="outbreak") == values("scenario")


def test_all_means_all():
    assert len(grid(mansion="all", scenario="all").cells) == 7 * 72 * 8
    assert values("players", players="all") == [1, 2, 3, 4]
    assert values("character", character="all") == list(setup().roster)
    assert len(setup(roster="all").roster) == 58


def test_names_are_forgiving():
    typed = "Big Guns, Big Explosions,STANDARD PLAY,golden standart"
    slugs = ["big-guns-big-explosions", "standard-play", "golden-standard"]
    assert values("scenario", scenario=typed) == slugs


def test_a_shared_name_resolves_within_the_roster():
    assert setup(character="chris redfield").players[0].character == "mercenaries/CH-047"
    players = setup(character="chris redfield", roster="alliance").players
    assert [player.character for player in players] == ["alliance/CH-019", None]
    assert values("inventory", inventory="Hunk") == ["hunk-mercenaries"]


def test_a_combined_mansion_has_every_boss_and_no_more_cards_than_exist():
    mansion = setup(mansion="premiere + Alliance").mansion
    assert mansion.bosses == ("premiere/MA-010", "alliance/MA-029")
    assert sum(mansion.cards.values()) == 38 + 35
    shared = setup(mansion="tribal-technology+majini-rock").mansion
    assert shared.bosses == ("mercenaries/MA-078",)
    assert (shared.cards["mercenaries/MA-078"], shared.cards["mercenaries/MA-076"]) == (1, 3)


def test_each_ruling_is_an_axis_and_a_flag_replaces_only_its_own(tmp_path):
    study = tmp_path / "study.toml"
    study.write_text('[ruling]\nnight = "on"\ntie_break = "most-health"')
    assert values("night", study, ruling="tie-break=all") == ["on"]
    assert len(values("tie-break", study, ruling="tie-break=all")) == 2
    rulings = setup(ruling="night=on,off,last-survivor=plays-on").rulings
    assert (rulings.night, rulings.last_survivor) == ("on", "plays-on")


def test_boxes_skip_defaults_with_a_note():
    mercenaries = ["neophyte", "standard-play", "easy-actions"]
    assert values("scenario", boxes="mercenaries") == mercenaries
    assert "giveaway" in grid(boxes="mercenaries").notes[0]


def test_alliance_has_the_classic_basics():
    assert values("mansion", boxes="alliance") == ["alliance"]
    assert values("inventory", boxes="alliance") == ["standard", "custom"]
    assert len(values("scenario", boxes="alliance")) == 4


def test_a_custom_inventory_needs_its_boxes_too():
    # Mark Wilkins starts with Submission, from Premiere.
    mark, owned = "outbreak/CH-024", {"boxes": "alliance,outbreak", "mansion": "outbreak"}
    assert mark not in setup(**owned).roster
    assert mark in setup(**owned, inventory="standard").roster
    assert values("inventory", **owned, character=mark) == ["standard"]


def test_seats_fix_what_they_name_and_leave_the_rest_to_the_axes():
    seats = [{"character": "Hunk", "bot": "novice"}, {"inventory": "custom"}, {}]
    fixed = setup(seat=seats, bot="random", inventory="standard")
    assert fixed.players == (
        PlayerSetup("novice", HUNK, "standard"),
        PlayerSetup("random", None, "custom"),
        PlayerSetup("random", None, "standard"),
    )
    assert not fixed.rotate_seats
    assert values("bot", seat=seats) == ["novice vs expert vs expert"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mansion": "premiere+"}, "--mansion: .* lacks a part"),
        ({"mansion": "premiere", "boxes": "mercenaries"}, "--mansion: premiere needs .* --boxes"),
        ({"scenario": "giveaway", "boxes": "mercenaries"}, "--scenario: giveaway needs .*premiere"),
        ({"character": "Ada Wong (premiere)", "boxes": "mercenaries"}, "--character: Ada Wong"),
        ({"inventory": "hunk-outbreak", "boxes": "mercenaries"}, "--inventory: hunk-outbreak"),
        ({"roster": "promo", "boxes": "mercenaries"}, "--roster: .* promo"),
        ({"boxes": "nightmare"}, "no scenario is left"),
        ({"character": "Ada Wong"}, "--character: .*premiere/CH-006, outbreak/CH-027"),
        ({"roster": "Hunk"}, "--roster: it has too few"),
        ({"ruling": "night"}, "--ruling: .*NAME=VALUE"),
        ({"ruling": "night=dusk"}, "--ruling: .*off, on"),
        ({"rounds": 201}, "--rounds: .*1 to 200"),
        ({"seat": [{"character": HUNK}] * 2}, "two seats"),
        ({"seat": [{}, {"character": BARRY}], "character": BARRY}, "another seat"),
        ({"seat": [{"bot": "novice"}], "bot": "expert"}, "--bot: .* already fix"),
        ({"seat": [{}] * 3, "players": 2}, "--players: the study fills 3"),
        ({"seat": [{}, {"bott": "novice"}]}, "seat 2: unknown key 'bott'"),
        ({"mansions": "all"}, "Did you mean mansion"),
    ],
)
def test_what_cannot_be_played_is_refused(options, message):
    with pytest.raises(balance.InputError, match=message):
        grid(**options)


@pytest.mark.parametrize("study", SIMS, ids=lambda path: path.name)
def test_the_shipped_studies_are_valid(study):
    assert len(grid(study).cells) > 1
