"""What must hold at every moment of every game, checked by a kernel of its own."""

from enum import IntEnum, auto
from functools import cache
from pathlib import Path
from typing import Annotated

from balance.compiled.kernel import Kernel, digest_of
from balance.compiled.masks import has, mask_of
from balance.compiled.records import new_record, rule
from balance.resident_evil.bots.decisions import decide, start_game
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.engine.advance import advance
from balance.resident_evil.engine.deal import deal
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.limits import MAX_CARDS, MAX_DESIGNS
from balance.resident_evil.engine.queries import character_of, design_of, is_human, zone_of
from balance.resident_evil.engine.state import DeckTotals, Player, Zone
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    NOBODY,
    PLAYER_PLACES,
    ZONES_PER_PLAYER,
    Ask,
    Ending,
    Kind,
    Mode,
    Place,
    Status,
)
from balance.resident_evil.simulator.kernel import kernel_sources

_ANY_OWNER = -1
# Hundreds of times the longest game's, so that a loop is reported and does not hang the run.
_MOST_DECISIONS = 2_000_000
# These list cards that lie elsewhere.
_LISTS = mask_of(Place.WEAPONS, Place.SEEN, Place.USED, Place.PLAYED, Place.GAINED, Place.TRASHED)
_PARTNERS_PLACES = mask_of(Place.CHARACTER, Place.ATTACHED, Place.SKILLS)
_RESOURCES = mask_of(Kind.ACTION, Kind.WEAPON, Kind.AMMO, Kind.ITEM)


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
    CARD_MISPLACED = auto()
    PARTNER = auto()
    XP = auto()
    INFECTION = auto()
    CLOCK = auto()
    ENDING = auto()


class Audit:
    seed: int
    first: int  # after a breach, the game that it was in
    count: int
    check_only: bool  # look at the game as it stands, and play nothing
    cards_once_a_turn: bool
    breach: int
    decisions: int
    purchases: int
    endings: Annotated[list[int], int, len(Ending)]
    dealt: Annotated[list[int], int, MAX_DESIGNS]  # games, by character
    # Scratch space.
    census: int
    counted_in: Annotated[list[int], int, MAX_CARDS]  # the last census that met each card
    cards_met: int
    bosses_met: int
    owned: DeckTotals
    bot: Bot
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
    start_game(audit.bot, audit.seed, audit.first)
    turn = -1
    for _ in range(_MOST_DECISIONS):
        advance(game)
        over = game.ending != Ending.NOT_YET
        _check(audit, over or turn != game.turn.number or not audit.cards_once_a_turn)
        if over or audit.breach != Breach.NONE:
            return
        turn = game.turn.number
        decide(game, audit.bot)
        audit.decisions += 1
    audit.breach = Breach.ENDLESS


@rule
def _record(audit: Audit) -> None:
    game = audit.game
    audit.endings[game.ending] += 1
    for design in range(game.tables.design_count):
        audit.purchases += game.history.designs[design].bought
    for seat in range(game.tables.rules.players):
        audit.dealt[game.players[seat].dealt] += 1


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
    for index in range(_seat_count(game)):
        player = game.players[_seat_at(game, index)]
        _require(audit, 0 <= player.health <= player.max_health, Breach.HEALTH)
        _require(audit, _xp_is_sound(game, player), Breach.XP)
    for seat in range(game.tables.rules.players):
        _require(audit, _decorations_are_sound(game, seat), Breach.DECORATIONS)
        _require(audit, _partner_is_sound(game, seat), Breach.PARTNER)
        _require(audit, _infection_is_sound(game, seat), Breach.INFECTION)
    _require(audit, _clock_is_sound(game), Breach.CLOCK)
    if with_cards:
        _take_census(audit)
        for index in range(_seat_count(game)):
            _check_owned(audit, game.players[_seat_at(game, index)])
    _require(audit, _ending_is_sound(game), Breach.ENDING)


@rule
def _seat_count(game: Game) -> int:
    return game.tables.rules.players * (2 if game.tables.rules.partners else 1)


@rule
def _seat_at(game: Game, index: int) -> int:
    """The players come first, and then their Partners, dead or alive."""
    players = game.tables.rules.players
    return index if index < players else NOBODY + 1 + index - players


@rule
def _is_at_rest(game: Game) -> bool:
    """Between moves. Within one, a limit may be passed until the rules have dealt with it."""
    return game.ending == Ending.NOT_YET and game.question.ask == Ask.MOVE


