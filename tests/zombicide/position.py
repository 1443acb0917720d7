"""Positions on a small map, played by the uncompiled rules with set dice, cards and answers."""

import json
from functools import cache

from balance.compiled.masks import has
from balance.compiled.records import copy_record
from balance.zombicide.compiler import card_ids
from balance.zombicide.content.catalog import THREATS, make_setup
from balance.zombicide.engine import actions, board, equipment, legality, rounds, state
from balance.zombicide.engine.vocabulary import BODY, NO_CARD, NOBODY, SLOTS, Kind, Level, Verb
from balance.zombicide.simulator.kernel import Task, kernel
from balance.zombicide.simulator.simulate import QuestSimulator

# Rooms a, b and c are a closed building, and d and e an open one. Its centres are s11, s14 and e.
TOWN = {
    "name": "Town",
    "map": [
        "a   b   c   s03 s04 s05 x   s07 y",
        "s10 s11 s12 s13 s14 s15 d   e   f",
        "s20 g   s22 s23 s24 s25 s26 s27 s28",
    ],
    "openings": [[[0, 0], [0, 1]], [[0, 1], [0, 2]], [[1, 6], [1, 7]], [[1, 7], [1, 8]]],
    "open_doors": [[[1, 5], [1, 6]]],
    "doors": [[[1, 0], [0, 0]], [[2, 0], [2, 1]]],
    "green_doors": [[[0, 5], [0, 6]]],
    "vaults": {"violet": ["d", "g"]},
    "start": "s10",
    "spawn_zones": ["s20", "s03", "s28"],
    "green_spawn_zones": ["s05"],
    "objectives": ["c", "f"],
    "secrets": ["green-key"],
    "objective_xp": 5,
    "goals": [["all-objectives"]],
}
WALKER, FATTY, RUNNER, ABOMINATION = Kind.WALKER, Kind.FATTY, Kind.RUNNER, Kind.ABOMINATION
NECROMANCER, DRAGON, RATZ, SPECTRAL = Kind.NECROMANCER, Kind.DRAGON, Kind.RATZ, Kind.SPECTRAL_WALKER
# Zombie cards, by what they do at Blue.
BLANK, ONE_WALKER, ONE_FATTY, ONE_RUNNER, DOUBLE = "1", "5", "9", "11", "47-54"
NECROMANCER_CARD, DRAGON_CARD, RATZ_CARD, WALKERS_ACT = "41-46", "221-228", "241-252", "37_38"


def checked_kernel():
    return kernel(check_bounds=True)


def dealt(setup, number=0):
    job = QuestSimulator(setup).job
    job.task, job.seed, job.first = Task.DEAL, 1, number
    checked_kernel()(job)
    return job


@cache
def _town(rulings, changes):
    setup = make_setup(TOWN | json.loads(changes), THREATS, 6, "expert", dict(rulings))
    return setup, dealt(setup)


