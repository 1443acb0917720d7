"""What must hold at every moment of every game, checked by a kernel of its own."""

from enum import IntEnum, auto
from functools import cache
from pathlib import Path
from typing import Annotated

from balance.compiled.kernel import Kernel, digest_of
from balance.compiled.records import new_record, rule
from balance.resident_evil.bots.answers import decide
from balance.resident_evil.bots.mind import Mind
from balance.resident_evil.engine.advance import advance
from balance.resident_evil.engine.deal import deal
from balance.resident_evil.engine.limits import MAX_CARDS, MAX_FACES
from balance.resident_evil.engine.queries import face_of, top_of
from balance.resident_evil.engine.state import Game, Player, Totals, Zone
from balance.resident_evil.engine.vocabulary import NO_CARD, Ending, Kind, Place
from balance.resident_evil.kernel import kernel_sources

_ANY_OWNER = -1
# Hundreds of times the longest game's, so that a loop is reported and does not hang the run.
_MOST_DECISIONS = 2_000_000


class Breach(IntEnum):
    NONE = 0
    ILLEGAL_MOVE = auto()
    CAPPED = auto()
    ENDLESS = auto()
    NEGATIVE_COUNTER = auto()
    HEALTH = auto()
    CARD_MISLABELLED = auto()
    CARD_TWICE = auto()
    CARD_LOST = auto()
    DECORATIONS = auto()
    OWNED_TOTALS = auto()
    BOSSES = auto()


class Audit:
    seed: int
    first: int  # after a breach, the game that it was in
    count: int
    check_only: bool  # look at the game as it stands, and play nothing
    cards_once_a_turn: bool
    breach: int
    decisions: int
    endings: Annotated[list[int], int, len(Ending)]
    dealt: Annotated[list[int], int, MAX_FACES]  # games, by character
    # Scratch space.
    census: int
    counted_in: Annotated[list[int], int, MAX_CARDS]  # the last census that met each card
    cards_met: int
    bosses_met: int
    owned: Totals
    mind: Mind
    game: Game


@rule
def run_audit(audit: Audit) -> None:
    if audit.check_only:
        _check(audit, True)
    while audit.count > 0 and audit.breach == Breach.NONE:
        _play(audit)
        if audit.breach == Breach.NONE:
            _record(audit)
            audit.first += 1
            audit.count -= 1


@rule
def _play(audit: Audit) -> None:
    game = audit.game
    deal(game, audit.seed, audit.first)
    turn = -1
    for _ in range(_MOST_DECISIONS):
        advance(game)
        over = game.ending != Ending.NOT_YET
        _check(audit, over or turn != game.turn.number or not audit.cards_once_a_turn)
        if over or audit.breach != Breach.NONE:
            return
        turn = game.turn.number
        decide(game, audit.mind)
        audit.decisions += 1
    audit.breach = Breach.ENDLESS


@rule
def _record(audit: Audit) -> None:
    game = audit.game
    audit.endings[game.ending] += 1
    for seat in range(game.tables.rules.players):
        audit.dealt[game.cards[top_of(game.players[seat].zones[Place.CHARACTER])].face] += 1


@rule
def _require(audit: Audit, holds: bool, breach: int) -> None:
    if not holds and audit.breach == Breach.NONE:
        audit.breach = breach


@rule
def _check(audit: Audit, with_cards: bool) -> None:
    game = audit.game
    _require(audit, not game.illegal, Breach.ILLEGAL_MOVE)
    _require(audit, not game.capped, Breach.CAPPED)
    _require(audit, _lowest_counter(game) >= 0, Breach.NEGATIVE_COUNTER)
    for seat in range(game.tables.rules.players):
        player = game.players[seat]
        _require(audit, 0 <= player.health <= player.max_health, Breach.HEALTH)
        _require(audit, player.decorations == _decorations(game, player), Breach.DECORATIONS)
    if with_cards:
        _take_census(audit)
        for seat in range(game.tables.rules.players):
            _check_owned(audit, game.players[seat])


@rule
def _lowest_counter(game: Game) -> int:
    least = min(game.extra_turns, game.turn.ammo_spent, game.battle.in_hand)
    for counter in range(len(game.turn.counters)):
        least = min(least, game.turn.counters[counter])
    for seat in range(game.tables.rules.players):
        least = min(least, game.players[seat].skips)
    return least


