"""Moves cards between zones. Nothing here triggers an effect."""

from balance.compiled.masks import has, lowest, mask_of, without_lowest
from balance.compiled.randomness import Stream, below
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.formulas import within_limits
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.history import log_event, log_in_full
from balance.resident_evil.engine.limits import MAX_CARDS
from balance.resident_evil.engine.listeners import passive_total, passive_total_in, register_hooks
from balance.resident_evil.engine.queries import (
    character_of,
    design_of,
    is_in_use,
    kind_of,
    top_of,
    zone_at,
    zone_of,
)
from balance.resident_evil.engine.stack import stop_at_limit
from balance.resident_evil.engine.state import Zone
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    NOBODY,
    PLAYER_PLACES,
    Event,
    Kind,
    Place,
)

_UNOWNED = mask_of(Place.OUTSIDE, Place.PILES)
# These listen only once they are levelled up, turned into or trained.
_DORMANT = mask_of(Kind.CHARACTER, Kind.INFECTED_CHARACTER, Kind.SKILL)


@rule
def append(zone: Zone, card: int) -> None:
    zone.cards[zone.count] = card
    zone.count += 1


@rule
def is_listed(zone: Zone, card: int) -> bool:
    found = False
    for index in range(zone.count):
        found |= zone.cards[index] == card
    return found


@rule
def remove_card(zone: Zone, card: int) -> None:
    """Take a card out of a zone or a list, if it is there, keeping the order of the rest."""
    index = zone.count - 1
    while index >= 0 and zone.cards[index] != card:
        index -= 1
    if index >= 0:
        remove_at(zone, index)


@rule
def remove_at(zone: Zone, position: int) -> None:
    zone.count -= 1
    later = zone.cards[zone.count]
    # LLVM would turn a plain shift into a call of memmove, which is slower for so few cards.
    for index in range(zone.count - 1, position - 1, -1):
        zone.cards[index], later = later, zone.cards[index]


@rule
def add_to_list(game: Game, seat: int, place: int, card: int) -> None:
    """Add a card to one of a turn's lists. These can repeat a card, so they can fill up."""
    if zone_of(game, seat, place).count == MAX_CARDS:
        stop_at_limit(game)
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
    remove_card(zone_at(game, last_owner, origin), card)
    if is_in_use(game, card):
        game.battle_numbers[card].uses = 0
        remove_card(zone_of(game, game.active, Place.WEAPONS), card)
    if game.cards[card].seen_by != 0:
        clear_seen(game, card)
    put(game, card, owner, place)
    start_listening(game, card)
    if origin == Place.MANSION or place == Place.MANSION:
        game.mansion_changes += 1
    elif has(_UNOWNED, origin) or has(_UNOWNED, place) or owner != last_owner:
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
    instance = game.cards[card]
    unheard = (
        has(PLAYER_PLACES, instance.place)
        and instance.hooks & ~game.players[instance.owner].listened_hooks != 0
    )
    if (unheard or instance.place == Place.COMBO) and not has(_DORMANT, instance.kind):
        register_hooks(game, card, instance.owner)


@rule
def count_owned(game: Game, card: int, owner: int, place: int, change: int) -> None:
    design = design_of(game, card)
    if has(PLAYER_PLACES, place) and design.is_resource:
        owned = game.players[owner].owned
        owned.cards += change
        owned.copies[game.cards[card].design] += change
        owned.power += change * design.power
        owned.gold += change * design.gives.gold
        owned.ammo += change * design.gives.ammo
        owned.ammo_needed += change * design.ammo
        owned.damage += change * design.damage
        owned.spare_actions += change * (design.gives.actions - (design.kind == Kind.ACTION))


@slow_path
def clear_seen(game: Game, card: int) -> None:
    game.cards[card].seen_by = 0
    for seat in range(game.tables.rules.players):
        remove_card(zone_of(game, seat, Place.SEEN), card)


@slow_path
def _score(game: Game, seat: int, card: int, sign: int) -> None:
    design = design_of(game, card)
    game.bosses -= sign * design.boss
    award(game, seat, sign * design.decorations * design.from_mansion)


@slow_path
def score_cards(game: Game) -> None:
    """Passives that are worth decorations count even while their player is down."""
    for seat in range(game.tables.rules.players):
        player = game.players[seat]
        worth = _worth_in_zones(game, seat)
        if player.partner != NOBODY:
            worth += _worth_in_zones(game, player.partner)
        change = worth - player.from_cards
        if change != 0:
            player.from_cards = worth
            total = player.decorations + change
            log_in_full(game, Event.CARDS_SCORED, seat, NO_CARD, change, total, 0)
            award(game, seat, change)


@rule
def _worth_in_zones(game: Game, seat: int) -> int:
    worth, places = 0, game.tables.hook_places[Hook.DECORATIONS]
    while places:
        place, places = lowest(places), without_lowest(places)
        worth += passive_total_in(game, Hook.DECORATIONS, seat, place, NO_CARD)
    return within_limits(worth)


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
    sooner = passive_total(game, Hook.LEVEL_TWO_SOONER, seat, NO_CARD)
    _set_level(game, seat, decorations, sooner)
    if game.players[seat].partner != NOBODY:
        _set_level(game, game.players[seat].partner, decorations, 0)


@rule
def _set_level(game: Game, seat: int, decorations: int, sooner: int) -> None:
    character = design_of(game, character_of(game, seat))
    level = 0
    if character.levels >= 2 and decorations >= character.level_two - sooner:
        level = 2
    elif character.levels >= 1 and decorations >= character.level_one:
        level = 1
    if level != game.players[seat].level:
        register_hooks(game, character_of(game, seat), seat)
        game.players[seat].level = level
        log_event(game, Event.LEVELLED, seat, NO_CARD, level)


@rule
def top_to_bottom(zone: Zone) -> None:
    """Slide the top card to the bottom."""
    card = top_of(zone)
    for index in range(zone.count - 1, 0, -1):
        zone.cards[index] = zone.cards[index - 1]
    zone.cards[0] = card


@rule
def move_zone(game: Game, seat: int, source: int, target: int) -> None:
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
def note_mansion_reordered(game: Game) -> None:
    game.mansion_changes += 1
    game.mansion_reorders += 1
    game.taken.count = 0


@rule
def _note_taking(game: Game, card: int) -> None:
    if card == top_of(game.mansion) and game.taken.count < MAX_CARDS:
        append(game.taken, card)
    else:
        note_mansion_reordered(game)


@rule
def shuffle_mansion(game: Game) -> None:
    note_mansion_reordered(game)
    shuffle(game, game.mansion, game.mansion_shuffles)


@rule
def draw(game: Game, seat: int, count: int) -> None:
    deck = zone_of(game, seat, Place.DECK)
    hand = zone_of(game, seat, Place.HAND)
    for _ in range(count):
        if deck.count == 0:
            if zone_of(game, seat, Place.DISCARD).count == 0:
                return
            move_zone(game, seat, Place.DISCARD, Place.DECK)
            shuffle_deck(game, seat)
        deck.count -= 1
        card = deck.cards[deck.count]
        append(hand, card)
        game.cards[card].place = Place.HAND
        if game.cards[card].seen_by != 0:
            clear_seen(game, card)
        log_event(game, Event.DREW, seat, card, 0)


@rule
def bury_all(game: Game, zone: Zone) -> None:
    """Put cards under the Mansion in a random order."""
    batch = new_batch(game)
    while zone.count > 0:
        card = zone.cards[below(game.chance, zone.count) if zone.count > 1 else 0]
        move(game, card, 0, Place.MANSION)
        top_to_bottom(game.mansion)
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
