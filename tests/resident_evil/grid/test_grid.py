from collections import Counter
from pathlib import Path

import pytest

import balance
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.content.setup import PlayerSetup, mansion_deck

SIMS = sorted((Path(__file__).parents[3] / "sims").glob("*.toml"))
HUNK, BARRY = "mercenaries/CH-045", "mercenaries/CH-051"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def grid(study=None, **options):
    return balance.sweep(study, dry_run=True, **options).grid


def values(axis, study=None, **options):
    return list(dict.fromkeys(cell.axes[axis] for cell in grid(study, **options).cells))


def setup(**options):
    return grid(**options).cells[0].setup.resolved()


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
    assert {card.split("/")[0] for cell in cells for card in cell.setup.roster} == {"premiere"}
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
        ({"boxes": "nightmare"}, "no character is left.* premiere or alliance"),
        ({"boxes": "nightmare", "inventory": "standard"}, "no scenario is left"),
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


def combinations(*axes, **options):
    return {tuple(cell.axes[axis] for axis in axes) for cell in grid(**options).cells}


@pytest.mark.parametrize(
    ("mode", "cells", "expected"),
    [
        ("mercenary", 4 * 4, {"inventory": "custom", "goal": "compete", "teams": "free-for-all"}),
        ("versus", 3 * 2, {"mansion": "none", "difficulty": "normal", "goal": "compete"}),
        ("outbreak", 11 * 4 * 2, {"mansion": "outbreak", "goal": "clear", "teams": "none"}),
        ("speed", 1, {"scenario": "none", "character": "none", "players": 2, "night": "none"}),
    ],
)
def test_each_mode_has_its_own_defaults_and_needs_no_note(mode, cells, expected):
    assert (len(grid(mode=mode).cells), grid(mode=mode).notes) == (cells, [])
    assert combinations(*expected, mode=mode) == {tuple(expected.values())}


def test_the_axes_reach_the_engine():
    played = setup(mode="mercenary", teams="1v3", skills=True, partner="on", rounds=9)
    assert (played.mode, played.teams, len(played.players)) == ("mercenary", "1v3", 4)
    assert (played.skills, played.partner, played.round_limit) == (True, True, 9)
    plain = setup()
    assert (plain.teams, plain.skills, plain.partner) == ("free-for-all", False, False)


def test_clocks():
    clocks = {cell.axes["mode"]: cell.round_limit for cell in grid(mode="all").cells}
    assert clocks == {"story": 30, "mercenary": 15, "versus": None, "outbreak": 31, "speed": None}
    # Partners add 7 cards to Alliance's 35.
    assert setup(mansion="alliance", partner="on").round_limit == 15 + 42 // 2


def test_reaction_times_are_axes_or_belong_to_seats():
    def speed(**options):
        cells = grid(mode="speed", **options).cells
        return [cell.setup for cell in cells]

    swept = speed(reaction="400,900", rival_reaction=700)
    assert [game.reactions for game in swept] == [(400, 700), (900, 700)]
    (seated,) = speed(seat=[{"bot": "novice"}, {"reaction": 300}], reaction=800)
    assert (seated.bots, seated.reactions) == (("novice", "expert"), (800, 300))


def test_an_axis_that_a_mode_lacks_gives_it_one_cell():
    options = {"mode": "story,versus,speed", "mansion": "the-cult,premiere", "reaction": [400, 900]}
    options |= {"scenario": "neophyte", "difficulty": "normal", "inventory": "standard"}
    found = [(c.axes["mode"], c.axes["mansion"], c.axes["reaction"]) for c in grid(**options).cells]
    assert found == [
        ("story", "the-cult", "none"),
        ("story", "premiere", "none"),
        ("versus", "none", "none"),
        ("speed", "none", 400),
        ("speed", "none", 900),
    ]
    assert grid(**options).notes == []
    assert combinations("mode", "open-combo", mode="story,mercenary", ruling="open-combo=all") == {
        ("story", "none"), ("mercenary", "scored"), ("mercenary", "lost"),
    }  # fmt: skip