@rule
def _decorations(game: Game, player: Player) -> int:
    attached = player.zones[Place.ATTACHED]
    total = 0
    for index in range(attached.count):
        total += face_of(game, attached.cards[index]).decorations
    return total


@rule
def _is_a_zone(place: int) -> bool:
    """As against a list of cards that lie elsewhere."""
    return place < Place.SEEN and place != Place.WEAPONS


@rule
def _take_census(audit: Audit) -> None:
    game = audit.game
    audit.census += 1
    audit.cards_met = audit.bosses_met = 0
    for seat in range(game.tables.rules.players):
        for place in range(Place.MANSION):
            if _is_a_zone(place):
                _count_zone(audit, game.players[seat].zones[place], seat, place)
    for pile in range(game.tables.pile_count):
        _count_zone(audit, game.piles[pile], pile, Place.PILES)
    _count_zone(audit, game.mansion, _ANY_OWNER, Place.MANSION)
    _count_zone(audit, game.outside, _ANY_OWNER, Place.OUTSIDE)
    _require(audit, audit.cards_met == game.card_count - 1, Breach.CARD_LOST)
    beaten = game.ending == Ending.WIN or game.ending == Ending.LATE
    _require(audit, audit.bosses_met == game.bosses and beaten == (game.bosses == 0), Breach.BOSSES)


@rule
def _count_zone(audit: Audit, zone: Zone, owner: int, place: int) -> None:
    game = audit.game
    for index in range(zone.count):
        number = zone.cards[index]
        card = game.cards[number]
        labelled = card.place == place and (owner == _ANY_OWNER or card.owner == owner)
        _require(audit, labelled and NO_CARD < number < game.card_count, Breach.CARD_MISLABELLED)
        _require(audit, audit.counted_in[number] != audit.census, Breach.CARD_TWICE)
        audit.counted_in[number] = audit.census
        audit.bosses_met += place != Place.ATTACHED and game.tables.faces[card.face].boss
    audit.cards_met += zone.count


@rule
def _check_owned(audit: Audit, player: Player) -> None:
    """Start from the engine's totals and take off each card: nothing may be left."""
    audit.owned = player.owned
    left = audit.owned
    for place in range(Place.PLAY, Place.MANSION):
        zone = player.zones[place]
        for index in range(zone.count if _is_a_zone(place) else 0):
            _take_off(audit.game, left, zone.cards[index])
    stray = left.cards | left.power | left.gold | left.ammo
    stray |= left.ammo_needed | left.damage | left.spare_actions
    for face in range(audit.game.tables.face_count):
        stray |= left.copies[face]
    _require(audit, stray == 0, Breach.OWNED_TOTALS)


@rule
def _take_off(game: Game, left: Totals, card: int) -> None:
    face = face_of(game, card)
    if not face.from_mansion:
        left.cards -= 1
        left.copies[game.cards[card].face] -= 1
        left.power -= face.power
        left.gold -= face.icons.gold
        left.ammo -= face.icons.ammo
        left.ammo_needed -= face.ammo
        left.damage -= face.damage
        left.spare_actions -= face.icons.actions - (face.kind == Kind.ACTION)


@cache
def auditor() -> Kernel:
    return Kernel(run_audit, digest_of([*kernel_sources(), Path(__file__)]), check_bounds=True)


def new_audit(job) -> Audit:
    audit = new_record(Audit)
    audit.mind, audit.game = job.mind, job.game
    return audit


def audit_games(prepared, seed: int, count: int, cards_once_a_turn: bool = False) -> Audit:
    """Plays games 0 to `count` - 1, or up to the first breach."""
    audit = new_audit(prepared.job)
    audit.seed, audit.count, audit.cards_once_a_turn = seed, count, cards_once_a_turn
    try:
        auditor()(audit)
    except IndexError as error:
        raise IndexError(f"game {audit.first} of seed {seed}: {error}") from None
    return audit


def verdict(audit: Audit) -> str:
    """Empty if all held."""
    if audit.breach == Breach.NONE:
        return ""
    place = f"game {audit.first} of seed {audit.seed}, turn {audit.game.turn.number}"
    return f"{Breach(audit.breach).name} in {place}"


def characters_dealt(audit: Audit, prepared) -> set[str]:
    return {card.id for face, card in enumerate(prepared.cards, start=1) if audit.dealt[face]}