@rule
def _lowest_counter(game: Game) -> int:
    least = min(game.extra_turns, game.turn.ammo_spent, game.battle.in_hand)
    for counter in range(len(game.turn.counters)):
        least = min(least, game.turn.counters[counter])
    for seat in range(game.tables.rules.players):
        least = min(least, game.players[seat].skips)
    return least


@rule
def _decorations_are_sound(game: Game, seat: int) -> bool:
    """A team shares them. Combos and beaten rivals earn some that no card stands for."""
    player = game.players[seat]
    attached = rivals_falls = 0
    for other in range(game.tables.rules.players):
        if game.players[other].team == player.team:
            attached += _decorations_in(game, zone_of(game, other, Place.ATTACHED))
        else:
            rivals_falls += game.players[other].falls
    scored = player.decorations - attached
    if game.tables.rules.mode == Mode.MERCENARY:
        return scored >= 0 and player.decorations == game.players[player.team].decorations
    if game.tables.rules.mode == Mode.VERSUS:
        return scored >= 0 and (scored <= rivals_falls or not _is_at_rest(game))
    return scored == 0


@rule
def _decorations_in(game: Game, zone: Zone) -> int:
    total = 0
    for index in range(zone.count):
        total += design_of(game, zone.cards[index]).decorations
    return total


@rule
def _xp_is_sound(game: Game, character: Player) -> bool:
    skills = character.zones[Place.SKILLS]
    if not game.tables.rules.skills:
        return character.xp == 0 and skills.count == 0
    sound = character.xp >= 0 and skills.count <= (1 if game.tables.rules.partners else 3)
    for index in range(skills.count):
        skill = skills.cards[index]
        sound &= 0 <= game.cards[skill].xp <= design_of(game, skill).xp
    return sound


@rule
def _partner_is_sound(game: Game, seat: int) -> bool:
    player, partner = game.players[seat], game.players[NOBODY + 1 + seat]
    if not game.tables.rules.partners:
        return player.partner == NOBODY
    held = partner.zones[Place.ATTACHED].count
    if player.partner == NOBODY:
        # Its cards are trashed one by one.
        left = partner.zones[Place.CHARACTER].count + partner.zones[Place.SKILLS].count
        left += partner.xp + (held if _is_at_rest(game) else 0)
        return partner.status == Status.OUT and left == 0
    linked = player.partner == NOBODY + 1 + seat and partner.controller == seat
    settled = (partner.health > 0 or player.status == Status.OUT) and held <= player.partner_limit
    return linked and partner.status == player.status and (settled or not _is_at_rest(game))


@rule
def _infection_is_sound(game: Game, seat: int) -> bool:
    player, rules = game.players[seat], game.tables.rules
    symptoms = player.zones[Place.SYMPTOMS].count
    if rules.infection_limit == 0:
        return player.infection == 0 and symptoms == 0 and not player.turned
    if player.infection < 0 or (player.turned and rules.mode != Mode.OUTBREAK):
        return False
    if not _is_at_rest(game):
        return True
    if player.turned != (design_of(game, character_of(game, seat)).kind == Kind.INFECTED_CHARACTER):
        return False
    if player.turned:
        kept = symptoms + player.xp + player.zones[Place.SKILLS].count
        return kept == 0 and player.partner == NOBODY and player.turned_in > 0
    below_limit = player.infection < rules.infection_limit or player.status == Status.OUT
    return below_limit and symptoms <= player.infection


@rule
def _clock_is_sound(game: Game) -> bool:
    """Time is only ever added, and only in Mercenary Mode, where play stops when it is up."""
    rules = game.tables.rules
    if rules.mode != Mode.MERCENARY:
        return game.clock == rules.round_limit
    if game.ending == Ending.DECIDED and game.round_number != game.clock:
        return False
    return game.clock >= max(rules.round_limit, game.round_number)


@rule
def _ending_is_sound(game: Game) -> bool:
    rules = game.tables.rules
    humans = most = 0
    for seat in range(rules.players):
        humans += is_human(game, seat)
        most = max(most, game.players[seat].decorations)
    if rules.mode == Mode.VERSUS and (game.ending == Ending.DECIDED or _is_at_rest(game)):
        return (most >= 3) == (game.ending == Ending.DECIDED)
    if game.ending == Ending.DECIDED:
        return rules.mode == Mode.MERCENARY
    return humans == 0 if game.ending == Ending.WIPE else humans > 0 or not _is_at_rest(game)


