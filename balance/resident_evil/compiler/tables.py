"""Turns a set-up into the engine's integer tables."""

import ast
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from balance.inputs.errors import InputError
from balance.inputs.names import fold
from balance.resident_evil.compiler.card_text import is_from_mansion, write_effects
from balance.resident_evil.compiler.contents import (
    can_deal_two,
    cards_in,
    characters_wanted,
    dealt_characters,
    mode_cards,
    starting_cards,
)
from balance.resident_evil.compiler.filters import kind_of, weapon_type_of
from balance.resident_evil.compiler.program import Program, skip_idle_steps
from balance.resident_evil.content.schema import HOUSE, Card
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.engine import limits
from balance.resident_evil.engine.skills import DRAFT_PACK
from balance.resident_evil.engine.tables import Design, Inventory, Rules, Tables
from balance.resident_evil.engine.vocabulary import NO_PILE, Mode

_RESOURCES = ("action", "weapon", "ammo", "item")
_VERSUS_LEVELS = (1, 2)


class Compiled(NamedTuple):
    # Those in play. The card at index i is design i + 1.
    cards: list[Card]
    # The statement behind each step that asks a question.
    asking: dict[int, ast.stmt]


def compile_setup(setup: Setup, tables: Tables, extras: Iterable[str] = ()) -> Compiled:
    """Fill zeroed tables. `extras` are the ids of more cards to define, though none is dealt."""
    cards = cards_in(setup, extras)
    numbers = {card.id: number for number, card in enumerate(cards, start=1)}
    _check_sizes(setup, cards)
    tables.design_count = len(cards) + 1
    tables.designs[0].pile = NO_PILE
    names = {fold(card.name) for card in setup.catalog.cards.values()}
    program = Program(tables, cards, names)
    for card in cards:
        design = tables.designs[numbers[card.id]]
        _write_numbers(design, card, setup)
        write_effects(tables, program, card, numbers[card.id], setup)
    skip_idle_steps(tables, program.step_count, program.effect_count)
    _write_supply(tables, setup, numbers)
    _write_tag_piles(tables, program.tag_count)
    _write_players(tables, setup, numbers)
    _write_rules(tables.rules, setup)
    return Compiled(cards, program.asking)


def _check_sizes(setup: Setup, cards: list[Card]) -> None:
    piles = setup.catalog.piles(setup.scenario)
    copies = sum(setup.catalog.cards[card].copies for pile in piles for card in pile)
    copies += setup.mansion_cards.total() + sum(len(card.brings) for card in cards)
    copies += sum(card.copies for card in mode_cards(setup))
    rules = len(setup.catalog.rules) + sum(c.kind == "rule" and c.box == HOUSE for c in cards)
    copies += len(setup.players) * (limits.MAX_INVENTORY + 2 + rules)
    for what, count, limit in [
        ("players", len(setup.players), limits.MAX_PLAYERS),
        ("market piles", len(piles), limits.MAX_PILES),
        ("different cards", len(cards), limits.MAX_DESIGNS - 1),
        ("cards", copies, limits.MAX_CARDS - 1),
        ("characters in the roster", len(setup.roster), limits.MAX_ROSTER),
    ]:
        if count > limit:
            raise InputError(f"this set-up has {count} {what}; use at most {limit}.")
    wanted = characters_wanted(setup)
    if wanted > len(dealt_characters(setup)):
        raise InputError(f"--roster: too few characters to deal {wanted}; add some.")
    skills = sum(card.copies for card in mode_cards(setup) if card.kind == "skill")
    if setup.skills and skills < DRAFT_PACK * len(setup.players):
        raise InputError(f"--skills: {skills} skill cards are too few for the draft; add some.")


def _write_numbers(design: Design, card: Card, setup: Setup) -> None:
    design.kind = kind_of(card)
    design.weapon_type = weapon_type_of(card)
    design.cost = card.cost
    design.health = card.health
    design.decorations = card.decorations
    design.ammo = 0 if card.ammo == "X" else card.ammo
    design.damage = 0 if card.damage == "X" else card.damage
    design.x_limit = (card.x_limit or limits.MAX_AMOUNT) if card.ammo == "X" else 0
    design.from_mansion = is_from_mansion(card)
    design.is_resource = card.kind in _RESOURCES and not design.from_mansion
    design.xp = card.xp
    design.pile = NO_PILE
    design.levels = len(card.levels)
    thresholds = [level.decorations for level in card.levels]
    if setup.mode == "versus":
        thresholds = [min(pair) for pair in zip(thresholds, _VERSUS_LEVELS, strict=False)]
    design.level_one, design.level_two = [*thresholds, 0, 0][:2]
    for icon, amount in card.icons:
        setattr(design.icons, icon, amount)
    if card.kind == "infected":
        design.health = max(0, design.health + setup.difficulty.health)
        design.damage = max(0, design.damage + setup.difficulty.damage)


