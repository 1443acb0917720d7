"""Sets up a game, and deals the characters."""

from balance.compiled.masks import lowest
from balance.compiled.randomness import below, start_stream
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.history import clear_history, log_event, log_in_full
from balance.resident_evil.engine.listeners import announce
from balance.resident_evil.engine.queries import partner_seat, top_of, zone_of
from balance.resident_evil.engine.skills import start_draft
from balance.resident_evil.engine.stack import push
from balance.resident_evil.engine.tables import Entrant, Inventory, Rating
from balance.resident_evil.engine.turn import clear_turn
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    NO_PILE,
    NOBODY,
    ZONES_PER_PLAYER,
    Ask,
    Ending,
    Event,
    Kind,
    Phase,
    Place,
    Status,
    StreamNumber,
)
from balance.resident_evil.engine.zones import (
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
    start_streams(game, seed, number)
    _create_cards(game)
    for entrant in range(players):
        seat = (entrant + number) % players if game.tables.rules.rotate_seats else entrant
        game.players[seat].entrant = entrant
    for seat in range(players):
        _join_team(game, seat)
    _deal_characters(game)
    for seat in range(players):
        _seat_player(game, seat)
    if game.tables.rules.partners:
        for seat in range(players):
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
    game.recount_survivors = True
    game.round_number = 1
    game.clock = game.tables.rules.round_limit
    game.active = game.extra_turns = game.bosses = 0
    game.depth = game.batches = game.lasting_count = game.lasting_hooks = game.spent_count = 0
    game.turn.number = 0
    clear_turn(game)
    clear_history(game)
    game.card_count = NO_CARD + 1
    game.question.ask = Ask.NOTHING
    game.question.answered = False
    # Battle numbers run on from game to game, which spares resetting every card's.
    game.battle.number += 1
    game.transfers += 1
    game.battle.damage = game.battle.foe_health = 0
    game.battle.open = False
    game.battle.target = NOBODY
    game.battle.in_hand = 0
    game.mansion.count = game.outside.count = game.lurking.count = game.infection_deck.count = 0
    game.drawn_unseen.count = 0
    for pile in range(game.tables.pile_count):
        game.piles[pile].count = 0
    for seat in range(game.tables.rules.players):
        clear_seat(game, seat)
        if game.tables.rules.partners:
            clear_seat(game, partner_seat(seat))
    nobody = game.players[NOBODY]
    nobody.controller = nobody.partner = nobody.team = NOBODY
    nobody.listened_hooks = 0


@rule
def clear_seat(game: Game, seat: int) -> None:
    for place in range(ZONES_PER_PLAYER):
        zone_of(game, seat, place).count = 0
    player = game.players[seat]
    player.controller = seat
    player.partner = NOBODY
    player.listened_hooks = 0
    player.decorations = player.from_cards = player.level = player.skips = player.falls = 0
    player.xp = player.infection = player.turned_in = player.skill_count = 0
    player.turned = player.combo_extended = False
    owned = player.owned
    owned.cards = owned.power = owned.gold = owned.ammo = 0
    owned.ammo_needed = owned.damage = owned.spare_actions = 0
    for design in range(game.tables.design_count):
        owned.copies[design] = 0


@rule
def start_streams(game: Game, seed: int, number: int) -> None:
    start_stream(game.mansion_shuffles, seed, number, StreamNumber.MANSION)
    start_stream(game.market_shuffles, seed, number, StreamNumber.MARKET)
    start_stream(game.deal, seed, number, StreamNumber.DEAL)
    start_stream(game.chance, seed, number, StreamNumber.CHANCE)
    for seat in range(game.tables.rules.players):
        start_stream(game.players[seat].shuffles, seed, number, StreamNumber.FIRST_DECK + seat)


@rule
def create(game: Game, design: int, owner: int, place: int) -> int:
    card = game.card_count
    game.card_count += 1
    set_design(game, card, design)
    game.cards[card].seen_by = game.cards[card].xp = 0
    put(game, card, owner, place)
    start_listening(game, card)
    count_owned(game, card, owner, place, 1)
    return card


@rule
def set_design(game: Game, card: int, design: int) -> None:
    instance = game.cards[card]
    instance.design = design
    instance.kind = game.tables.designs[design].kind
    instance.hooks = game.tables.designs[design].hooks


@rule
def _create_cards(game: Game) -> None:
    for number in range(game.tables.design_count):
        design = game.tables.designs[number]
        for _ in range(design.in_market):
            create(game, number, design.pile, Place.PILES)
        for _ in range(design.in_mansion):
            create(game, number, 0, Place.MANSION)
            game.bosses += design.boss
        for _ in range(design.outside):
            create(game, number, 0, Place.OUTSIDE)
        for _ in range(design.in_infection_deck):
            create(game, number, 0, Place.INFECTION_DECK)
        if design.kind == Kind.RULE:
            for seat in range(game.tables.rules.players):
                create(game, number, seat, Place.RULES)


@rule
def _is_mixed(game: Game, pile: int) -> bool:
    """Before its shuffle a pile is sorted by design."""
    zone = game.piles[pile]
    return zone.count > 0 and game.cards[zone.cards[0]].design != game.cards[top_of(zone)].design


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
    design = player.dealt
    character = _place_character(game, seat, design)
    log_in_full(game, Event.DEALT, seat, character, player.health, 0, player.entrant)
    update_level(game, seat)
    _take_inventory(
        game,
        seat,
        game.tables.own_inventories[design] if entrant.own_inventory else entrant.inventory,
    )
    shuffle_deck(game, seat)


@rule
def _place_character(game: Game, seat: int, design: int) -> int:
    player = game.players[seat]
    player.dealt = design
    player.status = Status.STANDING
    player.health = player.max_health = game.tables.designs[design].health
    character = create(game, design, seat, Place.CHARACTER)
    return character


@rule
def seat_partner(game: Game, seat: int, design: int) -> None:
    player = game.players[seat]
    player.partner = partner_seat(seat)
    partner = game.players[player.partner]
    partner.controller = seat
    partner.listened_hooks = player.listened_hooks
    partner.entrant = player.entrant
    partner.team = player.team
    partner.allies = player.allies
    character = _place_character(game, player.partner, design)
    log_event(game, Event.PARTNERED, seat, character, partner.health)
    update_level(game, seat)


@rule
def _take_inventory(game: Game, seat: int, inventory: Inventory) -> None:
    """Starting cards come out of the piles, and from outside where those fall short."""
    for index in range(inventory.count):
        design = inventory.designs[index]
        card = _find_in_pile(game, design)
        if card == NO_CARD:
            create(game, design, seat, Place.DECK)
        else:
            move(game, card, seat, Place.DECK)


@rule
def _find_in_pile(game: Game, design: int) -> int:
    pile = game.tables.designs[design].pile
    if pile != NO_PILE:
        zone = game.piles[pile]
        for index in range(zone.count - 1, -1, -1):
            if game.cards[zone.cards[index]].design == design:
                return zone.cards[index]
    return NO_CARD


@slow_path
def _deal_characters(game: Game) -> None:
    """Leaves a design in the `dealt` of each seat and of each Partner's."""
    tables = game.tables
    for index in range(tables.roster_count):
        game.scratch.drawn_characters[index] = False
    for seat in range(tables.rules.players):
        entrant = tables.entrants[game.players[seat].entrant]
        named = entrant.character
        game.players[seat].dealt = named if named != 0 else _keep_one(game, entrant)
    if tables.rules.partners:
        for seat in range(tables.rules.players):
            entrant = tables.entrants[game.players[seat].entrant]
            main, partner = game.players[seat].dealt, _keep_one(game, entrant)
            if entrant.character == 0 and _prefers_as_main(game, entrant, partner, main):
                main, partner = partner, main
            game.players[seat].dealt = main
            game.players[partner_seat(seat)].dealt = partner


@rule
def _keep_one(game: Game, entrant: Entrant) -> int:
    """The other leaves the game."""
    kept = _draw(game)
    if game.tables.rules.deals_two:
        other = _draw(game)
        first, second = entrant.ratings[kept], entrant.ratings[other]
        if second.main + second.partner > first.main + first.partner:
            kept = other
    return game.tables.roster[kept]


@rule
def _draw(game: Game) -> int:
    """The roster holds no character that a player has asked for, and enough for the rest."""
    while True:
        index = below(game.deal, game.tables.roster_count)
        if not game.scratch.drawn_characters[index]:
            game.scratch.drawn_characters[index] = True
            return index


@rule
def _prefers_as_main(game: Game, entrant: Entrant, design: int, other: int) -> bool:
    one, two = _rating_of(game, entrant, design), _rating_of(game, entrant, other)
    return one.main + two.partner > two.main + one.partner


@rule
def _rating_of(game: Game, entrant: Entrant, design: int) -> Rating:
    index = 0
    while game.tables.roster[index] != design:
        index += 1
    return entrant.ratings[index]
