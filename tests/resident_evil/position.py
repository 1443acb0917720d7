"""Sets up a position by hand, and plays on from it through the real kernel.

    game = Position(Seat(hand=["Melee"], deck=["Ammo x20"]), mansion=["Chicken"])
    game.play("Melee").explore()
    assert game.p1.attached == ["Chicken"]

A card is given by id, or by name if that is unambiguous or the market sells it. Piles are listed
from the top. Play starts as the first seat's turn begins.

So that one number says how many cards a battle reveals, a scripted player declares extra Explores
first, unless `explores_may_be_added` is given. The expert plays whole turns by the default ruling.
"""

from collections import Counter as Counted
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from balance.compiled.masks import mask_of
from balance.compiled.records import copy_record
from balance.resident_evil.bots.policy.strategy import Strategy
from balance.resident_evil.content.schema import Card
from balance.resident_evil.engine.deal import create, set_design
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.ending import WHOLE_WIN, win_share
from balance.resident_evil.engine.limits import MAX_ROUNDS
from balance.resident_evil.engine.listeners import (
    announce,
    is_ready,
    list_abilities,
    register_hooks,
)
from balance.resident_evil.engine.queries import design_of, is_printed, top_of
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    NOBODY,
    Ask,
    Counter,
    Ending,
    Kind,
    Mode,
    Move,
    Phase,
    Place,
    Status,
)
from balance.resident_evil.engine.zones import count_owned, move, put, update_level
from balance.resident_evil.simulator.kernel import Task, kernel
from balance.resident_evil.simulator.narration import narrate
from balance.resident_evil.simulator.simulate import prepare
from tests.resident_evil.setups import CATALOG, make_setup

NOBODY_SPECIAL = Card(
    id="test/CH-000", name="Nobody Special", kind="character", copies=1, health=100
)
_CATALOG = replace(CATALOG, cards={**CATALOG.cards, NOBODY_SPECIAL.id: NOBODY_SPECIAL})
_ZONES = ("hand", "deck", "discard", "play", "attached", "stored", "symptoms")
_ADDED = "explores_may_be_added"
_blanked = []
# The mode words that were true in some position since this was last cleared.
SETTINGS_SEEN = set()

Player = IntEnum("Player", "P1 P2 P3 P4", start=0)
P1, P2, P3, P4 = Player
Partner = IntEnum("Partner", "PARTNER1 PARTNER2 PARTNER3 PARTNER4", start=NOBODY + 1)
PARTNER1, PARTNER2, PARTNER3, PARTNER4 = Partner


class Variant(NamedTuple):
    """What a card's text is compiled for. In Mercenary Mode `infectious` tracks Infection."""

    mode: str = "story"
    skills: bool = False
    partner: bool = False
    infectious: bool = False
    weskers_secret: str = "stay"


STORY = Variant()


class IllegalMove(AssertionError):
    pass


@dataclass(frozen=True)
class Seat:
    character: str = NOBODY_SPECIAL.id
    health: int | None = None
    max_health: int | None = None
    decorations: int = 0  # on top of those attached
    hand: tuple = ()
    deck: tuple = ()
    discard: tuple = ()
    play: tuple = ()
    attached: tuple = ()
    stored: tuple = ()
    xp: int = 0
    skills: tuple = ()  # activated
    untrained: tuple = ()  # skills with no XP on them
    combo: tuple = ()  # joins the team's pile
    infection: int | None = None  # by default, the number of symptoms
    symptoms: tuple = ()
    partner: "Seat | None" = None  # its character, health, attached, xp and skills count


@cache
def prepared_with_every_card(scenario="neophyte", difficulty="normal", variant=STORY):
    setup = make_setup(
        ("expert",) * 4,
        mansion="outbreak" if variant.infectious else "majini-rock",
        scenario=scenario,
        difficulty=difficulty,
        catalog=_CATALOG,
        mode=variant.mode,
        skills=variant.skills,
        partner=variant.partner,
        weskers_secret=variant.weskers_secret,
    )
    # Positions test the tactics, so they get a plain strategy and not a learned one.
    return prepare(setup, [Strategy()] * 4, extras=_CATALOG.cards)