def _write_supply(tables: Tables, setup: Setup, numbers: Mapping[str, int]) -> None:
    piles = setup.catalog.piles(setup.scenario)
    tables.pile_count = len(piles)
    for pile, cards in enumerate(piles):
        for card in cards:
            tables.designs[numbers[card]].pile = pile
            tables.designs[numbers[card]].in_market = setup.catalog.cards[card].copies
    for extra in mode_cards(setup):
        supply = "in_infection_deck" if extra.kind == "infection" else "outside"
        setattr(tables.designs[numbers[extra.id]], supply, extra.copies)
    for card, copies in setup.mansion_cards.items():
        tables.designs[numbers[card]].in_mansion = copies
        tables.designs[numbers[card]].boss = setup.has_boss and card in setup.mansion.bosses
    for card in numbers.keys() & setup.catalog.cards.keys():
        for brought in setup.catalog.cards[card].brings:
            design = tables.designs[numbers[brought]]
            design.outside = int(design.pile == NO_PILE)


def _write_tag_piles(tables: Tables, count: int) -> None:
    designs: Any = tables.designs
    for tag in tables.tags[:count]:
        piles = set(designs["pile"][np.flatnonzero(tag.matches[: tables.design_count])].tolist())
        tag.piles = sum(1 << pile for pile in piles - {NO_PILE})


def _write_players(tables: Tables, setup: Setup, numbers: Mapping[str, int]) -> None:
    dealt = dealt_characters(setup)
    tables.roster_count = len(dealt)
    tables.roster[: len(dealt)] = [numbers[character] for character in dealt]
    tables.rules.deals_two = bool(setup.ratings) and can_deal_two(setup)
    for entrant, ratings in zip(tables.entrants, setup.ratings, strict=False):
        for rating, character in zip(entrant.ratings, dealt, strict=False):
            rating.main, rating.partner = ratings.get(character, (0, 0))
    for number, player in enumerate(setup.players):
        entrant = tables.entrants[number]
        entrant.team = setup.team_of(number)
        entrant.character = numbers[player.character] if player.character else 0
        entrant.own_inventory = player.inventory == "custom" and not player.character
        if not entrant.own_inventory:
            _write_inventory(
                entrant.inventory, starting_cards(setup, player, player.character), numbers
            )
            continue
        for character in dealt:
            inventory = tables.own_inventories[numbers[character]]
            _write_inventory(inventory, starting_cards(setup, player, character), numbers)


def _write_inventory(inventory: Inventory, cards: Counter[str], numbers: Mapping[str, int]) -> None:
    if cards.total() > limits.MAX_INVENTORY:
        raise InputError(
            f"an inventory has {cards.total()} cards; use at most {limits.MAX_INVENTORY}."
        )
    inventory.count = cards.total()
    inventory.designs[: inventory.count] = [numbers[card] for card in cards.elements()]


def _write_rules(rules: Rules, setup: Setup) -> None:
    rules.players = len(setup.players)
    rules.round_limit = setup.round_limit
    rules.last_round = limits.MAX_ROUNDS
    rules.rotate_seats = setup.rotate_seats
    rules.must_explore = setup.difficulty.must_explore
    rules.explores_may_be_added = setup.rulings.extra_explores == "added"
    rules.empty_piles_count = setup.rulings.empty_pile == "counted"
    by_mode = {"story": setup.rulings.last_survivor == "wins", "outbreak": False}
    rules.last_survivor_wins = by_mode.get(setup.mode, True)
    rules.most_health_breaks_ties = setup.rulings.tie_break == "most-health"
    rules.night = setup.rulings.night == "on"
    rules.mode = Mode[setup.mode.upper()]
    rules.has_boss = setup.has_boss
    rules.has_attacks = setup.mode in ("versus", "outbreak")
    rules.partners = setup.partner
    rules.skills = setup.skills
    rules.infection_limit = setup.difficulty.infection_limit if setup.tracks_infection else 0
    rules.infection_every_turn = setup.difficulty.infection_every_turn
    rules.infected_stay = setup.difficulty.infected_stay
    rules.falls_are_final = setup.difficulty.falls_are_final or setup.mode == "mercenary"
    rules.open_combo_scores = setup.rulings.open_combo == "scored"
    rules.bonus_multiplies = setup.rulings.combo_bonus == "counted"
    in_teams = setup.teams != "free-for-all"
    rules.members_take_turns = in_teams and setup.rulings.team_turns == "one-member"