def test_everything_is_exactly_what_the_rules_allow():
    axes = ("mode", "players", "teams", "skills", "partner")
    found = combinations(*axes, **dict.fromkeys(axes, "all"), scenario="neophyte")
    # Players with and without Skills make 1 + 3 * 2 ways, or 3 * 2 with no solo game. Teams add
    # 2 * 2, and Partners double it.
    assert Counter(mode for mode, *_ in found) == {
        "story": 14, "outbreak": 14, "mercenary": 20, "versus": 6, "speed": 1,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("options", "axis", "kept", "note"),
    [
        ({"mode": "versus", "players": "all"}, "players", [2, 3, 4], "needs 2 to 4 players"),
        ({"mode": "versus", "goal": "all"}, "goal", ["compete"], "no boss"),
        ({"mode": "versus", "mansion": "all"}, "mansion", ["none"], "no Mansion"),
        ({"teams": "all"}, "players", [2], "Story Mode has no teams"),
        ({"mode": "mercenary", "teams": "all", "players": 3}, "teams", ["free-for-all"], "need 4"),
        ({"partner": "all", "roster": "Hunk,Barry Burton"}, "partner", ["off"], "roster of 4"),
        (
            {"difficulty": "all"},
            "difficulty",
            ["easy", "normal", "hard", "professional", "face-up"],
            "only for Outbreak Mode",
        ),
        (
            {"mode": "all", "difficulty": "hard"},
            "mode",
            ["story", "mercenary", "outbreak", "speed"],
            "Versus Mode has only the normal",
        ),
        (
            {"mode": "story,versus", "difficulty": "normal,hard"},
            "difficulty",
            ["normal", "hard"],
            "Versus Mode has only the normal",
        ),
    ],
)
def test_what_all_or_a_list_adds_is_skipped_with_one_note(options, axis, kept, note):
    assert values(axis, **options) == kept
    (only,) = grid(**options).notes
    assert note in only


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mode": "mercenary", "players": 1}, "--players: Mercenary Mode needs 2 to 4"),
        ({"mode": "versus", "players": "1,2"}, "--players: Versus Mode needs 2 to 4"),
        ({"mode": "speed", "players": 3}, "--players: .* needs 2 players"),
        ({"mode": "speed", "seat": [{}] * 3}, "--seat: .* needs 2 players"),
        ({"skills": "on", "players": 1}, "--skills: Skills need 2 to 4"),
        ({"mode": "mercenary", "teams": "2v2", "players": 3}, "--teams: 2v2 and 1v3 need 4"),
        ({"teams": "1v3"}, "--teams: Story Mode has no teams. .*--mode mercenary"),
        ({"mode": "versus", "mansion": "premiere"}, "--mansion: Versus Mode has no Mansion"),
        ({"mode": "story,versus", "difficulty": "hard"}, "--difficulty: .* only the normal"),
        ({"mode": "versus", "difficulty": "all", "partner": "on"}, "--partner: .* no Partners"),
        ({"mode": "versus,speed", "rounds": 9}, "--rounds: .* have no clock"),
        ({"mode": "mercenary", "inventory": "standard"}, "--inventory: .* always uses custom"),
        ({"mode": "mercenary", "seat": [{"inventory": "standard"}, {}]}, "--seat: .* custom"),
        ({"mode": "mercenary", "goal": "clear"}, "--goal: .* no boss"),
        ({"difficulty": "outbreak-hard"}, "--difficulty: .*--mode outbreak"),
        ({"partner": "on", "roster": "Hunk,Barry Burton"}, "--partner: .* roster of 4"),
        ({"mode": "speed", "scenario": "neophyte"}, "--scenario: .* no scenario"),
        ({"mode": "speed", "character": "Hunk"}, "--character: .* no character"),
        ({"mode": "speed", "skills": "on"}, "--skills: .* no Skills"),
        ({"mode": "speed", "reaction": 1}, "--reaction: .* milliseconds"),
        ({"mode": "speed", "reaction": 500, "seat": [{"reaction": 400}, {}]}, "already fix"),
        ({"mode": "all", "players": 4, "reaction": 500}, "--players: .* needs 2 players"),
        ({"rival_reaction": 500}, "--rival-reaction: .*--mode speed"),
        ({"ruling": "open-combo=lost"}, "--ruling: .*--mode mercenary"),
        ({"mode": "outbreak", "ruling": "last-survivor=plays-on"}, "--ruling: .*--mode story"),
        ({"mode": "mercenary", "ruling": "tie-break=most-health"}, "--ruling: .* no tie-break"),
        ({"mode": "mercenary", "boxes": "mercenaries"}, "--mode: .* premiere or alliance"),
        ({"mode": "outbreak", "boxes": "premiere"}, "--mode: outbreak needs .* outbreak"),
        ({"mode": "speed", "boxes": "premiere"}, "--mode: speed needs .* mercenaries"),
        ({"skills": "on", "boxes": "premiere"}, "--skills: the Skill System needs .* mercenaries"),
    ],
)
def test_an_illegal_combination_that_is_named_is_refused(options, message):
    with pytest.raises(balance.InputError, match=message):
        grid(**options)