@contextmanager
def without_effect(card, clause):
    """Positions made inside lack a clause of `clauses_of`, or with None, the card's X."""
    _blanked.append((card, clause))
    try:
        yield
    finally:
        _blanked.pop()


def clauses_of(tables, design):
    """The effects printed on a design, as against those that they set up, by names that hold in
    every variant: the trigger, the level, and which of several such it is."""
    clauses, seen = {}, Counted()
    for number in range(tables.designs[design].first_effect, tables.designs[design].end_effect):
        effect = tables.effects[number]
        if is_printed(effect):
            name = f"{Hook(effect.hook).name.lower()}-level{effect.level}"
            seen[name] += 1
            clauses[f"{name}-{seen[name]}"] = effect
    return clauses


class Position:
    def __init__(
        self,
        *seats,
        mansion=(),
        outside=(),
        solo=False,
        scenario="neophyte",
        difficulty="normal",
        goal="compete",
        seed=0,
        game_starts=False,
        mode="story",
        skills=False,
        partner=False,
        infectious=False,
        weskers_secret="stay",
        teams=None,
        lurking=(),
        infection_deck=None,
        **rules,
    ):
        """Seats are made up to two unless `solo`. Red Executioner goes under a Mansion that has
        no boss. `game_starts` runs the effects for the start of a game first. `rules` are fields
        of the engine's `Rules`, such as `night=True`. `teams` gives each seat's: (0, 1, 0, 1).
        A seat with an Infected Character has turned."""
        variant = Variant(mode, skills, partner, infectious, weskers_secret)
        SETTINGS_SEEN.update(prepared_with_every_card(scenario, difficulty, variant).setup.settings)
        self._prepared = prepared_with_every_card(scenario, difficulty, variant)
        self._job = copy_record(self._prepared.job)
        self.raw = self._job.game
        self._ids = ["", *(card.id for card in self._prepared.cards)]
        seats = [*seats, *[Seat()] * ((1 if solo else 2) - len(seats))]
        self._job.bot.cooperative = goal == "clear"
        self._expert_may_add = rules.get(_ADDED, bool(self.raw.tables.rules[_ADDED]))
        usual = {"players": len(seats), "rotate_seats": False, _ADDED: False}
        for name, value in (usual | rules).items():
            self.raw.tables.rules[name] = value
        for entrant, team in zip(self.raw.tables.entrants, teams or (), strict=False):
            entrant.team = team
        for card, clause in _blanked:
            if card in self._ids:
                self._blank(self._design(card), clause)
        self._job.seed = seed
        self._run(Task.DEAL)
        self._lay_out(seats, mansion, outside)
        self._lay_out_modes(lurking, infection_deck)
        self.p1, self.p2, self.p3, self.p4 = (PlayerView(self, seat) for seat in Player)
        self.raw.log.on = True
        if game_starts:
            for seat in reversed(range(len(seats))):
                announce(self.raw, Hook.GAME_STARTS, seat, NO_CARD, 0)
        self._advance()

    # Moves. Each returns the position, so that they chain.

    def play(self, *cards):
        for card in cards:
            self._move(Move.PLAY, self._find(card, self._own(Place.HAND)))
        return self

    def play_ammo(self):
        return self._move(Move.PLAY_ALL_AMMO)

    def buy(self, card):
        tops = [top_of(pile) for pile in self.raw.piles[: self.raw.tables.pile_count]]
        return self._move(Move.BUY, self._find(card, tops))

    def explore(self, *weapons):
        """Stops early if announcing asks something; answer it, then call `arm`."""
        self._move(Move.EXPLORE)
        return self.arm(*weapons) if self.asked == Ask.WEAPON else self

    def attack(self, target, *weapons):
        """`target` is a player, or the name of a face-up Infected."""
        if isinstance(target, Player | Partner):
            aim = top_of(self.raw.players[target].zones[Place.CHARACTER])
        else:
            aim = self._find(target, _cards(self.raw.lurking))
        self._move(Move.ATTACK, aim)
        return self.arm(*weapons) if self.asked == Ask.WEAPON else self

    def train(self, skill):
        return self._move(Move.TRAIN, self._find(skill, self._both(Place.SKILLS)))

    def arm(self, *weapons):
        """Naming a weapon again takes another copy, or else the same card a second time."""
        for weapon in weapons:
            self._expect(Ask.WEAPON)
            declared = self._own(Place.WEAPONS)
            fresh = [card for card in self._own(Place.HAND) if card not in declared]
            fresh += [card for card in self._both(Place.ATTACHED) if card not in declared]
            self._reply(self._find(weapon, fresh + declared + self._own(Place.PLAY)))
        self._expect(Ask.WEAPON)
        return self._reply(NO_CARD)

    def activate(self, nth=0):
        """Use the nth of the abilities that are ready."""
        ready = self._ready_abilities()
        if nth >= len(ready):
            raise IllegalMove("no such ability is ready")
        return self._move(Move.ACTIVATE, ready[nth])

    def end_turn(self):
        return self._move(Move.END_TURN)

    def answer(self, *answers):
        """True or False, a number, a player such as P2, a card, or None for no card.

        A choice with only one possible answer is never asked.
        """
        for answer in answers:
            if isinstance(answer, bool):
                self._expect(Ask.MAY, Ask.ANOTHER_REVEAL, Ask.PARTNER_LEADS)
            elif isinstance(answer, Player | Partner):
                self._expect(Ask.PLAYER)
            elif isinstance(answer, int):
                self._expect(Ask.NUMBER, Ask.X, Ask.EXPLORES)
            else:
                self._expect(Ask.CARD)
                answer = NO_CARD if answer is None else self._find(answer, self._options())
            self._reply(int(answer))
        return self

    def expert_answers(self):
        """The expert bot takes the one decision that is pending."""
        self._run(Task.DECIDE)
        return self._advance()

    def expert_plays_turn(self):
        """The expert takes every decision, anyone's, until the next turn begins."""
        rules, turn = self.raw.tables.rules, self.raw.turn.number
        scripted, rules[_ADDED] = bool(rules[_ADDED]), self._expert_may_add
        while self.raw.turn.number == turn and self.ending is None:
            self.expert_answers()
        rules[_ADDED] = scripted
        return self

    # What there is to see. Counters are the active player's.

    gold = property(lambda self: self._counter(Counter.GOLD))
    ammo = property(lambda self: self._counter(Counter.AMMO))
    actions = property(lambda self: self._counter(Counter.ACTIONS))
    buys = property(lambda self: self._counter(Counter.BUYS))
    explores = property(lambda self: self._counter(Counter.EXPLORES))
    active = property(lambda self: Player(self.raw.active))
    asked = property(lambda self: Ask(self.raw.question.ask))
    asked_of = property(lambda self: Player(self.raw.question.seat))
    options = property(lambda self: sorted(self.names([c for c in self._options() if c])))
    abilities = property(lambda self: len(self._ready_abilities()))
    mansion = property(lambda self: self.names(_cards(self.raw.mansion)))
    outside = property(lambda self: sorted(self.names(_cards(self.raw.outside))))
    lurking = property(lambda self: sorted(self.names(_cards(self.raw.lurking))))
    infection_deck = property(lambda self: self.names(_cards(self.raw.infection_deck)))
    bot = property(lambda self: self._job.bot)
    policy = property(lambda self: self._job.bot.policies[0])
    clock = property(lambda self: int(self.raw.clock))
    round_number = property(lambda self: int(self.raw.round_number))
    # Of the last battle, as it was settled.
    damage = property(lambda self: int(self.raw.battle.damage))
    foe_health = property(lambda self: int(self.raw.battle.foe_health))

    @property
    def ending(self):
        return Ending(self.raw.ending).name.lower() if self.raw.ending else None

    @property
    def shares(self):
        return [
            win_share(self.raw, seat) / WHOLE_WIN for seat in range(self.raw.tables.rules.players)
        ]

    @property
    def story(self):
        """The narration so far; handy when a test fails."""
        return "\n".join(narrate(self.raw, self._prepared.cards, self._prepared.setup))

    def pile(self, card):
        """The market pile that is a card's home."""
        return self.names(_cards(self.raw.piles[self.raw.tables.designs[self._design(card)].pile]))

    def empty_pile(self, card, leave=0):
        pile = self.raw.piles[self.raw.tables.designs[self._design(card)].pile]
        for instance in _cards(pile)[leave:]:
            move(self.raw, instance, 0, Place.OUTSIDE)
        return self

    def put_on_sale(self, card):
        """Moves a card from outside the game to the top of the first pile."""
        move(self.raw, self._find(card, _cards(self.raw.outside)), 0, Place.PILES)
        return self

    def wishing_for(self, card):
        """Makes one copy the whole of the first player's buy list."""
        self.policy.buy_count = 1
        self.policy.buys[0] = self._design(card), 1, 1, MAX_ROUNDS
        return self

    def names(self, cards):
        return [self._prepared.cards[self.raw.cards[card].design - 1].name for card in cards]

    def _lay_out(self, seats, mansion, outside):
        game = self.raw
        game.depth, game.frames[0].phase = 1, Phase.BEGIN_TURN
        spare = [
            c for c in _cards(game.outside) if design_of(game, c).kind == Kind.INFECTED_CHARACTER
        ]
        game.mansion.count = game.outside.count = game.bosses = 0
        for card in spare:
            if game.cards[card].design not in [self._design(seat.character) for seat in seats]:
                put(game, card, 0, Place.OUTSIDE)
        bosses = [card for card in mansion if _CATALOG.cards[self._ids[self._design(card)]].boss]
        versus = game.tables.rules.mode == Mode.VERSUS
        for card in reversed([*mansion, *([] if bosses or versus else ["Red Executioner"])]):
            design = self._design(card)
            boss = _CATALOG.cards[self._ids[design]].boss
            game.tables.designs[design].boss = boss and game.tables.rules.has_boss
            game.bosses += game.tables.designs[design].boss
            game.cards[create(game, design, 0, Place.MANSION)].batch = -1
        for card in outside:
            create(game, self._design(card), 0, Place.OUTSIDE)
        for number, seat in enumerate(seats):
            self._seat(number, seat)

    def _lay_out_modes(self, lurking, infection_deck):
        game = self.raw
        for card in lurking:
            create(game, self._design(card), 0, Place.LURKING)
        if infection_deck is not None:
            game.infection_deck.count = 0
            for card in reversed(infection_deck):
                create(game, self._design(card), 0, Place.INFECTION_DECK)

    def _seat(self, number, seat):
        game, player = self.raw, self.raw.players[number]
        if seat.partner:
            assert player.partner != NOBODY, "give the position partner=True"
            self._fill(player.partner, seat.partner)
        elif player.partner != NOBODY:
            game.players[player.partner].status, player.partner = Status.OUT, NOBODY
        self._fill(number, seat)
        for card in seat.combo:
            create(game, self._design(card), player.team, Place.COMBO)
        player.infection = len(seat.symptoms) if seat.infection is None else seat.infection
        attached = [game.tables.designs[self._design(card)].decorations for card in seat.attached]
        player.decorations = seat.decorations + sum(attached)
        update_level(game, number)

    def _fill(self, number, seat):
        game, player = self.raw, self.raw.players[number]
        design = player.dealt = self._design(seat.character)
        character = top_of(player.zones[Place.CHARACTER])
        set_design(game, character, design)
        for card in _cards(player.zones[Place.DECK]):
            count_owned(game, card, number, Place.DECK, -1)
        player.zones[Place.DECK].count = player.zones[Place.STORED].count = 0
        for zone in _ZONES:
            for card in reversed(getattr(seat, zone)):
                create(game, self._design(card), number, Place[zone.upper()])
        player.max_health = seat.max_health or game.tables.designs[design].health
        player.health = seat.health or player.max_health
        player.xp, player.level = seat.xp, 0
        if game.tables.designs[design].kind == Kind.INFECTED_CHARACTER:
            player.turned = True
            register_hooks(game, character, number)
        for name in (*seat.skills, *seat.untrained):
            self._give_skill(number, name, name in seat.skills)

    def _give_skill(self, number, name, trained):
        game, design = self.raw, self.raw.tables.designs[self._design(name)]
        card = create(game, self._design(name), number, Place.SKILLS)
        player = game.players[game.players[number].controller]
        player.skills[player.skill_count].card = card
        player.skill_count += 1
        if trained:
            game.cards[card].xp = design.xp
            register_hooks(game, card, number)

    def _blank(self, design, clause):
        tables = self.raw.tables
        if clause is None:
            tables.designs[design].x_limit = 0
        elif (effect := clauses_of(tables, design).get(clause)) is not None:
            # No card is ever triggered by, or found listening to, this hook without a place.
            effect.hook, effect.places = Hook.NEXT_TURN, 0
            hooks = {other.hook for other in clauses_of(tables, design).values()}
            tables.designs[design].hooks = mask_of(*hooks)

    def _design(self, card):
        if card in self._ids:
            return self._ids.index(card)
        designs = [n for n, known in enumerate(self._prepared.cards, start=1) if known.name == card]
        designs = [
            design for design in designs if self.raw.tables.designs[design].in_market
        ] or designs
        if len(designs) != 1:
            raise LookupError(f"{card!r} could be {[self._ids[design] for design in designs]}")
        return designs[0]

    def _find(self, wanted, cards):
        for card in filter(None, cards):
            if wanted in (self._ids[self.raw.cards[card].design], *self.names([card])):
                return card
        raise IllegalMove(f"{wanted} is not among {self.names(filter(None, cards))}")

    def _own(self, place):
        return _cards(self.raw.players[self.raw.active].zones[place])

    def _both(self, place):
        """The active player's cards there, and their Partner's."""
        partner = self.raw.players[self.raw.players[self.raw.active].partner]
        return self._own(place) + _cards(partner.zones[place])

    def _options(self):
        return self.raw.question.options.values[: self.raw.question.options.count].tolist()

    def _counter(self, counter):
        return int(self.raw.turn.counters[counter])

    def _ready_abilities(self):
        found = self.raw.scratch.triggers
        list_abilities(self.raw, found)
        return [n for n in range(found.count) if is_ready(self.raw, found.listeners[n])]

    def _expect(self, *sorts):
        assert self.ending is None, "the game is over"
        assert self.asked in sorts, f"the rules ask for {self.asked.name}"

    def _move(self, move, subject=NO_CARD):
        self._expect(Ask.MOVE)
        self.raw.question.subject = subject
        return self._reply(move)

    def _reply(self, answer):
        self.raw.question.answer, self.raw.question.answered = answer, True
        return self._advance()

    def _advance(self):
        self._run(Task.ADVANCE)
        if self.raw.illegal:
            raise IllegalMove("the rules refused that")
        return self

    def _run(self, task):
        self._job.task = task
        kernel()(self._job)


