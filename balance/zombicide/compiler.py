"""Writes a set-up into the records that the kernel reads."""

from collections.abc import Iterable
from typing import Any

from balance.compiled.masks import mask_of
from balance.zombicide.content import schema
from balance.zombicide.content.catalog import Setup, policies
from balance.zombicide.content.layout import Link, is_street
from balance.zombicide.content.quest import Quest, vault_doors
from balance.zombicide.content.schema import number_of
from balance.zombicide.engine.game import Game, Tables
from balance.zombicide.engine.tables import Card, ZombieCard
from balance.zombicide.engine.vocabulary import (
    FAR,
    NOWHERE,
    Effect,
    Feat,
    Kind,
    Pile,
    Secret,
    Skill,
    Style,
    Use,
)

_AMMO = ("", "arrows", "bolts")
_PLAIN_CARD_FIELDS = {
    "dual", "noisy", "reloads", "door_roll", "door_noisy", "lends_dice", "armor", "xp",
}  # fmt: skip


def card_ids(setup: Setup) -> list[str]:
    """Each physical card's id, by its number. Number 0 is no card."""
    equipment = setup.components.equipment
    return ["", *(key for key, card in equipment.items() for _ in range(card.count))]


def write_tables(game: Game, setup: Setup) -> None:
    tables = game.tables
    _fill(tables.rules, setup.components.rules.model_dump())
    _fill(game.bot.policy, policies()[setup.bot])
    _write_zombies(tables, setup.components)
    _write_zombie_deck(tables, setup)
    _write_equipment(tables, setup)
    _write_roster(tables, setup)
    _MapWriter(tables, setup.quest).write()
    opening, has_dragon = tables.opening, "dragon" in setup.threats
    opening.bile_tokens = tables.rules.bile_tokens
    opening.vulnerabilities = tables.rules.vulnerability_cards if has_dragon else 0
    opening.ballista = tables.quest.start if has_dragon else NOWHERE
    opening.necromancer_token = NOWHERE


def _fill(record: Any, values: dict[str, Any]) -> None:
    for name, value in values.items():
        record[name] = value


def _write_zombies(tables: Tables, components: schema.Components) -> None:
    zombies = {number_of(Kind, name): zombie for name, zombie in components.zombies.items()}
    for kind, zombie in zombies.items():
        _fill(tables.zombie_types[kind], zombie.model_dump(exclude={"priority"}))
        ahead = (other for other in zombies if zombies[other].priority < zombie.priority)
        tables.zombie_types[kind].screened_by = mask_of(*ahead)
        tables.opening.reserve[kind] = zombie.miniatures


def _write_zombie_deck(tables: Tables, setup: Setup) -> None:
    decks = [setup.components.decks[name] for name in ("base", *setup.threats)]
    cards = [card for deck in decks for card in deck.values() for _ in range(card.copies)]
    tables.zombie_card_count = len(cards)
    for number, card in enumerate(cards):
        _write_zombie_card(tables.zombie_cards[number], card)
        tables.kinds_in_deck |= mask_of(int(tables.zombie_cards[number].kind))


def _write_zombie_card(record: ZombieCard, card: schema.ZombieCard) -> None:
    record.effect = Effect.SPAWN if card.lines else Effect.DOUBLE_SPAWN
    record.kind = Kind.WALKER
    if card.activates:
        record.effect, record.kind = Effect.EXTRA_ACTIVATION, number_of(Kind, card.activates)
    for level, line in enumerate(card.lines or ()):
        if line:
            record.kind = record.lines[level].kind = number_of(Kind, line[0])
            record.lines[level].count = line[1]


def _model_of(setup: Setup, card_id: str) -> int:
    return 1 + list(setup.components.equipment).index(card_id)


def _write_equipment(tables: Tables, setup: Setup) -> None:
    ids = card_ids(setup)
    tables.card_count = len(ids)
    for number, card_id in enumerate(ids[1:], 1):
        tables.cards[number].model = _model_of(setup, card_id)
        _write_card(tables.cards[number], setup.components.equipment[card_id])


def _write_card(record: Card, card: schema.Equipment) -> None:
    _fill(record, card.model_dump(include=_PLAIN_CARD_FIELDS))
    record.use, record.pile = number_of(Use, card.use), number_of(Pile, card.pile)
    record.ammo = _AMMO.index(card.ammo)
    for style, attack in card.attacks.items():
        profile = record.profiles[number_of(Style, style)]
        _fill(profile, attack.model_dump(exclude={"range"}))
        profile.nearest, profile.farthest = attack.range


