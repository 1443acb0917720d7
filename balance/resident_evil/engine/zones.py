"""Moves cards about. Nothing here triggers an effect."""

from balance.compiled.randomness import Stream, below
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.limits import MAX_CARDS
from balance.resident_evil.engine.listeners import stat
from balance.resident_evil.engine.log import note
from balance.resident_evil.engine.queries import (
    face_of,
    is_in_use,
    top_of,
    zone_at,
    zone_of,
)
from balance.resident_evil.engine.stack import cap
from balance.resident_evil.engine.state import Game, Zone
from balance.resident_evil.engine.vocabulary import NO_CARD, Happening, Hook, Kind, Place


@rule
def append(zone: Zone, card: int) -> None:
    zone.cards[zone.count] = card
    zone.count += 1


@rule
def strike_off(zone: Zone, card: int) -> None:
    """Take a card out of a zone or a list, if it is there, keeping the order of the rest."""
    index = zone.count - 1
    while index >= 0 and zone.cards[index] != card:
        index -= 1
    if index >= 0:
        zone.count -= 1
        while index < zone.count:
            zone.cards[index] = zone.cards[index + 1]
            index += 1


@rule
def remember(game: Game, seat: int, place: int, card: int) -> None:
    """Add a card to one of a turn's lists. These can repeat a card, so they can fill up."""
    if zone_of(game, seat, place).count == MAX_CARDS:
        cap(game)
    else:
        append(zone_of(game, seat, place), card)


@rule
def put(game: Game, card: int, owner: int, place: int) -> None:
    """Lay a card that is in no zone on top of one."""
    append(zone_at(game, owner, place), card)
    game.cards[card].place = place
    game.cards[card].owner = owner


@rule
def move(game: Game, card: int, owner: int, place: int) -> None:
    """Move any card to the top of any zone, keeping score and the lists right."""
    origin = game.cards[card].place
    last_owner = game.cards[card].owner
    strike_off(zone_at(game, last_owner, origin), card)
    if is_in_use(game, card):
        game.fighters[card].uses = 0
        strike_off(zone_of(game, game.active, Place.WEAPONS), card)
    if game.cards[card].seen_by != 0:
        forget(game, card)
    put(game, card, owner, place)
    if origin == Place.MANSION or place == Place.MANSION:
        game.mansion_changes += 1
    elif origin >= Place.OUTSIDE or place >= Place.OUTSIDE or owner != last_owner:
        game.transfers += 1
        count_owned(game, card, last_owner, origin, -1)
        count_owned(game, card, owner, place, 1)
    if origin == Place.ATTACHED:
        _score(game, last_owner, card, -1)
    if place == Place.ATTACHED:
        _score(game, owner, card, 1)


@rule
def count_owned(game: Game, card: int, owner: int, place: int, change: int) -> None:
    face = face_of(game, card)
    if place < Place.MANSION and not face.from_mansion and face.kind != Kind.CHARACTER:
        owned = game.players[owner].owned
        owned.cards += change
        owned.copies[game.cards[card].face] += change
        owned.power += change * face.power
        owned.gold += change * face.icons.gold
        owned.ammo += change * face.icons.ammo
        owned.ammo_needed += change * face.ammo
        owned.damage += change * face.damage
        owned.spare_actions += change * (face.icons.actions - (face.kind == Kind.ACTION))


@slow_path
def forget(game: Game, card: int) -> None:
    game.cards[card].seen_by = 0
    for seat in range(game.tables.rules.players):
        strike_off(zone_of(game, seat, Place.SEEN), card)


@slow_path
def _score(game: Game, seat: int, card: int, sign: int) -> None:
    face = face_of(game, card)
    game.players[seat].decorations += sign * face.decorations
    game.bosses -= sign * face.boss
    update_level(game, seat)


@rule
def update_level(game: Game, seat: int) -> None:
    player = game.players[seat]
    character = face_of(game, top_of(zone_of(game, seat, Place.CHARACTER)))
    level_two = character.level_two - stat(game, Hook.LEVEL_TWO_SOONER, seat, NO_CARD)
    level = 0
    if character.levels >= 2 and player.decorations >= level_two:
        level = 2
    elif character.levels >= 1 and player.decorations >= character.level_one:
        level = 1
    game.live_hooks |= character.hooks if level > 0 else 0
    if level != player.level:
        player.level = level
        note(game, Happening.LEVELLED, seat, NO_CARD, level)


@rule
def sink(zone: Zone) -> None:
    """Slide the top card to the bottom."""
    card = top_of(zone)
    for index in range(zone.count - 1, 0, -1):
        zone.cards[index] = zone.cards[index - 1]
    zone.cards[0] = card


@rule
def pour(game: Game, seat: int, source: int, target: int) -> None:
    """Move all of a player's hand, play area or discard to another of their zones."""
    zone = zone_of(game, seat, source)
    into = zone_of(game, seat, target)
    for index in range(zone.count):
        card = zone.cards[index]
        into.cards[into.count + index] = card
        game.cards[card].place = target
    into.count += zone.count
    zone.count = 0


@rule
def new_batch(game: Game) -> int:
    game.batches += 1
    return game.batches


@rule
def shuffle(game: Game, zone: Zone, stream: Stream) -> None:
    batch = new_batch(game)
    for index in range(zone.count):
        card = zone.cards[index]
        game.cards[card].batch = batch
        game.cards[card].seen_by = 0
        other = below(stream, index + 1)
        zone.cards[index] = zone.cards[other]
        zone.cards[other] = card


@rule
def shuffle_deck(game: Game, seat: int) -> None:
    zone_of(game, seat, Place.SEEN).count = 0
    shuffle(game, zone_of(game, seat, Place.DECK), game.players[seat].shuffles)


@rule
def shuffle_mansion(game: Game) -> None:
    game.mansion_changes += 1
    shuffle(game, game.mansion, game.mansion_shuffles)


@rule
def draw(game: Game, seat: int, count: int) -> None:
    deck = zone_of(game, seat, Place.DECK)
    hand = zone_of(game, seat, Place.HAND)
    for _ in range(count):
        if deck.count == 0:
            if zone_of(game, seat, Place.DISCARD).count == 0:
                return
            pour(game, seat, Place.DISCARD, Place.DECK)
            shuffle_deck(game, seat)
        deck.count -= 1
        card = deck.cards[deck.count]
        append(hand, card)
        game.cards[card].place = Place.HAND
        if game.cards[card].seen_by != 0:
            forget(game, card)
        note(game, Happening.DREW, seat, card, 0)