class Position:
    """An empty board. Survivors have no cards and no skills unless they are given some."""

    def __init__(self, quest=(), **rulings):
        chosen = tuple((name.replace("_", "-"), value) for name, value in rulings.items())
        self.setup, job = _town(chosen, json.dumps(dict(quest)))
        self.job = copy_record(job)
        self.game, self.board = self.job.game, self.job.game.board
        self.names = self.setup.quest.layout().names
        self._ids, self._given = card_ids(self.setup), set()
        self.game.living = self.zone("s10").survivors = 0
        for zone in ("c", "f"):
            self.game.hidden.secrets[self.at(zone)] = 0

    def at(self, name):
        return self.names.index(name)

    def zone(self, name):
        return self.board.zones[self.at(name)]

    def named(self, mask):
        return {name for number, name in enumerate(self.names) if has(mask, number)}

    def card(self, card_id):
        number = next(n for n, i in enumerate(self._ids) if i == card_id and n not in self._given)
        self._given.add(number)
        return number

    def cards_of(self, survivor):
        return sorted(self._ids[card] for card in survivor.gear.slots if card)

    def survivor(self, zone, *cards, body=None, skills=(), level=Level.BLUE, name="baldric"):
        """`cards` fill the hands, then the backpack."""
        seat = next(seat for seat in range(6) if not has(self.game.living, seat))
        identity = list(self.setup.components.survivors).index(name)
        self.game.survivors[seat] = self.game.tables.roster[identity]
        survivor = self.game.survivors[seat]
        survivor.seat, survivor.zone, survivor.level = seat, self.at(zone), level
        survivor.xp = self.game.tables.rules.level_xp[level]
        survivor.skills = sum(1 << skill for skill in skills)
        for slot, card in zip((s for s in range(SLOTS) if s != BODY), cards, strict=False):
            survivor.gear.slots[slot] = self.card(card) if card else NO_CARD
        survivor.gear.slots[BODY] = self.card(body) if body else NO_CARD
        self.game.living |= 1 << seat
        self.zone(zone).survivors |= 1 << seat
        equipment.update_equipment(self.game, survivor)
        rounds.begin_turn(self.game, survivor)
        return survivor

    def is_alive(self, survivor):
        return bool(has(self.game.living, survivor.seat))

    def where(self, survivor):
        return self.names[survivor.zone]

    def put(self, zone, *kinds):
        for kind in kinds:
            board.add_zombies(self.game, self.at(zone), kind, 1)

    def census(self, kind):
        zones = self.named(self.board.zones_of[kind])
        return {name: int(self.zone(name).zombies[kind]) for name in zones}

    def tokens(self):
        return {n: int(self.zone(n).spawn_tokens) for n in self.named(self.board.spawn_zones)}

    def dice(self, *faces):
        _load(self.game.set_dice, faces)

    def answers(self, *answers):
        _load(self.game.set_answers, [self.at(a) if isinstance(a, str) else a for a in answers])

    def stack(self, *keys):
        """The zombie deck holds only these, the first on top."""
        decks = [self.setup.components.decks[name] for name in ("base", *THREATS)]
        order = [key for deck in decks for key, card in deck.items() for _ in range(card.copies)]
        self._stack(self.game.hidden.zombies, [order.index(key) for key in keys])

    def stack_equipment(self, *cards):
        self._stack(self.game.hidden.equipment, [self.card(card) for card in cards])

    def _stack(self, deck, cards):
        deck.face_down.count = deck.discards.count = 0
        for card in reversed(cards):
            state.push(deck.face_down, card)

    def used_everything(self):
        """Whether just the set dice and zombie cards were called for."""
        return self.game.set_dice.count == self.game.hidden.zombies.face_down.count == 0

    def can(self, survivor, verb, zone=None, means=0, target=NOBODY):
        zone = self.at(zone) if zone else survivor.zone
        state.set_action(self.game.action, verb, zone, means, target)
        return bool(legality.is_legal(self.game, survivor, self.game.action))

    def do(self, survivor, verb, zone=None, means=0, target=NOBODY):
        assert self.can(survivor, verb, zone, means, target)
        actions.perform(self.game, survivor, self.game.action)
        assert not self.game.illegal

    def attack(self, survivor, zone, *faces, weapon=0):
        """It checks that exactly these dice are rolled."""
        self.dice(*faces)
        before = self.game.hidden.dice.state
        self.do(survivor, Verb.ATTACK, zone, weapon)
        assert (self.game.set_dice.count, self.game.hidden.dice.state) == (0, before)

    def fire(self, survivor, direction, *faces):
        place = self.game.tables.quest.places[survivor.zone]
        line = next(n for n in range(place.line_count) if place.lines[n].direction == direction)
        self.dice(*faces)
        before = self.game.hidden.dice.state
        self.do(survivor, Verb.FIRE_BALLISTA, means=line)
        assert (self.game.set_dice.count, self.game.hidden.dice.state) == (0, before)

    def activate(self):
        self.board.in_zombie_phase = True
        rounds.activation_step(self.game)
        assert not self.game.illegal


def _load(script, values):
    script.count = len(values)
    script.values[: len(values)] = list(reversed(values))