def _write_roster(tables: Tables, setup: Setup) -> None:
    tables.team_size = setup.survivors
    for identity, survivor in enumerate(setup.components.survivors.values()):
        record = tables.roster[identity]
        record.identity, record.body_option = identity, _model_of(setup, survivor.body_option)
        for level, skills in enumerate(survivor.skills):
            record.skill_options[level] = mask_of(*(number_of(Skill, name) for name in skills))


class _MapWriter:
    def __init__(self, tables: Tables, quest: Quest) -> None:
        self._record, self._board = tables.quest, tables.opening
        self._quest, self._layout = quest, quest.layout()
        self._number = {name: number for number, name in enumerate(self._layout.names)}

    def _mask(self, names: Iterable[str]) -> int:
        return mask_of(*(self._number[name] for name in names))

    def _links(self, *keys: str) -> list[Link]:
        passages = (passage for key in keys for passage in getattr(self._quest, key))
        return list(map(self._layout.zones_of, passages))

    def _beyond(self, name: str, links: Iterable[Link]) -> int:
        return self._mask(end for link in links if name in link for end in link if end != name)

    def write(self) -> None:
        record, layout = self._record, self._layout
        record.zone_count = len(layout.names)
        record.rooms = self._mask(name for name in layout.cells if not is_street(name))
        record.vaults = self._mask(name for name in layout.names if name not in layout.cells)
        self._write_tiles()
        self._write_ways()
        self._write_buildings()
        for name in layout.names:
            self._write_place(name)
        self._write_tokens()
        self._write_goals()

    def _write_tiles(self) -> None:
        record, tiles = self._record, self._layout.tiles()
        record.tile_count = len(tiles)
        record.centres = self._mask(map(self._layout.centre_of, tiles))
        for number, tile in enumerate(tiles):
            record.tiles[number].row, record.tiles[number].column = tile
            record.tiles[number].centre = self._number[self._layout.centre_of(tile)]

    def _write_ways(self) -> None:
        ways = self._layout.streets() + self._links("openings", "open_doors")
        doors = self._links("doors", "blue_doors", "green_doors") + vault_doors(self._quest)
        for name, number in self._number.items():
            zone, place = self._board.zones[number], self._record.places[number]
            zone.open_to, zone.doors_to = self._beyond(name, ways), self._beyond(name, doors)
            place.blue_doors = self._beyond(name, self._links("blue_doors"))
            place.green_doors = self._beyond(name, self._links("green_doors"))

    def _write_buildings(self) -> None:
        ways = self._links("openings", "open_doors")
        indoors = [link for link in ways if not any(map(is_street, link))]
        entered = {
            self._quest.start,
            *(end for link in ways if link not in indoors for end in link),
        }
        for name in self._layout.cells:
            if not is_street(name):
                rooms = self._layout.connected(name, indoors)
                self._record.places[self._number[name]].building = self._mask(rooms)
                if not rooms & entered:
                    self._board.unopened |= self._mask(rooms)

    def _write_place(self, name: str) -> None:
        place, layout = self._record.places[self._number[name]], self._layout
        ranges = layout.ranges_over_walls(name) if name in layout.cells else {}
        place.over_walls[: len(layout.names)] = [ranges.get(to, FAR) for to in layout.names]
        if name not in layout.cells:
            return
        place.tile = layout.tiles().index(layout.tile_of(name))
        place.around = self._mask(layout.around(name))
        for direction, zones in layout.lines(name):
            line = place.lines[place.line_count]
            place.line_count += 1
            line.direction, line.length = direction, len(zones)
            line.zones[: len(zones)] = [self._number[zone] for zone in zones]

    def _write_tokens(self) -> None:
        record, board, quest = self._record, self._board, self._quest
        record.start = self._number[quest.start]
        order = self._layout.clockwise(quest.spawn_zones[0])
        record.clockwise[: len(order)] = [self._number[name] for name in order]
        board.spawn_zones = self._mask(quest.spawn_zones)
        for name in quest.spawn_zones:
            board.zones[self._number[name]].spawn_tokens += 1
        record.blue_spawns = self._mask(quest.blue_spawn_zones)
        record.green_spawns = self._mask(quest.green_spawn_zones)
        record.book = self._mask(quest.book_zones)
        board.objectives = self._mask(quest.objectives) | record.book

    def _write_goals(self) -> None:
        record, quest = self._record, self._quest
        record.objective_xp = quest.objective_xp
        # Those that the file does not name stay plain.
        record.secret_count = len(quest.objectives)
        record.secrets[: len(quest.secrets)] = [number_of(Secret, name) for name in quest.secrets]
        record.goal_count = len(quest.goals)
        for number, goal in enumerate(quest.goals):
            record.goals[number] = mask_of(*(number_of(Feat, name) for name in goal))