def test_naming_the_absence_of_something_is_no_mistake():
    assert len(grid(mode="speed", skills="off", partner=False, teams="free-for-all").cells) == 1


@pytest.mark.parametrize(
    ("options", "first", "count"),
    [
        ({"mode": "mercenary", "mansion": "premiere"}, "special-forces-premiere", 3),
        ({"mode": "outbreak", "mansion": "the-cult"}, "outbreak", 11),
        ({"mode": "versus"}, "quick-and-easy", 3),
        ({"mode": "versus", "boxes": "mercenaries"}, "neophyte", 3),
        ({"skills": "on"}, "additional-benefits", 4),
        ({"skills": "off,on"}, "neophyte", 10),
        ({"partner": "on", "mansion": "alliance"}, "partners-in-escape", 3),
        ({"partner": "on"}, "neophyte", 10),
    ],
)
def test_default_scenarios_are_those_printed_for_the_game_played(options, first, count):
    scenarios = values("scenario", **options)
    assert (scenarios[0], len(scenarios)) == (first, count)


def test_teams_make_four_the_default_wherever_four_can_play():
    assert combinations("mode", "players", mode="story,mercenary,speed", teams="all") == {
        ("story", 4), ("mercenary", 4), ("speed", 2),
    }  # fmt: skip


def test_the_bonus_cards_come_with_alliance_too():
    assert values("mode", mode="all", boxes="alliance") == ["story", "mercenary", "versus"]


def test_a_combined_mansion_has_one_set_of_bonus_cards():
    mansion = setup(mode="mercenary", mansion="premiere+alliance+outbreak").mansion
    deck = mansion_deck(mansion, "mercenary", partner=False)
    assert sum(n for card, n in deck.items() if load_catalog().cards[card].kind == "bonus") == 5
    assert deck.keys().isdisjoint(mansion.bosses)
    assert mansion.infectious
    assert sum(mansion.partner_add.values()) == 7


def test_lists_say_where_things_apply():
    assert balance.list_entries("modes")["mode"].tolist() == values("mode", mode="all")
    modes = balance.list_entries("difficulties").set_index("difficulty")["modes"]
    assert (modes["outbreak-hard"], modes["hard"]) == ("outbreak", "story, mercenary, outbreak")


@pytest.mark.parametrize("study", SIMS, ids=lambda path: path.name)
def test_the_shipped_studies_are_valid(study):
    assert len(grid(study).cells) > 1
