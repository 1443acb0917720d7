"""What one player may see of a game. docs/reference/python.md lists the fields for users."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from operator import attrgetter
from typing import Any

import numpy as np

from balance.compiled.masks import has
from balance.resident_evil.engine.combat import total_ammo_needed, update_battle
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.listeners import is_listened_for
from balance.resident_evil.engine.moves import price_of
from balance.resident_evil.engine.queries import (
    design_of,
    is_drafting,
    known_to,
)
from balance.resident_evil.engine.vocabulary import (
    NOBODY,
    Counter,
    Mode,
    Place,
    Status,
)
from balance.resident_evil.simulator.narration import seat_name
from balance.resident_evil.stepping.cards import Card, Cards, copies_in

_IN_A_DECK = (Place.HAND, Place.DECK, Place.DISCARD, Place.PLAY)
_NAME = attrgetter("name")


@dataclass(frozen=True)
class Skill:
    card: Card
    xp: int
    xp_needed: int


@dataclass(frozen=True)
class Character:
    card: Card
    health: int
    max_health: int
    level: int
    xp: int
    skills: tuple[Skill, ...]
    attached: tuple[Card, ...]


@dataclass(frozen=True)
class Player(Character):
    seat: str
    # Whether they win or lose with the viewer.
    ally: bool
    # standing, fallen or out
    status: str
    decorations: int
    infection: int
    turned: bool
    partner: Character | None
    hand_size: int
    deck_size: int
    # Of the hand, deck, discard and play area together, as far as anyone could keep track.
    cards: tuple[Card, ...]
    discard: tuple[Card, ...]
    play: tuple[Card, ...]
    stored: tuple[Card, ...]
    aside: tuple[Card, ...]
    symptoms: tuple[Card, ...]
    combo: tuple[Card, ...]


@dataclass(frozen=True)
class Pile:
    card: Card
    price: int
    left: int


@dataclass(frozen=True)
class Mansion:
    cards: tuple[Card, ...]
    # Each is as likely as another to be the top card.
    next: tuple[Card, ...]
    # Those that the viewer has seen, by their depth. The top is 1.
    seen: dict[int, Card]
    face_up: tuple[Card, ...]


@dataclass(frozen=True)
class Battle:
    weapons: tuple[Card, ...]
    ammo_left: int
    damage: int
    foes: tuple[Card, ...]
    foe_health: int
    foe_damage: int


@dataclass(frozen=True)
class View:
    round: int
    clock: int | None
    me: Player
    players: tuple[Player, ...]
    # The seat whose turn it is. The counters that follow are theirs.
    turn: str
    gold: int
    ammo: int
    actions: int
    buys: int
    explores: int
    hand: tuple[Card, ...]
    deck: tuple[Card, ...]
    # Those on top of the deck that the viewer has seen, from the top.
    deck_top: tuple[Card, ...]
    market: tuple[Pile, ...]
    mansion: Mansion
    battle: Battle | None


def view_of(game: Game, cards: Cards, seat: int) -> View:
    return _Reader(game, cards, seat).view()


def mansion_of(game: Game, cards: Cards, seat: int) -> Mansion:
    return _Reader(game, cards, seat).mansion()


class _Reader:
    """It reads whole columns where it can, since a bot may look at every question."""

    def __init__(self, game: Game, cards: Cards, seat: int) -> None:
        self._game, self._seat, self._card = game, seat, cards.by_copy(game)
        self._together, self._drafting = cards.prepared.setup.is_to_clear, is_drafting(game)

    def _in_order(self, copies: Iterable[int]) -> tuple[Card, ...]:
        return tuple(map(self._card.__getitem__, copies))

    def _by_name(self, copies: Iterable[int]) -> tuple[Card, ...]:
        """Sorted, which hides their order."""
        return tuple(sorted(map(self._card.__getitem__, copies), key=_NAME))

    def _knows(self, card: int) -> bool:
        return bool(has(known_to(self._game, card), self._seat))

    def _zones(self, seat: int) -> list[list[int]]:
        zones: Any = self._game.players[seat].zones
        cards, counts = zones["cards"], zones["count"].tolist()
        return [cards[place, :n].tolist() if n else [] for place, n in enumerate(counts)]

    def view(self) -> View:
        game, rules = self._game, self._game.tables.rules
        zones = [self._zones(seat) for seat in range(rules.players)]
        players = tuple(self._player(seat, zones) for seat in range(len(zones)))
        own, counters = zones[self._seat], list(map(int, game.turn.counters))
        return View(
            round=int(game.round_number),
            clock=None if int(rules.mode) == Mode.VERSUS else int(game.clock),
            me=players[self._seat],
            players=players,
            turn=seat_name(int(game.active)),
            gold=counters[Counter.GOLD],
            ammo=counters[Counter.AMMO],
            actions=counters[Counter.ACTIONS],
            buys=counters[Counter.BUYS],
            explores=counters[Counter.EXPLORES],
            hand=self._by_name(own[Place.HAND]),
            deck=self._by_name(own[Place.DECK]),
            deck_top=self._in_order(takewhile(self._knows, reversed(own[Place.DECK]))),
            market=tuple(self._market()),
            mansion=self.mansion(),
            battle=self._battle() if game.battle.open else None,
        )

    def _market(self) -> Iterator[Pile]:
        game = self._game
        piles: Any = game.piles[: game.tables.pile_count]
        counts = piles["count"]
        tops = piles["cards"][np.arange(len(counts)), counts - 1].tolist()
        may_differ = is_listened_for(game, Hook.PRICE, self._seat)
        for top, left in zip(tops, counts.tolist(), strict=True):
            if left:
                card = self._card[top]
                price = int(price_of(game, self._seat, top)) if may_differ else card.cost
                yield Pile(card, price, left)

    def _character(self, seat: int, zones: list[list[int]]) -> Character:
        game, player = self._game, self._game.players[seat]
        return Character(
            card=self._card[zones[Place.CHARACTER][-1]],
            health=int(player.health),
            max_health=int(player.max_health),
            level=int(player.level),
            xp=int(player.xp),
            skills=tuple(
                Skill(self._card[card], int(game.cards[card].xp), int(design_of(game, card).xp))
                for card in zones[Place.SKILLS]
            ),
            attached=self._by_name(zones[Place.ATTACHED]),
        )

    def _player(self, seat: int, everyones: list[list[list[int]]]) -> Player:
        player, zones = self._game.players[seat], everyones[seat]
        partner = int(player.partner)
        owned = (card for place in _IN_A_DECK for card in zones[place])
        unseen = () if seat == self._seat else copies_in(self._game.drawn_unseen)

        def shown(place: Place) -> tuple[Card, ...]:
            copies = zones[place]
            return self._by_name(filter(self._knows, copies) if self._drafting else copies)

        return Player(
            **vars(self._character(seat, zones)),
            seat=seat_name(seat),
            ally=self._together or has(int(player.allies), self._seat),
            status=Status(int(player.status)).name.lower(),
            decorations=int(player.decorations),
            infection=int(player.infection),
            turned=bool(player.turned),
            partner=None if partner == NOBODY else self._character(partner, self._zones(partner)),
            hand_size=len(zones[Place.HAND]),
            deck_size=len(zones[Place.DECK]),
            cards=self._by_name(card for card in owned if card not in unseen or self._knows(card)),
            discard=shown(Place.DISCARD),
            play=shown(Place.PLAY),
            stored=shown(Place.STORED),
            aside=shown(Place.ASIDE),
            symptoms=shown(Place.SYMPTOMS),
            combo=self._by_name(everyones[player.team][Place.COMBO]),
        )

    def mansion(self) -> Mansion:
        instances: Any = self._game.cards
        copies = copies_in(self._game.mansion)[::-1]
        batches = instances["batch"][copies].tolist()
        seen = np.flatnonzero(instances["seen_by"][copies] >> self._seat & 1).tolist()
        unseen = (c for at, c in enumerate(copies) if batches[at] == batches[0] and at not in seen)
        return Mansion(
            cards=self._by_name(copies),
            next=self._by_name(copies[:1] if 0 in seen else unseen),
            seen={depth + 1: self._card[copies[depth]] for depth in seen},
            face_up=self._by_name(copies_in(self._game.lurking)),
        )

    def _battle(self) -> Battle:
        """The rules work its numbers out in place. They are put back, or looking would matter."""
        game: Any = self._game
        battle, zones = game.battle, game.players[game.active].zones
        before = battle.copy(), game.battle_numbers[: game.card_count].copy()
        update_battle(game)
        unpaid = 0 if battle.armed else total_ammo_needed(game)
        seen = Battle(
            weapons=self._in_order(copies_in(zones[Place.WEAPONS])),
            ammo_left=int(game.turn.counters[Counter.AMMO] - unpaid),
            damage=int(battle.damage),
            foes=self._in_order(copies_in(zones[Place.FOES])),
            foe_health=int(battle.foe_health),
            foe_damage=int(battle.foe_damage),
        )
        game.battle, game.battle_numbers[: game.card_count] = before
        return seen
