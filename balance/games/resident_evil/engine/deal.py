"""Sets up a game."""

from balance.compiled.masks import lowest
from balance.compiled.randomness import start_stream
from balance.compiled.records import rule
from balance.games.resident_evil.engine.characters import deal_characters, partner_seat
from balance.games.resident_evil.engine.listeners import announce
from balance.games.resident_evil.engine.log import count_use, note, note_in_full
from balance.games.resident_evil.engine.queries import top_of, zone_of
from balance.games.resident_evil.engine.skills import start_draft
from balance.games.resident_evil.engine.stack import push
from balance.games.resident_evil.engine.state import Game
from balance.games.resident_evil.engine.tables import Kit
from balance.games.resident_evil.engine.turn import clear_turn
from balance.games.resident_evil.engine.vocabulary import (
    NO_CARD,
    NO_PILE,
    NOBODY,
    PLAYER_PLACES,
    Ask,
    Ending,
    Happening,
    Hook,
    Kind,
    Luck,
    Phase,
    Place,
    Status,
)
from balance.games.resident_evil.engine.zones import (
    count_owned,
    move,
    put,
    shuffle,
    shuffle_deck,
    shuffle_mansion,
    start_listening,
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
        _join_team(game, seat)
    deal_characters(game)
    for seat in range(players):
        _seat_player(game, seat)
    for seat in range(players if game.tables.rules.partners else 0):
        seat_partner(game, seat, game.players[partner_seat(seat)].dealt)
    shuffle_mansion(game)
    shuffle(game, game.infection_deck, game.chance)
    for pile in range(game.tables.pile_count):
        if _is_mixed(game, pile):
            shuffle(game, game.piles[pile], game.market_shuffles)
    push(game, Phase.DRAW_FIRST_HANDS, 0, NO_CARD)
    for seat in range(players - 1, -1, -1):
        announce(game, Hook.GAME_STARTS, seat, NO_CARD, 0)
    if game.tables.rules.skills:
        start_draft(game)


@rule
def _clear_table(game: Game) -> None:
    game.ending = Ending.NOT_YET
    game.capped = False
    game.thinned = True
    game.round_number = 1
    game.clock = game.tables.rules.round_limit
    game.attacks = game.combos = game.combo_kills = 0
    game.active = game.extra_turns = game.bosses = game.explores = game.kills = 0
    game.depth = game.batches = game.lasting_count = game.lasting_hooks = game.spent_count = 0
    game.turn.number = 0
    clear_turn(game)
    game.course.gold = game.course.damage = game.course.first_out = game.course.closed = 0
    game.card_count = NO_CARD + 1
    game.question.ask = Ask.NOTHING
    game.question.answered = False
    # Battle numbers run on from game to game, which spares resetting every card's.
    game.battle.number += 1
    game.observed.games += 1
    game.transfers += 1
    game.battle.damage = game.battle.foe_health = 0
    game.battle.open = False
    game.battle.target = NOBODY
    game.battle.in_hand = 0
    game.mansion.count = game.outside.count = game.lurking.count = game.infection_deck.count = 0
    for pile in range(game.tables.pile_count):
        game.piles[pile].count = 0
    for seat in range(game.tables.rules.players):
        clear_seat(game, seat)
        if game.tables.rules.partners:
            clear_seat(game, partner_seat(seat))
    nobody = game.players[NOBODY]
    nobody.controller = nobody.partner = nobody.team = NOBODY
    nobody.hearing = 0


@rule
def clear_seat(game: Game, seat: int) -> None:
    for place in range(PLAYER_PLACES):
        zone_of(game, seat, place).count = 0
    player = game.players[seat]
    player.controller = seat
    player.partner = NOBODY
    player.hearing = 0
    player.decorations = player.level = player.skips = player.falls = 0
    player.xp = player.infection = player.turned_in = player.skill_count = 0
    player.turned = player.combo_fed = False
    owned = player.owned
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
    imprint(game, card, face)
    game.cards[card].seen_by = game.cards[card].xp = 0
    put(game, card, owner, place)
    start_listening(game, card)
    count_owned(game, card, owner, place, 1)
    return card


@rule
def imprint(game: Game, card: int, face: int) -> None:
    label = game.cards[card]
    label.face = face
    label.kind = game.tables.faces[face].kind
    label.hooks = game.tables.faces[face].hooks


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
        for _ in range(face.in_infection_deck):
            create(game, number, 0, Place.INFECTION_DECK)
        for seat in range(game.tables.rules.players if face.kind == Kind.RULE else 0):
            create(game, number, seat, Place.RULES)


@rule
def _is_mixed(game: Game, pile: int) -> bool:
    """Before its shuffle a pile is sorted by face."""
    zone = game.piles[pile]
    return zone.count > 0 and game.cards[zone.cards[0]].face != game.cards[top_of(zone)].face


@rule
def _join_team(game: Game, seat: int) -> None:
    player = game.players[seat]
    player.allies = 0
    for other in range(game.tables.rules.players):
        theirs = game.tables.entrants[game.players[other].entrant].team
        if theirs == game.tables.entrants[player.entrant].team:
            player.allies |= (1 << other) | (1 << partner_seat(other))
    player.team = lowest(player.allies)
    player.last_to_play = NOBODY


@rule
def _seat_player(game: Game, seat: int) -> None:
    player = game.players[seat]
    entrant = game.tables.entrants[player.entrant]
    face = player.dealt
    character = _stand_up(game, seat, face)
    note_in_full(game, Happening.DEALT, seat, character, player.health, 0, player.entrant)
    update_level(game, seat)
    _take_kit(game, seat, game.tables.own_kits[face] if entrant.own_kit else entrant.kit)
    shuffle_deck(game, seat)


@rule
def _stand_up(game: Game, seat: int, face: int) -> int:
    player = game.players[seat]
    player.dealt = face
    player.status = Status.STANDING
    player.health = player.max_health = game.tables.faces[face].health
    character = create(game, face, seat, Place.CHARACTER)
    count_use(game, character)
    return character


@rule
def seat_partner(game: Game, seat: int, face: int) -> None:
    player = game.players[seat]
    player.partner = partner_seat(seat)
    partner = game.players[player.partner]
    partner.controller = seat
    partner.hearing = player.hearing
    partner.entrant = player.entrant
    partner.team = player.team
    partner.allies = player.allies
    character = _stand_up(game, player.partner, face)
    note(game, Happening.PARTNERED, seat, character, partner.health)
    update_level(game, seat)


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
