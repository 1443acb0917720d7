"""Moves cards about. Nothing here triggers an effect."""

from balance.compiled.masks import has, mask_of
from balance.compiled.randomness import Stream, below
from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.engine.limits import MAX_CARDS
from balance.games.resident_evil.engine.listeners import awaken, stat
from balance.games.resident_evil.engine.log import note
from balance.games.resident_evil.engine.queries import (
    character_of,
    face_of,
    is_in_use,
    kind_of,
    top_of,
    zone_at,
    zone_of,
)
from balance.games.resident_evil.engine.stack import cap
from balance.games.resident_evil.engine.state import Game, Zone
from balance.games.resident_evil.engine.vocabulary import (
    NO_CARD,
    NOBODY,
    Happening,
    Hook,
    Kind,
    Place,
)

# These listen only once they are levelled up, turned into or trained.
_DORMANT = mask_of(Kind.CHARACTER, Kind.INFECTED_CHARACTER, Kind.SKILL)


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
        take_out(zone, index)


@rule
def take_out(zone: Zone, position: int) -> None:
    zone.count -= 1
    later = zone.cards[zone.count]
    # Carried down one by one: a plain shift would become a library call, which costs more.
    for index in range(zone.count - 1, position - 1, -1):
        zone.cards[index], later = later, zone.cards[index]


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
    if origin == Place.MANSION:
        _note_taking(game, card)
    strike_off(zone_at(game, last_owner, origin), card)
    if is_in_use(game, card):
        game.fighters[card].uses = 0
        strike_off(zone_of(game, game.active, Place.WEAPONS), card)
    if game.cards[card].seen_by != 0:
        forget(game, card)
    put(game, card, owner, place)
    start_listening(game, card)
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
def start_listening(game: Game, card: int) -> None:
    """For a card that may just have reached a player."""
    label = game.cards[card]
    unheard = label.place < Place.MANSION and label.hooks & ~game.players[label.owner].hearing != 0
    if (unheard or label.place == Place.COMBO) and not has(_DORMANT, label.kind):
        awaken(game, card, label.owner)


@rule
def count_owned(game: Game, card: int, owner: int, place: int, change: int) -> None:
    face = face_of(game, card)
    if place < Place.MANSION and face.is_resource:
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
    game.bosses -= sign * face.boss
    award(game, seat, sign * face.decorations)


@rule
def award(game: Game, seat: int, decorations: int) -> None:
    """A team shares its decorations."""
    for member in range(game.tables.rules.players):
        if has(game.players[seat].allies, member):
            game.players[member].decorations += decorations
            update_level(game, member)


@slow_path
def update_level(game: Game, seat: int) -> None:
    """A Partner levels by the Main Character's decorations."""
    decorations = game.players[seat].decorations
    sooner = stat(game, Hook.LEVEL_TWO_SOONER, seat, NO_CARD)
    _set_level(game, seat, decorations, sooner)
    if game.players[seat].partner != NOBODY:
        _set_level(game, game.players[seat].partner, decorations, 0)


@rule
def _set_level(game: Game, seat: int, decorations: int, sooner: int) -> None:
    character = face_of(game, character_of(game, seat))
    level = 0
    if character.levels >= 2 and decorations >= character.level_two - sooner:
        level = 2
    elif character.levels >= 1 and decorations >= character.level_one:
        level = 1
    if level != game.players[seat].level:
        awaken(game, character_of(game, seat), seat)
        game.players[seat].level = level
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
def upset_mansion(game: Game) -> None:
    game.mansion_changes += 1
    game.mansion_upsets += 1
    game.taken.count = 0


@rule
def _note_taking(game: Game, card: int) -> None:
    if card == top_of(game.mansion) and game.taken.count < MAX_CARDS:
        append(game.taken, card)
    else:
        upset_mansion(game)


@rule
def shuffle_mansion(game: Game) -> None:
    upset_mansion(game)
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


@rule
def bury_all(game: Game, zone: Zone) -> None:
    """Put cards under the Mansion in a random order."""
    batch = new_batch(game)
    while zone.count > 0:
        card = zone.cards[below(game.chance, zone.count) if zone.count > 1 else 0]
        move(game, card, 0, Place.MANSION)
        sink(game.mansion)
        game.cards[card].batch = batch


@slow_path
def move_all(game: Game, zone: Zone, owner: int, place: int) -> None:
    while zone.count > 0:
        move(game, top_of(zone), owner, place)


@slow_path
def any_outside(game: Game, kind: int) -> int:
    """A random card of a kind from outside the game, if there is one."""
    found, seen = NO_CARD, 0
    for index in range(game.outside.count):
        if kind_of(game, game.outside.cards[index]) == kind:
            seen += 1
            found = game.outside.cards[index] if below(game.deal, seen) == 0 else found
    return found
