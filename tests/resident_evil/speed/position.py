"""Lays out a position by hand, and makes moves in it on the kernel, with bounds checks on."""

from balance.compiled.records import copy_record
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.speed.rules import score_of
from balance.resident_evil.speed.setup import SpeedSetup
from balance.resident_evil.speed.simulate import SpeedSimulator, Task, kernel
from balance.resident_evil.speed.state import Action, Status

A10, A20, A30 = "Ammo x10", "Ammo x20", "Ammo x30"
SIDEARM = "Custom Standard Sidearm"  # 20 ammo, 10 damage
MACHINE_GUN = "Custom Full-Bore Machine Gun"  # 30 ammo, 20 damage
SHOTGUN = "Custom Pump-Action Shotgun"  # 40 ammo, 30 damage
HAWK = "Custom Lightning Hawk"  # 40 ammo, 40 damage

NEVER = 10**9


def prepared(bots=("expert", "novice"), reactions=(1000, 1000), rotate_seats=True, catalog=None):
    return SpeedSimulator(SpeedSetup(catalog or load_catalog(), bots, reactions, rotate_seats))


def perform(job, task):
    job.task = task
    kernel(check_bounds=True)(job)


def dealt(ready, number=0):
    job = copy_record(ready.job)
    job.seed, job.first = 1, number
    perform(job, Task.DEAL)
    return job


def cards_in(pile):
    return pile.cards[: pile.count].tolist()


def lay(pile, cards):
    pile.count = len(cards)
    pile.cards[: len(cards)] = cards


class Position:
    """Seat 0 holds `hand`. Infected are given by health, and every pile is listed top card last."""

    def __init__(self, hand, targets=(10, 10), below=((10,), (10,)), inventory=None, **options):
        number = options.pop("number", 0)
        ready = prepared(rotate_seats=False, **options)
        self.job = dealt(ready, number)
        self.game = self.job.game
        self.me, self.rival = self.game.players
        self._names = [card.name for card in ready.decks.resources]
        self.game.started = True
        self.game.tables.infected_count = 0
        for mansion, target, hidden in zip(self.game.mansions, targets, below, strict=True):
            lay(mansion.face_up, self._new_infected([] if target is None else [target]))
            lay(mansion.face_down, self._new_infected(hidden))
        self.give(self.me.hand, hand)
        self.give(self.me.inventory, [A10] * 10 if inventory is None else inventory)
        self.give(self.rival.hand, [SIDEARM, HAWK, A20, A20, A10])

    def _new_infected(self, healths):
        tables = self.game.tables
        first = tables.infected_count
        tables.infected_count += len(healths)
        tables.health[first : tables.infected_count] = healths
        return list(range(first, tables.infected_count))

    def give(self, pile, names):
        lay(pile, [self._names.index(name) for name in names])

    def award(self, player, healths):
        lay(player.defeated, self._new_infected(healths))

    def names(self, pile):
        return [self._names[card] for card in cards_in(pile)]

    def healths(self, pile):
        return [int(self.game.tables.health[card]) for card in cards_in(pile)]

    def score(self, seat):
        return score_of(self.game, self.game.players[seat])

    def _mask(self, seat, names):
        hand, mask = self.names(self.game.players[seat].hand), 0
        for name in names:
            place = hand.index(name)
            hand[place] = None
            mask |= 1 << place
        return mask

    def begin(self, action, cards=(), mansion=0, seat=0, at=None):
        """Whether the rules allow the move. `cards` are names, or a mask."""
        player = self.game.players[seat]
        player.move.action, player.move.mansion = action, mansion
        player.move.cards = cards if isinstance(cards, int) else self._mask(seat, cards)
        self.job.seat, self.game.illegal = seat, False
        perform(self.job, Task.BEGIN)
        if at is not None:
            player.lands_at = at
        return not self.game.illegal

    def land(self):
        perform(self.job, Task.LAND)

    def make(self, action, cards=(), mansion=0, seat=0):
        """The other player stays as they are, and is too slow to matter."""
        assert self.begin(action, cards, mansion, seat)
        self.game.players[1 - seat].lands_at = NEVER
        self.land()

    def both_pass(self):
        self.make(Action.PASS)
        self.make(Action.PASS, seat=1)

    def choice(self):
        """What seat 0's bot chooses, as (action, Mansion, names), the last two for a kill only."""
        job = copy_record(self.job)
        me, rival = job.game.players
        rival.status, rival.lands_at = Status.MOVING, NEVER
        perform(job, Task.STEP)
        assert not job.game.illegal
        if me.move.action != Action.KILL:
            return Action(me.move.action)
        hand = self.names(self.me.hand)
        played = sorted(name for place, name in enumerate(hand) if me.move.cards >> place & 1)
        return Action.KILL, int(me.move.mansion), tuple(played)