@rule
def _take_census(audit: Audit) -> None:
    game = audit.game
    audit.census += 1
    audit.cards_met = audit.bosses_met = 0
    for index in range(_seat_count(game)):
        seat = _seat_at(game, index)
        for place in range(ZONES_PER_PLAYER):
            if not has(_LISTS, place):
                _count_zone(audit, zone_of(game, seat, place), seat, place)
    for pile in range(game.tables.pile_count):
        _count_zone(audit, game.piles[pile], pile, Place.PILES)
    _count_zone(audit, game.mansion, _ANY_OWNER, Place.MANSION)
    _count_zone(audit, game.lurking, _ANY_OWNER, Place.LURKING)
    _count_zone(audit, game.infection_deck, _ANY_OWNER, Place.INFECTION_DECK)
    _count_zone(audit, game.outside, _ANY_OWNER, Place.OUTSIDE)
    _require(audit, audit.cards_met == game.card_count - 1, Breach.CARD_LOST)
    beaten = game.ending == Ending.WIN or game.ending == Ending.LATE
    cleared = game.tables.rules.has_boss and game.bosses == 0
    _require(audit, audit.bosses_met == game.bosses and beaten == cleared, Breach.BOSSES)


@rule
def _belongs(game: Game, card: int, owner: int, place: int) -> bool:
    design, rules = design_of(game, card), game.tables.rules
    on_partner = has(PLAYER_PLACES, place) and owner > NOBODY
    if on_partner and (design.from_mansion or not has(_PARTNERS_PLACES, place)):
        return False
    if place == Place.COMBO:
        kept_by_team = rules.mode == Mode.MERCENARY and game.players[owner].team == owner
        return kept_by_team and design.from_mansion
    if place == Place.LURKING:
        return rules.infected_stay and design.kind == Kind.INFECTED
    if place == Place.SYMPTOMS or place == Place.INFECTION_DECK:
        return design.kind == Kind.INFECTION
    if place == Place.SKILLS:
        return design.kind == Kind.SKILL
    if design.kind == Kind.SKILL:
        # In the draft, it passes through other places.
        return place == Place.OUTSIDE or game.turn.number == 0
    return (place == Place.RULES) == (design.kind == Kind.RULE)


@rule
def _count_zone(audit: Audit, zone: Zone, owner: int, place: int) -> None:
    game = audit.game
    for index in range(zone.count):
        number = zone.cards[index]
        card = game.cards[number]
        labelled = card.place == place and (owner == _ANY_OWNER or card.owner == owner)
        _require(audit, labelled and NO_CARD < number < game.card_count, Breach.CARD_MISLABELLED)
        _require(audit, audit.counted_in[number] != audit.census, Breach.CARD_TWICE)
        _require(audit, _belongs(game, number, owner, place), Breach.CARD_MISPLACED)
        audit.counted_in[number] = audit.census
        audit.bosses_met += place != Place.ATTACHED and game.tables.designs[card.design].boss
    audit.cards_met += zone.count


@rule
def _check_owned(audit: Audit, player: Player) -> None:
    """Start from the engine's totals and take off each card: nothing may be left."""
    audit.owned = player.owned
    left = audit.owned
    for place in range(ZONES_PER_PLAYER):
        zone = player.zones[place]
        for index in range(0 if has(_LISTS, place) else zone.count):
            _take_off(audit.game, left, zone.cards[index])
    stray = left.cards | left.power | left.gold | left.ammo
    stray |= left.ammo_needed | left.damage | left.spare_actions
    for design in range(audit.game.tables.design_count):
        stray |= left.copies[design]
    _require(audit, stray == 0, Breach.OWNED_TOTALS)


@rule
def _take_off(game: Game, left: DeckTotals, card: int) -> None:
    design = design_of(game, card)
    if has(_RESOURCES, design.kind) and not design.from_mansion:
        left.cards -= 1
        left.copies[game.cards[card].design] -= 1
        left.power -= design.power
        left.gold -= design.icons.gold
        left.ammo -= design.icons.ammo
        left.ammo_needed -= design.ammo
        left.damage -= design.damage
        left.spare_actions -= design.icons.actions - (design.kind == Kind.ACTION)


@cache
def auditor() -> Kernel:
    return Kernel(run_audit, digest_of([*kernel_sources(), Path(__file__)]), check_bounds=True)


def new_audit(job) -> Audit:
    audit = new_record(Audit)
    audit.bot, audit.game = job.bot, job.game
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
    return {card.id for design, card in enumerate(prepared.cards, start=1) if audit.dealt[design]}