class PlayerView:
    """The deck is listed from the top, and other zones in alphabetical order."""

    def __init__(self, position, seat):
        self._position, self._player = position, position.raw.players[seat]

    def __getattr__(self, name):
        if name in _ZONES:
            names = self._position.names(_cards(self._player.zones[Place[name.upper()]]))
            return names if name == "deck" else sorted(names)
        if name == "status":
            return Status(self._player.status).name.lower()
        return int(self._player[name])

    @property
    def character(self):
        return self._position.names(_cards(self._player.zones[Place.CHARACTER]))[0]

    @property
    def partner(self):
        seat = int(self._player.partner)
        return None if seat == NOBODY else PlayerView(self._position, seat)

    @property
    def combo(self):
        team = self._position.raw.players[self._player.team]
        return sorted(self._position.names(_cards(team.zones[Place.COMBO])))

    @property
    def skills(self):
        """The XP on each."""
        cards = _cards(self._player.zones[Place.SKILLS])
        held = [int(self._position.raw.cards[card].xp) for card in cards]
        return dict(zip(self._position.names(cards), held, strict=True))

    @property
    def cards(self):
        """All that make up the inventory, wherever they lie."""
        return sorted(self.hand + self.deck + self.discard + self.play)


def _cards(zone):
    return zone.cards[: zone.count].tolist()[::-1]
