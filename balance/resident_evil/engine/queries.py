"""Questions about a game that change nothing."""

from balance.compiled.masks import has, lowest, mask_of, without_lowest
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.effect_words import OWN_TRIGGERS
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.state import Zone
from balance.resident_evil.engine.tables import Design, Effect, Selection
from balance.resident_evil.engine.vocabulary import (
    ANY_CARD,
    EVERY_SEAT,
    MARKET_PLACES,
    NO_CARD,
    NOBODY,
    PLAYER_PLACES,
    Ask,
    Group,
    Kind,
    Phase,
    Place,
    Status,
    WeaponType,
)

# A player's skills include their Partner's, and a combo is a whole team's.
_SHARED_PLACES = mask_of(Place.SKILLS, Place.COMBO)
_PLACE_COUNT = len(Place)


@rule
def design_of(game: Game, card: int) -> Design:
    return game.tables.designs[game.cards[card].design]


@rule
def kind_of(game: Game, card: int) -> int:
    return game.cards[card].kind


@rule
def is_tagged(game: Game, card: int, tag: int) -> bool:
    return game.tables.tags[tag].matches[game.cards[card].design] != 0


@rule
def is_printed(effect: Effect) -> bool:
    """Whether it is a clause of a card, as against one that another clause sets up."""
    return bool(effect.places != 0 or has(OWN_TRIGGERS, effect.hook))


@rule
def is_standing(game: Game, seat: int) -> bool:
    return game.players[seat].status == Status.STANDING


@rule
def zone_of(game: Game, seat: int, place: int) -> Zone:
    """One of a player's own zones."""
    return game.players[seat].zones[place]


@rule
def zone_at(game: Game, owner: int, place: int) -> Zone:
    """Any zone. For a market pile, the owner is its number."""
    if has(PLAYER_PLACES, place):
        return zone_of(game, owner, place)
    if has(MARKET_PLACES, place):
        return game.piles[owner]
    if place == Place.MANSION:
        return game.mansion
    if place == Place.OUTSIDE:
        return game.outside
    if place == Place.WIELDED:
        return game.scratch.wielded
    return game.lurking if place == Place.LURKING else game.infection_deck


@rule
def top_of(zone: Zone) -> int:
    return zone.cards[zone.count - 1] if zone.count > 0 else NO_CARD


@rule
def bottom_of(zone: Zone) -> int:
    return zone.cards[0] if zone.count > 0 else NO_CARD


@rule
def times_listed(zone: Zone, card: int) -> int:
    times = 0
    for index in range(zone.count):
        times += zone.cards[index] == card
    return times


@rule
def holder_of(game: Game, card: int) -> int:
    """The seat in whose zones a card lies."""
    return game.cards[card].owner if has(PLAYER_PLACES, game.cards[card].place) else NOBODY


@rule
def controller_of(game: Game, seat: int) -> int:
    return game.players[seat].controller


@rule
def is_partner(seat: int) -> bool:
    return seat > NOBODY


@rule
def character_of(game: Game, seat: int) -> int:
    return top_of(zone_of(game, seat, Place.CHARACTER))


@rule
def is_on_partner(game: Game, card: int) -> bool:
    return game.cards[card].place == Place.ATTACHED and is_partner(game.cards[card].owner)


@rule
def user_of(game: Game, weapon: int) -> int:
    """A Partner uses the weapons attached to it, and the Main Character the rest."""
    return game.cards[weapon].owner if is_on_partner(game, weapon) else game.active


@rule
def weapon_kind(game: Game, seat: int) -> int:
    """An Infected Character fights with Infection cards."""
    return Kind.INFECTION if game.players[seat].turned else Kind.WEAPON


@rule
def missing_xp(game: Game, skill: int) -> int:
    """A skill works while it misses none."""
    return design_of(game, skill).xp - game.cards[skill].xp


@rule
def is_human(game: Game, seat: int) -> bool:
    return game.players[seat].status != Status.OUT and not game.players[seat].turned


@rule
def is_held(game: Game, card: int, seat: int, place: int) -> bool:
    return game.cards[card].place == place and game.cards[card].owner == seat


@rule
def has_battle_numbers(game: Game, card: int) -> bool:
    return game.battle_numbers[card].battle == game.battle.number


@rule
def is_in_use(game: Game, card: int) -> bool:
    return has_battle_numbers(game, card) and game.battle_numbers[card].uses > 0


@rule
def is_drafting(game: Game) -> bool:
    return game.depth > 0 and game.frames[game.depth - 1].phase == Phase.DRAFT


@slow_path
def known_to(game: Game, card: int) -> int:
    """A mask of the seats that know which card lies where this one does."""
    place, owner = game.cards[card].place, game.cards[card].owner
    if place == Place.DECK or place == Place.MANSION:
        return game.cards[card].seen_by
    if place == Place.HAND and not is_in_use(game, card):
        return 1 << owner
    if place == Place.INFECTION_DECK or (
        place == Place.PILES and top_of(game.piles[owner]) != card
    ):
        return 0
    if is_drafting(game) and place != Place.SKILLS and kind_of(game, card) == Kind.SKILL:
        return (place == Place.ASIDE) << owner
    return EVERY_SEAT


