"""Sets up a game."""

from balance.compiled.randomness import below, start_stream
from balance.compiled.records import rule
from balance.resident_evil.engine.listeners import announce
from balance.resident_evil.engine.log import note_in_full
from balance.resident_evil.engine.queries import face_of, top_of, zone_of
from balance.resident_evil.engine.stack import push
from balance.resident_evil.engine.state import Game
from balance.resident_evil.engine.tables import Kit
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    NO_PILE,
    PLAYER_PLACES,
    Ask,
    Ending,
    Happening,
    Hook,
    Luck,
    Phase,
    Place,
    Status,
)
from balance.resident_evil.engine.zones import (
    count_owned,
    move,
    put,
    shuffle,
    shuffle_deck,
    shuffle_mansion,
    update_level,
)


@rule
def deal(game: Game, seed: int, number: int) -> None:
    """Lay out game `number`, up to the drawing of the first hands."""
    players = game.tables.rules.players
    _clear_table(game)
    _start_streams(game, seed, number)
    _unbox(game)
    for entrant in range(players):
        seat = (entrant + number) % players if game.tables.rules.rotate_seats else entrant
        game.players[seat].entrant = entrant
    for seat in range(players):
        _seat_player(game, seat)
    shuffle_mansion(game)
    for pile in range(game.tables.pile_count):
        if _is_mixed(game, pile):
            shuffle(game, game.piles[pile], game.market_shuffles)
    push(game, Phase.DRAW_FIRST_HANDS, 0, NO_CARD)
    for seat in range(players - 1, -1, -1):
        announce(game, Hook.GAME_STARTS, seat, NO_CARD, 0)


@rule
def _clear_table(game: Game) -> None:
    game.ending = Ending.NOT_YET
    game.capped = False
    game.round_number = 1
    game.active = game.extra_turns = game.bosses = game.explores = game.kills = 0
    game.depth = game.batches = game.lasting_count = game.lasting_hooks = game.spent_count = 0
    game.live_hooks = game.tables.card_hooks
    game.turn.number = game.turn.steps = 0
    game.card_count = NO_CARD + 1
    game.question.ask = Ask.NOTHING
    game.question.answered = False
    # Battle numbers run on from game to game, which spares resetting every card's.
    game.battle.number += 1
    game.transfers += 1
    game.battle.damage = game.battle.foe_health = 0
    game.battle.open = False
    game.battle.in_hand = 0
    game.mansion.count = game.outside.count = 0
    for pile in range(game.tables.pile_count):
        game.piles[pile].count = 0
    for seat in range(game.tables.rules.players):
        clear_seat(game, seat)


@rule
def clear_seat(game: Game, seat: int) -> None:
    for place in range(PLAYER_PLACES):
        zone_of(game, seat, place).count = 0
    owned = game.players[seat].owned
    owned.cards = owned.power = owned.gold = owned.ammo = 0
    owned.ammo_needed = owned.damage = owned.spare_actions = 0
    for face in range(game.tables.face_count):
        owned.copies[face] = 0


@rule
def _start_streams(game: Game, seed: int, number: int) -> None:
    start_stream(game.mansion_shuffles, seed, number, Luck.MANSION)
    start_stream(game.market_shuffles, seed, number, Luck.MARKET)
    start_stream(game.deal, seed, number, Luck.DEAL)
    start_stream(game.chance, seed, number, Luck.CHANCE)
    start_stream(game.whims, seed, number, Luck.BOTS)
    for seat in range(game.tables.rules.players):
        start_stream(game.players[seat].shuffles, seed, number, Luck.FIRST_DECK + seat)


@rule
def create(game: Game, face: int, owner: int, place: int) -> int:
    card = game.card_count
    game.card_count += 1
    game.cards[card].face = face
    game.cards[card].seen_by = 0
    put(game, card, owner, place)
    count_owned(game, card, owner, place, 1)
    return card


@rule
def _unbox(game: Game) -> None:
    for number in range(game.tables.face_count):
        face = game.tables.faces[number]
        for _ in range(face.in_market):
            create(game, number, face.pile, Place.PILES)
        for _ in range(face.in_mansion):
            create(game, number, 0, Place.MANSION)
            game.bosses += face.boss
        for _ in range(face.outside):
            create(game, number, 0, Place.OUTSIDE)


@rule
def _is_mixed(game: Game, pile: int) -> bool:
    """Before its shuffle a pile is sorted by face."""
    zone = game.piles[pile]
    return zone.count > 0 and game.cards[zone.cards[0]].face != game.cards[top_of(zone)].face


@rule
def _seat_player(game: Game, seat: int) -> None:
    player = game.players[seat]
    entrant = game.tables.entrants[player.entrant]
    face = entrant.character if entrant.character != 0 else _deal_character(game)
    character = create(game, face, seat, Place.CHARACTER)
    player.status = Status.STANDING
    player.health = player.max_health = face_of(game, character).health
    player.decorations = player.level = player.skips = player.falls = 0
    note_in_full(game, Happening.DEALT, seat, character, player.health, 0, player.entrant)
    update_level(game, seat)
    _take_kit(game, seat, game.tables.own_kits[face] if entrant.own_kit else entrant.kit)
    shuffle_deck(game, seat)


@rule
def _deal_character(game: Game) -> int:
    """The roster holds no character that a player has asked for, and enough for the rest."""
    while True:
        face = game.tables.roster[below(game.deal, game.tables.roster_count)]
        taken = False
        for seat in range(game.tables.rules.players):
            taken |= game.cards[top_of(zone_of(game, seat, Place.CHARACTER))].face == face
        if not taken:
            return face


@rule
def _take_kit(game: Game, seat: int, kit: Kit) -> None:
    """Starting cards come out of the piles, and from outside where those fall short."""
    for index in range(kit.count):
        face = kit.faces[index]
        card = _find_in_pile(game, face)
        if card == NO_CARD:
            create(game, face, seat, Place.DECK)
        else:
            move(game, card, seat, Place.DECK)


@rule
def _find_in_pile(game: Game, face: int) -> int:
    pile = game.tables.faces[face].pile
    if pile != NO_PILE:
        zone = game.piles[pile]
        for index in range(zone.count - 1, -1, -1):
            if game.cards[zone.cards[index]].face == face:
                return zone.cards[index]
    return NO_CARD
