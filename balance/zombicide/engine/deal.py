"""Sets up a game."""

from enum import IntEnum, auto

from balance.compiled.masks import bit, lowest, size_of, without_lowest
from balance.compiled.randomness import start_stream
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.board import every_zone, map_changed
from balance.zombicide.engine.bots.planner import start_game
from balance.zombicide.engine.choices import ask
from balance.zombicide.engine.game import Game
from balance.zombicide.engine.state import Cards, pop, push, shuffle
from balance.zombicide.engine.survivors import offer, reach_level, rearrange
from balance.zombicide.engine.vocabulary import MAX_SURVIVORS, NOBODY, Ask, Level, Pile, Verb


class StreamNumber(IntEnum):
    """The random streams. Keeping them apart makes game i a matched pair across set-ups."""

    SETUP = 0
    EQUIPMENT = auto()
    ZOMBIES = auto()
    DICE = auto()
    BOTS = auto()


@slow_path
def deal(game: Game, seed: int, number: int) -> None:
    hidden = game.hidden
    start_stream(hidden.chance, seed, number, StreamNumber.SETUP)
    start_stream(hidden.equipment.shuffles, seed, number, StreamNumber.EQUIPMENT)
    start_stream(hidden.zombies.shuffles, seed, number, StreamNumber.ZOMBIES)
    start_stream(hidden.dice, seed, number, StreamNumber.DICE)
    start_stream(game.bot.stream, seed, number, StreamNumber.BOTS)
    start_game(game.bot)
    # The bot looks at the last action when it lays out cards.
    game.action.verb = Verb.PASS
    game.board = game.tables.opening
    game.done = game.invisible = game.draws.count = game.offered.count = 0
    map_changed(game, every_zone(game))
    _shuffle_decks(game)
    _stock_vaults(game)
    _hide_secrets(game)
    _seat_team(game)
    _share_starting_cards(game)


@rule
def _gather(game: Game, cards: Cards, pile: int) -> None:
    cards.count = 0
    for card in range(1, game.tables.card_count):
        game.unloaded[card] = False
        if game.tables.cards[card].pile == pile:
            push(cards, card)


@rule
def _shuffle_decks(game: Game) -> None:
    equipment, zombies = game.hidden.equipment, game.hidden.zombies
    equipment.discards.count = zombies.discards.count = zombies.face_down.count = 0
    _gather(game, equipment.face_down, Pile.SEARCH)
    shuffle(equipment.face_down, equipment.shuffles)
    for card in range(game.tables.zombie_card_count):
        push(zombies.face_down, card)
    shuffle(zombies.face_down, zombies.shuffles)


@rule
def _stock_vaults(game: Game) -> None:
    artifacts, vaults = game.hidden.spare_artifacts, game.tables.quest.vaults
    _gather(game, artifacts, Pile.VAULT)
    shuffle(artifacts, game.hidden.chance)
    while vaults and artifacts.count:
        game.board.zones[lowest(vaults)].artifact = pop(artifacts)
        game.board.stocked_vaults |= bit(lowest(vaults))
        vaults = without_lowest(vaults)


@rule
def _hide_secrets(game: Game) -> None:
    quest, faces = game.tables.quest, game.sequence
    faces.count = 0
    for secret in range(quest.secret_count):
        push(faces, quest.secrets[secret])
    shuffle(faces, game.hidden.chance)
    zones = game.board.objectives & ~quest.book
    while zones:
        game.hidden.secrets[lowest(zones)] = pop(faces)
        zones = without_lowest(zones)


@rule
def _seat_team(game: Game) -> None:
    """Who plays, and in which order, is random."""
    identities, start = game.sequence, game.tables.quest.start
    identities.count = 0
    for identity in range(MAX_SURVIVORS):
        push(identities, identity)
    shuffle(identities, game.hidden.chance)
    game.living = game.board.zones[start].survivors = bit(game.tables.team_size) - 1
    for seat in range(game.tables.team_size):
        game.survivors[seat] = game.tables.roster[pop(identities)]
        game.survivors[seat].seat = seat
        game.survivors[seat].zone = start
        reach_level(game, game.survivors[seat], Level.BLUE)


@rule
def _share_starting_cards(game: Game) -> None:
    """The players share them out as they like, so long as everyone gets one."""
    cards, unarmed = game.sequence, game.living
    _gather(game, cards, Pile.STARTING)
    while cards.count:
        options = game.living if cards.count > size_of(unarmed) else unarmed
        card = pop(cards)
        survivor = game.survivors[ask(game, Ask.WHO_STARTS_WITH, options, card, 0)]
        unarmed &= ~bit(survivor.seat)
        offer(game, survivor, card)
        rearrange(game, survivor, NOBODY)