@rule
def seat_after(game: Game, seat: int, steps: int) -> int:
    later = seat + steps
    return later if later < game.tables.rules.players else later - game.tables.rules.players


@slow_path
def left_of(game: Game, seat: int) -> int:
    """A face-down character does not exist, so the next standing one is the neighbour."""
    if seat != NOBODY:
        for steps in range(1, game.tables.rules.players):
            if is_standing(game, seat_after(game, seat, steps)):
                return seat_after(game, seat, steps)
    return NOBODY


@rule
def is_in_group(game: Game, group: int, you: int, seat: int) -> bool:
    if group == Group.ONE:
        return seat == you
    if not is_standing(game, seat):
        return False
    you = controller_of(game, you)
    if group == Group.NEIGHBOURS:
        return seat != you and (left_of(game, you) == seat or left_of(game, seat) == you)
    return group != Group.OTHERS or seat != you


@rule
def holders_of(game: Game, cards: Selection, whose: int, place: int) -> int:
    """A mask of the seats, or the piles, whose zones of a place are selected."""
    if not has(PLAYER_PLACES, place):
        if place == Place.WIELDED:
            _list_wielded(game, whose)
        return game.tables.tags[cards.tag].piles if has(MARKET_PLACES, place) else 1
    if cards.group == Group.ONE and not has(_SHARED_PLACES, place):
        # A Partner has its own attached cards. Its hand and deck are its player's.
        own = place == Place.ATTACHED or place == Place.CHARACTER
        return 1 << (whose if own else controller_of(game, whose))
    return _several_holders(game, cards.group, whose, place)


@slow_path
def _several_holders(game: Game, group: int, whose: int, place: int) -> int:
    holders = 0
    for seat in range(game.tables.rules.players):
        if is_in_group(game, group, controller_of(game, whose), seat):
            player = game.players[seat]
            holders |= 1 << (player.team if place == Place.COMBO else seat)
            holders |= (place == Place.SKILLS) << player.partner
    return holders


@rule
def first_selected(zone: Zone, place: int) -> int:
    """Only the top card of a pile is in the market."""
    return max(0, zone.count - 1) if place == Place.MARKET else 0


@slow_path
def count_cards(game: Game, cards: Selection, whose: int) -> int:
    total = 0
    places = cards.places
    while places:
        place, places = lowest(places), without_lowest(places)
        owners = holders_of(game, cards, whose, place)
        while owners:
            zone, owners = zone_at(game, lowest(owners), place), without_lowest(owners)
            for index in range(first_selected(zone, place), zone.count):
                total += is_tagged(game, zone.cards[index], cards.tag)
    if cards.places == 1 << Place.HAND and cards.tag == ANY_CARD and whose == game.active:
        return total - game.battle.in_hand
    return total


@slow_path
def count_variety(game: Game, cards: Selection, whose: int, of_weapons: bool) -> int:
    """How many card kinds, or weapon types, are among one player's cards."""
    found = 1 << Kind.BLANK | 1 << WeaponType.UNTYPED  # these two don't count
    variety = 0
    for place in range(_PLACE_COUNT):
        holders = holders_of(game, cards, whose, place) if has(cards.places, place) else 0
        if holders:
            zone = zone_at(game, whose if has(holders, whose) else lowest(holders), place)
            for index in range(zone.count):
                design = design_of(game, zone.cards[index])
                sort = design.weapon_type if of_weapons else design.kind
                variety += not has(found, sort)
                found |= 1 << sort
    return variety


@slow_path
def piles_left(game: Game) -> int:
    total = 0
    for pile in range(game.tables.pile_count):
        total += game.tables.rules.empty_piles_count or game.piles[pile].count > 0
    return total


@slow_path
def extreme_decorations(game: Game, most: bool) -> int:
    """The most, or the fewest, that any standing player has."""
    found = -1
    for seat in range(game.tables.rules.players):
        decorations = game.players[seat].decorations
        if is_standing(game, seat) and (found < 0 or (decorations > found) == most):
            found = decorations
    return found


@slow_path
def count_humans(game: Game) -> int:
    total = 0
    for seat in range(game.tables.rules.players):
        total += is_human(game, seat)
    return total


@slow_path
def _list_wielded(game: Game, seat: int) -> None:
    weapons, wielded = zone_of(game, game.active, Place.WEAPONS), game.scratch.wielded
    wielded.count = 0
    for index in range(weapons.count):
        wielded.cards[wielded.count] = weapons.cards[index]
        wielded.count += user_of(game, weapons.cards[index]) == seat


@rule
def partner_seat(seat: int) -> int:
    return NOBODY + 1 + seat


@rule
def is_waiting(game: Game) -> bool:
    return game.question.ask != Ask.NOTHING and not game.question.answered
